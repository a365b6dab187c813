//! What users stored with the first release, which every later one must open.

use std::mem::discriminant;

use serde_json::Value;

use crate::project::Project;

#[test]
fn assets_with_a_manifest_of_format_1_are_understood() {
    let project = Project::new(&[]);
    project.copy("fixtures/format-1", ".");
    project.expect("migrate", 0, "Accepted old");
    let said = project.expect("build --dry-run", 0, "");
    assert!(!said.contains("damaged"), "{said}");
    assert!(!said.contains("not been built"), "{said}");
    project.expect("clean", 0, "1 removed");
    assert!(project.names().is_empty());

    project.expect("build", 1, "1 built, 1 failed check");
    let today = project.manifest("old");
    project.copy("fixtures/format-1", ".");
    let mut old = project.manifest("old");
    old["sources"]["fields"]
        .as_object_mut()
        .unwrap()
        .remove("erosion");
    assert_keeps(&old, &today, "manifest");
}

#[test]
fn a_manifest_of_a_later_format_asks_for_an_upgrade_and_is_left_alone() {
    let project = Project::new(&[]);
    project.copy("fixtures/format-1", ".");
    project.forge_manifest("old", "\"format\": 1", "\"format\": 999");
    let before = project.assets();
    project.expect("migrate", 0, "Migrated");
    project.expect("build", 1, "upgrade Orogen");
    assert_eq!(project.assets(), before);
}

/// Every field that a game could read then is still there, with a value of the same kind.
fn assert_keeps(old: &Value, new: &Value, path: &str) {
    assert_eq!(discriminant(old), discriminant(new), "{path}");
    if let Some(fields) = old.as_object() {
        for (key, field) in fields {
            assert_keeps(field, &new[key], &format!("{path}.{key}"));
        }
    }
    if let Some(first_item) = old.get(0) {
        assert_keeps(first_item, &new[0], path);
    }
}
