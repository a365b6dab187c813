//! One level of the pyramid on which a landscape is grown.

use glam::{IVec2, UVec2, Vec2};
use orogen_core::{Lattice, Window};
use orogen_displace::{Octaves, Perlin, Random};
use serde::Serialize;

use super::maths::min;
use super::padded_grid::PaddedGrid;
use super::scaling::blurred;
use crate::flood::RING;

/// Brings the spread of one octave of Perlin's noise to about 1.
const NOISE_SCALE: f32 = 5.3;

/// Level 0 is the control grid, and each level has half the spacing of the one before. Levels below
/// 0 may reach a little past the terrain's far edges.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Tier {
    pub(crate) level: i32,
    pub(crate) lattice: Lattice,
    control: Lattice,
    seed: u64,
}

impl Tier {
    pub(crate) fn new(control: Lattice, level: i32, seed: u64) -> Self {
        let lattice = if level >= 0 {
            control.refined(level as u32)
        } else {
            let stride = 1 << -level;
            let cells = (control.cells() + stride - 1) / stride;
            Lattice {
                size: control.spacing() * (cells * stride).as_vec2(),
                samples: cells + 1,
            }
        };
        Self {
            level,
            lattice,
            control,
            seed,
        }
    }

    pub(crate) fn at_level(self, level: i32) -> Self {
        Self::new(self.control, level, self.seed)
    }

    pub(crate) fn finer(self) -> Self {
        self.at_level(self.level + 1)
    }

    pub(crate) fn coarser(self) -> Self {
        self.at_level(self.level - 1)
    }

    pub(crate) fn whole(self) -> Window {
        self.lattice.whole()
    }

    /// The side of a square as large as a cell, in metres. A very long cell counts as shorter,
    /// since steps that suited its length would overshoot across it.
    pub(crate) fn cell(self) -> f32 {
        let spacing = self.lattice.spacing();
        min(
            spacing.element_product().sqrt(),
            1.5 * spacing.min_element(),
        )
    }

    /// One over the metres to each neighbour.
    pub(crate) fn nearness(self) -> [f32; 8] {
        RING.map(|step| (IVec2::from(step).as_vec2() * self.lattice.spacing()).length_recip())
    }

    /// The samples of the coarser tier that `window` is made from, with `margin` more around them.
    pub(crate) fn parents(self, window: Window, margin: u32) -> Window {
        let parents = Window {
            start: window.start / 2,
            end: window.end / 2 + UVec2::ONE,
        };
        parents.grown(margin, self.coarser().lattice.samples)
    }

    /// Noise with a spread of about 1, and features about so many cells across.
    pub(crate) fn noise(self, window: Window, purpose: &str, cells: f32) -> PaddedGrid {
        let purpose = format!("{purpose} {}", self.level);
        let octaves = Octaves {
            wavelength: cells * self.cell(),
            count: 1,
            gain: 1.0,
        };
        self.fractal(window, &purpose, octaves)
    }

    /// Noise that is the same on every tier.
    pub(crate) fn fractal(self, window: Window, purpose: &str, octaves: Octaves) -> PaddedGrid {
        let noise = Perlin::new(
            &Random::new(self.seed, &format!("landscape {purpose}")),
            octaves,
        );
        let (xs, _) = self.lattice.axes(window);
        let mut zs = vec![0.0; xs.len()];
        PaddedGrid::from_rows(window, |row, values| {
            zs.fill(self.lattice.z(row));
            noise.fill_shaped(&xs, &zs, values, |noise| NOISE_SCALE * noise);
        })
    }

    /// Lowers `heights` to a `bowl`, which takes the offset from `middle`, out to `reach` metres.
    #[inline(always)]
    pub(crate) fn scoop(
        self,
        heights: &mut PaddedGrid,
        middle: UVec2,
        reach: f32,
        bowl: impl Fn(Vec2) -> f32,
    ) {
        let spacing = self.lattice.spacing();
        let reach = (reach / spacing).as_uvec2() + 1;
        let around = Window {
            start: middle.saturating_sub(reach),
            end: (middle + reach + 1).min(heights.window().end),
        };
        for row in around.rows() {
            let south = (row as f32 - middle.y as f32) * spacing.y;
            let first = heights.index(around.start.with_y(row));
            let west = around.start.x as i32 - middle.x as i32;
            let values = &mut heights.cells_mut()[first..][..around.width()];
            for (column, height) in values.iter_mut().enumerate() {
                let east = (west + column as i32) as f32 * spacing.x;
                *height = min(*height, bowl(Vec2::new(east, south)));
            }
        }
    }

    /// A grid of the whole tier, under a bell whose spread is so many metres.
    pub(crate) fn blurred(self, grid: &PaddedGrid, spread: f32) -> PaddedGrid {
        blurred(grid, spread / self.lattice.spacing())
    }

    /// The rise for each metre, in the steepest direction. `heights` must be sloping.
    pub(crate) fn grades(self, heights: &PaddedGrid) -> PaddedGrid {
        let per_step = 0.5 / self.lattice.spacing();
        PaddedGrid::stencil(
            [heights],
            [heights],
            #[inline(always)]
            |_, [ring]| {
                let east = (ring[0] - ring[4]) * per_step.x;
                let south = (ring[2] - ring[6]) * per_step.y;
                (east * east + south * south).sqrt()
            },
        )
    }
}
