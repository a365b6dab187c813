//! One relief, made ready for rays: its ground, its water, and how much sky each sample sees.

use glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_bake::sketch::Relief;
use orogen_core::{Heights, Rect, Window};
use rayon::prelude::*;

use super::marks::TrackDecals;
use crate::trace::HeightPyramid;

/// The cells of the coarser ground over which finer ground bends to meet it.
const JOIN: f32 = 8.0;
/// The distances at which the horizon is looked for, in samples.
const HORIZON_STEPS: [i32; 4] = [1, 4, 14, 48];

pub(super) struct LandGeometry<'a> {
    pub(super) relief: &'a Relief,
    pub(super) ground: HeightPyramid,
    pub(super) water: Option<HeightPyramid>,
    pub(super) marks: TrackDecals,
    /// The metres along a cell's longer side.
    pub(super) cell: f32,
    /// At each sample, the rise for each metre along X and Z, and the share of the sky.
    shading: Vec<Vec3>,
}

/// The four samples around a place, each with its weight there.
pub(super) struct Bilinear([(usize, f32); 4]);

impl<'a> LandGeometry<'a> {
    /// All of a relief, apart from the cells that lie within `finer` ground.
    pub(super) fn coarse(relief: &'a Relief, finer: Rect) -> Self {
        Self::new(relief, relief.heights.clone(), finer)
    }

    /// A relief whose rim lies on the `coarse` one, wherever that goes on beyond it.
    pub(super) fn fine(relief: &'a Relief, coarse: &LandGeometry) -> Self {
        let (own, all) = (relief.rect(), coarse.relief.rect());
        let inner = all.grown(-coarse.cell / 2.0);
        let min = Vec2::select(own.min.cmpgt(inner.min), own.min, Vec2::NEG_INFINITY);
        let max = Vec2::select(own.max.cmplt(inner.max), own.max, Vec2::INFINITY);
        let heights = Heights::from_fn(relief.lattice.whole(), |sample| {
            let at = relief.origin + relief.lattice.position(sample);
            let cells_within = (at - min).min(max - at).min_element() / coarse.cell;
            let own = relief.heights.at(sample);
            let bend = (1.0 - (cells_within - 1.0) / JOIN).min(1.0);
            if bend > 0.0 {
                own + bend * (coarse.ground.height(at) - own)
            } else {
                own
            }
        });
        Self::new(relief, heights, Rect::NOWHERE)
    }

    fn new(relief: &'a Relief, heights: Heights, finer: Rect) -> Self {
        let (whole, spacing) = (relief.lattice.whole(), relief.lattice.spacing());
        let is_own = |cell: UVec2| {
            let corner = relief.origin + cell.as_vec2() * spacing;
            !(finer.contains(corner) && finer.contains(corner + spacing))
        };
        let has_ground = |cell| is_own(cell) && !relief.is_open[whole.index(cell)];
        let has_water = |cell| {
            let mut corners = Window::square(cell, 2).samples();
            is_own(cell) && corners.any(|corner| relief.depths.at(corner) > 0.0)
        };
        let shading = shading(&heights, spacing);
        let is_wet = relief.depths.range().1 > 0.0;
        let (ground, water) = rayon::join(
            || HeightPyramid::new(heights, relief.origin, spacing, has_ground),
            || {
                is_wet.then(|| {
                    HeightPyramid::new(water_levels(relief), relief.origin, spacing, has_water)
                })
            },
        );
        Self {
            relief,
            ground,
            water,
            marks: TrackDecals::new(relief),
            cell: spacing.max_element(),
            shading,
        }
    }

    /// A place in the world, counted in samples.
    pub(super) fn sample(&self, at: Vec2) -> Vec2 {
        (at - self.relief.origin) / self.relief.lattice.spacing()
    }

    pub(super) fn corners(&self, at: Vec2) -> Bilinear {
        let lattice = self.relief.lattice;
        let at = self.sample(at).clamp(Vec2::ZERO, lattice.cells().as_vec2());
        let cell = at.as_uvec2().min(lattice.cells() - 1);
        let Vec2 { x, y } = at - cell.as_vec2();
        let north = lattice.whole().index(cell);
        let south = north + lattice.samples.x as usize;
        Bilinear([
            (north, (1.0 - x) * (1.0 - y)),
            (north + 1, x * (1.0 - y)),
            (south, (1.0 - x) * y),
            (south + 1, x * y),
        ])
    }

    /// The ground's smooth normal, and its share of the sky.
    pub(super) fn normal_and_openness(&self, corners: &Bilinear) -> (Vec3, f32) {
        let parts = corners
            .0
            .map(|(sample, weight)| weight * self.shading[sample]);
        let mixed: Vec3 = parts.into_iter().sum();
        (Vec3::new(-mixed.x, 1.0, -mixed.y).normalize(), mixed.z)
    }

    /// The height of the ground, or of the water over it.
    pub(super) fn top(&self, at: Vec2) -> f32 {
        self.ground.height(at) + self.relief.depths.on_surface(self.sample(at))
    }

    /// The metres that the water falls for each metre, at a wet place.
    pub(super) fn fall(&self, at: Vec2) -> f32 {
        let Some(water) = &self.water else {
            return 0.0;
        };
        let step = 0.1 * self.cell;
        let rises = Vec2::AXES.map(|axis| water.height(at + step * axis) - water.height(at));
        Vec2::from(rises).length() / step
    }

    /// Takes some of the sky from the ground within `radius` of something that stands on it.
    pub(super) fn shelter(&mut self, at: Vec3, radius: f32) {
        let covered = (radius / self.cell).min(1.0);
        for (sample, weight) in self.corners(at.xz()).0 {
            self.shading[sample].z *= 1.0 - 0.6 * weight * covered * covered;
        }
    }
}

impl Bilinear {
    #[inline]
    pub(super) fn mix(&self, value: impl Fn(usize) -> f32) -> f32 {
        let parts = self
            .0
            .iter()
            .map(|&(sample, weight)| weight * value(sample));
        parts.sum()
    }
}

/// The water's level at each wet sample. At a dry one it runs on level into the bank.
fn water_levels(relief: &Relief) -> Heights {
    let level = |sample| relief.heights.at(sample) + relief.depths.at(sample);
    let is_wet = |sample: &UVec2| relief.depths.at(*sample) > 0.0;
    Heights::from_fn(relief.lattice.whole(), |sample| {
        if is_wet(&sample) {
            return level(sample);
        }
        let around = Window::square(sample, 1).grown(1, relief.lattice.samples);
        let levels = around.samples().filter(is_wet).map(level);
        levels.fold(level(sample) - 0.01, f32::min)
    })
}

fn shading(heights: &Heights, spacing: Vec2) -> Vec<Vec3> {
    let window = heights.window();
    let row = |row| {
        window.columns().map(move |column| {
            let sample = UVec2::new(column, row);
            let gradient = heights.gradient(sample, spacing);
            gradient.extend(openness(heights, sample, spacing))
        })
    };
    window.rows().into_par_iter().flat_map_iter(row).collect()
}

/// The share of the sky above the horizon, which is sought in eight directions.
fn openness(heights: &Heights, sample: UVec2, spacing: Vec2) -> f32 {
    const WAYS: [[i32; 2]; 8] = [
        [1, 0],
        [1, 1],
        [0, 1],
        [-1, 1],
        [-1, 0],
        [-1, -1],
        [0, -1],
        [1, -1],
    ];
    let last = heights.window().end.as_ivec2() - 1;
    let own = heights.at(sample);
    let mut hidden = 0.0;
    for way in WAYS.map(IVec2::from) {
        let mut steepest = 0.0;
        for steps in HORIZON_STEPS {
            let other = (sample.as_ivec2() + steps * way).max(IVec2::ZERO).min(last);
            let rise = (heights.at(other.as_uvec2()) - own) * (1.0 / steps as f32);
            steepest = if rise > steepest { rise } else { steepest };
        }
        let run_squared = (way.as_vec2() * spacing).length_squared();
        hidden += steepest / (steepest * steepest + run_squared).sqrt();
    }
    1.0 - hidden / WAYS.len() as f32
}
