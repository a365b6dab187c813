//! Where the ground is open: under the recipe's `holes`, and at the mouths of tunnels.

use std::sync::Arc;

use glam::UVec2;
use orogen_core::{Heights, Index, Lattice, Openings, Rect, Window};
use orogen_work::{Cancel, Cancelled};
use serde::Serialize;

use crate::bore::Bore;
use crate::gradients::WideGradients;
use crate::kind::Mask;
use crate::memo::Memo;
use crate::row::{Row, Surroundings};
use crate::scene::Scene;
use crate::weights::{Weigh, Weights};

/// A cell is open if a mask has at least this weight at its centre.
const OPEN_WEIGHT: f32 = 0.5;

/// All the holes of a terrain.
#[derive(Debug)]
pub struct Holes {
    lattice: Lattice,
    masks: Vec<Weights>,
    mask_index: Index<usize>,
    bores: Vec<Bore>,
    bore_index: Index<usize>,
    margin: u32,
}

/// The holes that may open the cells of one window. Its hash covers all but the heights.
#[derive(Debug, Serialize)]
pub struct NearHoles {
    lattice: Lattice,
    samples: [UVec2; 2],
    masks: Vec<Arc<dyn Weigh>>,
    bores: Vec<Bore>,
}

impl Holes {
    /// Fits `masks` to their terrain.
    pub fn new(masks: &[Mask], bores: Vec<Bore>, lattice: Lattice, scene: &Scene) -> Self {
        let margins = masks.iter().map(|mask| mask.margin(lattice.spacing()));
        let margin = margins.max().unwrap_or(0);
        let masks: Vec<Weights> = masks.iter().map(|mask| mask.fit(scene)).collect();
        Self {
            lattice,
            mask_index: Index::new(masks.iter().map(Weights::reach).zip(0..)),
            masks,
            bore_index: Index::new(bores.iter().map(Bore::reach).zip(0..)),
            bores,
            margin,
        }
    }

    /// Whether the terrain has neither holes nor tunnels.
    pub fn is_empty(&self) -> bool {
        self.masks.is_empty() && self.bores.is_empty()
    }

    /// How many samples around a window the masks read.
    pub fn margin(&self) -> u32 {
        self.margin
    }

    /// What may open the cells between `samples`, or `None` if nothing does.
    pub fn near(&self, samples: Window) -> Option<NearHoles> {
        let rect = self.lattice.rect(samples);
        let masks = self.mask_index.meeting(rect).into_iter();
        let bores = self.bore_index.meeting(rect).into_iter();
        let near = NearHoles {
            lattice: self.lattice,
            samples: [samples.start, samples.end],
            masks: masks.filter_map(|at| self.masks[at].near(rect)).collect(),
            bores: bores.map(|at| self.bores[at]).collect(),
        };
        let is_empty = near.masks.is_empty() && near.bores.is_empty();
        (!is_empty).then_some(near)
    }

    /// The cells between `samples`, or `None` if none is open. `heights` must reach
    /// [`Self::margin`] further, where the grid does.
    pub fn openings(
        &self,
        heights: &Heights,
        samples: Window,
        cancel: Cancel,
    ) -> Result<Option<Openings>, Cancelled> {
        let Some(near) = self.near(samples) else {
            return Ok(None);
        };
        let mut openings = Openings::closed(samples);
        for mask in &near.masks {
            if let Some(cells) = self.cells_in(mask.reach(), samples) {
                self.open_under(&**mask, heights, cells, &mut openings, cancel)?;
            }
        }
        for bore in &near.bores {
            cancel.check()?;
            let cells = self.cells_in(bore.reach(), samples);
            for cell in cells.into_iter().flat_map(Window::samples) {
                if bore.is_blocked_by(cell, heights, self.lattice) {
                    openings.open(cell);
                }
            }
        }
        Ok(openings.any().then_some(openings))
    }

    /// The cells between `samples` that `rect` may meet.
    fn cells_in(&self, rect: Rect, samples: Window) -> Option<Window> {
        let rect = rect.intersection(self.lattice.rect(samples));
        if rect.is_empty() {
            return None;
        }
        self.lattice.window(rect).intersection(samples.cells())
    }

    /// Weighs each cell at its centre. Slope and curvature are those of its first corner.
    fn open_under(
        &self,
        mask: &dyn Weigh,
        heights: &Heights,
        cells: Window,
        openings: &mut Openings,
        cancel: Cancel,
    ) -> Result<(), Cancelled> {
        let lattice = self.lattice;
        let centre_x = |column| lattice.x(column).midpoint(lattice.x(column + 1));
        let xs: Vec<f32> = cells.columns().map(centre_x).collect();
        let wide_gradients = WideGradients::new(cells);
        let memo = Memo::new(cells, lattice);
        let mut weights = vec![0.0; xs.len()];
        for number in cells.rows() {
            cancel.check()?;
            let row = Row {
                xs: &xs,
                z: lattice.z(number).midpoint(lattice.z(number + 1)),
                heights: &centre_heights(heights, cells, number),
                known: None,
                around: Some(Surroundings {
                    heights,
                    spacing: lattice.spacing(),
                    wide_gradients: &wide_gradients,
                    memo: &memo,
                    first: cells.start.with_y(number),
                }),
            };
            weights.fill(0.0);
            mask.weigh(&row, &mut weights);
            for (column, &weight) in cells.columns().zip(&weights) {
                if weight >= OPEN_WEIGHT {
                    openings.open(UVec2::new(column, number));
                }
            }
        }
        Ok(())
    }
}

/// The surface at the centres of one row of `cells`, which lie on their diagonals.
fn centre_heights(heights: &Heights, cells: Window, row: u32) -> Vec<f32> {
    let centre = |column| {
        let north_east = heights.at(UVec2::new(column + 1, row));
        north_east.midpoint(heights.at(UVec2::new(column, row + 1)))
    };
    cells.columns().map(centre).collect()
}
