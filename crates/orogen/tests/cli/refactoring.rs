//! Renaming and deleting in the editor, across a recipe and its variants.

use serde_json::{Value, json};

use crate::page::{Page, Reply, steps};
use crate::project::Project;

const BASE: &str = r#"Grid(
    size: (64, 64), control: Heights([[0, 0], [0, 0]]), levels: 3,
    masks: {"west": Circle(center: (0, 32), radius: 20)},
    layers: [
        Road(name: "lane", points: [(4, 30), (60, 30)], width: 9),
        Row(name: "posts", along: "lane", every: 9),
    ],
    materials: [
        (name: "grass", color: (0, 99, 0)),
        (name: "dirt", color: (99, 50, 0), mask: Named("west")), // dirt
        (name: "sand", color: (200, 190, 150)),
    ],
    scatter: [(name: "weeds", density: 9, mask: All([Material("dirt"), Not(Road(name: "lane"))]))],
    paint: [
        (material: "dirt", points: [(9, 9)], radius: 4),
        (material: "sand", points: [(19, 9)], radius: 4),
        (material: "dirt", points: [(29, 9)], radius: 4),
    ],
)
"#;
const WINTER: &str = r#"Grid(
    extends: ["a.ron"],
    drop: ["weeds"],
    paint: [(material: "dirt", points: [(40, 9)], radius: 4)],
)
"#;
/// It shares no file with the others, though it has their names.
const STRANGER: &str = r#"Grid(size: (9, 9), control: Heights([[0, 0], [0, 0]]), levels: 1,
    materials: [(name: "dirt", color: (1, 2, 3))])
"#;
const DRESSED: &str = r#"Grid(
    extends: ["builtin:temperate"],
    size: (16, 16), control: Heights([[0, 0], [0, 0]]), levels: 2,
)
"#;

fn family() -> Project {
    Project::new(&[("a", BASE), ("winter", WINTER), ("stranger", STRANGER)])
}

fn text(project: &Project, name: &str) -> String {
    project.text(&format!("pipeline/{name}.ron"))
}

fn act(page: &Page, terrain: &str, action: Value) -> Reply {
    let edit = page.action(terrain, "Refactor", action);
    page.post("/edit/apply", edit).send()
}

fn rename(page: &Page, terrain: &str, path: &str, name: &str) -> Reply {
    act(
        page,
        terrain,
        json!({"rename": {"path": steps(path), "name": name}}),
    )
}

fn delete(page: &Page, terrain: &str, path: &str, instead: Option<&str>) -> Reply {
    act(
        page,
        terrain,
        json!({"delete": {"path": steps(path), "instead": instead}}),
    )
}

fn names(outline: &Value, list: &str) -> Vec<String> {
    let items = outline["root"]["fields"][list]["list"].as_array().unwrap();
    let name = |item: &Value| item["fields"]["name"]["text"].as_str().unwrap().to_owned();
    items.iter().map(name).collect()
}

#[test]
fn a_new_name_reaches_every_reference_in_every_variant_as_one_step() {
    let project = family();
    let (_watcher, page) = Page::open(&project, "--edit");
    for (terrain, path, old) in [
        ("winter", "materials.1", "dirt"),
        ("a", "layers.0", "lane"),
        ("a", "masks.west", "west"),
        ("a", "scatter.0", "weeds"),
    ] {
        rename(&page, terrain, path, "a \"new\" one").json();
        let renamed = |text: &str| text.replace(&format!("{old:?}"), r#""a \"new\" one""#);
        assert_eq!(text(&project, "a"), renamed(BASE));
        assert_eq!(text(&project, "winter"), renamed(WINTER));
        assert_eq!(text(&project, "stranger"), STRANGER);
        page.undo(terrain).json();
        assert_eq!(
            [text(&project, "a"), text(&project, "winter")],
            [BASE, WINTER]
        );
    }
    rename(&page, "a", "materials.1", "sand").assert_refused(422, "twice");
}

#[test]
fn all_that_would_go_with_an_item_is_named_and_then_goes() {
    let project = family();
    let (_watcher, page) = Page::open(&project, "--edit");
    let version = page.outline("a")["version"].take();
    let item = json!({"terrain": "a", "version": version, "path": ["masks", "west"]});
    let told = page.post("/edit/consequences", item).send().json();
    let dependent = |terrain, description, count| json!({"terrain": terrain, "description": description, "count": count});
    let dependents = [
        dependent("a", "`dirt` in `materials`", 1),
        dependent("a", "`weeds` in `scatter`", 1),
        dependent("a", "an item of `paint`", 2),
        dependent("winter", "an item of `paint`", 1),
    ];
    assert_eq!(
        told,
        json!({"dependents": dependents, "terrains": ["winter"]})
    );
    assert_eq!(text(&project, "a"), BASE);

    let saved = delete(&page, "a", "masks.west", None).json();
    assert_eq!(names(&saved, "materials"), ["grass", "sand"]);
    assert_eq!(text(&project, "a").matches("(material: ").count(), 1);
    let bare = "Grid(\n    extends: [\"a.ron\"],\n    drop: [],\n    paint: [],\n)\n";
    assert_eq!(text(&project, "winter"), bare);
}

#[test]
fn another_item_can_take_the_place_of_one_that_is_deleted() {
    let project = family();
    let (_watcher, page) = Page::open(&project, "--edit");
    let saved = delete(&page, "a", "materials.1", Some("sand")).json();
    assert_eq!(names(&saved, "materials"), ["grass", "sand"]);
    assert!(text(&project, "a").contains(r#"Material("sand")"#));
    assert_eq!(text(&project, "winter"), WINTER.replace("dirt", "sand"));
}

#[test]
fn an_edit_that_would_break_a_variant_is_refused_in_its_name() {
    let project = family();
    let (_watcher, page) = Page::open(&project, "--edit");
    let removal = json!({"op": "remove", "path": ["scatter", 0]});
    let reply = page.apply("a", "Remove", &[removal]);
    reply.assert_refused(
        422,
        "in the terrain `winter`, nothing inherited is named `weeds`",
    );
    assert_eq!(text(&project, "a"), BASE);
}

#[test]
fn a_new_name_takes_nothing_from_another_item() {
    let own = r#"Grid(extends: ["a.ron"], drop: ["posts"], masks: {"east": Value(1)})"#;
    let project = Project::new(&[("a", BASE), ("b", own)]);
    let (_watcher, page) = Page::open(&project, "--edit");
    for (path, name) in [
        ("masks.west", "east"),
        ("materials.2", "posts"),
        ("layers.1", "lane"),
    ] {
        rename(&page, "a", path, name).assert_refused(422, "has another");
    }
    assert_eq!([text(&project, "a"), text(&project, "b")], [BASE, own]);
}

#[test]
fn a_drop_that_means_two_items_goes_on_meaning_both() {
    let cover = r#"cover: [(name: "weeds", model: Tuft, density: 9)], paint:"#;
    let project = Project::new(&[("a", &BASE.replace("paint:", cover)), ("winter", WINTER)]);
    let (_watcher, page) = Page::open(&project, "--edit");
    rename(&page, "a", "scatter.0", "reeds").json();
    assert!(text(&project, "winter").contains(r#"drop: ["weeds", "scatter.reeds"]"#));
}

#[test]
fn a_variant_deletes_nothing_of_a_terrain_that_keeps_the_item() {
    let painted = DRESSED.replace(
        "levels: 2",
        r#"levels: 2, paint: [(material: "dirt", points: [(1, 1)], radius: 1)]"#,
    );
    let own = r#"Grid(extends: ["a.ron"], materials: [(name: "dirt", color: (1, 1, 1))])"#;
    let bare = r#"Grid(extends: ["c.ron"])"#;
    let project = Project::new(&[("a", BASE), ("b", own), ("c", &painted), ("d", bare)]);
    let (_watcher, page) = Page::open(&project, "--edit");
    let saved = delete(&page, "b", "materials.1", None).json();
    assert_eq!(names(&saved, "materials"), ["grass", "dirt", "sand"]);
    delete(&page, "d", "materials.4", None).assert_refused(422, "shared with `c`");
    assert_eq!([text(&project, "a"), text(&project, "c")], [BASE, &painted]);
}

#[test]
fn the_next_material_takes_the_place_of_the_first() {
    let project = family();
    let (_watcher, page) = Page::open(&project, "--edit");
    delete(&page, "a", "materials.0", None).json();
    assert!(text(&project, "a").contains(r#"(name: "dirt", color: (99, 50, 0)),"#));
}

#[test]
fn what_a_built_in_part_brings_is_renamed_and_deleted_in_place() {
    let project = Project::new(&[("a", DRESSED)]);
    let (_watcher, page) = Page::open(&project, "--edit");
    let mut expected = names(&page.outline("a"), "materials");
    expected[3] = "leaves".into();
    let saved = rename(&page, "a", "materials.3", "leaves").json();
    assert_eq!(names(&saved, "materials"), expected);
    assert!(text(&project, "a").contains(r#""wooded": Optional(Material("leaves"))"#));

    let saved = rename(&page, "a", "masks.cliff", "steep").json();
    assert!(saved["root"]["fields"]["masks"]["map"]["cliff"].is_null());
    assert!(text(&project, "a").contains(r#"mask: Named("steep")"#));

    let saved = delete(&page, "a", "masks.conifers", None).json();
    assert_eq!(names(&saved, "scatter"), ["scrub", "boulder"]);
    expected.remove(1);
    let saved = delete(&page, "a", "materials.1", None).json();
    assert_eq!(names(&saved, "materials"), expected);
}

#[test]
fn built_in_things_have_pictures() {
    let project = family();
    let (_watcher, page) = Page::open(&project, "--edit");
    let swatch = |name: &str| page.get(&format!("/edit/swatches/{name}")).send();
    let [sand, snow] = ["Surface/Sand", "Surface/Snow"].map(swatch);
    assert!(sand.body.starts_with(b"\x89PNG") && sand.body != snow.body);
    for unknown in [
        "Surface/Files",
        "Model/House,seed:1",
        "Part/a",
        "Layer/Road",
    ] {
        swatch(unknown).assert_refused(404, "no such picture");
    }
}
