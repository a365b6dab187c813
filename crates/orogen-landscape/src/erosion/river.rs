//! What water does to the ground in one step.

use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_work::{Cancel, Cancelled};

use super::rates::Rates;
use crate::drainage::Drainage;
use crate::grids::blurred;

/// Stream power at full strength, for each unit of the root of the drained cells.
const INCISION: f32 = 0.12;
/// Rivers past this root of cells cut no faster: they belong to a coarser level.
const LARGEST_RIVER: f32 = 30.0;
/// The share of a slope's excess over the talus that falls into the river, at full strength.
const LANDSLIDE: f32 = 0.4;
/// The radii in cells of a cut and of a valley floor.
const CUT_RADIUS: f32 = 1.5;
const FLOOR_RADIUS: f32 = 3.0;
/// The share of the cut beside it that the border takes.
const BORDER_SHARE: f32 = 0.8;
/// The share of its load that a river offers to its bed, and the grade above which that falls away.
const SETTLING: f32 = 0.5;
const SETTLING_GRADE: f32 = 0.15;
/// The deepest breach of a hollow's saddle, in cells at full strength.
const BREACH: f32 = 0.5;
/// The least fall of a valley floor.
const LEAST_GRADE: f32 = 0.004;

/// Cuts the ground, and adds the metres to `worn`. Returns the depth of sediment that each cell
/// could take from what passes it.
pub(super) fn incise(
    heights: &mut Heights,
    worn: &mut Heights,
    drainage: &Drainage,
    rates: Rates,
    cancel: Cancel,
) -> Result<Heights, Cancelled> {
    let mut cuts = cuts(heights, drainage, rates, cancel)?;
    cut_border(&mut cuts);
    // A channel one cell wide would keep to the grid's lines.
    let mut load = blurred(&cuts, CUT_RADIUS, cancel)?;
    let grounds = heights.values_mut().iter_mut().zip(worn.values_mut());
    for ((height, worn), (softness, load)) in grounds.zip(rates.softness.iter().zip(load.values()))
    {
        *height -= softness * load;
        *worn += softness * load;
    }
    carry(load.values_mut(), heights.values(), drainage, cancel)?;
    Ok(load)
}

/// The metres that stream power takes, by Braun and Willett's implicit step.
fn cuts(
    heights: &Heights,
    drainage: &Drainage,
    rates: Rates,
    cancel: Cancel,
) -> Result<Heights, Cancelled> {
    let mut beds = heights.values().to_vec();
    let mut cuts = vec![0.0; beds.len()];
    drainage.upstream(cancel, |cell, outflow| {
        let above = (beds[cell] - outflow.level(&beds)).max(0.0);
        let size = (drainage.areas[cell].sqrt().min(LARGEST_RIVER) - 1.0).max(0.0);
        let left = above / (1.0 + INCISION * rates.strength * size * rates.cell / outflow.distance);
        let fallen = LANDSLIDE * rates.strength * (left - rates.talus * outflow.distance).max(0.0);
        cuts[cell] = rates.softness[cell] * (above - left + fallen);
        beds[cell] -= cuts[cell];
    })?;
    Ok(Heights::new(heights.window(), cuts))
}

/// The border has nowhere to drain to, so it follows the ground beside it.
fn cut_border(cuts: &mut Heights) {
    let whole = cuts.window();
    if whole.end.min_element() <= 2 {
        return;
    }
    let inside = Window {
        start: UVec2::ONE,
        end: whole.end - 1,
    };
    for at in whole.samples().filter(|&at| !inside.contains(at)) {
        let beside = cuts.at(at.clamp(inside.start, inside.end - 1));
        cuts.values_mut()[whole.index(at)] = BORDER_SHARE * beside;
    }
}

/// Turns each cell's cut into the sediment that it is offered, which is much on gentle rivers.
fn carry(
    load: &mut [f32],
    heights: &[f32],
    drainage: &Drainage,
    cancel: Cancel,
) -> Result<(), Cancelled> {
    drainage.downstream(cancel, |cell, outflow| {
        let carried = load[cell];
        let fall = (heights[cell] - outflow.level(heights)).max(0.0);
        let slope = fall / (outflow.distance * SETTLING_GRADE);
        let swiftness = 1.0 + slope * slope * slope * slope;
        outflow.pass_on(load, carried);
        load[cell] = SETTLING * carried / (drainage.areas[cell].sqrt() * swiftness);
    })
}

/// Lays sediment into the bottoms of the valleys, up to a smooth floor, and adds it to `settled`.
pub(super) fn deposit(
    heights: &mut Heights,
    settled: &mut Heights,
    sediment: &Heights,
    rates: Rates,
    cancel: Cancel,
) -> Result<(), Cancelled> {
    let floor = blurred(heights, FLOOR_RADIUS, cancel)?;
    let supply = blurred(sediment, FLOOR_RADIUS, cancel)?;
    let grounds = heights.values_mut().iter_mut().zip(settled.values_mut());
    for (cell, (height, settled)) in grounds.enumerate() {
        let room = floor.values()[cell] - *height;
        let depth = rates.softness[cell] * room.min(supply.values()[cell]).max(0.0);
        *height += depth;
        *settled += depth;
    }
    Ok(())
}

/// Cuts a little way through the saddle of each closed hollow.
pub(super) fn breach_hollows(
    heights: &mut Heights,
    drainage: &Drainage,
    rates: Rates,
    cancel: Cancel,
) -> Result<(), Cancelled> {
    let before = heights.values().to_vec();
    let values = heights.values_mut();
    drainage.downstream(cancel, |cell, outflow| {
        let to = outflow.main();
        if to != cell {
            let deepest = before[to] - BREACH * rates.strength * rates.cell * rates.softness[to];
            values[to] = values[to].min(values[cell].max(deepest));
        }
    })
}

/// Fills each closed hollow up to its saddle, and adds the metres to `settled`.
pub(super) fn fill_hollows(
    heights: &mut Heights,
    settled: &mut Heights,
    drainage: &Drainage,
    rates: Rates,
    cancel: Cancel,
) -> Result<(), Cancelled> {
    let columns = heights.window().width();
    let thoroughness = (4.0 * rates.strength).min(1.0);
    let values = heights.values_mut();
    drainage.upstream(cancel, |cell, outflow| {
        let to = outflow.main();
        if to == cell {
            return;
        }
        let lacking = (values[to] + LEAST_GRADE * rates.cell - values[cell]).max(0.0);
        let depth = lacking * thoroughness * rates.softness[cell];
        values[cell] += depth;
        settled.values_mut()[cell] += depth;

        // A mesh has a dam where water leaves a cell by its corner, between two higher neighbours.
        let in_its_row = cell - cell % columns + to % columns;
        let in_its_column = to - to % columns + cell % columns;
        let gap = if values[in_its_row] < values[in_its_column] {
            in_its_row
        } else {
            in_its_column
        };
        values[gap] -= (values[gap] - values[cell]).max(0.0) * thoroughness * rates.softness[gap];
    })
}
