//! What the schema says of each field, and that recipes are held to it.

use orogen_recipe::{SourceFile, schema};
use orogen_schema::{Type, Variant};

/// Every type in the schema, with the way to it from the nearest variant.
fn all_types() -> Vec<(String, &'static Type)> {
    let variants = schema().choices.iter().flatten();
    let contents = variants.filter_map(|it| Some((it.name.to_owned(), it.contents.as_ref()?)));
    let mut waiting: Vec<_> = contents.collect();
    let mut all = Vec::new();
    while let Some((way, found)) = waiting.pop() {
        match found {
            Type::Tuple { items, .. } => waiting.extend(items.iter().map(|it| (way.clone(), it))),
            Type::List { item, .. } | Type::Map { item, .. } => waiting.push((way.clone(), item)),
            _ => {}
        }
        let fields = found.fields().iter();
        waiting.extend(fields.map(|it| (format!("{way}.{}", it.name), &it.value)));
        all.push((way, found));
    }
    all
}

fn ways_to(is_wanted: impl Fn(&Type) -> bool) -> Vec<String> {
    let found = all_types().into_iter().filter(|(_, it)| is_wanted(it));
    found.map(|(way, _)| way).collect()
}

fn variant_of(field: &str, name: &str) -> &'static Variant {
    let grid = schema().variants(&schema().root)[0].contents.as_ref();
    let variants = match &grid.unwrap().field(field).unwrap().value {
        Type::List { item, .. } => schema().variants(item),
        other => schema().variants(other),
    };
    variants.iter().find(|it| it.name == name).unwrap()
}

fn default_of(variant: &Variant, field: &str) -> Option<String> {
    variant.contents.as_ref()?.field(field)?.default.clone()
}

#[test]
fn every_number_with_a_fraction_has_a_range() {
    let is_free = |it: &Type| matches!(it, Type::Number(it) if !it.is_whole && it.range.is_none());
    assert_eq!(ways_to(is_free), [""; 0]);
}

#[test]
fn every_tuple_names_its_parts() {
    let is_mute =
        |it: &Type| matches!(it, Type::Tuple { items, parts, .. } if items.len() != parts.len());
    assert_eq!(ways_to(is_mute), [""; 0]);
}

#[test]
fn every_field_has_a_doc_for_designers() {
    for (way, record) in all_types() {
        for field in record.fields() {
            let is_for_designers = !field.doc.is_empty() && !field.doc.contains("[`");
            assert!(is_for_designers, "{way}.{}: {}", field.name, field.doc);
        }
    }
}

#[test]
fn a_default_is_spelt_as_in_a_recipe() {
    assert_eq!(
        default_of(variant_of("layers", "Road"), "blend").unwrap(),
        "10"
    );
    assert_eq!(
        default_of(variant_of("layers", "Row"), "side").unwrap(),
        "Both"
    );
    assert_eq!(default_of(variant_of("layers", "Road"), "banks"), None);
    let grid = &schema().variants(&schema().root)[0];
    let scheme = "FourPoint(omega: 0.0625, lambda: 0.75)";
    assert_eq!(default_of(grid, "scheme").unwrap(), scheme);
}

#[test]
fn each_landscape_has_defaults_of_its_own() {
    let ice = |style| default_of(variant_of("landscape", style), "ice");
    assert_eq!(ice("Alpine").unwrap(), "1");
    assert_eq!(ice("Hills").unwrap(), "0");
    assert_eq!(ice("Like"), None);
}

#[test]
fn a_number_outside_its_range_is_refused_however_it_is_spelt() {
    for radius in [
        "-1",
        "NaN",
        "inf",
        "2e7",
        "Some(-1)",
        "20_000_000",
        "1e40",
        "-1f32",
    ] {
        let layer = format!("Raise(height: 1, mask: r#Slope(above: 9, radius: {radius}))");
        let text =
            format!("Grid(size: (9, 9), control: Heights([[0, 0], [0, 0]]), layers: [{layer}])");
        let errors = SourceFile::new("a.ron", text.as_bytes())
            .recipe()
            .unwrap_err();
        assert!(
            errors[0].message.ends_with("is out of range for `radius`"),
            "{radius}"
        );
        assert_eq!(
            errors[0].help.as_deref(),
            Some("write a number from 0.001 to 10000000")
        );
    }
}

#[test]
fn a_number_may_have_the_suffix_of_its_type() {
    let text =
        "Grid(size: (9f32, 1_0), control: Noise(wavelength: 5, amplitude: 1, octaves: 3u32))";
    assert!(SourceFile::new("a.ron", text.as_bytes()).recipe().is_ok());
}
