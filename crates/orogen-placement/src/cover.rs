//! Cover: grass and pebbles, which are too many to list. A tile has a [`DensityMap`] for each rule,
//! from which a runtime places them near its camera as [`CoverRule`] does.

mod covering;
mod density_map;
mod rule;

use glam::UVec2;
use orogen_core::Lattice;
use orogen_displace::Random;
use orogen_mask::{Mask, Scene};
use orogen_model::ModelSource;
use orogen_schema::{Describe, FARTHEST, SHORTEST};
use orogen_validate::{Place, Validator};
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::obstacles::Obstacles;

pub use covering::Covering;
pub use density_map::DensityMap;
pub use rule::{CoverInstance, CoverRule};

/// The metres along a side of the square that `density` counts on.
const HECTARE_SIDE: f64 = 100.0;
/// The highest `density`, at which a rule's cells are 5 cm wide.
const DENSEST: f32 = 4e6;
/// The longest `range`, in metres.
const LONGEST_RANGE: f32 = 2000.0;
/// The most cells within a rule's range, all of which a runtime looks at.
const MOST_CELLS_IN_RANGE: f32 = 16e6;

/// One kind of small thing, which a game places by itself near the camera.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Cover {
    /// The game's name for it.
    #[schema(declares(Namespace::Cover))]
    pub name: String,
    /// What grows or lies there.
    pub model: ModelSource,
    /// How many stand on 100 by 100 metres, where the mask is 1.
    #[schema(measured("/ha", 1.0..=DENSEST), example(&[5000.0]))]
    density: f32,
    /// Where they stand. They keep off water and roads, unless this asks for them.
    #[schema(unset("everywhere"))]
    pub mask: Option<Mask>,
    /// The smallest and the largest scale.
    #[serde(default = "default_scale")]
    #[schema(within(SHORTEST..=FARTHEST), ends())]
    scale: (f32, f32),
    /// How far each leans with the ground.
    #[serde(default = "default_align")]
    #[schema(share())]
    align: f32,
    /// The metres from the camera within which they are drawn.
    #[serde(default = "default_range")]
    #[schema(metres(1.0..=LONGEST_RANGE))]
    range: f32,
    /// How much of the ground's colour each takes.
    #[schema(share(), unset("1 for Tuft, 0.5 for Pebbles, or 0"))]
    ground_color: Option<f32>,
}

fn default_scale() -> (f32, f32) {
    (0.8, 1.2)
}

fn default_align() -> f32 {
    1.0
}

fn default_range() -> f32 {
    80.0
}

impl Cover {
    /// Reports the values that cannot be used, apart from the mask's.
    pub fn validate(&self, validator: &mut Validator, at: &Place) {
        validator.range(&at.field("scale"), self.scale);
        if validator.is_clean() {
            self.check_cells_in_range(validator, at);
        }
    }

    fn check_cells_in_range(&self, validator: &mut Validator, at: &Place) {
        let longest = self.cell() as f32 * (MOST_CELLS_IN_RANGE / std::f32::consts::PI).sqrt();
        validator.require(
            self.range <= longest,
            &at.field("range"),
            "at this `density`, too many stand within this `range` to be drawn",
            format!("lower `density`, or write at most {}", longest.floor()),
        );
    }

    /// The numbers by which a runtime places it, if its model has this name in the manifest.
    pub fn rule(&self, model: String, seed: u64, lattice: Lattice) -> CoverRule {
        let random = Random::new(seed, &format!("cover {}", self.name));
        CoverRule {
            name: self.name.clone(),
            model,
            variations: self.model.variations(),
            seed: random.at(0, 0).next_u32(),
            cell: self.cell(),
            texel: lattice.precise_position(UVec2::ONE).into(),
            scale: self.scale.into(),
            align: self.align,
            range: self.range,
            ground_color: self.ground_color.unwrap_or(self.default_ground_color()),
        }
    }

    /// What makes its density maps.
    pub fn fit(&self, lattice: Lattice, scene: &Scene, obstacles: &Obstacles) -> Covering {
        let mask = self.mask.as_ref();
        let weights = mask.map(|mask| mask.fit(scene));
        Covering {
            lattice,
            mask: scene.paint.over_cover(&self.name, weights),
            mask_margin: mask.map_or(0, |mask| mask.margin(lattice.spacing())),
            waters: scene.waters(),
            reads_water: mask.is_some_and(|mask| mask.reads_water()),
            obstacles: obstacles.for_mask(mask),
        }
    }

    /// The metres along a square that holds one.
    fn cell(&self) -> f64 {
        HECTARE_SIDE / f64::from(self.density).sqrt()
    }

    /// Grass is the ground seen from near, and stones are dusty with it. Other models keep their own.
    fn default_ground_color(&self) -> f32 {
        if self.model == ModelSource::Tuft {
            1.0
        } else if self.model == ModelSource::Pebbles {
            0.5
        } else {
            0.0
        }
    }
}
