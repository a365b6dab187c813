//! The `Dunes` layer.
//!
//! Dunes are a wave whose phase is turned by the angle of a slow, random vector. Around each point
//! where that vector vanishes the phase gains a whole turn, so there a crest ends or forks.
//! Another noise bends each crest into crescents, with tall bellies and low horns that run ahead.

use std::f32::consts::TAU;

use glam::Vec2;
use orogen_core::{Heights, Lattice};
use orogen_displace::{Octaves, Perlin, Random};
use orogen_mask::{Context, Mask, fade, mix};
use orogen_schema::Describe;
use orogen_stage::{Edit, Fit, FitError, Site, Stage};
use orogen_validate::{Label, Place, Validator};
use serde::{Deserialize, Serialize};

/// The tangent of 33°, at which dry sand slips.
const REPOSE: f32 = 0.649;
/// The greatest height, in wavelengths, that leaves the windward side the gentler one.
const TALLEST: f32 = 0.25;
/// The step, in wavelengths, over which the phase's gradient is measured.
const NUDGE: f32 = 0.02;
/// How many times longer the pattern's features are along the wind than across it.
const STREAK: f32 = 1.5;
/// The wavelengths that a noise of 1 moves a crest by.
const SWAY: f32 = 0.75;
/// The wavelengths by which a crescent's belly lags behind its horns, for a noise of 1.
const LAG: f32 = 0.75;
/// The noise within which a horn is rounded.
const HORN: f32 = 0.07;
/// The noise at which a belly has the full height.
const FULL_BELLY: f32 = 0.33;
/// A horn's share of the height.
const LOWEST: f32 = 0.5;
/// Where the random vector is shorter than this, dunes sink towards a saddle.
const FORK: f32 = 0.12;
/// That saddle's share of the height.
const SADDLE: f32 = 0.3;
/// The share of an S-curve that the windward side climbs before it breaks off.
const BRINK: f32 = 0.85;

/// Adds dunes that lie across the wind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Dunes {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// The usual metres from crest to crest.
    #[schema(length())]
    wavelength: f32,
    /// The metres that the tallest stand above the ground.
    #[schema(distance(), example(&[2.0]))]
    height: f32,
    /// Where the wind blows to, in degrees from +X towards +Z.
    #[serde(default)]
    #[schema(angle())]
    wind: f32,
    /// Chooses among patterns, together with the recipe's seed.
    #[serde(default)]
    seed: u32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

impl Stage for Dunes {
    fn validate(&self, validator: &mut Validator, at: &Place, _context: Context) {
        if validator.is_clean() {
            let tallest = TALLEST * self.wavelength;
            validator.require(
                self.height <= tallest,
                &at.field("height"),
                "sand cannot stand this high in dunes this close",
                format!("keep it to {tallest} or less, or raise `wavelength`"),
            );
        }
    }

    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let noise = |purpose: &str, wavelength: f32, count: u32| {
            let random = Random::new(site.scene.seed, &format!("dunes {purpose} {}", self.seed));
            let scales = Octaves {
                wavelength,
                count,
                gain: 0.22,
            };
            Perlin::new(&random, scales)
        };
        Ok(Fit::new(Sand {
            wavelength: self.wavelength,
            height: self.height,
            wind: Vec2::from_angle(self.wind.to_radians()),
            turn: [noise("turn x", 3.0, 1), noise("turn y", 3.0, 1)],
            sway: noise("sway", 1.9, 2),
            crescents: noise("crescents", 1.3, 1),
        }))
    }
}

/// Its noises are read in wavelengths, with X downwind.
#[derive(Debug, Serialize)]
struct Sand {
    wavelength: f32,
    height: f32,
    wind: Vec2,
    turn: [Perlin; 2],
    sway: Perlin,
    crescents: Perlin,
}

/// The wave at one point.
#[derive(Clone, Copy)]
struct Wave {
    /// In turns. Troughs lie at whole numbers.
    phase: f32,
    /// From 0 at a fork to 1 away from it.
    strength: f32,
    /// From near 0 at a crescent's horns, growing towards its middle.
    belly: f32,
}

impl Edit for Sand {
    fn apply(&self, heights: &mut Heights, _below: &Heights, lattice: Lattice) {
        let (xs, zs) = lattice.axes(heights.window());
        let to_pattern = Vec2::new(self.wind.x, -self.wind.y) / self.wavelength;
        for ((_, heights), z) in heights.rows_mut().zip(zs) {
            let points = xs.iter().map(|&x| to_pattern.rotate(Vec2::new(x, z)));
            let points: Vec<Vec2> = points.collect();
            let here = self.waves(&points, Vec2::ZERO);
            let downwind = self.waves(&points, NUDGE * Vec2::X);
            let aside = self.waves(&points, NUDGE * Vec2::Y);
            for (index, height) in heights.iter_mut().enumerate() {
                let wave = here[index];
                let turns = Vec2::new(downwind[index].phase, aside[index].phase) - wave.phase;
                let crowding = (turns - turns.round()).length() / NUDGE;
                *height += self.depth(wave, crowding);
            }
        }
    }
}

impl Sand {
    fn waves(&self, points: &[Vec2], shift: Vec2) -> Vec<Wave> {
        let [xs, ys] = [0, 1].map(|axis| read(&self.turn[axis], points, shift));
        let sways = read(&self.sway, points, shift);
        let crescents = read(&self.crescents, points, shift);
        let wave = |index: usize| {
            let turn = Vec2::new(xs[index], ys[index]);
            let plain = points[index].x + shift.x;
            let belly = Vec2::new(crescents[index], HORN).length();
            let bend = SWAY * sways[index] + LAG * belly;
            Wave {
                phase: plain + libm::atan2f(turn.y, turn.x) / TAU + bend,
                strength: 1.0 - fade(turn.length(), FORK),
                belly,
            }
        };
        (0..points.len()).map(wave).collect()
    }

    /// The sand's depth where there are `crowding` crests to a wavelength.
    fn depth(&self, wave: Wave, crowding: f32) -> f32 {
        let height = self.height * mix(1.0, LOWEST, fade(wave.belly, FULL_BELLY));
        let slip_metres = wave.strength * height / REPOSE;
        let slip = (slip_metres * crowding.max(0.5) / self.wavelength).clamp(1e-3, 0.6);
        let share = cross_section(wave.phase - wave.phase.floor(), slip);
        height * mix(SADDLE, share, wave.strength)
    }
}

fn read(noise: &Perlin, points: &[Vec2], shift: Vec2) -> Vec<f32> {
    let squeezed = |&point: &Vec2| ((point.x + shift.x) / STREAK, point.y + shift.y);
    let (xs, zs): (Vec<f32>, Vec<f32>) = points.iter().map(squeezed).unzip();
    let mut values = vec![0.0; points.len()];
    noise.fill(&xs, &zs, &mut values);
    values
}

/// From 0 in the troughs to 1 at the brink. The slip face takes the last `slip` of the way.
fn cross_section(along: f32, slip: f32) -> f32 {
    let windward = 1.0 - slip;
    if along > windward {
        return (1.0 - along) / slip;
    }
    let s_curve = |share: f32| 1.0 - fade(share, 1.0);
    s_curve(BRINK * along / windward) / s_curve(BRINK)
}

#[cfg(test)]
mod tests {
    use crate::testing::{assert_seamless, errors, on_level_ground, slopes};

    #[test]
    fn slip_faces_lie_downwind_near_33_degrees_and_the_rest_is_gentle() {
        let dunes = on_level_ground("Dunes(wavelength: 40, height: 5, wind: 90)");
        let (lowest, highest) = dunes.range();
        assert!(lowest >= 0.0 && (4.0..=5.0).contains(&highest));

        let mut steep = slopes(&dunes);
        steep.retain(|slope| slope.length() > 0.5);
        assert!((800..3300).contains(&steep.len()), "{}", steep.len());
        let downwind = steep.iter().filter(|slope| slope.y < 0.0).count();
        assert!(downwind * 100 > steep.len() * 95);
        steep.sort_by(|a, b| a.length().total_cmp(&b.length()));
        let median = libm::atanf(steep[steep.len() / 2].length()).to_degrees();
        assert!((median - 33.0).abs() < 2.0, "{median}");
    }

    #[test]
    fn windows_agree() {
        assert_seamless("Dunes(wavelength: 20, height: 2, wind: 30)");
    }

    #[test]
    fn dunes_too_tall_for_sand_are_refused() {
        assert_eq!(errors("Dunes(wavelength: 20, height: 5)"), 0);
        assert_eq!(errors("Dunes(wavelength: 20, height: 6)"), 1);
    }
}
