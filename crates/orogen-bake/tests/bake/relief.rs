//! Measures of the ground's shape.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, UVec2, Vec2};
use orogen_core::Heights;

const ALL_AROUND: &[[i32; 2]] = &[
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
];

/// The share of samples under more than 5 cm of water.
pub(crate) fn flooded_share(ground: &Heights) -> f32 {
    let whole = ground.window();
    let millimetres = |at: UVec2| (1e3 * ground.at(at)) as i32;
    let is_on_border = |at: &UVec2| at.min_element() == 0 || at.cmpeq(whole.end - 1).any();

    // The water rises from the border, and always enters the lowest sample that it touches.
    let mut shore = BinaryHeap::new();
    for at in whole.samples().filter(is_on_border) {
        shore.push(Reverse((millimetres(at), at.to_array())));
    }
    let mut is_reached = vec![false; whole.area()];
    let mut flooded = 0;
    while let Some(Reverse((level, at))) = shore.pop() {
        let at = UVec2::from(at);
        if is_reached[whole.index(at)] {
            continue;
        }
        is_reached[whole.index(at)] = true;
        if level - millimetres(at) > 50 {
            flooded += 1;
        }
        for &step in ALL_AROUND {
            let next = at.wrapping_add_signed(IVec2::from(step));
            if whole.contains(next) {
                shore.push(Reverse((level.max(millimetres(next)), next.to_array())));
            }
        }
    }
    flooded as f32 / whole.area() as f32
}

/// The share of slopes that face within 4.5° of an axis or a diagonal: a fifth, by chance.
pub(crate) fn aligned_share(ground: &Heights) -> f32 {
    let is_aligned = |&at: &UVec2| {
        let degrees = ground.gradient(at, Vec2::ONE).to_angle().to_degrees();
        (degrees + 4.5).rem_euclid(45.0) < 9.0
    };
    let aligned = ground.window().samples().filter(is_aligned).count();
    aligned as f32 / ground.values().len() as f32
}

pub(crate) fn correlation(a: &Heights, b: &Heights) -> f64 {
    let a = deviations(a);
    let b = deviations(b);
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

fn deviations(ground: &Heights) -> Vec<f64> {
    let values: Vec<f64> = ground.values().iter().copied().map(f64::from).collect();
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter().map(|value| value - mean).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
