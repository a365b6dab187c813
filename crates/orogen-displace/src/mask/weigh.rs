//! The weights of a mask, a row of points at a time.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Rect, Window};

use super::course::nearest;
use super::{Band, ErosionMap, Mask, Nearby, Scene, fade};
use crate::{Octaves, Perlin, Random};

/// Scales a noise of four octaves so that a sigmoid of it is spread about evenly.
const SPREAD: f32 = 4.6;

/// Points at one Z, from west to east.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    /// Their X.
    pub xs: &'a [f32],
    /// Their Z.
    pub z: f32,
    /// Their heights.
    pub heights: &'a [f32],
    /// If they are neighbouring samples, the heights around them, the spacing and the first sample.
    /// Without that, the ground counts as level.
    pub grid: Option<(&'a Heights, Vec2, UVec2)>,
}

impl Row<'_> {
    fn points(self) -> impl Iterator<Item = Vec2> {
        self.xs.iter().map(move |&x| Vec2::new(x, self.z))
    }

    fn of_samples(self, value: impl Fn(&Heights, Vec2, UVec2) -> f32) -> impl Iterator<Item = f32> {
        (0..self.xs.len() as u32).map(move |i| {
            self.grid.map_or(0.0, |(heights, spacing, first)| {
                value(heights, spacing, first + i * UVec2::X)
            })
        })
    }
}

impl Mask {
    /// The weights of a window. `heights` must reach [`Self::margin`] further, where the grid does.
    pub fn weigh(
        &self,
        heights: &Heights,
        lattice: Lattice,
        window: Window,
        scene: &Scene,
    ) -> Heights {
        if !self.reaches(lattice.rect(window), scene) {
            return Heights::filled(window, 0.0);
        }
        let (xs, zs) = lattice.axes(window);
        let mut weights = Vec::with_capacity(window.area());
        for (row, z) in window.rows().zip(zs) {
            let grid = Some((heights, lattice.spacing(), window.start.with_y(row)));
            weights.extend(self.weigh_row(
                Row {
                    xs: &xs,
                    z,
                    heights: heights.row_within(row, window),
                    grid,
                },
                scene,
            ));
        }
        Heights::new(window, weights)
    }

    /// The weights of a row.
    pub fn weigh_row(&self, row: Row, scene: &Scene) -> Vec<f32> {
        let eroded = |map: ErosionMap| {
            row.points()
                .map(move |at| scene.erosion[map as usize].stretched(at / scene.size))
        };
        let combine = |start: f32, join: fn(f32, f32) -> f32| {
            let weights = self.parts().iter().map(|part| part.weigh_row(row, scene));
            weights.fold(vec![start; row.xs.len()], |all, part| {
                all.into_iter().zip(part).map(|(a, b)| join(a, b)).collect()
            })
        };
        match *self {
            Self::Circle(_) | Self::Rectangle(_) | Self::Polygon(_) => self
                .area()
                .map(|area| area.weights(row.points(), 0.0))
                .unwrap_or_default(),
            Self::Road(ref nearby) | Self::River(ref nearby) => self.beside(nearby, row, scene),
            Self::Image { ref path } => {
                let image = &scene.images[path];
                row.points()
                    .map(|at| image.stretched(at / scene.size))
                    .collect()
            }
            Self::Noise {
                wavelength,
                cover,
                blend,
                seed,
            } => {
                let noise = Perlin::new(
                    &Random::new(scene.seed, &format!("mask {seed}")),
                    Octaves {
                        wavelength,
                        count: 4,
                        gain: 0.5,
                    },
                );
                let mut values = vec![0.0; row.xs.len()];
                noise.fill(row.xs, &vec![row.z; row.xs.len()], &mut values);
                let rank = |noise: f32| {
                    0.5 + 0.5 * (1.3 * SPREAD * noise)
                        / (1.0 + (SPREAD * noise) * (SPREAD * noise)).sqrt()
                };
                values
                    .into_iter()
                    .map(|noise| {
                        fade(
                            rank(noise).clamp(1e-6, 1.0) - (cover - blend * (1.0 - cover)),
                            blend,
                        )
                    })
                    .collect()
            }
            Self::Height(band) => band.weigh(row.heights.iter().copied()),
            Self::Slope(band) => band.weigh(row.of_samples(|heights, spacing, at| {
                libm::atanf(heights.gradient(at, spacing).length()).to_degrees()
            })),
            Self::Curvature {
                radius,
                above,
                below,
                blend,
            } => Band {
                above,
                below,
                blend,
            }
            .weigh(row.of_samples(|heights, spacing, at| {
                prominence(heights, at, curvature_reach(radius, spacing))
            })),
            Self::Flow(band) => band.weigh(eroded(ErosionMap::Flow)),
            Self::Wear(band) => band.weigh(eroded(ErosionMap::Wear)),
            Self::Deposit(band) => band.weigh(eroded(ErosionMap::Deposit)),
            Self::Value(weight) => vec![weight; row.xs.len()],
            Self::All(_) => combine(1.0, |a, b| a * b),
            Self::Any(_) => combine(0.0, f32::max),
            Self::Not(_) => combine(1.0, |a, b| a - b),
        }
    }

    fn beside(&self, &Nearby { within, blend, .. }: &Nearby, row: Row, scene: &Scene) -> Vec<f32> {
        let mut weights = vec![0f32; row.xs.len()];
        let ends = [row.xs.first(), row.xs.last()]
            .into_iter()
            .flatten()
            .map(|&x| Vec2::new(x, row.z));
        for (segment, half_width) in self.segments(Rect::around(ends), scene) {
            let Rect { min, max } = Rect::around(segment).grown(half_width + within + blend);
            let near =
                row.xs.partition_point(|&x| x < min.x)..row.xs.partition_point(|&x| x <= max.x);
            for (weight, &x) in weights[near.clone()].iter_mut().zip(&row.xs[near]) {
                *weight = weight.max(fade(
                    nearest(segment, Vec2::new(x, row.z)).1 - half_width - within,
                    blend,
                ));
            }
        }
        weights
    }
}

impl Band {
    fn weigh(self, values: impl Iterator<Item = f32>) -> Vec<f32> {
        let (low, high) = (
            self.above.unwrap_or(f32::NEG_INFINITY),
            self.below.unwrap_or(f32::INFINITY),
        );
        values
            .map(|value| fade((low - value).max(value - high), self.blend))
            .collect()
    }
}

pub(super) fn curvature_reach(radius: f32, spacing: Vec2) -> UVec2 {
    (radius / spacing + 0.5).as_uvec2().max(UVec2::ONE)
}

/// The height above the mean of four samples around. Near the border they close in, so a plane gives 0.
fn prominence(heights: &Heights, at: UVec2, reach: UVec2) -> f32 {
    let reach = reach
        .min(at - heights.window().start)
        .min(heights.window().end - 1 - at);
    let pair = |step: UVec2| heights.at(at - step) + heights.at(at + step);
    heights.at(at) - (pair(reach.with_y(0)) + pair(reach.with_x(0))) / 4.0
}
