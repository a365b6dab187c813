//! An edit recomputes only what it can reach, and gives what a clean build would.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::project::{OUT, Project, hill, png};

/// Alternatives for each optional part of a recipe.
const PARTS: &[&[&str]] = &[
    &[
        "",
        "displace: (amplitude: 1),",
        "displace: (amplitude: 1, offset: Logistic),",
    ],
    &["", "seed: 2,", "scheme: Midpoint,", "landscape: Hills(),"],
    &[
        "layers: [Road(points: [(2, 2), (30, 9), (60, 50)], width: 2, blend: 3),",
        "layers: [Road(points: [(2, 2), (30, 9), (50, 60)], width: 2, blend: 3),",
        "layers: [Raise(height: 5, mask: Circle(center: (9, 9), radius: 6)), \
            Road(points: [(2, 2), (60, 9)], width: 2),",
    ],
    &[
        "",
        "Flatten(area: Circle(center: (30, 30), radius: 1), height: 4),",
        "Flatten(area: Circle(center: (12, 40), radius: 3), blend: 4),",
    ],
    &[
        "],",
        "Smooth(radius: 4)],",
        "Noise(wavelength: 9, amplitude: 1, mask: Road(within: 9))],",
        "Terraces(height: 1, mask: Slope(above: 9))],",
    ],
    &[
        "",
        r#"materials: [
            (name: "a", color: (1, 2, 3)),
            (name: "b", color: (9, 9, 9), mask: Road(blend: 9)),
        ],"#,
        r#"materials: [
            (name: "a", color: (1, 2, 3)),
            (name: "c", color: (9, 9, 9), mask: Curvature(radius: 5, above: 0.1)),
        ],"#,
    ],
    &[
        "",
        r#"scatter: [(name: "a", density: 900, mask: Not(Road(within: 5)))],"#,
    ],
    &[
        "output: (tile: 16),",
        "output: (tile: 16, lods: [MaxError(0.2), Step(4)], \
            collider: MaxError(1), heightmaps: [R32]),",
        "output: (tile: 16, lods: [MaxError(0.2), Step(4)], seams: Skirts, quantize: true),",
        "output: (tile: 16, tile_heightmaps: [R16], format: Gltf),",
        "output: (tile: 24, lods: [], tile_heightmaps: [R32, Png16], height_range: (-99, 99)),",
        "output: (tile: 64),",
        "",
    ],
];

/// The same for a playable level.
const LEVEL_PARTS: &[&[&str]] = &[
    &[
        "landscape: Hills(landform: 200),",
        "landscape: Mountains(landform: 200),
            shape: [Ridge(points: [(9, 9), (50, 20)], heights: [9, 20], width: 30)],",
        "",
    ],
    &[
        "water: (sea_level: -2, rivers: (catchment: 300, width: 2)),",
        "water: (lakes: [(area: Circle(center: (44, 44), radius: 7), depth: 2)]),",
        "",
    ],
    &[
        r#"masks: {"wood": Path(points: [(9, 50), (30, 40)], radius: 8, blend: 4)},"#,
        r#"masks: {"wood": Path(points: [(9, 50), (50, 50)], radius: 8, blend: 4)},"#,
    ],
    &[
        r#"layers: [Raise(height: 3, mask: Named("wood")),"#,
        "layers: [Raise(height: 20, mask: Circle(center: (30, 9), radius: 6, blend: 4)),",
        "layers: [Crater(center: (30, 12), radius: 9, depth: 9),",
    ],
    &[
        "Road(points: [(2, 9), (62, 12)], width: 3, mesh: true, banks: 40)],",
        "Road(points: [(2, 9), (62, 12)], width: 3, mesh: true, max_slope: 4,
            bridge_above: 2, tunnel_below: 6)],",
        "],",
    ],
    &[
        "holes: [Circle(center: (16, 32), radius: 3)],",
        "holes: [Circle(center: (48, 30), radius: 3)],",
        "",
    ],
    &["", "", "region: (from: (0, 0), size: (48, 48)),"],
    &[r#"materials: [
            (name: "a", color: (1, 2, 3)),
            (name: "b", color: (9, 9, 9), mask: Named("wood")),
        ],
        scatter: [(name: "a", density: 900, radius: 1, align: 1, mask: Named("wood"))],"#],
    &[
        "output: (tile: 16, lods: [MaxError(0.2), Step(4)], collider: MaxError(1)),",
        "output: (tile: 16, heightmaps: [Terrain3D], weight_maps: [Terrain3D]),",
    ],
];

/// The same for what stands on a level, lies under it and leads over it.
const DRESSING_PARTS: &[&[&str]] = &[
    &[
        "water: (sea_level: -1), shape: [Raise(height: -6, mask: Circle(center: (64, 64), radius: 16, blend: 12))],",
        "water: (sea_level: -1), shape: [Raise(height: 9, mask: Circle(center: (16, 44), radius: 8, blend: 4))],",
    ],
    &["layers: [Coast(cliff: 3, beach: 6),", "layers: ["],
    &[
        r#"Prop(name: "inn", model: House, at: (20, 16), pad: true),"#,
        r#"Prop(name: "inn", model: House, at: (31, 17), turn: 40, pad: true),"#,
        "",
    ],
    &[
        r#"Row(name: "pen", model: Fence, points: [(36, 6), (58, 9), (56, 28)])],"#,
        r#"Row(name: "pen", model: Fence, points: [(36, 6), (58, 9), (44, 28)], closed: true)],"#,
    ],
    &[
        "solids: [Cave(points: [(8, -9, 30), (30, -9, 34), (50, -10, 30)], width: 4)],",
        "solids: [Cave(points: [(8, -9, 30), (30, -9, 34), (50, -10, 12)], width: 4), Crags(depth: 1)],",
        "solids: [Arch(from: (10, 30), to: (30, 34), height: 6)],",
    ],
    &[
        r#"materials: [(name: "a", color: (1, 2, 3)), (name: "b", color: (9, 9, 9))],
        scatter: [(name: "rock", model: Boulder, density: 60, scale: (0.2, 0.4))],
        cover: [(name: "grass", model: Tuft, density: 900, mask: Material("a"))],"#,
    ],
    &[
        r#"paint: [(material: "b", points: [(4, 40), (60, 44)], radius: 3)],"#,
        r#"paint: [(material: "b", points: [(4, 40), (60, 44)], radius: 3),
            (erase: true, points: [(30, 30), (33, 50)], radius: 4)],"#,
        r#"paint: [(scatter: "rock", erase: true, points: [(4, 40), (30, 44)], radius: 9)],"#,
    ],
    &[
        "output: (tile: 32, lods: [MaxError(0.2), Step(4)], color: Splat, navmesh: ()),",
        "output: (tile: 32, collider: MaxError(0.3), placements: Binary, navmesh: (wade: 1)),",
    ],
];

#[derive(Clone, Debug)]
enum Edit {
    Height(usize, usize, i8),
    Part(usize, Index),
    Delete(Index),
}

fn edit(parts: usize) -> impl Strategy<Value = Edit> {
    let height = (0..17usize, 0..17usize, -30..30i8);
    let part = (0..parts, any::<Index>());
    prop_oneof![
        2 => height.prop_map(|(x, z, height)| Edit::Height(x, z, height)),
        4 => part.prop_map(|(part, choice)| Edit::Part(part, choice)),
        1 => any::<Index>().prop_map(Edit::Delete),
    ]
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 14,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_sequence_of_edits_ends_as_a_clean_build_would(
        edits in prop::collection::vec(edit(PARTS.len()), 8..14),
    ) {
        build_after_each(PARTS, edits);
    }

    #[test]
    fn every_sequence_of_edits_to_a_level_ends_as_a_clean_build_would(
        edits in prop::collection::vec(edit(LEVEL_PARTS.len()), 5..9),
    ) {
        build_after_each(LEVEL_PARTS, edits);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3, ..seeded() })]

    #[test]
    fn every_sequence_of_edits_to_a_dressed_level_ends_as_a_clean_build_would(
        edits in prop::collection::vec(edit(DRESSING_PARTS.len()), 5..9),
    ) {
        build_after_each(DRESSING_PARTS, edits);
    }
}

fn build_after_each(options: &[&[&str]], edits: Vec<Edit>) {
    let project = Project::new(&[]);
    let mut rows = [[0; 17]; 17];
    let mut parts: Vec<&str> = options.iter().map(|choices| choices[0]).collect();
    for edit in edits {
        match edit {
            Edit::Height(x, z, height) => rows[z][x] = height,
            Edit::Part(part, choice) => parts[part] = *choice.get(options[part]),
            Edit::Delete(choice) => delete_an_output(&project, choice),
        }
        let fields = parts.concat();
        let recipe =
            format!("Grid(size: (64, 64), control: Heights({rows:?}), levels: 2, {fields})");
        project.save("t", &recipe);
        project.expect("build", 0, "");
        assert_eq!(project.assets(), project.clean_assets());
    }
}

fn delete_an_output(project: &Project, choice: Index) {
    let mut files = project.names();
    files.retain(|name| name != "t/t.json");
    if !files.is_empty() {
        project.remove(&format!("{OUT}/{}", choice.get(&files)));
    }
}

#[test]
fn one_control_height_recomputes_only_the_tiles_in_its_reach() {
    let project = Project::new(&[]);
    let computed = |edited: Option<usize>| {
        let mut rows = [[0; 65]; 65];
        if let Some(at) = edited {
            rows[at][at] = 9;
        }
        let fields = "levels: 2, displace: (amplitude: 1), output: (tile: 64)";
        project.save(
            "t",
            &format!("Grid(size: (64, 64), control: Heights({rows:?}), {fields})"),
        );
        project.events("build", "built")[0]["computed"].take()
    };
    assert_eq!(
        [None, Some(24), None, Some(32)].map(computed),
        [16, 1, 1, 4]
    );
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
        (
            "levels: 2, output: (heightmaps: [R16], height_range: (0, 5))",
            0,
            "clipped",
        ),
        (
            "levels: 2, layers: [Road(points: [(0, 0), (9, 0)], width: 1)]",
            0,
            "will have gaps",
        ),
        (
            "levels: 5, layers: [Road(points: [(0, 0), (9, 9)], width: 1)]",
            0,
            "cannot meet the ground",
        ),
        (
            "levels: 5, layers: [Road(points: [(0, 0), (9, 0)], width: 1), Raise(height: 3)]",
            0,
            "this road is buried under 3.0 m",
        ),
        ("levels: 2, output: (lods: [])", 0, "writes nothing"),
        (
            "levels: 2, output: (heightmaps: [Unity])",
            0,
            "Resolution 33",
        ),
    ];
    for (fields, code, words) in cases {
        project.save(
            "t",
            &format!("Grid(size: (9, 9), control: Heights([[0, 0], [0, 9]]), {fields})"),
        );
        project.expect("build", code, words);
    }
}

#[test]
fn a_layer_rewrites_only_its_tiles_and_neither_it_nor_a_material_erodes_again() {
    let project = Project::new(&[]);
    let edit = |x: u32, shade: u8| {
        let layers =
            format!("layers: [Flatten(area: Circle(center: ({x}, 8), radius: 2), height: 1)]");
        let materials = format!(r#"materials: [(name: "a", color: ({shade}, 0, 0))]"#);
        let fields = format!("landscape: Hills(), {layers}, {materials}, output: (tile: 8)");
        project.save("t", &hill(&fields));
        project.events("build", "built")[0]["computed"].take()
    };
    assert_eq!([edit(8, 0), edit(24, 0), edit(24, 9)], [32, 4, 16]);
    let cache = std::fs::read_dir(project.path(".orogen-cache")).unwrap();
    let mut entries: Vec<_> = cache.map(|entry| entry.unwrap().path()).collect();
    entries.retain(|path| path.extension() == Some("cached".as_ref()));
    assert_eq!(entries.len(), 1);

    let mut damaged = std::fs::read(&entries[0]).unwrap();
    damaged[2000] ^= 0x40;
    std::fs::write(&entries[0], damaged).unwrap();
    project.remove(OUT);
    project.expect("build", 0, "");
    assert_eq!(project.assets(), project.clean_assets());
}

#[test]
fn a_way_over_the_navmesh_is_searched_on_cached_tiles_and_still_follows_edits() {
    let project = Project::new(&[]);
    let new_entries = |layers: &str, code: i32| {
        let entries =
            || std::fs::read_dir(project.path(".orogen-cache")).map_or(0, Iterator::count);
        let before = entries();
        let recipe = format!(
            "Grid(size: (128, 32), control: Heights([[0, 0, 0, 0, 0], [0, 0, 0, 0, 0]]), levels: 5,
                layers: [{layers}], checks: [Reachable(from: (4, 16), to: (124, 16))],
                output: (tile: 32, navmesh: ()))"
        );
        project.save("t", &recipe);
        project.expect("build", code, "");
        entries() - before
    };
    let mound = "Raise(height: 0.2, mask: Circle(center: (8, 8), radius: 2, blend: 2))";
    let wall = "Raise(height: 9, mask: Rectangle(center: (80, 16), size: (4, 99)))";
    assert!(new_entries("", 0) >= 4);
    // The mound lies in the first of four tiles, whose collider the second reads too.
    assert_eq!(new_entries(mound, 0), 2);
    new_entries(wall, 1);
    assert_eq!(new_entries("", 0), 0);
}

#[test]
fn a_mask_image_rebuilds_its_terrain_and_no_other() {
    let project = Project::new(&[
        (
            "a",
            &hill(r#"layers: [Raise(height: 9, mask: Not(Image(path: "mask.png")))]"#),
        ),
        ("b", &hill("")),
    ]);
    for (value, summary) in [(0, "2 built"), (9000, "1 built, 1 up to date")] {
        project.write("pipeline/mask.png", png(value));
        project.expect("build", 0, summary);
        assert_eq!(project.assets(), project.clean_assets());
    }
}
