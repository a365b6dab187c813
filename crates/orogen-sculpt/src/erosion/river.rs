//! What water does to the ground in one step.

use glam::{UVec2, Vec2};
use orogen_core::blur::blur;
use orogen_core::{Heights, Lattice};

use super::Erosion;
use super::drainage::Drainage;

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

#[derive(Clone, Copy)]
pub(super) struct Rates<'a> {
    pub(super) strength: f32,
    /// The steepest slope that stands, as a rise for each metre.
    pub(super) talus: f32,
    /// A cell's shorter side, in metres.
    pub(super) cell: f32,
    /// For each cell, the share of any change that it takes.
    pub(super) softness: &'a [f32],
}

impl<'a> Rates<'a> {
    pub(super) fn new(erosion: &Erosion, lattice: Lattice, softness: &'a [f32]) -> Self {
        Self {
            strength: erosion.strength,
            talus: libm::tanf(erosion.talus.to_radians()),
            cell: lattice.spacing().min_element(),
            softness,
        }
    }
}

/// Cuts by stream power, with Braun and Willett's implicit step.
/// Returns the depth of sediment that each cell could take from what passes it.
pub(super) fn incise(
    heights: &mut Heights,
    drainage: &Drainage,
    rates: Rates,
    worn: &mut Heights,
) -> Heights {
    let whole = heights.window();
    let (mut beds, mut cuts) = (heights.values().to_vec(), vec![0.0; whole.area()]);
    for cell in drainage.order.iter().map(|&cell| cell as usize) {
        let outflow = drainage.outflows[cell];
        let above = (beds[cell] - outflow.level(&beds)).max(0.0);
        let size = (drainage.areas[cell].sqrt().min(LARGEST_RIVER) - 1.0).max(0.0);
        let left = above / (1.0 + INCISION * rates.strength * size * rates.cell / outflow.distance);
        let fallen = LANDSLIDE * rates.strength * (left - rates.talus * outflow.distance).max(0.0);
        cuts[cell] = rates.softness[cell] * (above - left + fallen);
        beds[cell] -= cuts[cell];
    }
    // The border has nowhere to drain to, so it follows the ground beside it.
    for at in whole.samples().filter(|at| {
        (at.min_element() == 0 || at.cmpeq(whole.end - 1).any()) && whole.end.min_element() > 2
    }) {
        cuts[whole.index(at)] =
            BORDER_SHARE * cuts[whole.index(at.clamp(UVec2::ONE, whole.end - 2))];
    }
    // A channel one cell wide would keep to the grid's lines.
    let mut load = blur(&Heights::new(whole, cuts), whole, Vec2::splat(CUT_RADIUS));
    for (cell, (height, worn)) in heights
        .values_mut()
        .iter_mut()
        .zip(worn.values_mut())
        .enumerate()
    {
        let cut = rates.softness[cell] * load.values()[cell];
        (*height, *worn) = (*height - cut, *worn + cut);
    }
    carry(load.values_mut(), heights.values(), drainage);
    load
}

/// Turns each cell's cut into the sediment that it is offered, which is much on gentle rivers.
fn carry(load: &mut [f32], heights: &[f32], drainage: &Drainage) {
    for cell in drainage.order.iter().rev().map(|&cell| cell as usize) {
        let (outflow, carried) = (drainage.outflows[cell], load[cell]);
        let slope =
            (heights[cell] - outflow.level(heights)).max(0.0) / (outflow.distance * SETTLING_GRADE);
        outflow.pass_on(load, carried);
        load[cell] = SETTLING * carried
            / (drainage.areas[cell].sqrt() * (1.0 + slope * slope * slope * slope));
    }
}

/// Lays sediment into the bottoms of the valleys, up to a smooth floor.
pub(super) fn deposit(
    heights: &mut Heights,
    sediment: &Heights,
    rates: Rates,
    settled: &mut Heights,
) {
    let [floor, supply] =
        [&*heights, sediment].map(|grid| blur(grid, grid.window(), Vec2::splat(FLOOR_RADIUS)));
    for (cell, (height, settled)) in heights
        .values_mut()
        .iter_mut()
        .zip(settled.values_mut())
        .enumerate()
    {
        let depth = rates.softness[cell]
            * (floor.values()[cell] - *height)
                .min(supply.values()[cell])
                .max(0.0);
        (*height, *settled) = (*height + depth, *settled + depth);
    }
}

/// Cuts a little way through the saddle of each closed hollow, and fills what is left below it.
pub(super) fn drain_hollows(
    heights: &mut Heights,
    drainage: &Drainage,
    rates: Rates,
    settled: &mut Heights,
) {
    let (before, columns) = (heights.values().to_vec(), heights.window().width());
    let (values, thoroughness) = (heights.values_mut(), (4.0 * rates.strength).min(1.0));
    let cells = drainage
        .order
        .iter()
        .map(|&cell| (cell as usize, drainage.outflows[cell as usize].main()));
    let inner = cells.filter(|&(cell, to)| to != cell);
    for (cell, to) in inner.clone().rev() {
        values[to] = values[to].min(
            values[cell]
                .max(before[to] - BREACH * rates.strength * rates.cell * rates.softness[to]),
        );
    }
    for (cell, to) in inner {
        let depth = (values[to] + LEAST_GRADE * rates.cell - values[cell]).max(0.0)
            * thoroughness
            * rates.softness[cell];
        values[cell] += depth;
        settled.values_mut()[cell] += depth;
        // A mesh has a dam where water leaves a cell by its corner, between two higher neighbours.
        let [a, b] = [
            cell - cell % columns + to % columns,
            to - to % columns + cell % columns,
        ];
        let gap = if values[a] < values[b] { a } else { b };
        values[gap] -= (values[gap] - values[cell]).max(0.0) * thoroughness * rates.softness[gap];
    }
}
