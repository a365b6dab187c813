//! Changes that cannot be made.

use orogen_recipe::edit::{Change, Document, PathSegment, RecipeText, Value};

use crate::support::{document, insert, remove, set};

#[track_caller]
fn assert_refused(change: Change, words: &str) {
    let own = r#"Grid(extends: ["parts/b.ron"], size: (1, 2), p: [], layers: [B])"#;
    let base = r#"Part(layers: [A(name: "a", path: "a.png")])"#;
    let recipe = document(&[("a.ron", own), ("parts/b.ron", base)]);
    let message = recipe.changed(&[change]).unwrap_err().message;
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_path_must_lead_somewhere() {
    assert_refused(set("layers.2.x", "1"), "no `layers[2]`");
    assert_refused(set("size.x", "1"), "no `size.x`");
    assert_refused(set("size.0.x", "1"), "no `size[0].x`");
    assert_refused(remove("seed"), "no `seed`");
    assert_refused(insert("size", None, "1"), "not a list");
    assert_refused(insert("layers", 3, "K"), "has 2 items");
    assert_refused(remove(""), "recipe itself");
    assert_refused(set("", "1"), "another kind");
}

#[test]
fn a_word_or_a_name_cannot_bring_other_text_with_it() {
    let words = "1), seed: (2";
    for value in [
        Value::Word(words.into()),
        Value::Word(String::new()),
        Value::Tuple(Some(words.into()), Vec::new()),
        Value::Fields(None, vec![(words.into(), Value::Number(1.0).into())]),
    ] {
        let (path, value) = (vec![PathSegment::Key("p".into())], value.into());
        assert_refused(Change::Set { path, value }, "cannot be a name");
    }
    assert_refused(set(words, "1"), "cannot be a name");
    assert_refused(set(&format!("q.{words}"), "1"), "cannot be a name");
}

#[test]
fn what_a_recipe_inherits_is_not_rearranged() {
    assert_refused(set("extends", r#"["../c.ron"]"#), "text editor");
    assert_refused(insert("layers", 0, "K"), "can only follow");
    assert_refused(insert("layers", None, r#"K(name: "a")"#), "that name");
    assert_refused(remove("layers"), "several files");
    assert_refused(set("layers.0.path", r#""c.png""#), "another folder");
}

#[test]
fn work_without_end_is_refused() {
    assert_refused(set(&"a.".repeat(200_000), "1"), "at most 100 steps");
    let long = format!("[{}]", "1,".repeat(1000));
    assert_refused(set("p", &long), "at most 1000 changes");
}

#[test]
fn a_file_with_bytes_that_are_no_text_is_not_changed() {
    let latin = RecipeText {
        path: String::new(),
        name: "a.ron".into(),
        bytes: b"Grid(seed: 1) // caf\xe9".into(),
    };
    let error = Document::read(latin, |_| unreachable!("it extends nothing")).unwrap_err();
    assert_eq!(error.help.unwrap(), "save it as UTF-8");
}
