//! An edit changes its own span, in the manner of the text around it.

use orogen_recipe::edit::{Change, PathSegment, Value};

use crate::support::{assert_changes, assert_changes_files, document, insert, remove, set};

#[test]
fn only_the_numbers_that_differ_are_rewritten() {
    let point = "Grid(p: ( 1.50 ,/* z */ «2.0|7» ), q: 2.0) // 2.0";
    assert_changes(point, set("p", "(1.5, 7)"));
    let spellings = "Grid(p: [1_000, 0xff, 1e2, +3, 0.123456, «5|6»])";
    assert_changes(spellings, set("p", "[1000, 255, 100, 3, 0.123456, 6]"));
    assert_changes("Grid(p: Some( «1|2» ))", set("p", "2"));
    assert_changes("Grid(p: «Some(1)|None»)", set("p", "None"));
}

#[test]
fn numbers_are_rounded_to_nine_decimals() {
    assert_changes("Grid(p: «9|0.3»)", set("p", "0.30000000000000004"));
    assert_changes("Grid(p: «9|-12.345678912»)", set("p", "-12.3456789123"));
    assert_changes("Grid(p: «9|100»)", set("p", "99.9999999999"));
    assert_changes("Grid(p: «9|0»)", set("p", "-0.0000000001"));
}

#[test]
fn text_stays_text() {
    let name = r#""a\"), b: (\\ // é\n""#;
    assert_changes(&format!("Grid(p: «1|{name}»)"), set("p", name));
    let key = r#"Grid(masks: {«|"a\": b": 1»})"#;
    assert_changes(key, set("masks.a\": b", "1"));
}

#[test]
fn a_list_that_is_set_gains_and_loses_single_items() {
    assert_changes("Grid(p: [1.0, «|5, »2.0, 3.0])", set("p", "[1, 5, 2, 3]"));
    assert_changes("Grid(p: [1.0, «2.0, |»3.0])", set("p", "[1, 3]"));
}

#[test]
fn a_run_of_items_goes_line_by_line() {
    assert_changes("Grid(p: [1«, 2, 3|»])", set("p", "[1]"));
    assert_changes("Grid(p: [«1\n, 2, |»3])", set("p", "[3]"));
    let text = "Grid(p: [\n  1,« 2,|» // a\n«  3, 4,\n|»  «5, |»6,\n])";
    assert_changes(text, set("p", "[1, 6]"));
}

#[test]
fn a_set_can_remove_more_items_than_an_edit_has_changes() {
    let text = format!("Grid(p: [1, «{}|»3])", "2, ".repeat(1500));
    assert_changes(&text, set("p", "[1, 3]"));
}

#[test]
fn missing_fields_are_added_with_those_around_them() {
    assert_changes("Grid(p: A(b: 1«|, c: 2»))", set("p.c", "2"));
    assert_changes("Grid(\n  a: 1,\n«|  b: (c: 2),\n»)", set("b.c", "2"));
    assert_changes("Grid(a: «None|(b: 2)»)", set("a.b", "2"));
    assert_changes("Grid(«|masks: {\"a\": B}»)", set("masks.a", "B"));
}

#[test]
fn a_list_on_one_line_stays_on_it() {
    for text in [
        "Grid(layers: [«|K(a: 1)»])",
        "Grid(layers: [A(b: 2)«|, K(a: 1)»], seed: 1)",
        "Grid(layers: [ A(b: \"]\"),«| K(a: 1)» ])",
        "Grid(layers: [A(b: 2)«|,» /* a, b */«| K(a: 1)»])",
    ] {
        assert_changes(text, insert("layers", None, "K(a: 1)"));
    }
}

#[test]
fn a_list_of_lines_gets_a_line_like_them() {
    for text in [
        "Grid(\n\tlayers: [\n\t\tA(b: 2), // é\n«|\t\tK(a: 1),\n»\t],\n)\n",
        "Grid(\n  layers: [\n    // none\n«|    K(a: 1),\n»  ],\n)",
        "Grid(layers: [\r\n  A(b: 2)«|,» // a, b\r\n«|  K(a: 1)\r\n»])\r\n",
    ] {
        assert_changes(text, insert("layers", None, "K(a: 1)"));
    }
}

#[test]
fn a_recipe_without_the_list_gets_the_field() {
    for text in [
        "Grid(seed: 1«|, layers: [K(a: 1)]») // layers: []",
        "\u{feff}// é\nGrid(\n  seed: 1,\n«|  layers: [K(a: 1)],\n»)\n\n",
        "Grid(\n  a: (layers: [])«|,» // b\n«|  layers: [K(a: 1)]\n»)",
    ] {
        assert_changes(text, insert("layers", None, "K(a: 1)"));
    }
}

#[test]
fn comments_stay_with_their_items() {
    let text = "Grid(p: [\n  A, // a\n«|  K,\n»  // b\n  B,\n])";
    assert_changes(text, insert("p", 1, "K"));
}

#[test]
fn a_point_joins_a_row_of_points() {
    let text = "Grid(p: [\n  (1, 1), (2, 2),«| (3, 3),» // ford\n])";
    assert_changes(text, insert("p", None, "(3, 3)"));
}

#[test]
fn a_long_value_is_broken_into_lines_with_the_files_indentation_and_line_ends() {
    let row = |count| vec!["(1000, 2000)"; count].join(", ");
    let road = format!("Road(width: 6, points: [{}])", row(9));
    let (full, rest) = (row(6), row(3));
    let written = format!(
        "
    Road(
      width: 6,
      points: [
        {full},
        {rest},
      ],
    ),
  "
    );
    let text = format!("Grid(\n  layers: [«|{written}»],\n)\n");
    for line_end in ["\n", "\r\n"] {
        let text = text.replace('\n', line_end);
        assert_changes(&text, insert("layers", None, &road));
    }
}

#[test]
fn verbatim_text_takes_the_files_line_ends() {
    let change = Change::Insert {
        path: vec![PathSegment::Key("layers".into())],
        index: None,
        value: Value::Verbatim("K(\n)".into()).into(),
    };
    assert_changes("Grid(layers: [«|K(\r\n)»])\r\n", change);
}

#[test]
fn removing_takes_one_comma_and_an_emptied_line() {
    assert_changes("Grid(p: [«1, |»2, 3])", remove("p.0"));
    assert_changes("Grid(p: [1, 2«, 3|»])", remove("p.2"));
    assert_changes("Grid(p: [«1|»])", remove("p.0"));
    assert_changes("Grid(\r\n«  a: 1,\r\n|»  b: 2,\r\n)", remove("a"));
}

#[test]
fn the_comments_of_a_value_that_goes_are_left() {
    assert_changes("Grid(p: [\n  «A, |»// a\n  B,\n])", remove("p.0"));
    let text = "Grid(\n  «p: A(\n    b: 1, // why\n  ),|// why»\n  q: 1,\n)";
    assert_changes(text, remove("p"));
    assert_changes("Grid(p: «A(b: 1 /* c */)|/* c */\nB»)", set("p", "B"));
}

#[test]
fn a_value_that_is_enclosed_keeps_its_text() {
    let text = "Grid(
        mask: «|All([»Any([
            // The cliffs.
            Slope(above: 30.12345),
        ])«|, Value(1)])»,
    )";
    let enclosed = "All([Any([Slope(above: 30.12345)]), Value(1)])";
    assert_changes(text, set("mask", enclosed));
    assert_changes("Grid(p: «|A(b: »1.50«|)»)", set("p", "A(b: 1.5)"));
}

#[test]
fn each_change_counts_items_as_the_last_left_them() {
    let changes = [remove("p.0"), set("p.0", "7"), insert("p", 1, "8")];
    assert_changes_files(&[("a.ron", "Grid(p: [«1, 2|7, 8», 3])")], &changes);
}

#[test]
fn a_run_of_insertions_counts_its_own_items_and_keeps_the_lists_manner() {
    let run = [(0, "7"), (3, "8"), (0, "6"), (5, "9")].map(|(at, it)| insert("p", at, it));
    for text in [
        "Grid(p: [«|6, 7, »1, 2«|, 8, 9»])",
        "Grid(p: [\n«|  6,\n  7,\n»  1,\n  2,\n«|  8,\n  9,\n»])",
    ] {
        assert_changes_files(&[("a.ron", text)], &run);
    }
}

#[test]
fn utf_16_stays_utf_16() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let encode = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(to_bytes));
        let before = document(&[("a.ron", encode("\u{feff}Grid(/* 🌋 */ p: 1)\r\n"))]);
        let after = before.changed(&[set("p", "25")]).unwrap();
        let expected = encode("\u{feff}Grid(/* 🌋 */ p: 25)\r\n");
        assert_eq!(after.files()[0].bytes, expected);
    }
}
