//! The surfaces that a perspective view draws.

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_bake::Cancel;
use orogen_bake::sketch::{Relief, TrackKind};
use orogen_core::blur::blur;
use orogen_core::{Heights, Lattice, Surface, Window};
use orogen_mesh::Patch;
use orogen_normals::Normals;

use crate::tracks::{Strip, strips};

const STONE: Vec3 = Vec3::new(0.36, 0.32, 0.25);
const SOIL: Vec3 = Vec3::new(0.075, 0.06, 0.05);
const SHALLOWS: Vec3 = Vec3::new(0.08, 0.36, 0.38);
const DEEPS: Vec3 = Vec3::new(0.012, 0.075, 0.16);

/// A surface with a colour, and a share of the sky, at each vertex.
pub(crate) struct Land {
    pub(crate) surface: Surface,
    pub(crate) colors: Vec<Vec3>,
    pub(crate) openness: Vec<f32>,
}

pub(crate) fn plain(surface: &Surface) -> Land {
    let count = surface.positions.len();
    Land {
        surface: surface.clone(),
        colors: vec![STONE; count],
        openness: vec![1.0; count],
    }
}

/// The colour of a sample, seen through any water over it. A hole is black.
pub(crate) fn color(relief: &Relief, sample: usize) -> Vec3 {
    if relief.is_open[sample] {
        return Vec3::ZERO;
    }
    let ground = relief.colors.get(sample).copied().unwrap_or(STONE);
    let metres = relief.depths.values()[sample];
    let depth = metres / relief.lattice.size.max_element();
    ground
        .lerp(SHALLOWS, (depth * 1500.0).min(1.0))
        .lerp(DEEPS, depth / (depth + 0.006))
}

/// A grid as a block that is cut out of the ground.
pub(crate) fn block(relief: &Relief) -> Land {
    let lattice = relief.lattice;
    let heights = flooded(relief);
    let patch = Patch::new(
        &heights,
        lattice,
        lattice.whole(),
        Normals::Smooth,
        Cancel::NEVER,
    )
    .expect("nothing cancels it");
    let mut surface = patch.surface(patch.every_sample(), &[], &[]);
    let base = heights.range().0 - 0.02 * lattice.size.max_element();
    add_walls(&mut surface, lattice, base);

    let samples = 0..lattice.whole().area();
    let mut colors: Vec<Vec3> = samples.map(|sample| color(relief, sample)).collect();
    colors.resize(surface.positions.len(), SOIL);
    let mut openness = openness(&heights, lattice);
    openness.resize(surface.positions.len(), 1.0);
    let mut land = Land {
        surface,
        colors,
        openness,
    };
    for strip in strips(relief) {
        land.add_strip(&strip, &heights, lattice);
    }
    land
}

impl Land {
    /// Lays a strip at its own height, or on the coarse `ground` where that would hide it.
    fn add_strip(&mut self, strip: &Strip, ground: &Heights, lattice: Lattice) {
        let clearance = match strip.kind {
            TrackKind::Tunnel => return,
            TrackKind::Stream => 0.1,
            TrackKind::Road | TrackKind::Bridge => 0.25,
        };
        let spacing = lattice.spacing();
        let first = self.surface.positions.len() as u32;
        self.surface.triangles.extend(strip.triangles(first));
        for &[left, right] in &strip.sections {
            let under = |at: Vec3| ground.on_surface(at.xz() / spacing);
            let middle = under(left.midpoint(right)).max(left.y);
            for end in [left, right] {
                let at = end.xz().clamp(Vec2::ZERO, lattice.size);
                let height = under(end).max(middle) + clearance * spacing.max_element();
                self.surface.positions.push(Vec3::new(at.x, height, at.y));
                self.surface.normals.push(Vec3::Y);
                self.colors.push(strip.color);
                self.openness.push(1.0);
            }
        }
    }
}

/// The heights of the ground, or of the water over it.
fn flooded(relief: &Relief) -> Heights {
    let mut heights = relief.heights.clone();
    for (height, depth) in heights.values_mut().iter_mut().zip(relief.depths.values()) {
        *height += depth;
    }
    heights
}

/// Ground that lies below its surroundings sees less of the sky.
fn openness(heights: &Heights, lattice: Lattice) -> Vec<f32> {
    let mut openness = vec![1.0; heights.values().len()];
    for share in [0.008, 0.04] {
        let radius = share * lattice.size.max_element();
        let in_samples = (radius / lattice.spacing()).min(Vec2::splat(128.0));
        let around = blur(heights, lattice.whole(), in_samples);
        for (sample, open) in openness.iter_mut().enumerate() {
            let depth = around.values()[sample] - heights.values()[sample];
            *open *= (1.0 - 2.0 * depth / radius).clamp(0.5, 1.1);
        }
    }
    openness
}

/// Adds a wall down to `base` along each side of a surface that has a vertex for every sample.
fn add_walls(surface: &mut Surface, lattice: Lattice, base: f32) {
    let whole = lattice.whole();
    let last = lattice.cells();
    let row = |row| Window::new(whole.columns(), row..row + 1);
    let column = |column| Window::new(column..column + 1, whole.rows());
    let sides = [
        (row(0), Vec3::NEG_Z),
        (row(last.y), Vec3::Z),
        (column(0), Vec3::NEG_X),
        (column(last.x), Vec3::X),
    ];
    for (side, normal) in sides {
        for sample in side.samples() {
            let top = surface.positions[whole.index(sample)];
            let at = surface.positions.len() as u32;
            surface.positions.extend([top, top.with_y(base)]);
            surface.normals.extend([normal; 2]);
            if sample != side.start {
                surface.triangles.push([at - 2, at - 1, at]);
                surface.triangles.push([at, at - 1, at + 1]);
            }
        }
    }
}
