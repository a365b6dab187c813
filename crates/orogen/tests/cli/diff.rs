//! `orogen diff OLD NEW`.

use std::io::Cursor;

use serde_json::{Value, json};

use crate::project::{OUT, Project};

/// Raises the 20 × 10 samples from (251, 101) to (270, 110) by 3 m. They lie in two tiles.
const PLATEAU: &str = "layers: [Raise(height: 3, mask: Polygon(points: [
    (250.5, 100.5), (270.5, 100.5), (270.5, 110.5), (250.5, 110.5),
]))],";

/// Level ground of 1024 m, with samples a metre apart, in 8 × 8 tiles.
fn plain(fields: &str) -> String {
    format!(
        "Grid(size: (1024, 1024), control: Heights([[0, 0], [0, 0]]), levels: 10, {fields}
        output: (tile: 128, lods: [MaxError(0.5)]))"
    )
}

fn level(size: u32, height: u32, levels: u32) -> String {
    let row = format!("[{height}, {height}]");
    format!("Grid(size: ({size}, {size}), control: Heights([{row}, {row}]), levels: {levels})")
}

fn profile(points: &str) -> String {
    format!("Profile(curve: Points(points: [{points}], interpolate: Linear), floor: -50)")
}

/// A level square of 10 m, facing up.
fn slab(height: u32, levels: u32) -> String {
    let corners = [(0, 0), (10, 0), (10, 10), (0, 10)];
    let vertices = corners.map(|(x, z)| format!("({x}, {height}, {z})"));
    format!(
        "Mesh(base: Inline(vertices: [{}], triangles: [(0, 2, 1), (0, 3, 2)]),
        scheme: Midpoint, stop: Levels({levels}))",
        vertices.join(", ")
    )
}

fn versions(old: &str, new: &str) -> Project {
    Project::new(&[("old", old), ("new", new)])
}

#[track_caller]
fn diff(old: &str, new: &str) -> Value {
    versions(old, new).events("diff old new", "diff").remove(0)
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    let error = (found.as_f64().unwrap() - expected).abs();
    assert!(error <= 1e-4 * expected.abs(), "{found} is not {expected}");
}

fn indices(checks: &Value) -> Vec<u64> {
    let checks = checks.as_array().unwrap().iter();
    checks.map(|it| it["index"].as_u64().unwrap()).collect()
}

#[test]
fn a_plateau_has_its_height_area_volume_and_tiles() {
    let found = diff(&plain(""), &plain(PLATEAU));
    assert_eq!(found["largest"], 3.0);
    assert_eq!(found["at"], json!([251.0, 101.0]));
    assert_near(&found["moved"], 200.0 / (1024.0 * 1024.0));
    assert_eq!(found["raised"], 600.0);
    assert_eq!(found["lowered"], 0.0);
    assert_eq!(found["tiles"], json!([[1, 0], [2, 0]]));
    assert_eq!(found["total_tiles"], 64);

    let back = diff(&plain(PLATEAU), &plain(""));
    assert_eq!(back["rise"], -3.0);
    assert_eq!(back["lowered"], 600.0);
}

#[test]
fn only_a_limit_makes_a_change_fail_and_no_asset_is_written() {
    let project = versions(&plain(""), &plain(PLATEAU));
    project.expect("diff old old --limit 0", 0, "no ground moved");
    project.expect("diff old new", 0, "3.00 m up, at (251.0, 101.0)");
    project.expect("diff old new --limit 3", 0, "600 m³ raised");
    project.expect("diff old new --limit 2.9", 1, "the limit is 2.9 m");
    project.expect("diff old new --limit -1", 2, "0 or more");
    assert!(!project.path("assets").exists());
}

#[test]
fn recipes_outside_any_project_are_compared_by_path() {
    let project = Project::new(&[]);
    project.write("a/land.ron", level(100, 0, 2));
    project.write("b/land.ron", level(100, 2, 2));
    project.expect("diff a/land.ron b/land.ron", 0, "20,000 m³ raised");
}

#[test]
fn grids_of_other_sizes_and_levels_are_compared_where_both_have_ground() {
    let found = diff(&level(64, 1, 3), &level(96, 3, 5));
    // The finer grid's samples are 3 m apart.
    assert_eq!(found["compared"], json!([[0.0, 0.0], [63.0, 63.0]]));
    assert_eq!(found["is_partial"], true);
    assert_eq!(found["moved"], 1.0);
    assert_near(&found["volume"], 2.0 * 63.0 * 63.0);
    assert_eq!(diff(&level(64, 1, 3), &level(64, 1, 6))["at"], Value::Null);
}

#[test]
fn a_region_counts_only_its_own_ground_and_numbers_its_own_tiles() {
    let region = "region: (from: (260, 0), size: (256, 128)),";
    let found = diff(&plain(""), &plain(&format!("{PLATEAU} {region}")));
    assert_eq!(found["compared"], json!([[260.0, 0.0], [516.0, 128.0]]));
    assert_eq!(found["at"], json!([260.0, 101.0]));
    // The samples on its border count half.
    assert_eq!(found["volume"], 3.0 * 10.5 * 10.0);
    assert_eq!(found["tiles"], json!([[0, 0]]));
    assert_eq!(found["total_tiles"], 2);

    let elsewhere = "region: (from: (600, 600), size: (64, 64)),";
    let project = versions(&plain(region), &plain(elsewhere));
    project.expect("diff old new", 1, "no ground in common");
}

#[test]
fn checks_begin_and_cease_to_fail() {
    let checks = "checks: [
        Heights(range: (0, 2)),
        Heights(range: (0, 5)),
        Heights(range: (10, 20)),
        Gentle(area: Circle(center: (250, 105), radius: 4), max_slope: 10),
        Gentle(area: Circle(center: (900, 900), radius: 4), max_slope: 10),
        Reachable(from: (200, 105), to: (260, 105), max_slope: 30),
        TileTriangles(8),
    ],";
    let before = plain(checks);
    let after = plain(&format!("{PLATEAU} {checks}"));
    let found = diff(&before, &after);
    assert_eq!(indices(&found["newly_failing"]), [0, 3, 5, 6]);
    assert_eq!(found["no_longer_failing"], json!([]));
    let back = diff(&after, &before);
    assert_eq!(indices(&back["no_longer_failing"]), [0, 3, 5, 6]);
    assert_eq!(back["newly_failing"], json!([]));
}

#[test]
fn a_check_that_already_fails_far_away_does_not_begin_to() {
    let tower = "Raise(height: 9, mask: Circle(center: (900, 900), radius: 5))";
    let checks = "checks: [Heights(range: (0, 2))],";
    let before = plain(&format!("layers: [{tower}], {checks}"));
    let layers = PLATEAU.replace("layers: [", &format!("layers: [{tower},"));
    let found = diff(&before, &plain(&format!("{layers} {checks}")));
    assert_eq!(found["largest"], 3.0);
    assert_eq!(found["newly_failing"], json!([]));
}

#[test]
fn a_hole_or_a_new_limit_fails_a_check_though_no_ground_moved() {
    let checks = "checks: [
        Reachable(from: (10, 10), to: (50, 10), max_slope: 30),
        Heights(range: (0, 2)),
    ],";
    let hole = "holes: [Circle(center: (50, 10), radius: 5)],";
    let stricter = checks.replace("(0, 2)", "(1, 2)");
    let found = diff(&plain(checks), &plain(&format!("{hole} {stricter}")));
    assert_eq!(found["largest"], 0.0);
    assert_eq!(indices(&found["newly_failing"]), [0, 1]);
}

#[test]
fn a_check_outside_a_region_neither_begins_nor_ceases_to_fail() {
    let checks = "checks: [
        Heights(area: Circle(center: (900, 900), radius: 5), range: (1, 2)),
        Reachable(from: (10, 10), to: (260, 105), max_slope: 30),
    ],";
    let whole = plain(&format!("{PLATEAU} {checks}"));
    let region = "region: (from: (0, 0), size: (64, 64)),";
    let part = plain(&format!("{PLATEAU} {checks} {region}"));
    assert_eq!(diff(&whole, &part)["no_longer_failing"], json!([]));
    assert_eq!(diff(&part, &whole)["newly_failing"], json!([]));
}

#[test]
fn profiles_that_cross_enclose_two_triangles() {
    let found = diff(&profile("(0, 0), (100, 0)"), &profile("(0, -2), (100, 6)"));
    assert_near(&found["largest"], 6.0);
    assert_eq!(found["at"], json!([100.0, 0.0]));
    assert_near(&found["lowered"], 25.0 * 2.0 / 2.0);
    assert_near(&found["raised"], 75.0 * 6.0 / 2.0);
}

#[test]
fn a_lifted_mesh_sweeps_a_box() {
    let found = diff(&slab(0, 2), &slab(2, 2));
    assert_eq!(found["rise"], 2.0);
    assert_eq!(found["moved"], 1.0);
    assert_near(&found["raised"], 200.0);
}

#[test]
fn what_cannot_be_compared_is_an_error() {
    let grid = level(64, 0, 2);
    versions(&slab(0, 2), &slab(0, 3)).expect("diff old new", 1, "different triangles");
    versions(&grid, &slab(0, 2)).expect("diff old new", 1, "two recipes of one kind");
    versions("Grid(size: 3)", &grid).expect("diff old new", 1, "old.ron:1");
    versions(&grid, &grid).expect("diff old neww", 2, "neww");
}

#[test]
fn the_heat_map_is_red_where_the_ground_rose_and_blue_where_it_sank() {
    let tilted = "Grid(size: (64, 64), control: Heights([[0, 10], [0, 10]]), levels: 4)";
    let project = versions(&level(64, 5, 4), tilted);
    project.expect("diff old new --picture change.png", 0, "change.png");

    let decoder = png::Decoder::new(Cursor::new(project.bytes("change.png")));
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    let middle_row = &pixels[frame.height as usize / 2 * frame.line_size..];
    let redness = |percent: usize| {
        let column = frame.width as usize * percent / 100;
        let pixel = &middle_row[column * frame.color_type.samples()..];
        i32::from(pixel[0]) - i32::from(pixel[2])
    };
    assert!(redness(75) < -50);
    assert!(redness(92) > 50);
}

/// The plane y = x / 2 on 128 m, with samples a metre apart, in 2 × 2 tiles.
fn ramp(fields: &str) -> String {
    format!(
        "Grid(size: (128, 128), control: Heights([[0, 64], [0, 64]]), levels: 7, {fields}
        output: (tile: 64))"
    )
}

const CELLAR: &str = "holes: [Rectangle(center: (64, 64), size: (10, 4))],";
const PINES: &str = r#"scatter: [(name: "pine", density: 200)],"#;

fn painted(color: u8, mask: &str) -> String {
    format!(
        r#"materials: [
            (name: "grass", color: (0, {color}, 0)),
            (name: "r|ck", color: (9, 9, 9), mask: {mask}),
        ],"#
    )
}

/// A level bridge of 80 by 4 m, with a mesh.
fn bridge(height: u32) -> String {
    format!(
        "layers: [Road(
            points: [(10, 30), (90, 30)], width: 4, bridge_above: 2, mesh: true,
            pins: [(at: (10, 30), height: {height}), (at: (90, 30), height: {height})],
        )],"
    )
}

#[test]
fn a_hole_has_its_area_and_fails_any_limit() {
    let found = diff(&ramp(""), &ramp(CELLAR));
    assert_eq!(found["holes"]["added"], 40.0);
    assert_eq!(found["holes"]["at"], json!([59.5, 62.5]));
    assert_eq!(diff(&ramp(CELLAR), &ramp(""))["holes"]["removed"], 40.0);
    let project = versions(&ramp(""), &ramp(CELLAR));
    project.expect("diff old new --limit 100", 1, "40 m² opened");
}

#[test]
fn a_rising_sea_floods_ground_and_is_held_to_the_limit() {
    let sea = |level: f32| ramp(&format!("water: (sea_level: {level}),"));
    let water = &diff(&sea(10.25), &sea(12.25))["water"];
    assert_eq!(water["moved"], 20.5 * 128.0);
    assert_eq!(water["added"], 4.0 * 128.0);
    assert_eq!(water["largest"], 2.0);
    assert_eq!(diff(&sea(10.25), &ramp(""))["water"]["largest"], 10.25);
    let project = versions(&sea(10.25), &sea(12.25));
    project.expect("diff old new --limit 2", 0, "512 m² flooded");
    project.expect("diff old new --limit 1.9", 1, "water of `new` moved 2.00 m");
}

#[test]
fn materials_gain_and_lose_ground_or_are_redefined() {
    let patch = "Rectangle(center: (20.5, 20.5), size: (10, 6))";
    let old = ramp(&painted(99, "Value(0)"));
    let expected = json!([
        {"name": "grass", "added": 0.0, "removed": 60.0, "is_redefined": false},
        {"name": "r|ck", "added": 60.0, "removed": 0.0, "is_redefined": false},
    ]);
    assert_eq!(
        diff(&old, &ramp(&painted(99, patch)))["materials"],
        expected
    );
    let recoloured = json!([{"name": "grass", "added": 0.0, "removed": 0.0, "is_redefined": true}]);
    assert_eq!(
        diff(&old, &ramp(&painted(98, "Value(0)")))["materials"],
        recoloured
    );
}

#[test]
fn placements_are_counted_as_the_files_list_them() {
    let project = versions(&ramp(""), &ramp(PINES));
    project.expect("build", 0, "");
    let mut pines = 0;
    for tile in ["x0_z0", "x1_z0", "x0_z1", "x1_z1"] {
        let text = project.text(&format!("{OUT}/new/new_{tile}_scatter.json"));
        let placed: Value = serde_json::from_str(&text).unwrap();
        pines += placed["pine"].as_array().unwrap().len();
    }
    let counts =
        |added, moved| json!([{"name": "pine", "added": added, "removed": 0, "moved": moved}]);
    assert_eq!(
        diff(&ramp(""), &ramp(PINES))["placements"],
        counts(pines, 0)
    );
    let lifted = ramp(&format!("{PINES} layers: [Raise(height: 1)],"));
    assert_eq!(diff(&ramp(PINES), &lifted)["placements"], counts(0, pines));
}

#[test]
fn a_bridge_can_move_where_no_ground_does() {
    let found = diff(&ramp(&bridge(70)), &ramp(&bridge(73)));
    assert_eq!(found["at"], Value::Null);
    assert_near(&found["roads"]["largest"], 3.0);
    assert!(found["roads"]["moved"].as_f64().unwrap() >= 319.9);
}

#[test]
fn a_limit_of_zero_fails_every_change_and_the_markdown_names_it() {
    let changes = [
        (CELLAR.to_owned(), "| Holes | 40 m² opened"),
        ("water: (sea_level: 9),".into(), "| Water | "),
        (painted(99, "Value(1)"), r"| Material | r\|ck"),
        (PINES.into(), "| Placements | pine"),
        (bridge(70), "| Roads | "),
    ];
    for (fields, row) in changes {
        let project = versions(&ramp(""), &ramp(&fields));
        project.expect(
            "diff old new --limit 0 --markdown d.md",
            1,
            "the limit is 0 m",
        );
        assert!(project.text("d.md").contains(row), "{row}");
    }
}

#[test]
fn other_tiles_or_a_region_change_nothing_on_the_ground() {
    let materials = painted(99, "Height(above: 20, blend: 9)");
    let all = format!(
        "{CELLAR} {PINES} {materials} {} water: (sea_level: 9),",
        bridge(70)
    );
    let retiled = ramp(&all).replace("tile: 64", "tile: 24");
    let region = ramp(&format!("{all} region: (from: (11, 5), size: (90, 70)),"));
    for new in [retiled, region] {
        versions(&ramp(&all), &new).expect("diff old new --limit 0", 0, "Same");
    }
}

#[test]
fn cover_that_moves_or_changes_its_rule_is_reported() {
    let grass = |x: f32, density: u32| {
        let mask = format!("Rectangle(center: ({x}, 100.5), size: (20, 10))");
        plain(&format!(
            r#"cover: [(name: "grass", model: Tuft, density: {density}, mask: {mask})],"#
        ))
    };
    let moved = &diff(&grass(128.5, 900), &grass(300.5, 900))["cover"];
    assert_near(&moved[0]["added"], 200.0);
    assert_near(&moved[0]["removed"], 200.0);
    assert_eq!(moved[0]["is_redefined"], false);

    let denser = versions(&grass(128.5, 900), &grass(128.5, 2000));
    denser.expect("diff old new", 0, "grass: its rule changed");
    denser.expect("diff old new --limit 0", 1, "the cover of `new` changed");
    denser.expect("diff old old --limit 0", 0, "Same");
}
