//! A check fails on what is wrong in its area, and on nothing else.

use crate::support::{bake, ramp};

fn failures(text: &str) -> Vec<String> {
    let failed = bake(text).description.failed_checks;
    failed.into_iter().map(|check| check.message).collect()
}

/// Checks that an area is level, and at a height of 0.
fn level(area: &str) -> String {
    format!("checks: [Gentle(area: {area}, max_slope: 5), Heights(area: {area}, range: (-1, 1))]")
}

/// Cells of 4 m, and a wall of 80 m whose sides rise from x = 92 and from x = 108.
fn walled(area: &str, pad: &str) -> String {
    format!(
        "Grid(
            size: (256, 256),
            control: Heights([[0, 0], [0, 0]]),
            levels: 6,
            layers: [
                Raise(height: 80, mask: Rectangle(center: (100, 128), size: (10, 256))),
                {pad}
            ],
            {},
        )",
        level(area)
    )
}

#[test]
fn any_area_that_reaches_a_wall_fails() {
    let areas = [
        "Rectangle(center: (128, 130), size: (200, 2))",
        "Rectangle(center: (128, 128), size: (200, 0.001))",
        "Rectangle(center: (128, 130), size: (900, 0.5), turn: 37)",
        "Rectangle(center: (73, 130), size: (40, 40))",
        "Circle(center: (93, 130), radius: 0.1)",
        "Circle(center: (43, 130), radius: 50)",
        "Polygon(points: [(9, 9), (60, 9), (60, 29), (200, 29), (200, 30), (60, 30), (9, 60)])",
    ];
    for area in areas {
        assert_eq!(failures(&walled(area, "")).len(), 2, "{area}");
    }
}

#[test]
fn an_area_that_only_touches_a_wall_passes() {
    let areas = [
        "Rectangle(center: (72, 130), size: (40, 2))",
        "Rectangle(center: (72, 130), size: (30, 40), turn: 90)",
        "Circle(center: (42, 130), radius: 50)",
        "Polygon(points: [(9, 9), (92, 9), (92, 10), (10, 10), (10, 90), (9, 90)])",
    ];
    for area in areas {
        assert_eq!(failures(&walled(area, "")), [""; 0], "{area}");
    }
}

#[test]
fn a_pad_passes_on_its_own_area_however_steep_its_bank() {
    let areas = [
        "Circle(center: (60.3, 61.7), radius: 20.4)",
        "Rectangle(center: (60.3, 61.7), size: (20.5, 9.1))",
        "Rectangle(center: (60.3, 61.7), size: (30, 12), turn: 31)",
        "Rectangle(center: (125, 3), size: (30, 30), turn: 45)",
        "Polygon(points: [(20.5, 20.2), (90.1, 25), (50, 45.5), (30.7, 99)])",
    ];
    for area in areas {
        for blend in [0, 3] {
            let pad = format!("Flatten(area: {area}, height: 0, blend: {blend})");
            let recipe = ramp(&format!("layers: [{pad}], {}", level(area)));
            assert_eq!(failures(&recipe), [""; 0], "{pad}");
        }
    }
}

#[test]
fn a_pad_too_thin_to_level_anything_excuses_nothing() {
    let area = "Rectangle(center: (128, 130), size: (200, 2))";
    let pad = format!("Flatten(area: {area}, height: 0)");
    assert_eq!(failures(&walled(area, &pad)).len(), 2);
}

/// A plain at 10 m with a strait along x = 64, which is 30 m deep, and then more layers.
fn strait(layers: &str, from: &str, max_slope: u32) -> Vec<String> {
    failures(&format!(
        "Grid(
            size: (128, 128),
            control: Heights([[10, 10], [10, 10]]),
            levels: 5,
            landscape: Hills(sea_level: 0),
            layers: [
                Flatten(area: Circle(center: (64, 64), radius: 99), height: 10),
                Flatten(area: Rectangle(center: (64, 64), size: (10, 200)), height: -30),
                {layers}
            ],
            checks: [Reachable(from: {from}, to: (120, 8), max_slope: {max_slope})],
        )"
    ))
}

fn crossing(height: i32) -> String {
    format!("Flatten(area: Rectangle(center: (64, 100), size: (10, 10)), height: {height})")
}

#[test]
fn the_sea_blocks_a_way_at_any_slope_and_its_shallowest_crossing_is_named() {
    let said = &strait(&crossing(-2), "(8, 8)", 90)[0];
    assert!(said.starts_with("the sea blocks every way from (8.0, 8.0) to (120.0, 8.0)"));
    assert!(said.contains("the shallowest is 2.00 m deep"), "{said}");
}

#[test]
fn a_causeway_is_judged_by_its_slope() {
    assert_eq!(strait(&crossing(6), "(8, 8)", 45), [""; 0]);
    assert!(strait(&crossing(6), "(8, 8)", 44)[0].contains("crosses 45.0°"));
}

#[test]
fn an_end_that_the_sea_reaches_is_named() {
    let under = "`from` at (64.0, 8.0) lies 30.00 m under the sea";
    assert_eq!(strait("", "(64, 8)", 90), [under]);
    let beside = "`from` at (56.5, 8.0) lies on a cell that is partly under the sea";
    assert_eq!(strait("", "(56.5, 8)", 90), [beside]);
}

#[test]
fn a_profile_is_judged_by_its_surface_alone() {
    let curve = "Points(points: [(0, 10), (100, 20)], interpolate: Linear)";
    for body in ["floor: -5", "depth: 3, chunk: 50, strip: (width: 2)"] {
        let within =
            |range| format!("Profile(curve: {curve}, {body}, checks: [Heights(range: {range})])");
        assert_eq!(failures(&within("(10, 20)")), [""; 0]);
        let failed = &bake(&within("(10, 19)")).description.failed_checks[0];
        let message = "the ground at x = 100.0 is 20.00 m high, outside 10 to 19";
        assert_eq!(failed.message, message);
        assert_eq!(failed.at, [100.0, 20.0, 0.0]);
    }
}

#[test]
fn skirts_are_not_ground() {
    let output = "output: (tile: 32, lods: [Step(8)], seams: Skirts)";
    let recipe = ramp(&format!("{output}, checks: [Heights(range: (0, 64))]"));
    assert_eq!(failures(&recipe), [""; 0]);
}

/// Two tiles in each direction, with a sea in the western two and a road in the first of those.
fn furnished(lods: &str, check: &str) -> String {
    ramp(&format!(
        "water: (sea_level: 20),
        layers: [Road(points: [(48, 8), (54, 30), (48, 52)], width: 4, max_slope: 40, mesh: true)],
        output: (tile: 64, lods: [{lods}], heightmaps: [R32]),
        checks: [{check}]"
    ))
}

/// A budget must hold at exactly `cost`, and fail one below.
#[track_caller]
fn assert_costs(lods: &str, check: &str, cost: usize) {
    let with_budget = |budget| failures(&furnished(lods, &format!("{check}({budget})")));
    assert_eq!(with_budget(cost), [""; 0]);
    assert!(with_budget(cost - 1)[0].contains(&format!(" {cost} ")));
}

#[test]
fn budgets_count_the_ground_the_water_and_the_roads_of_a_tile() {
    for lods in ["Step(4)", ""] {
        let baked = bake(&furnished(lods, ""));
        let meshes = || {
            let names = baked.files.keys();
            names.filter(|name| name.starts_with("t_x0_z0") && name.ends_with(".glb"))
        };
        assert_eq!(meshes().count(), if lods.is_empty() { 2 } else { 3 });
        let triangles = meshes().map(|name| baked.model(name).triangles.len());
        assert_costs(lods, "TileTriangles", triangles.sum());
        let bytes = meshes().map(|name| baked.files[name].len());
        assert_costs(lods, "TileBytes", bytes.sum());
    }
}

#[test]
fn the_total_counts_every_file() {
    let files = bake(&furnished("Step(4)", "")).files;
    assert_costs("Step(4)", "TotalBytes", files.values().map(Vec::len).sum());
}
