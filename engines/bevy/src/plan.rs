//! The pieces that a terrain should hold, the most urgent first.

use std::sync::Arc;

use crate::choice::{Candidate, Offer, choose};
use crate::failures::Failures;
use crate::manifest::{Level, Tile};
use crate::source::Source;
use crate::terrain::Terrain;
use crate::viewers::Viewers;

/// One part in this many of the budget is kept free, to load a piece beside the one it replaces.
const SPARE: u64 = 8;

pub(crate) fn plan(
    tiles: &[Tile],
    terrain: &Terrain,
    viewers: &Viewers,
    failures: &Failures,
) -> Vec<Arc<Source>> {
    let mut budget = terrain.memory_budget - terrain.memory_budget / SPARE;
    let mut wanted = Vec::new();

    let reach = |tile: &Tile| viewers.reach(tile.bounds);
    let touched = within(tiles, terrain.collider_distance, reach);
    for collider in touched.iter().flat_map(|tile| &tile.colliders) {
        if collider.bytes <= budget {
            budget -= collider.bytes;
            wanted.push(collider.clone());
        }
    }

    let distance = |tile: &Tile| viewers.distance(tile.bounds);
    let seen: Vec<_> = within(tiles, terrain.view_distance, distance)
        .into_iter()
        .filter(|tile| !tile.levels.is_empty())
        .map(|tile| Seen::new(tile, terrain, viewers, failures))
        .collect();
    let candidates: Vec<_> = seen.iter().map(Seen::candidate).collect();
    let chosen = choose(&candidates, terrain.pixel_error, budget);
    for (tile, level) in seen.into_iter().zip(chosen) {
        wanted.push(tile.levels[level].source.clone());
        wanted.extend(tile.extras);
    }
    wanted
}

/// The tiles up to `limit` away, nearest first. With no viewer there are none.
fn within(tiles: &[Tile], limit: f32, distance: impl Fn(&Tile) -> f32) -> Vec<&Tile> {
    let measured = tiles.iter().map(|tile| (distance(tile), tile));
    let is_near = |metres: f32| metres.is_finite() && metres <= limit;
    let mut near: Vec<_> = measured.filter(|&(metres, _)| is_near(metres)).collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    near.into_iter().map(|(_, tile)| tile).collect()
}

/// A tile within the view distance.
struct Seen<'a> {
    pixels_per_metre: f32,
    levels: Vec<&'a Level>,
    extras: Vec<Arc<Source>>,
}

impl<'a> Seen<'a> {
    fn new(tile: &'a Tile, terrain: &Terrain, viewers: &Viewers, failures: &Failures) -> Self {
        let mut extras = tile.overlays.clone();
        let is_near = viewers.distance(tile.bounds) <= terrain.scatter_distance;
        if is_near && !terrain.scenes.is_empty() {
            extras.extend(tile.scatter.clone());
        }
        Self {
            pixels_per_metre: viewers.pixels_per_metre(tile.bounds),
            levels: usable_levels(tile, failures),
            extras,
        }
    }

    fn candidate(&self) -> Candidate {
        let offer = |level: &&Level| Offer {
            error: level.error,
            bytes: level.source.bytes,
        };
        Candidate {
            pixels_per_metre: self.pixels_per_metre,
            fixed_bytes: self.extras.iter().map(|source| source.bytes).sum(),
            levels: self.levels.iter().map(offer).collect(),
        }
    }
}

/// The levels that have not failed. If all have, one is still wanted, so that the tile keeps
/// whatever it shows.
fn usable_levels<'a>(tile: &'a Tile, failures: &Failures) -> Vec<&'a Level> {
    let levels = tile.levels.iter();
    let (failed, sound): (Vec<_>, _) = levels.partition(|level| failures.contains(&level.source));
    if sound.is_empty() { failed } else { sound }
}
