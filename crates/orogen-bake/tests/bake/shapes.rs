//! A shape lies under the landscape, and the layers on top of it.

use glam::{UVec2, Vec2};
use orogen_core::Heights;

use crate::relief::correlation;
use crate::support::heights;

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
fn a_shape_is_weathered_with_the_rest() {
    let design = mountain(5, &format!("shape: [{PLATEAU}]"));
    let weathered = mountain(5, &format!("shape: [{PLATEAU}], landscape: Mountains()"));
    let raised_later = mountain(5, &format!("landscape: Mountains(), layers: [{PLATEAU}]"));
    let unshaped = mountain(5, "landscape: Mountains()");
    assert!(correlation(&design, &weathered) > correlation(&design, &unshaped));
    assert!(correlation(&design, &weathered) > 0.9);

    let cliffs = |ground: &Heights| {
        let is_cliff = |&at: &UVec2| ground.gradient(at, Vec2::splat(16.0)).length() > 4.0;
        ground.window().samples().filter(is_cliff).count()
    };
    let [worn, fresh] = [&weathered, &raised_later].map(cliffs);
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
