//! The ground before the water, as the search for streams and shores reads it.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Window};
use orogen_stage::{GroundView, Transect};
use orogen_work::{Cancel, Cancelled, Evaluation};

/// A grid with no more samples is read at once, since the search samples it in many places.
const MOST_READ_AT_ONCE: usize = 4097 * 4097;
/// A larger one is read in blocks of this size.
const BLOCK: UVec2 = UVec2::splat(2048);
/// The coarse lattice has at most so many cells. Where a cell would then be wider than
/// `WIDEST_STRIDE` samples, it may have the larger number.
const USUAL_CELLS: u64 = 600 * 600;
const MOST_CELLS: u64 = 2100 * 2100;
const WIDEST_STRIDE: u32 = 8;

pub(super) struct GroundSampler<'a> {
    ground: &'a GroundView<'a>,
    whole: Option<Heights>,
    pub(super) cancel: Cancel<'a>,
}

/// The lowest sample of each square of samples, so that no narrow valley is missed.
pub(super) struct Coarse {
    pub(super) heights: Heights,
    /// Where each of those samples lies. Those of the outermost squares lie on the edge.
    pub(super) points: Vec<Vec2>,
    /// The size of a square, in metres.
    pub(super) cell: Vec2,
}

impl<'a> GroundSampler<'a> {
    pub(super) fn new(ground: &'a GroundView<'a>, cancel: Cancel<'a>) -> Result<Self, Cancelled> {
        let mut whole = None;
        if ground.lattice().whole().area() <= MOST_READ_AT_ONCE {
            whole = Some(ground.heights(ground.lattice().whole(), cancel)?);
        }
        Ok(Self {
            ground,
            whole,
            cancel,
        })
    }

    pub(super) fn lattice(&self) -> Lattice {
        self.ground.lattice()
    }

    /// The larger distance between samples.
    pub(super) fn spacing(&self) -> f32 {
        self.lattice().spacing().max_element()
    }

    /// The heights of the full-resolution surface.
    pub(super) fn heights(&self, points: &[Vec2]) -> Result<Vec<f32>, Cancelled> {
        self.cancel.check()?;
        let Some(whole) = &self.whole else {
            return Transect::within(self.ground, points).heights(self.cancel);
        };
        let spacing = self.lattice().spacing();
        let height = |&at: &Vec2| whole.on_surface(at / spacing);
        Ok(points.iter().map(height).collect())
    }

    pub(super) fn coarse(&self, evaluation: &Evaluation) -> Result<Coarse, Cancelled> {
        let lattice = self.lattice();
        let stride = stride(lattice.cells());
        let window = Window::whole((lattice.cells() + stride / 2) / stride + 1);
        let mut coarse = Coarse {
            heights: Heights::filled(window, f32::INFINITY),
            points: vec![Vec2::ZERO; window.area()],
            cell: stride.as_vec2() * lattice.spacing(),
        };
        let blocks: Vec<Window> = lattice.whole().blocks(BLOCK).collect();
        for (done, &block) in blocks.iter().enumerate() {
            self.cancel.check()?;
            evaluation.report("water", done, blocks.len());
            match &self.whole {
                Some(whole) => coarse.lower_to(whole, block, stride, lattice),
                None => {
                    let heights = self.ground.heights(block, self.cancel)?;
                    coarse.lower_to(&heights, block, stride, lattice);
                }
            }
        }
        coarse.reach_the_edges(lattice.size);
        Ok(coarse)
    }
}

/// The samples along each side of a coarse square.
fn stride(cells: UVec2) -> UVec2 {
    let count = |stride: u32| (cells / stride + 1).as_u64vec2().element_product();
    let mut stride = 1;
    while count(stride) > MOST_CELLS || (count(stride) > USUAL_CELLS && stride < WIDEST_STRIDE) {
        stride *= 2;
    }
    cells.min(UVec2::splat(stride))
}

impl Coarse {
    fn lower_to(&mut self, fine: &Heights, block: Window, stride: UVec2, lattice: Lattice) {
        let window = self.heights.window();
        let (xs, zs) = lattice.axes(block);
        let square = |column| ((column + stride.x / 2) / stride.x) as usize;
        let squares: Vec<usize> = block.columns().map(square).collect();
        let lowest = self.heights.values_mut();
        for (row, z) in block.rows().zip(zs) {
            let first = window.index(UVec2::new(0, (row + stride.y / 2) / stride.y));
            for (column, &height) in fine.row_within(row, block).iter().enumerate() {
                let cell = first + squares[column];
                if height < lowest[cell] {
                    lowest[cell] = height;
                    self.points[cell] = Vec2::new(xs[column], z);
                }
            }
        }
    }

    fn reach_the_edges(&mut self, size: Vec2) {
        let window = self.heights.window();
        for (square, point) in window.samples().zip(&mut self.points) {
            *point = Vec2::select(square.cmpeq(UVec2::ZERO), Vec2::ZERO, *point);
            *point = Vec2::select(square.cmpeq(window.end - 1), size, *point);
        }
    }
}
