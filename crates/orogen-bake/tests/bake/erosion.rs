//! Erosion drains the ground, keeps the design and favours no direction.

use std::ops::Range;

use glam::{UVec2, Vec2};
use orogen_core::Heights;

use crate::relief::{ALONG_AXES, aligned_share, correlation, flooded_share};
use crate::support::{assert_near, heights};

#[test]
fn an_eroded_mountain_drains_keeps_its_design_and_has_no_streaks() {
    let design = mountain(7, "");
    let eroded = mountain(7, "erosion: (level: 7, strength: 0.5)");
    let before = flooded_share(&design, ALONG_AXES);
    let after = flooded_share(&eroded, ALONG_AXES);
    let likeness = correlation(&design, &eroded);
    println!("hollows before: {before}, hollows after: {after}, correlation: {likeness}");
    assert!(before > 0.02);
    assert!(after < 0.005);
    assert!(likeness > 0.9);
    assert_near(aligned_share(&eroded), 0.2, 0.01);
}

#[test]
fn finer_levels_subdivide_the_eroded_grid() {
    let coarse = mountain(4, "erosion: (level: 4)");
    let fine = mountain(6, "erosion: (level: 4)");
    for at in coarse.window().samples() {
        assert_eq!(coarse.at(at), fine.at(4 * at));
    }
}

#[test]
fn hard_rock_the_sea_and_no_strength_are_left_alone() {
    let design = mountain(5, "");
    assert_eq!(mountain(5, "erosion: (level: 5, strength: 0)"), design);
    assert_eq!(mountain(5, "erosion: (level: 5, sea_level: 2000)"), design);

    let west = "Rectangle(center: (0, 1024), size: (2048, 4096))";
    let eroded = mountain(5, &format!("erosion: (level: 5, hardness: {west})"));
    let largest_change = |columns: Range<u32>| {
        design
            .window()
            .samples()
            .filter(|at| columns.contains(&at.x))
            .map(|at| (eroded.at(at) - design.at(at)).abs())
            .fold(0.0, f32::max)
    };
    assert!(largest_change(0..32) < 0.5);
    assert!(largest_change(96..129) > 20.0);
}

const PLATEAU: &str =
    "Raise(height: 300, mask: Circle(center: (700, 900), radius: 400, blend: 40, warp: 60))";

#[test]
fn without_weathering_a_shape_is_the_first_of_the_layers() {
    let terraces = "Terraces(height: 30)";
    assert_eq!(
        mountain(5, &format!("shape: [{PLATEAU}], layers: [{terraces}]")),
        mountain(5, &format!("layers: [{PLATEAU}, {terraces}]"))
    );
}

#[test]
fn erosion_of_no_strength_leaves_a_shape_with_all_its_detail() {
    let design = mountain(5, &format!("shape: [{PLATEAU}]"));
    for level in [0, 3, 5] {
        let fields = format!("shape: [{PLATEAU}], erosion: (level: {level}, strength: 0)");
        assert_eq!(mountain(5, &fields), design, "{level}");
    }
}

#[test]
fn a_shape_is_eroded_with_the_rest() {
    let design = mountain(5, &format!("shape: [{PLATEAU}]"));
    let eroded = mountain(5, &format!("shape: [{PLATEAU}], erosion: (level: 5)"));
    let raised_later = mountain(5, &format!("erosion: (level: 5), layers: [{PLATEAU}]"));
    let unshaped = mountain(5, "erosion: (level: 5)");
    assert!(correlation(&design, &eroded) > correlation(&design, &unshaped));
    assert!(correlation(&design, &eroded) > 0.9);

    let cliffs = |ground: &Heights| {
        let is_cliff = |&at: &UVec2| ground.gradient(at, Vec2::splat(16.0)).length() > 4.0;
        ground.window().samples().filter(is_cliff).count()
    };
    let [worn, fresh] = [&eroded, &raised_later].map(cliffs);
    assert!(worn < fresh / 2, "{worn} of {fresh} remain");
}

fn mountain(levels: u32, fields: &str) -> Heights {
    heights(&format!(
        "Grid(
            seed: 7,
            size: (2048, 2048),
            control: Heights([
                [0, 20, 40, 30, 0],
                [30, 350, 420, 260, 20],
                [40, 480, 700, 380, 40],
                [20, 240, 450, 520, 30],
                [0, 30, 50, 20, 0],
            ]),
            levels: {levels},
            displace: (amplitude: 60, falloff: Ratio(0.55)),
            {fields}
        )"
    ))
}
