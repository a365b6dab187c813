//! Strokes that lie over each other, blended with premultiplied alpha.

use orogen_core::{Index, Rect};
use serde::Serialize;

use super::stroke::Stroke;
use crate::brush::{Brush, BrushMark, segments};
use crate::row::{Row, points_within};
use crate::segment::Segment;
use crate::weights::Weigh;

/// What a stroke leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Ink {
    /// The material with this index.
    Material(usize),
    /// Whether the things of a rule stand there.
    Presence(bool),
    /// What was there before any stroke.
    Eraser,
}

/// The strokes on the ground, or those of one rule.
#[derive(Debug, Default)]
pub(super) struct PaintLayer {
    strokes: Vec<(Ink, Brush)>,
    /// Each with the number of its stroke, in order.
    segments: Vec<(usize, Segment)>,
    /// The number of each segment, under the ground that it reaches.
    index: Index<usize>,
    bounds: Option<Rect>,
}

impl PaintLayer {
    pub(super) fn new(written: Vec<(Ink, &Stroke)>) -> Self {
        let mut layer = Self::default();
        let mut reaches = Vec::new();
        for (number, (ink, stroke)) in written.into_iter().enumerate() {
            let brush = stroke.brush();
            layer.strokes.push((ink, brush));
            for segment in segments(&stroke.points) {
                layer.segments.push((number, segment));
                reaches.push(brush.reach(segment));
            }
        }
        layer.bounds = reaches.iter().copied().reduce(Rect::union);
        layer.index = Index::new(reaches.into_iter().zip(0..));
        layer
    }

    pub(super) fn bounds(&self) -> Rect {
        self.bounds.unwrap_or(Rect::NOWHERE)
    }

    /// The parts of its strokes that reach a piece of ground, if any do.
    pub(super) fn near(&self, rect: Rect) -> Option<NearStrokes> {
        let numbers = self.index.meeting(rect).into_iter();
        let near: Vec<_> = numbers.map(|number| self.segments[number]).collect();
        let part = |of_stroke: &[(usize, Segment)]| {
            let (ink, brush) = self.strokes[of_stroke[0].0];
            let segments = of_stroke.iter().map(|&(_, segment)| segment).collect();
            let mark = BrushMark { brush, segments };
            (ink, mark.reach(), mark)
        };
        let parts = near.chunk_by(|one, next| one.0 == next.0).map(part);
        (!near.is_empty()).then(|| NearStrokes(parts.collect()))
    }
}

/// In order, each with the ground that it reaches.
#[derive(Debug, Serialize)]
pub(super) struct NearStrokes(Vec<(Ink, Rect, BrushMark)>);

impl NearStrokes {
    /// Paints the points at `xs` and `z`. Each channel has the weights of one ink there.
    ///
    /// It goes from the top down, as each stroke takes its weight of what later ones leave. What
    /// an eraser takes is the mask's again.
    pub(super) fn paint(&self, xs: &[f32], z: f32, channels: &mut [(Ink, &mut [f32])]) {
        let mut uncovered = vec![1.0; xs.len()];
        let mut erased = vec![0.0; xs.len()];
        let mut painted = vec![Vec::new(); channels.len()];
        let mut weights = vec![0.0; xs.len()];
        for (ink, reach, mark) in self.0.iter().rev() {
            let points = points_within(xs, z, *reach);
            if points.is_empty() {
                continue;
            }
            let weights = &mut weights[points.clone()];
            mark.weigh(&Row::alone(&xs[points.clone()], z, &[]), weights);
            for (weight, uncovered) in weights.iter_mut().zip(&mut uncovered[points.clone()]) {
                *weight *= *uncovered;
                *uncovered -= *weight;
            }
            let sums = match channels.iter().position(|(own, _)| own == ink) {
                Some(channel) => &mut painted[channel],
                None if *ink == Ink::Eraser => &mut erased,
                None => continue,
            };
            sums.resize(xs.len(), 0.0);
            for (sum, weight) in sums[points].iter_mut().zip(weights) {
                *sum += *weight;
            }
        }
        for ((_, weights), painted) in channels.iter_mut().zip(painted) {
            for (point, weight) in weights.iter_mut().enumerate() {
                let of_mask = *weight * (uncovered[point] + erased[point]);
                *weight = (of_mask + painted.get(point).unwrap_or(&0.0)).min(1.0);
            }
        }
    }
}
