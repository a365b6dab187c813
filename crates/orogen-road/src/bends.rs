//! What a bend does to a road's grade. Its inner edge is shorter than its centre line, and so
//! steeper. Where the bend is tighter than half the width, that edge has no length at all.

use glam::Vec2;
use orogen_mask::{Centreline, Segment};

/// The most that the inner edge is steeper than `max_slope`, as a factor of the grade.
pub(crate) const INNER_STEEPENING: f32 = 1.5;

/// The share of its steepest grade that a road of this `width` may have at this `curvature`.
pub(crate) fn grade_share(curvature: f32, width: f32) -> f32 {
    let inner_edge = 1.0 - curvature * width / 2.0;
    (INNER_STEEPENING * inner_edge).clamp(0.0, 1.0)
}

/// The metres of each segment over which the road may climb at its steepest grade.
pub(crate) fn runs(centreline: &Centreline) -> impl Iterator<Item = f32> {
    (0..centreline.points().len() - 1).map(|segment| run(centreline, segment))
}

fn run(centreline: &Centreline, segment: usize) -> f32 {
    let [start, end] = centreline.segment(segment).0;
    let chord = end - start;
    let half_width = centreline.width() / 2.0;
    let headings = [segment, segment + 1].map(|point| centreline.heading(point));
    let length = chord.length();
    let [first, second] = headings.map(|heading| chord.dot(heading));
    let depth = first.min(second).max(f32::MIN_POSITIVE);
    // A cross-section that slants must be longer to reach the edge.
    let mitre = half_width * length / depth;
    let narrowest = depth - mitre * headings[0].perp_dot(headings[1]).abs();
    (INNER_STEEPENING * narrowest).max(0.0).min(length)
}

/// A segment, and the cross-sections at its ends, which halve the turns to its neighbours.
#[derive(Clone, Copy, Debug, bytemuck::NoUninit)]
#[repr(C)]
pub(crate) struct Slab {
    pub(crate) line: Segment,
    headings: [Vec2; 2],
    /// The unit vector to the right of its line.
    right: Vec2,
}

impl Slab {
    pub(crate) fn new(centreline: &Centreline, segment: usize) -> Self {
        let line = centreline.segment(segment);
        let [start, end] = line.0;
        Self {
            line,
            right: (end - start).normalize_or_zero().perp(),
            headings: [segment, segment + 1].map(|point| centreline.heading(point)),
        }
    }

    /// The share of the way from its first cross-section to its second, and the metres to the right
    /// of its line. A place beside the road counts as on its edge. Neighbours agree where they meet.
    #[inline]
    pub(crate) fn locate(&self, at: Vec2, half_width: f32) -> (f32, f32) {
        let offset = self.right.dot(at - self.line.0[0]);
        let on_road = offset.clamp(-half_width, half_width);
        let depths = self.depths(at, (on_road - offset) * self.right);
        let [behind, ahead] = depths.map(|metres| metres.max(0.0));
        (behind / (behind + ahead).max(f32::MIN_POSITIVE), on_road)
    }

    /// The metres by which a place lies outside its cross-sections.
    #[inline(always)]
    pub(crate) fn overshoot(&self, at: Vec2) -> f32 {
        let [behind, ahead] = self.depths(at, Vec2::ZERO);
        (-behind.min(ahead)).max(0.0)
    }

    /// How far inside each cross-section a place lies, once it is moved by `shift`.
    #[inline(always)]
    fn depths(&self, at: Vec2, shift: Vec2) -> [f32; 2] {
        let [start, end] = self.line.0;
        [
            self.headings[0].dot(at - start + shift),
            -self.headings[1].dot(at - end + shift),
        ]
    }
}

#[cfg(test)]
mod tests {
    use orogen_mask::CentrelineKind;

    use super::*;

    /// Three quarters of a circle, for a road 8 m wide.
    fn arc(radius: f32) -> Centreline {
        let point = |step| radius * Vec2::from_angle(step as f32 / 20.0);
        let points = (0..90).map(point).collect();
        Centreline::along(CentrelineKind::Road, None, 8.0, points, false)
    }

    #[test]
    fn a_bend_climbs_less_once_its_inner_edge_is_under_two_thirds_of_its_length() {
        for (radius, share) in [
            (50.0, 1.0),
            (12.0, 1.0),
            (8.0, 0.75),
            (4.0, 0.0),
            (2.0, 0.0),
        ] {
            let length = radius / 20.0;
            assert!(
                (run(&arc(radius), 40) / length - share).abs() < 0.01,
                "{radius}"
            );
            assert!((grade_share(1.0 / radius, 8.0) - share).abs() < 1e-6);
        }
    }

    #[test]
    fn neighbours_agree_on_the_cross_section_between_them() {
        let bend = arc(10.0);
        for offset in [-3.9, 0.0, 3.9] {
            let at = bend.points()[40] + offset * bend.across(40);
            let [before, after] = [39, 40].map(|segment| Slab::new(&bend, segment).locate(at, 4.0));
            assert!(before.0 > 0.9999 && after.0 < 0.0001, "{offset}");
            assert!((before.1 - after.1).abs() < 1e-4);
        }
    }
}
