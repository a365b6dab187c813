//! Starting out: `orogen init`, and the tutorial.

use crate::manual::blocks;
use crate::project::{Project, hill, repository};
use crate::watch::Watcher;

#[test]
fn init_finds_the_engines_asset_folder_and_overwrites_nothing() {
    let games = [
        ("Cargo.toml", "assets/terrain"),
        ("project.godot", "assets/terrain"),
        ("ProjectSettings/a", "Assets/Terrain"),
        ("a.uproject", "Content/Terrain"),
    ];
    for (sign, out) in games {
        let project = Project::new(&[("valley", "mine")]);
        project.write(sign, "");
        project.expect("init", 0, "Kept pipeline/valley.ron");
        project.expect("init --engine unreal", 0, "Kept pipeline/orogen.ron");
        assert!(project.text("pipeline/orogen.ron").contains(out));
        assert_eq!(project.text("pipeline/valley.ron"), "mine");
        let is_hidden_from_godot = project.path("pipeline/.gdignore").exists();
        assert_eq!(is_hidden_from_godot, sign == "project.godot");
    }
}

#[test]
fn an_engine_without_a_runtime_starts_with_a_scene() {
    let project = Project::new(&[]);
    project.expect("init --engine unity", 0, "");
    let said = project.expect("build", 0, "");
    assert!(!said.contains("warning"), "{said}");
    let scene = project.path("Assets/Terrain/valley/valley_scene.glb");
    assert!(scene.exists());
}

#[test]
fn init_gives_a_godot_project_the_addon_and_keeps_an_edit_of_it() {
    let project = Project::new(&[]);
    let settings = "\u{feff}config_version=5\r\n";
    project.write("project.godot", settings);
    project.write(
        "level.tscn",
        "manifest = \"res://assets/terrain/valley/valley.json\"",
    );
    let said = project.expect("init", 0, "Next in Godot, add an OrogenTerrain");
    assert!(!said.contains("warning"), "{said}");
    let enabled = project.text("project.godot");
    assert!(enabled.starts_with(settings) && enabled.ends_with("plugin.cfg\")\r\n"));
    assert!(project.path("assets/terrain/.gdignore").exists());

    let shader = "addons/orogen/shaders/water.gdshader";
    project.replace(shader, "cull_disabled", "cull_back");
    project.expect("init", 0, &format!("kept `{shader}`"));
    assert!(project.text(shader).contains("cull_back"));
    assert_eq!(project.text("project.godot"), enabled);

    project.save("valley", &hill(""));
    for command in ["build", "clean"] {
        let said = project.expect(command, 0, "");
        assert!(!said.contains("warning"), "{said}");
    }
    assert!(project.path("assets/terrain/.gdignore").exists());
}

#[test]
fn init_hides_the_configured_folder_from_godot_unless_a_scene_uses_its_imports() {
    let project = Project::new(&[("orogen", "(out: \"../land\")")]);
    project.write("project.godot", "");
    project.write("land/a/a_scene.glb.import", "");
    project.write("scenes/old.tscn", "path=\"res://land/a/a_scene.glb\"");
    project.expect("init", 0, "since `scenes/old.tscn` uses a file there");
    assert!(!project.path("land/.gdignore").exists());

    project.write("scenes/old.tscn", "");
    project.expect("init", 0, "Godot no longer imports `land`");
    assert!(project.path("land/.gdignore").exists());
}

#[test]
fn init_writes_no_addon_without_a_project_of_godot_4() {
    let project = Project::new(&[]);
    project.expect("init --engine godot", 0, "`project.godot` cannot be read");
    project.write("project.godot", "config_version=4\n");
    project.expect("init", 0, "this project is of Godot 3");
    assert!(!project.path("addons").exists());
}

#[test]
fn the_tutorial_leads_to_a_terrain_with_a_road() {
    let project = Project::new(&[]);
    let page = std::fs::read_to_string(repository().join("docs/tutorial.md")).unwrap();
    let steps: Vec<&str> = page.split("\n## ").skip(1).collect();
    assert!(!steps.is_empty());
    for step in steps {
        for diff in blocks(step, "diff") {
            apply(&project, &diff);
        }
        for line in blocks(step, "sh").concat().lines() {
            run(&project, line.strip_prefix("orogen ").unwrap());
        }
    }
    assert_eq!(project.manifest("valley")["ways"][0]["kind"], "road");
}

fn apply(project: &Project, diff: &str) {
    let old = without_lines_marked('+', diff);
    let new = without_lines_marked('-', diff);
    let recipe = project.text("pipeline/valley.ron").replace('\r', "");
    assert!(recipe.contains(&old), "{diff}");
    project.save("valley", &recipe.replacen(&old, &new, 1));
}

/// One side of a diff, without the column of marks.
fn without_lines_marked(mark: char, diff: &str) -> String {
    diff.lines()
        .filter(|line| !line.starts_with(mark))
        .map(|line| format!("{}\n", &line[1..]))
        .collect()
}

fn run(project: &Project, arguments: &str) {
    if let Some(flags) = arguments.strip_prefix("watch") {
        let watcher = Watcher::start(project, &format!("{flags} --port 0"));
        watcher.sees("fresh");
    } else {
        let said = project.expect(arguments, 0, "");
        assert!(!said.contains("warning"), "{said}");
    }
}
