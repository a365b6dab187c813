//! Each mistake is underlined where it stands, with advice.

use orogen_recipe::{Diagnostic, Recipe, Severity, Source};

const FLAT: &str = "size: (10, 10), control: Heights([[0, 0], [0, 0]])";

fn parse(text: &[u8]) -> Result<(Recipe, Vec<Diagnostic>), Vec<Diagnostic>> {
    Source::new("t.ron", text).recipe()
}

/// `§` marks where the first diagnostic must point, and `FLAT` stands for a grid's required fields.
#[track_caller]
fn assert_reported(severity: Severity, marked: &str, words: &str) {
    let marked = marked.replace("FLAT", FLAT);
    let found = parse(marked.replace('§', "").as_bytes())
        .map_or_else(|errors| errors, |(_, warnings)| warnings);
    let first = found
        .first()
        .unwrap_or_else(|| panic!("nothing is reported for {marked}"));
    let before: Vec<&str> = marked.split('§').next().unwrap().split('\n').collect();
    let place = (before.len(), before.last().unwrap().chars().count() + 1);
    let location = first.location.as_ref().unwrap();
    assert_eq!(
        (first.severity, (location.line, location.column)),
        (severity, place),
        "{first}"
    );
    assert!(
        first.help.is_some() && first.to_string().contains(words),
        "{first}"
    );
}

#[track_caller]
fn assert_errors(cases: &[(&str, &str)]) {
    cases
        .iter()
        .for_each(|(marked, words)| assert_reported(Severity::Error, marked, words));
}

#[test]
fn wrong_syntax_is_explained_in_a_designers_words() {
    assert_errors(&[
        ("§grid(FLAT)", "write `Grid`"),
        ("Grid(FLAT, §levles: 3)", "write `levels`"),
        ("Grid(FLAT\n  §levels: 3)", "comma"),
        ("Grid(FLAT, levels: §3.5)", "whole number"),
        ("Grid(FLAT, levels: §-3)", "negative"),
        ("Grid(FLAT, levels: 1, §levels: 2)", "twice"),
        ("Grid(size: (10, 10)§)", "`control` is missing"),
        ("Grid(size: §10)", "round brackets"),
        ("Grid(size: (§\"10\", 10))", "without quotes"),
        ("Grid(FLAT, output: (heightmaps: §R32))", "square brackets"),
        (
            "Grid(FLAT, displace: (amplitude: 1, offset: §Gausian))",
            "write `Gaussian`",
        ),
        ("/* größer */ Grid(FLAT, §sede: 1)", "write `seed`"),
        ("Grid(FLAT, layers: [Raise(§5)])", "`Raise(height: 5)`"),
        (
            "Grid(FLAT, layers: [Raise(height: 3§m)])",
            "leave out the unit",
        ),
        ("Grid(FLAT, layers: [Raise(height: 3),§)", "missing `]`"),
        ("Grid(FLAT) §Grid(FLAT)", "one terrain"),
    ]);
}

#[test]
fn wrong_values_are_underlined() {
    assert_errors(&[
        (
            "Grid(size: (10, §-1), control: Heights([[0, 0], [0, 0]]))",
            "`size`",
        ),
        (
            "Grid(size: (1, 1), control: Heights([[0, 0], [0, §NaN]]))",
            "NaN",
        ),
        (
            "Grid(size: (1, 1), control: Heights([[0, 0],\n// größer\n §[0]]))",
            "this row has 1",
        ),
        (
            "Grid(size: (1, 1), control: Random(points: (3, 3), range: §(9, 1)))",
            "`(1, 9)`",
        ),
        ("Grid(FLAT, displace: (amplitude: §inf))", "`amplitude`"),
        (
            "Grid(FLAT, displace: (amplitude: 1, falloff: Ratio(§2)))",
            "from 0 to 1",
        ),
        (
            "Grid(FLAT, displace: (amplitude: 1, offset: Procedural(Perlin(wavelength: §0))))",
            "`wavelength`",
        ),
        ("Grid(FLAT, scheme: FourPoint(lambda: §1.5))", "from 0 to 1"),
        ("Grid(FLAT, output: (uv: §Source))", "of its own"),
        (
            "Mesh(base: Inline(vertices: [(0, 0, 0), (1, 0, 0)], triangles: [(0, 1, §2)]))",
            "no vertex 2",
        ),
    ]);
}

#[test]
fn a_curve_needs_points_that_are_apart_and_a_polynomial_that_stays_near_them() {
    assert_errors(&[
        ("Profile(curve: Points(points: §[(0, 0)]))", "at least 2"),
        (
            "Profile(curve: Points(points: [(0, 0), (1, 2), §(1, 3)]))",
            "x = 1",
        ),
        (
            "Profile(curve: Points(points: [(0, 0), (1, 2)], interpolate: §PeriodicSpline))",
            "same y",
        ),
    ]);
    let close = "Profile(curve: Points(points: [(0, 0), (0.1, 5), (5, 0), (9, 1)], interpolate: §Lagrange))";
    assert_reported(Severity::Warning, close, "swings");
}

#[test]
fn sculpting_that_cannot_work_is_underlined() {
    assert_errors(&[
        (
            "Grid(FLAT, levels: 3, erosion: (level: §4))",
            "only 3 levels",
        ),
        (
            "Grid(FLAT, levels: 14, erosion: (level: §13), output: (tile: 256))",
            "at most 12",
        ),
        (
            "Grid(FLAT, layers: [Smooth(radius: 1, mask: All([Value(1), Not(Circle(center: (1, 1), radius: §-1))]))])",
            "`radius`",
        ),
        (
            "Grid(FLAT, layers: [Raise(height: 1, mask: §Flow(above: 0.5))])",
            "add `erosion",
        ),
        (
            "Grid(FLAT, layers: [Raise(height: 1, mask: Road(name: §\"main\"))])",
            "same `name`",
        ),
        (
            "Grid(FLAT, layers: [Road(points: [(1, 1), §(1, 1)], width: 1)])",
            "same as the one before",
        ),
        ("Grid(FLAT, layers: [§Smooth(radius: 9000)])", "256 samples"),
    ]);
    assert_reported(
        Severity::Warning,
        "Grid(FLAT, layers: [Flatten(area: §Circle(center: (90, 1), radius: 1))])",
        "outside",
    );
}

#[test]
fn absurd_sizes_are_refused() {
    assert_errors(&[
        ("Grid(FLAT, levels: §40)", "at most 17"),
        ("Grid(FLAT, levels: §4000000000)", "at most 17"),
        (
            "Grid(size: (1, 1), control: Random(points: (§999999, 2), range: (0, 1)))",
            "16385",
        ),
    ]);
}

#[test]
fn a_newer_format_asks_for_an_upgrade_even_if_it_does_not_parse() {
    assert_errors(&[
        ("Grid(version: §2, FLAT)", "upgrade"),
        ("Grid(magma: Hot(3), version: §2)", "upgrade"),
    ]);
}

#[test]
fn doubtful_values_are_warned_of() {
    assert_reported(
        Severity::Warning,
        "Grid(FLAT, scheme: FourPoint(omega: §0.2))",
        "wild",
    );
    assert_reported(
        Severity::Warning,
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
    let latin1: Vec<u8> = clean.chars().map(|character| character as u8).collect();
    let texts = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        format!("\n\n{clean}// end"),
    ];
    for saved in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16, latin1])
    {
        assert_eq!(parse(&saved).unwrap(), parse(clean.as_bytes()).unwrap());
    }
}

#[test]
fn every_truncation_of_a_recipe_is_a_located_error() {
    let text = format!(
        "// é\nGrid({FLAT}, displace: (amplitude: 1e2, offset: Procedural(Image(path: \"é\", size: (1, 1)))))"
    );
    for end in 0..text.len() {
        let errors = parse(&text.as_bytes()[..end]).unwrap_err();
        assert!(errors[0].to_string().contains("t.ron:"), "{}", errors[0]);
    }
}
