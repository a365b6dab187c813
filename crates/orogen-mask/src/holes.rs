//! Where the height field is open: under the recipe's `holes`, and where rock takes its place.

use std::fmt::Debug;
use std::sync::Arc;

use glam::UVec2;
use orogen_core::{Heights, Index, Lattice, Openings, Rect, Window};
use orogen_work::{Cancel, Cancelled, Fingerprint};
use serde::Serialize;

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
    solids: Option<Arc<dyn Carve>>,
    margin: u32,
}

/// Solids, which replace some cells of the height field by a mesh of their own.
pub trait Carve: Debug + Send + Sync {
    /// How many samples of height they read around a window.
    fn margin(&self) -> u32;

    /// Whether any may shape the cells between `samples`.
    fn are_near(&self, samples: Window) -> bool;

    /// Covers all that [`Self::cells`] reads but the heights, unless no solid is near.
    fn fingerprint(&self, samples: Window) -> Option<Fingerprint>;

    /// Those between `samples`, unless no solid is near.
    fn cells(
        &self,
        heights: &Heights,
        samples: Window,
        cancel: Cancel,
    ) -> Result<Option<CarvedCells>, Cancelled>;

    /// At each of `samples`, the face that looks up and is nearest to the ground, unless no solid is near.
    fn surface(&self, heights: &Heights, samples: Window) -> Option<Heights>;
}

/// The cells that solids take.
#[derive(Debug)]
pub struct CarvedCells {
    /// Those whose ground they move or remove.
    pub changed: Openings,
    /// Those and the cells beside them, whose ground is part of the rock's mesh.
    pub replaced: Openings,
}

/// The holes that may open the cells of one window. Its hash covers all but the heights.
#[derive(Debug, Serialize)]
pub struct NearHoles {
    lattice: Lattice,
    samples: [UVec2; 2],
    masks: Vec<Arc<dyn Weigh>>,
    solids: Option<String>,
}

impl Holes {
    /// Fits `masks` to their terrain.
    pub fn new(
        masks: &[Mask],
        solids: Option<Arc<dyn Carve>>,
        lattice: Lattice,
        scene: &Scene,
    ) -> Self {
        let margins = masks.iter().map(|mask| mask.margin(lattice.spacing()));
        let margin = margins
            .chain(solids.iter().map(|it| it.margin()))
            .max()
            .unwrap_or(0);
        let masks: Vec<Weights> = masks.iter().map(|mask| mask.fit(scene)).collect();
        Self {
            lattice,
            mask_index: Index::new(masks.iter().map(Weights::reach).zip(0..)),
            masks,
            solids,
            margin,
        }
    }

    /// Whether the terrain has neither holes nor solids.
    pub fn is_empty(&self) -> bool {
        self.masks.is_empty() && self.solids.is_none()
    }

    /// How many samples around a window it reads.
    pub fn margin(&self) -> u32 {
        self.margin
    }

    /// The solids, if any may shape the cells between `samples`.
    pub fn solids_near(&self, samples: Window) -> Option<&dyn Carve> {
        let solids = self.solids.as_deref();
        solids.filter(|it| it.are_near(samples))
    }

    /// What may open the cells between `samples`, or `None` if nothing does.
    pub fn near(&self, samples: Window) -> Option<NearHoles> {
        let solids = self.solids.as_ref().and_then(|it| it.fingerprint(samples));
        let near = NearHoles {
            lattice: self.lattice,
            samples: [samples.start, samples.end],
            masks: self.masks_near(samples),
            solids: solids.map(|fingerprint| fingerprint.finish()),
        };
        let is_empty = near.masks.is_empty() && near.solids.is_none();
        (!is_empty).then_some(near)
    }

    /// The cells between `samples` that are no part of the height field, or `None` if all are.
    /// `heights` must reach [`Self::margin`] further, where the grid does.
    pub fn openings(
        &self,
        heights: &Heights,
        samples: Window,
        cancel: Cancel,
    ) -> Result<Option<Openings>, Cancelled> {
        let carved = self.carved(heights, samples, cancel)?;
        self.with_masks(carved.map(|it| it.replaced), heights, samples, cancel)
    }

    /// Those of the [`Self::openings`] in which no ground lies at the height field's height.
    pub fn gaps(
        &self,
        heights: &Heights,
        samples: Window,
        cancel: Cancel,
    ) -> Result<Option<Openings>, Cancelled> {
        let carved = self.carved(heights, samples, cancel)?;
        self.with_masks(carved.map(|it| it.changed), heights, samples, cancel)
    }

    /// Those of the [`Self::openings`] that the recipe's `holes` make, which nothing closes.
    pub fn voids(
        &self,
        heights: &Heights,
        samples: Window,
        cancel: Cancel,
    ) -> Result<Option<Openings>, Cancelled> {
        self.with_masks(None, heights, samples, cancel)
    }

    fn carved(
        &self,
        heights: &Heights,
        samples: Window,
        cancel: Cancel,
    ) -> Result<Option<CarvedCells>, Cancelled> {
        match &self.solids {
            Some(solids) => solids.cells(heights, samples, cancel),
            None => Ok(None),
        }
    }

    fn with_masks(
        &self,
        mut openings: Option<Openings>,
        heights: &Heights,
        samples: Window,
        cancel: Cancel,
    ) -> Result<Option<Openings>, Cancelled> {
        for mask in self.masks_near(samples) {
            if let Some(cells) = self.cells_in(mask.reach(), samples) {
                let openings = openings.get_or_insert_with(|| Openings::closed(samples));
                self.open_under(&*mask, heights, cells, openings, cancel)?;
            }
        }
        Ok(openings.filter(Openings::any))
    }

    fn masks_near(&self, samples: Window) -> Vec<Arc<dyn Weigh>> {
        let rect = self.lattice.rect(samples);
        let numbers = self.mask_index.meeting(rect).into_iter();
        numbers.filter_map(|at| self.masks[at].near(rect)).collect()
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
