//! What one pass of the streamer goes by.

use std::sync::Arc;

use bevy::math::FloatOrd;
use bevy::math::bounding::Aabb3d;

use crate::cache::{Cache, Content, Held, State};
use crate::manifest::Description;
use crate::source::Source;
use crate::terrain::Terrain;
use crate::tree::{Address, Node};
use crate::viewers::Viewers;

pub(crate) struct Pass<'a> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) description: &'a Description,
    pub(crate) viewers: &'a Viewers,
    pub(crate) cache: &'a mut Cache,
    /// The most bytes that it may want.
    pub(crate) limit: u64,
}

/// The tiles within some distance, whatever is shown of them.
#[derive(Default)]
pub(crate) struct Nearby {
    /// Nearest first.
    pub(crate) tiles: Vec<Arc<Node>>,
    /// The nodes within that distance whose pages are not there.
    pub(crate) unknown: Vec<Arc<Node>>,
}

impl Pass<'_> {
    /// What does not fit counts as failed.
    pub(crate) fn get<T: Content>(&mut self, source: &Source<T>) -> State<Held<T>> {
        self.cache.get_within(source, self.limit)
    }

    pub(crate) fn nearby(&mut self, metres: f32, measure: fn(&Viewers, Aabb3d) -> f32) -> Nearby {
        let distance = |node: &Arc<Node>| measure(self.viewers, node.bounds);
        let mut nearby = Nearby::default();
        let mut open = vec![self.description.root.clone()];
        while let Some(node) = open.pop() {
            if !is_within(distance(&node), metres) {
                continue;
            }
            if node.is_tile() {
                nearby.tiles.push(node);
                continue;
            }
            match node.children(self.cache, self.limit).ready() {
                Some(children) => open.extend(children),
                None => nearby.unknown.push(node),
            }
        }
        nearby
            .tiles
            .sort_by_cached_key(|tile| FloatOrd(distance(tile)));
        nearby
    }
}

impl Nearby {
    pub(crate) fn is_unknown(&self, address: Address) -> bool {
        self.unknown.iter().any(|node| node.address.covers(address))
    }
}

/// With no viewer all is infinitely far, and nothing is within any limit.
pub(crate) fn is_within(distance: f32, limit: f32) -> bool {
    distance.is_finite() && distance <= limit
}
