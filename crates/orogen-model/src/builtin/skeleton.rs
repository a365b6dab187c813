//! A trunk and branches that reach given points.
//!
//! Each point joins the node that is cheapest by Prim's and Dijkstra's measures together, and
//! thickness follows the pipe model: a branch's section is the sum of those that it bears.

use glam::Vec3;
use orogen_texture::smoothstep;

use super::random::RandomStream;
use crate::builder::{MeshBuilder, TubeRing};

/// The metres that a trunk reaches under the ground, so that it meets a slope.
pub(super) const ROOT_DEPTH: f32 = 0.7;

/// What a metre from the root to a node costs, where a metre of new branch costs 1.
const PATH_COST: f32 = 0.55;
const NODES_IN_BRANCH: u32 = 3;

/// How many times thicker roots make a trunk at a height.
pub(super) fn flare(height: f32) -> f32 {
    let share = smoothstep(1.0, -0.2, height);
    1.0 + 0.5 * share * share
}

pub(super) struct Skeleton {
    /// Each comes after its parent, and the first is its own.
    nodes: Vec<Joint>,
    /// Branches start only from this node and later ones.
    first_fork: usize,
}

struct Joint {
    position: Vec3,
    parent: usize,
    /// Metres from the root.
    path: f32,
    /// The number of tips that it bears.
    load: f32,
}

impl Skeleton {
    /// A trunk through some points. It forks at its last.
    pub(super) fn new(trunk: &[Vec3]) -> Self {
        let root = Joint {
            position: trunk[0],
            parent: 0,
            path: 0.0,
            load: 0.0,
        };
        let mut skeleton = Self {
            nodes: vec![root],
            first_fork: trunk.len() - 1,
        };
        for (parent, &position) in trunk[1..].iter().enumerate() {
            skeleton.add(parent, position);
        }
        skeleton
    }

    /// Adds a crooked branch, which leaves its parent at a narrow angle.
    pub(super) fn reach(&mut self, tip: Vec3, random: &mut RandomStream) {
        let cost = |&node: &usize| {
            let Joint { position, path, .. } = self.nodes[node];
            position.distance(tip) + PATH_COST * path
        };
        let forks = self.first_fork..self.nodes.len();
        let cheapest = forks.min_by(|one, other| cost(one).total_cmp(&cost(other)));
        let mut node = cheapest.unwrap_or_default();
        let start = self.nodes[node].position;
        let heading = start - self.nodes[self.nodes[node].parent].position;
        let length = start.distance(tip);
        let bend = start.lerp(tip, 0.3) + 0.22 * length * heading.normalize();
        for step in 1..=NODES_IN_BRANCH {
            let share = step as f32 / NODES_IN_BRANCH as f32;
            let curved = start.lerp(bend, share).lerp(bend.lerp(tip, share), share);
            node = self.add(node, curved + random.jitter(0.05 * length));
        }
        while node != 0 {
            self.nodes[node].load += 1.0;
            node = self.nodes[node].parent;
        }
        self.nodes[0].load += 1.0;
    }

    /// Adds a tube for each run of nodes that bear most. The trunk has this `radius` above its
    /// roots, and `color` tints each point.
    pub(super) fn add_to(&self, wood: &mut MeshBuilder, radius: f32, color: impl Fn(Vec3) -> Vec3) {
        let ring = |node: usize| {
            let Joint { position, load, .. } = self.nodes[node];
            let thickness = libm::powf(load / self.nodes[0].load, 0.55);
            TubeRing {
                center: position,
                radius: radius * thickness * flare(position.y),
                color: color(position),
            }
        };
        for (first, joint) in self.nodes.iter().enumerate() {
            if first > 0 && self.heir(joint.parent) == Some(first) {
                continue;
            }
            let run = std::iter::successors(Some(first), |&node| self.heir(node));
            let mut rings: Vec<TubeRing> = run.map(ring).collect();
            if first > 0 {
                let center = self.nodes[joint.parent].position;
                rings.insert(0, TubeRing { center, ..rings[0] });
            }
            let last = rings.len() - 1;
            rings[last].radius *= 0.3;
            let share = rings[0].radius / radius;
            let sides = (3.0 + 6.0 * share.min(1.0)) as u32;
            wood.tube(&rings, sides, if share > 0.6 { 2.0 } else { 1.0 });
        }
    }

    /// The child that bears most.
    fn heir(&self, node: usize) -> Option<usize> {
        let children = (node + 1..self.nodes.len()).filter(|&it| self.nodes[it].parent == node);
        children.max_by(|&one, &other| self.nodes[one].load.total_cmp(&self.nodes[other].load))
    }

    fn add(&mut self, parent: usize, position: Vec3) -> usize {
        let from = &self.nodes[parent];
        self.nodes.push(Joint {
            position,
            parent,
            path: from.path + from.position.distance(position),
            load: 0.0,
        });
        self.nodes.len() - 1
    }
}
