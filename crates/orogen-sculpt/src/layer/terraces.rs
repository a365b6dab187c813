//! The `Terraces` layer.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::{Heights, Lattice, Rect};
use orogen_mask::{Mask, Weigh, Weights, fade, mix, weigh_window};
use orogen_schema::Describe;
use orogen_stage::{Edit, Fit, FitError, Fitted, Site, Stage};
use orogen_validate::Label;
use serde::{Deserialize, Serialize};

use crate::probe::Probe;

/// Terraces keep this share of the slope on their treads.
const TREAD_SLOPE: f32 = 0.15;
/// A cliff's foot and top are looked for within so many times a step's height.
const REACH: f32 = 2.0;

/// Cuts the ground into steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Terraces {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// The metres of each step.
    #[schema(length(), upright())]
    height: f32,
    /// The share of each step that is nearly level.
    #[serde(default = "default_flatness")]
    #[schema(within(0.0..=0.99))]
    flatness: f32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

fn default_flatness() -> f32 {
    0.6
}

impl Stage for Terraces {
    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let spacing = site.ground.lattice().spacing();
        Ok(Fit::new(Terracing {
            rise: self.height,
            flatness: self.flatness,
            reach: self.reach(spacing),
            margin: self.margin(spacing) as f32 * spacing.max_element(),
            mask: self.mask.as_ref().map(|mask| mask.fit(site.scene)),
        }))
    }

    fn margin(&self, spacing: Vec2) -> u32 {
        let Some(mask) = &self.mask else { return 0 };
        match self.reach(spacing) {
            0.0 => 0,
            reach => Probe::margin(reach, spacing) + mask.margin(spacing),
        }
    }
}

impl Terraces {
    /// The metres within which a cliff's foot or top, and the mask's edge, are looked for.
    fn reach(&self, spacing: Vec2) -> f32 {
        let of_mask = self.mask.as_ref().map_or(0, |mask| mask.margin(spacing));
        let wanted = REACH * self.height + of_mask as f32 * spacing.max_element();
        Probe::affordable(wanted, of_mask, spacing)
    }
}

#[derive(Debug)]
struct Terracing {
    rise: f32,
    flatness: f32,
    reach: f32,
    /// The metres around a piece of ground in which its mask is read.
    margin: f32,
    mask: Option<Weights>,
}

impl Fitted for Terracing {
    fn footprint(&self) -> Vec<Rect> {
        vec![Rect::EVERYWHERE]
    }

    fn near(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Edit>> {
        let mask = self.mask.as_ref().filter(|_| self.reach > 0.0);
        Some(Arc::new(Steps {
            rise: self.rise,
            flatness: self.flatness,
            reach: self.reach,
            mask: mask.and_then(|mask| mask.near(rect.grown(self.margin))),
        }))
    }
}

#[derive(Debug, Serialize)]
struct Steps {
    rise: f32,
    flatness: f32,
    reach: f32,
    /// The stack applies it. It is read here only to find its edge.
    mask: Option<Arc<dyn Weigh>>,
}

impl Edit for Steps {
    fn apply(&self, heights: &mut Heights, below: &Heights, lattice: Lattice) {
        let strength = (4.0 * self.flatness).min(1.0 - TREAD_SLOPE);
        for height in heights.values_mut() {
            let steps = *height / self.rise;
            let tread = steps.floor();
            let below_the_next = fade(steps - tread - self.flatness, 1.0 - self.flatness);
            let stepped = self.rise * (tread + 1.0 - below_the_next);
            *height = mix(*height, stepped, strength);
        }
        if let Some(mask) = &self.mask {
            self.keep_within_cliffs(heights, below, &**mask, lattice);
        }
    }
}

impl Steps {
    /// Where the mask ends at a cliff, the plain beside it stays as it is. A tread below that plain
    /// would be a trench, and one above the top a lip.
    fn keep_within_cliffs(
        &self,
        heights: &mut Heights,
        below: &Heights,
        mask: &dyn Weigh,
        lattice: Lattice,
    ) {
        let (window, spacing) = (heights.window(), lattice.spacing());
        let probed = window.grown(Probe::margin(self.reach, spacing), lattice.samples);
        let weights = weigh_window(mask, below, lattice, probed);
        if weights.range().0 == 1.0 {
            return;
        }
        let [ground, weights] = [below, &weights].map(|ground| Probe { ground, spacing });
        for (height, sample) in heights.values_mut().iter_mut().zip(window.samples()) {
            let (at, before) = (lattice.position(sample), below.at(sample));
            let (lowest, highest) = range(ground, at, self.reach, before);
            let bounded = height.clamp(lowest, highest);
            if bounded == *height {
                continue;
            }
            let cliff = (highest - before).max(before - lowest);
            let is_cliff = fade(self.rise - cliff, self.rise / 2.0);
            let (least_weight, _) = range(weights, at, self.reach, 1.0);
            *height = mix(*height, bounded, is_cliff * (1.0 - least_weight));
        }
    }
}

/// The least and the greatest of `own` and the values around a point.
fn range(probe: Probe, at: Vec2, radius: f32, own: f32) -> (f32, f32) {
    let widen = |(low, high): (f32, f32), (value, _)| (low.min(value), high.max(value));
    probe.around(at, radius).fold((own, own), widen)
}

#[cfg(test)]
mod tests {
    use super::TREAD_SLOPE;
    use crate::testing::{assert_seamless, heights, heights_at, mesa};

    #[test]
    fn treads_start_at_multiples_of_the_height_and_keep_a_little_slope() {
        let [first, on_it, next] = heights_at("Terraces(height: 10)", [[20, 0], [28, 0], [40, 0]]);
        assert_eq!([first, next], [10.0, 20.0]);
        assert!((on_it - 10.0 - 4.0 * TREAD_SLOPE).abs() < 1e-5);
    }

    #[test]
    fn a_masked_cliff_gets_no_trench_at_its_foot_and_no_lip_on_its_top() {
        for (foot, height) in [(5, 64), (8, 33), (13, 42)] {
            for mask in ["Slope(above: 45, blend: 10, radius: 6)", "Slope(above: 20)"] {
                let ground = mesa(foot, height, &format!("Terraces(height: 14, mask: {mask})"));
                assert_eq!(ground.range(), (foot as f32, (foot + height) as f32));
                assert!(ground != mesa(foot, height, ""));
            }
        }
    }

    #[test]
    fn a_mask_of_1_changes_nothing_and_an_even_slope_keeps_its_steps_up_to_a_masks_edge() {
        let plain = "Terraces(height: 14)";
        let masked = "Terraces(height: 14, mask: Slope(above: 0))";
        assert!(mesa(5, 64, masked) == mesa(5, 64, plain));

        let circle = "Circle(center: (64, 64), radius: 30)";
        let ground = heights(&format!("Terraces(height: 14, mask: {circle})"));
        assert_eq!(ground.row(64)[34..=94], heights(plain).row(64)[34..=94]);
    }

    #[test]
    fn windows_agree() {
        assert_seamless(
            "Noise(wavelength: 30, amplitude: 9), Terraces(height: 5, mask: Slope(above: 30, radius: 3))",
        );
    }
}
