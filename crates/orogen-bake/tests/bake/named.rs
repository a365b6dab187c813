//! Named masks, and the names of layers.

use orogen_recipe::SourceFile;

use crate::support::{bake, heights, load, prepare, ramp};

const CLIFF: &str = r#"All([Slope(above: 25, blend: 8, radius: 5), Image(path: "hillside.png")])"#;

/// A recipe that reads `cliff` at every moment that can.
fn using(cliff: &str, masks: &str) -> String {
    ramp(&format!(
        r#"{masks}
        displace: (amplitude: 6),
        shape: [Raise(height: 2, mask: {cliff})],
        layers: [Smooth(radius: 3, mask: Any([{cliff}, Not({cliff})]))],
        holes: [All([{cliff}, Circle(center: (60, 60), radius: 20)])],
        materials: [
            (name: "grass", color: (0, 99, 0)),
            (name: "rock", color: (99, 99, 99), mask: {cliff}),
            (name: "snow", color: (250, 250, 250), mask: Not({cliff})),
        ],
        scatter: [
            (name: "stone", density: 300, radius: 1, mask: {cliff}),
            (name: "pine", density: 300, radius: 1, mask: Not({cliff})),
        ],
        output: (tile: 32),"#
    ))
}

fn fingerprints(text: &str) -> Vec<String> {
    let (recipe, inputs) = load(text);
    let prepared = prepare(&recipe, &inputs).unwrap();
    let jobs = prepared.jobs().iter();
    jobs.map(|job| job.fingerprint.clone()).collect()
}

/// The first error of the ramp with these fields, as it is printed.
fn error(fields: &str) -> String {
    let source = SourceFile::new("t.ron", ramp(fields).as_bytes());
    source.recipe().unwrap_err()[0].to_string()
}

#[track_caller]
fn assert_says(fields: &str, words: &[&str]) {
    let error = error(fields);
    for word in words {
        assert!(error.contains(word), "{error}");
    }
}

/// `masks` in which each of `count` names follows a `pattern` with the one before for its `@`.
fn chain(first: &str, pattern: &str, count: u32) -> String {
    let mut masks = format!(r#""m0": {first},"#);
    for number in 1..=count {
        let mask = pattern.replace('@', &format!(r#"Named("m{}")"#, number - 1));
        masks += &format!("\n\"m{number}\": {mask},");
    }
    format!("masks: {{{masks}}}")
}

#[test]
fn a_named_mask_gives_the_files_and_fingerprints_of_the_mask_written_out() {
    let masks = format!(r#"masks: {{"cliff": Named("rock"), "rock": {CLIFF}}},"#);
    let named = using(r#"Named("cliff")"#, &masks);
    let written = using(CLIFF, "");
    assert!(bake(&named) == bake(&written));
    assert_eq!(fingerprints(&named), fingerprints(&written));
}

#[test]
fn displacement_and_weathering_read_named_masks() {
    for field in [
        "displace: (amplitude: 5, mask: @)",
        "landscape: Hills(landform: 400, hardness: @)",
    ] {
        let using = |mask| field.replace('@', &format!("All([{mask}, {mask}])"));
        let high = "Height(above: 30, blend: 20)";
        let named = format!(
            r#"masks: {{"high": {high}}}, {}"#,
            using(r#"Named("high")"#)
        );
        assert!(heights(&ramp(&named)) == heights(&ramp(&using(high))));
    }
}

#[test]
fn an_unknown_name_is_met_with_the_closest() {
    let fields = r#"masks: {"cliff": Value(1)}, holes: [Not(Named("clif"))]"#;
    assert_says(fields, &["no mask named `clif`", "did you mean `cliff`?"]);
}

#[test]
fn a_circle_of_names_is_spelled_out() {
    let fields = r#"masks: {"a": Not(Named("b")), "b": All([Named("a")])}, holes: [Named("a")]"#;
    assert_says(fields, &["`a` → `b` → `a`"]);
}

#[test]
fn a_name_is_defined_once() {
    assert_says(r#"masks: {"a": Value(1), "a": Value(0)}"#, &["`a` twice"]);
}

#[test]
fn doubling_and_endless_chains_are_refused() {
    for first in ["Value(1)", "All([])"] {
        assert_says(&chain(first, "Any([@, @])", 20), &["`m9` combines 512"]);
    }
    assert_says(&chain("Value(1)", "Not(@)", 1000), &["more than 64 deep"]);
}

#[test]
fn errors_point_at_the_definition() {
    let bad_value = "masks: {\n\"a\": Value(2),\n},\nholes: [Named(\"a\")]";
    assert_says(bad_value, &["t.ron:2:"]);
    let too_early = "masks: {\n\"a\": Slope(above: 9),\n},
        displace: (amplitude: 1, mask: Named(\"a\"))";
    assert_says(too_early, &["t.ron:2:", "`a` is used in `displace`"]);
}

#[test]
fn an_unused_mask_asks_nothing_of_its_recipe() {
    let masks = r#"masks: {"a": All([Water(), Road(), Flow(above: 0.5), Image(path: "no.png")])}"#;
    assert_eq!(fingerprints(&ramp(masks)), fingerprints(&ramp("")));
}

#[test]
fn naming_layers_holes_and_checks_changes_no_fingerprint() {
    let fields = "layers: [Noise(@ wavelength: 9, amplitude: 1), Raise(@ height: 1)],
        holes: [Circle(@ center: (9, 9), radius: 4)], checks: [Gentle(@ max_slope: 80)]";
    let with = |name| fingerprints(&ramp(&fields.replace('@', name)));
    assert_eq!(with(r#"name: "a","#), with(""));
}
