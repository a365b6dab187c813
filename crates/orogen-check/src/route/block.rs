//! Reduces a block of cells to a patch, by opening its cells from the gentlest to the steepest.

use glam::UVec2;
use orogen_core::Window;
use orogen_work::{Cancel, Cancelled};

use super::forest::{SpanningEdge, UnionFind};
use super::passage::OffMeshLink;
use super::patch::{BlockBorder, BlockTree, ENDS, STRIDE, count_nodes};
use super::walkable::Walkable;

/// In place of the node of a cell that cannot be walked on yet.
const CLOSED: u32 = u32::MAX;

/// The bits of a column or a row within a block.
const OFFSET_BITS: u32 = 10;

/// The most cells along a block's side.
pub(super) const LONGEST_SIDE: u32 = 1 << OFFSET_BITS;

/// Grades that are known to enclose the answer. Only the cells between them need sorting.
#[derive(Clone, Copy, Debug)]
pub(super) struct GradeRange {
    /// Every grade up to this counts as 0.
    pub(super) easy: f32,
    /// Steeper cells stay closed.
    pub(super) steepest: f32,
}

/// The patch of `cells`.
pub(super) fn reduce(
    walkable: Walkable,
    cells: Window,
    ends: [UVec2; 2],
    bracket: GradeRange,
    cancel: Cancel,
) -> Result<BlockTree, Cancelled> {
    let all_cells = walkable.ground.region().cells();
    let corners = Window {
        end: cells.end + 1,
        ..cells
    };
    let grades = walkable.survey(corners, cancel)?;
    let mut block = CellBlock::new(cells, all_cells, ends, walkable.passages);

    // Distances to this cell differ from those to the goal by a constant, and take fewer bits.
    let nearest_to_goal = ends[1].clamp(cells.start, cells.end - 1);
    let mut steep = Vec::new();
    for row in cells.rows() {
        cancel.check()?;
        let is_easy = |grade: &f32| *grade <= bracket.easy;
        let mut first = cells.start.with_y(row);
        for run in grades.row(row).chunk_by(|a, b| is_easy(a) == is_easy(b)) {
            if is_easy(&run[0]) {
                block.open(first, run.len(), 0.0);
            } else if bracket.steepest > bracket.easy {
                for (column, &grade) in (first.x..).zip(run) {
                    let cell = first.with_x(column);
                    if grade <= bracket.steepest {
                        let distance = cell.manhattan_distance(nearest_to_goal);
                        steep.push(SteepCell::new(grade, distance, cell - cells.start));
                    }
                }
            }
            first.x += run.len() as u32;
        }
    }
    steep.sort_unstable();
    for steep in steep.chunks(STRIDE) {
        cancel.check()?;
        for steep in steep {
            block.open(cells.start + steep.offset(), 1, steep.grade());
        }
    }
    Ok(BlockTree {
        borders: block.borders,
        links: block.forest.into_links(),
    })
}

/// A grade, a distance to the goal, a row and a column in one number, which sorts fast.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SteepCell(u64);

impl SteepCell {
    fn new(grade: f32, distance: u32, offset: UVec2) -> Self {
        let place = distance << (2 * OFFSET_BITS) | offset.y << OFFSET_BITS | offset.x;
        Self(u64::from(grade.to_bits()) << 32 | u64::from(place))
    }

    fn grade(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    /// Where it lies in its block.
    fn offset(self) -> UVec2 {
        let place = self.0 as u32;
        UVec2::new(place, place >> OFFSET_BITS) % LONGEST_SIDE
    }
}

/// Cells, of which the open ones are joined to their open neighbours.
struct CellBlock {
    cells: Window,
    /// The cells that hold the start, the goal or an end of a passage, each with its node.
    doors: Vec<(UVec2, u32)>,
    borders: Vec<BlockBorder>,
    /// The node of each cell, row by row, in a frame that holds the steps of the borders.
    nodes: Vec<u32>,
    next_node: u32,
    forest: UnionFind,
}

impl CellBlock {
    /// Closed `cells`, among `all_cells`.
    fn new(cells: Window, all_cells: Window, ends: [UVec2; 2], passages: &[OffMeshLink]) -> Self {
        let pitch = cells.width() + 2;
        let rows = cells.size().y as usize + 2;
        let mut borders = Vec::new();
        let mut nodes = vec![CLOSED; pitch * rows];
        let mut add = |border: BlockBorder, first_slot: usize, stride: usize| {
            let first_node = count_nodes(&borders);
            for step in 0..border.steps {
                nodes[first_slot + step as usize * stride] = first_node + step;
            }
            borders.push(border);
        };
        if cells.start.y > all_cells.start.y {
            add(BlockBorder::north_of(cells.start.y, cells), 1, 1);
        }
        if cells.end.y < all_cells.end.y {
            let last_row = (rows - 1) * pitch;
            add(BlockBorder::north_of(cells.end.y, cells), last_row + 1, 1);
        }
        if cells.start.x > all_cells.start.x {
            add(BlockBorder::west_of(cells.start.x, cells), pitch, pitch);
        }
        if cells.end.x < all_cells.end.x {
            add(
                BlockBorder::west_of(cells.end.x, cells),
                2 * pitch - 1,
                pitch,
            );
        }

        let mut doors: Vec<(UVec2, u32)> = ends.into_iter().zip(ENDS).collect();
        for (number, &OffMeshLink(mouths)) in passages.iter().enumerate() {
            for mouth in mouths.into_iter().filter(|&mouth| cells.contains(mouth)) {
                doors.push((mouth, count_nodes(&borders)));
                borders.push(BlockBorder::across_passage(number));
            }
        }

        let terminals = count_nodes(&borders);
        Self {
            cells,
            doors,
            borders,
            nodes,
            next_node: terminals,
            forest: UnionFind::new(terminals + cells.area() as u32, terminals),
        }
    }

    /// Opens so many cells from `first` eastwards, as one node. No open cell may be steeper.
    #[inline]
    fn open(&mut self, first: UVec2, count: usize, grade: f32) {
        let pitch = self.cells.width() + 2;
        let framed = first - self.cells.start + 1;
        let slot = framed.y as usize * pitch + framed.x as usize;
        let node = self.next_node;
        self.next_node += 1;
        self.nodes[slot..][..count].fill(node);

        let link_to = |other: u32| SpanningEdge {
            nodes: [node, other],
            grade,
            cell: first,
        };
        let sides = [
            (slot - pitch, count),
            (slot - 1, 1),
            (slot + count, 1),
            (slot + pitch, count),
        ];
        for (start, length) in sides {
            let mut last = CLOSED;
            for &neighbour in &self.nodes[start..][..length] {
                if neighbour != last && neighbour != CLOSED {
                    self.forest.join(link_to(neighbour));
                }
                last = neighbour;
            }
        }
        for &(door, door_node) in &self.doors {
            if door.y == first.y && door.x.wrapping_sub(first.x) < count as u32 {
                self.forest.join(link_to(door_node));
            }
        }
    }
}
