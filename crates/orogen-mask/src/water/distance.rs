//! The distance from each sample to the waterline: first along its column, then across columns.

use glam::Vec2;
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
        if values[to] <= 0.0 {
            let farther = distances[from] + step * dry_share(values[from], values[to]);
            distances[to] = distances[to].min(farther);
        }
    };
    for index in width..values.len() {
        pass_on(index - width, index);
    }
    for index in (width..values.len()).rev() {
        pass_on(index, index - width);
    }
    Heights::new(wetness.window(), distances)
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
