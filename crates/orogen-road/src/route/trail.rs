//! The tree of ways that a search has tried, and whether one of them runs into itself.

use glam::Vec2;

use super::arc::Pose;
use super::params::RouteParams;

/// Every so many nodes of a way is a milestone, by which far parts of it are passed over.
const MILESTONE: u32 = 8;
/// A way has turned back on itself where it is this much longer than the straight line.
const DOUBLED_BACK: f32 = 1.6;

/// The end of a way.
#[derive(Clone, Copy, Debug)]
pub(super) struct PathNode {
    pub(super) pose: Pose,
    /// The road's height.
    pub(super) level: f32,
    /// The metres from the road's start.
    pub(super) along: f32,
    /// Since the last waypoint, in metres of level road.
    pub(super) cost: f32,
    /// The radians turned since the node before.
    pub(super) turn: f32,
    pub(super) is_stop: bool,
    /// The number of nodes before it.
    pub(super) depth: u32,
    /// Neither means anything at depth 0.
    pub(super) parent: u32,
    pub(super) milestone: u32,
}

impl PathNode {
    pub(super) fn start(pose: Pose, level: f32) -> Self {
        Self {
            pose,
            level,
            along: 0.0,
            cost: 0.0,
            turn: 0.0,
            is_stop: true,
            depth: 0,
            parent: 0,
            milestone: 0,
        }
    }

    /// A copy that follows this node, whose number is `own`.
    #[inline]
    pub(super) fn child(&self, own: u32) -> Self {
        let is_milestone = self.depth.is_multiple_of(MILESTONE);
        Self {
            is_stop: false,
            depth: self.depth + 1,
            parent: own,
            milestone: if is_milestone { own } else { self.milestone },
            ..*self
        }
    }
}

/// The nodes from the road's start to the one numbered `last`, numbered anew.
pub(super) fn way_to(nodes: &[PathNode], last: u32) -> Vec<PathNode> {
    let mut way = vec![nodes[last as usize]];
    while let Some(node) = way.last().filter(|node| node.depth > 0) {
        way.push(nodes[node.parent as usize]);
    }
    way.reverse();
    for (node, before) in way[1..].iter_mut().zip(0..) {
        node.parent = before;
        node.milestone = before / MILESTONE * MILESTONE;
    }
    way
}

/// Keeps the legs of a road apart.
pub(super) struct Spacing<'a> {
    pub(super) params: &'a RouteParams,
    /// The most metres between two nodes.
    pub(super) step: f32,
    /// The road's start, if the way is to join it.
    pub(super) home: Option<Vec2>,
}

impl Spacing<'_> {
    /// Whether `end` leaves no room for the banks between it and an earlier part of its way.
    pub(super) fn is_crowded(&self, nodes: &[PathNode], end: &PathNode) -> bool {
        let widest = self.params.widest_separation() + self.step;
        let mut earlier = end;
        let mut distance = 0.0;
        while earlier.depth > 0 {
            let milestone = &nodes[earlier.milestone as usize];
            earlier = if distance - (earlier.along - milestone.along) > widest {
                milestone
            } else {
                &nodes[earlier.parent as usize]
            };
            distance = earlier.pose.at.distance(end.pose.at);
            if distance < widest && self.is_too_near(earlier, end, distance) {
                return true;
            }
        }
        false
    }

    fn is_too_near(&self, earlier: &PathNode, end: &PathNode, distance: f32) -> bool {
        let mut by_road = end.along - earlier.along;
        if let Some(home) = self.home {
            by_road = by_road.min(end.pose.at.distance(home) + earlier.along);
        }
        let separation = self.params.separation((end.level - earlier.level).abs());
        // The nearest points of the two legs may lie between nodes.
        let needed = Vec2::new(separation, 0.72 * self.step).length();
        by_road > DOUBLED_BACK * distance + 1e-3 && distance < needed
    }
}
