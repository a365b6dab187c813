//! Each mistake is underlined where it stands, with advice.

use orogen_recipe::{Diagnostic, Recipe, Severity, SourceFile};

const FLAT: &str = "size: (10, 10), control: Heights([[0, 0], [0, 0]])";

fn parse(text: &[u8]) -> Result<(Recipe, Vec<Diagnostic>), Vec<Diagnostic>> {
    SourceFile::new("t.ron", text).recipe()
}

/// `§` marks where the first diagnostic must point, and `FLAT` stands for a grid's required fields.
#[track_caller]
fn assert_reported(severity: Severity, marked: &str, words: &str) {
    let marked = marked.replace("FLAT", FLAT);
    let diagnostics = match parse(marked.replace('§', "").as_bytes()) {
        Ok((_, warnings)) => warnings,
        Err(errors) => errors,
    };
    let Some(first) = diagnostics.first() else {
        panic!("nothing is reported for {marked}");
    };
    let location = first.location.as_ref().unwrap();
    assert_eq!(first.severity, severity, "{first}");
    assert_eq!((location.line, location.column), mark(&marked), "{first}");
    assert!(first.help.is_some(), "{first}");
    assert!(first.to_string().contains(words), "{first}");
}

/// The line and the column of `§`.
fn mark(marked: &str) -> (usize, usize) {
    let (before, _) = marked.split_once('§').unwrap();
    let lines: Vec<&str> = before.split('\n').collect();
    let column = lines.last().unwrap().chars().count() + 1;
    (lines.len(), column)
}

#[track_caller]
fn assert_error(marked: &str, words: &str) {
    assert_reported(Severity::Error, marked, words);
}

#[track_caller]
fn assert_warning(marked: &str, words: &str) {
    assert_reported(Severity::Warning, marked, words);
}

#[test]
fn wrong_syntax_is_explained_in_a_designers_words() {
    assert_error("§grid(FLAT)", "write `Grid`");
    assert_error("Grid(FLAT, §levles: 3)", "write `levels`");
    assert_error("Grid(FLAT\n  §levels: 3)", "comma");
    assert_error("Grid(FLAT, levels: §3.5)", "whole number");
    assert_error("Grid(FLAT, levels: §-3)", "negative");
    assert_error("Grid(FLAT, levels: 1, §levels: 2)", "twice");
    assert_error("Grid(size: (10, 10)§)", "`control` is missing");
    assert_error("Grid(size: §10)", "round brackets");
    assert_error("Grid(size: (§\"10\", 10))", "without quotes");
    assert_error("Grid(FLAT, output: (heightmaps: §R32))", "square brackets");
    assert_error(
        "Grid(FLAT, displace: (amplitude: 1, offset: §Gausian))",
        "write `Gaussian`",
    );
    assert_error("/* größer */ Grid(FLAT, §sede: 1)", "write `seed`");
    assert_error("Grid(FLAT, layers: [Raise(§5)])", "`Raise(height: 5)`");
    assert_error(
        "Grid(FLAT, layers: [Raise(height: 3§m)])",
        "leave out the unit",
    );
    assert_error("Grid(FLAT, layers: [Raise(height: 3),§)", "missing `]`");
    assert_error("Grid(FLAT) §Grid(FLAT)", "one terrain");
    assert_error("Grid(FLAT, §/* a /* b */ seed: 1)", "never closed");
    assert_error(
        r#"Grid(control: File(path: "a§\q.png"))"#,
        "forward slashes",
    );
}

#[test]
fn a_field_in_the_wrong_group_is_told_where_it_goes() {
    assert_error("Grid(FLAT, §sea_level: 0)", "into `water` or");
    assert_error("Grid(FLAT, /* ( */ §tile: 8)", "into `output: (…)`");
    assert_error("Grid(FLAT, output: (§sea_level: 0))", "`water: (…)`");
    assert_error("Grid(FLAT, output: (§seed: 1))", "out, into `Grid(…)`");
    assert_error("Grid(FLAT, §mask: 3)", "write `masks`, or move it");
    assert_error(
        r#"Grid(control: File(path: "a(\".png"), §range: (0, 1))"#,
        "into `control: File(…)`",
    );
    assert_error(
        "Grid(FLAT, layers: [Raise(mask: Circle(§height: 1))])",
        "out, into `Raise(…)`",
    );
    assert_error("Profile(§sea_level: 0)", "write one of");
}

#[test]
fn a_point_with_a_height_is_told_to_drop_it() {
    let layers = [
        "Road(points: [(1, 1), (2, 5, §2)])",
        "River(points: [(1, 5, §-1.5)])",
        "Flatten(area: Polygon(points: [(1, 5, §1)]))",
        "Flatten(area: Circle(center: (1, 5, §1)))",
        "Stamp(center: (1, 5, §1))",
    ];
    for layer in layers {
        assert_error(&format!("Grid(FLAT, layers: [{layer}])"), "`(x, z)`");
    }
    assert_error("Grid(size: (1, 2, §3))", "remove the extra value");
}

#[test]
fn an_unknown_road_or_river_is_given_the_known_names() {
    let way = |kind, name| format!("{kind}(name: {name:?}, points: [(1, 1), (5, 5)], width: 1");
    let ways = format!(
        "{}), {}), {}, depth: 1)",
        way("Road", "high"),
        way("Road", "low"),
        way("River", "wye")
    );
    let masks = [
        (r#"Road(name: §"main")"#, "names: `high`, `low`"),
        (r#"River(name: §"usk")"#, "names: `wye`"),
        (r#"Road(name: §"wye")"#, "write `River(…)`"),
    ];
    for (mask, words) in masks {
        let recipe = format!("Grid(FLAT, layers: [{ways}, Raise(height: 1, mask: {mask})])");
        assert_error(&recipe, words);
    }
}

#[test]
fn wrong_values_are_underlined() {
    assert_error(
        "Grid(size: (10, §-1), control: Heights([[0, 0], [0, 0]]))",
        "`size`",
    );
    assert_error(
        "Grid(size: (1, 1), control: Heights([[0, 0], [0, §NaN]]))",
        "NaN",
    );
    assert_error(
        "Grid(size: (1, 1), control: Heights([[0, 0],\n// größer\n §[0]]))",
        "this row has 1",
    );
    assert_error(
        "Grid(size: (1, 1), control: Random(points: (3, 3), range: §(9, 1)))",
        "`(1, 9)`",
    );
    assert_error("Grid(FLAT, displace: (amplitude: §inf))", "`amplitude`");
    assert_error(
        "Grid(FLAT, displace: (amplitude: 1, falloff: Ratio(§2)))",
        "from 0 to 1",
    );
    assert_error(
        "Grid(FLAT, displace: (amplitude: 1, offset: Procedural(Perlin(wavelength: §0))))",
        "`wavelength`",
    );
    assert_error("Grid(FLAT, scheme: FourPoint(lambda: §1.5))", "from 0 to 1");
    assert_error("Grid(FLAT, output: (uv: §Source))", "of its own");
    assert_error(
        "Mesh(base: Inline(vertices: [(0, 0, 0), (1, 0, 0)], triangles: [(0, 1, §2)]))",
        "no vertex 2",
    );
}

#[test]
fn a_curve_needs_points_that_are_apart_and_a_polynomial_that_stays_near_them() {
    assert_error("Profile(curve: Points(points: §[(0, 0)]))", "at least 2");
    assert_error(
        "Profile(curve: Points(points: [(0, 0), (1, 2), §(1, 3)]))",
        "x = 1",
    );
    assert_error(
        "Profile(curve: Points(points: [(0, 0), (1, 2)], interpolate: §PeriodicSpline))",
        "same y",
    );
    assert_warning(
        "Profile(curve: Points(points: [(0, 0), (0.1, 5), (5, 0), (9, 1)], \
            interpolate: §Lagrange))",
        "swings",
    );
}

#[test]
fn sculpting_that_cannot_work_is_underlined() {
    assert_error(
        "Grid(FLAT, layers: [Smooth(radius: 1, mask: All([Value(1), \
            Not(Circle(center: (1, 1), radius: §-1))]))])",
        "`radius`",
    );
    assert_error(
        "Grid(FLAT, layers: [Raise(height: 1, mask: §Flow(above: 0.5))])",
        "add `landscape: Mountains()`",
    );
    assert_error(
        "Grid(FLAT, layers: [Raise(height: 1, mask: Road(name: §\"main\"))])",
        "same `name`",
    );
    assert_error(
        "Grid(FLAT, layers: [Road(points: [(1, 1), §(1, 1)], width: 1)])",
        "same as the one before",
    );
    assert_error("Grid(FLAT, layers: [§Smooth(radius: 9000)])", "256 samples");
    assert_warning(
        "Grid(FLAT, layers: [Flatten(area: §Circle(center: (90, 1), radius: 1))])",
        "outside",
    );
}

#[test]
fn a_layer_that_reads_too_far_names_its_own_field_and_a_value_that_works() {
    // Samples lie 5 m apart.
    let cases = [
        ("Smooth", "radius", 256 * 5),
        ("Strata", "thickness", 254 * 5),
        ("Talus", "reach", 127 * 5),
    ];
    for (layer, field, most) in cases {
        let with =
            |metres: u32| format!("Grid(FLAT, levels: 1, layers: [§{layer}({field}: {metres})])");
        assert_error(&with(most + 5), &format!("this `{field}` spans"));
        assert_error(&with(most + 5), &format!("write at most {most}"));
        let advised = with(most).replace("FLAT", FLAT).replace('§', "");
        assert!(parse(advised.as_bytes()).is_ok(), "{advised}");
    }
}

#[test]
fn a_landscape_that_is_miswritten_gets_advice() {
    assert_error("Grid(FLAT, landscape: §Mountains)", "write `Mountains()`");
    assert_error("Grid(FLAT, landscape: §Hills, seed: 1)", "write `Hills()`");
    assert_error("Grid(FLAT, landscape: Mix([§Mesas]))", "write `Mesas()`");
    assert_error("Grid(FLAT, landscape: §Mountain())", "write `Mountains`");
    assert_error(
        "Grid(FLAT, §sea_level: 0)",
        "`landscape: Mountains(sea_level: 0)`",
    );
    assert_error(
        "Grid(FLAT, landscape: Hills(steepness: §90))",
        "`steepness`",
    );
    assert_error(
        "Grid(FLAT, landscape: Hills(), §erosion: (level: 1))",
        "`orogen migrate`",
    );
    assert_error(
        "Grid(FLAT, output: (erosion_maps: §[Flow]))",
        "add `landscape: Mountains()`",
    );
}

#[test]
fn every_style_of_a_mix_but_the_first_has_a_mask() {
    assert_error("Grid(FLAT, landscape: §Mix([]))", "no styles");
    assert_error(
        "Grid(FLAT, landscape: Hills(mask: §Value(1)))",
        "the first style",
    );
    assert_error(
        "Grid(FLAT, landscape: Mix([Hills(), §Alpine()]))",
        "give it a `mask`",
    );
    assert_error(
        "Grid(FLAT, landscape: Mix([Hills(), Alpine(mask: Value(§2))]))",
        "from 0 to 1",
    );
    assert_error(
        "Grid(FLAT, landscape: Mix([Hills(sea_level: 0), Alpine(mask: Value(1), sea_level: §5)]))",
        "one sea",
    );
}

#[test]
fn water_agrees_with_the_weathering_and_is_not_read_before_it_is_found() {
    assert_error(
        "Grid(FLAT, landscape: Hills(sea_level: 0), water: (sea_level: §5))",
        "the same `sea_level`",
    );
    assert_error(
        "Grid(FLAT, layers: [Raise(height: 1, mask: §Water())])",
        "no `water`",
    );
    assert_error(
        "Grid(FLAT, water: (), shape: [Raise(height: 1, mask: §Water())])",
        "not known yet",
    );
}

#[test]
fn what_weathering_records_cannot_be_read_before_it() {
    for fields in [
        "shape: [Raise(height: 1, mask: §Flow(above: 0.5))], landscape: Hills()",
        "landscape: Hills(hardness: §Wear(above: 0.5))",
        "landscape: Mix([Hills(), Alpine(mask: §Deposit(above: 0.5))])",
    ] {
        assert_error(&format!("Grid(FLAT, {fields})"), "weathering has not run");
    }
}

#[test]
fn the_values_of_masks_are_checked() {
    for (mask, words) in [
        ("Circle(center: (1, 1), radius: 1, warp: §-1)", "`warp`"),
        ("Facing(bearing: 0, within: §200)", "from 0 to 180"),
        ("Slope(above: 9, radius: §0)", "`radius`"),
        ("§Slope(above: 9, radius: 9000)", "256 samples"),
    ] {
        let material = "name: \"a\", color: (0, 0, 0)";
        let rock = format!("name: \"b\", color: (9, 9, 9), mask: {mask}");
        assert_error(
            &format!("Grid(FLAT, materials: [({material}), ({rock})])"),
            words,
        );
    }
}

#[test]
fn a_water_mask_that_reaches_too_far_is_told_its_own_fields() {
    for (mask, words) in [
        ("Water(within: 9000)", "`within` and `blend`"),
        ("Not(Water(blend: 9000))", "`within` and `blend`"),
        ("Any([Slope(above: 9), Water(blend: 9000)])", "`within`"),
        ("All([Slope(above: 9, radius: 9000), Water()])", "`radius`"),
    ] {
        let layer = format!("Raise(height: 1, mask: §{mask})");
        assert_error(&format!("Grid(FLAT, water: (), layers: [{layer}])"), words);
    }
}

#[test]
fn absurd_sizes_are_refused() {
    assert_error("Grid(FLAT, levels: §40)", "at most 17");
    assert_error("Grid(FLAT, levels: §4000000000)", "at most 17");
    assert_error(
        "Grid(size: (1, 1), control: Random(points: (§999999, 2), range: (0, 1)))",
        "16385",
    );
}

#[test]
fn a_newer_format_asks_for_an_upgrade_even_if_it_does_not_parse() {
    assert_error("Grid(version: §2, FLAT)", "upgrade");
    assert_error("Grid(magma: Hot(3), version: §2)", "upgrade");
}

#[test]
fn doubtful_values_are_warned_of() {
    assert_warning("Grid(FLAT, scheme: FourPoint(omega: §0.2))", "wild");
    assert_warning(
        "Grid(FLAT, levels: 3, displace: (amplitude: 1, falloff: Table(§[1])))",
        "1 of the 3",
    );
}

#[test]
fn the_way_a_recipe_is_saved_changes_nothing() {
    let clean = format!("// Größe\nGrid(\n{FLAT},\n)\n");
    let utf16: Vec<u8> = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let expected = parse(clean.as_bytes()).unwrap();
    let assert_same = |saved: &[u8]| assert_eq!(parse(saved).unwrap(), expected);
    assert_same(&utf16);
    assert_same(format!("\u{feff}{clean}").as_bytes());
    assert_same(clean.replace('\n', "\r\n").as_bytes());
    assert_same(format!("\n\n{clean}// end").as_bytes());
}

#[test]
fn a_file_that_ron_would_misread_names_the_cause_and_the_line() {
    let error = |bytes: &[u8]| SourceFile::new("a.ron", bytes).recipe().unwrap_err()[0].to_string();
    let files: [(&[u8], &str, &str); 4] = [
        (b"Grid(\n// ch\xeane\n)", "not UTF-8", "a.ron:2:6"),
        (b"// A hill\rGrid(\r)\r", "line ends are CR", "a.ron:1:1"),
        (
            b"Grid(\n// Old\rseed: 2,\n)",
            "line ends are CR",
            "a.ron:2:1",
        ),
        (
            b"version https://git-lfs.github.com/spec/v1\n",
            "git lfs pull",
            "a.ron:1:1",
        ),
    ];
    for (bytes, cause, place) in files {
        let error = error(bytes);
        assert!(error.contains(cause) && error.contains(place), "{error}");
    }
    assert!(parse(format!("Grid(\r{FLAT},\r)\r// The\r// end\r").as_bytes()).is_ok());
}

#[test]
fn parts_and_settings_must_be_utf_8_too() {
    let recipe = format!(r#"Grid(extends: ["b.ron"], {FLAT})"#);
    let part = |_: &str| Ok(SourceFile::new("b.ron", b"Part(seed: 1) // caf\xe9"));
    let source = SourceFile::new("a.ron", recipe.as_bytes()).resolve(part);
    let in_part = source.recipe().unwrap_err()[0].to_string();
    assert!(in_part.contains("not UTF-8") && in_part.contains("b.ron:1:21"));
    let in_settings = SourceFile::new("orogen.ron", b"// caf\xe9").settings();
    assert!(in_settings.unwrap_err().message.contains("not UTF-8"));
}

#[test]
fn every_truncation_of_a_recipe_is_a_located_error() {
    let offset = r#"Procedural(Image(path: "é", size: (1, 1)))"#;
    let text = format!("// é\nGrid({FLAT}, displace: (amplitude: 1e2, offset: {offset}))");
    for end in 0..text.len() {
        let errors = parse(&text.as_bytes()[..end]).unwrap_err();
        assert!(errors[0].to_string().contains("t.ron:"), "{}", errors[0]);
    }
}

#[test]
fn a_mask_is_refused_off_the_ground_of_a_grid() {
    let masks = [
        "Value(1)",
        r#"All([Not(Slope(above: 9)), Image(path: "a.png")])"#,
    ];
    for mask in masks {
        let noise = format!("(wavelength: 1, amplitude: 1, mask: §{mask})");
        let hills = format!("(count: 1, radius: (1, 1), height: (1, 1), mask: §{mask})");
        let displace = format!("displace: (amplitude: 1, mask: §{mask})");
        let recipes = [
            format!("Profile(curve: Noise(length: 9, noise: {noise}))"),
            format!("Profile(curve: Hills(length: 9, hills: {hills}))"),
            format!("Profile(curve: FourPoint(length: 9, heights: [0, 1], levels: 1, {displace}))"),
            format!("Mesh(base: File(path: \"a.obj\"), {displace})"),
        ];
        for recipe in recipes {
            assert_error(&recipe, "masks are for the ground of a `Grid`");
        }
    }
}

#[test]
fn weight_maps_need_materials_whose_files_differ() {
    let named = |name: &str| {
        format!(
            r#"Grid(FLAT, output: (weight_maps: [Unreal]), materials: [
                (name: "wet sand", color: (0, 0, 0)),
                (name: §"{name}", color: (0, 0, 0), mask: Value(0.5)),
            ])"#
        )
    };
    assert_error(&named("Wet/sand"), "would share a file");
    assert_error(&named("rock_x0_y1"), "for a tile");
    assert_error(&named(""), "1 to 64 bytes");
    assert_error(
        "Grid(FLAT, output: (weight_maps: §[Unity]))",
        "no materials",
    );
}

#[test]
fn baked_images_on_the_second_set_of_coordinates_are_doubted() {
    let output = "normal_map: true, lods: [Step(2)], uv: §Tile";
    assert_warning(&format!("Grid(FLAT, output: ({output}))"), "`uv: Baked`");
}

#[test]
fn splat_colour_needs_splat_maps() {
    assert_error(
        "Grid(FLAT, output: (color: §Splat))",
        "there are no materials",
    );
    let fields = r#"materials: [(name: "a", surface: Grass)]"#;
    let recipe = format!("Grid(FLAT, {fields}, output: (color: Splat, splat_maps: §false))");
    assert_error(&recipe, "leave `splat_maps` out");
}

#[test]
fn what_needs_texture_coordinates_is_refused_without_them() {
    let uses = [
        "normal_map: §true",
        "uv2: §Tile",
        r#"color: §Textures(color: "a.png")"#,
    ];
    for field in uses {
        let recipe = format!("Grid(FLAT, output: (uv: Off, {field}))");
        assert_error(&recipe, "`uv` is `Off`");
    }
    assert_error("Grid(FLAT, output: (uv2: §Off))", "leave `uv2` out");
    let mesh =
        r#"Mesh(base: File(path: "a.obj"), stop: Levels(1), output: (uv: Off, tangents: §true))"#;
    assert_error(mesh, "`uv` is `Off`");
}
