//! Things that are too small to draw, as the share of the ground that they hide and their colour.

use glam::{DVec2, UVec2, Vec2, Vec3, Vec4};
use orogen_core::Window;

use super::nodes::NodeGrid;

pub(super) struct Coverage<'a> {
    grid: &'a NodeGrid,
    /// For each node, the cells of the terrain that things hide, in w, and their colours times those.
    sums: Vec<Vec4>,
}

impl<'a> Coverage<'a> {
    pub(super) fn new(grid: &'a NodeGrid) -> Self {
        Self {
            grid,
            sums: vec![Vec4::ZERO; grid.nodes().area()],
        }
    }

    /// Adds a thing at a fractional sample, which hides the `area` of so many cells of the terrain.
    pub(super) fn add(&mut self, at: DVec2, area: f32, color: Vec3) {
        let (cell, place) = self.grid.cell(at);
        let centre = cell.as_vec2() + place;
        // It is spread as a tent, of about its own width but at least to the nearest nodes.
        let radius = (area.sqrt() / self.grid.step()).max(Vec2::ONE);
        let nodes = self.grid.nodes();
        let reached = Window {
            start: (centre - radius).ceil().as_uvec2(),
            end: ((centre + radius).as_uvec2() + 1).min(nodes.end),
        };
        let weight = |node: UVec2| {
            let tent = 1.0 - (node.as_vec2() - centre).abs() / radius;
            tent.max(Vec2::ZERO).element_product()
        };
        let total: f32 = reached.samples().map(weight).sum();
        for node in reached.samples() {
            self.sums[nodes.index(node)] += area * weight(node) / total * color.extend(1.0);
        }
    }

    /// Each node that has any, with their mean colour and with how many times they would cover its
    /// ground if none overlapped.
    pub(super) fn layers(&self) -> impl Iterator<Item = (usize, Vec3, f32)> {
        let nodes = self.grid.nodes().samples().zip(&self.sums).enumerate();
        let covered = nodes.filter(|(_, (_, sum))| sum.w > 0.0);
        covered.map(|(index, (node, sum))| {
            let ground = self.grid.extent(node).element_product();
            (index, sum.truncate() / sum.w, sum.w / ground)
        })
    }
}
