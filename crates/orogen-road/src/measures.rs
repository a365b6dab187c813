//! Lengths, grades and bends along a road.

use glam::Vec2;
use orogen_mask::Centreline;

/// A road whose bends are all wider than so many metres is straight.
const WIDEST_BEND: f32 = 10_000.0;

/// The metres from the start to each point, seen from above.
pub(crate) fn distances(centreline: &Centreline) -> Vec<f32> {
    let mut along = vec![0.0];
    for (from, ends) in centreline.points().windows(2).enumerate() {
        along.push(along[from] + ends[0].distance(ends[1]));
    }
    along
}

/// The metres of road between two points, the shorter way round. `along` has the [`distances`].
pub(crate) fn apart(centreline: &Centreline, along: &[f32], [one, other]: [usize; 2]) -> f32 {
    let direct = (along[one] - along[other]).abs();
    if centreline.is_closed() {
        direct.min(along[along.len() - 1] - direct)
    } else {
        direct
    }
}

/// The length of the centre line, with its climbs.
pub(crate) fn length(centreline: &Centreline, levels: &[f32]) -> f32 {
    let mut metres = 0.0;
    for (ends, levels) in centreline.points().windows(2).zip(levels.windows(2)) {
        let step = (ends[1] - ends[0]).extend(levels[1] - levels[0]);
        metres += f64::from(step.length());
    }
    metres as f32
}

/// The rise for each metre of the segment that starts at a point.
pub(crate) fn grade_of(centreline: &Centreline, levels: &[f32], segment: usize) -> f32 {
    let [start, end] = centreline.segment(segment).0;
    (levels[segment + 1] - levels[segment]) / start.distance(end).max(f32::MIN_POSITIVE)
}

/// In degrees.
pub(crate) fn steepest_grade(centreline: &Centreline, levels: &[f32]) -> f32 {
    let grades = (0..levels.len() - 1).map(|segment| grade_of(centreline, levels, segment).abs());
    degrees(grades.fold(0.0, f32::max))
}

/// The inverse radius of the circle through a point and its neighbours: above 0 in a right turn.
pub(crate) fn curvature(centreline: &Centreline, point: usize) -> f32 {
    let [before, after] = centreline
        .neighbours(point)
        .map(|other| centreline.points()[other]);
    let here = centreline.points()[point];
    let arriving = (here - before).normalize_or_zero();
    let leaving = (after - here).normalize_or_zero();
    2.0 * arriving.perp_dot(leaving) / before.distance(after).max(f32::MIN_POSITIVE)
}

/// The radius and the place of the tightest bend, unless the road is straight.
pub(crate) fn tightest_bend(centreline: &Centreline) -> Option<(f32, Vec2)> {
    let mut tightest = (WIDEST_BEND, None);
    for (point, &at) in centreline.points().iter().enumerate() {
        let radius = curvature(centreline, point).abs().recip();
        if radius < tightest.0 && leaves_its_chord(centreline, point) {
            tightest = (radius, Some(at));
        }
    }
    let (radius, at) = tightest;
    Some((radius, at?))
}

/// Whether a point lies farther from the line between its neighbours than rounding could put it.
fn leaves_its_chord(centreline: &Centreline, point: usize) -> bool {
    let here = centreline.points()[point];
    let chord = orogen_mask::Segment(
        centreline
            .neighbours(point)
            .map(|other| centreline.points()[other]),
    );
    chord.offset(here).abs() > 4.0 * f32::EPSILON * here.abs().max_element()
}

/// The rise for each metre of a slope in degrees.
pub(crate) fn tangent(degrees: f32) -> f32 {
    libm::tanf(degrees.to_radians())
}

/// The slope in degrees of a rise for each metre.
pub(crate) fn degrees(grade: f32) -> f32 {
    libm::atanf(grade).to_degrees()
}
