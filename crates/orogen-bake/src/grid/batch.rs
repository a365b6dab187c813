//! Jobs that compute their heights together.

use std::collections::BTreeMap;

use orogen_core::Window;

use super::part::Part;
use super::quadtree::z_order;

/// Tiles are computed together until their side is so many times their stages' margin.
const SIDE_PER_MARGIN: u32 = 8;
/// The most cells along the side of tiles that are computed together.
const LONGEST_SIDE: u32 = 2048;
/// Jobs on a larger window do not hold its heights: each sweeps over them by itself.
const MOST_SHARED: usize = 4097 * 4097;

/// The jobs of a tile, or of a square of tiles.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) jobs: Vec<usize>,
    /// The heights that each of them reads, if it reads any.
    reads: Vec<Window>,
}

impl Batch {
    /// The heights to compute once for all its jobs, if that saves work.
    pub(super) fn shared(&self) -> Option<Window> {
        let hull = self.reads.iter().copied().reduce(Window::union)?;
        (self.reads.len() > 1 && hull.area() <= MOST_SHARED).then_some(hull)
    }
}

/// Sorts jobs into batches.
pub(super) struct Batches {
    tiles_a_side: u32,
    /// In Z-order, so that far tiles are soon complete. The whole grid's comes first, as it takes
    /// longest.
    batches: BTreeMap<Option<u64>, Batch>,
    lone: Vec<Batch>,
}

impl Batches {
    /// For tiles of `tile_cells`, whose stages read `margin` samples around them.
    pub(super) fn new(tile_cells: u32, margin: u32) -> Self {
        let side = (SIDE_PER_MARGIN * margin).min(LONGEST_SIDE);
        let tiles_a_side = side
            .div_ceil(tile_cells)
            .min(LONGEST_SIDE / tile_cells)
            .max(1);
        Self {
            tiles_a_side,
            batches: BTreeMap::new(),
            lone: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, job: usize, part: &Part, reads: Option<Window>) {
        let batch = self.batch_of(part);
        batch.jobs.push(job);
        batch.reads.extend(reads);
    }

    /// Notes that something which is no job reads a window of heights with a part's jobs.
    pub(super) fn add_reader(&mut self, part: &Part, reads: Window) {
        self.batch_of(part).reads.push(reads);
    }

    fn batch_of(&mut self, part: &Part) -> &mut Batch {
        let square = part.tile.map(|tile| z_order(tile / self.tiles_a_side));
        self.batches.entry(square).or_default()
    }

    /// A job that shares its heights with no other.
    pub(super) fn add_alone(&mut self, job: usize) {
        self.lone.push(Batch {
            jobs: vec![job],
            reads: Vec::new(),
        });
    }

    pub(super) fn into_vec(self) -> Vec<Batch> {
        self.lone
            .into_iter()
            .chain(self.batches.into_values())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use glam::{UVec2, Vec2};
    use orogen_core::Lattice;
    use orogen_mesh::Tiling;

    use super::*;
    use crate::name::Name;

    /// The batches of two jobs for each of 4 by 4 tiles of 64 cells.
    fn batches(margin: u32) -> Vec<Batch> {
        let lattice = Lattice {
            size: Vec2::ONE,
            samples: UVec2::splat(257),
        };
        let tiling = Tiling {
            samples: lattice.samples,
            cells: 64,
        };
        let mut batches = Batches::new(tiling.cells, margin);
        for (job, tile) in tiling.tiles().chain(tiling.tiles()).enumerate() {
            let window = tiling.window(tile);
            let part = Part {
                name: Name::of_terrain("t"),
                terrain: Name::of_terrain("t"),
                tile: Some(tile),
                window,
                region: lattice.whole(),
                lattice,
            };
            batches.add(job, &part, Some(window));
        }
        batches.into_vec()
    }

    #[test]
    fn the_outputs_of_a_tile_share_its_heights() {
        let batches = batches(0);
        assert_eq!(batches.len(), 16);
        assert_eq!(batches[1].jobs, [1, 17]);
        assert_eq!(batches[1].shared(), Some(Window::new(64..129, 0..65)));
    }

    #[test]
    fn tiles_with_a_wide_margin_are_computed_together() {
        let batches = batches(16);
        assert_eq!(batches.len(), 4);
        assert_eq!(batches[0].shared(), Some(Window::new(0..129, 0..129)));
    }
}
