//! How far a road's mesh is raised, so that the ground's triangles stay under it.

use glam::{DVec2, UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Heights, Index, Lattice, Rect, Window};
use orogen_mask::Centreline;
use orogen_stage::{GroundView, Stack};
use orogen_work::{Cancel, Cancelled, Evaluation, Query};
use serde::Serialize;

use super::polygon::RibbonFace;
use super::strip::{RoadStrip, position};
use crate::banks::least_shoulder;
use crate::legs::all_links;
use crate::links::GradeLimits;
use crate::obstructions::tolerance;
use crate::roadway::{Roadway, STEP, SpanKind};

/// The segments whose ground is computed together.
const RUN: usize = 16;
/// The points on each side over which a lift dies away.
const TAPER: usize = 4;
/// The most that a lift changes for each metre of road.
const STEEPEST_TAPER: f32 = 0.05;
/// The metres by which a road's own earthworks may pierce it.
const OWN_RISE: f32 = 0.25;
/// The cells before a tunnel in which the ground rises to its roof, and is open.
const MOUTH: f32 = 1.5;
/// The lines on which the ground may fold lie where these measures of a place are whole.
const FOLDS: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::ONE, DVec2::new(1.0, -1.0)];

/// The metres for each point of each road. Roads that meet lie equally high there.
pub(super) fn lifts(
    roads: &[&Roadway],
    ground: &Stack,
    clearance: f32,
    evaluation: &Evaluation,
) -> Result<Vec<Vec<f32>>, Cancelled> {
    let mut needs = Vec::new();
    for road in roads {
        let rises = evaluation.query(&GroundRise::new(road, ground))?;
        needs.push(Vec::from_iter(rises.iter().map(|rise| rise + clearance)));
    }
    let mut lifts = vec![Vec::new(); roads.len()];
    let forwards: Vec<usize> = (0..roads.len()).collect();
    let backwards = forwards.iter().copied().rev().collect();
    for order in [backwards, forwards] {
        let mut settled = Index::<usize>::default();
        for number in order {
            let road = roads[number];
            for (point, need) in needs[number].iter_mut().enumerate() {
                for u in [0.0, road.centreline.width()] {
                    let edge = position(road, point, u).as_vec3();
                    let others = settled.meeting(Rect::around([edge.xz()])).into_iter();
                    let shared =
                        others.filter_map(|other| shared_lift(edge, roads[other], &lifts[other]));
                    *need = shared.fold(*need, f32::max);
                }
            }
            let smooth = tapered(needs[number].clone(), &road.centreline);
            lifts[number] = graded(&smooth, road, ground.lattice(), evaluation.cancel())?;
            for rect in road.centreline.footprint(0.0) {
                settled.insert(rect, number);
            }
        }
    }
    Ok(lifts)
}

/// The lift that a point of one road takes from another that it meets: that road's own, less the
/// metres by which the point already lies higher.
fn shared_lift(from: Vec3, road: &Roadway, lifts: &[f32]) -> Option<f32> {
    let centreline = &road.centreline;
    let at = from.xz();
    let distance = |&segment: &usize| centreline.segment(segment).distance(at);
    let near = centreline.segments_near(Rect::around([at]), 0.0);
    let nearest = near.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let step = road.surface(nearest, at) - from.y;
    let is_met = distance(&nearest) <= centreline.width() / 2.0 && step.abs() < STEP;
    (is_met && road.is_meshed(nearest))
        .then(|| step.min(0.0) + lifts[nearest].max(lifts[nearest + 1]))
}

/// The least lifts over these that steepen no bend, and are level where the road meets itself.
fn graded(
    lifts: &[f32],
    road: &Roadway,
    lattice: Lattice,
    cancel: Cancel,
) -> Result<Vec<f32>, Cancelled> {
    let shoulder = least_shoulder(lattice, road.centreline.width());
    let links = all_links(&road.centreline, shoulder, &[], cancel)?;
    let mut lifts: Vec<f64> = lifts.iter().copied().map(f64::from).collect();
    GradeLimits::new(&links, STEEPEST_TAPER, cancel).prop_up(&mut lifts)?;
    Ok(lifts.into_iter().map(|lift| lift as f32).collect())
}

/// A smooth row of lifts, of which none is less than its need.
fn tapered(mut lifts: Vec<f32>, centreline: &Centreline) -> Vec<f32> {
    let last = lifts.len() - 1;
    if centreline.is_closed() {
        lifts[0] = lifts[0].max(lifts[last]);
        lifts[last] = lifts[0];
    }
    let widen: fn([f32; 3]) -> f32 = |[a, b, c]| a.max(b).max(c);
    let soften: fn([f32; 3]) -> f32 = |[a, b, c]| (a + b + c) / 3.0;
    for pass in [[widen; TAPER], [soften; TAPER]].concat() {
        let around = |point: usize| {
            let [before, after] = centreline.neighbours(point);
            [lifts[before], lifts[point], lifts[after]]
        };
        lifts = (0..=last).map(around).map(pass).collect();
    }
    lifts
}

/// The most that the ground rises through the segments on either side of each point, other than
/// in an obstacle.
#[derive(Serialize)]
struct GroundRise<'a> {
    road: &'a Roadway,
    /// Neighbouring segments that lie in the open.
    runs: Vec<Vec<usize>>,
    /// It has a window for each run.
    ground: GroundView<'a>,
}

impl<'a> GroundRise<'a> {
    fn new(road: &'a Roadway, ground: &'a Stack) -> Self {
        let lattice = ground.lattice();
        let runs: Vec<Vec<usize>> = exposed(road, lattice)
            .chunk_by(|a, b| a / RUN == b / RUN)
            .map(<[usize]>::to_vec)
            .collect();
        let ground = ground.view(runs.iter().map(|run| window(road, run, lattice)));
        Self { road, runs, ground }
    }
}

impl Query for GroundRise<'_> {
    type Output = Vec<f32>;

    fn run(&self, evaluation: &Evaluation) -> Result<Vec<f32>, Cancelled> {
        let lattice = self.ground.lattice();
        let points = self.road.levels.len();
        let strip = RoadStrip::new(self.road, &vec![0.0; points]);
        let mut rises = vec![0.0_f32; points - 1];
        for (run, &window) in self.runs.iter().zip(self.ground.windows()) {
            let heights = self.ground.heights(window, evaluation.cancel())?;
            for &segment in run {
                let faces = strip.faces(segment);
                rises[segment] = faces
                    .map(|face| rise(&face, &heights, lattice))
                    .fold(0.0, f32::max);
            }
        }
        ignore_obstacles(&mut rises, tolerance(lattice));
        let around =
            |point: usize| rises[point.saturating_sub(1)].max(rises[point.min(points - 2)]);
        Ok((0..points).map(around).collect())
    }
}

/// Clears the `rises` of each mound whose top is over the `highest`, down to its foot. A road runs
/// into such ground and does not climb it.
fn ignore_obstacles(rises: &mut [f32], highest: f32) {
    for mound in rises.chunk_by_mut(|a, b| a.min(*b) > OWN_RISE) {
        if mound.iter().any(|&rise| rise > highest) {
            mound.fill(0.0);
        }
    }
}

/// The segments of its mesh that are neither in a tunnel nor in its mouth.
fn exposed(road: &Roadway, lattice: Lattice) -> Vec<usize> {
    let points = road.centreline.points();
    let mouth = MOUTH * lattice.spacing().max_element();
    let segments = 0..points.len() - 1;
    let mut is_exposed: Vec<bool> = segments.map(|segment| road.is_meshed(segment)).collect();
    for span in road
        .spans
        .iter()
        .filter(|span| span.kind == SpanKind::Tunnel)
    {
        let mut from = span.from;
        while from > 0 && points[from].distance(points[span.from]) < mouth {
            from -= 1;
        }
        let mut to = span.to;
        while to < is_exposed.len() && points[to].distance(points[span.to]) < mouth {
            to += 1;
        }
        is_exposed[from..to].fill(false);
    }
    (0..is_exposed.len()).filter(|&at| is_exposed[at]).collect()
}

fn window(road: &Roadway, segments: &[usize], lattice: Lattice) -> Window {
    let ends = segments
        .iter()
        .flat_map(|&at| road.centreline.segment(at).0);
    lattice.window(Rect::around(ends).grown(road.centreline.width() / 2.0))
}

/// The most that the ground lies above a face. Both are flat between their folds, so that is at a
/// corner, at a sample, or where a side crosses a fold.
fn rise(face: &RibbonFace, heights: &Heights, lattice: Lattice) -> f32 {
    let spacing = lattice.spacing().as_dvec2();
    let land = lattice.rect(lattice.whole()).grown(0.0);
    if !face.bounds().meets(land) {
        return 0.0;
    }
    let mut places = Vec::new();
    for [from, to] in face.sides() {
        places.push(from);
        for fold in FOLDS {
            let [start, end] = [from, to].map(|at| fold.dot(at / spacing));
            for line in start.min(end).floor() as i32 + 1..start.max(end).ceil() as i32 {
                places.push(from.lerp(to, (f64::from(line) - start) / (end - start)));
            }
        }
    }
    let samples = lattice.window(face.bounds()).samples();
    let positions = samples.map(|sample| lattice.precise_position(sample));
    places.extend(positions.filter(|&at| face.distance(at) == 0.0));
    places.retain(|at| land.contains(at.as_vec2()));

    let rise = |at: DVec2| highest(heights, (at / spacing).as_vec2()) - face.height(at) as f32;
    places.into_iter().map(rise).fold(0.0, f32::max)
}

/// The ground at a fractional sample, along whichever diagonal its cell is cut.
fn highest(heights: &Heights, at: Vec2) -> f32 {
    let window = heights.window();
    let cell = at.as_uvec2().clamp(window.start, window.end - 2);
    let Vec2 { x, y } = at - cell.as_vec2();
    let [north_west, north_east, south_west, south_east] =
        [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|corner| heights.at(cell + corner));
    let other_cut = if x > y {
        north_west + x * (north_east - north_west) + y * (south_east - north_east)
    } else {
        north_west + y * (south_west - north_west) + x * (south_east - south_west)
    };
    heights.on_surface(at).max(other_cut)
}
