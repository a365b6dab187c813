//! The heights along a road or a river.

use glam::Vec2;

/// Passes of averaging with both neighbours, which round a road's crests and dips.
const EASING: usize = 24;

/// Heights near `ground` that rise or fall by at most `max_grade` a metre, with cut and fill in balance.
///
/// The road meets the ground where it `is_pinned`, and at its ends. If that is too steep it gives up
/// the ends, then the pins, and also returns `false`.
pub(super) fn road(
    points: &[Vec2],
    ground: &[f32],
    is_pinned: &[bool],
    max_grade: f32,
) -> (Vec<f32>, bool) {
    let rises: Vec<f64> =
        points.windows(2).map(|ends| f64::from(max_grade * ends[0].distance(ends[1]))).collect();
    let last = ground.len() - 1;
    let ceiling = |sign: f64, is_counted: &dyn Fn(usize) -> bool| {
        let mut heights: Vec<f64> = (0..=last)
            .map(|i| if is_counted(i) { sign * f64::from(ground[i]) } else { f64::INFINITY })
            .collect();
        limit(&mut heights, &rises);
        heights.into_iter().map(|height| sign * height).collect::<Vec<_>>()
    };
    let mut heights: Vec<f64> = ceiling(1.0, &|_| true)
        .iter()
        .zip(ceiling(-1.0, &|_| true))
        .map(|(cut, filled)| cut.midpoint(filled))
        .collect();
    for _ in 0..EASING {
        heights = (0..=last)
            .map(|i| (heights[i.saturating_sub(1)] + heights[i] + heights[(i + 1).min(last)]) / 3.0)
            .collect();
    }
    limit(&mut heights, &rises);

    let choices: [&dyn Fn(usize) -> bool; 3] =
        [&|i| is_pinned[i] || i == 0 || i == last, &|i| is_pinned[i], &|_| false];
    let bands =
        choices.into_iter().map(|pins| (ceiling(-1.0, pins), ceiling(1.0, pins))).enumerate();
    let mut possible =
        bands.filter(|(_, (low, high))| low.iter().zip(high).all(|(low, high)| low <= high));
    let (choice, (low, high)) = possible.next().unwrap_or_default();
    (
        heights
            .iter()
            .zip(low)
            .zip(high)
            .map(|((height, low), high)| height.clamp(low, high) as f32)
            .collect(),
        choice == 0,
    )
}

/// Lowers heights until none is more than its rise above a neighbour.
fn limit(heights: &mut [f64], rises: &[f64]) {
    (1..heights.len()).for_each(|i| heights[i] = heights[i].min(heights[i - 1] + rises[i - 1]));
    (1..heights.len())
        .rev()
        .for_each(|i| heights[i - 1] = heights[i - 1].min(heights[i] + rises[i - 1]));
}

/// The lowest ground so far, on the way from the higher end to the lower.
pub(super) fn river(mut ground: Vec<f32>) -> Vec<f32> {
    let mut lowest = f32::INFINITY;
    let sink = |height: &mut f32| {
        lowest = lowest.min(*height);
        *height = lowest;
    };
    if ground.first() >= ground.last() {
        ground.iter_mut().for_each(sink)
    } else {
        ground.iter_mut().rev().for_each(sink)
    }
    ground
}
