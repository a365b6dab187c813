//! What makes a landscape differ from place to place.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Window};

use crate::support::{assert_near, heights};

/// 8 km a side, on samples 32 m apart.
fn grown(control: &str, fields: &str) -> Heights {
    heights(&format!(
        "Grid(seed: 1, size: (8192, 8192), control: Heights({control}), levels: 8, {fields})"
    ))
}

fn grades(ground: &Heights, part: Window) -> Vec<f32> {
    let grade = |at| ground.gradient(at, Vec2::splat(32.0)).length();
    let mut grades: Vec<f32> = part.samples().map(grade).collect();
    grades.sort_by(f32::total_cmp);
    grades
}

fn share(values: &[f32], holds: impl Fn(f32) -> bool) -> f32 {
    values.iter().filter(|&&value| holds(value)).count() as f32 / values.len() as f32
}

#[test]
fn a_few_trunk_valleys_gather_the_water_of_an_even_slope() {
    let ground = grown(
        "[[1300, 1300], [0, 0]]",
        "landscape: Mountains(landform: 600)",
    );
    let whole = ground.window();
    let mut highest_first: Vec<UVec2> = whole.samples().collect();
    highest_first.sort_by(|&a, &b| ground.at(b).total_cmp(&ground.at(a)));
    // Each sample drains to the lowest one within 100 m, which passes over small hollows.
    let mut areas = vec![1.0; whole.area()];
    let mut mouths = [0.0_f32; 17];
    for at in highest_first {
        let around = Window::square(at, 1).grown(3, whole.end).samples();
        let lowest = around
            .min_by(|&a, &b| ground.at(a).total_cmp(&ground.at(b)))
            .unwrap();
        if at.y >= 220 {
            mouths[at.x as usize / 16] += areas[whole.index(at)] - 1.0;
        } else if lowest != at {
            areas[whole.index(lowest)] += areas[whole.index(at)];
        }
    }
    let total: f32 = mouths.iter().sum();
    mouths.sort_by(|a, b| b.total_cmp(a));
    let gathered = mouths[..3].iter().sum::<f32>() / total;
    assert!(gathered > 0.6, "{gathered}");
}

#[test]
fn a_plain_is_smooth_and_its_range_has_fans_and_a_foot() {
    let range =
        "shape: [Ridge(points: [(0, 1000), (8192, 1000)], heights: [1200, 1200], width: 5000)]";
    let of_style = |style: &str| {
        grown(
            "[[160, 160], [0, 0]]",
            &format!("{range}, landscape: {style}"),
        )
    };
    let plain = Window::new(0..257, 160..230);
    let ground = of_style("Mountains()");
    assert!(share(&grades(&ground, plain), |grade| grade < 0.05) > 0.9);
    assert!(
        share(
            &grades(&of_style("Mountains(plains: 0)"), plain),
            |grade| grade < 0.05
        ) < 0.4
    );
    // The design is level along each row, so what rises there is a fan.
    let fans = Window::new(0..257, 118..119);
    let (lowest, highest) = ground.crop(fans).range();
    assert!(highest - lowest > 10.0, "{lowest}, {highest}");
    assert!(share(&grades(&ground, fans), |grade| grade < 0.12) > 0.9);
    // Where the two meet, little ground lies between their slopes.
    let foot = grades(&ground, Window::new(0..257, 70..130));
    assert!(share(&foot, |grade| (0.1..0.18).contains(&grade)) < 0.15);
}

#[test]
fn canyons_cut_a_tableland_and_leave_most_of_it() {
    let table = "[[520, 520], [500, 500]]";
    let (design, ground) = (
        grown(table, ""),
        grown(table, "landscape: Mesas(canyons: 200)"),
    );
    let cuts: Vec<f32> = design
        .values()
        .iter()
        .zip(ground.values())
        .map(|(a, b)| a - b)
        .collect();
    assert!(share(&cuts, |cut| cut.abs() < 10.0) > 0.5);
    assert!(share(&cuts, |cut| cut > 120.0) > 0.01);
    assert!(cuts.iter().all(|&cut| cut < 320.0));
}

#[test]
fn a_butte_keeps_a_flat_top_at_its_height() {
    let ground = heights(
        "Grid(size: (4096, 4096), control: Heights([[20, 20], [10, 10]]), levels: 9,
            shape: [Raise(height: 200, mask: Circle(center: (2048, 2048), radius: 260, blend: 150))],
            landscape: Mesas())",
    );
    let top = ground.crop(Window::square(UVec2::splat(241), 31));
    assert!(share(top.values(), |height| (height - 215.0).abs() < 8.0) > 0.85);
}

#[test]
fn ice_leaves_valleys_with_floors_like_a_u() {
    // Across a V, the ground 256 m from a valley's line is twice as high over it as that at 128 m.
    let curvature = |style: &str| {
        let ground = grown("[[1500, 1500], [0, 0]]", &format!("landscape: {style}"));
        let mut rises = Vec2::ZERO;
        for row in 60..200 {
            for across in ground.row(row).windows(41) {
                if across.iter().all(|&height| height >= across[20]) {
                    let rise =
                        |away: usize| across[20 - away] + across[20 + away] - 2.0 * across[20];
                    rises += Vec2::new(rise(4), rise(8));
                }
            }
        }
        rises.y / rises.x
    };
    assert_near(curvature("Alpine(ice: 0, strata: 0)"), 2.0, 0.3);
    assert!(
        curvature("Alpine(strata: 0)") > 2.4,
        "{}",
        curvature("Alpine(strata: 0)")
    );
}

#[test]
fn an_arena_has_hillsides_and_is_uneven_at_every_scale() {
    for style in ["Mountains()", "Hills()"] {
        let ground = heights(&format!(
            "Grid(size: (256, 256), control: Heights([[30, 45, 38], [14, 20, 26], [4, 0, 10]]),
                levels: 9, landscape: {style})"
        ));
        for step in [1, 8, 64] {
            let bend = |at: UVec2| {
                let aside = UVec2::new(step, 0);
                (ground.at(at - aside) - 2.0 * ground.at(at) + ground.at(at + aside)).abs()
            };
            let mut bends: Vec<f32> = Window::new(64..961, 0..1025).samples().map(bend).collect();
            let median = *bends.select_nth_unstable_by(459_000, f32::total_cmp).1;
            let turn = median / (0.25 * step as f32);
            assert!(turn > 0.008, "{style} turns by {turn} in {step} samples");
        }
    }
}
