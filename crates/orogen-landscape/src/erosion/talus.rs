//! Rock that slides: diffusion that acts only where the ground is steeper than it can stand.

use glam::UVec2;
use orogen_core::{Heights, Lattice};
use orogen_work::{Cancel, Cancelled};

use super::rates::Rates;
use crate::grids::tabulate;

/// The most that a cell exchanges with one neighbour. Above 1/4 the ground would ring.
const EXCHANGE: f32 = 0.2;

/// The ground after one step of sliding.
pub(super) fn slid(
    heights: &Heights,
    lattice: Lattice,
    rates: Rates,
    cancel: Cancel,
) -> Result<Heights, Cancelled> {
    let whole = heights.window();
    let spacing = lattice.spacing();
    let softness = |at: UVec2| rates.softness[whole.index(at)];
    let looseness = tabulate(whole, cancel, |at| {
        let grade = heights.gradient(at, spacing).length();
        softness(at) * (1.0 - rates.talus / grade).max(0.0)
    })?;
    let nearness = rates.cell / spacing;
    let weights = EXCHANGE * (2.0 * rates.strength).min(1.0) * nearness * nearness;
    tabulate(whole, cancel, |at| {
        let gain = |other: UVec2| {
            (heights.at(other) - heights.at(at)) * looseness.at(at).max(looseness.at(other))
        };
        let along =
            |step: UVec2| gain(at.saturating_sub(step)) + gain((at + step).min(whole.end - 1));
        heights.at(at) + softness(at) * (weights.x * along(UVec2::X) + weights.y * along(UVec2::Y))
    })
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    const LATTICE: Lattice = Lattice {
        size: Vec2::splat(64.0),
        samples: UVec2::splat(65),
    };

    fn cone(grade: f32) -> Heights {
        let height = |at: UVec2| grade * (10.0 - at.as_vec2().distance(Vec2::splat(32.0))).max(0.0);
        Heights::from_fn(LATTICE.whole(), height)
    }

    /// The ground after so many steps, where a grade of 0.7 stands.
    fn settled(mut heights: Heights, steps: u32) -> Heights {
        let softness = vec![1.0; LATTICE.whole().area()];
        let rates = Rates {
            strength: 1.0,
            talus: 0.7,
            cell: 1.0,
            softness: &softness,
        };
        for _ in 0..steps {
            heights = slid(&heights, LATTICE, rates, Cancel::NEVER).unwrap();
        }
        heights
    }

    #[test]
    fn a_cone_that_can_stand_is_left_alone() {
        assert_eq!(settled(cone(0.65), 3), cone(0.65));
    }

    #[test]
    fn a_steep_cone_slides_to_the_talus_angle_and_keeps_its_volume() {
        let heap = settled(cone(2.0), 1000);
        let grades = LATTICE
            .whole()
            .samples()
            .map(|at| heap.gradient(at, Vec2::ONE).length());
        let steepest = grades.fold(0.0, f32::max);
        assert!((0.69..0.71).contains(&steepest), "{steepest}");

        let volume =
            |heights: &Heights| heights.values().iter().map(|&y| f64::from(y)).sum::<f64>();
        assert!((volume(&heap) / volume(&cone(2.0)) - 1.0).abs() < 1e-4);
        // A cone of that volume at a grade of 0.7 is 9.93 m high.
        let (_, top) = heap.range();
        assert!((top - 9.93).abs() < 0.2, "{top}");
    }
}
