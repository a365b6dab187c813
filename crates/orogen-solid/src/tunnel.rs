//! The rock around a road's tunnel, which stands clear of the tube in the road's mesh.

use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::{Bore, Segment};

/// The metres by which a level of detail may move it.
pub(crate) const TOLERANCE: f32 = 0.1;
/// The metres by which its floor lies under the road, and its roof over the tube.
const BED: f32 = 0.15;

pub(crate) fn reach(bore: &Bore) -> Rect {
    let [before, after] = bore.overlaps;
    Segment(bore.ends).surroundings(bore.width / 2.0 + Bore::GAP + before.max(after))
}

/// A bore, as one vertical line meets it.
#[derive(Clone, Copy)]
pub(crate) struct TunnelSection {
    /// The metres by which the line is outside its walls.
    outside: f32,
    floor: f32,
    roof: f32,
}

impl TunnelSection {
    pub(crate) fn new(bore: &Bore, at: Vec2, band: f32) -> Option<Self> {
        let [from, to] = bore.ends;
        let along = (to - from).normalize_or(Vec2::X);
        let before = (from - at).dot(along) - bore.overlaps[0];
        let after = (at - to).dot(along) - bore.overlaps[1];
        let aside = along.perp_dot(at - from).abs() - bore.width / 2.0 - Bore::GAP;
        // Boxes end square, and reach into the next by a band, so that no wall is left between.
        let [before, after] = [(before, 0), (after, 1)]
            .map(|(past, end)| past - if bore.is_end[end] { 0.0 } else { band / 2.0 });
        let outside = aside.max(before).max(after);
        let level = bore.floor(at);
        (outside < band).then_some(Self {
            outside,
            floor: level - BED,
            roof: level + bore.height + BED,
        })
    }

    pub(crate) fn span(&self) -> (f32, f32) {
        (self.floor, self.roof)
    }

    pub(crate) fn distance(&self, height: f32) -> f32 {
        (self.outside)
            .max(self.floor - height)
            .max(height - self.roof)
    }
}
