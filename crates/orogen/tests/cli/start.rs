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
        assert!(
            project.text("pipeline/orogen.ron").contains(out)
                && project.text("pipeline/valley.ron") == "mine"
        );
        assert_eq!(
            project.path("pipeline/.gdignore").exists(),
            sign == "project.godot"
        );
    }
}

#[test]
fn the_tutorial_leads_to_a_terrain_with_a_road() {
    let (project, page) = (
        Project::new(&[]),
        std::fs::read_to_string(repository().join("docs/tutorial.md")).unwrap(),
    );
    let mut steps = page.split("\n## ").skip(1).peekable();
    assert!(steps.peek().is_some());
    for step in steps {
        for change in blocks(step, "diff") {
            let side = |other| {
                change
                    .lines()
                    .filter(|line| !line.starts_with(other))
                    .map(|line| format!("{}\n", &line[1..]))
                    .collect::<String>()
            };
            let recipe = project.text("pipeline/valley.ron").replace('\r', "");
            assert!(recipe.contains(&side('+')), "{change}");
            project.save("valley", &recipe.replacen(&side('+'), &side('-'), 1));
        }
        for line in blocks(step, "sh")
            .concat()
            .lines()
            .map(|line| line.strip_prefix("orogen ").unwrap())
        {
            match line.strip_prefix("watch") {
                Some(flags) => {
                    drop(Watcher::start(&project, &format!("{flags} --port 0")).sees("fresh"))
                }
                None => assert!(!project.expect(line, 0, "").contains("warning")),
            }
        }
    }
    assert_eq!(project.manifest("valley")["ways"][0]["kind"], "road");
}
