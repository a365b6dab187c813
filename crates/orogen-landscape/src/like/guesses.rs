//! The kinds of land from which a fit starts.

use orogen_mask::Example;

use super::fields::Fields;
use super::statistics::{SLOPES, Statistics};

/// The median grade of the control grid of a range whose hillsides have a style's steepness.
const RANGE_TILT: f64 = 0.155;

/// Rugged land, varied and even land under soil, finely cut land, a worn plateau, gullied spurs,
/// glaciated land and canyon country, each about as steep as the `real` example. `tilts` are the
/// slopes of its control grid.
pub(super) fn guesses(example: &Example, real: &Statistics, tilts: &[f64; SLOPES]) -> [Fields; 8] {
    let grade = |degrees: f64| libm::tan(degrees.to_radians());
    let tilt = (grade(tilts[SLOPES * 2 / 3]) / RANGE_TILT).clamp(0.05, 3.0);
    let hillside = grade(real.slopes[SLOPES * 3 / 4]);
    let steepness = |follow| libm::atan(hillside / libm::pow(tilt, follow)).to_degrees() as f32;
    let cell = example.spacing.element_sum() / 2.0;
    let (lowest, highest) = example.heights.range();
    let gentlest = real.slopes[SLOPES / 4] as f32;
    let rugged = Fields {
        steepness: steepness(0.7),
        hillslope: 14.0 * cell.sqrt(),
        follow: 0.7,
        roughness: 0.2,
        variety: 0.35,
        concavity: 0.34,
        soil: 0.3 * cell,
        gullies: 0.4,
        floors: 25.0,
        plains: (0.5 * gentlest).min(1.0) + 3.0 * (1.0 - gentlest / 5.0).max(0.0),
        ..Fields::default()
    };
    let rounded = Fields {
        steepness: 0.9 * steepness(1.3),
        hillslope: 45.0 + 3.5 * cell,
        follow: 1.4,
        roughness: 0.08,
        variety: 0.7,
        concavity: 0.45,
        soil: 3.5 + 0.15 * cell,
        gullies: 0.6,
        ..rugged
    };
    let smooth = Fields {
        steepness: steepness(0.55),
        hillslope: 70.0 + 3.0 * cell,
        follow: 0.55,
        roughness: 0.025,
        variety: 0.05,
        concavity: 0.52,
        soil: 0.7 + 0.2 * cell,
        ..rounded
    };
    let dissected = Fields {
        steepness: 0.6 * steepness(0.5),
        hillslope: 7.0 * cell.sqrt(),
        follow: 0.5,
        roughness: 0.35,
        soil: 0.4 * cell,
        gullies: 0.6,
        ..rugged
    };
    let worn = Fields {
        steepness: 0.7 * steepness(0.5),
        hillslope: 10.0 + 3.5 * cell,
        follow: 0.5,
        roughness: 0.12,
        concavity: 0.43,
        gullies: 0.6,
        plateau: 0.4,
        canyons: 0.19 * (highest - lowest),
        ..rugged
    };
    let gullied = Fields {
        steepness: 0.55 * steepness(0.5),
        hillslope: 15.0 + 3.5 * cell,
        roughness: 0.03,
        variety: 0.9,
        concavity: 0.55,
        soil: 0.15 * cell,
        gullies: 0.9,
        plateau: 0.5,
        canyons: 0.1 * (highest - lowest),
        ..worn
    };
    let glaciated = Fields {
        steepness: steepness(0.7),
        follow: 0.25,
        roughness: 0.45,
        gullies: 0.25,
        ice: 0.9,
        strata: 0.2,
        dip: 30.0,
        ..rugged
    };
    let canyons = Fields {
        steepness: real.slopes[SLOPES * 9 / 10] as f32,
        hillslope: 8.0 * cell,
        concavity: 0.42,
        follow: 0.1,
        plains: 0.0,
        roughness: 0.1,
        variety: 0.7,
        gullies: 0.2,
        plateau: 0.95,
        canyons: 0.4 * (highest - lowest),
        strata: 0.5,
        ..rugged
    };
    [
        rugged, rounded, smooth, dissected, worn, gullied, glaciated, canyons,
    ]
}
