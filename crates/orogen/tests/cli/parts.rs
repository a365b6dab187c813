//! Every way of building follows the files that a recipe extends.

use std::path::Path;

use orogen::{Folders, HeightField};

use crate::project::{OUT, Project, hill};
use crate::watch::Watcher;

const PART: &str = "common/lift.ron";

fn lift(height: u32) -> String {
    format!("Part(layers: [Raise(height: {height})])")
}

/// Its part lies outside the pipeline folder.
fn lifted() -> Project {
    let fields = r#"extends: ["../common/lift.ron"], output: (tile: 16, heightmaps: [R32])"#;
    let project = Project::new(&[("a", &hill(fields)), ("b", &hill(""))]);
    project.write(PART, lift(5));
    project
}

/// The first control height is 0, so this is how far the part lifts the ground.
fn corner(project: &Project) -> f32 {
    let heights = project.bytes(&format!("{OUT}/a/a_height.r32"));
    f32::from_le_bytes(heights[..4].try_into().unwrap())
}

#[test]
fn a_changed_part_makes_stale_only_what_extends_it_and_is_named() {
    let project = lifted();
    project.expect("build", 0, "2 built");
    project.write(PART, format!("// A comment changes nothing.\n{}", lift(5)));
    project.expect("build --check", 0, "");

    project.write(PART, lift(7));
    project.expect(
        "build --check",
        1,
        "`layers` changed, which it inherits from",
    );
    let stale = project.events("build", "stale");
    assert_eq!(stale.len(), 1);
    let reason = &stale[0]["reasons"][0];
    assert_eq!(reason["reason"], "inherited");
    let from = reason["subject"]["from"][0].as_str().unwrap();
    assert!(Path::new(from).ends_with(PART), "{from}");
    assert_eq!(corner(&project), 7.0);
}

#[test]
fn removing_an_optional_field_makes_a_terrain_stale() {
    let project = Project::new(&[("a", &hill("region: (from: (0, 0), size: (8, 8))"))]);
    project.expect("build", 0, "1 built");
    project.save("a", &hill(""));
    project.expect("build --explain", 0, "`region` changed");
    assert_eq!(project.assets(), project.clean_assets());
}

#[test]
fn the_watcher_follows_a_part_that_changes_goes_and_returns() {
    let project = lifted();
    let watcher = Watcher::start(&project, "");
    watcher.next("watching");
    project.write(PART, lift(7));
    assert_eq!(watcher.sees("built"), "a");
    assert_eq!(corner(&project), 7.0);

    project.remove(PART);
    assert_eq!(watcher.sees("failed"), "a");
    project.write(PART, lift(9));
    assert_eq!(watcher.sees("built"), "a");
    assert_eq!(corner(&project), 9.0);
}

#[test]
fn shards_of_an_older_part_are_not_merged() {
    let project = lifted();
    project.expect("build a --shard 1/1", 0, "");
    project.write(PART, lift(7));
    project.expect("merge a", 1, "");

    project.expect("build a --shard 1/1", 0, "");
    project.expect("merge a", 0, "");
    assert_eq!(corner(&project), 7.0);
}

#[test]
fn a_build_script_runs_again_for_a_part() {
    let project = lifted();
    let mut folders = Folders::default();
    folders.pipeline = Some(project.path("pipeline"));
    let sources = orogen_build::sources(&folders);
    assert!(
        sources.iter().any(|path| path.ends_with(PART)),
        "{sources:?}"
    );
}

#[test]
fn the_library_reads_parts() {
    let project = lifted();
    let opened = HeightField::open(project.path("pipeline/a.ron")).unwrap();
    assert_eq!(opened.window(0..1, 0..1), Some(vec![5.0]));

    let recipe = hill(r#"extends: ["lift.ron"]"#);
    let parsed = HeightField::parse_with(&recipe, |_| Ok(lift(3).into())).unwrap();
    assert_eq!(parsed.window(0..1, 0..1), Some(vec![3.0]));
}

#[test]
fn variants_of_the_same_ground_weather_it_once() {
    let winter = r#"Grid(extends: ["summer.ron"], materials: [(name: "snow", color: (9, 9, 9))])"#;
    let project = Project::new(&[("summer", &hill("landscape: Hills()")), ("winter", winter)]);
    let erodes = |command| {
        let tasks = project.events(command, "task");
        tasks.iter().any(|task| task["task"] == "landscape")
    };
    assert!(erodes("build summer"));
    assert!(!erodes("build winter"));
}

#[test]
fn naming_a_part_says_what_it_is() {
    let project = Project::new(&[("a", &hill("")), ("parts/lift", &lift(1))]);
    project.expect("build parts/lift", 2, "is a `Part`");
}
