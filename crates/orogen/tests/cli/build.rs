//! What is rebuilt, when, and what is said about it.

use std::fs;
use std::process::Stdio;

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
    let nested = ["bin", "gltf", "json"].map(|extension| format!("north/b c/b c.{extension}"));
    assert_eq!(project.names()[..3], nested);
    assert_eq!(
        project.names()[3..],
        ["pass/pass.glb", "pass/pass.json", "pass/pass_height.r32"]
    );
    assert!(
        project
            .text("assets/terrain/north/b c/b c.gltf")
            .contains("b%20c.bin")
    );
    let manifest = project.manifest("pass");
    assert_eq!(
        (&manifest["format"], &manifest["resolution"][0]),
        (&1.into(), &33.into())
    );
    assert_eq!(
        manifest["files"][0]["hash"],
        project.assets()["pass/pass.glb"].to_string()
    );
}

#[test]
fn comments_formatting_defaults_and_a_fresh_checkout_rebuild_nothing() {
    let project = Project::new(&[("a", &hill(""))]);
    project.expect("build", 0, "1 built");
    project.save(
        "a",
        &format!(
            "// A hill.\r\n{}",
            hill("seed: 0, scheme: FourPoint(omega: 6.25e-2)").replace(", ", ",\r\n")
        ),
    );
    project.remove(".orogen-cache");
    project.write(
        "assets/terrain/a/a.json",
        project
            .text("assets/terrain/a/a.json")
            .replace('\n', "\r\n"),
    );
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
    let rebuilds = |why: &str| {
        let before = project.assets();
        project.expect("build --dry-run", 0, why);
        project.expect("build --check", 1, why);
        assert_eq!(project.assets(), before);
        assert!(
            project
                .expect("build --explain", 0, why)
                .contains("1 built, 1 up to date")
        );
        assert_eq!(project.assets(), project.clean_assets());
    };
    project.write("maps/a.png", png(2));
    rebuilds("its input `../maps/a.png` changed");
    project.save("a", &PAINTED.replace("levels: 2", "levels: 3"));
    rebuilds("`levels` changed");
    project.remove("assets/terrain/a/a.glb");
    rebuilds("`a.glb` is missing");
    let length = fs::metadata(project.path("assets/terrain/a/a.glb"))
        .unwrap()
        .len();
    project.write("assets/terrain/a/a.glb", vec![0; length as usize]);
    rebuilds("`a.glb` is damaged");
    project.write(
        "assets/terrain/a/a.json",
        project
            .text("assets/terrain/a/a.json")
            .replace("9.0", "8.0"),
    );
    rebuilds("`a.json` is damaged");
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
    assert_eq!(
        project.events("build --force --jobs 1", "built")[0]["computed"],
        1
    );
    assert_eq!(project.times(), times);
}

#[test]
fn a_bad_recipe_keeps_its_last_good_outputs_and_stops_no_other() {
    let project = Project::new(&[("a", &hill(""))]);
    project.expect("build", 0, "");
    let good = project.assets();
    project.save("a", &hill("\ndisplace: (amplitude: -1)"));
    project.save("b", &hill(""));
    assert!(
        project
            .expect("build", 1, "1 built, 1 failed")
            .contains("a.ron:2:23")
    );
    project.expect("build --message-format json", 1, r#""line":2,"column":23"#);
    assert!(
        good.iter()
            .all(|(name, hash)| project.assets()[name] == *hash)
    );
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
    assert!(
        project
            .command("build alps.ron")
            .current_dir(project.path("pipeline/north"))
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(
        project.names(),
        ["north/alps/alps.glb", "north/alps/alps.json"]
    );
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
    let project = Project::new(&[
        ("a", &hill("").replace("levels: 4", "levels: 8")),
        ("b", &hill("")),
    ]);
    let builds = [(); 4].map(|()| {
        project
            .command("build --force")
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    });
    assert!(
        builds
            .map(|mut build| build.wait().unwrap())
            .iter()
            .all(|status| status.success())
    );
    assert_eq!(project.assets(), project.clean_assets());
}

#[test]
fn read_only_outputs_are_replaced_and_removed() {
    let project = Project::new(&[("a", &hill("output: (heightmaps: [R32])"))]);
    project.expect("build", 0, "");
    for path in project
        .names()
        .iter()
        .map(|name| project.path(&format!("assets/terrain/{name}")))
    {
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path, permissions).unwrap();
    }
    project.save("a", &hill("displace: (amplitude: 1)"));
    project.expect("build", 0, "removed 1");
    assert_eq!(project.assets(), project.clean_assets());
}
