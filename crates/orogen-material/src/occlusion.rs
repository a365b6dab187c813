//! Ambient occlusion of a height field, by its horizons.
//!
//! The horizons on opposite sides are summed, so a plane of any slope is not darkened. A renderer
//! lights slopes itself.

use glam::{IVec2, UVec2, Vec2};
use orogen_core::{Heights, Lattice, Window};

/// How far the horizon is sought, in metres, and the least and the most samples that this spans.
const REACH: f32 = 32.0;
const REACH_SAMPLES: [u32; 2] = [8, 24];
/// Ground is looked at that far away, and at these fractions of it.
const DIVISORS: [u32; 3] = [1, 3, 12];
const AXES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::ONE, IVec2::new(-1, 1)];
/// The share of the light that the bottom of a shaft loses. The colour also takes the sun, which
/// casts its own shadows.
const STRENGTH: f32 = 0.6;

/// How many samples around a window [`ambient_occlusion`] reads.
pub fn occlusion_margin(lattice: Lattice) -> u32 {
    let samples = (REACH / lattice.spacing().max_element()) as u32;
    samples.clamp(REACH_SAMPLES[0], REACH_SAMPLES[1])
}

/// The factor on each sample's colour, 1 on open ground. `heights` must reach
/// [`occlusion_margin`] beyond `window`, where the grid does.
pub fn ambient_occlusion(heights: &Heights, lattice: Lattice, window: Window) -> Vec<f32> {
    let reach = occlusion_margin(lattice);
    let mut factors = vec![1.0; window.area()];
    for (row, factors) in window.rows().zip(factors.chunks_exact_mut(window.width())) {
        for axis in AXES {
            let mut horizons = vec![Vec2::splat(-1e3); window.width()];
            for divisor in DIVISORS {
                let offset = axis * reach.div_ceil(divisor) as i32;
                let first = UVec2::new(window.start.x, row);
                raise(&mut horizons, heights, lattice, first, offset);
            }
            for (factor, slopes) in factors.iter_mut().zip(horizons) {
                let sine = |slope: f32| slope / (1.0 + slope * slope).sqrt();
                let hidden = (sine(slopes.x) + sine(slopes.y)).max(0.0) / 2.0;
                *factor -= STRENGTH / AXES.len() as f32 * hidden;
            }
        }
    }
    factors
}

/// Raises the slopes of the horizons before and behind the samples of a row, from `first` on, to
/// the ground at `offset` on each side. Where either side is off the grid, they stay.
fn raise(horizons: &mut [Vec2], heights: &Heights, lattice: Lattice, first: UVec2, offset: IVec2) {
    let apart = offset.abs().as_uvec2();
    let start = first.max(apart);
    let row_end = first + UVec2::new(horizons.len() as u32, 1);
    let end = row_end.min(lattice.samples.saturating_sub(apart));
    if start.cmpge(end).any() {
        return;
    }
    let row = |offset: IVec2| {
        let moved = Window { start, end }.moved_to(start.wrapping_add_signed(offset));
        heights.row_within(moved.start.y, moved)
    };
    let per_metre = (offset.as_vec2() * lattice.spacing()).length_recip();
    let sides = row(offset).iter().zip(row(-offset));
    let horizons = &mut horizons[(start.x - first.x) as usize..];
    for ((slopes, own), (&before, &behind)) in horizons.iter_mut().zip(row(IVec2::ZERO)).zip(sides)
    {
        *slopes = slopes.max((Vec2::new(before, behind) - own) * per_metre);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LATTICE: Lattice = Lattice {
        size: Vec2::splat(64.0),
        samples: UVec2::splat(65),
    };

    fn occlusion(height: impl Fn(Vec2) -> f32, window: Window) -> Vec<f32> {
        let read = window.grown(occlusion_margin(LATTICE), LATTICE.samples);
        let heights = Heights::from_fn(read, |at| height(at.as_vec2()));
        ambient_occlusion(&heights, LATTICE, window)
    }

    #[test]
    fn a_slope_and_a_summit_are_not_darkened() {
        let plane = occlusion(|at| 2.0 * at.x - at.y, LATTICE.whole());
        assert!(plane.iter().all(|&factor| factor == 1.0));
        let summit = Window::square(UVec2::splat(32), 1);
        assert_eq!(
            occlusion(|at| -at.distance(Vec2::splat(32.0)), summit),
            [1.0]
        );
    }

    #[test]
    fn a_funnel_hides_the_sine_of_its_slope() {
        let slope = 30_f32.to_radians().tan();
        let bottom = Window::square(UVec2::splat(32), 1);
        let factor = occlusion(|at| slope * at.distance(Vec2::splat(32.0)), bottom)[0];
        assert!((factor - (1.0 - STRENGTH * 0.5)).abs() < 1e-5, "{factor}");
    }

    #[test]
    fn a_window_equals_that_part_of_the_whole() {
        let height = |at: Vec2| 9.0 * (at.x / 5.0).sin() * (at.y / 7.0).cos();
        let whole = occlusion(height, LATTICE.whole());
        let window = Window::new(3..40, 50..65);
        let part = window.samples().map(|at| whole[LATTICE.whole().index(at)]);
        assert_eq!(occlusion(height, window), part.collect::<Vec<_>>());
    }
}
