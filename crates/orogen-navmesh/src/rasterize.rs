//! Finds the floors in a block's cells.
//!
//! Most cells lie under one triangle of the terrain, and are filled a row at a time. Only the others
//! keep a list of what they meet.

use std::ops::Range;

use glam::{DVec3, IVec2};

use crate::agent::Agent;
use crate::body::Role;
use crate::column::{self, Hit, Side};
use crate::face::Face;
use crate::grid::{CellGrid, CellRect};
use crate::storeys::{MOST_STOREYS, Mark, Storey, Storeys, flagged};

/// The most steep cells in a line that are stepped over.
const WIDEST_STEP: usize = 2;

/// The floors of `rect`. Solid `triangles` must come before the others.
pub(crate) fn rasterize(
    triangles: impl Iterator<Item = ([DVec3; 3], Role)>,
    rect: CellRect,
    grid: &CellGrid,
    agent: &Agent,
) -> Storeys {
    let mut raster = Raster {
        rect,
        top: Storey::empty(rect),
        has_hits: vec![false; rect.area()],
        hits: Vec::new(),
    };
    let max_grade = agent.max_grade();
    for (corners, role) in triangles {
        let face = Face::new(corners.map(|corner| grid.to_cells(corner)));
        if role.is_solid() {
            raster.add_solid(&face, role, face.is_gentle(max_grade, grid.cell));
        } else {
            raster.add_cover(&face, role, agent);
        }
    }
    let mut all = raster.into_storeys(agent);
    for storey in &mut all {
        allow_steps(storey, rect, grid, agent);
        for (height, mark) in storey.heights.iter_mut().zip(&storey.marks) {
            *height = if mark.is_floor() { *height } else { f32::NAN };
        }
    }
    Storeys {
        rect,
        max_rise: agent.max_rise(grid.cell.max_element()),
        all,
    }
}

struct Raster {
    rect: CellRect,
    /// The first triangle of the terrain that faces up in each cell.
    top: Storey,
    has_hits: Vec<bool>,
    /// All else that lies in the cells.
    hits: Vec<Hit>,
}

impl Raster {
    fn add_solid(&mut self, face: &Face, role: Role, is_gentle: bool) {
        let (side, mark) = match (face.is_facing_up, is_gentle) {
            (true, true) => (Side::GentleTop, Mark::Ground),
            (true, false) => (Side::SteepTop, Mark::Steep),
            (false, _) => (Side::Under, Mark::None),
        };
        let may_be_top = role == Role::Terrain && face.is_facing_up;
        face.spans(self.rect, |z, columns| {
            let height = face.heights_in_row(z);
            let cells = self.indices(z, &columns);
            let is_free = |free, &mark: &Mark| free & (mark == Mark::None);
            if may_be_top && self.top.marks[cells.clone()].iter().fold(true, is_free) {
                self.top.marks[cells.clone()].fill(mark);
                for (x, top) in columns.zip(&mut self.top.heights[cells]) {
                    *top = height(x);
                }
            } else {
                for (x, cell) in columns.zip(cells) {
                    self.add_hit(cell, [height(x); 2], side, role);
                }
            }
        });
        if role != Role::Terrain && !is_gentle {
            face.touched_cells(self.rect, |cell, heights| {
                self.add_hit(self.rect.index(cell), heights, Side::Wall, role);
            });
        }
    }

    fn add_cover(&mut self, face: &Face, role: Role, agent: &Agent) {
        face.spans(self.rect, |z, columns| {
            let height = face.heights_in_row(z);
            for (cell, x) in self.indices(z, &columns).zip(columns) {
                if self.has_hits[cell] {
                    self.add_hit(cell, [height(x); 2], Side::GentleTop, role);
                } else {
                    let depth = height(x) - self.top.heights[cell];
                    let mark = &mut self.top.marks[cell];
                    *mark = column::covered(*mark, role, depth, agent);
                }
            }
        });
    }

    fn indices(&self, z: i32, columns: &Range<i32>) -> Range<usize> {
        let first = self.rect.index(IVec2::new(columns.start, z));
        first..first + columns.len()
    }

    fn add_hit(&mut self, cell: usize, [low, high]: [f32; 2], side: Side, role: Role) {
        self.has_hits[cell] = true;
        self.hits.push(Hit {
            cell: cell as u32,
            low,
            high,
            side,
            role,
        });
    }

    fn into_storeys(mut self, agent: &Agent) -> Vec<Storey> {
        self.hits.sort_unstable_by_key(|hit| hit.cell);
        let mut storeys = vec![self.top];
        let mut column = Vec::new();
        for hits in self.hits.chunk_by(|a, b| a.cell == b.cell) {
            let cell = hits[0].cell as usize;
            column.clear();
            column.extend_from_slice(hits);
            column.extend(take_top(&mut storeys[0], cell));
            let kind = |hit: &Hit| (hit.side, hit.role);
            column.sort_unstable_by(|a, b| a.low.total_cmp(&b.low).then(kind(a).cmp(&kind(b))));
            column::floors(&column, agent, |storey, height, mark| {
                if storey >= MOST_STOREYS || mark == Mark::None {
                    return;
                }
                while storeys.len() <= storey {
                    storeys.push(Storey::empty(self.rect));
                }
                storeys[storey].heights[cell] = height;
                storeys[storey].marks[cell] = mark;
            });
        }
        storeys
    }
}

fn take_top(top: &mut Storey, cell: usize) -> Option<Hit> {
    let side = match std::mem::replace(&mut top.marks[cell], Mark::None) {
        Mark::None => return None,
        Mark::Steep => Side::SteepTop,
        Mark::Ground | Mark::Road | Mark::Shallows => Side::GentleTop,
    };
    Some(Hit {
        cell: cell as u32,
        low: top.heights[cell],
        high: top.heights[cell],
        side,
        role: Role::Terrain,
    })
}

/// Makes floors of the steep cells of a kerb, or of a sliver between gentle triangles.
fn allow_steps(storey: &mut Storey, rect: CellRect, grid: &CellGrid, agent: &Agent) {
    let Storey { heights, marks } = storey;
    let mut steps = Vec::new();
    for (stride, cell_side) in [(1, grid.cell.x), (rect.size().x as usize, grid.cell.y)] {
        let rises: [f32; WIDEST_STEP] =
            std::array::from_fn(|width| agent.max_rise((width + 2) as f64 * cell_side));
        let pairs = marks.iter().zip(&marks[stride..]);
        let is_foot: Vec<bool> = pairs
            .map(|(mark, &next)| mark.is_floor() & (next == Mark::Steep))
            .collect();
        // A line that wraps to the next row lies too deep in the apron to matter.
        for foot in flagged(&is_foot) {
            let line = (foot..marks.len()).step_by(stride).skip(1);
            let mut ends = line.clone().skip(1).zip(rises);
            let Some((end, rise)) = ends.find(|&(end, _)| marks[end] != Mark::Steep) else {
                continue;
            };
            if marks[end].is_floor() && (heights[end] - heights[foot]).abs() <= rise {
                let mark = marks[foot].max(marks[end]);
                steps.extend(line.take_while(|&cell| cell < end).map(|cell| (cell, mark)));
            }
        }
    }
    for (cell, mark) in steps {
        marks[cell] = marks[cell].max(mark);
    }
}
