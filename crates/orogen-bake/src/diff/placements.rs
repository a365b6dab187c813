//! The placements that come, go or move. One is known by its rule and its x and z.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::Vec2;
use orogen_core::Rect;
use orogen_placement::Placement;
use orogen_work::Evaluation;

use super::change::PlacementChange;
use super::overlap::Overlap;
use super::tiles;
use crate::grid::TileOutputs;
use crate::job::Failure;
use crate::tile::Tile;

/// For the rules that changed, in the order of their names.
pub(super) fn compare(
    overlap: &Overlap,
    evaluation: &Evaluation,
) -> Result<Vec<PlacementChange>, Failure> {
    let outputs = [
        TileOutputs::placements(overlap.old, evaluation)?,
        TileOutputs::placements(overlap.new, evaluation)?,
    ];
    let pieces = tiles::measure(overlap, outputs, measure, evaluation.cancel())?;
    let mut totals = BTreeMap::<String, PlacementChange>::new();
    for change in pieces.into_iter().flatten() {
        let add = |total: &mut PlacementChange| {
            total.added += change.added;
            total.removed += change.removed;
            total.moved += change.moved;
        };
        let entry = totals.entry(change.name.clone());
        entry.and_modify(add).or_insert(change);
    }
    let placed = overlap.new.recipe.placed().into_iter();
    let names: BTreeSet<&str> = placed.map(|(_, name, _)| name).collect();
    for name in names
        .into_iter()
        .filter(|name| is_remodelled(name, overlap))
    {
        let total = totals.entry(name.into()).or_default();
        total.name = name.into();
        total.is_remodelled = true;
    }
    totals.retain(|_, it| it.is_remodelled || it.added + it.removed + it.moved > 0);
    Ok(totals.into_values().collect())
}

/// Whether both versions place something of this name, with other models.
fn is_remodelled(name: &str, overlap: &Overlap) -> bool {
    let models = [overlap.old, overlap.new].map(|grid| {
        let placed = grid.recipe.placed();
        let (_, _, model) = placed.iter().find(|(_, own, _)| *own == name)?;
        Some(model.map(|model| grid.models.contents(model)))
    });
    matches!(models, [Some(old), Some(new)] if old != new)
}

fn measure(ground: Rect, [old, new]: [Tile; 2]) -> Vec<PlacementChange> {
    let names = old.placements.keys().chain(new.placements.keys());
    let change = |name: &String| {
        let (before, after) = (by_place(&old, name, ground), by_place(&new, name, ground));
        let stayed = before.keys().filter(|place| after.contains_key(*place));
        let moved = stayed
            .clone()
            .filter(|place| before[*place] != after[*place]);
        let stayed = stayed.count();
        PlacementChange {
            name: name.clone(),
            added: (after.len() - stayed) as u64,
            removed: (before.len() - stayed) as u64,
            moved: moved.count() as u64,
            is_remodelled: false,
        }
    };
    BTreeSet::from_iter(names).into_iter().map(change).collect()
}

/// A rule's placements on `ground`, by the bits of their x and z.
fn by_place(tile: &Tile, rule: &str, ground: Rect) -> HashMap<[u32; 2], Placement> {
    let mut placed = HashMap::new();
    for &placement in tile.placements.get(rule).into_iter().flatten() {
        let [x, _, z] = placement.position;
        if ground.contains(Vec2::new(x, z)) {
            placed.insert([x.to_bits(), z.to_bits()], placement);
        }
    }
    placed
}
