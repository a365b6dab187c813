//! The rock's vertices, each on an edge of a voxel that runs from rock to air.

use glam::{UVec2, Vec3, Vec3Swizzles};
use orogen_core::Window;
use orogen_mask::mix;
use orogen_normals::Normals;

use crate::field::{Field, bilinear};
use crate::ramp;

/// The share of an edge that a vertex keeps from its ends, so that no two coincide.
const INSET: f32 = 0.03;
/// The metres from the ground between which a solid's own material takes over.
const LINING_DEPTHS: (f32, f32) = (0.05, 0.7);
/// Unchanged ground may carry a road, a prop or a shore. It keeps within so many metres at every
/// level of detail.
const GROUND_TOLERANCE: f32 = 0.02;

/// An edge of a voxel, from a node along +X, +Y or +Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edge {
    pub(crate) column: UVec2,
    pub(crate) layer: i32,
    pub(crate) axis: u8,
}

impl Edge {
    fn ends(self) -> [(UVec2, i32); 2] {
        let end = match self.axis {
            0 => (self.column + UVec2::X, self.layer),
            1 => (self.column, self.layer + 1),
            _ => (self.column + UVec2::Y, self.layer),
        };
        [(self.column, self.layer), end]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Vertex {
    /// In the world, until the mesh is finished.
    pub(crate) position: Vec3,
    /// That of one which the ground or another tile has too, or which lies on unchanged ground.
    pub(crate) normal: Option<Vec3>,
    /// From 0 on the ground and on crags, to 1 where a solid's own materials cover it.
    pub(crate) own: f32,
    pub(crate) lining: Option<[u8; 2]>,
    pub(crate) daylight: f32,
    /// The most metres by which any level of detail may miss it.
    pub(crate) tolerance: f32,
}

impl Vertex {
    /// One in the middle of a polygon.
    pub(crate) fn amid(corners: impl ExactSizeIterator<Item = Self> + Clone) -> Self {
        let share = 1.0 / corners.len() as f32;
        let mean = |value: fn(Self) -> f32| corners.clone().map(value).sum::<f32>() * share;
        let first = corners
            .clone()
            .next()
            .expect("a polygon has corners")
            .position;
        let offsets: Vec3 = corners.clone().map(|it| it.position - first).sum();
        let normals: Option<Vec3> = corners.clone().map(|it| it.normal).sum();
        Self {
            position: first + share * offsets,
            normal: normals.and_then(Vec3::try_normalize),
            own: mean(|it| it.own),
            lining: corners.clone().find_map(|it| it.lining),
            daylight: mean(|it| it.daylight),
            tolerance: corners.map(|it| it.tolerance).fold(f32::INFINITY, f32::min),
        }
    }
}

/// Makes the vertices of one tile.
pub(crate) struct VertexMaker<'a> {
    pub(crate) field: Field<'a>,
    /// The tile's samples.
    samples: Window,
    /// Those of the height field, at a sample more on each side.
    normals: Vec<Vec3>,
}

impl<'a> VertexMaker<'a> {
    pub(crate) fn new(field: Field<'a>, samples: Window, method: Normals) -> Self {
        let lattice = field.voxels.lattice;
        let window = samples.grown(1, lattice.samples);
        Self {
            normals: orogen_normals::grid::normals(field.heights, lattice, window, method),
            field,
            samples,
        }
    }

    pub(crate) fn on_edge(&mut self, edge: Edge) -> Vertex {
        let voxels = self.field.voxels;
        let ends = edge.ends();
        let nodes = ends.map(|(column, layer)| self.field.node(column, layer));
        let exact = nodes[0].value / (nodes[0].value - nodes[1].value);
        let share = exact.clamp(INSET, 1.0 - INSET);
        let [from, to] = ends.map(|(column, layer)| {
            let column = self.field.column(column);
            let at = column.at.extend(voxels.height(layer)).xzy();
            (at, column.ground, column.gradient)
        });
        let ground = mix(from.1, to.1, share);
        let rise = (from.2 + share * (to.2 - from.2)).length();
        let mut vertex = Vertex {
            position: from.0 + share * (to.0 - from.0),
            normal: None,
            own: 0.0,
            lining: None,
            daylight: 1.0,
            tolerance: f32::INFINITY,
        };
        if nodes[0].is_plain && nodes[1].is_plain {
            vertex.position.y = ground;
            vertex.normal = Some(self.ground_normal(ends.map(|end| end.0), share));
            vertex.tolerance = GROUND_TOLERANCE;
            return vertex;
        }

        let nearer = usize::from(share > 0.5);
        let owner = [nearer, 1 - nearer].map(|end| Some((ends[end].0, nodes[end].slice?)));
        if let Some((column, slice)) = owner[0].or(owner[1]) {
            let owner = &self.field.column(column).slices[usize::from(slice)];
            let off_ground = (vertex.position.y - ground).abs() / (1.0 + rise * rise).sqrt();
            vertex.own = ramp(off_ground, LINING_DEPTHS.0, LINING_DEPTHS.1);
            vertex.lining = Some(owner.piece.lining);
            vertex.daylight = owner.slice.daylight(ground - vertex.position.y);
            vertex.tolerance = owner.slice.tolerance();
        }
        if self.is_on_seam(edge) {
            let [first, last] = ends.map(|(column, layer)| self.gradient(column, layer));
            vertex.normal = Some((first + share * (last - first)).normalize_or(Vec3::Y));
        }
        vertex
    }

    /// Over a sample it is that one's, bit for bit.
    fn ground_normal(&self, columns: [UVec2; 2], share: f32) -> Vec3 {
        let voxels = self.field.voxels;
        let window = self.samples.grown(1, voxels.lattice.samples);
        let of_sample = |sample| self.normals[window.index(sample)];
        if columns[0] == columns[1] && columns[0] % voxels.per_cell == UVec2::ZERO {
            return of_sample(columns[0] / voxels.per_cell);
        }
        let [first, last] = columns.map(|column| {
            let (cell, across) = voxels.locate(column);
            bilinear(cell, across, of_sample)
        });
        (first + share * (last - first)).normalize_or(Vec3::Y)
    }

    fn is_on_seam(&self, edge: Edge) -> bool {
        let per_cell = self.field.voxels.per_cell;
        let borders = [self.samples.start, self.samples.end - 1].map(|it| it * per_cell);
        let [from, to] = edge.ends().map(|end| end.0);
        let lies_in = |border: UVec2| (from.cmpeq(border) & to.cmpeq(border)).any();
        borders.into_iter().any(lies_in)
    }

    /// Which way the field rises at a node, by central differences.
    fn gradient(&mut self, column: UVec2, layer: i32) -> Vec3 {
        let last = self.field.voxels.last_column();
        let mut value = |column, layer| self.field.node(column, layer).value;
        let [east, south] = [UVec2::X, UVec2::Y].map(|step| {
            value((column + step).min(last), layer) - value(column.saturating_sub(step), layer)
        });
        let up = value(column, layer + 1) - value(column, layer - 1);
        Vec3::new(east, up, south).normalize_or_zero()
    }
}
