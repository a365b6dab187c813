//! The vertices of a window of a grid.

use glam::{UVec2, Vec2, Vec3};
use orogen_core::{Heights, Lattice, Surface, Window};
use orogen_normals::Normals;

use crate::{Level, Triangulation, UvTransform, normal_map, skirt};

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
        Self {
            lattice,
            window,
            heights: heights.crop(window).rebased(),
            normals,
        }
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

    /// A level's surface, with normals, a set of texture coordinates for each of `uvs`, and its skirt.
    /// `colors` is empty, or has one for each sample.
    pub fn surface(&self, level: Level, uvs: &[UvTransform], colors: &[[u16; 4]]) -> Surface {
        let Level {
            mesh, skirt: depth, ..
        } = level;
        let origin = self.lattice.position(self.window.start);
        // A patch is no longer than its distance from the terrain's edge, unless it starts there.
        // So this difference is exact, and adding the origin gives the same sum in every patch.
        let ground = |sample| self.lattice.position(sample) - origin;
        let uv_set = |transform: &UvTransform| {
            self.project(
                &mesh,
                |sample| transform.apply(self.lattice.precise_position(sample)),
                |uv, _| uv,
            )
        };
        let mut surface = Surface {
            positions: self.project(&mesh, ground, |at, height| Vec3::new(at.x, height, at.y)),
            normals: self.gather(&mesh, &self.normals),
            uvs: uvs.iter().map(uv_set).collect(),
            colors: self.gather(&mesh, colors),
            triangles: mesh.triangles,
            ..Surface::default()
        };
        if depth > 0.0 {
            skirt::hang(&mut surface, &mesh.vertices, self.window.size() - 1, depth);
        }
        surface
    }

    /// The tangent-space normal map that makes `mesh` shade like the full surface: a texel a sample.
    pub fn normal_map(&self, mesh: &Triangulation) -> Vec<[u8; 3]> {
        normal_map::bake(&self.normals, self.heights.window(), mesh)
    }

    /// Each vertex's value among `values`, which is empty or has one for each sample.
    fn gather<T: Copy>(&self, mesh: &Triangulation, values: &[T]) -> Vec<T> {
        if mesh.is_complete || values.is_empty() {
            return values.to_vec();
        }
        mesh.vertices
            .iter()
            .map(|&at| values[self.heights.window().index(at)])
            .collect()
    }

    /// A `value` for each vertex, from its `place` and its height. A place's `x` depends on the
    /// column alone and its `y` on the row alone, so they are tabulated.
    fn project<T>(
        &self,
        mesh: &Triangulation,
        place: impl Fn(UVec2) -> Vec2,
        value: impl Fn(Vec2, f32) -> T,
    ) -> Vec<T> {
        let xs: Vec<f32> = self
            .window
            .columns()
            .map(|column| place(UVec2::new(column, 0)).x)
            .collect();
        let ys: Vec<f32> = self
            .window
            .rows()
            .map(|row| place(UVec2::new(0, row)).y)
            .collect();
        let mut values = Vec::with_capacity(mesh.vertices.len());
        if mesh.is_complete {
            for (&y, heights) in ys.iter().zip(self.heights.values().chunks(xs.len())) {
                values.extend(
                    xs.iter()
                        .zip(heights)
                        .map(|(&x, &height)| value(Vec2::new(x, y), height)),
                );
            }
        } else {
            let place = |at: UVec2| Vec2::new(xs[at.x as usize], ys[at.y as usize]);
            values.extend(
                mesh.vertices
                    .iter()
                    .map(|&at| value(place(at), self.heights.at(at))),
            );
        }
        values
    }
}
