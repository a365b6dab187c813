//! The cells between the rock and the height field.
//!
//! Each is a fan around its centre, which lies on its diagonal, so the fan is that cell's ground. A
//! side has the rock's vertices where a rock cell lies beyond it, and otherwise only its two samples.

use glam::{IVec2, UVec2, Vec2, Vec3Swizzles};

use crate::cells::{RockCells, SIDES};
use crate::extraction::Extraction;
use crate::field::ground_at;
use crate::vertex::{Edge, Vertex};

/// Where each of the [`SIDES`] starts.
const CORNERS: [UVec2; 4] = [UVec2::ZERO, UVec2::Y, UVec2::ONE, UVec2::X];

pub(crate) fn add(extraction: &mut Extraction, cells: &RockCells, cell: UVec2) {
    let per_cell = extraction.maker.field.voxels.per_cell;
    let mut polygon = Vec::new();
    let mut corners = Vec::new();
    for (number, side) in SIDES.into_iter().enumerate() {
        let first = (cell + CORNERS[number]) * per_cell;
        let along = CORNERS[(number + 1) % 4].as_ivec2() - CORNERS[number].as_ivec2();
        corners.push(on_ground(extraction, first));
        if cells.has_rock_beside(cell, side) {
            for step in 0..per_cell as i32 {
                let column = first.wrapping_add_signed(step * along);
                polygon.push(on_ground(extraction, column));
                add_crossings(extraction, column, along, &mut polygon);
            }
        } else {
            polygon.push(corners[number]);
        }
    }

    let vertices = &extraction.mesh.vertices;
    let mut middle = Vertex::amid(corners.iter().map(|&it| vertices[it as usize]));
    let height = ground_at(extraction.maker.field.heights, cell, Vec2::splat(0.5));
    middle.position = middle.position.xz().extend(height).xzy();
    extraction.fan(middle, &polygon);
}

/// The vertex where a column meets the ground.
fn on_ground(extraction: &mut Extraction, column: UVec2) -> u32 {
    let layer = layer_under_ground(extraction, column);
    extraction.vertex(Edge {
        column,
        layer,
        axis: 1,
    })
}

/// Adds the vertices where the ground passes a layer, on the way from a column to the next.
fn add_crossings(extraction: &mut Extraction, from: UVec2, along: IVec2, polygon: &mut Vec<u32>) {
    let to = from.wrapping_add_signed(along);
    let [first, last] = [from, to].map(|column| layer_under_ground(extraction, column));
    let rising = first + 1..=last;
    let falling = (last + 1..=first).rev();
    for layer in rising.chain(falling) {
        polygon.push(extraction.vertex(Edge {
            column: from.min(to),
            layer,
            axis: if along.x == 0 { 2 } else { 0 },
        }));
    }
}

fn layer_under_ground(extraction: &mut Extraction, column: UVec2) -> i32 {
    let field = &mut extraction.maker.field;
    let ground = field.column(column).ground;
    field.voxels.layer_under(ground)
}
