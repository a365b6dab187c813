//! `orogen migrate`, on projects that releases 0.1.0 and 0.2.0 built.

use std::collections::BTreeMap;
use std::fs;

use crate::project::{OUT, Project, hill};
use crate::upgrade::{RELEASES, built_by};

fn pipeline(project: &Project) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(project.path("pipeline")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let with_bytes = |name: String| (name.clone(), project.bytes(&format!("pipeline/{name}")));
    names.map(with_bytes).collect()
}

#[test]
fn it_rewrites_erosion_accepts_the_ground_and_is_safe_to_run_twice() {
    for release in RELEASES {
        let project = built_by(release);
        let old = project.assets();
        let said = project.expect("build eroded", 1, "`erosion` has been replaced");
        assert!(said.contains("would move the ground from"), "{said}");
        assert_eq!(project.assets(), old);
        let accepted = project.events("migrate", "accepted");
        for terrain in ["eroded", "road"] {
            let event = accepted.iter().find(|event| event["terrain"] == terrain);
            assert!(event.unwrap()["largest"].as_f64().unwrap() > 0.0);
        }
        let recipe = project.text("pipeline/eroded.ron");
        assert!(
            recipe.contains("    // Gullies on the hill.\n    landscape: "),
            "{recipe}"
        );
        let migrated = (pipeline(&project), project.assets());
        for (name, hash) in &old {
            let is_manifest = name.ends_with(".json") && !name.starts_with("tiled/");
            assert!(is_manifest || migrated.1[name] == *hash, "{name}");
        }

        project.expect("migrate", 0, "nothing to do");
        assert_eq!((pipeline(&project), project.assets()), migrated);
        project.remove(".orogen-cache");
        let said = project.expect("build", 0, "");
        assert!(!said.contains("cannot tell"), "{said}");
        assert_eq!(project.assets(), project.clean_assets());
    }
}

#[test]
fn a_name_accepts_one_terrain_though_all_that_share_its_base_are_rewritten() {
    let project = built_by("0.2");
    let said = project.expect("migrate variant", 0, "eroded.ron:6: rewrote `erosion");
    assert!(said.contains("`orogen migrate eroded`"), "{said}");
    assert!(project.text("pipeline/village.ron").contains("erosion"));
    project.expect("build variant unweathered", 0, "2 built");
    project.expect("build eroded road", 1, "2 failed");
    project.expect("migrate eroded", 0, "Accepted eroded");
    project.expect("build eroded road", 1, "1 built, 1 failed");
}

#[test]
fn frozen_ground_never_moves() {
    let project = built_by("0.2");
    let heights = || project.bytes(&format!("{OUT}/village/village_height.r32"));
    let old = heights();
    project.expect("migrate village", 0, "Accepted village");
    project.expect("build village", 0, "1 built");
    let new = heights();
    assert_ne!(old, new);
    // The area runs from 104 m to 152 m, and the 33 samples of a row are 8 m apart.
    for row in 13..=19 {
        let frozen = 4 * (33 * row + 13)..4 * (33 * row + 20);
        assert_eq!(old[frozen.clone()], new[frozen], "row {row}");
    }
}

#[test]
fn accepted_ground_can_be_built_on_a_farm() {
    let project = built_by("0.1");
    project.expect("migrate road", 0, "");
    project.expect("build --shard 1/1 road", 0, "");
    project.expect("merge road", 0, "1 built");
}

#[test]
fn a_recipe_that_cannot_be_changed_holds_back_only_those_that_share_its_files() {
    let project = built_by("0.2");
    let path = project.path("pipeline/unweathered.ron");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
    let base = project.text("pipeline/eroded.ron");
    project.expect("migrate", 1, "it is read-only");
    assert_eq!(project.text("pipeline/eroded.ron"), base);
    project.expect("build village road", 0, "2 built");
}

#[test]
fn it_needs_no_assets_and_reports_what_is_wrong_with_a_recipe() {
    let project = Project::new(&[("a", &hill("erosion: ()")), ("b", &hill("sede: 1"))]);
    let migrated = project.events("migrate a", "migrated");
    assert_eq!((migrated.len(), &migrated[0]["line"]), (1, &1.into()));
    project.expect("migrate", 1, "unknown field `sede`");
    assert!(!project.path(OUT).exists());
}
