//! Cliffs and beaches, measured along lines from the sea inland.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Window};

use crate::support::{assert_near, bake, field, heights, window_of};

const SPACING: f32 = 2.0;

/// A slope of 0.3 that rises to the east, from a straight shore at x = 400.
fn slope(layers: &str) -> String {
    format!(
        "Grid(size: (1024, 1024), control: Heights([[-120, 187.2], [-120, 187.2]]), levels: 9,
            water: (sea_level: 0), layers: [{layers}], output: (lods: []))"
    )
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let values: Vec<f32> = values.collect();
    values.iter().sum::<f32>() / values.len() as f32
}

fn rows(ground: &Heights) -> impl Iterator<Item = &[f32]> {
    (0..513).map(|row| ground.row(row))
}

#[test]
fn a_cliff_is_as_tall_as_asked_and_has_a_platform_and_stacks_before_it() {
    let before = heights(&slope(""));
    for cliff in [15.0, 30.0] {
        let ground = heights(&slope(&format!("Coast(cliff: {cliff})")));
        let is_cut = |row: &[f32], column: usize| row[column] < before.row(0)[column] - 0.01;
        let brink = |row: &[f32]| (0..513).rfind(|&column| is_cut(row, column)).unwrap() + 1;
        assert_near(
            mean(rows(&ground).map(|row| row[brink(row)])),
            cliff,
            0.2 * cliff,
        );

        let run = (0.5 * cliff / SPACING) as usize;
        let foot = mean(rows(&ground).map(|row| row[brink(row) - run]));
        assert!(foot < 0.25 * cliff, "the face is steeper than 56°: {foot}");

        let platform = 205..200 + (2.0 * cliff / SPACING) as usize;
        let before_the_cliff = || rows(&ground).flat_map(|row| &row[platform.clone()]);
        let awash = mean(before_the_cliff().map(|height| f32::from(height.abs() < 0.12 * cliff)));
        assert!(awash > 0.85, "{awash}");
        assert!(before_the_cliff().any(|&height| height > 0.4 * cliff));
    }
}

#[test]
fn a_beach_is_as_wide_as_asked_and_has_a_gentle_shelf() {
    let ground = heights(&slope("Coast(beach: 40)"));
    let waterline = |row: &[f32]| row.iter().position(|&height| height > 0.0).unwrap();
    let width = |row: &[f32]| {
        row[waterline(row)..]
            .iter()
            .take_while(|&&it| it < 2.0)
            .count()
    };
    assert_near(
        mean(rows(&ground).map(|row| SPACING * width(row) as f32)),
        46.0,
        6.0,
    );
    for row in rows(&ground) {
        let depth = -row[waterline(row) - 40];
        assert!((1.0..4.0).contains(&depth), "80 m out it is {depth} m deep");
    }
}

#[test]
fn headlands_take_the_waves_and_bays_fill_with_sand() {
    let bays = "Raise(height: -60, mask: Circle(center: (400, 250), radius: 10, blend: 190)),
        Raise(height: 60, mask: Circle(center: (400, 770), radius: 10, blend: 190)),";
    let before = heights(&slope(bays));
    let ground = heights(&slope(&format!("{bays} Coast(cliff: 20, beach: 30)")));
    let land = |ground: &Heights, row| ground.row(row).iter().filter(|&&it| it > 0.5).count();
    assert!(land(&ground, 125) > land(&before, 125));
    assert!(land(&ground, 385) < land(&before, 385));
}

#[test]
fn a_low_island_gets_low_cliffs_and_keeps_its_middle() {
    let island = |layers: &str| {
        heights(&format!(
            "Grid(size: (1024, 1024), control: Heights([[-8, -8], [-8, -8]]), levels: 9,
                shape: [Raise(height: 24, mask: Circle(center: (512, 512), radius: 9, blend: 270))],
                water: (sea_level: 0), layers: [{layers}])"
        ))
    };
    let land = |ground: &Heights| ground.values().iter().filter(|&&it| it > 5.0).count();
    let (before, after) = (island(""), island("Coast(cliff: 30)"));
    assert!((land(&before) / 10..land(&before) * 9 / 10).contains(&land(&after)));
}

#[test]
fn a_window_equals_that_part_of_the_whole_and_the_inland_stays() {
    let recipe = slope("Coast(cliff: 20, beach: 30)");
    let whole = heights(&recipe);
    let part = Window::square(UVec2::new(191, 77), 60);
    assert!(window_of(&field(&recipe), part) == whole.crop(part));
    let inland = Window::new(400..513, 0..513);
    assert!(whole.crop(inland) == heights(&slope("")).crop(inland));
}

#[test]
fn a_river_crosses_the_beach_to_the_open_sea() {
    let recipe = "Grid(size: (1024, 1024), levels: 8,
        control: Heights([[-30, 20, 140], [-30, 0, 70], [-30, 20, 140]]),
        water: (sea_level: 0, rivers: (catchment: 30000, width: 12)),
        layers: [Coast(beach: 40)], output: (lods: []))";
    let ground = heights(recipe);
    let [x, level, z] = *bake(recipe).description.ways[0].points.last().unwrap();
    assert_eq!(level, 0.0);
    let mut open = vec![(Vec2::new(x, z) / SPACING).round().as_uvec2()];
    let mut is_seen = vec![false; ground.values().len()];
    while let Some(at) = open.pop() {
        let index = ground.window().index(at);
        if ground.at(at) < 0.0 && !std::mem::replace(&mut is_seen[index], true) {
            open.extend(Window::square(at, 1).grown(1, UVec2::splat(513)).samples());
        }
    }
    assert!(is_seen[0], "its mouth is cut off from the sea");
}

#[test]
fn hard_cliffs_are_left_as_no_wall_around_the_land() {
    let ground = heights(
        "Grid(size: (1024, 1024), control: Heights([[-20, -20], [-20, -20]]), levels: 9,
            shape: [Raise(height: 80, mask: Circle(center: (512, 512), radius: 380, blend: 22))],
            landscape: Mountains(sea_level: 0, landform: 220, hillslope: 35,
                hardness: Slope(above: 45, blend: 15, radius: 12)))",
    );
    for degrees in 0..360_u16 {
        let way = Vec2::from_angle(f32::from(degrees).to_radians());
        let [brink, behind] =
            [378.0, 350.0].map(|radius| ground.on_surface((512.0 + radius * way) / SPACING));
        assert!(brink - behind < 3.0, "{degrees}°: {brink}, {behind}");
    }
}
