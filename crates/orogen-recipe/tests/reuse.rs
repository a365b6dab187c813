//! Files that extend each other give the recipe that one would write by hand.

use std::io;

use orogen_recipe::{Diagnostic, Grid, Recipe, SourceFile};

const FLAT: &str = "size: (10, 10), control: Heights([[0, 0], [0, 0]])";

type Files<'a> = &'a [(&'a str, &'a str)];

/// `FLAT` stands for a grid's required fields, and `§` marks where an error must point.
fn source(name: &str, text: &str) -> SourceFile {
    SourceFile::new(name, text.replace("FLAT", FLAT).replace('§', "").as_bytes())
}

/// The first of the files, with all that it extends.
fn resolve(files: Files) -> SourceFile {
    let (name, text) = files[0];
    source(name, text).resolve(|path| {
        let found = files.iter().find(|(name, _)| *name == path);
        let (name, text) = found.ok_or(io::ErrorKind::NotFound)?;
        Ok(source(name, text))
    })
}

#[track_caller]
fn recipe(source: &SourceFile) -> Recipe {
    match source.recipe() {
        Ok((recipe, _)) => recipe,
        Err(errors) => panic!("{}", errors[0]),
    }
}

#[track_caller]
fn assert_gives(files: Files, by_hand: &str) {
    let resolved = resolve(files);
    let expected = recipe(&source("hand", by_hand));
    assert_eq!(recipe(&resolved), expected, "{}", resolved.text());
    assert_eq!(recipe(&source("printed", resolved.text())), expected);
}

#[track_caller]
fn assert_error(files: Files, words: &str) -> Diagnostic {
    let error = resolve(files).recipe().unwrap_err().remove(0);
    let (name, text) = files.iter().find(|(_, text)| text.contains('§')).unwrap();
    let text = text.replace("FLAT", FLAT);
    let (before, _) = text.split_once('§').unwrap();
    let lines: Vec<&str> = before.split('\n').collect();
    let column = lines.last().unwrap().chars().count() + 1;
    let location = error.location.as_ref().unwrap();
    assert_eq!(location.file, *name, "{error}");
    assert_eq!(
        (location.line, location.column),
        (lines.len(), column),
        "{error}"
    );
    assert!(error.to_string().contains(words), "{error}");
    error
}

/// The field `materials`, from words such as `grass=1`, which give a name and a shade of red.
fn materials(words: &str) -> String {
    let mut items = String::new();
    for word in words.split_whitespace() {
        let (name, red) = word.split_once('=').unwrap();
        let mask = if items.is_empty() {
            ""
        } else {
            "mask: Slope(above: 9)"
        };
        items += &format!("(name: \"{name}\", color: ({red}, 0, 0), {mask}),");
    }
    format!("materials: [{items}]")
}

#[test]
fn a_field_replaces_the_inherited_one_in_the_order_of_extends() {
    assert_gives(
        &[
            (
                "t",
                r#"Grid(levels: 2, displace: None, extends: ["a", "b"])"#,
            ),
            (
                "a",
                "Grid(FLAT, seed: 1, levels: 1, displace: (amplitude: 1))",
            ),
            ("b", "Part(seed: 2)"),
        ],
        "Grid(FLAT, seed: 2, levels: 2)",
    );
}

#[test]
fn an_item_replaces_its_namesake_in_place_and_others_are_added() {
    assert_gives(
        &[
            (
                "t",
                &format!(r#"Grid(extends: ["a"], {})"#, materials("x=4 z=3")),
            ),
            ("a", &format!("Grid(FLAT, {})", materials("x=1 y=2"))),
        ],
        &format!("Grid(FLAT, {})", materials("x=4 y=2 z=3")),
    );
}

#[test]
fn namesakes_within_one_file_all_stay() {
    let road = |z| format!(r#"Road(name: "lane", points: [(1, {z}), (9, {z})], width: 1),"#);
    let [first, second, third] = [2, 5, 8].map(road);
    assert_gives(
        &[
            (
                "t",
                &format!(r#"Grid(extends: ["a"], layers: [{second}{third}])"#),
            ),
            ("a", &format!("Grid(FLAT, layers: [{first}])")),
        ],
        &format!("Grid(FLAT, layers: [{second}{third}])"),
    );
}

#[test]
fn masks_merge_by_their_keys() {
    let holes = r#"holes: [Named("x"), Named("y")]"#;
    let inherited = r#""x": Slope(above: 10), "y": Slope(above: 20)"#;
    let merged = r#""x": Slope(above: 30), "y": Slope(above: 20)"#;
    assert_gives(
        &[
            (
                "t",
                r#"Grid(extends: ["a"], masks: {r"x": Slope(above: 30)})"#,
            ),
            ("a", &format!("Grid(FLAT, {holes}, masks: {{{inherited}}})")),
        ],
        &format!("Grid(FLAT, {holes}, masks: {{{merged}}})"),
    );
}

#[test]
fn drop_removes_a_name_from_every_list_or_from_one() {
    let scatter = r#"scatter: [(name: "y", density: 1)]"#;
    let base = format!("Grid(FLAT, {}, {scatter})", materials("x=1 y=2"));
    assert_gives(
        &[("t", r#"Grid(extends: ["a"], drop: ["y"])"#), ("a", &base)],
        &format!("Grid(FLAT, {})", materials("x=1")),
    );
    assert_gives(
        &[
            ("t", r#"Grid(extends: ["a"], drop: ["scatter.y"])"#),
            ("a", &base),
        ],
        &format!("Grid(FLAT, {})", materials("x=1 y=2")),
    );
}

#[test]
fn layers_and_holes_are_dropped_by_their_names() {
    let base = r#"Grid(
        FLAT,
        masks: {"cave": Slope(above: 60)},
        layers: [Smooth(name: "soft", radius: 2), Smooth(radius: 3)],
        holes: [Named("cave"), Circle(name: "well", center: (5, 5), radius: 2)],
    )"#;
    assert_gives(
        &[
            (
                "t",
                r#"Grid(extends: ["a"], drop: ["soft", "cave", "well"])"#,
            ),
            ("a", base),
        ],
        "Grid(FLAT, layers: [Smooth(radius: 3)])",
    );
}

#[test]
fn a_common_ancestor_is_applied_once() {
    let layers = "layers: [Smooth(radius: 2)]";
    let base = format!("Part(FLAT, seed: 1, {layers}, {})", materials("x=1 y=2"));
    assert_gives(
        &[
            ("t", r#"Grid(extends: ["a", "deep/b"])"#),
            ("a", r#"Part(extends: ["./base"], seed: 2, drop: ["y"])"#),
            ("deep/b", r#"Part(extends: ["../base"], drop: ["y"])"#),
            ("base", &base),
        ],
        &format!("Grid(FLAT, seed: 2, {layers}, {})", materials("x=1")),
    );
}

#[test]
fn meshes_and_profiles_extend_too() {
    let mesh = r#"Mesh(base: File(path: "rock.obj"))"#;
    assert_gives(
        &[("t", r#"Mesh(extends: ["p/a"], seed: 3)"#), ("p/a", mesh)],
        r#"Mesh(base: File(path: "p/rock.obj"), seed: 3)"#,
    );
    let curve = "curve: Points(points: [(0, 0), (5, 2), (10, 1)])";
    assert_gives(
        &[
            ("t", r#"Profile(extends: ["a"], depth: 2)"#),
            ("a", &format!("Part({curve})")),
        ],
        &format!("Profile({curve}, depth: 2)"),
    );
}

#[test]
fn input_paths_start_from_the_file_that_holds_them() {
    let rest = r#"size: (9, 9), output: (color: Textures(color: "../grass.png"))"#;
    let cases = [
        (r#""a.png""#, "p/q/a.png"),
        (r#""../../../sheets/*.asc""#, "../sheets/*.asc"),
        (r#"r"..\maps\é.png""#, "p/maps/é.png"),
        (r##"/* "b" */ r#"a").png"#"##, r#"p/q/a\").png"#),
        (r#""/maps/a.png""#, "/maps/a.png"),
        (r#""C:\\maps\\a.png""#, "C:/maps/a.png"),
    ];
    for (written, seen) in cases {
        assert_gives(
            &[
                ("t", r#"Grid(extends: ["p\\q\\a"])"#),
                (
                    "p/q/a",
                    &format!("Part(control: File(path: {written}), {rest})"),
                ),
            ],
            &format!("Grid(control: File(path: \"{seen}\"), {rest})"),
        );
    }
}

#[test]
fn marks_line_ends_and_comments_change_nothing() {
    let part = "\u{feff}/* Grid( /* ) */ \" */\r\n#![enable(implicit_some)]\r\n\
                Part ( // it's, (\r\n seed /* : */ : 4 // ]\r\n, holes: [ /* none */ ] ) // end";
    assert!(source("a", part).is_part());
    assert_gives(
        &[
            (
                "t",
                "\u{feff}// é\r\nGrid(\r\n extends: [r\"a\", ], // b\r\n FLAT\r\n)",
            ),
            ("a", part),
        ],
        "Grid(FLAT, seed: 4)",
    );
}

#[test]
fn an_inherited_value_may_be_written_with_some() {
    assert_gives(
        &[
            ("t", r#"Grid(extends: ["a"], FLAT)"#),
            ("a", "Part(displace: Some(amplitude: 2), levels: Some(1))"),
        ],
        "Grid(FLAT, displace: (amplitude: 2), levels: 1)",
    );
}

#[test]
fn a_recipe_that_extends_nothing_is_left_as_it_is() {
    let text = format!("// extends: [\"a\"]\nGrid({FLAT}) // a Part\n");
    let resolved = resolve(&[("t", &text)]);
    assert_eq!(resolved.text(), text);
    assert!(resolved.parts().is_empty());
    assert!(!resolved.is_part());
}

#[test]
fn errors_point_into_the_file_that_holds_the_text() {
    let cases = [
        ("Part(\n  §levles: 3)", "write `levels`"),
        ("Part(\n  levels: §99)", "levels"),
        ("Part(seed: 1\n  §levels: 3)", "a comma"),
        ("Part(seed: 1, §seed: 2)", "twice"),
        ("Part(layers: [\n  §Smoth(radius: 1)])", "write `Smooth`"),
        ("Part(layers: [Smooth(radius: §-1)])", "radius"),
        ("Part(layers: §Smooth(radius: 1))", "expected `[`"),
        (
            r#"Part(control: File(path: "é.png", §zzz: 1))"#,
            "unknown field",
        ),
        (r#"Part(§extend: ["c"])"#, "write `extends`"),
        (r#"Part(extends: §"c")"#, "expected a list"),
        (r#"Part(extends: [§"c"])"#, "cannot read `c`"),
        ("§Parts(seed: 1)", "write `Part`"),
        ("§", "empty"),
    ];
    for (part, words) in cases {
        let files = [
            ("t", r#"Grid(extends: ["a"])"#),
            ("a", r#"Grid(extends: ["base", "p/b"])"#),
            ("base", "Part(FLAT, layers: [Smooth(radius: 2)])"),
            ("p/b", part),
        ];
        let error = assert_error(&files, words).to_string();
        assert!(
            error.contains("`t` extends `a`, which extends `p/b`"),
            "{error}"
        );
    }
}

#[test]
fn a_mistake_in_the_syntax_of_extends_is_not_taken_for_an_unknown_field() {
    assert_error(&[("t", r#"Grid(extends§"a")"#)], "found `\"a\"`");
}

#[test]
fn a_missing_field_is_reported_in_the_recipe_itself() {
    assert_error(
        &[("t", r#"Grid(extends: ["a"]§)"#), ("a", "Part(seed: 1)")],
        "`size` is missing",
    );
}

#[test]
fn an_unknown_name_in_drop_gets_a_suggestion() {
    assert_error(
        &[
            ("t", r#"Grid(extends: ["a"], drop: [§"gras"])"#),
            ("a", &format!("Grid(FLAT, {})", materials("grass=1 rock=2"))),
        ],
        "write `grass`",
    );
}

#[test]
fn a_circle_is_spelled_out() {
    assert_error(&[("t", r#"Grid(extends: [§"t"])"#)], "`t` → `t`");
    assert_error(
        &[
            ("t", r#"Grid(extends: ["a"])"#),
            ("a", r#"Part(extends: ["p/b"])"#),
            ("p/b", r#"Part(extends: [§"../a"])"#),
        ],
        "a circle: `a` → `p/b` → `a`",
    );
}

#[test]
fn a_part_alone_and_a_parent_of_another_kind_are_refused() {
    assert_error(&[("t", "§Part(FLAT)")], "builds nothing by itself");
    assert_error(
        &[("t", r#"Mesh(extends: [§"a"])"#), ("a", "Grid(FLAT)")],
        "a `Mesh` cannot extend a `Grid`",
    );
}

#[test]
fn a_chain_is_at_most_sixteen_deep() {
    let chain = |depth: u32| {
        source("0", r#"Grid(FLAT, extends: ["1"])"#).resolve(|path| {
            let step: u32 = path.parse().unwrap();
            if step == depth {
                return Ok(source(path, "Part()"));
            }
            Ok(source(path, &format!("Part(extends: [\"{}\"])", step + 1)))
        })
    };
    recipe(&chain(16));
    let errors = chain(17).recipe().unwrap_err();
    assert!(errors[0].message.contains("more than 16 deep"));
}

#[test]
fn the_parts_are_listed_even_if_one_is_missing() {
    let resolved = resolve(&[
        ("t", r#"Grid(extends: ["p/a"])"#),
        ("p/a", r#"Part(extends: ["gone"])"#),
    ]);
    assert_eq!(resolved.parts(), ["p/a", "p/gone"]);
}

#[test]
fn a_built_in_part_is_found_from_any_folder_and_applied_once() {
    let plain = resolve(&[("t", r#"Grid(extends: ["builtin:desert"], FLAT, levels: 2)"#)]);
    assert!(plain.parts().is_empty());
    assert_gives(
        &[
            (
                "t",
                r#"Grid(extends: ["p/a", "builtin:desert"], FLAT, levels: 2)"#,
            ),
            ("p/a", r#"Part(extends: ["builtin:desert"])"#),
        ],
        plain.text(),
    );
}

#[test]
fn an_unknown_built_in_part_lists_the_known() {
    let known = "`builtin:alpine`, `builtin:desert`, `builtin:temperate`, `builtin:tropical`";
    for name in ["builtin:arctic", "Builtin:Alpine", "builtin:"] {
        let text = format!("Grid(extends: [§{name:?}], FLAT)");
        assert_error(&[("t", &text)], known);
    }
    let bare = r#"Grid(extends: [§"alpine"], FLAT)"#;
    assert_error(&[("t", bare)], "write `builtin:alpine`");
}

#[test]
fn an_error_points_into_a_built_in_part() {
    let own = r#"Grid(extends: ["builtin:temperate"], drop: ["masks.cliff"], FLAT)"#;
    let error = resolve(&[("t", own)]).recipe().unwrap_err().remove(0);
    let text = error.to_string();
    assert!(text.contains(r#"Named("cliff")"#), "{text}");
    assert!(text.contains("`t` extends `builtin:temperate`"), "{text}");
}

/// So a recipe can replace or drop any of them, and no part moves the ground.
#[test]
fn built_in_parts_hold_only_named_items_that_dress_the_ground() {
    for name in ["alpine", "desert", "temperate", "tropical"] {
        let with = |fields: &str| {
            let text = format!(r#"Grid(extends: ["builtin:{name}"], FLAT, levels: 2, {fields})"#);
            let (recipe, warnings) = resolve(&[("t", &text)]).recipe().unwrap();
            assert_eq!(warnings, []);
            let Recipe::Grid(grid) = recipe else {
                panic!("it is a grid");
            };
            grid
        };
        let mut grid = with("");
        assert!(grid.materials.len() <= 8);
        assert!(grid.materials.iter().all(|it| it.surface.is_some()));
        assert!(grid.scatter.iter().all(|it| it.model.is_some()));

        let names = grid.materials[1..].iter().map(|it| &it.name);
        let names = names.chain(grid.scatter.iter().map(|it| &it.name));
        for item in names.chain(grid.cover.iter().map(|it| &it.name)) {
            let left = with(&format!("drop: [{item:?}]"));
            let count = |it: &Grid| it.materials.len() + it.scatter.len() + it.cover.len();
            assert_eq!(count(&left), count(&grid) - 1, "{name}: {item}");
            assert_eq!(left.masks.names().count(), grid.masks.names().count());
        }

        grid.masks = Default::default();
        grid.materials.clear();
        grid.scatter.clear();
        grid.cover.clear();
        // Surfaces give `color` another default.
        grid.output.color = None;
        let bare = source("bare", "Grid(FLAT, levels: 2)");
        assert_eq!(Recipe::Grid(grid), recipe(&bare));
    }
}
