//! The heights along a road or a river.

use orogen_displace::mask::Course;

/// Passes of averaging with both neighbours, which round a road's crests and dips.
const EASING: usize = 24;

/// Heights near `ground` that rise or fall by at most `max_grade` a metre, with cut and fill in balance.
///
/// The road meets the ground where it `is_pinned`, and at its ends. If that is too steep it gives up
/// the ends, then the pins, and also returns `false`.
pub(super) fn road(
    course: &Course,
    ground: &[f32],
    is_pinned: &[bool],
    max_grade: f32,
) -> (Vec<f32>, bool) {
    let (links, last) = (links(course, max_grade), ground.len() - 1);
    let ceiling = |sign: f64, is_counted: &dyn Fn(usize) -> bool| {
        let mut heights: Vec<f64> = (0..=last)
            .map(|i| {
                if is_counted(i) {
                    sign * f64::from(ground[i])
                } else {
                    f64::INFINITY
                }
            })
            .collect();
        limit(&mut heights, &links);
        heights
            .into_iter()
            .map(|height| sign * height)
            .collect::<Vec<_>>()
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
    limit(&mut heights, &links);

    let choices: [&dyn Fn(usize) -> bool; 3] = [
        &|i| is_pinned[i] || i == 0 || i == last,
        &|i| is_pinned[i],
        &|_| false,
    ];
    let bands = choices
        .into_iter()
        .map(|pins| (ceiling(-1.0, pins), ceiling(1.0, pins)))
        .enumerate();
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

/// Pairs of points, with how far their heights may differ: neighbours, and where the road meets itself.
fn links(Course { points, width, .. }: &Course, max_grade: f32) -> Vec<(usize, usize, f64)> {
    let steps = (1..points.len()).map(|i| {
        (
            i - 1,
            i,
            f64::from(max_grade * points[i - 1].distance(points[i])),
        )
    });
    let mut from_west: Vec<usize> = (0..points.len()).collect();
    from_west.sort_by(|&a, &b| points[a].x.total_cmp(&points[b].x));
    let mut along = vec![0.0];
    points
        .windows(2)
        .for_each(|ends| along.push(along[along.len() - 1] + ends[0].distance(ends[1])));
    let junction = |(place, &a): (usize, &usize)| {
        let mut near = from_west[place..]
            .iter()
            .take_while(|&&b| points[b].x - points[a].x < *width);
        near.find(|&&b| {
            points[a].distance(points[b]) < *width && (along[a] - along[b]).abs() > 3.0 * width
        })
        .map(|&b| (a, b, 0.0))
    };
    steps
        .chain(from_west.iter().enumerate().filter_map(junction))
        .collect()
}

/// Lowers heights until no link is stretched.
fn limit(heights: &mut [f64], links: &[(usize, usize, f64)]) {
    let mut is_settled = false;
    while !std::mem::replace(&mut is_settled, true) {
        let (forth, back) = (
            links.iter().copied(),
            links.iter().rev().map(|&(a, b, rise)| (b, a, rise)),
        );
        for (from, to, rise) in forth.chain(back) {
            if heights[from] + rise < heights[to] {
                (heights[to], is_settled) = (heights[from] + rise, false);
            }
        }
    }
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
