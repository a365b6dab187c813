//! The library gives what the binary does.

use orogen::HeightField;

use crate::project::{Project, hill, png};

#[test]
fn a_window_in_memory_holds_the_bits_of_the_built_heightmap() {
    let fields = r#"displace: (amplitude: 2, mask: Image(path: "maps/m.png")), erosion: (level: 3), output: (heightmaps: [R32])"#;
    let project = Project::new(&[("a", &hill(fields))]);
    project.write("pipeline/maps/m.png", png(60000));
    project.expect("build", 0, "");
    let built = std::fs::read(project.path("assets/terrain/a/a_height.r32")).unwrap();
    let field = HeightField::open(project.path("pipeline/a.ron")).unwrap();
    let window: Vec<u8> = field
        .window(20..30, 31..32)
        .unwrap()
        .into_iter()
        .flat_map(f32::to_le_bytes)
        .collect();
    assert_eq!(window, built[4 * (31 * 33 + 20)..][..40]);
    assert_eq!(
        (field.window(20..34, 0..1), field.spacing()),
        (None, [2.0; 2])
    );
    assert!(
        HeightField::parse(&hill(fields))
            .unwrap_err()
            .to_string()
            .contains("cannot read `maps/m.png`")
    );
}
