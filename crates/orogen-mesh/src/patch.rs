//! The vertices of a window of a grid.

use glam::{UVec2, Vec2, Vec3};
use orogen_core::{Heights, Lattice, Openings, Surface, Window};
use orogen_normals::Normals;
use orogen_work::{Cancel, Cancelled};

use crate::cutout::Cutout;
use crate::detail::Lod;
use crate::lighting::Lighting;
use crate::planes::Planes;
use crate::rounding::Rounding;
use crate::triangulation::Triangulation;
use crate::uv::UvTransform;
use crate::{draping, normal_map, skirt};

/// The samples that are taken between two looks at whether to stop.
const BAND_SAMPLES: u32 = 1 << 19;

/// A mesh with more vertices is hardly a tile, so other threads may be idle.
const MOST_ON_ONE_THREAD: usize = 1 << 19;

/// A window of a grid with the full surface's normals, from which meshes take their vertices.
#[derive(Clone, Debug)]
pub struct GridPatch {
    lattice: Lattice,
    window: Window,
    heights: Heights,
    normals: Vec<Vec3>,
    openings: Option<Openings>,
    /// The cells whose corners every mesh has.
    kept: Option<Openings>,
}

impl GridPatch {
    /// How many samples around its window a patch reads.
    pub const MARGIN: u32 = orogen_normals::grid::MARGIN;

    /// The patch for `window`. `heights` must reach [`Self::MARGIN`] further, where the grid does.
    pub fn new(
        heights: &Heights,
        lattice: Lattice,
        window: Window,
        method: Normals,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let mut values = Vec::with_capacity(window.area());
        let mut normals = Vec::with_capacity(window.area());
        for band in window.bands(BAND_SAMPLES.div_ceil(window.size().x)) {
            cancel.check()?;
            let first = normals.len();
            normals.resize(first + band.area(), Vec3::ZERO);
            orogen_normals::grid::fill(heights, lattice, band, method, &mut normals[first..]);
            for row in band.rows() {
                values.extend_from_slice(heights.row_within(row, band));
            }
        }
        Ok(Self {
            lattice,
            window,
            heights: Heights::new(window, values).rebased(),
            normals,
            openings: None,
            kept: None,
        })
    }

    /// The same patch with holes. `openings` must reach one cell further, where the grid does.
    #[must_use]
    pub fn with_holes(self, openings: Option<Openings>) -> Self {
        Self { openings, ..self }
    }

    /// The same patch, whose meshes all have the corners of some cells. `kept` must reach as far as
    /// holes do, and those must have been given.
    #[must_use]
    pub fn keeping(mut self, kept: Option<Openings>) -> Self {
        if kept.is_some() && self.openings.is_none() {
            self.openings = Some(Openings::closed(self.window));
        }
        Self { kept, ..self }
    }

    /// What its meshes must leave out, and keep.
    pub fn holes(&self) -> Option<Cutout<'_>> {
        let openings = self.openings.as_ref()?;
        Some(Cutout::new(openings, self.window.start).keeping(self.kept.as_ref()))
    }

    /// Its samples in the grid.
    pub fn window(&self) -> Window {
        self.window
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

    /// What keeps its meshes lit rightly on `planes`, which must be those of its window.
    pub fn lighting<'a>(&'a self, planes: &'a Planes) -> Lighting<'a> {
        Lighting::new(planes, &self.normals)
    }

    /// A level's surface, with normals, texture coordinates for each of `uvs`, and its skirt.
    /// `colors` is empty, or has one for each sample.
    pub fn surface(&self, level: Lod, uvs: &[UvTransform], colors: &[[u16; 4]]) -> Surface {
        let mesh = level.mesh;
        let mut surface = self.vertices(&mesh, uvs, colors);
        surface.triangles = mesh.triangles;
        if level.skirt > 0.0 {
            let last = self.window.size() - 1;
            skirt::hang_skirt(
                &mut surface,
                &mesh.vertices,
                last,
                level.skirt,
                self.holes(),
            );
        }
        surface
    }

    /// The height of `mesh`, as it is written, at each of some points of the world that lie on it.
    pub fn drape(
        &self,
        points: &[Vec2],
        mesh: &Triangulation,
        rounding: Option<Rounding>,
        cancel: Cancel,
    ) -> Result<Vec<Option<f32>>, Cancelled> {
        let exact = |sample: UVec2| {
            let at = self.lattice.position(self.window.start + sample);
            Vec3::new(at.x, self.heights.at(sample), at.y).as_dvec3()
        };
        let vertex = |sample| match rounding {
            Some(rounding) => rounding.rounded(&self.heights, sample),
            None => exact(sample),
        };
        // Rounding may take the mesh's edge away from under a point.
        let reach = rounding.map_or(0.0, |rounding| rounding.step);
        let mut draped = draping::drape(points, mesh, vertex, reach, cancel)?;
        if let Some(openings) = &self.openings {
            for (height, at) in draped.iter_mut().zip(points) {
                height.take_if(|_| openings.is_open((at / self.lattice.spacing()).as_uvec2()));
            }
        }
        Ok(draped)
    }

    /// The tangent-space normal map that shades `mesh` like the full surface: a texel a sample.
    pub fn normal_map(&self, mesh: &Triangulation) -> Vec<[u8; 3]> {
        normal_map::bake(&self.normals, self.heights.window(), mesh)
    }

    /// A surface with no triangles yet.
    fn vertices(&self, mesh: &Triangulation, uvs: &[UvTransform], colors: &[[u16; 4]]) -> Surface {
        let mut surface = Surface::default();
        let mut place = || surface.positions = self.positions(mesh);
        let mut map = || surface.uvs = uvs.iter().map(|&uv| self.uv_set(mesh, uv)).collect();
        let mut shade = || {
            surface.normals = self.gather(mesh, &self.normals);
            surface.colors = self.gather(mesh, colors);
        };
        if mesh.vertices.len() > MOST_ON_ONE_THREAD {
            rayon::join(|| rayon::join(place, map), shade);
        } else {
            place();
            map();
            shade();
        }
        surface
    }

    fn positions(&self, mesh: &Triangulation) -> Vec<Vec3> {
        let origin = self.lattice.position(self.window.start);
        // A patch is no longer than its distance from the terrain's edge, unless it starts there.
        // So this difference is exact, and adding the origin gives the same sum in every patch.
        let ground = |sample| self.lattice.position(sample) - origin;
        self.project(mesh, ground, |at, height| Vec3::new(at.x, height, at.y))
    }

    fn uv_set(&self, mesh: &Triangulation, transform: UvTransform) -> Vec<Vec2> {
        let uv = |sample| transform.apply(self.lattice.precise_position(sample));
        self.project(mesh, uv, |uv, _| uv)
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
        let x_of = |column| place(UVec2::new(column, 0)).x;
        let y_of = |row| place(UVec2::new(0, row)).y;
        let xs: Vec<f32> = self.window.columns().map(x_of).collect();
        let ys: Vec<f32> = self.window.rows().map(y_of).collect();
        if !mesh.is_complete {
            let value_at = |&at: &UVec2| {
                let place = Vec2::new(xs[at.x as usize], ys[at.y as usize]);
                value(place, self.heights.at(at))
            };
            return mesh.vertices.iter().map(value_at).collect();
        }
        let mut values = Vec::with_capacity(mesh.vertices.len());
        for (&y, heights) in ys.iter().zip(self.heights.values().chunks(xs.len())) {
            let row = xs.iter().zip(heights);
            values.extend(row.map(|(&x, &height)| value(Vec2::new(x, y), height)));
        }
        values
    }
}
