//! `inspect --resolved` prints a recipe that builds the same.

use std::fs;

use crate::project::{OUT, Project, hill, png, repository};

#[test]
fn the_printed_recipe_builds_the_same_heights() {
    let stamp = r#"Stamp(path: "bump.png", center: (32, 32), size: (20, 20), height: 5)"#;
    let project = Project::new(&[
        ("base", &hill("output: (heightmaps: [R32])")),
        ("parts/bump", &format!("Part(layers: [{stamp}])")),
        (
            "variant",
            r#"Grid(extends: ["base.ron", "parts/bump.ron"])"#,
        ),
    ]);
    project.write("pipeline/parts/bump.png", png(60_000));

    let printed = project.expect("inspect --resolved variant", 0, "\"parts/bump.png\"");
    assert!(!printed.contains("extends"), "{printed}");
    let events = project.events("inspect --resolved pipeline/variant.ron", "inspected");
    assert_eq!(events[0]["recipe"], printed);

    project.save("whole", &printed);
    project.expect("build", 0, "3 built");
    let heights = |name: &str| project.bytes(&format!("{OUT}/{name}/{name}_height.r32"));
    assert_eq!(heights("whole"), heights("variant"));
    assert_ne!(heights("whole"), heights("base"));
}

#[test]
fn a_recipe_that_cannot_be_resolved_prints_its_error() {
    let project = Project::new(&[("lost", r#"Grid(extends: ["gone.ron"])"#)]);
    project.expect("inspect --resolved lost", 1, "cannot read `gone.ron`");
}

#[test]
fn the_manuals_files_build_together() {
    let project = Project::new(&[]);
    let page = fs::read_to_string(repository().join("docs/guide/variants.md")).unwrap();
    for block in page.split("```") {
        if let Some(named) = block.strip_prefix("ron ") {
            let (path, text) = named.split_once('\n').unwrap();
            project.write(path.trim(), text);
        }
    }
    let said = project.expect("build", 0, "2 built");
    assert!(!said.contains("warning"), "{said}");
}

#[test]
fn a_built_in_part_is_printed_and_leaves_the_terrain_fresh() {
    let dressed = hill(r#"extends: ["builtin:desert"], output: (lods: [MaxError(1)])"#);
    let project = Project::new(&[("dunes", &dressed)]);
    project.expect("build", 0, "1 built");
    let printed = project.expect("inspect --resolved dunes", 0, "model: Cactus");
    project.save("dunes", &printed);
    project.expect("build", 0, "1 up to date");

    // As when a release changes the part.
    project.save("dunes", &printed.replace("model: Cactus", "model: Bush"));
    project.expect("build", 0, "1 built");
    project.save("dunes", &dressed);
    project.expect("build --explain", 0, "`scatter`");

    let terrain = orogen::Terrain::parse(&dressed).unwrap();
    let maps = terrain.tile(0, 0).unwrap().cover;
    assert!(maps.contains_key(&terrain.cover_rules()[0].name));
}
