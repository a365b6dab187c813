//! Only what Orogen wrote is ever deleted.

use crate::project::{OUT, Project, hill};

const OTHERS: [&str; 3] = ["a/a.glb.import", "a/a.glb.meta", "a/a_notes.txt"];

fn built_beside_other_files() -> Project {
    let project = Project::new(&[
        ("a", &hill("output: (heightmaps: [R32])")),
        ("deep/b", &hill("")),
    ]);
    project.expect("build", 0, "2 built");
    for name in OTHERS {
        project.write(&format!("assets/terrain/{name}"), "mine");
    }
    project
}

#[test]
fn removing_an_output_or_a_recipe_removes_those_files_alone() {
    let project = built_beside_other_files();
    project.save("a", &hill(""));
    project.remove("pipeline/deep");
    project.expect("build --check", 1, "deep/b: its recipe is gone");
    project.expect("build", 0, "1 built, 1 removed");
    assert_eq!(
        project.names(),
        [
            "a/a.glb",
            OTHERS[0],
            OTHERS[1],
            "a/a.json",
            OTHERS[2],
            "a/a_stream.json"
        ]
    );
    assert!(!project.path("assets/terrain/deep").exists());
}

#[test]
fn clean_leaves_sidecars_and_the_users_files() {
    let project = built_beside_other_files();
    project.expect("clean deep/b", 0, "1 removed");
    project.expect("clean", 0, "1 removed");
    assert_eq!(project.names(), OTHERS);
}

#[test]
fn a_mistyped_pipeline_deletes_nothing() {
    let project = built_beside_other_files();
    let before = project.names();
    project.write("empty/readme.txt", "");
    project.write("other/c.ron", hill(""));
    project.expect("build --pipeline pipelin", 2, "no pipeline folder");
    project.expect("build --pipeline empty", 2, "no recipes");
    project.expect("clean --pipeline empty", 0, "nothing to do");
    project.expect("build --pipeline other", 0, "kept `a` and 1 more");
    project.expect("build --pipeline other", 0, "kept `a` and 1 more");
    assert!(before.iter().all(|name| project.names().contains(name)));
}

fn copy_terrain(project: &Project, from: &str, to: &str) {
    for name in project.names() {
        if let Some(file) = name.strip_prefix(&format!("{from}/")) {
            let bytes = project.bytes(&format!("{OUT}/{name}"));
            project.write(&format!("{OUT}/{to}/{file}"), bytes);
        }
    }
}

#[test]
fn a_copy_of_a_terrain_stays_until_it_is_cleaned_by_name() {
    let project = Project::new(&[("a", &hill(""))]);
    project.expect("build", 0, "");
    copy_terrain(&project, "a", "old/a");
    project.expect("build", 0, "a copy of `a`");
    project.expect("build --check", 0, "1 up to date");
    project.remove(".orogen-cache");
    project.expect("clean", 0, "1 removed");
    assert_eq!(
        project.names(),
        ["old/a/a.glb", "old/a/a.json", "old/a/a_stream.json"]
    );
    project.expect("clean old/a", 0, "1 removed");
    assert!(project.names().is_empty());
}

#[test]
fn a_terrain_whose_manifest_has_no_name_stays_until_it_is_cleaned_by_name() {
    let project = Project::new(&[]);
    project.copy("fixtures/format-1", ".");
    project.remove("pipeline/old.ron");
    copy_terrain(&project, "old", "backup/old");
    let before = project.assets();
    project.expect("build", 0, "names no terrain");
    assert_eq!(project.assets(), before);

    project.expect("clean old backup/old", 0, "2 removed");
    assert!(project.names().is_empty());
}

#[test]
fn an_edited_file_outlives_its_output_its_recipe_and_a_clean() {
    let project = Project::new(&[
        ("a", &hill("output: (heightmaps: [R32])")),
        ("b", &hill("")),
        ("c", &hill("")),
    ]);
    project.expect("build", 0, "");
    let edited = ["a/a_height.r32", "b/b.glb", "c/c.glb"];
    for name in edited {
        project.write(&format!("{OUT}/{name}"), "mine");
    }
    project.save("a", &hill(""));
    project.expect("build a", 0, "a_height.r32`: Orogen cannot tell");
    project.expect("clean c", 0, "c.glb`: Orogen cannot tell");
    project.remove("pipeline/b.ron");
    project.remove("pipeline/c.ron");
    project.expect("build", 0, "b.glb`: Orogen cannot tell");
    project.expect("clean", 0, "1 removed");
    assert_eq!(project.names(), edited);
}

#[test]
fn a_terrain_with_a_damaged_manifest_and_no_recipe_is_mentioned() {
    let project = Project::new(&[("a", &hill("")), ("b", &hill(""))]);
    project.expect("build", 0, "");
    project.replace(&format!("{OUT}/b/b.json"), "\"format\"", "<<<<<<<");
    project.remove("pipeline/b.ron");
    project.expect("build", 0, "manifest is damaged");
    project.expect("clean b", 0, "b.json`: Orogen cannot tell");
    assert_eq!(
        project.names(),
        ["a/a.glb", "a/a.json", "a/a_stream.json", "b/b.json"]
    );
}
