//! Where a straight line crosses the sides of the full-resolution triangles.

use glam::{DVec2, IVec2, UVec2};

/// Such sides lie where one of these measures of a fractional sample is whole, and run along the
/// step beside it.
const FOLDS: [(DVec2, IVec2); 3] = [
    (DVec2::X, IVec2::Y),
    (DVec2::Y, IVec2::X),
    (DVec2::ONE, IVec2::new(1, -1)),
];
/// The cells within which a crossing is the line's own end, or a sample.
const TOUCHING: f64 = 1e-6;

pub(super) struct Crossing {
    /// The share of the way along the line.
    pub(super) share: f64,
    /// A fractional sample.
    pub(super) at: DVec2,
    /// The samples at the ends of the side.
    pub(super) side: [UVec2; 2],
}

/// The crossings between two fractional samples, in no order, and without those at samples.
pub(super) fn crossings([from, to]: [DVec2; 2]) -> impl Iterator<Item = Crossing> {
    FOLDS.into_iter().flat_map(move |(measure, step)| {
        let [start, end] = [from, to].map(|at| measure.dot(at));
        let first = (start.min(end) + TOUCHING).ceil() as i64;
        let last = (start.max(end) - TOUCHING).floor() as i64;
        (first..=last).filter_map(move |line| {
            let share = (line as f64 - start) / (end - start);
            let at = from.lerp(to, share);
            let past_sample = if step.x == 0 { at.y } else { at.x }.fract();
            let sample = (at - past_sample * step.as_dvec2()).round().as_ivec2();
            let side = [sample, sample + step].map(|end| end.as_uvec2());
            let is_between = (TOUCHING..1.0 - TOUCHING).contains(&past_sample);
            is_between.then_some(Crossing { share, at, side })
        })
    })
}
