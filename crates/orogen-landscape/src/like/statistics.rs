//! The statistics by which two pieces of land are alike, wherever their valleys lie.
//!
//! Every sum has one order, so they are the same on any processor.

use glam::{UVec2, Vec2};
use orogen_core::simd::vectorised;
use orogen_core::{Heights, Window};
use orogen_work::{Cancel, Cancelled};

use super::blur::blurred;
use crate::flood::{Flood, RING};
use crate::model::maths::{max, min};

pub(super) const SLOPES: usize = 64;
pub(super) const SCALES: usize = 4;
/// From 0 to 8 lines of sight may rise, and as many fall.
pub(super) const LANDFORMS: usize = 9 * 9;

/// The samples along a line of sight.
const SIGHT: u32 = 12;
/// The tangent of 2°, within which a line of sight is level.
const LEVEL_SIGHT: f32 = 0.034_920_77;
/// The metres of water that make a hollow count.
const LEAST_DEPTH: f32 = 0.05;
/// No place counts as smoother than this share of the mean square of the fine relief.
const SMOOTHEST: f64 = 1e-4;
/// Keeps ratios and logarithms finite on a plane.
const TINY: f64 = 1e-30;

#[derive(Clone, Debug)]
pub(super) struct Statistics {
    /// The degrees of slope at evenly spaced quantiles.
    pub(super) slopes: [f64; SLOPES],
    /// The binary logarithm of the metres of relief at scales of 1, 2, 4 and 8 samples.
    pub(super) roughness: [f64; SCALES],
    /// Geomorphons: the share of samples with so many of eight lines of sight rising and falling,
    /// at 9 × rising + falling.
    pub(super) landforms: [f64; LANDFORMS],
    /// From 0 to 1, how far neighbouring ridges and valleys run the same way.
    pub(super) grain: f64,
    /// 1 if they all follow the grid's axes, and -1 if they follow its diagonals.
    pub(super) axes: f64,
    /// The share of samples that lie in closed hollows.
    pub(super) hollows: f64,
    /// How much rougher the rough places are than the smooth ones, in doublings.
    pub(super) variety: f64,
}

impl Statistics {
    /// `heights` start at the origin, and have more than 24 samples a side.
    pub(super) fn of(heights: &Heights, spacing: Vec2, cancel: Cancel) -> Result<Self, Cancelled> {
        let heights = &above_lowest(heights);
        let (grain, axes) = directions(heights);
        cancel.check()?;
        Ok(Self {
            slopes: slopes(heights, spacing),
            roughness: roughness(heights),
            landforms: landforms(heights, spacing),
            grain,
            axes,
            hollows: hollows(heights, cancel)?,
            variety: variety(heights),
        })
    }
}

/// Smaller numbers leave more digits for fine relief.
fn above_lowest(heights: &Heights) -> Heights {
    let (lowest, _) = heights.range();
    let values = heights.values().iter().map(|height| height - lowest);
    Heights::new(heights.window(), values.collect())
}

pub(super) fn slopes(heights: &Heights, spacing: Vec2) -> [f64; SLOPES] {
    // The bits of floats that are not negative sort as the floats do.
    let to_bits = |gradient: &Vec2| gradient.length_squared().to_bits();
    let mut squares: Vec<u32> = gradients(heights, spacing).iter().map(to_bits).collect();
    squares.sort_unstable();
    std::array::from_fn(|quantile| {
        let square = f32::from_bits(squares[(2 * quantile + 1) * squares.len() / (2 * SLOPES)]);
        libm::atan(f64::from(square).sqrt()).to_degrees()
    })
}

fn roughness(heights: &Heights) -> [f64; SCALES] {
    let mut finer = heights.clone();
    std::array::from_fn(|scale| {
        let coarser = blurred(heights, f64::from(1 << scale));
        let relief = deviation(difference(&finer, &coarser).values());
        finer = coarser;
        libm::log2(relief + TINY)
    })
}

/// From the tenth of the land that is smoothest to the tenth that is roughest.
fn variety(heights: &Heights) -> f64 {
    let mut squares = difference(heights, &blurred(heights, 1.5));
    let mut sum = 0.0;
    for value in squares.values_mut() {
        *value *= *value;
        sum += f64::from(*value);
    }
    let least = SMOOTHEST * sum / heights.window().area() as f64 + TINY;
    let mut local = blurred(&squares, 4.0).into_values();
    let [smooth, rough] = [1, 9].map(|tenths| {
        let rank = tenths * local.len() / 10;
        f64::from(*local.select_nth_unstable_by(rank, f32::total_cmp).1).max(least)
    });
    libm::log2(rough / smooth) / 2.0
}

fn landforms(heights: &Heights, spacing: Vec2) -> [f64; LANDFORMS] {
    let inner = Window {
        start: UVec2::splat(SIGHT),
        end: heights.window().end - SIGHT,
    };
    let mut counts = [0_u32; LANDFORMS];
    for row in inner.rows() {
        let mut forms = vec![0; inner.width()];
        for way in RING {
            vectorised(
                #[inline(always)]
                || look(heights, spacing, inner.start.with_y(row), way, &mut forms),
            );
        }
        for form in forms {
            counts[form as usize] += 1;
        }
    }
    counts.map(|count| f64::from(count) / inner.area() as f64)
}

/// Adds one line of sight to the `forms` of the samples from `first` eastwards.
#[inline(always)]
fn look(heights: &Heights, spacing: Vec2, first: UVec2, way: [i32; 2], forms: &mut [u32]) {
    let count = forms.len();
    let way = glam::IVec2::from(way);
    let run = |steps: u32| {
        let start = first.wrapping_add_signed(way * steps as i32);
        &heights.values()[heights.window().index(start)..][..count]
    };
    let eyes = run(0);
    let mut highest = vec![f32::NEG_INFINITY; count];
    let mut lowest = vec![f32::INFINITY; count];
    for steps in 1..=SIGHT {
        let nearness = 1.0 / (steps as f32 * (way.as_vec2() * spacing).length());
        let seen = run(steps);
        for at in 0..count {
            let grade = (seen[at] - eyes[at]) * nearness;
            highest[at] = max(highest[at], grade);
            lowest[at] = min(lowest[at], grade);
        }
    }
    for at in 0..count {
        // The tangent of the two angles' sum is (a + b) / (1 - a b).
        let balance = highest[at] + lowest[at];
        let level = LEVEL_SIGHT * (1.0 - highest[at] * lowest[at]);
        forms[at] += 9 * u32::from(balance > level) + u32::from(balance < -level);
    }
}

/// The grain and the bias to the axes. A gradient is squared as a complex number, so that the two
/// sides of a valley agree.
fn directions(heights: &Heights) -> (f64, f64) {
    let detail = difference(&blurred(heights, 1.0), &blurred(heights, 3.0));
    let squared = |gradient: &Vec2| gradient.rotate(*gradient);
    let lines: Vec<Vec2> = gradients(&detail, Vec2::ONE).iter().map(squared).collect();
    let [real, imaginary] = [0, 1].map(|part| {
        let values = lines.iter().map(|line| line[part]).collect();
        blurred(&Heights::new(heights.window(), values), 3.0)
    });

    let mut strength = TINY;
    let mut agreement = 0.0;
    let mut along_axes = 0.0;
    for ((line, &real), &imaginary) in lines.iter().zip(real.values()).zip(imaginary.values()) {
        let line = line.as_dvec2();
        let length = line.length();
        strength += length;
        agreement += Vec2::new(real, imaginary).as_dvec2().length();
        along_axes += (line.x * line.x - line.y * line.y) / (length + TINY);
    }
    (agreement / strength, along_axes / strength)
}

fn hollows(heights: &Heights, cancel: Cancel) -> Result<f64, Cancelled> {
    let flood = Flood::new(heights, |_| false, cancel)?;
    let ground = heights.values();
    let mut water = ground.to_vec();
    let mut wet = 0_u32;
    for cell in flood.order {
        let cell = cell as usize;
        water[cell] = max(ground[cell], water[flood.parents[cell] as usize]);
        wet += u32::from(water[cell] - ground[cell] > LEAST_DEPTH);
    }
    Ok(f64::from(wet) / ground.len() as f64)
}

fn gradients(heights: &Heights, spacing: Vec2) -> Vec<Vec2> {
    let whole = heights.window();
    let mut gradients = vec![Vec2::ZERO; whole.area()];
    for (row, gradients) in whole.rows().zip(gradients.chunks_mut(whole.width())) {
        heights.gradients(UVec2::new(0, row), spacing, gradients);
    }
    gradients
}

pub(super) fn difference(from: &Heights, less: &Heights) -> Heights {
    let pairs = from.values().iter().zip(less.values());
    Heights::new(from.window(), pairs.map(|(a, b)| a - b).collect())
}

/// The standard deviation.
pub(super) fn deviation(values: &[f32]) -> f64 {
    let mut sum = 0.0;
    let mut squares = 0.0;
    for &value in values {
        sum += f64::from(value);
        squares += f64::from(value) * f64::from(value);
    }
    let count = values.len() as f64;
    let mean = sum / count;
    (squares / count - mean * mean).max(0.0).sqrt()
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;

    const SIDE: u32 = 129;

    fn of(spacing: Vec2, height: impl Fn(Vec2) -> f32) -> Statistics {
        let whole = Window::whole(UVec2::splat(SIDE));
        let heights = Heights::from_fn(whole, |at| height(at.as_vec2() * spacing));
        Statistics::of(&heights, spacing, Cancel::NEVER).unwrap()
    }

    #[test]
    fn a_plane_has_one_slope_and_one_landform() {
        let plane = of(Vec2::new(2.0, 3.0), |at| 0.75 * at.x);
        for slope in plane.slopes {
            assert!((slope - 0.75_f64.atan().to_degrees()).abs() < 1e-3);
        }
        assert_eq!(plane.landforms[9 * 3 + 3], 1.0);
        assert_eq!(plane.hollows, 0.0);
        assert!(plane.roughness.iter().all(|&relief| relief < -12.0));
    }

    #[test]
    fn a_line_of_sight_is_level_while_its_two_angles_sum_to_under_two_degrees() {
        let tilted = |degrees: f32| of(Vec2::ONE, |at| degrees.to_radians().tan() * at.x);
        assert_eq!(tilted(0.95).landforms[0], 1.0);
        assert_eq!(tilted(1.05).landforms[9 + 1], 1.0);
    }

    #[test]
    fn a_wave_is_as_rough_as_gaussians_damp_it() {
        let frequency = TAU / 32.0;
        let wave = of(Vec2::ONE, |at| 10.0 * (frequency * at.x).sin());
        let left = |sigma: f64| (-0.5 * (sigma * f64::from(frequency)).powi(2)).exp();
        for (scale, sigmas) in [0.0, 1.0, 2.0, 4.0, 8.0].windows(2).enumerate() {
            let relief = 10.0 * (left(sigmas[0]) - left(sigmas[1])) / 2.0_f64.sqrt();
            assert!((wave.roughness[scale] - relief.log2()).abs() < 0.05);
        }
    }

    #[test]
    fn ripples_that_are_eight_times_as_tall_in_one_half_have_a_variety_of_three() {
        let height = |at: Vec2| if at.y < 64.0 { 1.0 } else { 8.0 };
        let rippled = of(Vec2::ONE, |at| height(at) * (at.x * TAU / 4.0).sin());
        assert!((rippled.variety - 3.0).abs() < 0.1, "{}", rippled.variety);
    }

    #[test]
    fn parallel_ridges_have_a_full_grain_and_show_their_direction() {
        let straight = of(Vec2::ONE, |at| (at.y * TAU / 16.0).sin());
        // The blur reflects at the border, which adds about two rows on each side.
        let expected = 1.0 + 4.0 / f64::from(SIDE);
        assert!((straight.grain - expected).abs() < 0.01);
        assert!((straight.axes - 1.0).abs() < 0.01);
        let diagonal = of(Vec2::ONE, |at| ((at.x + at.y) * TAU / 16.0).sin());
        assert!(diagonal.axes < -0.9);
    }

    #[test]
    fn only_what_lies_below_the_outlet_is_a_hollow() {
        let in_pit = |at: Vec2| at.min_element() >= 10.0 && at.max_element() < 30.0;
        let pitted = |depth: f32| of(Vec2::ONE, |at| if in_pit(at) { -depth } else { 0.0 });
        assert_eq!(pitted(1.0).hollows, 400.0 / f64::from(SIDE * SIDE));
        assert_eq!(pitted(0.04).hollows, 0.0);
    }
}
