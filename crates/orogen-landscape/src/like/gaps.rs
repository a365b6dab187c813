//! How far one piece of land is from another in character.

use orogen_core::Heights;

use super::blur::blurred;
use super::statistics::{LANDFORMS, SCALES, SLOPES, Statistics, deviation, difference};

/// What each statistic may differ by and count as 1: about the gap between neighbouring places.
const SLOPE_UNIT: f64 = 2.0;
const ROUGHNESS_UNIT: f64 = 0.25;
const LANDFORM_UNIT: f64 = 0.05;
const GRAIN_UNIT: f64 = 0.025;
const AXES_UNIT: f64 = 0.05;
const HOLLOWS_UNIT: f64 = 0.015;
const VARIETY_UNIT: f64 = 0.3;

/// The signed differences between the statistics of `ours` and `real`, in units.
pub(super) fn between(real: &Statistics, ours: &Statistics) -> Vec<f64> {
    let mut gaps = Vec::new();
    let mut add = |real: &[f64], ours: &[f64], unit: f64| {
        gaps.extend(
            real.iter()
                .zip(ours)
                .map(|(real, ours)| (ours - real) / unit),
        );
    };
    add(&real.slopes, &ours.slopes, SLOPE_UNIT);
    add(&real.roughness, &ours.roughness, ROUGHNESS_UNIT);
    add(&real.landforms, &ours.landforms, LANDFORM_UNIT);
    add(&[real.grain], &[ours.grain], GRAIN_UNIT);
    add(&[real.axes], &[ours.axes], AXES_UNIT);
    add(&[real.hollows], &[ours.hollows], HOLLOWS_UNIT);
    add(&[real.variety], &[ours.variety], VARIETY_UNIT);
    gaps
}

/// The root mean square over the seven kinds of statistic. Fewer hollows than real land has are no
/// fault.
pub(super) fn distance(gaps: &[f64]) -> f64 {
    let (slopes, gaps) = gaps.split_at(SLOPES);
    let (roughness, gaps) = gaps.split_at(SCALES);
    let (landforms, gaps) = gaps.split_at(LANDFORMS);
    let total = |gaps: &[f64]| gaps.iter().map(|gap| gap.abs()).sum::<f64>();
    let (grain, axes, hollows, variety) = (gaps[0], gaps[1], gaps[2], gaps[3]);
    let kinds = [
        total(slopes) / SLOPES as f64,
        about_the_largest(roughness),
        total(landforms) / 2.0,
        grain,
        axes,
        hollows.max(0.0),
        variety,
    ];
    let squares: f64 = kinds.iter().map(|gap| gap * gap).sum();
    (squares / kinds.len() as f64).sqrt()
}

/// How far the large shapes of `ours` lie from the `real` ones, as a share of the relief.
pub(super) fn drift(real: &Heights, ours: &Heights) -> f64 {
    let (lowest, highest) = real.range();
    deviation(blurred(&difference(real, ours), 8.0).values()) / f64::from(highest - lowest)
}

/// The 8-norm, which unlike the maximum has no corners for a search to stick in.
fn about_the_largest(gaps: &[f64]) -> f64 {
    let square = |value: f64| value * value;
    let sum: f64 = gaps.iter().map(|&gap| square(square(square(gap)))).sum();
    sum.sqrt().sqrt().sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_unit_in_each_kind_of_statistic_is_a_distance_of_one() {
        let real = Statistics {
            slopes: [10.0; SLOPES],
            roughness: [1.0; SCALES],
            landforms: [0.1; LANDFORMS],
            grain: 0.5,
            axes: 0.0,
            hollows: 0.02,
            variety: 2.0,
        };
        let mut ours = Statistics {
            slopes: [12.0; SLOPES],
            roughness: [1.0, 0.75, 1.0, 1.0],
            grain: 0.475,
            axes: 0.05,
            hollows: 0.035,
            variety: 1.7,
            ..real
        };
        ours.landforms[..2].copy_from_slice(&[0.15, 0.05]);
        assert!((distance(&between(&real, &ours)) - 1.0).abs() < 1e-9);

        let drained = Statistics {
            hollows: 0.0,
            ..real
        };
        assert_eq!(distance(&between(&real, &drained)), 0.0);
    }
}
