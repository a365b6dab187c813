//! The ground that each rule of cover gains and loses.

use std::collections::BTreeSet;

use glam::{DVec2, Vec2};
use orogen_core::{Rect, Window};
use orogen_work::Evaluation;

use super::change::CoverChange;
use super::overlap::{Overlap, precise_spacing};
use super::tiles;
use crate::grid::{Terrain, TileOutputs};
use crate::job::Failure;
use crate::tile::Tile;

/// For the rules that changed, in the order of their names.
pub(super) fn compare(
    overlap: &Overlap,
    evaluation: &Evaluation,
) -> Result<Vec<CoverChange>, Failure> {
    let Overlap { old, new, .. } = *overlap;
    let covers = old.recipe.cover.iter().chain(&new.recipe.cover);
    let names: BTreeSet<&str> = covers.map(|cover| &*cover.name).collect();
    let outputs = [
        TileOutputs::cover(old, evaluation)?,
        TileOutputs::cover(new, evaluation)?,
    ];
    let measure = |ground, tiles: [Tile; 2]| {
        let of_rule = |name: &&str| measure(overlap, name, ground, &tiles);
        Vec::from_iter(names.iter().map(of_rule))
    };
    let pieces = tiles::measure(overlap, outputs, measure, evaluation.cancel())?;
    let change = |(index, &name): (usize, &&str)| CoverChange {
        name: name.into(),
        added: pieces.iter().fold(0.0, |sum, piece| sum + piece[index].0),
        removed: pieces.iter().fold(0.0, |sum, piece| sum + piece[index].1),
        is_redefined: is_redefined(name, old, new),
    };
    let changes = names.iter().enumerate().map(change);
    let has_changed = |it: &CoverChange| it.is_redefined || it.added + it.removed > 0.0;
    Ok(changes.filter(has_changed).collect())
}

fn is_redefined(name: &str, old: &Terrain, new: &Terrain) -> bool {
    let [old, new] = [old, new].map(|grid| {
        let mut covers = grid.recipe.cover.iter().zip(grid.cover_rules());
        let (cover, mut rule) = covers.find(|(cover, _)| cover.name == name)?;
        // Other `levels` change the maps, and not the rule.
        rule.texel = [0.0; 2];
        Some((grid.models.contents(&cover.model), rule))
    });
    old != new
}

/// The square metres of some `ground` that a rule gains and loses, each counted by its density.
fn measure(overlap: &Overlap, name: &str, ground: Rect, [old, new]: &[Tile; 2]) -> (f64, f64) {
    let spacing = precise_spacing(overlap.lattice);
    let density = |grid: &Terrain, tile: &Tile, at: DVec2| {
        let cell = (at / precise_spacing(grid.lattice())).as_uvec2();
        let map = tile.cover.get(name);
        map.map_or(0.0, |map| map.mean_in(cell.into()))
    };
    let sample = |at: Vec2| (at.as_dvec2() / spacing).round().as_uvec2();
    let cells = Window {
        start: sample(ground.min),
        end: sample(ground.max),
    };
    let (mut added, mut removed) = (0.0, 0.0);
    for cell in cells.samples() {
        let centre = (cell.as_dvec2() + 0.5) * spacing;
        let gain = density(overlap.new, new, centre) - density(overlap.old, old, centre);
        added += f64::from(gain.max(0.0)) * overlap.cell_area();
        removed -= f64::from(gain.min(0.0)) * overlap.cell_area();
    }
    (added, removed)
}
