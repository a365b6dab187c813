//! A recipe as the page receives it.

use orogen_recipe::edit::Node;
use serde_json::json;

use crate::support::document;

#[test]
fn an_outline_has_each_shape_and_names_each_change_of_file() {
    let own = r#"Grid(extends: ["b.ron"], size: (1, Some(2.5)), masks: {"m": Not(Sea)})"#;
    let base = r#"Part(layers: [Road(name: "a\n")])"#;
    let recipe = document(&[("a.ron", own), ("b.ron", base)]);
    let outline = recipe.outline(|file| file.name == "a.ron");
    let expected = json!({
        "name": "Grid",
        "file": "a.ron",
        "writable": true,
        "fields": {
            "extends": {"list": [{"text": "b.ron"}]},
            "layers": {
                "file": "b.ron",
                "writable": false,
                "list": [{"name": "Road", "fields": {"name": {"text": "a\n"}}}],
            },
            "size": {"tuple": [{"number": 1.0}, {"number": 2.5}]},
            "masks": {"map": {"m": {"name": "Not", "tuple": [{"word": "Sea"}]}}},
        },
    });
    assert_eq!(serde_json::to_value(&outline).unwrap(), expected);
}

#[test]
fn fields_keep_their_order_on_the_way_in_and_out() {
    let json = r#"{"name":"A","fields":{"z":{"number":1.0},"a":{"word":"B"}}}"#;
    let node: Node = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&node).unwrap(), json);
}

#[test]
fn a_node_has_exactly_one_shape() {
    for json in [
        "{}",
        r#"{"number": 1, "text": ""}"#,
        r#"{"name": "A", "list": []}"#,
        r#"{"verbatim": "1"}"#,
    ] {
        assert!(serde_json::from_str::<Node>(json).is_err(), "{json}");
    }
}
