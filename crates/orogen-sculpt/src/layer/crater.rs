//! The `Crater` layer.

use std::f32::consts::TAU;

use glam::Vec2;
use orogen_core::{Heights, Lattice, Rect};
use orogen_displace::{Octaves, Perlin, Random};
use orogen_mask::{Context, Mask, fade, mix};
use orogen_schema::Describe;
use orogen_stage::{Edit, Fit, FitError, Site, Stage, Transect};
use orogen_validate::{Label, Place, Validator};
use serde::{Deserialize, Serialize};

/// The rim's height over the depth, as in fresh craters.
const USUAL_RIM: f32 = 0.3;
/// The radii from the middle at which the apron ends.
const APRON: f32 = 3.0;
/// The points around the rim whose mean height the depth is measured from.
const SURVEYED: u16 = 24;

// What a noise of 1 changes.
/// A share of the radius.
const OUT_OF_ROUND: f32 = 0.13;
/// A share of the rim's height.
const UNEVEN_RIM: f32 = 0.7;
/// A share of the wall's height.
const GULLIES: f32 = 0.07;
/// Shares of the rim's height.
const RAYS: f32 = 0.25;
const HUMMOCKS: f32 = 0.3;

/// Digs a bowl with a raised rim, and spreads an apron around it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Crater {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// Its middle.
    #[schema(position())]
    center: (f32, f32),
    /// To the rim's crest.
    #[schema(length())]
    radius: f32,
    /// The metres that its middle lies below the ground around it.
    #[schema(distance(), upright())]
    depth: f32,
    /// About how far the rim stands above the ground.
    #[schema(distance(), unset("suits its depth"), upright())]
    rim: Option<f32>,
    /// The width of the level ground in its middle.
    #[serde(default)]
    #[schema(distance())]
    floor: f32,
    /// Chooses among shapes, together with the recipe's seed and the centre.
    #[serde(default)]
    seed: u32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

impl Stage for Crater {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        if validator.is_clean() {
            validator.within(&at.field("floor"), self.floor, 0.0..=1.75 * self.radius);
            let reach = reach(self.center.into(), self.radius);
            context.warn_if_outside(validator, &at.field("center"), reach);
        }
    }

    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let center = Vec2::from(self.center);
        let noise = |purpose: &str, wavelength: f32, count: u32| {
            let place = center.to_array().map(f32::to_bits);
            let purpose = format!("crater {purpose} {} {} {}", self.seed, place[0], place[1]);
            let scales = Octaves {
                wavelength,
                count,
                gain: 0.5,
            };
            Perlin::new(&Random::new(site.scene.seed, &purpose), scales)
        };
        Ok(Fit::new(Impact {
            center,
            radius: self.radius,
            level: self.mean_ground(site)?,
            depth: self.depth,
            rim: self.rim.unwrap_or(USUAL_RIM * self.depth),
            floor: self.floor / (2.0 * self.radius),
            outline: noise("outline", 0.8, 4),
            crest: noise("crest", 0.7, 3),
            streaks: noise("streaks", 0.16, 3),
            rubble: noise("rubble", 0.3, 5),
        }))
    }
}

impl Crater {
    fn mean_ground(&self, site: Site) -> Result<f32, FitError> {
        let on_rim = |index: u16| {
            let angle = TAU * f32::from(index) / f32::from(SURVEYED);
            Vec2::from(self.center) + self.radius * Vec2::from_angle(angle)
        };
        let points: Vec<Vec2> = (0..SURVEYED).map(on_rim).collect();
        let heights = Transect::new(site.ground, &points).heights(site.evaluation.cancel())?;
        Ok(heights.iter().sum::<f32>() / f32::from(SURVEYED))
    }
}

fn reach(center: Vec2, radius: f32) -> Rect {
    Rect::around([center]).grown(APRON * radius)
}

/// Its noises are read in radii from the middle.
#[derive(Debug, Serialize)]
struct Impact {
    center: Vec2,
    radius: f32,
    /// The height of the ground that was there.
    level: f32,
    depth: f32,
    rim: f32,
    /// The floor's share of the radius.
    floor: f32,
    outline: Perlin,
    crest: Perlin,
    streaks: Perlin,
    rubble: Perlin,
}

impl Edit for Impact {
    fn apply(&self, heights: &mut Heights, _below: &Heights, lattice: Lattice) {
        let (xs, zs) = lattice.axes(heights.window());
        for ((_, heights), z) in heights.rows_mut().zip(zs) {
            for (height, &x) in heights.iter_mut().zip(&xs) {
                let at = (Vec2::new(x, z) - self.center) / self.radius;
                if at.length() < APRON {
                    *height = self.struck(*height, at);
                }
            }
        }
    }

    fn reach(&self) -> Rect {
        reach(self.center, self.radius)
    }
}

impl Impact {
    fn struck(&self, ground: f32, at: Vec2) -> f32 {
        let read = |noise: &Perlin, at: Vec2| noise.in_space(at.extend(0.0));
        let distance = at.length();
        let near_the_rim = fade((distance - 1.0).abs(), 1.0);
        let out = distance * (1.0 + OUT_OF_ROUND * near_the_rim * read(&self.outline, at));
        let rim = self.rim * (1.0 + UNEVEN_RIM * read(&self.crest, at));
        let rubble = read(&self.rubble, at);
        // Read on a cone, so that it changes quickly around the crater and slowly outwards.
        let around = at.normalize_or_zero() + 0.08 * rubble;
        let streak = self.streaks.in_space(around.extend(0.15 * distance));

        if out < 1.0 {
            let up = ((out - self.floor) / (1.0 - self.floor)).max(0.0);
            let mid_wall = 2.6 * (1.0 - fade(up, 0.9)) * (1.0 - up);
            let share = wall(up) + GULLIES * mid_wall * (streak + 1.5 * rubble);
            let crest = mix(ground, self.level, fade(up, 1.0)) + rim;
            return mix(self.level - self.depth, crest, share);
        }
        let thickness = 1.0 / (out * out * out);
        let roughness = (1.0 - fade(out - 1.0, 0.25)) * (RAYS * streak + HUMMOCKS * rubble) / out;
        ground + rim * (thickness + roughness) * fade(distance - 1.2, APRON - 1.2)
    }
}

/// From 0 at the floor to 1 at the crest: a parabola that straightens as it climbs.
fn wall(up: f32) -> f32 {
    up * up * (1.4 - 0.4 * up * up)
}

#[cfg(test)]
mod tests {
    use glam::UVec2;

    use crate::testing::{assert_seamless, errors, heights_at, on_level_ground};

    #[test]
    fn it_has_its_depth_an_uneven_rim_and_an_apron_that_ends() {
        let crater = on_level_ground("Crater(center: (64, 64), radius: 20, depth: 8, rim: 3)");
        let at = |x: u32, z: u32| crater.at(UVec2::new(x, z));
        assert_eq!(at(64, 64), -8.0);
        let rim = [at(84, 64), at(44, 64), at(64, 84), at(64, 44)];
        assert!(rim.iter().all(|height| (1.5..4.5).contains(height)));
        assert_ne!(rim[0], rim[1]);
        assert!(0.0 < at(94, 64) && at(94, 64) < 1.5);
        assert_eq!([at(124, 64), at(110, 110)], [0.0; 2]);
    }

    #[test]
    fn its_floor_is_level_on_a_slope() {
        let layer = "Crater(center: (64, 64), radius: 30, depth: 20, floor: 24)";
        for height in heights_at(layer, [[54, 64], [74, 64], [64, 74]]) {
            assert!((height - 12.0).abs() < 1e-3, "{height}");
        }
    }

    #[test]
    fn windows_agree_also_if_it_overhangs_the_edge() {
        assert_seamless("Crater(center: (10, 50), radius: 25, depth: 8)");
    }

    #[test]
    fn a_floor_as_wide_as_the_bowl_is_refused() {
        let layer = "Crater(center: (9, 9), radius: 9, depth: 2, floor: 18)";
        assert_eq!(errors(layer), 1);
    }
}
