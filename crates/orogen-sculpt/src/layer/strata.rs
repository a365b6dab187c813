//! The `Strata` layer.
//!
//! Each bed is soft rock under a hard cap. The heights within it are mapped to a slope, a cliff and
//! a ledge, and a noise of its own moves the cliff in and out, which makes buttresses and clefts.
//! Rock is only cut down to ground that lies nearby, or built up to it, so a slope keeps its foot and
//! its top.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use orogen_core::{Heights, Lattice};
use orogen_displace::{Octaves, Perlin, Random};
use orogen_mask::{Mask, fade, mix};
use orogen_schema::Describe;
use orogen_stage::{Bedding, Edit, Fit, FitError, Site, Stage, Structure};
use orogen_validate::Label;
use serde::{Deserialize, Serialize};

use crate::probe::Probe;

/// Beds show nowhere on ground that rises less for each metre, and fully on ground that rises more.
const FLAT: f32 = 0.1;
const STEEP: f32 = 0.45;
/// How many times steeper a cliff is than the slope that it is cut from.
const CLIFF: f32 = 6.0;
/// The ledge's share of the rise that the cliff leaves.
const LEDGE: f32 = 0.2;
/// The foot and the top of a slope are looked for within so many average beds.
const REACH: f32 = 3.0;

/// Brings out beds of rock as cliffs and ledges on slopes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Strata {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// The metres of an average bed.
    #[schema(length(), upright())]
    thickness: f32,
    /// The share of the hardest beds that stands as a cliff.
    #[serde(default = "default_hardness")]
    #[schema(share())]
    hardness: f32,
    /// The degrees by which the beds slope.
    #[serde(default)]
    #[schema(degrees(0.0..=45.0))]
    dip: f32,
    /// Where they slope down to, in degrees from +X towards +Z.
    #[serde(default)]
    #[schema(angle())]
    turn: f32,
    /// Chooses among sequences of beds, together with the recipe's seed.
    #[serde(default)]
    seed: u32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

fn default_hardness() -> f32 {
    0.7
}

impl Strata {
    fn reach(&self, spacing: Vec2) -> f32 {
        Probe::affordable(REACH * self.thickness, 0, spacing)
    }
}

impl Stage for Strata {
    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let random = |purpose: &str| {
            Random::new(site.scene.seed, &format!("strata {purpose} {}", self.seed))
        };
        let scales = |wavelength: f32, count: u32| Octaves {
            wavelength,
            count,
            gain: 0.55,
        };
        let downhill = Vec2::from_angle(self.turn.to_radians());
        let dip = libm::tanf(self.dip.to_radians()) * downhill;
        let bedding = Bedding::new(&random("beds"), self.thickness, self.hardness, dip);
        let bedding = Arc::new(bedding);
        let structure = Arc::new(Structure {
            bedding: Some(Arc::clone(&bedding)),
            ..Structure::default()
        });
        let fit = Fit::new(Rock {
            thickness: self.thickness,
            reach: self.reach(site.ground.lattice().spacing()),
            bedding,
            bays: Perlin::new(&random("bays"), scales(3.5, 5)),
            joints: Perlin::new(&random("joints"), scales(1.2, 2)),
            decay: Perlin::new(&random("decay"), scales(9.0, 2)),
        });
        Ok(Fit { structure, ..fit })
    }

    fn margin(&self, spacing: Vec2) -> u32 {
        Probe::margin(self.thickness.max(self.reach(spacing)), spacing)
    }

    fn margin_limit(&self, most: u32) -> (&'static str, u32) {
        ("thickness", Probe::span(most))
    }
}

/// Its noises are read in average beds.
#[derive(Debug, Serialize)]
struct Rock {
    thickness: f32,
    /// The metres within which a slope's foot and top are looked for.
    reach: f32,
    bedding: Arc<Bedding>,
    bays: Perlin,
    joints: Perlin,
    /// Where a cap has crumbled.
    decay: Perlin,
}

impl Edit for Rock {
    fn apply(&self, heights: &mut Heights, below: &Heights, lattice: Lattice) {
        let probe = Probe {
            ground: below,
            spacing: lattice.spacing(),
        };
        let (xs, zs) = lattice.axes(heights.window());
        for ((_, heights), z) in heights.rows_mut().zip(zs) {
            for (height, &x) in heights.iter_mut().zip(&xs) {
                let at = Vec2::new(x, z);
                let steepness = probe.steepness(at, self.thickness);
                let exposure = 1.0 - fade(steepness - FLAT, STEEP - FLAT);
                if exposure > 0.0 {
                    let lift = exposure * self.lift(*height, at, steepness);
                    *height += self.within_slope(lift, probe, at, *height);
                }
            }
        }
    }
}

impl Rock {
    /// As much of a `lift` as stays between the foot and the top of the slope. Ground that is too
    /// flat to show beds is no part of the slope.
    fn within_slope(&self, lift: f32, probe: Probe, at: Vec2, height: f32) -> f32 {
        let mut room: f32 = 0.0;
        for (other, distance) in probe.around(at, self.reach) {
            room = room.max(lift.signum() * (other - height) - FLAT * distance);
            if room >= lift.abs() {
                return lift;
            }
        }
        room.copysign(lift)
    }

    /// The metres by which bare rock stands above the slope.
    fn lift(&self, height: f32, at: Vec2, steepness: f32) -> f32 {
        let (index, level) = self.bedding.locate(at, height);
        let bed = self.bedding.bed(index);
        let size = bed.top - bed.base;
        let up = (level - bed.base) / size;

        let plan = at / self.thickness;
        let own = Vec3::new(plan.x, 5.3 * index as f32, plan.y);
        let cleft = 0.2 - self.joints.in_space(own).abs();
        let sideways = 1.1 * self.bays.in_space(own) + 0.4 * cleft;
        // Cliffs wander about as far on any slope. More would break gentle ones into pits.
        let retreat = 0.6 + sideways * (1.7 * steepness / size).min(1.0);
        let soundness = 1.0 - 0.85 * fade(self.decay.in_space(own) + 0.3, 0.35);
        let cut = cross_section(up, bed.cap * soundness, retreat.clamp(0.15, 0.88));
        (mix(up, cut, soundness) - up) * size * self.thickness
    }
}

/// Maps 0 to 1 onto a slope, a cliff `cap` high whose middle is at `retreat`, and a ledge.
fn cross_section(up: f32, cap: f32, retreat: f32) -> f32 {
    let run = cap / CLIFF;
    let foot = retreat - run / 2.0;
    let brow = retreat + run / 2.0;
    // Without a cap, the slope and the ledge are one straight line.
    let ledge = (1.0 - cap) * mix(1.0 - retreat, LEDGE, (3.0 * cap).min(1.0));
    let slope = 1.0 - cap - ledge;
    if up < foot {
        slope * up / foot
    } else if up < brow {
        slope + CLIFF * (up - foot)
    } else {
        1.0 - ledge * (1.0 - up) / (1.0 - brow)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{assert_seamless, heights, mesa, on_level_ground, slopes};

    #[test]
    fn an_even_slope_becomes_cliffs_and_ledges_and_still_only_climbs() {
        let rises = slopes(&heights("Strata(thickness: 12)"));
        let share = |test: fn(f32) -> bool| {
            rises.iter().filter(|rise| test(rise.x)).count() as f32 / rises.len() as f32
        };
        assert!(share(|rise| rise > 1.2) > 0.02);
        assert!(share(|rise| rise < 0.3) > 0.2);
        assert!(share(|rise| rise < -0.1) < 0.01);
    }

    #[test]
    fn flats_stay_as_they_are_even_over_dipping_beds() {
        let ground = on_level_ground("Raise(height: 7), Strata(thickness: 5, dip: 10)");
        assert_eq!(ground.range(), (7.0, 7.0));
    }

    #[test]
    fn a_cliff_gets_no_trench_at_its_foot_and_no_lip_on_its_top() {
        for seed in 0..8 {
            let mask = ["Value(1)", "Slope(above: 45, blend: 10, radius: 6)"][seed % 2];
            let thickness = 5 + 2 * seed;
            let beds =
                format!("Strata(thickness: {thickness}, dip: 4, seed: {seed}, mask: {mask})");
            let ground = mesa(3, 60, &beds);
            assert_eq!(ground.range(), (3.0, 63.0), "{beds}");
            assert!(ground != mesa(3, 60, ""));
        }
    }

    #[test]
    fn without_hardness_a_slope_stays() {
        let cut = heights("Strata(thickness: 5, hardness: 0)");
        for (cut, plain) in cut.values().iter().zip(heights("").values()) {
            assert!((cut - plain).abs() < 1e-4);
        }
    }

    #[test]
    fn windows_agree() {
        assert_seamless("Noise(wavelength: 30, amplitude: 9), Strata(thickness: 6.5, dip: 5)");
    }
}
