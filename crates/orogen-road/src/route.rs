//! Finding a road's way through its points.

mod arc;
mod cost_grid;
mod fairing;
mod heuristic;
mod no_path;
mod params;
mod planner;
mod primitives;
mod search;
mod trail;

use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::{CentrelineKind, Segment};
use orogen_stage::{Feature, FitError, GroundView, Site, Transect};
use orogen_work::{Cancelled, Evaluation, Query};
use serde::Serialize;

use cost_grid::{Barriers, touches};
use no_path::NoPath;
pub(crate) use params::{BankParams, RouteParams, Waypoint};
use planner::{Found, Planner};

/// How far the search may stray from the straight line, at the first try and at the second.
const LATITUDES: [f32; 2] = [1.0, 4.0];

/// Close points on the way, among which are the waypoints. The store keeps them for as long as the
/// ground that was searched stays the same. A coarse draft may have none.
pub(crate) fn route(params: &RouteParams, site: Site) -> Result<Option<Vec<Vec2>>, FitError> {
    let levels = levels(params, site)?;
    let [first, last] = LATITUDES;
    let mut found = attempt(params, &levels, first, site)?;
    if let Some(Err(_)) = found {
        found = attempt(params, &levels, last, site)?;
    }
    let refuse = |no_path: NoPath| no_path.problem(params, site.at).into();
    found.transpose().map_err(refuse)
}

/// The road's height at each waypoint.
fn levels(params: &RouteParams, site: Site) -> Result<Vec<f32>, Cancelled> {
    let points: Vec<Vec2> = params
        .waypoints
        .iter()
        .map(|waypoint| waypoint.at)
        .collect();
    let ground = Transect::new(site.ground, &points).heights(site.evaluation.cancel())?;
    let waypoints = params.waypoints.iter().zip(ground);
    Ok(waypoints
        .map(|(waypoint, ground)| waypoint.height.unwrap_or(ground))
        .collect())
}

fn attempt(
    params: &RouteParams,
    levels: &[f32],
    latitude: f32,
    site: Site,
) -> Result<Option<Found>, Cancelled> {
    let lattice = site.ground.lattice();
    let land = lattice.rect(lattice.whole());
    let mut areas = Vec::new();
    for (waypoints, levels) in params.waypoints.windows(2).zip(levels.windows(2)) {
        let ends = [waypoints[0].at, waypoints[1].at];
        let rise = levels[1] - levels[0];
        areas.push(primitives::area(params, ends, rise, latitude, land));
    }
    let hull = areas.iter().copied().fold(Rect::NOWHERE, Rect::union);
    let planner = Planner {
        params,
        levels,
        areas,
        hull,
        obstacles: obstacles(params, hull.grown(2.0 * params.width), site),
        explains_failure: latitude > LATITUDES[0],
    };
    let search = RouteSearch {
        planner,
        ground: site.ground.view([lattice.window(hull)]),
    };
    let found = site.evaluation.search(&search, &(params, latitude))?;
    Ok(found.as_deref().cloned())
}

#[derive(Serialize)]
struct RouteSearch<'a> {
    planner: Planner<'a>,
    ground: GroundView<'a>,
}

impl Query for RouteSearch<'_> {
    type Output = Found;

    fn run(&self, evaluation: &Evaluation) -> Result<Found, Cancelled> {
        self.planner.plan(&self.ground, evaluation.cancel())
    }
}

/// What lies in `area`, but for the lakes and pads that the road stops in.
fn obstacles(params: &RouteParams, area: Rect, site: Site) -> Barriers {
    let mut obstacles = Barriers {
        sea_level: site.scene.sea_level,
        ..Barriers::default()
    };
    for feature in site.ground.features_near(area) {
        match feature {
            Feature::Pad { outline, .. } => obstacles.outlines.push(outline.clone()),
            Feature::Way { centreline, .. } if centreline.kind() == CentrelineKind::River => {
                let near = centreline.segments_near(area, 0.0);
                let pieces = near.map(|index| (centreline.segment(index), centreline.width()));
                obstacles.streams.extend(pieces);
            }
            Feature::Way { .. } | Feature::Water(_) | Feature::Line { .. } => {}
        }
    }
    for fit in site.ground.fits_near(area) {
        let reserved = fit.structure.reserved.iter();
        let outlines = reserved.map(|rect| rect.corners().to_vec());
        obstacles.outlines.extend(outlines);
    }
    if let Some(water) = site.scene.water_to_cross() {
        let lakes = water.lakes().iter();
        let near = lakes.filter(|lake| lake.bounds().meets(area));
        obstacles
            .outlines
            .extend(near.map(|lake| lake.outline().to_vec()));
        for stream in water.streams() {
            for ends in stream.stations.windows(2) {
                let segment = Segment([ends[0].at, ends[1].at]);
                if segment.surroundings(ends[1].width).meets(area) {
                    obstacles.streams.push((segment, ends[1].width));
                }
            }
        }
    }
    let is_visited = |outline: &[Vec2]| {
        params
            .waypoints
            .iter()
            .any(|waypoint| touches(outline, waypoint.at))
    };
    obstacles.outlines.retain(|outline| !is_visited(outline));
    obstacles
}

#[cfg(test)]
mod tests;
