//! Builds under the limits that a shell can set.

use std::process::Command;

use crate::project::{Project, dressed_hill, hill};

/// Runs a build that must fail after `setup`, and returns its errors.
fn refusal(project: &Project, setup: &str) -> String {
    let script = format!("{setup}; exec \"$0\" build");
    let output = Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_orogen")])
        .current_dir(project.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_disk_that_takes_no_more_keeps_the_old_assets() {
    let project = Project::new(&[("a", &hill("output: (tile: 4)"))]);
    project.expect("build", 0, "");
    let before = project.assets();
    let larger = hill("displace: (amplitude: 1), output: (tile: 4, heightmaps: [Unreal])");
    for recipe in [larger, dressed_hill(1)] {
        project.save("a", &recipe);
        let said = refusal(&project, "trap '' XFSZ; ulimit -f 40");
        assert!(said.contains("cannot write to"), "{said}");
        assert_eq!(project.assets(), before);
    }
}

/// macOS has no cap on a process's memory.
#[cfg(target_os = "linux")]
mod within_two_gigabytes {
    use std::fs::File;

    use super::refusal;
    use crate::project::Project;

    #[test]
    fn too_large_a_grid_is_refused() {
        assert_refused(&grid("levels: 30"), "131073 samples");
        assert_refused(&grid("levels: 15"), "into tiles");
        assert_refused(&grid("levels: 17, output: (tile: 8)"), "262144");
        assert_refused(&grid("layers: [Smooth(radius: 99)]"), "256 samples");
    }

    #[test]
    fn too_long_a_list_is_refused() {
        let layers = "Raise(height: 1),".repeat(5000);
        assert_refused(&grid(&format!("layers: [{layers}]")), "4096 or fewer");
        let lods = "Step(1),".repeat(99);
        assert_refused(&grid(&format!("output: (lods: [{lods}])")), "16 or fewer");
    }

    #[test]
    fn too_dense_a_scatter_is_refused() {
        let dense = grid(r#"scatter: [(name: "a", density: 1e6)]"#);
        let wide_and_dense = dense.replace("(9, 9)", "(9999, 9999)");
        assert_refused(&wide_and_dense, "too much to scatter");
    }

    #[test]
    fn too_deep_a_mask_is_refused() {
        let mask = "Not(".repeat(99_999) + "Value(1)" + &")".repeat(99_999);
        let layers = format!("layers: [Raise(height: 1, mask: {mask})]");
        assert_refused(&grid(&layers), "nested");
    }

    #[test]
    fn too_large_a_generated_control_grid_is_refused() {
        let random = "Random(points: (99999, 99999), range: (0, 1))";
        assert_refused(&with_control(random), "16385");
        let subdivided = "Random(points: (16385, 16385), range: (0, 1)), levels: 9";
        assert_refused(&with_control(subdivided), "131073");
        let growth = "Growth(height: 1), points: (9999, 9999)";
        assert_refused(&with_control(growth), "513");
        let hills = "Hills(count: 999999999, radius: (1, 2), height: (1, 2))";
        assert_refused(&with_control(hills), "10000");
    }

    #[test]
    fn too_large_a_file_is_refused() {
        let project = Project::new(&[("a", &with_control(r#"File(path: "huge.r32")"#))]);
        let huge = File::create(project.path("pipeline/huge.r32")).unwrap();
        huge.set_len(1 << 34).unwrap();
        assert_project_refused(&project, "2048 MiB");

        project.save("a", &with_control(r#"File(path: "huge.asc")"#));
        project.write("pipeline/huge.asc", "ncols 99999\nnrows 99999\n1");
        assert_project_refused(&project, "16385×16385");

        assert_refused(&" ".repeat(17 << 20), "16 MiB");
    }

    #[test]
    fn too_many_copies_of_a_mesh_are_refused() {
        let gltf = serde_json::json!({
            "asset": {"version": "2.0"},
            "buffers": [{"uri": "a.bin", "byteLength": 3_600_000}],
            "bufferViews": [{"buffer": 0, "byteLength": 3_600_000}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 300_000,
                "type": "VEC3", "min": [0, 0, 0], "max": [0, 0, 0]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "nodes": vec![serde_json::json!({"mesh": 0}); 5000],
            "scenes": [{"nodes": Vec::from_iter(0..5000)}],
        });
        let recipe = grid(r#"levels: 4, solids: [Mesh(path: "a.gltf", at: (4, 4))]"#);
        let project = Project::new(&[("a", &recipe)]);
        project.write("pipeline/a.gltf", gltf.to_string());
        project.write("pipeline/a.bin", vec![0; 3_600_000]);
        assert_project_refused(&project, "more than 8388608 triangles");
    }

    #[test]
    fn too_fine_a_mesh_or_profile_is_refused() {
        let base = "Inline(vertices: [(0, 0, 0), (0, 0, 99), (99, 0, 0)], triangles: [(0, 1, 2)])";
        for stop in ["Levels(16)", "EdgeLength(0.001)"] {
            assert_refused(&format!("Mesh(base: {base}, stop: {stop})"), "33554432");
        }
        let profile = "Profile(curve: Points(points: [(0, 0), (9, 9)]), segments: 4000000000)";
        assert_refused(profile, "4194304");
    }

    #[track_caller]
    fn assert_refused(recipe: &str, words: &str) {
        assert_project_refused(&Project::new(&[("a", recipe)]), words);
    }

    #[track_caller]
    fn assert_project_refused(project: &Project, words: &str) {
        let said = refusal(project, "ulimit -v 2000000");
        assert!(said.contains(words), "{words}: {said:.600}");
    }

    fn grid(fields: &str) -> String {
        with_control(&format!("Heights([[0, 0], [0, 9]]), {fields}"))
    }

    fn with_control(control: &str) -> String {
        format!("Grid(size: (9, 9), control: {control})")
    }
}

#[test]
fn a_level_too_large_for_one_scene_is_told_what_to_do() {
    let level = |levels, fields| {
        let ground =
            format!("size: (1000, 1000), control: Heights([[0, 0], [0, 0]]), levels: {levels}");
        format!("Grid({ground}, {fields} output: (tile: 256, scene: true))")
    };
    let crowd = r#"scatter: [(name: "ant", density: 3000)],"#;
    let project = Project::new(&[("fine", &level(13, "")), ("crowded", &level(5, crowd))]);
    project.expect("build fine", 1, "build a `region` of it, lower `levels`");
    project.expect("build crowded", 1, "lower a `density`");
    assert!(project.names().is_empty());
}
