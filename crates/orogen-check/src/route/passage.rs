//! Bridges and tunnels, which join two cells and nothing that lies between them.

use glam::UVec2;
use orogen_stage::{Feature, Roadway, Stack, Transect};
use orogen_work::{Cancel, Cancelled};

use crate::slope::cell_at;

/// In samples: how far before a span it is entered, clear of the step at an abutment or a mouth.
const APPROACH: f32 = 2.0;
/// The metres by which a road may lie off the ground where a span is entered.
const STEP: f32 = 1.0;

/// The cells at the two ends of a bridge, a tunnel, or several of them in a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OffMeshLink(pub(super) [UVec2; 2]);

/// The passages that are nowhere steeper than `max_grade`, and whose ends lie on the ground.
pub(crate) fn passages(
    ground: &Stack,
    max_grade: f32,
    cancel: Cancel,
) -> Result<Vec<OffMeshLink>, Cancelled> {
    let lattice = ground.lattice();
    let spacing = lattice.spacing().max_element();
    let mut passages = Vec::new();
    for feature in ground.features() {
        let Feature::Road(road) = feature else {
            continue;
        };
        for points in stretches(road, APPROACH * spacing) {
            let ends = [points[0], points[points.len() - 1]];
            let places = ends.map(|point| road.centreline.points()[point]);
            let heights = Transect::new(ground, &places).heights(cancel)?;
            let is_grounded =
                |end: usize| (heights[end] - road.levels[ends[end]]).abs() <= STEP + spacing / 4.0;
            if is_grounded(0) && is_grounded(1) && steepest(road, &points) <= max_grade {
                passages.push(OffMeshLink(places.map(|at| cell_at(lattice, at))));
            }
        }
    }
    let cells = ground.region().cells();
    passages.retain(|OffMeshLink(mouths)| mouths.iter().all(|&mouth| cells.contains(mouth)));
    Ok(passages)
}

/// The points of each stretch of a road that runs over spans, from and to a point that lies at
/// least `approach` metres from any.
fn stretches(road: &Roadway, approach: f32) -> Vec<Vec<usize>> {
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

fn steepest(road: &Roadway, points: &[usize]) -> f32 {
    let grade = |pair: &[usize]| {
        let [from, to] = [pair[0], pair[1]].map(|point| road.centreline.points()[point]);
        (road.levels[pair[1]] - road.levels[pair[0]]).abs() / from.distance(to)
    };
    points.windows(2).map(grade).fold(0.0, f32::max)
}
