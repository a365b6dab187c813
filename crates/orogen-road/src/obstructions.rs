//! What keeps a walker off a road once all layers are done, found by probing its surface about
//! once in each cell.

use std::collections::BTreeMap;

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Lattice, Rect};
use orogen_stage::{Finished, Transect};
use orogen_work::Cancelled;

use crate::bends::Slab;
use crate::roadway::{HEADROOM, Roadway, STEP, SpanKind};

/// The metres of water that do not count.
const PUDDLE: f32 = 0.05;
/// The most probes to each side of the centre line, and along a segment.
const MOST_LANES: f32 = 8.0;
const MOST_ROWS: f32 = 64.0;
/// Holes are looked for in squares of so many cells.
const BLOCK: u32 = 64;

/// A place at which a road is not clear.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstruction {
    pub(crate) cause: Cause,
    pub(crate) segment: usize,
    /// On the road's surface.
    pub(crate) at: Vec3,
    /// How far the cause lies from there.
    pub(crate) metres: f32,
    /// The metres to the centre line.
    pub(crate) aside: f32,
}

/// What is wrong with a road at some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    /// The ground lies over it.
    Buried,
    /// The ground that should carry it lies lower.
    Undermined,
    /// That ground is open.
    Hole,
    Flooded,
    /// Another road's mesh passes too low over it.
    LowDeck,
    /// Another tunnel's wall stands on it.
    Wall,
}

#[derive(Clone, Copy)]
struct Probe {
    segment: usize,
    at: Vec3,
    aside: f32,
}

/// The metres by which the ground may miss a road. Its triangles cut across crests and dips.
pub(crate) fn tolerance(lattice: Lattice) -> f32 {
    STEP + lattice.spacing().max_element() / 8.0
}

/// All that is wrong on some of a road's `segments`, within the terrain.
pub(crate) fn obstructions(
    road: &Roadway,
    segments: &[usize],
    finished: Finished,
) -> Result<Vec<Obstruction>, Cancelled> {
    let lattice = finished.ground.lattice();
    let terrain = lattice.rect(lattice.whole());
    let mut found = Vec::new();
    let mut in_the_open = Vec::new();
    for &segment in segments {
        finished.evaluation.cancel().check()?;
        let mut probes = probes(road, segment, lattice);
        probes.retain(|probe| terrain.contains(probe.at.xz()));
        found.extend(other_roads(road, &probes, finished));
        // A tunnel opens any ground that passes through it, and keeps out the water above it.
        if road.span_at(segment) != Some(SpanKind::Tunnel) {
            found.extend(floods(&probes, finished));
            in_the_open.extend(probes);
        }
    }
    found.extend(ground(road, &in_the_open, finished)?);
    Ok(found)
}

/// The places under the bridges among some `segments` at which a walker on the ground has no room.
pub(crate) fn low_undersides(
    road: &Roadway,
    segments: &[usize],
    finished: Finished,
) -> Result<Vec<Vec2>, Cancelled> {
    let lattice = finished.ground.lattice();
    let is_bridge = |segment: &&usize| road.span_at(**segment) == Some(SpanKind::Bridge);
    let bridges = segments.iter().filter(is_bridge);
    let probes: Vec<Probe> = bridges
        .flat_map(|&segment| probes(road, segment, lattice))
        .collect();
    let too_low = tolerance(lattice)..HEADROOM;
    let pairs = probes.iter().zip(heights_under(&probes, finished)?);
    let low = pairs.filter(|(probe, ground)| too_low.contains(&(probe.at.y - ground)));
    Ok(low.map(|(probe, _)| probe.at.xz()).collect())
}

impl Probe {
    fn obstructed(self, cause: Cause, metres: f32) -> Obstruction {
        Obstruction {
            cause,
            segment: self.segment,
            at: self.at,
            metres,
            aside: self.aside,
        }
    }
}

/// Rows from edge to edge, each with a probe on the centre line.
fn probes(road: &Roadway, segment: usize, lattice: Lattice) -> Vec<Probe> {
    let spacing = lattice.spacing().min_element();
    let half_width = road.centreline.width() / 2.0;
    let [start, end] = road.centreline.segment(segment).0;
    let rows = (start.distance(end) / spacing).ceil().clamp(1.0, MOST_ROWS);
    let lanes = (half_width / spacing).ceil().clamp(1.0, MOST_LANES);
    let ends = [segment, segment + 1].map(|point| (road.point(point), road.across(point)));
    let mut probes = Vec::new();
    for row in 0..rows as u32 {
        let share = (row as f32 + 0.5) / rows;
        for lane in -lanes as i32..=lanes as i32 {
            let offset = half_width * lane as f32 / lanes;
            let [from, to] = ends.map(|(middle, across)| middle + offset * across);
            probes.push(Probe {
                segment,
                at: from.lerp(to, share),
                aside: offset.abs(),
            });
        }
    }
    probes
}

fn bounds(probes: &[Probe]) -> Rect {
    Rect::around(probes.iter().map(|probe| probe.at.xz()))
}

fn heights_under(probes: &[Probe], finished: Finished) -> Result<Vec<f32>, Cancelled> {
    let places: Vec<Vec2> = probes.iter().map(|probe| probe.at.xz()).collect();
    Transect::new(finished.ground, &places).cached_heights(finished.evaluation)
}

fn floods(probes: &[Probe], finished: Finished) -> Vec<Obstruction> {
    let water = finished.waters.near(bounds(probes));
    let flood = |probe: &Probe| {
        let depth = water.surface(probe.at.xz())?.level - probe.at.y;
        (depth > PUDDLE).then(|| probe.obstructed(Cause::Flooded, depth))
    };
    probes.iter().filter_map(flood).collect()
}

/// Where the ground lies over the road, or fails to carry it.
fn ground(
    road: &Roadway,
    probes: &[Probe],
    finished: Finished,
) -> Result<Vec<Obstruction>, Cancelled> {
    let lattice = finished.ground.lattice();
    let tolerance = tolerance(lattice);
    // The cells under its edges also belong to what lies beside it.
    let core = (road.centreline.width() / 2.0 - lattice.spacing().length()).max(0.0);
    let places: Vec<Vec2> = probes.iter().map(|probe| probe.at.xz()).collect();
    let heights = heights_under(probes, finished)?;
    let is_open = in_holes(&places, finished)?;
    let mut found = Vec::new();
    for ((probe, height), is_open) in probes.iter().zip(heights).zip(is_open) {
        let rise = height - probe.at.y;
        let is_carried = road.is_carried[probe.segment];
        let is_approach = is_carried && road.span_at(probe.segment).is_none();
        // Beside a mouth, the edges touch the face of the hill.
        if is_approach && probe.aside > core {
            continue;
        }
        let needs_ground = !is_carried && probe.aside <= core;
        if is_open {
            found.extend(needs_ground.then(|| probe.obstructed(Cause::Hole, 0.0)));
        } else if rise > tolerance {
            found.push(probe.obstructed(Cause::Buried, rise));
        } else if needs_ground && -rise > tolerance {
            found.push(probe.obstructed(Cause::Undermined, -rise));
        }
    }
    Ok(found)
}

/// Whether each place lies in an open cell.
fn in_holes(places: &[Vec2], finished: Finished) -> Result<Vec<bool>, Cancelled> {
    let mut is_open = vec![false; places.len()];
    let Some(holes) = finished.holes.filter(|holes| !holes.is_empty()) else {
        return Ok(is_open);
    };
    let lattice = finished.ground.lattice();
    let cancel = finished.evaluation.cancel();
    let cell = |at: Vec2| -> UVec2 { (at / lattice.spacing()).as_uvec2().min(lattice.cells() - 1) };
    let mut blocks = BTreeMap::<[u32; 2], Vec<usize>>::new();
    for (number, &at) in places.iter().enumerate() {
        blocks
            .entry((cell(at) / BLOCK).into())
            .or_default()
            .push(number);
    }
    for numbers in blocks.into_values() {
        let samples = lattice.window(Rect::around(numbers.iter().map(|&number| places[number])));
        if holes.near(samples).is_none() {
            continue;
        }
        let read = samples.grown(holes.margin(), lattice.samples);
        let heights = finished.ground.heights(read, cancel)?;
        if let Some(openings) = holes.gaps(&heights, samples, cancel)? {
            for number in numbers {
                is_open[number] = openings.is_open(cell(places[number]));
            }
        }
    }
    Ok(is_open)
}

/// Where the mesh of another road, or of another leg, stands in the way of the centre line.
fn other_roads(road: &Roadway, probes: &[Probe], finished: Finished) -> Vec<Obstruction> {
    let central: Vec<Probe> = probes
        .iter()
        .copied()
        .filter(|probe| probe.aside == 0.0)
        .collect();
    let rect = bounds(&central);
    let mut found = Vec::new();
    for other in Roadway::near(finished.ground, rect) {
        let near = other.centreline.segments_near(rect, 0.0);
        for segment in near.filter(|&segment| other.is_meshed(segment)) {
            let is_beside =
                |probe: &&Probe| other.is(road) && are_close(road, probe.segment, segment);
            let apart = central.iter().filter(|probe| !is_beside(probe));
            found.extend(apart.filter_map(|&probe| clash(probe, other, segment)));
        }
    }
    found
}

/// Whether two of a road's segments are one, or follow each other.
fn are_close(road: &Roadway, one: usize, other: usize) -> bool {
    let apart = one.abs_diff(other);
    apart <= 1 || (road.centreline.is_closed() && apart == road.levels.len() - 2)
}

/// What a `segment` of another road does to a probe.
fn clash(probe: Probe, other: &Roadway, segment: usize) -> Option<Obstruction> {
    let at = probe.at.xz();
    let slab = Slab::new(&other.centreline, segment);
    if slab.line.distance(at) > other.centreline.width() / 2.0 || slab.overshoot(at) > 0.0 {
        return None;
    }
    let above = other.surface(segment, at) - probe.at.y;
    let is_tunnel = other.span_at(segment) == Some(SpanKind::Tunnel);
    if is_tunnel && (-other.clear_height..=STEP).contains(&above) {
        return Some(probe.obstructed(Cause::Wall, 0.0));
    }
    (STEP..HEADROOM)
        .contains(&above)
        .then(|| probe.obstructed(Cause::LowDeck, above))
}
