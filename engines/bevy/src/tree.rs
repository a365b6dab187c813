//! The quadtree of a terrain's tiles, as docs/spec/runtime.md describes it.

use std::sync::Arc;

use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;

use crate::cache::{Cache, Content, State};
use crate::content::{Collider, Drawable, Maps, Navmesh, Placements, Texels};
use crate::source::Source;

/// No tree is deeper, since columns and rows have 32 bits.
pub(crate) const TOP_LEVEL: u32 = 32;

/// A node's place in the tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Address {
    /// 0 for a tile.
    pub(crate) level: u32,
    /// Its column and row among the nodes of its level.
    pub(crate) tile: UVec2,
}

impl Address {
    /// Itself and all above it.
    pub(crate) fn lineage(self) -> impl Iterator<Item = Self> {
        (self.level..=TOP_LEVEL).map(move |level| self.raised_to(level))
    }

    /// Whether `other` is this one or lies below it.
    pub(crate) fn covers(self, other: Self) -> bool {
        other.level <= self.level && other.raised_to(self.level) == self
    }

    /// Neighbours are mostly close in this order.
    pub(crate) fn order(self) -> u64 {
        morton(self.tile.map(|index| index.unbounded_shl(self.level)))
    }

    fn raised_to(self, level: u32) -> Self {
        let steps = level - self.level;
        let tile = self.tile.map(|index| index.unbounded_shr(steps));
        Self { level, tile }
    }
}

/// The place of `cell` along a Z-order curve.
pub(crate) fn morton(cell: UVec2) -> u64 {
    let spread = |index: u32| {
        let mut bits = u64::from(index);
        bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
        bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
        bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
        bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
        (bits | bits << 1) & 0x5555_5555_5555_5555
    };
    spread(cell.x) | spread(cell.y) << 1
}

/// A tile, a far tile, or a group of nodes that has no ground of its own.
pub(crate) struct Node {
    pub(crate) address: Address,
    pub(crate) bounds: Aabb3d,
    pub(crate) lods: Vec<Lod>,
    pub(crate) water: Option<Source<Drawable>>,
    pub(crate) roads: Option<Source<Drawable>>,
    pub(crate) placements: Option<Source<Placements>>,
    pub(crate) navmesh: Option<Source<Navmesh>>,
    /// The density map of each rule of cover.
    pub(crate) cover: Vec<Option<Source<Texels>>>,
    /// In these three, a later source stands in for an earlier one that has failed.
    pub(crate) maps: Vec<Source<Maps>>,
    pub(crate) ground_collider: Vec<Source<Collider>>,
    pub(crate) roads_collider: Vec<Source<Collider>>,
    pub(crate) children: Children,
}

pub(crate) struct Lod {
    /// In metres.
    pub(crate) error: f32,
    pub(crate) mesh: Source<Drawable>,
    /// What its normal map is expected to take.
    pub(crate) image_bytes: u64,
}

pub(crate) enum Children {
    Listed(Vec<Arc<Node>>),
    Paged(Source<Page>),
}

pub(crate) struct Page {
    pub(crate) children: Vec<Arc<Node>>,
    pub(crate) bytes: u64,
}

impl Content for Page {
    fn bytes(&self) -> u64 {
        self.bytes
    }
}

impl Node {
    /// One with nothing in it.
    pub(crate) fn new(address: Address, bounds: Aabb3d) -> Self {
        Self {
            address,
            bounds,
            lods: Vec::new(),
            water: None,
            roads: None,
            placements: None,
            navmesh: None,
            cover: Vec::new(),
            maps: Vec::new(),
            ground_collider: Vec::new(),
            roads_collider: Vec::new(),
            children: Children::Listed(Vec::new()),
        }
    }

    pub(crate) fn is_tile(&self) -> bool {
        self.address.level == 0
    }

    /// Its extent in x and z, which its maps span.
    pub(crate) fn area(&self) -> Rect {
        Rect::from_corners(self.bounds.min.xz(), self.bounds.max.xz())
    }

    /// A page is loaded only if the pass then wants at most `limit` bytes.
    pub(crate) fn children(&self, cache: &mut Cache, limit: u64) -> State<Vec<Arc<Self>>> {
        match &self.children {
            Children::Listed(children) => State::Ready(children.clone()),
            Children::Paged(page) => match cache.get_within(page, limit) {
                State::Ready(page) => State::Ready(page.children.clone()),
                State::Loading => State::Loading,
                State::Failed => State::Failed,
            },
        }
    }
}
