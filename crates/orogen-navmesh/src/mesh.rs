//! One tile of a navmesh.

use std::collections::HashMap;

use glam::{IVec2, Vec2, Vec3};
use orogen_core::Surface;
use serde::{Deserialize, Serialize};

use crate::grid::CellRect;

/// Triangles that meet their neighbours corner to corner, also those of the next tile.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Navmesh {
    pub(crate) tile: CellRect,
    /// Counter-clockwise from above.
    pub(crate) triangles: Vec<([Vertex; 3], Area)>,
}

/// What an agent walks on, for a path finder's costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Area {
    /// All else.
    Ground,
    /// A road, with its bridges and tunnels.
    Road,
    /// Water that can be waded.
    Shallows,
}

/// A corner of a cell, on one storey.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Vertex {
    pub(crate) corner: IVec2,
    pub(crate) height: f32,
}

/// It is equal for equal vertices.
pub(crate) type VertexKey = (i32, i32, u32);

impl Vertex {
    pub(crate) fn key(self) -> VertexKey {
        (self.corner.x, self.corner.y, self.height.to_bits())
    }
}

impl Area {
    /// In the order of a file's primitives.
    pub const ALL: [Self; 3] = [Self::Ground, Self::Road, Self::Shallows];

    /// That of its glTF material.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ground => "ground",
            Self::Road => "road",
            Self::Shallows => "shallows",
        }
    }
}

impl Navmesh {
    /// The positions and triangles of one area, from the tile's corner. The tile's far sides lie
    /// exactly at `size`.
    pub fn surface(&self, area: Area, size: Vec2) -> Surface {
        let mut surface = Surface::default();
        let mut numbers = HashMap::new();
        for (corners, _) in self.triangles.iter().filter(|(_, own)| *own == area) {
            let number = |vertex: Vertex| {
                *numbers.entry(vertex.key()).or_insert_with(|| {
                    let share =
                        (vertex.corner - self.tile.min).as_dvec2() / self.tile.size().as_dvec2();
                    let at = (share * size.as_dvec2()).as_vec2();
                    surface.positions.push(Vec3::new(at.x, vertex.height, at.y));
                    surface.positions.len() as u32 - 1
                })
            };
            let triangle = corners.map(number);
            surface.triangles.push(triangle);
        }
        surface
    }
}
