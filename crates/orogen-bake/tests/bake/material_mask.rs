//! The `Material` and `Optional` masks.

use orogen_recipe::SourceFile;

use crate::support::{bake, load, prepare, ramp};

const HIGH: &str = "Height(above: 30, blend: 10)";
const PATCHES: &str = "Noise(wavelength: 30)";

/// The ramp with three materials, of which the last has this `color`.
fn painted(color: &str, fields: &str) -> String {
    ramp(&format!(
        r#"materials: [
            (name: "meadow", color: (0, 99, 0)),
            (name: "heath", color: (99, 99, 0), mask: {HIGH}),
            (name: "rock", color: {color}, mask: {PATCHES}),
        ], {fields}"#
    ))
}

fn scattered(mask: &str) -> String {
    format!(r#"scatter: [(name: "tree", density: 2000, mask: {mask})]"#)
}

fn placements(fields: &str) -> Vec<u8> {
    let mut baked = bake(&painted("(9, 9, 9)", fields));
    baked.files.remove("t_scatter.json").unwrap()
}

#[track_caller]
fn assert_says(recipe: &str, words: &[&str]) {
    let errors = SourceFile::new("t.ron", recipe.as_bytes()).recipe();
    let error = errors.unwrap_err()[0].to_string();
    for word in words {
        assert!(error.contains(word), "{error}");
    }
}

#[test]
fn a_share_is_what_later_materials_leave() {
    for (name, written_out) in [
        ("meadow", format!("All([Not({HIGH}), Not({PATCHES})])")),
        ("heath", format!("All([{HIGH}, Not({PATCHES})])")),
        ("rock", PATCHES.into()),
    ] {
        let expected = placements(&scattered(&written_out));
        assert!(expected.len() > 10_000);
        let direct = scattered(&format!("Material({name:?})"));
        assert!(placements(&direct) == expected, "{name}");
        let masks = format!(r#"masks: {{"a": Material({name:?})}}"#);
        let named = format!("{masks}, {}", scattered(r#"Named("a")"#));
        assert!(placements(&named) == expected, "{name}");
    }
}

#[test]
fn a_share_opens_holes() {
    let opened = |mask: &str| bake(&painted("(9, 9, 9)", &format!("holes: [{mask}]"))).files;
    let written_out = format!("All([{HIGH}, Not({PATCHES})])");
    assert!(opened(r#"Material("heath")"#) == opened(&written_out));
}

#[test]
fn a_colour_does_not_reach_the_fingerprint_of_a_share() {
    let fingerprint = |color| {
        let (recipe, inputs) = load(&painted(color, &scattered(r#"Material("heath")"#)));
        let prepared = prepare(&recipe, &inputs).unwrap();
        let mut jobs = prepared.jobs().iter();
        let scatter = jobs.find(|job| job.files == ["t_scatter.json"]).unwrap();
        scatter.fingerprint.clone()
    };
    assert_eq!(fingerprint("(9, 9, 9)"), fingerprint("(200, 9, 9)"));
}

#[test]
fn an_unknown_material_is_met_with_the_closest() {
    let recipe = painted("(9, 9, 9)", &scattered(r#"Material("medow")"#));
    assert_says(&recipe, &["no material named `medow`", "mean `meadow`?"]);
    let bare = ramp(&scattered(r#"Material("meadow")"#));
    assert_says(&bare, &["add it to `materials`"]);
}

#[test]
fn a_material_cannot_read_a_share_even_by_way_of_a_name() {
    for mask in [r#"Not(Material("a"))"#, r#"Named("share")"#] {
        let recipe = ramp(&format!(
            r#"masks: {{"share": Material("b")}},
            materials: [(name: "a", color: (0, 0, 0)), (name: "b", color: (0, 0, 0), mask: {mask})]"#
        ));
        assert_says(&recipe, &["the material `b`", "dependency cycle"]);
    }
}

#[test]
fn a_share_cannot_shape_the_ground() {
    let layers = r#"layers: [Raise(height: 1, mask: Optional(Material("rock")))]"#;
    assert_says(&painted("(9, 9, 9)", layers), &["cannot shape it"]);
}

#[test]
fn what_an_optional_mask_finds_missing_weighs_nothing() {
    let missing = r#"Any([Water(), Road(), River(name: "a"), Flow(above: 0), Material("ice")])"#;
    let spared = placements(&scattered(&format!("Not(Optional({missing}))")));
    assert!(spared == placements(&scattered("Value(1)")));
    let present = placements(&scattered(r#"Optional(Material("rock"))"#));
    assert!(present == placements(&scattered(PATCHES)));
}
