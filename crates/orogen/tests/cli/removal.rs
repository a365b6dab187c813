//! Only what Orogen wrote is ever deleted.

use crate::project::{Project, hill};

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
        ["a/a.glb", OTHERS[0], OTHERS[1], "a/a.json", OTHERS[2]]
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
