//! Where the ground is plane.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Window};

/// The ground is plane where its grade changes by less from one cell to the next.
const SMALLEST_BEND: f32 = 0.01;

/// The samples of a patch at which the ground is plane, counted from its first.
#[derive(Clone, Debug)]
pub struct Planes {
    pub(crate) window: Window,
    /// The longer side of a cell, in metres.
    pub(crate) cell: f32,
    is_plane: Vec<bool>,
    /// How many of them lie to the north-west of each sample, wrapping around. It has one more
    /// column and row.
    counts: Vec<u16>,
}

impl Planes {
    /// Those of `window`. `heights` must reach one sample further, where the grid does.
    pub fn new(heights: &Heights, lattice: Lattice, window: Window) -> Self {
        let mut is_plane = vec![false; window.area()];
        if lattice.samples.min_element() >= 3 {
            for (row, is_plane) in window.rows().zip(is_plane.chunks_mut(window.width())) {
                mark_row(is_plane, window.start.with_y(row), heights, lattice);
            }
        }
        Self {
            window: window.moved_to(UVec2::ZERO),
            cell: lattice.spacing().max_element(),
            counts: counts(&is_plane, window.width()),
            is_plane,
        }
    }

    #[inline]
    pub(crate) fn has(&self, sample: UVec2) -> bool {
        self.is_plane[self.window.index(sample)]
    }

    /// False only if none lies in `window`, which must not end before it starts.
    #[inline(always)]
    pub(crate) fn may_lie_in(&self, window: Window) -> bool {
        let pitch = self.window.width() + 1;
        let before = |column: u32, row: u32| self.counts[row as usize * pitch + column as usize];
        let Window { start, end } = window;
        let west_of = |column| before(column, end.y).wrapping_sub(before(column, start.y));
        west_of(end.x) != west_of(start.x) || window.area() > u16::MAX.into()
    }
}

/// Marks the samples from `first` eastwards. The grid's border is as plane as the ground beside it.
fn mark_row(is_plane: &mut [bool], first: UVec2, heights: &Heights, lattice: Lattice) {
    let limit = SMALLEST_BEND * lattice.spacing();
    let within = |at: UVec2| at.clamp(UVec2::ONE, lattice.samples - 2);
    let start = within(first);
    let last = within(first + UVec2::X * (is_plane.len() as u32 - 1));
    let read = Window::new(start.x - 1..last.x + 2, start.y - 1..start.y + 2);
    let [north, here, south] = [0, 1, 2].map(|row| heights.row_within(read.start.y + row, read));
    let around = north.windows(3).zip(here.windows(3)).zip(south.windows(3));
    let inner = around.map(|((north, here), south)| is_flat([north, here, south], limit));
    let inner: Vec<bool> = inner.collect();
    for (column, is_plane) in (first.x..).zip(is_plane) {
        *is_plane = inner[(column.clamp(start.x, last.x) - start.x) as usize];
    }
}

/// Whether three rows of three heights bend less than `limit` along each axis.
#[inline(always)]
fn is_flat([north, here, south]: [&[f32]; 3], limit: Vec2) -> bool {
    let bend = |before: f32, after: f32| (before + after - 2.0 * here[1]).abs();
    (bend(here[0], here[2]) < limit.x)
        & (bend(north[1], south[1]) < limit.y)
        & (bend(north[0], south[2]) < limit.element_sum())
}

fn counts(is_plane: &[bool], width: usize) -> Vec<u16> {
    let mut counts = Vec::with_capacity((width + 1) * (is_plane.len() / width + 1));
    let mut so_far = vec![0_u16; width + 1];
    counts.extend_from_slice(&so_far);
    for row in is_plane.chunks(width) {
        let mut in_row = 0_u16;
        for (count, &is_plane) in so_far[1..].iter_mut().zip(row) {
            in_row = in_row.wrapping_add(is_plane.into());
            *count = count.wrapping_add(in_row);
        }
        counts.extend_from_slice(&so_far);
    }
    counts
}
