//! The heights along a road: near the ground, within a grade, with cut and fill in balance.

use orogen_mask::Centreline;
use orogen_work::{Cancel, Cancelled};

use crate::links::{Corridor, GradeLimits, chain_and_junctions};

/// Passes of averaging with both neighbours, which round a road's crests and dips.
const ROUNDING: usize = 24;

/// A road's heights.
#[derive(Debug)]
pub(crate) struct Grade {
    /// One for each point of its centreline.
    pub(crate) levels: Vec<f32>,
    /// Whether it meets the ground at its ends and pins.
    pub(crate) meets_ground: bool,
}

/// Heights near `ground` that rise or fall by at most `max_grade` a metre.
///
/// The road meets the ground at its ends and where it `is_pinned`. If that is too steep it gives up
/// the ends, and then the pins.
pub(crate) fn grade(
    centreline: &Centreline,
    ground: &[f32],
    is_pinned: &[bool],
    max_grade: f32,
    cancel: Cancel,
) -> Result<Grade, Cancelled> {
    let links = chain_and_junctions(centreline, cancel)?;
    let links = GradeLimits::new(&links, max_grade, cancel);
    let mut heights = rounded(centreline, links, widened(ground))?;

    let last = ground.len() - 1;
    let is_pinned_or_end = |point: usize| is_pinned[point] || point == 0 || point == last;
    let mut corridor = links.narrowed(on_ground(ground, is_pinned_or_end))?;
    let meets_ground = corridor.is_open();
    if !meets_ground {
        corridor = links.narrowed(on_ground(ground, |point| is_pinned[point]))?;
    }
    if corridor.is_open() {
        corridor.clamp(&mut heights);
    }
    Ok(Grade {
        levels: heights.into_iter().map(|height| height as f32).collect(),
        meets_ground,
    })
}

/// Heights near `line` that the links allow, with round crests and dips.
pub(crate) fn rounded(
    centreline: &Centreline,
    links: GradeLimits,
    line: Vec<f64>,
) -> Result<Vec<f64>, Cancelled> {
    let mut heights = links.balanced(line)?;
    for _ in 0..ROUNDING {
        heights = averaged(centreline, &heights);
    }
    links.slacken(&mut heights)?;
    Ok(heights)
}

pub(crate) fn widened(heights: &[f32]) -> Vec<f64> {
    heights.iter().copied().map(f64::from).collect()
}

/// Bounds that hold the chosen points on the ground.
fn on_ground(ground: &[f32], is_chosen: impl Fn(usize) -> bool) -> Corridor {
    let mut bounds = Corridor::unbounded(ground.len());
    for point in (0..ground.len()).filter(|&point| is_chosen(point)) {
        let height = f64::from(ground[point]);
        bounds.hold(point, height, height);
    }
    bounds
}

fn averaged(centreline: &Centreline, heights: &[f64]) -> Vec<f64> {
    let mean = |point: usize| {
        let [before, after] = centreline.neighbours(point);
        (heights[before] + heights[point] + heights[after]) / 3.0
    };
    (0..heights.len()).map(mean).collect()
}

#[cfg(test)]
mod tests {
    use orogen_mask::CentrelineKind;

    use super::*;

    /// A road of 100 steps of a metre, at a grade of 0.1 at most.
    fn graded(ground: impl Fn(usize) -> f32, pin: Option<usize>) -> Grade {
        let centreline =
            Centreline::new(CentrelineKind::Road, None, 2.0, &[(0.0, 0.0), (100.0, 0.0)]);
        let ground: Vec<f32> = (0..=100).map(ground).collect();
        let is_pinned: Vec<bool> = (0..=100).map(|point| Some(point) == pin).collect();
        grade(&centreline, &ground, &is_pinned, 0.1, Cancel::NEVER).unwrap()
    }

    #[test]
    fn a_road_over_a_step_keeps_its_grade_and_balances_cut_and_fill() {
        let Grade {
            levels,
            meets_ground,
        } = graded(|point| f32::from(point > 50) * 4.0, None);
        assert!(meets_ground);
        assert_eq!([levels[0], levels[100]], [0.0, 4.0]);
        assert!(
            levels
                .windows(2)
                .all(|ends| (ends[1] - ends[0]).abs() <= 0.1001)
        );
        assert!((levels[50] + levels[51] - 4.0).abs() < 0.01);
    }

    #[test]
    fn a_road_that_is_too_steep_gives_up_its_ends_before_its_pins() {
        let Grade {
            levels,
            meets_ground,
        } = graded(|point| point as f32, Some(20));
        assert!(!meets_ground);
        assert_eq!(levels[20], 20.0);
    }
}
