//! Another order for the items of a list.

use crate::support::{assert_changes, document, move_to, texts};

#[test]
fn items_on_one_line_change_places() {
    assert_changes("Grid(a: [«1, 2, 3|2, 3, 1», 4])", move_to("a.0", 2));
    assert_changes("Grid(a: [1, «2, 3, 4|4, 2, 3»])", move_to("a.3", 1));
    assert_changes("Grid(a: [1, 2])", move_to("a.1", 1));
}

#[test]
fn an_item_takes_its_comments_along() {
    let [hill, pad] = ["  // A hill.\r\n  Raise(), // 5 m\r\n", "  Flatten(),\r\n"];
    let text = format!("Grid(layers: [ // All.\r\n«{hill}{pad}|{pad}{hill}»])");
    assert_changes(&text, move_to("layers.0", 1));
}

#[test]
fn an_inherited_item_moves_in_its_own_file_and_no_further() {
    let own = r#"Grid(extends: ["b.ron"], layers: [C()])"#;
    let family = document(&[("a.ron", own), ("b.ron", "Part(layers: [A(), B()])")]);
    let moved = family.changed(&[move_to("layers.1", 0)]).unwrap();
    assert_eq!(texts(&moved), [own, "Part(layers: [B(), A()])"]);
    let error = family.changed(&[move_to("layers.1", 2)]).unwrap_err();
    assert!(error.message.contains("another file"));
    assert!(family.changed(&[move_to("layers.1", 3)]).is_err());
}
