//! The curve that keeps a distance from a centre line.
//!
//! Each segment is moved sideways, and neighbours are joined by a mitre or an arc. Inside a bend
//! that is tighter than the distance this makes loops, which come nearer to the line and are cut.

use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::Centreline;

use super::trace::Trace;

/// The metres by which rounding may bring the curve nearer.
const TOLERANCE: f32 = 0.02;
/// The most metres between the two ends that are left where a loop is cut out.
const CUSP: f32 = 1.0;
/// The cosine of the sharpest turn whose outside is mitred.
const SHARPEST_MITRE: f32 = -0.55;
/// The chords of the arc around a sharper one.
const ARC_CHORDS: u8 = 12;

/// The curves `offset` metres to the right of a line, or to the left if that is negative.
pub(super) fn offset_curves(line: &Centreline, offset: f32) -> Vec<Trace> {
    let points = (0..line.points().len() - usize::from(line.is_closed()))
        .flat_map(|point| corner(line, point, offset));
    let mut points: Vec<Vec2> = points.collect();
    if line.is_closed() {
        points.push(points[0]);
    }
    let Some(raw) = Trace::new(points) else {
        return Vec::new();
    };
    let least = offset.abs() - TOLERANCE;
    if least <= 0.0 {
        return vec![raw];
    }
    raw.free_parts(CUSP, |at| {
        let mut near = line.segments_near(Rect::around([at]), least);
        near.all(|segment| line.segment(segment).distance(at) >= least)
    })
}

/// The points that stand for one of the line's.
fn corner(line: &Centreline, point: usize, offset: f32) -> Vec<Vec2> {
    let at = line.points()[point];
    let [before, after] = line.neighbours(point).map(|other| line.points()[other]);
    let (Some(arriving), Some(leaving)) =
        ((at - before).try_normalize(), (after - at).try_normalize())
    else {
        return vec![at + offset * line.across(point)];
    };
    let [first, last] = [arriving, leaving].map(|heading| offset * heading.perp());
    let cosine = arriving.dot(leaving);
    let mitre = (first + last) / (1.0 + cosine);
    let is_inside = offset * arriving.perp_dot(leaving) > 0.0;
    if is_inside {
        let room = at.distance(before).min(at.distance(after)) / 2.0;
        return if mitre.distance(first) <= room {
            vec![at + mitre]
        } else {
            vec![at + first, at, at + last]
        };
    }
    if cosine >= SHARPEST_MITRE {
        return vec![at + mitre];
    }
    let sweep = -offset.signum() * libm::acosf(cosine.max(-1.0));
    let angles = (0..=ARC_CHORDS).map(|chord| sweep * f32::from(chord) / f32::from(ARC_CHORDS));
    // With its corners so far out, no chord comes nearer than the offset.
    let radial = first / libm::cosf(sweep / f32::from(2 * ARC_CHORDS));
    angles
        .map(|angle| at + Vec2::from_angle(angle).rotate(radial))
        .collect()
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use orogen_mask::CentrelineKind;

    use super::*;

    fn curves(points: &[[f32; 2]], offset: f32) -> Vec<Trace> {
        let is_closed = points.first() == points.last();
        let points = points.iter().copied().map(Vec2::from).collect();
        let line = Centreline::along(CentrelineKind::Road, None, 0.0, points, is_closed);
        offset_curves(&line, offset)
    }

    #[track_caller]
    fn assert_one_of_length(curves: &[Trace], expected: f64) {
        let lengths: Vec<f64> = curves.iter().map(Trace::length).collect();
        let is_right = lengths.len() == 1 && (lengths[0] - expected).abs() < 0.1;
        assert!(is_right, "{lengths:?} for {expected}");
    }

    #[test]
    fn a_square_grows_and_shrinks_and_at_last_has_no_inside() {
        let square = [
            [0.0, 0.0],
            [20.0, 0.0],
            [20.0, 20.0],
            [0.0, 20.0],
            [0.0, 0.0],
        ];
        assert_one_of_length(&curves(&square, -3.0), 4.0 * 26.0);
        assert_one_of_length(&curves(&square, 3.0), 4.0 * 14.0);
        assert!(curves(&square, 3.0)[0].is_closed());
        assert!(curves(&square, 11.0).is_empty());
    }

    #[test]
    fn a_bend_that_is_tighter_than_the_offset_leaves_a_corner() {
        // Two legs of 30 m at a right angle, with a quarter circle of 2 m between them.
        let arc = (0..=16).map(|step| {
            let angle = (TAU / 4.0 * f64::from(step) / 16.0) as f32;
            [28.0 + 2.0 * angle.sin(), 2.0 - 2.0 * angle.cos()]
        });
        let points = [vec![[0.0, 0.0]], arc.collect(), vec![[30.0, 30.0]]].concat();
        assert_one_of_length(&curves(&points, 10.0), 2.0 * 20.0);
        assert_one_of_length(&curves(&points, -10.0), 2.0 * 28.0 + TAU / 4.0 * 12.0);
    }

    #[test]
    fn a_line_that_turns_back_is_rounded_on_its_outside() {
        let hairpin = [[0.0, 0.0], [40.0, 0.0], [0.0, 0.01]];
        assert_one_of_length(&curves(&hairpin, -2.0), 2.0 * 40.0 + TAU);
    }

    #[test]
    fn legs_that_lie_closer_than_the_offset_have_nothing_between_them() {
        let legs = [[0.0, 0.0], [40.0, 0.0], [40.0, 1.0], [0.0, 1.0]];
        assert!(curves(&legs, 2.0).is_empty());
    }
}
