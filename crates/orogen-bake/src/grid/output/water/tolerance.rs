//! How far the water's mesh may stray from the full-resolution sheet.

use super::vertex::Attributes;

/// The metres by which any depth may be wrong, and the share of itself in still and running water.
const DEPTH_ERROR: f32 = 0.1;
const STILL_SHARE: f32 = 0.2;
const RUNNING_SHARE: f32 = 0.3;
/// Under so many metres the bed hardly shows, and each further metre adds this share.
const DEEP: f32 = 10.0;
const DEEP_SHARE: f32 = 0.3;

/// A coarse level of the ground may cover water of so many metres.
pub(super) const SHALLOWS: f32 = 0.15;
/// The metres by which a depth beside those shallows may be overstated. Water that claims to be
/// deeper than both together therefore shows on every level.
pub(super) const OVERSTATEMENT: f32 = 0.145;
/// The metres, and the share of itself, by which the depth of wide and still shallows may be
/// understated. They are within `DEPTH_ERROR` of being dry, and would vanish.
const UNDERSTATEMENT: f32 = 0.01;
const UNDERSTATED_SHARE: f32 = 0.5;

/// The metres by which still water may leave its level, which is only rounding.
const STILL_LEVEL_ERROR: f32 = 0.001;
/// The metres by which running water may, or this share of its depth if that is more.
const LEVEL_ERROR: f32 = 0.04;
pub(super) const LEVEL_SHARE: f32 = 0.2;
/// The most that it may, in cells, so that no gentle stream seems to climb. A slope adds to that.
const LEVEL_CELLS: f32 = 0.02;
const LEVEL_SLOPE_SHARE: f32 = 0.5;

/// Distances between unit vectors.
const STILL_NORMAL_ERROR: f32 = 0.02;
const RUNNING_NORMAL_ERROR: f32 = 0.25;
const FLOW_ERROR: f32 = 0.5;
/// In metres a second, and as a share of the speed.
const SPEED_ERROR: f32 = 0.25;
const SPEED_SHARE: f32 = 0.25;

/// The largest error of `drawn`, as a multiple of what is allowed on cells of `cell` metres.
#[inline]
pub(super) fn excess(drawn: &Attributes, exact: &Attributes, cell: f32) -> f32 {
    let normal_error = if exact.is_running() {
        RUNNING_NORMAL_ERROR
    } else {
        STILL_NORMAL_ERROR
    };
    let excesses = [
        (drawn.depth.max(0.0) - exact.depth.max(0.0)).abs() / depth_error(exact),
        (drawn.level - exact.level).abs() / level_error(exact, cell),
        (drawn.speed - exact.speed).abs() / (SPEED_ERROR + SPEED_SHARE * exact.speed),
        drawn.flow.distance(exact.flow) / FLOW_ERROR,
        drawn.normal.distance(exact.normal) / normal_error,
    ];
    excesses.into_iter().fold(0.0, f32::max)
}

/// How much too shallow `drawn` is, as a multiple of what is allowed in wide shallows.
#[inline]
pub(super) fn understatement(drawn: &Attributes, exact: &Attributes) -> f32 {
    if exact.is_running() || exact.depth <= 0.0 {
        return 0.0;
    }
    (exact.depth - drawn.depth.max(0.0)) / (UNDERSTATEMENT + UNDERSTATED_SHARE * exact.depth)
}

/// In metres.
#[inline]
pub(super) fn depth_error(exact: &Attributes) -> f32 {
    let share = if exact.is_running() {
        RUNNING_SHARE
    } else {
        STILL_SHARE
    };
    DEPTH_ERROR + share * exact.depth.max(0.0) + DEEP_SHARE * (exact.depth - DEEP).max(0.0)
}

/// In metres.
#[inline]
pub(super) fn level_error(exact: &Attributes, cell: f32) -> f32 {
    if !exact.is_running() {
        return STILL_LEVEL_ERROR;
    }
    let slope = exact.normal.with_y(0.0).length();
    let unseen = cell * (LEVEL_CELLS + LEVEL_SLOPE_SHARE * slope);
    LEVEL_ERROR.max(LEVEL_SHARE * exact.depth).min(unseen)
}

/// The first and last of `points`, and as many between as leave no `excess` over 1, by Douglas and
/// Peucker's method. `excess` is given a point, and the two that are kept on either side of it.
pub(super) fn simplified<T: Copy>(points: &[T], excess: impl Fn(&T, [&T; 2]) -> f32) -> Vec<T> {
    let mut kept = Vec::from_iter(points.first().copied());
    let mut from = 0;
    let mut ahead = Vec::from_iter((points.len() > 1).then(|| points.len() - 1));
    while let Some(&to) = ahead.last() {
        let of_point = |index: usize| (excess(&points[index], [&points[from], &points[to]]), index);
        let worst = (from + 1..to)
            .map(of_point)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        match worst {
            Some((excess, index)) if excess > 1.0 => ahead.push(index),
            _ => {
                kept.push(points[to]);
                from = to;
                ahead.pop();
            }
        }
    }
    kept
}
