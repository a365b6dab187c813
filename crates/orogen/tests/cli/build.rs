//! What is rebuilt, when, and what is said about it.

use std::fs;
use std::process::{Child, Stdio};

use crate::project::{Project, hill, png};

const PAINTED: &str =
    r#"Grid(size: (9, 9), control: File(path: "../maps/a.png", range: (0, 9)), levels: 2)"#;

#[test]
fn a_recipe_owns_a_folder_that_its_manifest_describes() {
    let project = Project::new(&[
        ("pass", &hill("output: (heightmaps: [R32])")),
        ("north/b c", &hill("output: (format: Gltf)")),
    ]);
    project.expect("build", 0, "2 built");
    let names = [
        "north/b c/b c.bin",
        "north/b c/b c.gltf",
        "north/b c/b c.json",
        "north/b c/b c_stream.json",
        "pass/pass.glb",
        "pass/pass.json",
        "pass/pass_height.r32",
        "pass/pass_stream.json",
    ];
    assert_eq!(project.names(), names);
    let gltf = project.text("assets/terrain/north/b c/b c.gltf");
    assert!(gltf.contains("b%20c.bin"));

    let manifest = project.manifest("pass");
    assert_eq!(manifest["format"], 1);
    assert_eq!(manifest["resolution"][0], 33);
    let hash = project.assets()["pass/pass.glb"];
    assert_eq!(manifest["files"][0]["hash"], hash.to_string());
}

#[test]
fn comments_formatting_defaults_and_a_fresh_checkout_rebuild_nothing() {
    let project = Project::new(&[("a", &hill(""))]);
    project.expect("build", 0, "1 built");
    let with_defaults = hill("seed: 0, scheme: FourPoint(omega: 6.25e-2)");
    let reformatted = with_defaults.replace(", ", ",\r\n");
    project.save("a", &format!("// A hill.\r\n{reformatted}"));
    project.remove(".orogen-cache");
    project.replace("assets/terrain/a/a.json", "\n", "\r\n");

    let times = project.times();
    project.expect("build --check", 0, "1 up to date");
    project.expect("build --explain", 0, "Fresh a");
    assert_eq!(project.times(), times);
}

#[test]
fn each_cause_of_a_rebuild_is_explained_and_touches_no_other_terrain() {
    let project = Project::new(&[("a", PAINTED), ("b", &hill(""))]);
    project.write("maps/a.png", png(1));
    project.expect("build --explain", 0, "a: it has not been built");

    project.write("maps/a.png", png(2));
    assert_one_rebuilds(&project, "its input `../maps/a.png` changed");

    project.replace("pipeline/a.ron", "levels: 2", "levels: 3");
    assert_one_rebuilds(&project, "`levels` changed");

    let mesh = "assets/terrain/a/a.glb";
    project.remove(mesh);
    assert_one_rebuilds(&project, "`a.glb` is missing");

    project.write(mesh, vec![0; project.bytes(mesh).len()]);
    assert_one_rebuilds(&project, "`a.glb` is damaged");

    project.replace("assets/terrain/a/a.json", "9.0", "8.0");
    assert_one_rebuilds(&project, "`a.json` is damaged");
}

#[track_caller]
fn assert_one_rebuilds(project: &Project, why: &str) {
    let before = project.assets();
    project.expect("build --dry-run", 0, why);
    project.expect("build --check", 1, why);
    assert_eq!(project.assets(), before);
    let said = project.expect("build --explain", 0, why);
    assert!(said.contains("1 built, 1 up to date"), "{said}");
    if why == "`a.json` is damaged" {
        project.remove("assets/terrain/.orogen-rescued");
    }
    assert_eq!(project.assets(), project.clean_assets());
}

#[test]
fn another_version_of_the_generator_rebuilds() {
    let project = Project::new(&[("a", &hill(""))]);
    project.expect("build", 0, "");
    project.forge_manifest("a", env!("CARGO_PKG_VERSION"), "0.0.1");
    project.expect("build --explain", 0, "built by orogen 0.0.1");
}

#[test]
fn a_forced_build_computes_everything_and_touches_nothing_that_is_the_same() {
    let project = Project::new(&[("a", &hill(""))]);
    project.expect("build", 0, "");
    let times = project.times();
    let built = project.events("build --force --jobs 1", "built");
    assert_eq!(built[0]["computed"], 1);
    assert_eq!(project.times(), times);
}

#[test]
fn a_bad_recipe_keeps_its_last_good_outputs_and_stops_no_other() {
    let project = Project::new(&[("a", &hill(""))]);
    project.expect("build", 0, "");
    let good = project.assets();
    project.save("a", &hill("\ndisplace: (amplitude: -1)"));
    project.save("b", &hill(""));
    let said = project.expect("build", 1, "1 built, 1 failed");
    assert!(said.contains("a.ron:2:23"), "{said}");
    project.expect("build --message-format json", 1, r#""line":2,"column":23"#);
    let now = project.assets();
    for (name, hash) in good {
        assert_eq!(now[&name], hash, "{name}");
    }
}

#[test]
fn names_choose_terrains_from_any_subfolder() {
    let project = Project::new(&[
        ("north/alps", &hill("")),
        ("north/fell", &hill("")),
        ("south", &hill("")),
    ]);
    project.expect("build north/alsp", 2, "write `north/alps`");
    project.expect("build --jobs 0", 2, "--jobs");
    let output = project
        .command("build alps.ron")
        .current_dir(project.path("pipeline/north"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let names = [
        "north/alps/alps.glb",
        "north/alps/alps.json",
        "north/alps/alps_stream.json",
    ];
    assert_eq!(project.names(), names);
    project.expect("build north", 0, "1 built, 1 up to date");
}

#[test]
fn settings_name_the_asset_folder_and_nothing_is_written_to_the_pipeline() {
    let project = Project::new(&[("a", &hill("")), ("orogen", r#"(out: "../game/land")"#)]);
    project.expect("build", 0, "1 built");
    assert!(project.path("game/land/a/a.glb").exists());
    assert_eq!(fs::read_dir(project.path("pipeline")).unwrap().count(), 2);
}

#[test]
fn builds_at_the_same_time_leave_what_one_would() {
    let slow = hill("").replace("levels: 4", "levels: 8");
    let project = Project::new(&[("a", &slow), ("b", &hill(""))]);
    let mut command = project.command("build --force");
    command.stdout(Stdio::null());
    let builds: Vec<Child> = (0..4).map(|_| command.spawn().unwrap()).collect();
    for mut build in builds {
        assert!(build.wait().unwrap().success());
    }
    assert_eq!(project.assets(), project.clean_assets());
}

#[test]
fn read_only_outputs_are_replaced_and_removed() {
    let project = Project::new(&[("a", &hill("output: (heightmaps: [R32])"))]);
    project.expect("build", 0, "");
    for name in project.names() {
        let path = project.path(&format!("assets/terrain/{name}"));
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path, permissions).unwrap();
    }
    project.save("a", &hill("displace: (amplitude: 1)"));
    project.expect("build", 0, "removed 1");
    assert_eq!(project.assets(), project.clean_assets());
}
