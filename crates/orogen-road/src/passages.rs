//! The stretches on which a road carries a walker over or under the ground.

use glam::Vec3;
use orogen_core::Lattice;

use crate::roadway::Roadway;

/// In samples: how far before a span it is entered, clear of the step at an abutment or a mouth.
const APPROACH: f32 = 2.0;

/// The centre line of each bridge, tunnel, or several of them in a row.
pub(crate) fn passages(road: &Roadway, lattice: Lattice) -> Vec<Vec<Vec3>> {
    let line = |points: Vec<usize>| points.into_iter().map(|point| road.point(point)).collect();
    let approach = APPROACH * lattice.spacing().max_element();
    stretches(road, approach).into_iter().map(line).collect()
}

/// The points of each stretch of a road that runs over spans, from and to a point that lies at
/// least `approach` metres from any.
fn stretches(road: &Roadway, approach: f32) -> Vec<Vec<usize>> {
    if road.spans.is_empty() {
        return Vec::new();
    }
    let is_near_span = near_spans(road, approach);
    let count = is_near_span.len();
    let order: Vec<usize> = match is_near_span.iter().position(|&is_near| !is_near) {
        Some(first) if road.centreline.is_closed() => (first..count).chain(1..=first).collect(),
        Some(_) | None => (0..count).collect(),
    };
    let mut stretches = Vec::new();
    let mut stretch = Vec::new();
    for point in order {
        stretch.push(point);
        if !is_near_span[point] {
            stretches.push(std::mem::replace(&mut stretch, vec![point]));
        }
    }
    stretches.push(stretch);
    stretches.retain(|points| points.len() > 1 && points.iter().any(|&point| is_near_span[point]));
    stretches
}

/// Whether each point lies on a span, or within `approach` metres of its ends.
fn near_spans(road: &Roadway, approach: f32) -> Vec<bool> {
    let points = road.centreline.points();
    let mut is_near = vec![false; points.len()];
    for span in &road.spans {
        is_near[span.from..=span.to].fill(true);
        for (side, end) in [span.from, span.to].into_iter().enumerate() {
            let mut point = end;
            for _ in 0..points.len() {
                point = road.centreline.neighbours(point)[side];
                if points[point].distance(points[end]) >= approach {
                    break;
                }
                is_near[point] = true;
            }
        }
    }
    if road.centreline.is_closed() {
        let last = points.len() - 1;
        is_near[0] |= is_near[last];
        is_near[last] = is_near[0];
    }
    is_near
}
