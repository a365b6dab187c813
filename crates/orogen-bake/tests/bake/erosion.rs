//! Erosion drains the ground, keeps the design and favours no direction.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};
use orogen_core::Heights;

use crate::support::heights;

fn mountain(levels: u32, erosion: &str) -> Heights {
    heights(&format!(
        "Grid(seed: 7, size: (2048, 2048), levels: {levels}, displace: (amplitude: 60, falloff: Ratio(0.55)), {erosion}
            control: Heights([[0, 20, 40, 30, 0], [30, 350, 420, 260, 20], [40, 480, 700, 380, 40], [20, 240, 450, 520, 30], [0, 30, 50, 20, 0]]))"
    ))
}

/// The share of samples under more than 5 cm of water, if it can leave only along the axes.
fn flooded(ground: &Heights) -> f32 {
    let (whole, millimetres) = (ground.window(), |at| (1e3 * ground.at(at)) as i32);
    let border = whole
        .samples()
        .filter(|at| at.min_element() == 0 || at.cmpeq(whole.end - 1).any());
    let mut shore: BinaryHeap<_> = border
        .map(|at| Reverse((millimetres(at), at.to_array())))
        .collect();
    let (mut seen, mut deep) = (vec![false; whole.area()], 0);
    while let Some(Reverse((level, at))) = shore.pop() {
        if !std::mem::replace(&mut seen[whole.index(at.into())], true) {
            deep += usize::from(level - millimetres(at.into()) > 50);
            let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                .map(|step| glam::UVec2::from(at).wrapping_add_signed(step));
            shore.extend(
                around
                    .into_iter()
                    .filter(|&to| whole.contains(to))
                    .map(|to| Reverse((level.max(millimetres(to)), to.to_array()))),
            );
        }
    }
    deep as f32 / whole.area() as f32
}

fn correlation(a: &Heights, b: &Heights) -> f64 {
    let centred = |grid: &Heights| {
        let mean = grid
            .values()
            .iter()
            .map(|&value| f64::from(value))
            .sum::<f64>()
            / grid.values().len() as f64;
        grid.values()
            .iter()
            .map(|&value| f64::from(value) - mean)
            .collect::<Vec<_>>()
    };
    let (a, b, dot) = (centred(a), centred(b), |a: &[f64], b: &[f64]| {
        a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>()
    });
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

#[test]
fn an_eroded_mountain_drains_keeps_its_design_and_has_no_streaks() {
    let (design, eroded) = (
        mountain(7, ""),
        mountain(7, "erosion: (level: 7, strength: 0.5),"),
    );
    let figures = (
        flooded(&design),
        flooded(&eroded),
        correlation(&design, &eroded),
    );
    println!("hollows before, hollows after, correlation: {figures:?}");
    assert!(figures.0 > 0.02 && figures.1 < 0.005 && figures.2 > 0.9);
    let facing = eroded
        .window()
        .samples()
        .map(|at| eroded.gradient(at, Vec2::ONE).to_angle().to_degrees());
    let aligned = facing
        .filter(|degrees| (degrees + 4.5).rem_euclid(45.0) < 9.0)
        .count() as f32
        / eroded.values().len() as f32;
    assert!(
        (aligned - 0.2).abs() < 0.01,
        "{aligned} of slopes face along the grid, and a fifth should"
    );
}

#[test]
fn finer_levels_subdivide_the_eroded_grid() {
    let [coarse, fine] = [4, 6].map(|levels| mountain(levels, "erosion: (level: 4),"));
    assert!(
        coarse
            .window()
            .samples()
            .all(|at| coarse.at(at) == fine.at(4 * at))
    );
}

#[test]
fn hard_rock_the_sea_and_no_strength_are_left_alone() {
    let design = mountain(5, "");
    assert_eq!(mountain(5, "erosion: (level: 5, strength: 0),"), design);
    assert_eq!(mountain(5, "erosion: (level: 5, sea_level: 2000),"), design);
    let half = mountain(
        5,
        "erosion: (level: 5, hardness: Rectangle(center: (0, 1024), size: (2048, 4096))),",
    );
    let change = |columns: std::ops::Range<u32>| {
        design
            .window()
            .samples()
            .filter(|at| columns.contains(&at.x))
            .map(|at| (half.at(at) - design.at(at)).abs())
            .fold(0.0, f32::max)
    };
    assert!(change(0..32) < 0.5 && change(96..129) > 20.0);
}
