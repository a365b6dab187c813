//! The `Water` mask.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_schema::Describe;
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::blend::fade;
use crate::context::{Context, Moment};
use crate::mask::{MarginCause, MaskKind};
use crate::row::Row;
use crate::scene::Scene;
use crate::water::{NearbyWater, WaterSample, Waters, distances_to_water};
use crate::weights::{Narrow, Weigh, Weights};

/// In and beside the sea, lakes, streams and rivers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Water {
    /// The metres from the waterline that count in full.
    #[serde(default)]
    #[schema(distance())]
    within: f32,
    /// The further metres in which the weight fades to 0.
    #[serde(default)]
    #[schema(distance())]
    blend: f32,
}

impl MaskKind for Water {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        if context.moment == Moment::Never {
            return;
        }
        if !context.has_water && !context.is_optional {
            let help =
                "add `water: (rivers: ())` to it, or `water: ()` for only the sea and rivers";
            validator.report(at.error("this recipe has no `water`", help));
        } else if !context.moment.follows_weathering() {
            let help = "use this mask in `layers`, `materials`, `scatter`, `cover` or `holes`";
            validator.report(at.error("the water is not known yet", help));
        }
    }

    fn fit(&self, scene: &Scene) -> Weights {
        Weights::new(BesideWaters {
            mask: *self,
            waters: scene.waters(),
            spacing: scene.spacing,
        })
    }

    fn margin(&self, spacing: Vec2) -> u32 {
        let samples = (self.within + self.blend) / spacing.min_element();
        (samples as u32).saturating_add(2)
    }

    fn margin_cause(&self, _spacing: Vec2) -> MarginCause {
        MarginCause::Waterline
    }

    fn reads_water(&self) -> bool {
        true
    }
}

#[derive(Debug)]
struct BesideWaters {
    mask: Water,
    waters: Arc<Waters>,
    spacing: Vec2,
}

impl Narrow for BesideWaters {
    fn bounds(&self) -> Rect {
        Rect::EVERYWHERE
    }

    fn narrow(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Weigh>> {
        let margin = self.mask.margin(self.spacing) as f32 * self.spacing.max_element();
        let read = NearbyWater::read_for(rect.grown(margin), self.spacing);
        let water = self.waters.near(read);
        if water.is_empty() {
            return None;
        }
        Some(Arc::new(BesideWater {
            mask: self.mask,
            water,
        }))
    }
}

#[derive(Debug, Serialize)]
struct BesideWater {
    mask: Water,
    water: NearbyWater,
}

impl Weigh for BesideWater {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        let around = row
            .around
            .expect("validation keeps this mask off lone points");
        let of_window = |window, lattice| self.weights(around.heights, window, lattice);
        around
            .memo
            .copy_row(self, around.first.y, weights, of_window);
    }
}

impl BesideWater {
    fn weights(&self, ground: &Heights, window: Window, lattice: Lattice) -> Heights {
        let Water { within, blend } = self.mask;
        let spacing = lattice.spacing();
        let grown = window.grown(self.mask.margin(spacing), lattice.samples);
        let read = grown.intersection(ground.window()).unwrap_or(window);
        if self.water.leaves_dry(ground, read) {
            return Heights::filled(window, 0.0);
        }
        let wetness = |sample: WaterSample| sample.wetness;
        let wetness = Heights::new(read, self.water.map_samples(ground, read, lattice, wetness));
        let mut weights = distances_to_water(&wetness, window, spacing, within + blend);
        for weight in weights.values_mut() {
            *weight = fade(*weight - within, blend);
        }
        weights
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{scene, weights};

    #[test]
    fn it_fades_from_the_waterline_between_two_samples() {
        let scene = Scene {
            water: Some(Arc::new(Waters::new(Some(10.5), Vec::new()))),
            spacing: Vec2::ONE,
            ..scene()
        };
        let mask = "Water(within: 2.5, blend: 4)";
        let eastward = weights(mask, &scene, |at| at.x);
        let southward = weights(mask, &scene, |at| at.y);
        for (along, expected) in [(3, 1.0), (13, 1.0), (15, 0.5), (17, 0.0)] {
            assert_eq!(eastward.at([along, 9].into()), expected);
            assert_eq!(southward.at([9, along].into()), expected);
        }
    }
}
