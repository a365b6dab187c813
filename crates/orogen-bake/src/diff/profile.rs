//! Compares two profiles, between the points of either.

use glam::{UVec2, Vec2};
use orogen_core::Rect;
use orogen_recipe::{Place, Problem};

use super::heat::{Heat, MOST_CELLS, warm};
use super::report::{Diff, Tally};

pub(super) fn compare(old: &[Vec2], new: &[Vec2]) -> Result<(Diff, Heat), Problem> {
    let [old_span, new_span] = [old, new].map(span);
    let rect = old_span.intersection(new_span);
    if rect.min.x >= rect.max.x {
        let message = "the two versions have no ground in common";
        return Err(Place::root().error(message, "compare profiles that overlap"));
    }
    let mut stations: Vec<f32> = old.iter().chain(new).map(|point| point.x).collect();
    stations.retain(|x| (rect.min.x..=rect.max.x).contains(x));
    stations.sort_by(f32::total_cmp);
    stations.dedup();

    let mut tally = Tally::default();
    let mut heat = Heat::new(rect, UVec2::new(MOST_CELLS, 1));
    for pair in stations.windows(2) {
        let ends = [pair[0], pair[1]];
        let before = heights(old, ends);
        let after = heights(new, ends);
        if before == after {
            continue;
        }
        let rises = [after[0] - before[0], after[1] - before[1]];
        let places = ends.map(|x| Vec2::new(x, 0.0));
        for (at, rise) in places.into_iter().zip(rises) {
            tally.add_point(at, rise.abs(), rise);
        }
        add_area(&mut tally, f64::from(ends[1] - ends[0]), rises);
        warm_between(&mut heat, places, rises);
    }
    let diff = Diff {
        compared: [rect.min.into(), rect.max.into()],
        is_partial: old_span != new_span,
        ..tally.into_diff(f64::from(rect.max.x - rect.min.x))
    };
    Ok((diff, heat))
}

fn span(surface: &[Vec2]) -> Rect {
    Rect::around(surface.iter().map(|point| point.with_y(0.0)))
}

/// The heights at both ends of a stretch that lies on one segment.
fn heights(surface: &[Vec2], ends: [f32; 2]) -> [f32; 2] {
    let segment = surface[1..surface.len() - 1].partition_point(|point| point.x <= ends[0]);
    let from = surface[segment].as_dvec2();
    let to = surface[segment + 1].as_dvec2();
    ends.map(|x| from.lerp(to, (f64::from(x) - from.x) / (to.x - from.x)).y as f32)
}

/// Where the two lines cross, the stretch is a triangle on each side.
fn add_area(tally: &mut Tally, length: f64, rises: [f32; 2]) {
    let [first, last] = rises.map(f64::from);
    if first * last >= 0.0 {
        tally.add_area(length, length * (first + last) / 2.0);
        return;
    }
    let crossing = length * first / (first - last);
    tally.add_area(crossing, crossing * first / 2.0);
    tally.add_area(length - crossing, (length - crossing) * last / 2.0);
}

fn warm_between(heat: &mut Heat, places: [Vec2; 2], rises: [f32; 2]) {
    let [first, last] = places.map(|at| heat.cell(at).x);
    for column in first..=last {
        let along = (column - first) as f32 / (last - first).max(1) as f32;
        let rise = rises[0] + along * (rises[1] - rises[0]);
        warm(&mut heat.changes, UVec2::new(column, 0), rise);
    }
}
