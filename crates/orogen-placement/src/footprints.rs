//! The ground that props take.

use orogen_core::{Index, Rect};
use orogen_stage::OrientedRect;

/// Footprints that can be found by where they lie.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footprints {
    all: Vec<OrientedRect>,
    index: Index<usize>,
}

impl Footprints {
    pub(crate) fn new(all: Vec<OrientedRect>) -> Self {
        let index = Index::new(all.iter().map(|footprint| footprint.bounds()).zip(0..));
        Self { all, index }
    }

    pub(crate) fn insert(&mut self, footprint: OrientedRect) {
        self.index.insert(footprint.bounds(), self.all.len());
        self.all.push(footprint);
    }

    /// Whether any of them overlaps `other`.
    pub(crate) fn overlap(&self, other: OrientedRect) -> bool {
        self.near(other.bounds()).any(|own| own.overlaps(other))
    }

    /// Those that may meet `rect`, in order.
    pub(crate) fn near(&self, rect: Rect) -> impl Iterator<Item = OrientedRect> {
        let numbers = self.index.meeting(rect).into_iter();
        numbers.map(|number| self.all[number])
    }
}
