//! The easiest way on foot between two points: the one whose steepest cell is least steep.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use glam::{IVec2, UVec2, Vec2, Vec3};
use orogen_core::{Heights, Lattice, Window};

use super::cell_slope;
use crate::{Cancel, Cancelled, Field};

/// The cells a side of the blocks whose slopes are computed as the search comes to them.
const BLOCK: u32 = 128;

pub(super) fn cell_at(lattice: Lattice, point: Vec2) -> UVec2 {
    (point / lattice.spacing())
        .as_uvec2()
        .min(lattice.cells() - 1)
}

/// The slope and the place of the easiest way's steepest cell, if that passes `limit` degrees.
pub(super) fn crux(
    field: &Field,
    ends: [Vec2; 2],
    limit: f32,
    cancel: Cancel,
) -> Result<Option<(f32, Vec3)>, Cancelled> {
    let lattice = field.lattice();
    let [start, goal] = ends.map(|point| cell_at(lattice, point));
    let mut blocks: HashMap<UVec2, Heights> = HashMap::new();
    // A cell gives its slope once, and is NaN from then on.
    let mut take_slope = |cell: UVec2| {
        let slopes = blocks.entry(cell / BLOCK).or_insert_with(|| {
            let cells = Window {
                start: cell / BLOCK * BLOCK,
                end: ((cell / BLOCK + 1) * BLOCK).min(lattice.cells()),
            };
            let heights = field.heights(Window {
                end: cells.end + 1,
                ..cells
            });
            Heights::from_fn(cells, |cell| cell_slope(&heights, cell, lattice.spacing()))
        });
        let index = slopes.window().index(cell);
        Some(std::mem::replace(&mut slopes.values_mut()[index], f32::NAN))
            .filter(|slope| !slope.is_nan())
    };
    // Among cells that are no worse than the way so far, the nearest to the goal comes first.
    let entry = |cell: UVec2, slope: f32| {
        Reverse((
            slope.to_bits(),
            cell.manhattan_distance(goal),
            cell.to_array(),
        ))
    };
    let mut frontier = BinaryHeap::from_iter(take_slope(start).map(|slope| entry(start, slope)));
    let (mut worst, mut crux) = (limit, None);
    while let Some(Reverse((slope, distance, cell))) = frontier.pop() {
        cancel.check()?;
        if f32::from_bits(slope) > worst {
            (worst, crux) = (f32::from_bits(slope), Some(UVec2::from(cell)));
        }
        if distance == 0 {
            break;
        }
        let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
            .map(|step| UVec2::from(cell).wrapping_add_signed(step));
        let inside = around
            .into_iter()
            .filter(|&to| Window::whole(lattice.cells()).contains(to));
        frontier.extend(inside.filter_map(|to| Some(entry(to, take_slope(to)?.max(worst)))));
    }
    let place = |at: UVec2| {
        Vec3::new(
            lattice.x(at.x),
            field
                .heights(Window {
                    start: at,
                    end: at + 1,
                })
                .at(at),
            lattice.z(at.y),
        )
    };
    Ok(crux.map(|cell| (worst, place(cell))))
}
