//! The size of a tile's mesh, before it is made.

use glam::UVec2;
use orogen_mesh::Detail;

pub(super) struct MeshSize {
    pub(super) vertices: u64,
    pub(super) triangles: u64,
}

impl MeshSize {
    /// The most that a tile of so many samples can have.
    pub(super) fn of_tile(samples: UVec2, detail: Detail) -> Self {
        let regular = |step: u32| {
            let cells = (samples - 1).map(|cells| cells.div_ceil(step)).as_u64vec2();
            Self {
                vertices: (cells + 1).element_product(),
                triangles: 2 * cells.element_product(),
            }
        };
        match detail {
            Detail::Step(step) => regular(step),
            Detail::MaxError(_) => regular(1),
            Detail::Triangles(budget) => {
                let full = regular(1);
                Self {
                    vertices: full.vertices.min(u64::from(budget) / 2 + 2),
                    triangles: full.triangles.min(budget.into()),
                }
            }
        }
    }
}
