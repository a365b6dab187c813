//! The triangles of a far tile, by Garland and Heckbert's greedy insertion of its nodes.

use std::collections::HashMap;

use glam::{DVec3, UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Lattice, Surface};
use orogen_mesh::{Triangulation, drape, hang_skirt, insert_greedily};
use orogen_work::{Cancel, Cancelled};

use super::border::FarBorder;
use super::fit::{FarFace, FarVertex, Targets};
use super::ground::CoarseGround;
use super::summary::QuadSummary;

/// The most triangles, apart from those of the skirt.
const MOST_TRIANGLES: usize = 8192;
/// A sum of a few heights is rounded by less than this share of the greatest.
const FLOAT_ERROR: f32 = 4.0 * f32::EPSILON;

pub(super) struct FarMesh<'a> {
    summary: &'a QuadSummary,
    pub(super) lattice: Lattice,
    /// Its samples are counted from the far tile's first.
    triangulation: Triangulation,
    /// One for each of those.
    pub(super) vertices: Vec<FarVertex>,
    /// The depth of its skirt, in metres.
    pub(super) skirt: f32,
    /// The metres by which writing it may move a vertex along each axis.
    rounding: Vec3,
}

impl<'a> FarMesh<'a> {
    /// Its positions will be rounded to multiples of `quantization`, if there is one.
    pub(super) fn new(
        summary: &'a QuadSummary,
        lattice: Lattice,
        quantization: Option<f32>,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let ground = &summary.ground;
        let grid = &ground.grid;
        let waters = summary.water.as_ref().map(|water| water.meshed(grid));
        let targets = Targets::new(ground, &waters.unwrap_or_default(), texel(ground, lattice));

        let farthest = lattice.rect(grid.window()).max;
        let greatest = Vec3::new(farthest.x, ground.range.farthest_from(0.0), farthest.y);
        let rounding = FLOAT_ERROR * greatest + quantization.unwrap_or(0.0) / 2.0;
        let sideways = (rounding.xz() / lattice.spacing()).max_element();
        let border = FarBorder::new(&targets, &summary.sides, sideways, rounding.y);

        let start = grid.window().start;
        let vertex = |sample: UVec2| {
            let node = grid.node(start + sample);
            let lift = is_on_border(ground, node).then(|| border.lifts[&node]);
            targets.vertex(node, lift.unwrap_or(0.0))
        };
        let worst = |corners: [UVec2; 3]| {
            let (excess, node) = worst_node(&targets, corners.map(vertex))?;
            Some((excess, grid.sample(node) - start))
        };
        let on_border = border.lifts.keys().map(|&node| grid.sample(node) - start);
        let on_border: Vec<UVec2> = on_border.collect();
        let triangulation = insert_greedily(&on_border, MOST_TRIANGLES, worst, cancel)?;
        Ok(Self {
            summary,
            lattice,
            vertices: triangulation.vertices.iter().copied().map(vertex).collect(),
            triangulation,
            skirt: border.skirt,
            rounding,
        })
    }

    pub(super) fn ground(&self) -> &CoarseGround {
        &self.summary.ground
    }

    /// Numbers in [`Self::vertices`], counter-clockwise from above.
    pub(super) fn triangles(&self) -> &[[u32; 3]] {
        &self.triangulation.triangles
    }

    pub(super) fn corners(&self, triangle: [u32; 3]) -> [FarVertex; 3] {
        triangle.map(|vertex| self.vertices[vertex as usize])
    }

    /// From the far tile's origin.
    pub(super) fn position(&self, vertex: FarVertex) -> Vec3 {
        let grid = &self.ground().grid;
        let origin = self.lattice.position(grid.window().start);
        let at = self.lattice.position(grid.sample(vertex.node)) - origin;
        Vec3::new(at.x, vertex.height, at.y)
    }

    /// No sample is more metres above or below it as it is written, and no texel is wider.
    pub(super) fn error(&self) -> f32 {
        let of_triangle = |&triangle: &[u32; 3]| {
            let corners = self.corners(triangle);
            let [a, b, c] = corners.map(|corner| self.position(corner));
            let normal = (b - a).cross(c - a);
            let of_rounding = 2.0 * self.rounding.dot(normal.abs()) / normal.y;
            let nodes = corners.map(|corner| corner.node);
            self.ground().error_under(nodes, Vec3::new(a.y, b.y, c.y)) + of_rounding
        };
        let errors = self.triangles().iter().map(of_triangle);
        errors.fold(texel(self.ground(), self.lattice), f32::max)
    }

    /// With normals and the skirt.
    pub(super) fn surface(&self) -> Surface {
        let vertices = self.vertices.iter();
        let mut surface = Surface {
            positions: vertices.clone().map(|&it| self.position(it)).collect(),
            normals: vertices.map(|it| self.normal(it.node)).collect(),
            triangles: self.triangles().to_vec(),
            ..Surface::default()
        };
        let last = self.ground().grid.window().cells().size();
        let samples = &self.triangulation.vertices;
        hang_skirt(&mut surface, samples, last, self.skirt, None);
        surface
    }

    fn normal(&self, node: UVec2) -> Vec3 {
        let grid = &self.ground().grid;
        let reach = grid.step().max_element() as u32;
        let coarse = self.ground().gradient(node);
        let gradient = (self.summary.sides).true_across(coarse, grid.sample(node), reach);
        let slope = gradient / self.lattice.spacing();
        Vec3::new(-slope.x, 1.0, -slope.y).normalize()
    }

    /// Its height at each of some `places` of the world. Those beside it take that of its border.
    pub(super) fn heights_at(
        &self,
        places: &[Vec2],
        cancel: Cancel,
    ) -> Result<Vec<f32>, Cancelled> {
        let window = self.ground().grid.window();
        let rect = self.lattice.rect(window);
        let places: Vec<Vec2> = places
            .iter()
            .map(|it| it.clamp(rect.min, rect.max))
            .collect();
        let samples = self.triangulation.vertices.iter();
        let heights: HashMap<_, _> = samples.zip(&self.vertices).collect();
        let vertex = |sample: UVec2| {
            let at = self.lattice.position(window.start + sample).as_dvec2();
            DVec3::new(at.x, heights[&sample].height.into(), at.y)
        };
        let draped = drape(&places, &self.triangulation, vertex, 0.0, cancel)?.into_iter();
        Ok(draped
            .map(|it| it.expect("the mesh covers its rectangle"))
            .collect())
    }
}

/// The metres from one node to the next.
fn texel(ground: &CoarseGround, lattice: Lattice) -> f32 {
    (ground.grid.step() * lattice.spacing()).max_element()
}

fn is_on_border(ground: &CoarseGround, node: UVec2) -> bool {
    node.min_element() == 0 || node.cmpeq(ground.grid.nodes().end - 1).any()
}

/// The node that a triangle misses most, with its excess, if that is too much and can be mended.
fn worst_node(targets: &Targets, corners: [FarVertex; 3]) -> Option<(f32, UVec2)> {
    let face = FarFace::new(corners);
    let nodes = corners.map(|corner| corner.node);
    let mut worst = None;
    let mut most = 1.0;
    targets.ground.grid.cover(nodes, |node, weights| {
        let excess = targets.excess(&face, node, weights.into());
        if excess > most && !nodes.contains(&node) && !is_on_border(targets.ground, node) {
            most = excess;
            worst = Some((excess, node));
        }
    });
    worst
}
