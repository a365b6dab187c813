//! Which cells of the grid the rock replaces.
//!
//! A *rock cell* is one whose ground a solid changes. The cells beside those are the *collar*, whose
//! ground is unchanged. It joins the rock's many vertices to the height field's samples.

use glam::{IVec2, UVec2};
use orogen_core::{Openings, Window};
use orogen_mask::CarvedCells;
use orogen_work::{Cancel, Cancelled};

use crate::field::Field;

/// The steps to the cells that share a side with one, counter-clockwise from above.
pub(crate) const SIDES: [IVec2; 4] = [IVec2::NEG_X, IVec2::Y, IVec2::X, IVec2::NEG_Y];

pub(crate) struct RockCells {
    rock: Openings,
    /// Those with a piece over or under them.
    touched: Openings,
}

impl RockCells {
    /// For the cells between `samples`, and one further.
    pub(crate) fn new(
        field: &mut Field,
        samples: Window,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let lattice = field.voxels.lattice;
        let around = samples.grown(1, lattice.samples);
        let mut touched = Openings::closed(around);
        for piece in &field.solids.pieces {
            let reach = piece.shape.reach().grown(2.0 * field.voxels.band());
            let cells = lattice.window(reach).intersection(around.cells());
            for cell in cells.into_iter().flat_map(Window::samples) {
                touched.open(cell);
            }
        }
        let mut rock = Openings::closed(around);
        for row in around.cells().bands(1) {
            cancel.check()?;
            for cell in row.samples() {
                if has_crags(field, cell) || (touched.is_open(cell) && is_changed(field, cell)) {
                    rock.open(cell);
                }
            }
            field.forget_before(row.end.y);
        }
        Ok(Self { rock, touched })
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.rock.any() && !self.touched.any()
    }

    pub(crate) fn is_rock(&self, cell: UVec2) -> bool {
        self.rock.cells().contains(cell) && self.rock.is_open(cell)
    }

    pub(crate) fn has_rock_beside(&self, cell: UVec2, side: IVec2) -> bool {
        self.is_rock(cell.wrapping_add_signed(side))
    }

    pub(crate) fn is_collar(&self, cell: UVec2) -> bool {
        !self.is_rock(cell) && SIDES.iter().any(|&side| self.has_rock_beside(cell, side))
    }

    /// Whether any voxel of it may hold a face of rock.
    pub(crate) fn has_voxels(&self, cell: UVec2) -> bool {
        self.is_rock(cell) || self.touched.is_open(cell)
    }

    /// Those between `samples`.
    pub(crate) fn within(&self, samples: Window) -> CarvedCells {
        let [mut rock, mut replaced] = [(); 2].map(|()| Openings::closed(samples));
        if self.rock.any() {
            for cell in samples.cells().samples() {
                if self.is_rock(cell) {
                    rock.open(cell);
                }
                if self.is_rock(cell) || self.is_collar(cell) {
                    replaced.open(cell);
                }
            }
        }
        CarvedCells {
            changed: rock,
            replaced,
        }
    }
}

fn has_crags(field: &Field, cell: UVec2) -> bool {
    let corners = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE];
    let mut outcrops = field.crag_depths.iter();
    outcrops.any(|depths| corners.iter().any(|&step| depths.at(cell + step) > 0.0))
}

/// Whether a solid has changed any corner of a voxel that the ground passes through.
fn is_changed(field: &mut Field, cell: UVec2) -> bool {
    let mut nodes = Vec::new();
    field.voxels.in_cell(cell).any(|first| {
        let layers = field.ground_layers(first);
        nodes.clear();
        for column in Window::square(first, 2).samples() {
            field.read(column, layers.clone(), &mut nodes);
        }
        nodes.iter().any(|node| !node.is_plain)
    })
}
