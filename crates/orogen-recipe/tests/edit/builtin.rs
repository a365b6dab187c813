//! An edit never goes into a built-in part.

use orogen_recipe::Recipe;
use orogen_recipe::edit::{Document, Value};

use crate::support::{document, insert, move_to, remove, set, texts};

const OWN: &str =
    r#"Grid(extends: ["builtin:temperate"], size: (99, 99), control: Heights([[0, 0], [0, 0]]))"#;

fn dressed() -> Document {
    document(&[("a.ron", OWN)])
}

fn material_names(document: &Document) -> Vec<String> {
    let (Recipe::Grid(grid), _) = document.source().recipe().unwrap() else {
        panic!("it is a grid");
    };
    Vec::from_iter(grid.materials.iter().map(|it| it.name.clone()))
}

#[test]
fn a_changed_item_is_copied_into_the_recipe_and_keeps_its_place() {
    let changes = [
        set("materials.2.color", "(1, 2, 3)"),
        set("materials.0.color", "(4, 5, 6)"),
        set("masks.cliff.0.0.above", "61"),
        insert("materials.1.mask.0", None, "Value(0.125)"),
    ];
    let changed = dressed().changed(&changes).unwrap();
    let [own] = &texts(&changed)[..] else {
        panic!("it has one file");
    };
    for written in ["(1, 2, 3)", "(4, 5, 6)", "above: 61", "Value(0.125)"] {
        assert_eq!(own.matches(written).count(), 1, "{own}");
    }
    assert_eq!(own.matches("name:").count(), 3, "{own}");
    assert_eq!(material_names(&changed), material_names(&dressed()));
}

#[test]
fn a_removed_item_is_dropped() {
    let changes = [remove("materials.2"), remove("masks.cliff")];
    let changed = dressed().changed(&changes).unwrap();
    assert!(texts(&changed)[0].contains(r#"drop: ["materials.lush", "masks.cliff"]"#));
    let error = dressed().changed(&[remove("scatter")]).unwrap_err();
    assert!(error.message.contains("`builtin:temperate` is built in"));
}

#[test]
fn a_list_is_copied_into_the_recipe_when_its_order_changes() {
    let mud = r#"(name: "mud", color: (1, 1, 1))"#;
    let before = [
        insert("materials", None, mud),
        set("materials.4.color", "(1, 2, 3)"),
    ];
    let before = dressed().changed(&before).unwrap();
    let mut names = material_names(&before);
    names[7..].rotate_right(1);
    let moved = before.changed(&[move_to("materials.8", 7)]).unwrap();
    assert_eq!(material_names(&moved), names);
    assert!(texts(&moved)[0].contains("(1, 2, 3)"));
}

#[test]
fn another_part_takes_its_place() {
    let changed = dressed().changed(&[set("extends.0", r#""builtin:desert""#)]);
    assert_eq!(
        texts(&changed.unwrap()),
        [OWN.replace("temperate", "desert")]
    );
}

#[test]
fn the_outline_names_the_part() {
    let Value::Fields(_, fields) = dressed().outline(|_| true).value else {
        panic!("a recipe has fields");
    };
    let (_, cover) = fields.iter().find(|(name, _)| name == "cover").unwrap();
    let origin = cover.origin.as_ref().unwrap();
    assert_eq!(
        (&*origin.file, origin.is_writable),
        ("builtin:temperate", false)
    );
}
