//! A small edit has a small result, and one that does nothing has none.

use glam::Vec2;
use orogen_core::Heights;

use crate::support::{bake, heights};

const STYLES: [&str; 5] = ["Mountains", "Hills", "Alpine", "Mesas", "Badlands"];
const CORNER: &str = "Circle(center: (3900, 3900), radius: 40)";

/// A random design of 4 km, most of which have closed hollows.
fn design(seed: usize, fields: &str) -> String {
    format!(
        "Grid(
            seed: {seed}, size: (4000, 4000), levels: 5,
            control: Random(points: (5, 5), range: (0, 400)),
            {fields}
        )"
    )
}

fn weathered(seed: usize, shape: &str) -> Heights {
    let style = STYLES[seed % STYLES.len()];
    heights(&design(seed, &format!("landscape: {style}(), {shape}")))
}

/// The most metres between two grounds, more than 1 km from the south-east corner.
fn largest_gap(a: &Heights, b: &Heights) -> f32 {
    let is_far = |at: Vec2| at.distance(Vec2::splat(128.0)) > 32.0;
    let far = a.window().samples().filter(|at| is_far(at.as_vec2()));
    far.map(|at| (a.at(at) - b.at(at)).abs())
        .fold(0.0, f32::max)
}

#[test]
fn the_first_item_of_a_shape_moves_the_land_as_little_as_any_other() {
    for seed in 0..6 {
        let plain = weathered(seed, "");
        assert!(
            weathered(seed, "shape: [Raise(height: 0)]") == plain,
            "{seed}"
        );
        let dab = format!("shape: [Raise(height: 0.01, mask: {CORNER})]");
        assert!(largest_gap(&weathered(seed, &dab), &plain) < 0.1, "{seed}");
    }
}

/// The hollow is 100 m deep and narrower than a landform, so weathering drains it. A drawn basin
/// would need a depth of 4 m.
#[test]
fn a_dent_in_an_accidental_hollow_does_not_make_a_basin_of_it() {
    let mut rows = [[0.0; 17]; 17];
    for (row, heights) in rows.iter_mut().enumerate() {
        *heights = [20.0 * row as f32; 17];
    }
    rows[8][8] -= 120.0;
    let grown = |depth: f32| {
        heights(&format!(
            "Grid(
                size: (4000, 4000), control: Heights({rows:?}), levels: 3,
                shape: [Raise(height: -{depth}, mask: Circle(center: (2000, 2000), radius: 60))],
                landscape: Mountains(landform: 1000),
            )"
        ))
    };
    let gap = largest_gap(&grown(3.8), &grown(5.0));
    assert!(gap < 5.0, "{gap}");
}

#[test]
fn a_style_that_lies_nowhere_changes_nothing() {
    let grown = |landscape: &str| heights(&design(1, &format!("landscape: {landscape}")));
    let alone = grown("Hills()");
    assert!(grown("Mix([Hills()])") == alone);
    assert!(grown("Mix([Hills(), Alpine(mask: Value(0)), Mesas(mask: Value(0))])") == alone);
    let patch = format!("Mix([Hills(), Alpine(mask: {CORNER})])");
    assert!(largest_gap(&grown(&patch), &alone) < 1.0);
}

#[test]
fn what_does_nothing_moves_no_ground() {
    let idle = "[
        Raise(height: 0),
        Raise(height: 9, mask: Value(0)),
        Noise(wavelength: 300, amplitude: 0),
        Dunes(wavelength: 200, height: 0),
        Terraces(height: 10, flatness: 0),
        Smooth(radius: 90, mask: Height(above: 9000)),
        Flatten(area: Circle(center: (9000, 9000), radius: 50)),
    ]";
    let idle_fields = [
        "shape: [], layers: [], holes: [], scatter: [], displace: (amplitude: 0)".to_owned(),
        format!(
            "shape: {idle}, layers: {idle}, holes: [{CORNER}],
            displace: (amplitude: 30, mask: Value(0)), region: (from: (0, 0), size: (4000, 4000))"
        ),
    ];
    for seed in 0..2 {
        let plain = weathered(seed, "");
        for fields in &idle_fields {
            assert!(weathered(seed, fields) == plain, "{seed}: {fields}");
        }
    }
    let style = "landscape: Mountains(hardness: Value(0), sea_level: -900, hillslope: 140)";
    assert!(heights(&design(0, style)) == weathered(0, ""));
}

#[test]
fn a_mask_of_1_is_no_mask() {
    let layers = [
        "Raise(height: 3",
        "Noise(wavelength: 300, amplitude: 9",
        "Terraces(height: 30",
        "Smooth(radius: 90",
        "Strata(thickness: 40",
        "Talus(reach: 90, angle: 9",
        "Crater(center: (900, 900), radius: 300, depth: 90",
        "Flatten(area: Circle(center: (900, 900), radius: 300), blend: 90",
        "Ridge(points: [(500, 900), (3000, 1500)], heights: [600, 700], width: 900",
    ];
    for (seed, layer) in layers.into_iter().enumerate() {
        let with = |mask| heights(&design(seed, &format!("layers: [{layer}{mask})]")));
        assert!(with(", mask: Value(1)") == with(""), "{layer}");
    }
}

#[test]
fn the_first_hole_material_or_placement_far_away_leaves_a_tiles_files_alone() {
    let tile = |material: &str, rule: &str, holes: &str| {
        let fields = format!(
            r#"displace: (amplitude: 30), holes: [{holes}],
            materials: [(name: "grass", color: (90, 120, 60)), {material}],
            scatter: [{rule} (name: "oak", density: 1, radius: 9)],
            output: (tile: 32, lods: [MaxError(1), Step(4)], collider: MaxError(2))"#
        );
        let baked = bake(&design(1, &fields));
        let oaks = baked.json("t_x0_z0_scatter.json")["oak"].clone();
        let is_own = |name: &str| name.starts_with("t_x0_z0") && !name.ends_with(".json");
        let files = baked.files.into_iter().filter(|(name, _)| is_own(name));
        (files.collect::<Vec<_>>(), oaks)
    };
    let plain = tile("", "", "");
    let rock = format!(r#"(name: "rock", color: (9, 9, 9), mask: {CORNER})"#);
    let boulders = format!(r#"(name: "boulder", density: 2, radius: 5, mask: {CORNER}),"#);
    assert!(tile(&rock, "", "") == plain);
    assert!(tile("", &boulders, "") == plain);
    assert!(tile("", "", CORNER) == plain);
}
