//! Holes in meshes, hole maps and scatter, and the mouths of tunnels.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_bake::Failure;
use orogen_bake::description::MeshFile;
use orogen_core::Window;
use orogen_recipe::Place;

use crate::support::{Baked, area_normal, bake, heights, load, pixels, prepare, ramp, run};

/// One across a corner of four tiles, one on the terrain's corner, one that fills a tile and ends
/// on its sides, and one of a single cell.
const HOLES: &str = "holes: [
    Circle(center: (33, 30), radius: 9),
    Circle(center: (0, 128), radius: 13),
    Rectangle(center: (80, 80), size: (32, 32)),
    Circle(center: (109.5, 10.5), radius: 0.2),
]";

const LEVELS: &str = "lods: [Step(1), Step(5), Step(16), MaxError(0.4), Triangles(900)]";

/// An edge from one sample to another.
type Edge = [[i32; 2]; 2];

fn is_in_hole(cell: IVec2) -> bool {
    let centre = cell.as_vec2() + 0.5;
    centre.distance(Vec2::new(33.0, 30.0)) <= 9.0
        || centre.distance(Vec2::new(0.0, 128.0)) <= 13.0
        || (centre - 80.0).abs().max_element() <= 16.0
        || cell == IVec2::new(109, 10)
}

fn cells(side: i32) -> impl Iterator<Item = IVec2> {
    (0..side).flat_map(move |row| (0..side).map(move |column| IVec2::new(column, row)))
}

fn rough(output: &str) -> String {
    ramp(&format!(
        "displace: (amplitude: 30), {HOLES}, output: ({output})"
    ))
}

/// For each level of detail and then the collider, its mesh in each tile.
fn layers(baked: &Baked) -> Vec<Vec<&MeshFile>> {
    let mut layers = BTreeMap::<usize, Vec<&MeshFile>>::new();
    for tile in &baked.description.tiles {
        for (level, mesh) in tile.lods.iter().chain(&tile.collider).enumerate() {
            layers.entry(level).or_default().push(mesh);
        }
    }
    layers.into_values().collect()
}

fn faces(baked: &Baked, meshes: &[&MeshFile]) -> Vec<[Vec3; 3]> {
    let mut faces = Vec::new();
    for mesh in meshes.iter().filter(|mesh| mesh.triangles > 0) {
        faces.extend(baked.model(&mesh.file).faces());
    }
    faces
}

/// The edges that have a face on one side only, apart from those on the terrain's edge.
fn loose_edges(faces: &[[Vec3; 3]], side: i32) -> BTreeSet<Edge> {
    let mut edges = BTreeSet::new();
    for face in faces.iter().filter(|&&face| area_normal(face).y != 0.0) {
        let [a, b, c] = face.map(|corner| corner.xz().as_ivec2().to_array());
        for [from, to] in [[a, b], [b, c], [c, a]] {
            if !edges.remove(&[to, from]) {
                assert!(edges.insert([from, to]), "two faces overlap at {from:?}");
            }
        }
    }
    let is_outer = |from: i32, to: i32| from == to && from % side == 0;
    edges.retain(|[from, to]| !is_outer(from[0], to[0]) && !is_outer(from[1], to[1]));
    edges
}

/// The sides of cells that have ground, towards cells that have none.
fn rim(side: i32, is_open: impl Fn(IVec2) -> bool) -> BTreeSet<Edge> {
    let mut rim = BTreeSet::new();
    for cell in cells(side).filter(|&cell| !is_open(cell)) {
        let corners = [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X].map(|step| cell + step);
        let steps = [IVec2::NEG_X, IVec2::Y, IVec2::X, IVec2::NEG_Y];
        for (at, step) in steps.into_iter().enumerate() {
            if is_open((cell + step).clamp(IVec2::ZERO, IVec2::splat(side - 1))) {
                rim.insert([corners[at].into(), corners[(at + 1) % 4].into()]);
            }
        }
    }
    rim
}

/// The height of a face over a point, if it covers that.
fn height_on([a, b, c]: [Vec3; 3], at: Vec2) -> Option<f32> {
    let weight = |from: Vec3, to: Vec3| (at - from.xz()).perp_dot(to.xz() - from.xz());
    let weights = Vec3::new(weight(b, c), weight(c, a), weight(a, b));
    let area = weights.element_sum();
    (area > 0.0 && weights.min_element() >= 0.0)
        .then(|| (weights / area).dot(Vec3::new(a.y, b.y, c.y)))
}

#[test]
fn every_level_and_the_collider_end_at_the_same_rim_and_nowhere_else() {
    let expected = rim(128, is_in_hole);
    let ground = cells(128).filter(|&cell| !is_in_hole(cell)).count();
    for tiling in ["", "tile: 32,", "tile: 32, seams: Skirts,", "tile: 80,"] {
        let baked = bake(&rough(&format!("{tiling} {LEVELS}, collider: MaxError(2)")));
        for meshes in layers(&baked) {
            let faces = faces(&baked, &meshes);
            let name = format!("{tiling} {}", meshes[0].file);
            assert_eq!(loose_edges(&faces, 128), expected, "{name}");
            let area: f32 = faces.iter().map(|&face| area_normal(face).y.abs()).sum();
            assert_eq!(area, 2.0 * ground as f32, "{name}");
        }
    }
}

#[test]
fn ragged_holes_keep_their_rims_across_the_blocks_of_a_large_mesh() {
    let baked = bake(
        "Grid(size: (288, 288), control: Random(points: (10, 10), range: (0, 40)), levels: 5,
        holes: [All([Noise(wavelength: 9, cover: 0.4), Slope(above: 15)])],
        output: (lods: [Step(7), MaxError(1)], heightmaps: [R32]))",
    );
    let map = pixels(&baked.files["t_holes.png"]);
    let expected = rim(288, |cell| map[(289 * cell.y + cell.x) as usize] == 255);
    assert!(expected.len() > 5000, "{}", expected.len());
    for meshes in layers(&baked) {
        assert_eq!(loose_edges(&faces(&baked, &meshes), 288), expected);
    }
}

#[test]
fn stated_errors_and_budgets_hold_around_holes() {
    let recipe = rough(&format!("tile: 32, {LEVELS}"));
    let baked = bake(&recipe);
    let heights = heights(&recipe);
    for mesh in layers(&baked).concat() {
        let mut worst = 0f32;
        for face in faces(&baked, &[mesh]) {
            let [a, b, c] = face.map(|corner| corner.xz().as_uvec2());
            let bounds = Window {
                start: a.min(b).min(c),
                end: a.max(b).max(c) + 1,
            };
            for sample in bounds.samples() {
                if let Some(height) = height_on(face, sample.as_vec2()) {
                    worst = worst.max((height - heights.at(sample)).abs());
                }
            }
        }
        assert!((worst - mesh.error).abs() < 1e-3, "{mesh:?}: {worst}");
    }
    for tile in &baked.description.tiles {
        assert!(tile.lods[3].error <= 0.4);
        assert!(tile.lods[4].triangles <= 900);
    }
}

#[test]
fn no_skirt_hangs_in_a_hole_or_from_its_rim() {
    let baked = bake(&rough("tile: 32, seams: Skirts, lods: [Step(8)]"));
    let mut walls = faces(&baked, &layers(&baked)[0]);
    walls.retain(|&face| area_normal(face).y == 0.0);
    assert!(walls.len() > 400);
    for wall in walls {
        let middle = wall.iter().sum::<Vec3>().xz() / 3.0;
        let across = 0.5 * area_normal(wall).xz().normalize();
        for beside in [middle + across, middle - across] {
            let cell = beside.clamp(Vec2::ZERO, Vec2::splat(127.0)).as_ivec2();
            assert!(!is_in_hole(cell), "{wall:?}");
        }
    }
}

#[test]
fn a_tile_that_is_all_hole_has_a_node_without_a_mesh() {
    for storage in ["", "quantize: true, compress: true, normal_map: true"] {
        let baked = bake(&rough(&format!("tile: 32, {LEVELS}, {storage}")));
        for mesh in &baked.description.tiles[2 * 4 + 2].lods {
            let glb = gltf::Gltf::from_slice(&baked.files[&mesh.file]).unwrap();
            assert_eq!(mesh.triangles, 0);
            assert_eq!(glb.nodes().count(), 1);
            assert_eq!(glb.meshes().count(), 0);
            assert!(glb.blob.is_none());
        }
    }
}

#[test]
fn a_budget_too_small_for_a_rim_is_refused() {
    let (recipe, inputs) = load(&rough("lods: [Triangles(50)]"));
    let prepared = prepare(&recipe, &inputs).unwrap();
    let Err(Failure::Recipe(problem)) = run(&prepared, &[0]) else {
        panic!("it was built");
    };
    assert!(problem.message.contains("rims of holes"));
}

#[test]
fn nothing_is_scattered_in_a_hole_and_nothing_else_moves() {
    let places = |holes: &str| {
        let rule = r#"scatter: [(name: "pine", density: 3000)], output: (lods: [])"#;
        let baked = bake(&ramp(&format!("{holes}, {rule}")));
        let placements = baked.json("t_scatter.json")["pine"].clone();
        let mut places = Vec::new();
        for placement in placements.as_array().unwrap() {
            let coordinate = |axis: usize| placement["position"][axis].as_f64().unwrap() as f32;
            places.push(Vec2::new(coordinate(0), coordinate(2)));
        }
        places
    };
    let all = places("holes: []");
    let mut outside = all.clone();
    outside.retain(|at| !is_in_hole(at.as_ivec2()));
    assert!(outside.len() + 100 < all.len());
    assert_eq!(places(HOLES), outside);
}

#[test]
fn hole_maps_have_the_size_and_orientation_that_their_engines_want() {
    let baked = bake(&rough("lods: [], heightmaps: [R32, Unity, Unreal, R16]"));
    let plain = pixels(&baked.files["t_holes.png"]);
    let unity = pixels(&baked.files["t_holes_unity.png"]);
    let unreal = pixels(&baked.files["t_holes_unreal.png"]);
    assert_eq!([plain.len(), unity.len()], [129 * 129, 128 * 128]);
    assert_eq!(unreal.len(), 505 * 505);
    for cell in cells(128) {
        let expected = if is_in_hole(cell) { 255 } else { 0 };
        let stretched = ((cell.as_vec2() + 0.5) * 504.0 / 128.0).as_ivec2();
        assert_eq!(plain[(129 * cell.y + cell.x) as usize], expected);
        assert_eq!(unity[(128 * cell.y + 127 - cell.x) as usize], expected);
        assert_eq!(unreal[(505 * stretched.y + stretched.x) as usize], expected);
    }
    let listed = &baked.description.data[0];
    assert_eq!([&listed.kind, &listed.file], ["holes", "t_holes.png"]);
    assert_eq!(listed.names, ["t_height.r32", "t_height.r16"]);
}

#[test]
fn moving_a_hole_makes_only_its_tiles_stale() {
    let jobs = |x: u32| {
        let fields = format!("holes: [Circle(center: ({x}, 16), radius: 5)], output: (tile: 32)");
        let (recipe, inputs) = load(&ramp(&fields));
        prepare(&recipe, &inputs).unwrap().jobs().to_vec()
    };
    let mut stale = Vec::new();
    for (before, after) in jobs(16).into_iter().zip(jobs(48)) {
        if before.fingerprint != after.fingerprint {
            stale.extend(after.files);
        }
    }
    assert_eq!(stale, ["t_x0_z0.glb", "t_x1_z0.glb"]);
}

#[test]
fn a_hole_that_opens_nothing_is_warned_of() {
    let (recipe, inputs) = load(&ramp(
        "holes: [
            Circle(center: (9, 9), radius: 0.7),
            Circle(center: (9, 9), radius: 0.71),
            Circle(center: (900, 9), radius: 50),
        ]",
    ));
    let prepared = prepare(&recipe, &inputs).unwrap();
    let warnings = prepared.warnings(&Default::default()).unwrap();
    let places: Vec<Place> = warnings.into_iter().map(|found| found.place).collect();
    assert_eq!(
        places,
        [0, 2].map(|index| Place::root().field("holes").item(index))
    );
}

#[test]
fn a_walk_goes_round_a_hole_and_never_over_it() {
    let failures = |length: u32, from: &str| {
        let baked = bake(&ramp(&format!(
            "holes: [Rectangle(center: (60, 0), size: (2, {length}))],
            checks: [Reachable(from: {from}, to: (120, 9), max_slope: 30)]"
        )));
        let failed = baked.description.failed_checks.into_iter();
        failed.map(|check| check.message).collect::<Vec<_>>()
    };
    assert!(failures(254, "(9, 9)").is_empty());
    assert_eq!(
        failures(256, "(9, 9)"),
        ["a hole or a solid blocks every way from (9.0, 9.0) to (120.0, 9.0), at (59.0, 9.0)"]
    );
    assert_eq!(
        failures(254, "(60, 9)"),
        ["`from` at (60.0, 9.0) lies in a hole or on a solid"]
    );
}

#[test]
fn a_tunnel_is_open_at_its_mouths_and_nowhere_else() {
    let baked = bake(
        "Grid(size: (128, 128), control: Heights([[0, 0], [0, 0]]), levels: 7, layers: [
            Raise(height: 40, mask: Rectangle(center: (64, 64), size: (20, 200), blend: 20)),
            Road(points: [(4, 49), (124, 79)], width: 6, max_slope: 1, tunnel_below: 12),
        ], output: (tile: 32, lods: [Step(1), MaxError(0.5)], heightmaps: [R32]),
        checks: [Reachable(from: (4, 49), to: (124, 79), max_slope: 10)])",
    );
    assert_eq!(baked.description.failed_checks, []);
    let road = &baked.description.ways[0].points;
    let across = Vec2::new(-1.0, 4.0).normalize();
    for meshes in layers(&baked) {
        let faces = faces(&baked, &meshes);
        // Rays along the bore, from one point of the road to the next.
        for offset in [-2.9, 0.0, 2.9] {
            for height in [0.6, 2.0, 3.5] {
                let shift = Vec3::new(offset * across.x, height, offset * across.y);
                for ends in road.windows(2) {
                    let [from, to] = [ends[0], ends[1]].map(|at| Vec3::from(at) + shift);
                    let blocking = faces.iter().find(|&&face| crosses(face, from, to));
                    assert_eq!(blocking, None, "{}: {from}", meshes[0].file);
                }
            }
        }
    }
    let map = pixels(&baked.files["t_holes.png"]);
    let open: Vec<IVec2> = cells(128)
        .filter(|cell| map[(129 * cell.y + cell.x) as usize] == 255)
        .collect();
    let span = baked.description.ways[0].spans[0];
    let mouths = [span.from, span.to].map(|point| Vec3::from(road[point]).xz());
    let is_at = |mouth: Vec2, cell: &IVec2| mouth.distance(cell.as_vec2() + 0.5) < 9.0;
    let counts = mouths.map(|mouth| open.iter().filter(|cell| is_at(mouth, cell)).count());
    assert!(counts[0] >= 6 && counts[1] >= 6);
    assert_eq!(counts[0] + counts[1], open.len(), "{open:?}");
}

/// Whether the line between two points passes through a face.
fn crosses([a, b, c]: [Vec3; 3], from: Vec3, to: Vec3) -> bool {
    let [before, after] = [from, to].map(|end| (end - a).dot(area_normal([a, b, c])));
    if before * after >= 0.0 {
        return false;
    }
    let on_plane = from.lerp(to, before / (before - after));
    height_on([a, b, c], on_plane.xz()).is_some()
}
