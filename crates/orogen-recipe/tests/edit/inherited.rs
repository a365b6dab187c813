//! A value is changed in the file that holds it.

use orogen_recipe::edit::Change;

use crate::support::{assert_changes_files, insert, remove, set};

#[track_caller]
fn assert_changes(own: &str, base: &str, change: Change) {
    let own = format!("Grid(extends: [\"parts/base.ron\"]{own})");
    let base = format!("Part({base})");
    assert_changes_files(&[("a.ron", &own), ("parts/base.ron", &base)], &[change]);
}

#[test]
fn an_inherited_value_changes_in_its_own_file() {
    assert_changes("", "seed: «1|2»", set("seed", "2"));
    let own = ", layers: [B(x: 1)]";
    assert_changes(own, "layers: [A(x: «1|2»)]", set("layers.0.x", "2"));
    assert_changes(own, "layers: [A(x: 1«|, y: 2»)]", set("layers.0.y", "2"));
    assert_changes(own, "layers: [«A(x: 1)|»]", remove("layers.0"));
    let base = "layers: [A(p: [1«|, 2»])]";
    assert_changes(own, base, insert("layers.0.p", None, "2"));
}

#[test]
fn a_value_that_replaces_an_inherited_one_changes_alone() {
    assert_changes(", seed: «1|2»", "seed: 1", set("seed", "2"));
    let own = r#", layers: [A(name: "a", x: «1|2»)]"#;
    let base = r#"layers: [A(name: "a", x: 1), B]"#;
    assert_changes(own, base, set("layers.0.x", "2"));
}

#[test]
fn dropped_items_are_not_counted() {
    let base = r#"layers: [A(name: "a", x: 1), B(x: «1|2»)]"#;
    assert_changes(r#", drop: ["a"]"#, base, set("layers.0.x", "2"));
}

#[test]
fn new_items_and_fields_go_to_the_terrains_own_file() {
    let base = r#"layers: [A], masks: {"a": A}"#;
    assert_changes("«|, layers: [K]»", base, insert("layers", None, "K"));
    assert_changes(", layers: [«|K, »B]", base, insert("layers", 1, "K"));
    assert_changes(r#"«|, masks: {"k": K}»"#, base, set("masks.k", "K"));
    assert_changes("«|, seed: 1»", base, set("seed", "1"));
}

#[test]
fn one_change_can_reach_several_files() {
    let change = set("layers", "[A(x: 3), B(x: 4)]");
    assert_changes(", layers: [B(x: «2|4»)]", "layers: [A(x: «1|3»)]", change);
}

#[test]
fn the_paths_of_a_part_keep_their_spelling() {
    let base = r#"layers: [Stamp(path: "é.png", x: «1|2»)]"#;
    let stamp = r#"Stamp(path: "parts/é.png", x: 2)"#;
    assert_changes("", base, set("layers.0", stamp));
}
