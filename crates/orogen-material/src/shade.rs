//! Shade maps: what the baked colour adds to the plain mix of materials, as a small image.
//!
//! A texel is the mean of the samples around its place, under a tent filter. That depends on the
//! place alone, so two maps agree along the border that they share.

use glam::{DVec2, UVec2, Vec3, Vec4};
use orogen_core::{Heights, Lattice, Window};
use orogen_texture::variation;

use crate::Palette;
use crate::occlusion::{ambient_occlusion, occlusion_margin};

/// The byte that stands for a factor of 1.
pub const SHADE_ONE: f32 = 128.0;

/// The most cells from one texel to the next, on a fine grid and on a coarse one.
const FINE_STRIDE: u32 = 4;
const COARSE_STRIDE: u32 = 2;
/// The metres between a coarse grid's samples are more than this.
const FINE_SPACING: f32 = 2.5;
/// The filter's radius, in strides.
const RADIUS: f64 = 0.75;

/// The texels of one shade map. Those at its corners lie on the corners of its ground.
#[derive(Clone, Copy, Debug)]
pub struct ShadeTexels {
    lattice: Lattice,
    ground: Window,
}

/// The samples that one column or row of texels is the mean of.
struct Taps {
    first: u32,
    /// They sum to 1.
    weights: Vec<f32>,
}

impl ShadeTexels {
    /// Those over the samples of `ground`.
    pub fn new(lattice: Lattice, ground: Window) -> Self {
        Self { lattice, ground }
    }

    /// The most cells from one texel to the next.
    pub fn stride(lattice: Lattice) -> u32 {
        if lattice.spacing().max_element() > FINE_SPACING {
            COARSE_STRIDE
        } else {
            FINE_STRIDE
        }
    }

    /// How many samples of height a map reads around its ground.
    pub fn margin(palette: &Palette) -> u32 {
        Self::stride(palette.lattice) + palette.margin().max(occlusion_margin(palette.lattice))
    }

    /// All of them.
    pub fn all(self) -> Window {
        let stride = Self::stride(self.lattice);
        let cells = self.ground.size() - 1;
        Window::whole(cells.map(|cells| cells.div_ceil(stride)) + 1)
    }

    /// The samples of the map's ground that some `texels` lie among.
    pub fn ground_under(self, texels: Window) -> Window {
        Window {
            start: self.place(texels.start).floor().as_uvec2(),
            end: self.place(texels.end - 1).ceil().as_uvec2() + 1,
        }
    }

    /// The samples that some `texels` are filtered from.
    pub fn filtered_samples(self, texels: Window) -> Window {
        let stride = Self::stride(self.lattice);
        self.ground_under(texels)
            .grown(stride, self.lattice.samples)
    }

    /// The red, green and blue of some `texels`. `heights` must reach [`Self::margin`] beyond
    /// the [ground under them](Self::ground_under), where the grid does.
    pub fn paint(self, palette: &Palette, heights: &Heights, texels: Window) -> Vec<[u8; 3]> {
        let samples = self.filtered_samples(texels);
        let column_taps = |column| self.taps(UVec2::new(column, 0), 0);
        let columns: Vec<Taps> = texels.columns().map(column_taps).collect();
        let mut narrowed = Vec::with_capacity(columns.len() * samples.rows().len());
        for strip in palette.strips(samples) {
            for row in factors(palette, heights, strip).chunks(strip.width()) {
                let factor = |column: u32| row[(column - strip.start.x) as usize];
                narrowed.extend(columns.iter().map(|taps| taps.mean(factor)));
            }
        }

        let mut bytes = Vec::with_capacity(texels.area());
        for row in texels.rows() {
            let taps = self.taps(UVec2::new(0, row), 1);
            for (index, column) in texels.columns().enumerate() {
                let factor =
                    |row| narrowed[(row - samples.start.y) as usize * columns.len() + index];
                bytes.push(self.encode(UVec2::new(column, row), taps.mean(factor)));
            }
        }
        bytes
    }

    /// A texel's place, as a fractional sample.
    fn place(self, texel: UVec2) -> DVec2 {
        let cells = (self.ground.size() - 1).as_dvec2();
        let intervals = (self.all().size() - 1).as_dvec2();
        self.ground.start.as_dvec2() + texel.as_dvec2() * cells / intervals
    }

    fn taps(self, texel: UVec2, axis: usize) -> Taps {
        let centre = self.place(texel)[axis];
        let radius = RADIUS * f64::from(Self::stride(self.lattice));
        let first = (centre - radius).ceil() as u32;
        let last = ((centre + radius) as u32).min(self.lattice.cells()[axis]);
        let tent = (first..=last).map(|sample| radius - (f64::from(sample) - centre).abs());
        let total: f64 = tent.clone().sum();
        let weights = tent.map(|weight| (weight / total) as f32).collect();
        Taps { first, weights }
    }

    /// `mean` is that of the [`factors`] around the texel.
    fn encode(self, texel: UVec2, mean: Vec4) -> [u8; 3] {
        let position = self.place(texel) * self.lattice.precise_position(UVec2::ONE);
        let varied = 1.0 + mean.truncate() * (variation(position.as_vec2()) - 1.0);
        (SHADE_ONE * mean.w * varied + 0.5).as_u8vec3().into()
    }
}

impl Taps {
    fn mean(&self, value: impl Fn(u32) -> Vec4) -> Vec4 {
        let taps = self.weights.iter().zip(self.first..);
        taps.map(|(weight, sample)| weight * value(sample)).sum()
    }
}

/// For each sample, the share of its red, green and blue that varies, and its ambient occlusion.
fn factors(palette: &Palette, heights: &Heights, window: Window) -> Vec<Vec4> {
    let colors = palette.colors_and_varying_parts(heights, window);
    let occlusion = ambient_occlusion(heights, palette.lattice, window);
    let factor = |((color, varying), light): ((Vec3, Vec3), f32)| {
        (varying / color.max(Vec3::splat(f32::MIN_POSITIVE))).extend(light)
    };
    colors.into_iter().zip(occlusion).map(factor).collect()
}
