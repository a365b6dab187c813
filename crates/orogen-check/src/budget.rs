//! Budgets that each tile must keep.

use crate::check::{Breach, TileCost};

/// The dearest tile, if its `cost` is over the budget.
pub(crate) fn over_budget(
    tiles: &[TileCost],
    budget: u64,
    unit: &str,
    cost: impl Fn(&TileCost) -> u64,
) -> Option<Breach> {
    let over: Vec<&TileCost> = tiles.iter().filter(|tile| cost(tile) > budget).collect();
    let dearest = over.iter().max_by_key(|tile| cost(tile))?;
    let mut message = format!(
        "the tile of `{}` has {} {unit}, and the budget is {budget}",
        dearest.file,
        cost(dearest)
    );
    if over.len() > 1 {
        message += &format!("; {} tiles are over it", over.len());
    }
    let [min, max] = dearest.bounds;
    Some(Breach {
        message,
        at: min.midpoint(max).with_y(max.y),
    })
}
