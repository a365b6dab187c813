//! Input files, from the designer's side.

use crate::project::{Project, hill};

const GRID: &str = "ncols 3\nnrows 2\ncellsize 10\nnodata_value -1\n5 -1 7\n2 9 3\n";

#[test]
fn inspect_describes_a_file_and_suggests_a_recipe_that_builds() {
    let project = Project::new(&[("a", &hill(""))]);
    project.write("maps/site.ASC", GRID);
    project.write("maps/ramp.obj", "v 0 0 0\nv 0 0 1\nv 1 2 0\nf 1 2 3\n");
    project.expect("inspect maps/site.ASC", 0, "Spacing 10 × 10 m");
    let [grid, mesh] = ["site.ASC", "ramp.obj"].map(|file| {
        project
            .events(&format!("inspect maps/{file}"), "inspected")
            .remove(0)
    });
    assert_eq!(
        [&grid["nodata"], &grid["range"], &mesh["range"]].map(ToString::to_string),
        ["1", "[2.0,9.0]", "[0.0,2.0]"]
    );
    project.save("b", grid["recipe"].as_str().unwrap());
    project.save("c", mesh["recipe"].as_str().unwrap());
    project.expect("build", 0, "3 built");
}

#[test]
fn inspect_foretells_a_recipes_triangles_and_bytes() {
    let project = Project::new(&[(
        "a",
        &hill("output: (tile: 20, lods: [Step(1), Step(1)], heightmaps: [R16])"),
    )]);
    let forecast = project.events("inspect a", "inspected").remove(0);
    assert!(project.names().is_empty());
    let built = project.events("build", "built").remove(0);
    assert_eq!(forecast["triangles"], built["triangles"]);
    let stream_manifest = project.bytes("assets/terrain/a/a_stream.json").len() as f64;
    let outputs = built["bytes"].as_f64().unwrap() - stream_manifest;
    let share = forecast["bytes"].as_f64().unwrap() / outputs;
    assert!((0.9..1.0).contains(&share), "{share}");
}

#[test]
fn inspect_counts_water_roads_and_hole_maps() {
    let bytes = |fields: &str| {
        let recipe = format!(
            "Grid(size: (64, 64), control: Heights([[0, 0], [0, 0]]), levels: 6, {fields}
                output: (heightmaps: [R16, R32]))"
        );
        let project = Project::new(&[("a", &recipe)]);
        let forecast = project.events("inspect a", "inspected").remove(0);
        forecast["bytes"].as_u64().unwrap()
    };
    let bare = bytes("");
    let holes = bytes("holes: [Circle(center: (9, 9), radius: 4)],");
    assert_eq!(holes - bare, 65 * 65);
    let water = bytes("water: (sea_level: 1),");
    assert_eq!(water - bare, 65 * 65 * 48 + 64 * 64 * 2 * 12);
    let road = "Road(points: [(4, 32), (60, 32)], width: 4";
    assert_eq!(bytes(&format!("layers: [{road})],")), bare);
    assert!(bytes(&format!("layers: [{road}, mesh: true)],")) > bare);
}

#[test]
fn a_fault_in_a_file_names_the_file_and_the_line_of_the_recipe() {
    let project = Project::new(&[(
        "a",
        "Grid(size: (9, 9),\ncontrol: File(path: \"site.asc\"))",
    )]);
    project.expect("build", 1, "cannot read `site.asc`");
    project.write("pipeline/site.asc", GRID);
    let said = project.expect("build", 1, "`site.asc`: 1 of its 6 cells");
    assert!(said.contains("a.ron:2:21"), "{said}");
}

#[test]
fn a_gltfs_buffer_is_an_input_too() {
    let project = Project::new(&[("a", &hill("output: (format: Gltf)"))]);
    project.expect("build --out made", 0, "");
    project.save(
        "b",
        r#"Mesh(base: File(path: "../made/a/a.gltf"), stop: Levels(0))"#,
    );
    project.expect("build b", 0, "2,048 triangles");
    project.write("made/a/a.bin", "version https://git-lfs.github.com/spec/v1");
    project.expect(
        "build b --explain",
        1,
        "its input `../made/a/a.bin` changed",
    );
}

#[test]
fn degenerate_and_non_manifold_faces_are_named() {
    let project = Project::new(&[("a", r#"Mesh(base: File(path: "a.obj"))"#)]);
    project.write(
        "pipeline/a.obj",
        "v 0 0 0\nv 2 0 0\nv 0 0 1\nv 0 1 0\nv 0 0 -1\nf 1 2 3\nf 1 2 4\nf 2 1 5\nf 1 1 2\n",
    );
    let said = project.expect("build", 0, "left out 1 of");
    let tangle = "one at [1, 0, 0], are non-manifold";
    assert!(said.contains(tangle), "{said}");
}
