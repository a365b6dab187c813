//! The library gives what the binary does.

use orogen::HeightField;

use crate::project::{Project, hill, png};

const FIELDS: &str = r#"
    displace: (amplitude: 2, mask: Image(path: "maps/m.png")),
    landscape: Hills(),
    output: (heightmaps: [R32]),
"#;

#[test]
fn a_window_in_memory_holds_the_bits_of_the_built_heightmap() {
    let project = Project::new(&[("a", &hill(FIELDS))]);
    project.write("pipeline/maps/m.png", png(60000));
    project.expect("build", 0, "");
    let built = project.bytes("assets/terrain/a/a_height.r32");

    let field = HeightField::open(project.path("pipeline/a.ron")).unwrap();
    let window = field.window(20..30, 31..32).unwrap();
    let bytes: Vec<u8> = window.into_iter().flat_map(f32::to_le_bytes).collect();
    let first_sample = 31 * 33 + 20;
    assert_eq!(bytes, built[4 * first_sample..][..40]);
    assert_eq!(field.window(20..34, 0..1), None);
    assert_eq!(field.spacing(), [2.0, 2.0]);
}

#[test]
fn a_recipe_in_memory_names_the_input_that_it_cannot_read() {
    let error = HeightField::parse(&hill(FIELDS)).unwrap_err();
    assert!(error.to_string().contains("cannot read `maps/m.png`"));
}
