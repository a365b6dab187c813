//! How wide a road's banks must be to keep their angle.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Index, Lattice, Rect};
use orogen_stage::{Feature, Roadway, Site, SpanKind, Survey};
use orogen_work::Cancelled;

use super::links::SHORTEST_LOOP;
use super::measures::{apart, degrees, distances, grade_of};
use super::rim::{Duty, Reach, Rim, around_end, edge, edges};

/// The widest that a bank keeps its angle, in metres.
const WIDEST_BANK: f32 = 400.0;
/// A bank's limit, as a multiple of the width for which it keeps its angle.
const RUN_OUT: f32 = 1.5;
/// The metres after which a bank gives up wherever it lies deeper than at its start.
const PATIENCE: f32 = 30.0;
/// Each place at which the ground is tried lies so many times as far out as the last.
const STRIDE: f32 = 1.25;
/// The places that are tried at once lie within so many samples of each other.
const BATCH_SAMPLES: f32 = 24.0;

/// The rims that share a rectangle in an index.
pub(super) const RIMS_AT_A_TIME: usize = 32;

/// The banks of a road, and the earlier roads that they must spare.
#[derive(Debug)]
pub(crate) struct Banks {
    /// The rise for each metre.
    pub(super) grade: f32,
    /// The level metres between the road's edges and its rims.
    pub(super) shoulder: f32,
    pub(super) rims: Vec<Rim>,
    /// The ends of the earlier roads' segments, and half their widths.
    pub(super) spared: Vec<([Vec2; 2], f32)>,
    /// The place where they most exceed their angle.
    pub(crate) excess: Option<Excess>,
}

/// A place where banks cannot keep their angle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Excess {
    pub(crate) at: Vec2,
    /// The degrees that would do.
    pub(crate) slope: f32,
    pub(crate) cause: Squeeze,
}

/// What leaves a bank no room.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Squeeze {
    /// The ground is as steep as the bank.
    Hillside,
    /// Another leg of the road is near.
    Leg,
}

/// A line out from a road's edge, along which the ground is tried.
struct Ray {
    point: usize,
    /// 0 on the left and 1 on the right.
    side: usize,
    start: Vec3,
    direction: Vec2,
    /// The bank's rise for each metre along it.
    grade: f32,
    /// The metres between the bank and the ground at the first place tried.
    first_depth: Option<f32>,
    /// The distance at which the bank first meets the ground.
    met: Option<f32>,
    has_given_up: bool,
    /// The least grade that would have met the ground.
    gentlest: f32,
}

impl Banks {
    /// Banks that rise by `grade` a metre.
    pub(crate) fn fit(road: &Roadway, grade: f32, site: Site) -> Result<Self, Cancelled> {
        let shoulder = shoulder(site.ground.lattice());
        let mut banks = Self {
            grade,
            shoulder,
            rims: Vec::new(),
            spared: Vec::new(),
            excess: None,
        };
        let mut rays = rays(road, grade, shoulder);
        let slack = 2.0 * site.ground.lattice().spacing().max_element();
        survey(&mut rays, site)?;
        let mut reaches = vec![[Reach::default(); 2]; road.levels.len()];
        let rooms = rooms(road, &rays);
        for ray in &rays {
            let room = rooms[ray.point][ray.side];
            let reach = &mut reaches[ray.point][ray.side];
            *reach = reach.max(ray.reach(slack, room));
            if ray.met.is_none() {
                banks.note(ray.start.xz(), ray.gentlest, Squeeze::Hillside);
            }
        }
        banks.reach_other_legs(road, &mut reaches, site)?;
        banks.add_rims(road, &reaches);
        banks.spare_earlier_roads(site)?;
        Ok(banks)
    }

    fn note(&mut self, at: Vec2, grade: f32, cause: Squeeze) {
        let slope = degrees(grade);
        if grade > self.grade && self.excess.is_none_or(|worst| slope > worst.slope) {
            self.excess = Some(Excess { at, slope, cause });
        }
    }

    /// Where one leg's bank would bury or undercut another, the other's must reach it, so that the
    /// two can share the slope between them.
    fn reach_other_legs(
        &mut self,
        road: &Roadway,
        reaches: &mut [[Reach; 2]],
        site: Site,
    ) -> Result<(), Cancelled> {
        let course = &road.course;
        let points = course.points();
        let along = distances(course);
        // Legs that touch are a junction.
        let touching = course.width() / 4.0;
        let limits: Vec<f32> = reaches
            .iter()
            .map(|[left, right]| left.max(*right).limit)
            .collect();
        for point in (0..points.len() - 1).filter(|&point| road.span_at(point).is_none()) {
            site.host.cancel().check()?;
            let around = Rect::around([points[point]]);
            let reach = limits[point] + course.width() + 2.0 * self.shoulder;
            for other in course.segments_near(around, reach) {
                let between_edges = points[point].distance(points[other]) - course.width();
                let gap = (between_edges - 2.0 * self.shoulder).max(touching);
                let step = (road.levels[point] - road.levels[other]).abs();
                let is_leg = apart(course, &along, [point, other]) > SHORTEST_LOOP * course.width();
                let is_apart = between_edges > touching;
                if is_leg && is_apart && step > self.grade * gap && road.span_at(other).is_none() {
                    let side = course.segment(other).offset(points[point]) > 0.0;
                    let reach = &mut reaches[other][usize::from(side)];
                    *reach = reach.max(even_for(gap));
                    self.note(
                        points[point].midpoint(points[other]),
                        step / gap,
                        Squeeze::Leg,
                    );
                }
            }
        }
        Ok(())
    }

    fn add_rims(&mut self, road: &Roadway, reaches: &[[Reach; 2]]) {
        let last = reaches.len() - 1;
        for segment in 0..last {
            let Some(duty) = duty(road, segment) else {
                continue;
            };
            let [before, _] = road.course.neighbours(segment);
            let [_, after] = road.course.neighbours(segment + 1);
            for (side, ends) in edges(road, segment, self.shoulder).into_iter().enumerate() {
                let near = [before, segment, segment + 1, after].map(|point| reaches[point][side]);
                let reach = near.into_iter().fold(Reach::default(), Reach::max);
                self.rims.push(Rim { ends, reach, duty });
            }
        }
        for (point, duty) in open_ends(road) {
            let [left, right] = reaches[point];
            for pair in around_end(road, point).windows(2) {
                self.rims.push(Rim {
                    ends: [pair[0], pair[1]]
                        .map(|direction| edge(road, point, direction, self.shoulder)),
                    reach: left.max(right),
                    duty,
                });
            }
        }
    }

    fn spare_earlier_roads(&mut self, site: Site) -> Result<(), Cancelled> {
        let own = self.rims.clone();
        let around = |rims: &[Rim]| {
            rims.iter()
                .map(Rim::surroundings)
                .fold(Rect::NOWHERE, Rect::union)
        };
        let runs = Index::new(own.chunks(RIMS_AT_A_TIME).map(around).zip(0..));
        for feature in site.ground.features_near(around(&own)) {
            site.host.cancel().check()?;
            let Feature::Road(earlier) = feature else {
                continue;
            };
            let mut near = BTreeSet::<usize>::new();
            for rect in earlier.course.footprint(0.0) {
                near.extend(runs.meeting(rect));
            }
            let rims = near
                .into_iter()
                .filter_map(|run| own.chunks(RIMS_AT_A_TIME).nth(run));
            self.spare(earlier, rims.flatten());
        }
        Ok(())
    }

    fn spare<'a>(&mut self, earlier: &Roadway, own: impl Iterator<Item = &'a Rim>) {
        let course = &earlier.course;
        let mut limits = BTreeMap::<usize, f32>::new();
        for rim in own {
            for segment in course.segments_near(rim.surroundings(), 0.0) {
                let limit = limits.entry(segment).or_default();
                *limit = limit.max(rim.reach.limit);
            }
        }
        for (segment, limit) in limits {
            if earlier.span_at(segment).is_some() {
                continue;
            }
            self.spared
                .push((course.segment(segment).0, course.width() / 2.0));
            self.rims
                .extend(edges(earlier, segment, 0.0).map(|ends| Rim {
                    ends,
                    reach: even_for(limit),
                    duty: Duty::Guard,
                }));
        }
    }
}

/// The width of a shoulder: a cell's diagonal, so that no triangle has both road and bank on it.
pub(crate) fn shoulder(lattice: Lattice) -> f32 {
    lattice.spacing().length()
}

fn even_for(metres: f32) -> Reach {
    Reach {
        even: metres,
        limit: RUN_OUT * metres,
    }
}

/// What the banks of a segment do, if it has any.
fn duty(road: &Roadway, segment: usize) -> Option<Duty> {
    match road.span_at(segment) {
        None => Some(Duty::Build),
        Some(SpanKind::Bridge) => Some(Duty::Cut),
        Some(SpanKind::Tunnel) => None,
    }
}

/// The points at which the road stops in the open, and what their banks do.
fn open_ends(road: &Roadway) -> Vec<(usize, Duty)> {
    if road.course.is_closed() {
        return Vec::new();
    }
    let last = road.levels.len() - 1;
    let ends = [(0, 0), (last, last - 1)].into_iter();
    ends.filter_map(|(point, segment)| Some((point, duty(road, segment)?)))
        .collect()
}

/// A ray to each side of each point on the ground, and a fan around each end.
fn rays(road: &Roadway, grade: f32, shoulder: f32) -> Vec<Ray> {
    let ray = |point: usize, side: usize, direction: Vec2, grade: f32| Ray {
        point,
        side,
        start: edge(road, point, direction, shoulder),
        direction,
        grade,
        first_depth: None,
        met: None,
        has_given_up: false,
        gentlest: f32::INFINITY,
    };
    let last = road.levels.len() - 1;
    let mut rays = Vec::new();
    for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
        for point in 0..=last {
            let segments = [point.saturating_sub(1), point.min(last - 1)];
            if segments
                .iter()
                .all(|&segment| road.span_at(segment).is_some())
            {
                continue;
            }
            // The road's own climb takes a part of the bank's grade.
            let climb = grade_of(&road.course, &road.levels, segments[1]);
            let across = (grade * grade - climb * climb)
                .max(grade * grade / 4.0)
                .sqrt();
            rays.push(ray(point, side, sign * road.course.across(point), across));
        }
    }
    for (point, duty) in open_ends(road) {
        if duty == Duty::Build {
            let fan = around_end(road, point).into_iter();
            rays.extend(fan.map(|direction| ray(point, 0, direction, grade)));
        }
    }
    rays
}

/// Follows each ray out until its bank meets the ground or gives up.
fn survey(rays: &mut [Ray], site: Site) -> Result<(), Cancelled> {
    let lattice = site.ground.lattice();
    let terrain = lattice.rect(lattice.whole());
    for batch in stations(lattice.spacing().max_element()) {
        let mut open: Vec<&mut Ray> = rays.iter_mut().collect();
        open.retain(|ray| ray.is_open());
        if open.is_empty() {
            break;
        }
        let mut places = Vec::new();
        for ray in &open {
            places.extend(batch.iter().map(|&distance| ray.at(distance)));
        }
        let ground = Survey::new(site.ground, &places).remembered_heights(site.host)?;
        for (ray, ground) in open.into_iter().zip(ground.chunks(batch.len())) {
            for (&distance, &ground) in batch.iter().zip(ground) {
                let is_on_terrain = terrain.contains(ray.at(distance));
                let height = if is_on_terrain { ground } else { ray.start.y };
                ray.learn(distance, height);
            }
        }
    }
    Ok(())
}

/// The metres along the road from each point to the nearest bank on each side that never meets the
/// ground. A bank reaches as far along the road as away from it, so a wider one would dig out the
/// hillside that the other leaves.
fn rooms(road: &Roadway, rays: &[Ray]) -> Vec<[f32; 2]> {
    let points = road.course.points();
    let mut rooms = vec![[f32::INFINITY; 2]; points.len()];
    for ray in rays.iter().filter(|ray| ray.met.is_none()) {
        rooms[ray.point][ray.side] = 0.0;
    }
    let forwards = (1..points.len()).map(|point| (point - 1, point));
    let backwards = (1..points.len()).rev().map(|point| (point, point - 1));
    for (from, to) in forwards.chain(backwards) {
        let step = points[from].distance(points[to]);
        for side in [0, 1] {
            rooms[to][side] = rooms[to][side].min(rooms[from][side] + step);
        }
    }
    rooms
}

/// The distances at which the ground is tried, in batches.
fn stations(spacing: f32) -> Vec<Vec<f32>> {
    let mut batches: Vec<Vec<f32>> = Vec::new();
    let mut distance = spacing.clamp(0.25, WIDEST_BANK);
    while distance <= WIDEST_BANK {
        match batches.last_mut() {
            Some(batch) if distance - batch[0] <= BATCH_SAMPLES * spacing => batch.push(distance),
            _ => batches.push(vec![distance]),
        }
        distance = (STRIDE * distance).max(distance + spacing);
    }
    batches
}

impl Ray {
    fn at(&self, distance: f32) -> Vec2 {
        self.start.xz() + distance * self.direction
    }

    fn is_open(&self) -> bool {
        self.met.is_none() && !self.has_given_up
    }

    fn learn(&mut self, distance: f32, ground: f32) {
        if !self.is_open() {
            return;
        }
        let rise = (ground - self.start.y).abs();
        let depth = rise - self.grade * distance;
        if depth <= 0.0 {
            self.met = Some(distance);
            return;
        }
        self.gentlest = self.gentlest.min(rise / distance);
        let first_depth = *self.first_depth.get_or_insert(depth);
        self.has_given_up = distance >= PATIENCE && depth > first_depth;
    }

    /// `slack` is for the ground between this ray and the next.
    fn reach(&self, slack: f32, room: f32) -> Reach {
        match self.met {
            Some(distance) if distance <= room => even_for(distance + slack),
            Some(_) => self.giving_up(slack).max(even_for(room)),
            None => self.giving_up(slack),
        }
    }

    fn giving_up(&self, slack: f32) -> Reach {
        let on_level_ground = self.first_depth.unwrap_or(0.0) / self.grade;
        Reach {
            even: 0.0,
            limit: (PATIENCE + RUN_OUT * on_level_ground).min(WIDEST_BANK) + slack,
        }
    }
}
