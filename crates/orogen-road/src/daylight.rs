//! The daylight line, where a road's banks meet the ground, found by trying it along rays from the
//! road's edges.

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_stage::{Site, Transect};
use orogen_work::Cancelled;

use crate::measures::grade_of;
use crate::rim::{Duty, RUN_OUT, Reach, around_end, edge, open_ends};
use crate::roadway::Roadway;

/// The widest that a bank keeps its angle, in metres.
const WIDEST_BANK: f32 = 400.0;
/// The metres after which a bank gives up wherever it lies deeper than at its start.
const PATIENCE: f32 = 30.0;
/// Each place at which the ground is tried lies so many times as far out as the last.
const STRIDE: f32 = 1.25;
/// The places that are tried at once lie within so many samples of each other.
const BATCH_SAMPLES: f32 = 24.0;

/// How far the banks go that rise by `grade` a metre, beyond a level `shoulder`.
pub(crate) fn daylight(
    road: &Roadway,
    grade: f32,
    shoulder: f32,
    site: Site,
) -> Result<Daylight, Cancelled> {
    let mut rays = rays(road, grade, shoulder);
    survey(&mut rays, site)?;
    let rooms = rooms(road, &rays);
    let slack = 2.0 * site.ground.lattice().spacing().max_element();
    let mut reaches = vec![[Reach::default(); 2]; road.levels.len()];
    let mut unmet = Vec::new();
    for ray in &rays {
        let room = rooms[ray.point][ray.side];
        let reach = &mut reaches[ray.point][ray.side];
        *reach = reach.max(ray.reach(slack, room));
        if ray.met.is_none() {
            unmet.push((ray.start.xz(), ray.gentlest));
        }
    }
    Ok(Daylight { reaches, unmet })
}

/// What the ground beside a road asks of its banks.
pub(crate) struct Daylight {
    /// For each point, to the left and to the right.
    pub(crate) reaches: Vec<[Reach; 2]>,
    /// Where a bank never meets the ground, and the least grade that would.
    pub(crate) unmet: Vec<(Vec2, f32)>,
}

/// A line out from a road's edge, along which the ground is tried.
struct BankRay {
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

/// A ray to each side of each point on the ground, and a fan around each end.
fn rays(road: &Roadway, grade: f32, shoulder: f32) -> Vec<BankRay> {
    let ray = |point: usize, side: usize, direction: Vec2, grade: f32| BankRay {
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
            let is_spanned = |&segment: &usize| road.span_at(segment).is_some();
            if segments.iter().all(is_spanned) {
                continue;
            }
            // The road's own climb takes a part of the bank's grade.
            let climb = grade_of(&road.centreline, &road.levels, segments[1]);
            let across = (grade * grade - climb * climb)
                .max(grade * grade / 4.0)
                .sqrt();
            rays.push(ray(
                point,
                side,
                sign * road.centreline.across(point),
                across,
            ));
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
fn survey(rays: &mut [BankRay], site: Site) -> Result<(), Cancelled> {
    let lattice = site.ground.lattice();
    let terrain = lattice.rect(lattice.whole());
    for batch in stations(lattice.spacing().max_element()) {
        let mut open: Vec<&mut BankRay> = rays.iter_mut().collect();
        open.retain(|ray| ray.is_open());
        if open.is_empty() {
            break;
        }
        let mut places = Vec::new();
        for ray in &open {
            places.extend(batch.iter().map(|&distance| ray.at(distance)));
        }
        let ground = Transect::new(site.ground, &places).cached_heights(site.evaluation)?;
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
fn rooms(road: &Roadway, rays: &[BankRay]) -> Vec<[f32; 2]> {
    let points = road.centreline.points();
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

impl BankRay {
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
            Some(distance) if distance <= room => Reach::even_for(distance + slack),
            Some(_) => self.giving_up(slack).max(Reach::even_for(room)),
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
