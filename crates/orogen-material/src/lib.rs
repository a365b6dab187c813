//! What the ground is made of. Each material lies over those before it, and paint over them all.

orogen_identity::declare_source_hash!();

mod occlusion;
mod shade;

use std::sync::Arc;

use glam::Vec3;
use orogen_core::{Heights, Lattice, Window};
use orogen_mask::{KnownWeights, Mask, Paint, Scene, Weights, is_all_zero};
use orogen_schema::Describe;
use orogen_texture::{TextureSource, to_linear, variation};
use orogen_validate::{Place, Validator};
use orogen_work::Fingerprint;
use serde::{Deserialize, Serialize};

pub use occlusion::{ambient_occlusion, occlusion_margin};
pub use shade::{SHADE_ONE, ShadeTexels};

/// The materials of one splat map.
pub const CHANNELS: usize = 4;

/// The samples that a thread paints at a time. Where the masks read around them it takes more
/// rows, up to a limit.
const STRIP_SAMPLES: u32 = 1 << 14;
const MOST_STRIP_ROWS: u32 = 64;

/// One kind of ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Material {
    /// The game's name for it.
    #[schema(declares(Namespace::Material))]
    pub name: String,
    /// Its mean colour.
    #[schema(color(), unset("that of its surface"))]
    pub color: Option<(u8, u8, u8)>,
    /// Its tiling textures.
    #[schema(unset("a plain colour"), suggested())]
    pub surface: Option<TextureSource>,
    /// Where it lies. The first material has none, and lies wherever no other does.
    #[schema(unset("where it is painted"))]
    pub mask: Option<Mask>,
    /// The game's texture for it, which the manifest passes on.
    pub texture: Option<String>,
}

impl Material {
    /// Checks that the material `at` a place has a look.
    pub fn validate(&self, validator: &mut Validator, at: &Place) {
        validator.require(
            self.color.is_some() || self.surface.is_some(),
            at,
            "this material has neither a `color` nor a `surface`",
            "add `surface: Grass`, `color: (90, 120, 60)`, or both",
        );
    }
}

/// Reports a first material that would leave bare ground.
pub fn validate_base(materials: &[Material], validator: &mut Validator, at: &Place) {
    validator.require(
        materials.first().is_none_or(|first| first.mask.is_none()),
        &at.item(0).field("mask"),
        "the first material lies wherever no other does",
        "leave its `mask` out, or put a base material before it",
    );
}

/// Materials, fitted to their terrain.
#[derive(Clone, Debug)]
pub struct Palette {
    lattice: Lattice,
    /// In linear light.
    colors: Vec<Vec3>,
    /// How much of [`variation`] each takes.
    variations: Vec<f32>,
    /// The first material has none.
    masks: Vec<Option<Weights>>,
    paint: Arc<Paint>,
    margin: u32,
}

impl Palette {
    /// Fits `materials`, of which there must be at least one. `colors` has the mean of each in sRGB,
    /// which may come from a file.
    pub fn new(
        materials: &[Material],
        colors: &[[u8; 3]],
        lattice: Lattice,
        scene: &Scene,
    ) -> Self {
        let light = |color: &[u8; 3]| Vec3::from(color.map(to_linear));
        let variation = |material: &Material| {
            material
                .surface
                .as_ref()
                .map_or(0.0, TextureSource::variation)
        };
        let masks = || materials.iter().map(|material| material.mask.as_ref());
        let fit = |(index, mask): (usize, Option<&Mask>)| {
            let fitted = mask.map(|mask| mask.fit(scene));
            fitted.or((index > 0).then(Weights::none))
        };
        Self {
            lattice,
            colors: colors.iter().map(light).collect(),
            variations: materials.iter().map(variation).collect(),
            masks: masks().enumerate().map(fit).collect(),
            paint: Arc::clone(&scene.paint),
            margin: masks()
                .flatten()
                .map(|mask| mask.margin(lattice.spacing()))
                .fold(0, u32::max),
        }
    }

    /// How many samples around a window the masks read.
    pub fn margin(&self) -> u32 {
        self.margin
    }

    /// The bands of `window` that are best painted at a time.
    pub fn strips(&self, window: Window) -> Vec<Window> {
        let for_margin = (4 * self.margin).min(MOST_STRIP_ROWS);
        let rows = STRIP_SAMPLES.div_ceil(window.size().x).max(for_margin);
        let count = window.size().y.div_ceil(rows);
        window.bands(window.size().y.div_ceil(count)).collect()
    }

    /// The mixed colour of each sample of `window`, in linear light. `heights` must reach
    /// [`Self::margin`] further, where the grid does.
    pub fn colors(&self, heights: &Heights, window: Window) -> Vec<Vec3> {
        let mut colors = vec![Vec3::ZERO; window.area()];
        for (&color, shares) in self.colors.iter().zip(self.shares(heights, window)) {
            if is_all_zero(&shares) {
                continue;
            }
            for (sum, share) in colors.iter_mut().zip(shares) {
                *sum += color * share;
            }
        }
        colors
    }

    /// As [`Self::colors`], with the slow [`variation`] of the materials that have a surface. Times
    /// ambient occlusion, it is the baked colour.
    pub fn varied_colors(&self, heights: &Heights, window: Window) -> Vec<Vec3> {
        let varied = |(at, (sum, varying)): (_, (Vec3, Vec3))| {
            if varying == Vec3::ZERO {
                return sum;
            }
            sum + varying * (variation(self.lattice.position(at)) - 1.0)
        };
        let colors = self.colors_and_varying_parts(heights, window);
        window.samples().zip(colors).map(varied).collect()
    }

    /// Each sample's colour, and the part of it that takes [`variation`].
    fn colors_and_varying_parts(&self, heights: &Heights, window: Window) -> Vec<(Vec3, Vec3)> {
        let mut sums = vec![(Vec3::ZERO, Vec3::ZERO); window.area()];
        let looks = self.colors.iter().zip(&self.variations);
        for ((&color, &strength), shares) in looks.zip(self.shares(heights, window)) {
            if is_all_zero(&shares) {
                continue;
            }
            for ((sum, varying), share) in sums.iter_mut().zip(shares) {
                *sum += color * share;
                *varying += color * (share * strength);
            }
        }
        sums
    }

    /// The RGBA texels of `window` in each splat map. A sample's bytes sum to 255 over all maps.
    /// Each is a multiple of `step`, which must divide that.
    pub fn splat_maps(&self, heights: &Heights, window: Window, step: u8) -> Vec<Vec<u8>> {
        let mut maps = vec![vec![0; CHANNELS * window.area()]; self.masks.len().div_ceil(CHANNELS)];
        // Rounding the running sum, and not each share, leaves no remainder.
        let steps = f32::from(u8::MAX / step);
        let byte = |sum: f32| step * (steps * sum + 0.5) as u8;
        let mut sums = vec![0.0; window.area()];
        for (material, shares) in self.shares(heights, window).into_iter().enumerate() {
            if is_all_zero(&shares) {
                continue;
            }
            let texels = maps[material / CHANNELS].chunks_exact_mut(CHANNELS);
            for ((texel, sum), share) in texels.zip(&mut sums).zip(shares) {
                texel[material % CHANNELS] = byte(*sum + share) - byte(*sum);
                *sum += share;
            }
        }
        maps
    }

    /// Covers all that [`Self::splat_maps`] reads, apart from the heights.
    pub fn splat_fingerprint(&self, window: Window) -> Fingerprint {
        let rect = self.lattice.rect(window);
        let near = |mask: &Option<Weights>| mask.as_ref().map(|mask| mask.near(rect));
        let masks: Vec<_> = self.masks.iter().map(near).collect();
        Fingerprint::default().with(&(self.lattice, masks, self.paint.of_ground(rect)))
    }

    /// Covers all that [`Self::colors`] and [`Self::varied_colors`] read, apart from the heights.
    pub fn color_fingerprint(&self, window: Window) -> Fingerprint {
        self.splat_fingerprint(window)
            .with(&(&self.colors, &self.variations))
    }

    /// For each material, its share of each sample. The shares of a sample sum to one.
    pub fn shares(&self, heights: &Heights, window: Window) -> Vec<Vec<f32>> {
        let mut shares = self.unpainted_shares(heights, window);
        self.paint.over_shares(&mut shares, self.lattice, window);
        shares
    }

    /// The same by the masks alone.
    pub fn unpainted_shares(&self, heights: &Heights, window: Window) -> Vec<Vec<f32>> {
        let known = KnownWeights::default();
        let mut uncovered = vec![1.0; window.area()];
        let mut all = Vec::with_capacity(self.masks.len());
        for mask in self.masks.iter().rev() {
            let mut shares = match mask {
                Some(mask) => mask
                    .of_window_sharing(heights, self.lattice, window, &known)
                    .into_values(),
                None => vec![1.0; window.area()],
            };
            for (share, uncovered) in shares.iter_mut().zip(&mut uncovered) {
                *share *= *uncovered;
                *uncovered -= *share;
            }
            all.push(shares);
        }
        all.reverse();
        all
    }
}

#[cfg(test)]
mod tests {
    use glam::{UVec2, Vec2};
    use ron::extensions::Extensions;

    use super::*;

    const LATTICE: Lattice = Lattice {
        size: Vec2::splat(128.0),
        samples: UVec2::splat(129),
    };

    fn parse(list: &str) -> Vec<Material> {
        let options = ron::Options::default().with_default_extension(
            Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES,
        );
        options.from_str(&format!("[{list}]")).unwrap()
    }

    #[test]
    fn each_material_takes_its_weight_of_what_later_ones_leave() {
        let half = r#"(name: "", color: (0, 0, 0), mask: Value(0.5)),"#.repeat(4);
        let materials = parse(&format!(r#"(name: "", color: (0, 0, 0)), {half}"#));
        let palette = Palette::new(&materials, &[[0; 3]; 5], LATTICE, &Scene::default());
        let window = Window::square(UVec2::ZERO, 1);
        let maps = palette.splat_maps(&Heights::filled(window, 0.0), window, 1);
        assert_eq!(maps, [[16, 16, 32, 64], [127, 0, 0, 0]]);
    }

    #[test]
    fn only_the_share_of_a_surface_varies() {
        let list = r#"(name: "", surface: Grass), (name: "", color: (0, 0, 0), mask: Value(0.5))"#;
        let colors = [[255, 0, 0], [0, 255, 0]];
        let palette = Palette::new(&parse(list), &colors, LATTICE, &Scene::default());
        let window = Window::square(UVec2::new(40, 7), 1);
        let varied = palette.varied_colors(&Heights::filled(window, 0.0), window);
        let expected = Vec3::new(0.5 * variation(Vec2::new(40.0, 7.0)).x, 0.5, 0.0);
        assert!(varied[0].abs_diff_eq(expected, 1e-6), "{varied:?}");
    }
}
