//! Few triangles for open water: a block is halved until each part is dry, one cell, or a slab of
//! still water over an even bed. A slab is a fan to every vertex on its sides, so no side cracks.

use glam::{UVec2, Vec2};
use orogen_core::Window;
use orogen_mask::mix;

use super::sheet::{Sheet, Vertex};

/// How far a slab's bed may stray from an even one: in metres, and as a share of its depth.
const DEPTH_ERROR: f32 = 0.05;
const DEPTH_ERROR_SHARE: f32 = 0.05;

/// A rectangle of cells, by the samples at its north-west and south-east corners.
#[derive(Clone, Copy)]
struct SlabCandidate {
    first: UVec2,
    last: UVec2,
}

pub(super) fn triangles(sheet: &Sheet) -> Vec<[Vertex; 3]> {
    let window = sheet.window;
    let whole = SlabCandidate {
        first: window.start,
        last: window.end - 1,
    };
    let mut is_vertex = vec![false; window.area()];
    for at in whole.rim() {
        is_vertex[window.index(at)] = true;
    }
    let mut triangles = Vec::new();
    let mut slabs = Vec::new();
    let mut open = vec![whole];
    while let Some(patch) = open.pop() {
        if !sheet.covers_any(patch.window()) {
            continue;
        }
        if patch.last == patch.first + 1 {
            sheet.add_cell(patch.first, &mut triangles);
        } else if is_slab(sheet, patch) {
            slabs.push(patch);
        } else {
            open.extend(patch.quarters());
            continue;
        }
        for corner in patch.corners() {
            is_vertex[window.index(corner)] = true;
        }
    }
    for slab in slabs {
        let middle = sheet.vertex(slab.middle());
        let rim = slab.rim().filter(|&at| is_vertex[window.index(at)]);
        let rim: Vec<Vertex> = rim.map(|at| sheet.vertex(at)).collect();
        for (index, &vertex) in rim.iter().enumerate() {
            triangles.push([middle, vertex, rim[(index + 1) % rim.len()]]);
        }
    }
    triangles
}

fn is_slab(sheet: &Sheet, patch: SlabCandidate) -> bool {
    let size = patch.last - patch.first;
    let surface = sheet.sample(patch.first).surface;
    if size.min_element() < 2 || surface.flow != Vec2::ZERO {
        return false;
    }
    let [north_west, south_west, south_east, north_east] =
        patch.corners().map(|at| sheet.depth(at));
    let is_even = |at: UVec2| {
        let share = (at - patch.first).as_vec2() / size.as_vec2();
        let north = mix(north_west, north_east, share.x);
        let even = mix(north, mix(south_west, south_east, share.x), share.y);
        let depth = sheet.depth(at);
        sheet.covers(at)
            && sheet.sample(at).surface == surface
            && (depth - even).abs() <= DEPTH_ERROR + DEPTH_ERROR_SHARE * depth
    };
    // The middle is the likeliest to fail, which spares reading the rest.
    is_even(patch.middle()) && patch.window().samples().all(is_even)
}

impl SlabCandidate {
    fn window(self) -> Window {
        Window {
            start: self.first,
            end: self.last + 1,
        }
    }

    fn middle(self) -> UVec2 {
        (self.first + self.last) / 2
    }

    /// Counter-clockwise from above.
    fn corners(self) -> [UVec2; 4] {
        let Self { first, last } = self;
        [first, first.with_y(last.y), last, last.with_y(first.y)]
    }

    /// The samples on its sides, counter-clockwise from above.
    fn rim(self) -> impl Iterator<Item = UVec2> {
        let Self { first, last } = self;
        let west = (first.y..last.y).map(move |row| first.with_y(row));
        let south = (first.x..last.x).map(move |column| last.with_x(column));
        let east = (first.y + 1..=last.y).map(move |row| last.with_y(row));
        let north = (first.x + 1..=last.x).map(move |column| first.with_x(column));
        west.chain(south).chain(east.rev()).chain(north.rev())
    }

    /// Four parts, or two if it is one cell wide.
    fn quarters(self) -> impl Iterator<Item = Self> {
        let middle = self.middle();
        let quarters = self.corners().map(|corner| Self {
            first: corner.min(middle),
            last: corner.max(middle),
        });
        let has_cells = |quarter: &Self| quarter.first.cmplt(quarter.last).all();
        quarters.into_iter().filter(has_cells)
    }
}
