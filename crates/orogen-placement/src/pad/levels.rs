//! How high each pad lies, and how wide its banks are.

use std::collections::HashMap;

use glam::{UVec2, Vec2};
use orogen_core::{Lattice, Rect};
use orogen_mask::{CentrelineKind, Segment, Waters};
use orogen_stage::{OrientedRect, Site, Strip};
use orogen_work::Cancelled;
use rayon::prelude::*;

use super::{APRON, FittedPad, PadRequest, carries, cells_around};
use crate::contact::contact_points;
use crate::ground_blocks::{BlockOptions, GroundBlocks};

/// The metres from a footprint within which a road's edge draws the pad to its own height.
const FRONTAGE: f32 = 8.0;
/// The steepest that the ground between the two should be.
const FRONTAGE_GRADE: f32 = 0.3;
/// The most metres by which a pad leaves the mean of its ground for a road's sake.
const FRONTAGE_SHIFT: f32 = 3.0;
/// Pads that share samples take one level, if their own lie within so many metres.
const SHARED_SPAN: f32 = 3.0;
/// The metres of blend for each metre of cut or fill.
const BLEND_FOR_DEPTH: f32 = 5.0;
/// The narrowest and the widest blend, in metres.
const BLEND: [f32; 2] = [4.0, 24.0];

/// The ground that a pad is to be made of.
struct PadSite {
    /// The height that suits the pad, were it alone.
    level: f32,
    /// The lowest and the highest ground within its narrowest banks.
    range: [f32; 2],
}

pub(super) fn fit(
    requests: &[PadRequest],
    site: Site,
    waters: &Waters,
) -> Result<Vec<FittedPad>, Cancelled> {
    let lattice = site.ground.lattice();
    let apron = APRON.max(lattice.spacing().max_element());
    let survey = |request| PadSite::new(request, apron, site);
    let sites: Vec<PadSite> = requests.par_iter().map(survey).collect::<Result<_, _>>()?;
    let mut levels: Vec<f32> = sites.iter().map(|site| site.level).collect();
    for group in groups(requests, lattice) {
        share_level(&group, &mut levels);
    }
    let fitted = |((request, ground), level): ((&PadRequest, PadSite), f32)| {
        let [low, high] = ground.range;
        let depth = (level - low).max(high - level);
        let blend = (BLEND_FOR_DEPTH * depth)
            .clamp(BLEND[0], BLEND[1])
            .max(2.0 * apron);
        let reach = apron + blend + lattice.spacing().length();
        FittedPad {
            footprint: request.footprint,
            level,
            apron,
            blend,
            spared: spared(request.footprint.bounds(), reach, site, waters).into(),
        }
    };
    Ok(requests.iter().zip(sites).zip(levels).map(fitted).collect())
}

impl PadSite {
    fn new(request: &PadRequest, apron: f32, site: Site) -> Result<Self, Cancelled> {
        let lattice = site.ground.lattice();
        let footprint = request.footprint;
        let banks = footprint.grown(apron + BLEND[0]);
        let roads = paved_near(footprint, site);
        let frontage = frontage(footprint, &roads);
        let on_road = frontage.map(|(point, _)| Rect::around([point]));
        let around = banks.bounds().grown(lattice.spacing().max_element());
        let rects = on_road.into_iter().chain([around]);
        let options = BlockOptions::default();
        let ground = GroundBlocks::new(site.ground, rects, options, site.evaluation)?;
        let heights =
            |points: Vec<Vec2>| Vec::from_iter(points.iter().map(|&at| ground.height(at)));

        let mut level = mean(&heights(contact_points(footprint, lattice)));
        let shared = heights(shared_with(&roads, footprint, lattice));
        if !shared.is_empty() {
            level = mean(&shared);
        } else if let Some((point, gap)) = frontage {
            let slack = FRONTAGE_GRADE * (gap - lattice.spacing().length()).max(0.0);
            let road_level = ground.height(point);
            let drawn = level.clamp(road_level - slack, road_level + slack);
            level = drawn.clamp(level - FRONTAGE_SHIFT, level + FRONTAGE_SHIFT);
        }
        Ok(Self {
            level: request.level.unwrap_or(level),
            range: range(&heights(contact_points(banks, lattice))),
        })
    }
}

/// The roads on the ground that may front a footprint, or share a cell with it.
fn paved_near(footprint: OrientedRect, site: Site) -> Vec<Strip> {
    let bounds = footprint.bounds();
    let reach = FRONTAGE.max(2.0 * site.ground.lattice().spacing().length());
    let mut strips = Vec::new();
    for road in site.scene.centrelines.near(bounds.grown(reach)) {
        let segments = road.segments_near(bounds, reach);
        let is_paved = |&it: &usize| road.kind() == CentrelineKind::Road && road.is_grounded(it);
        strips.extend(segments.filter(is_paved).map(|it| Strip::of(road, it)));
    }
    strips
}

/// The point of a centre line that a footprint fronts, and the metres to that road's edge.
fn frontage(footprint: OrientedRect, roads: &[Strip]) -> Option<(Vec2, f32)> {
    let distance = |strip: &Strip| strip.distance(footprint.center);
    let nearest = roads
        .iter()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let [start, end] = nearest.line.0;
    let point = start.lerp(end, nearest.line.nearest(footprint.center).0);
    let gap = footprint.distance_to_line(nearest.line) - nearest.half_width;
    (gap <= FRONTAGE).then_some((point, gap))
}

/// The samples of a pad's core that carry a road, and so keep their heights.
fn shared_with(roads: &[Strip], footprint: OrientedRect, lattice: Lattice) -> Vec<Vec2> {
    let samples = core(footprint, lattice).map(|sample| lattice.position(sample));
    samples
        .filter(|&at| carries(at, lattice.spacing(), roads))
        .collect()
}

/// Whether a pad's core has a sample that carries a road or a river of this `name`.
pub(crate) fn shares_samples_with(name: &str, footprint: OrientedRect, site: Site) -> bool {
    let lattice = site.ground.lattice();
    let bounds = footprint.bounds();
    let reach = 2.0 * lattice.spacing().length();
    let mut strips = Vec::new();
    for way in site.scene.centrelines.near(bounds.grown(reach)) {
        if way.name() == Some(name) {
            strips.extend(
                way.segments_near(bounds, reach)
                    .map(|it| Strip::of(way, it)),
            );
        }
    }
    !shared_with(&strips, footprint, lattice).is_empty()
}

/// The roads, rivers and streams within `reach` metres of `rect`.
fn spared(rect: Rect, reach: f32, site: Site, waters: &Waters) -> Vec<Strip> {
    let mut strips = Vec::new();
    for way in site.scene.centrelines.near(rect.grown(reach)) {
        let segments = way.segments_near(rect, reach);
        let in_the_open = segments.filter(|&segment| !way.is_in_tunnel(segment));
        strips.extend(in_the_open.map(|segment| Strip::of(way, segment)));
    }
    for (stream, segment) in waters.segments_near(rect.grown(reach)) {
        let [start, end] = waters.streams()[stream].segment(segment);
        strips.push(Strip {
            line: Segment([start.at, end.at]),
            half_width: start.width.max(end.width) / 2.0,
        });
    }
    strips
}

/// The numbers of the pads whose cores share samples, directly or through others. A pad whose
/// level is given is in none.
fn groups(requests: &[PadRequest], lattice: Lattice) -> Vec<Vec<usize>> {
    let mut owners = HashMap::<UVec2, usize>::new();
    let mut neighbours = vec![Vec::new(); requests.len()];
    let free = requests
        .iter()
        .enumerate()
        .filter(|(_, it)| it.level.is_none());
    for (number, request) in free {
        for sample in core(request.footprint, lattice) {
            if let Some(other) = owners.insert(sample, number) {
                neighbours[number].push(other);
                neighbours[other].push(number);
            }
        }
    }
    let mut groups = Vec::new();
    for first in 0..requests.len() {
        let mut group = Vec::new();
        let mut waiting = vec![first];
        while let Some(number) = waiting.pop() {
            group.extend((!neighbours[number].is_empty()).then_some(number));
            waiting.append(&mut neighbours[number]);
        }
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups
}

fn core(footprint: OrientedRect, lattice: Lattice) -> impl Iterator<Item = UVec2> {
    let cells = move |sample| cells_around(lattice.position(sample), lattice.spacing());
    let near = lattice.window(footprint.bounds()).samples();
    near.filter(move |&sample| footprint.overlaps(cells(sample)))
}

fn share_level(group: &[usize], levels: &mut [f32]) {
    let own: Vec<f32> = group.iter().map(|&number| levels[number]).collect();
    let [low, high] = range(&own);
    if high - low <= SHARED_SPAN {
        for &number in group {
            levels[number] = low.midpoint(high);
        }
    }
}

fn mean(values: &[f32]) -> f32 {
    let sum: f64 = values.iter().copied().map(f64::from).sum();
    (sum / values.len() as f64) as f32
}

/// The least and the greatest.
pub(super) fn range(values: &[f32]) -> [f32; 2] {
    let widen = |[low, high]: [f32; 2], &value: &f32| [low.min(value), high.max(value)];
    values
        .iter()
        .fold([f32::INFINITY, f32::NEG_INFINITY], widen)
}
