//! The vertices of a window of a grid.

use glam::{UVec2, Vec2, Vec3};
use orogen_core::{Heights, Lattice, Surface, Window};
use orogen_normals::Normals;

use crate::UvTransform;

/// Triangles over some of a patch's samples.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Triangulation {
    /// The samples used, counted from the patch's first.
    pub vertices: Vec<UVec2>,
    /// Numbers in `vertices`, counter-clockwise from above.
    pub triangles: Vec<[u32; 3]>,
}

impl Triangulation {
    /// Every sample of a grid, each cell cut from north-east to south-west.
    pub fn full(samples: UVec2) -> Self {
        let (columns, whole) = (samples.x, Window::whole(samples));
        let mut vertices = Vec::with_capacity(whole.area());
        let mut cells = Vec::with_capacity(whole.area());
        for row in whole.rows() {
            vertices.extend(whole.columns().map(|column| UVec2::new(column, row)));
        }
        for row in 0..samples.y - 1 {
            let corners = row * columns..(row + 1) * columns - 1;
            cells.extend(
                corners.map(|at| {
                    [[at, at + columns, at + 1], [at + 1, at + columns, at + columns + 1]]
                }),
            );
        }
        Self { vertices, triangles: cells.into_flattened() }
    }
}

/// A window of a grid with the full surface's normals, from which meshes take their vertices.
#[derive(Clone, Debug)]
pub struct Patch {
    lattice: Lattice,
    window: Window,
    heights: Heights,
    normals: Vec<Vec3>,
}

impl Patch {
    /// How many samples around its window a patch reads.
    pub const MARGIN: u32 = orogen_normals::grid::MARGIN;

    /// The patch for `window`. `heights` must reach [`Self::MARGIN`] further, where the grid does.
    pub fn new(heights: &Heights, lattice: Lattice, window: Window, method: Normals) -> Self {
        let normals = orogen_normals::grid::normals(heights, lattice, window, method);
        Self { lattice, window, heights: heights.crop(window).rebased(), normals }
    }

    /// The heights, counted from the patch's first sample.
    pub fn heights(&self) -> &Heights {
        &self.heights
    }

    /// The world position that the vertices are relative to.
    pub fn origin(&self) -> Vec3 {
        let corner = self.lattice.position(self.window.start);
        Vec3::new(corner.x, 0.0, corner.y)
    }

    /// The surface of a triangulation, with normals and a set of texture coordinates for each of `uvs`.
    pub fn surface(&self, mesh: Triangulation, uvs: &[UvTransform]) -> Surface {
        let origin = self.lattice.position(self.window.start);
        // A patch is no longer than its distance from the terrain's edge, unless it starts there.
        // So this difference is exact, and adding the origin gives the same sum in every patch.
        let ground = self.by_axis(|sample| self.lattice.position(sample) - origin);
        let index = |&at: &UVec2| self.heights.window().index(at);
        let position = |at: &UVec2| {
            let ground = ground(at);
            Vec3::new(ground.x, self.heights.values()[index(at)], ground.y)
        };
        let uv_set = |transform: &UvTransform| {
            let uv = self.by_axis(|sample| transform.apply(self.lattice.precise_position(sample)));
            mesh.vertices.iter().map(uv).collect()
        };
        Surface {
            positions: mesh.vertices.iter().map(position).collect(),
            normals: mesh.vertices.iter().map(|at| self.normals[index(at)]).collect(),
            uvs: uvs.iter().map(uv_set).collect(),
            triangles: mesh.triangles,
            ..Surface::default()
        }
    }

    /// Tabulates a function whose `x` depends on the column alone and whose `y` on the row alone.
    fn by_axis(&self, value: impl Fn(UVec2) -> Vec2) -> impl Fn(&UVec2) -> Vec2 {
        let xs: Vec<f32> =
            self.window.columns().map(|column| value(UVec2::new(column, 0)).x).collect();
        let ys: Vec<f32> = self.window.rows().map(|row| value(UVec2::new(0, row)).y).collect();
        move |at| Vec2::new(xs[at.x as usize], ys[at.y as usize])
    }
}
