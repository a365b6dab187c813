//! Starting out: `orogen init`, and the tutorial.

use crate::manual::blocks;
use crate::project::{Project, repository};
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
