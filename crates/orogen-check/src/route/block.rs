//! Reduces a block of cells to a patch, by opening its cells from the gentlest to the steepest.

use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_stage::Stack;
use orogen_work::{Cancel, Cancelled};

use super::forest::{Forest, Link};
use super::patch::{Border, ENDS, Patch, STRIDE, count_nodes};
use crate::slope::grades;

/// In place of the node of a cell that cannot be walked on yet.
const CLOSED: u32 = u32::MAX;

/// The patch of `cells`, in which every grade up to `easy` counts as 0.
pub(super) fn reduce(
    ground: &Stack,
    cells: Window,
    ends: [UVec2; 2],
    easy: f32,
    cancel: Cancel,
) -> Result<Patch, Cancelled> {
    let lattice = ground.lattice();
    let corners = Window {
        end: cells.end + 1,
        ..cells
    };
    let grades = grades(&ground.heights(corners, cancel)?, lattice.spacing());
    let mut block = Block::new(cells, lattice.cells(), ends);

    let mut steep = Vec::new();
    for row in cells.rows() {
        cancel.check()?;
        for (column, &grade) in cells.columns().zip(grades.row(row)) {
            let cell = UVec2::new(column, row);
            if grade <= easy {
                block.open(cell, 0.0);
            } else {
                steep.push(SteepCell::new(cell, &grades));
            }
        }
    }
    steep.sort_unstable();
    for steep in steep.chunks(STRIDE) {
        cancel.check()?;
        for steep in steep {
            block.open(cells.start + steep.offset(), steep.grade());
        }
    }
    Ok(Patch {
        borders: block.borders,
        links: block.forest.into_links(),
    })
}

/// A grade, a row and a column in one number, which sorts fast.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SteepCell(u64);

impl SteepCell {
    fn new(cell: UVec2, grades: &Heights) -> Self {
        let offset = (cell - grades.window().start).as_u64vec2();
        Self(u64::from(grades.at(cell).to_bits()) << 32 | offset.y << 16 | offset.x)
    }

    fn grade(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    /// Where it lies in its block.
    fn offset(self) -> UVec2 {
        UVec2::new(self.0 as u32, (self.0 >> 16) as u32) & 0xffff
    }
}

/// Cells, of which the open ones are joined to their open neighbours.
struct Block {
    cells: Window,
    ends: [UVec2; 2],
    borders: Vec<Border>,
    /// The node of each cell, row by row, in a frame that holds the steps of the borders.
    nodes: Vec<u32>,
    next_node: u32,
    forest: Forest,
}

impl Block {
    /// Closed `cells`, in a grid of `all_cells`.
    fn new(cells: Window, all_cells: UVec2, ends: [UVec2; 2]) -> Self {
        let pitch = cells.width() + 2;
        let rows = cells.size().y as usize + 2;
        let mut borders = Vec::new();
        let mut nodes = vec![CLOSED; pitch * rows];
        let mut add = |border: Border, first_slot: usize, stride: usize| {
            let first_node = count_nodes(&borders);
            for step in 0..border.steps {
                nodes[first_slot + step as usize * stride] = first_node + step;
            }
            borders.push(border);
        };
        if cells.start.y > 0 {
            add(Border::north_of(cells.start.y, cells), 1, 1);
        }
        if cells.end.y < all_cells.y {
            let last_row = (rows - 1) * pitch;
            add(Border::north_of(cells.end.y, cells), last_row + 1, 1);
        }
        if cells.start.x > 0 {
            add(Border::west_of(cells.start.x, cells), pitch, pitch);
        }
        if cells.end.x < all_cells.x {
            add(Border::west_of(cells.end.x, cells), 2 * pitch - 1, pitch);
        }

        let terminals = count_nodes(&borders);
        Self {
            cells,
            ends,
            borders,
            nodes,
            next_node: terminals,
            forest: Forest::new(terminals + cells.area() as u32, terminals),
        }
    }

    /// Opens a cell that is no gentler than any open one.
    #[inline]
    fn open(&mut self, cell: UVec2, grade: f32) {
        let pitch = self.cells.width() + 2;
        let framed = cell - self.cells.start + 1;
        let slot = framed.y as usize * pitch + framed.x as usize;
        let node = self.next_node;
        self.next_node += 1;
        self.nodes[slot] = node;

        let link_to = |other: u32| Link {
            nodes: [node, other],
            grade,
            cell,
        };
        for neighbour in [slot - pitch, slot - 1, slot + 1, slot + pitch] {
            if self.nodes[neighbour] != CLOSED {
                self.forest.join(link_to(self.nodes[neighbour]));
            }
        }
        for (end, end_node) in self.ends.into_iter().zip(ENDS) {
            if cell == end {
                self.forest.join(link_to(end_node));
            }
        }
    }
}
