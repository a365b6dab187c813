//! An edit recomputes only what it can reach, and gives what a clean build would.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::project::{OUT, Project};

/// Alternatives for each optional part of a recipe.
const PARTS: &[&[&str]] = &[
    &["", "displace: (amplitude: 1),", "displace: (amplitude: 1, offset: Logistic),"],
    &["", "seed: 2,", "scheme: Midpoint,"],
    &[
        "output: (tile: 16),",
        "output: (tile: 16, lods: [MaxError(0.2), Step(4)], collider: MaxError(1), heightmaps: [R32]),",
        "output: (tile: 16, lods: [MaxError(0.2), Step(4)], seams: Skirts, quantize: true),",
        "output: (tile: 16, tile_heightmaps: [R16], format: Gltf),",
        "output: (tile: 24, lods: [], tile_heightmaps: [R32, Png16], height_range: (-99, 99)),",
        "output: (tile: 64),",
        "",
    ],
];

#[derive(Clone, Debug)]
enum Edit {
    Height(usize, usize, i8),
    Part(usize, Index),
    Delete(Index),
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        2 => (0..17usize, 0..17usize, -30..30i8).prop_map(|(x, z, height)| Edit::Height(x, z, height)),
        4 => (0..PARTS.len(), any::<Index>()).prop_map(|(part, choice)| Edit::Part(part, choice)),
        1 => any::<Index>().prop_map(Edit::Delete),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 10, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_sequence_of_edits_ends_as_a_clean_build_would(edits in prop::collection::vec(edit(), 8..14)) {
        let project = Project::new(&[]);
        let (mut rows, mut parts) = ([[0; 17]; 17], PARTS.iter().map(|choices| choices[0]).collect::<Vec<_>>());
        for edit in edits {
            match edit {
                Edit::Height(x, z, height) => rows[z][x] = height,
                Edit::Part(part, choice) => parts[part] = PARTS[part][choice.index(PARTS[part].len())],
                Edit::Delete(choice) => {
                    let files: Vec<String> = project.names().into_iter().filter(|name| name != "t/t.json").collect();
                    if !files.is_empty() {
                        project.remove(&format!("{OUT}/{}", choice.get(&files)));
                    }
                }
            }
            project.save("t", &format!("Grid(size: (64, 64), control: Heights({rows:?}), levels: 2, {})", parts.concat()));
            project.expect("build", 0, "");
            prop_assert_eq!(project.assets(), project.clean_assets());
        }
    }
}

#[test]
fn one_control_height_recomputes_only_the_tiles_in_its_reach() {
    let project = Project::new(&[]);
    let computed = |edited: Option<usize>| {
        let mut rows = [[0; 65]; 65];
        edited.inspect(|&at| rows[at][at] = 9);
        let fields = "levels: 2, displace: (amplitude: 1), output: (tile: 64)";
        project.save("t", &format!("Grid(size: (64, 64), control: Heights({rows:?}), {fields})"));
        project.events("build", "built")[0]["computed"].take()
    };
    assert_eq!([None, Some(24), None, Some(32)].map(computed), [16, 1, 1, 4]);
}

#[test]
fn what_cannot_be_meshed_or_stored_is_named() {
    let project = Project::new(&[]);
    let cases = [
        ("levels: 14", 1, "cut it into tiles"),
        ("levels: 14, output: (tile: 4)", 1, "a larger `tile`"),
        (
            "levels: 6, output: (tile: 32, lods: [Step(1), Triangles(50)])",
            1,
            "border alone takes 126 triangles",
        ),
        ("levels: 2, output: (heightmaps: [R16], height_range: (0, 5))", 0, "clipped"),
        ("levels: 2, output: (heightmaps: [Unity])", 0, "Resolution 33"),
    ];
    for (fields, code, words) in cases {
        project.save(
            "t",
            &format!("Grid(size: (9, 9), control: Heights([[0, 0], [0, 9]]), {fields})"),
        );
        project.expect("build", code, words);
    }
}
