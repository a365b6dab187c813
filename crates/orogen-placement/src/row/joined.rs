//! Pieces that join end to end.
//!
//! A trace is cut into runs at its corners. The joints of a run lie on the ground, and slide along
//! it until the chords between them are equally long. Each piece is then scaled to its own chord.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use orogen_stage::{Anchor, OrientedRect, PropInstance};

use super::line::RowLine;
use super::trace::Trace;

/// The cosine of the least turn that makes a corner, at which pieces meet.
const CORNER: f32 = 0.87;
/// In pieces: the shortest run.
const SHORTEST_RUN: f64 = 0.6;
/// In pieces: the longest, about. A change to the ground moves only the joints of its own run.
const LONGEST_RUN: f64 = 100.0;
/// The times that the joints slide.
const ROUNDS: usize = 12;

/// The pieces along a trace, on ground of this `height`.
pub(super) fn joined(
    line: &RowLine,
    trace: &Trace,
    height: impl Fn(Vec2) -> f32,
) -> Vec<PropInstance> {
    let length = f64::from(line.plan.piece_length());
    let point = |metres: f64| {
        let at = trace.point(metres);
        Vec3::new(at.x, height(at), at.y)
    };
    let mut pieces = Vec::new();
    for run in run_ends(trace, length).windows(2) {
        let joints = joints([run[0], run[1]], length, point);
        let chords = joints.windows(2).zip(line.variations(joints[0].xz()));
        pieces.extend(chords.filter_map(|(ends, it)| piece(line, it, [ends[0], ends[1]])));
    }
    pieces
}

/// The metres along a trace at which runs of pieces of this `length` begin and end.
fn run_ends(trace: &Trace, length: f64) -> Vec<f64> {
    let shortest = SHORTEST_RUN * length;
    if trace.length() < shortest {
        return Vec::new();
    }
    let corners = trace.turns().filter(|&(_, cosine)| cosine < CORNER);
    let corners = corners.map(|(metres, _)| metres);
    let inner = corners.filter(|metres| trace.length() - metres >= shortest);
    let longest = LONGEST_RUN * length;
    let mut ends = vec![0.0];
    for corner in inner.chain([trace.length()]) {
        let mut latest = ends[ends.len() - 1];
        if corner - latest < shortest {
            continue;
        }
        while corner - latest > 1.5 * longest {
            latest += longest;
            ends.push(latest);
        }
        ends.push(corner);
    }
    ends
}

/// The ends of equal chords, of about this `length`, between two places on a line in space.
fn joints([start, end]: [f64; 2], length: f64, point: impl Fn(f64) -> Vec3) -> Vec<Vec3> {
    let points = |places: &[f64]| Vec::from_iter(places.iter().map(|&metres| point(metres)));
    let steps = ((end - start) / length).ceil();
    let place = |step: u32| start + (end - start) * f64::from(step) / steps;
    let mut places: Vec<f64> = (0..=steps as u32).map(place).collect();
    let mut along = chord_sums(&points(&places));
    let count = (along[along.len() - 1] / length).round().max(1.0) as u32;
    for _ in 0..ROUNDS {
        places = evened(&places, &along, count);
        along = chord_sums(&points(&places));
    }
    points(&places)
}

/// The length of all chords up to each point.
fn chord_sums(points: &[Vec3]) -> Vec<f64> {
    let mut sums = vec![0.0];
    for ends in points.windows(2) {
        sums.push(sums[sums.len() - 1] + f64::from(ends[0].distance(ends[1])));
    }
    sums
}

/// The ends of `count` parts of equal length, given the length `along` to some `places`.
fn evened(places: &[f64], along: &[f64], count: u32) -> Vec<f64> {
    let last = places.len() - 1;
    let inner = (1..count).map(|part| {
        let wanted = along[last] * f64::from(part) / f64::from(count);
        let next = along.partition_point(|&sum| sum <= wanted).clamp(1, last);
        let chord = (along[next] - along[next - 1]).max(f64::MIN_POSITIVE);
        let share = (wanted - along[next - 1]) / chord;
        places[next - 1] + share * (places[next] - places[next - 1])
    });
    let ends = [[places[0]], [places[last]]];
    ends[0].into_iter().chain(inner).chain(ends[1]).collect()
}

/// The piece from one joint to the next, unless one lies over the other.
fn piece(line: &RowLine, variation: u8, mut ends: [Vec3; 2]) -> Option<PropInstance> {
    if line.is_right {
        ends.reverse();
    }
    let row = &line.plan.row;
    let frame = line.plan.frame(variation);
    let chord = ends[1] - ends[0];
    let axis = chord.xz().try_normalize()?;
    let stretch = chord.length() / (frame.max.x - frame.min.x);
    let yaw = Quat::from_rotation_y(-libm::atan2f(axis.y, axis.x));
    let along_chord = yaw * Quat::from_rotation_z(libm::atan2f(chord.y, chord.xz().length()));
    let first_end = stretch * Vec3::new(frame.min.x, 0.0, line.plan.seam());
    let origin = ends[0] - along_chord * first_end;

    let upright = line.piece(variation, origin.xz(), axis, stretch);
    if row.pad {
        return Some(upright);
    }
    let aside = stretch * (frame.center().y - line.plan.seam());
    let depth = stretch * (frame.max.y - frame.min.y);
    Some(PropInstance {
        footprint: OrientedRect {
            center: ends[0].midpoint(ends[1]).xz() + aside * axis.perp(),
            axis,
            half_size: Vec2::new(chord.xz().length(), depth) / 2.0,
        },
        anchor: Anchor::Fixed {
            height: origin.y + row.lift,
            orientation: Some(along_chord * Quat::from_rotation_y(-row.turn.to_radians())),
        },
        ..upright
    })
}
