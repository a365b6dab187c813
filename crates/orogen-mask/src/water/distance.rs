//! The distance from each sample to the waterline: first along its column, then across columns.

use glam::Vec2;
use orogen_core::simd::vectorised;
use orogen_core::{Heights, Window};

/// The metres from each sample of `window` to where `wetness` is positive. Past `reach`, any
/// greater distance is given.
pub(crate) fn distances_to_water(
    wetness: &Heights,
    window: Window,
    spacing: Vec2,
    reach: f32,
) -> Heights {
    let read = wetness.window();
    let in_columns = along_columns(wetness, spacing.y);
    let skipped = (window.start.x - read.start.x) as usize;
    let mut distances = Vec::with_capacity(window.area());
    for row in window.rows() {
        let squares = along_row(wetness.row(row), in_columns.row(row), spacing.x, reach);
        let squares = &squares[skipped..][..window.width()];
        distances.extend(squares.iter().map(|square| square.sqrt()));
    }
    Heights::new(window, distances)
}

fn along_columns(wetness: &Heights, step: f32) -> Heights {
    let width = wetness.window().width();
    let values = wetness.values();
    let own = |&wetness: &f32| if wetness > 0.0 { 0.0 } else { f32::INFINITY };
    let mut distances: Vec<f32> = values.iter().map(own).collect();
    let mut pass_on = |from: usize, to: usize| {
        let rows = [from, to].map(|row| row * width..(row + 1) * width);
        let [wet_before, wet_here] = rows.clone().map(|row| &values[row]);
        let [before, here] = distances.get_disjoint_mut(rows).expect("two rows");
        vectorised(
            #[inline(always)]
            || step_on(here, before, [wet_before, wet_here], step),
        );
    };
    let rows = 1..wetness.window().rows().len();
    for row in rows.clone() {
        pass_on(row - 1, row);
    }
    for row in rows.rev() {
        pass_on(row, row - 1);
    }
    Heights::new(wetness.window(), distances)
}

/// Shortens the distances of a row to those by way of the row `before`, which is a `step` away.
#[inline(always)]
fn step_on(distances: &mut [f32], before: &[f32], [from, to]: [&[f32]; 2], step: f32) {
    let wetness = from.iter().zip(to);
    for ((distance, before), (&from, &to)) in distances.iter_mut().zip(before).zip(wetness) {
        let farther = before + step * dry_share(from, to);
        let is_shorter = to <= 0.0 && farther < *distance;
        *distance = if is_shorter { farther } else { *distance };
    }
}

/// The squares of the distances.
fn along_row(wetness: &[f32], in_columns: &[f32], step: f32, reach: f32) -> Vec<f32> {
    let mut squares: Vec<f32> = in_columns.iter().map(|along| along * along).collect();
    for (from, &along) in in_columns.iter().enumerate() {
        if along > reach {
            continue;
        }
        for direction in [-1, 1] {
            let mut to = from;
            let mut across = 0.0;
            while across <= reach {
                let before = to;
                to = to.wrapping_add_signed(direction);
                // Water further on is nearer to all that lies beyond it.
                if wetness.get(to).is_none_or(|&wetness| wetness > 0.0) {
                    break;
                }
                across += step * dry_share(wetness[before], wetness[to]);
                squares[to] = squares[to].min(across * across + along * along);
            }
        }
    }
    squares
}

/// The share of the way from a sample to its dry neighbour that lies on land.
#[inline]
fn dry_share(from: f32, dry: f32) -> f32 {
    if from > 0.0 { dry / (dry - from) } else { 1.0 }
}
