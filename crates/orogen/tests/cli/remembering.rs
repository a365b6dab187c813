//! A landscape whose ground comes from the cache, block by block.

use orogen::HeightField;
use serde_json::Value;

use crate::project::Project;

const SAMPLES: u32 = 1153;

/// A pad lies so many metres east, far from a hole.
fn level(east: u32) -> String {
    format!(
        "Grid(
            size: (2304, 2304), control: Random(points: (10, 10), range: (0, 200)), levels: 7,
            landscape: Hills(),
            layers: [
                Flatten(area: Circle(center: ({east}, 500), radius: 30), blend: 20),
                Smooth(radius: 8, mask: Circle(center: (520, 520), radius: 90)),
            ],
            holes: [All([Circle(center: (2000, 2000), radius: 60), Slope(above: 5)])],
            output: (lods: [], heightmaps: [R32]),
        )"
    )
}

#[test]
fn an_edit_gives_the_heights_of_a_fresh_start_and_spares_the_hole_map() {
    let project = Project::new(&[("a", &level(490))]);
    project.expect("build", 0, "1 built");
    project.save("a", &level(1030));
    let built = project.events("build", "built");
    assert_eq!(built[0]["computed"], Value::from(1));

    let field = HeightField::open(project.path("pipeline/a.ron")).unwrap();
    let heights = field.window(0..SAMPLES, 0..SAMPLES).unwrap();
    let expected: Vec<u8> = heights.into_iter().flat_map(f32::to_le_bytes).collect();
    assert!(project.bytes("assets/terrain/a/a_height.r32") == expected);
}

#[test]
fn an_edit_under_a_hole_rewrites_the_hole_map() {
    let project = Project::new(&[("a", &level(490))]);
    project.expect("build", 0, "1 built");
    let before = project.bytes("assets/terrain/a/a_holes.png");
    project.save("a", &level(2000).replace("500)", "2000)"));
    project.expect("build", 0, "1 built");
    assert_ne!(project.bytes("assets/terrain/a/a_holes.png"), before);
    assert_eq!(project.assets(), project.clean_assets());
}
