//! The mean colour of the ground around each node, with what lies or stands on it.

use std::sync::LazyLock;

use glam::{UVec2, Vec3, Vec3Swizzles, Vec4};
use orogen_core::{Heights, Surface};
use orogen_export::gltf::EARTH;
use orogen_texture::{to_linear, to_srgb};
use serde::{Deserialize, Serialize};

use super::coverage::Coverage;
use super::nodes::NodeGrid;
use crate::grid::distant::DistantTile;
use crate::grid::part::Part;

/// Paving that lies more metres under the ground is in a tunnel.
const DEEPEST_PAVING: f32 = 1.0;

static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| to_linear(byte as u8)));

/// Each node's, in sRGB.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct NodeColors(Vec<[u8; 3]>);

impl NodeColors {
    /// From the colours of a tile's samples. Without any, the ground is bare earth.
    pub(super) fn new(grid: &NodeGrid, tile: &DistantTile) -> Self {
        if tile.colors.is_empty() {
            return Self(to_srgb(&[Vec4::from(EARTH).truncate()]).repeat(grid.nodes().area()));
        }
        let samples = NodeGrid::full(grid.window());
        let (table, window) = (&*LINEAR, samples.nodes());
        let color = |at| linear(table, tile.colors[window.index(at)]);
        let means = match &tile.shade {
            Some(shade) => grid.means(&samples, |at| color(at) * shade.nearest(at, window)),
            None => grid.means(&samples, color),
        };
        Self(to_srgb(&means))
    }

    /// Those of a `grid`, from those of the `parts` that fill it. Each has seen only its own side of
    /// a node that they share.
    pub(super) fn joined<'a>(
        grid: &NodeGrid,
        parts: impl Iterator<Item = (&'a NodeGrid, &'a Self)>,
    ) -> Self {
        let mut sums = vec![Vec4::ZERO; grid.nodes().area()];
        for (own, colors) in parts {
            for (index, node) in grid.nodes_of(own).samples().enumerate() {
                sums[grid.nodes().index(node)] += colors.linear(index).extend(1.0);
            }
        }
        let means: Vec<Vec3> = sums.iter().map(|sum| sum.truncate() / sum.w).collect();
        Self(to_srgb(&means))
    }

    /// The means around the nodes of a `coarser` grid than its `own`.
    pub(super) fn coarsened(&self, own: &NodeGrid, coarser: &NodeGrid) -> Self {
        let means = coarser.means(own, |node| self.linear(own.nodes().index(node)));
        Self(to_srgb(&means))
    }

    /// That of the node with this index, in linear light.
    #[inline]
    pub(super) fn linear(&self, node: usize) -> Vec3 {
        linear(&LINEAR, self.0[node])
    }

    /// Mixes some colours in: each comes after the index of its node, and before its share.
    pub(super) fn paint(&mut self, layers: impl Iterator<Item = (usize, Vec3, f32)>) {
        let mixed = |(node, color, share)| (node, self.linear(node).lerp(color, share));
        let (nodes, colors): (Vec<usize>, Vec<Vec3>) = layers.map(mixed).unzip();
        for (node, color) in nodes.into_iter().zip(to_srgb(&colors)) {
            self.0[node] = color;
        }
    }

    /// Paints the roads of a `tile`, where they are in the open.
    pub(super) fn pave(
        &mut self,
        grid: &NodeGrid,
        tile: &Part,
        heights: &Heights,
        paving: &[(Vec3, Surface)],
    ) {
        let spacing = tile.lattice.spacing();
        let patch = (grid.step() * spacing).min_element() / 2.0;
        let mut coverage = Coverage::new(grid);
        for (color, surface) in paving {
            for triangle in &surface.triangles {
                let corners = triangle.map(|vertex| surface.positions[vertex as usize]);
                for_each_patch(corners, patch, &mut |centre, area| {
                    let at = tile.window.start.as_dvec2() + (centre.xz() / spacing).as_dvec2();
                    if centre.y > heights.on_surface(at.as_vec2()) - DEEPEST_PAVING {
                        coverage.add(at, area / spacing.element_product(), *color);
                    }
                });
            }
        }
        let layers = coverage.layers();
        self.paint(layers.map(|(node, color, times)| (node, color, times.min(1.0))));
    }

    /// As many texels as the grid has nodes, but evenly spaced.
    pub(super) fn into_texels(self, grid: &NodeGrid) -> Vec<[u8; 3]> {
        if grid.is_even() {
            return self.0;
        }
        let (start, step) = (grid.window().start.as_dvec2(), grid.step().as_dvec2());
        let texel =
            |at: UVec2| grid.interpolate(start + step * at.as_dvec2(), |it| self.linear(it));
        to_srgb(&Vec::from_iter(grid.nodes().samples().map(texel)))
    }
}

#[inline]
fn linear(table: &[f32; 256], [red, green, blue]: [u8; 3]) -> Vec3 {
    let of = |byte: u8| table[usize::from(byte)];
    Vec3::new(of(red), of(green), of(blue))
}

/// Halves a triangle until no side is over `longest` metres, and visits the centre of each piece
/// that looks up, with the square metres that it covers.
fn for_each_patch(mut corners: [Vec3; 3], longest: f32, visit: &mut dyn FnMut(Vec3, f32)) {
    let length = |side: usize| (corners[side] - corners[(side + 1) % 3]).xz().length();
    let lengths = Vec3::new(length(0), length(1), length(2));
    corners.rotate_left(lengths.max_position());
    let [a, b, c] = corners;
    let area = (b - a).cross(c - a).y / 2.0;
    if area <= 0.0 {
        return;
    }
    if lengths.max_element() <= longest {
        return visit((a + b + c) / 3.0, area);
    }
    for_each_patch([a, a.midpoint(b), c], longest, visit);
    for_each_patch([a.midpoint(b), b, c], longest, visit);
}
