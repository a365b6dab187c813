//! Images with several channels or layers.

use std::fs;

use crate::project::{Project, hill, repository};

fn project_with(name: &str) -> Project {
    let project = Project::new(&[]);
    let bytes = fs::read(repository().join("fixtures/faults").join(name)).unwrap();
    project.write(&format!("pipeline/{name}"), bytes);
    project
}

#[test]
fn one_file_gives_two_channels_and_an_ignored_alpha_is_pointed_out() {
    let project = project_with("brush.png");
    let layers = r#"layers: [
        Raise(height: 100, mask: Image(path: "brush.png", channel: Alpha)),
        Raise(height: 1000, mask: Image(path: "brush.png")),
    ], output: (heightmaps: [R32])"#;
    project.save("a", &hill(layers));
    project.expect("build", 0, "add `channel: Alpha`");
    let heights = project.bytes("assets/terrain/a/a_height.r32");
    let (heights, _) = heights.as_chunks();
    let corners = [heights[0], heights[32]].map(f32::from_le_bytes);
    assert_eq!(corners, [0.0, 100.0]);
}

#[test]
fn inspecting_lists_the_choices_and_its_recipe_takes_the_likeliest() {
    for (name, field) in [
        ("terrarium.png", "channel: Terrarium"),
        ("passes.exr", r#"layer: "ViewLayer.Height""#),
        ("brush.png", "channel: Alpha"),
    ] {
        let project = project_with(name);
        let command = format!("inspect pipeline/{name}");
        project.expect(&command, 0, &format!("`{field}` gives "));
        let found = project.events(&command, "inspected");
        let recipe = found[0]["recipe"].as_str().unwrap();
        assert!(recipe.contains(field), "{recipe}");
        project.save("a", recipe);
        project.expect("build", 0, "");
    }
}
