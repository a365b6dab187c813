//! Caves, arches, crags, meshes and tunnels, as one closed surface with the ground.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_bake::Failure;
use orogen_core::{Index, Rect};
use orogen_recipe::SourceFile;

use crate::support::{
    Baked, FIXTURES, area_normal, assert_near, bake, bits, fixtures, heights, load, prepare,
};

type Face = [Vec3; 3];

const GROTTO: &str = r#"Cave(name: "grotto", points: [(32, 0, 56), (32, 0, 30), (20, -2, 10)], width: 8, height: 5)"#;

/// Level ground at 0, with a plateau at 20 north of z = 40, which falls away until z = 46.
fn cliff(solids: &str, fields: &str) -> String {
    format!(
        "Grid(size: (64, 64), control: Heights([[0, 0], [0, 0]]), levels: 6,
            shape: [Raise(height: 20, mask: Rectangle(center: (32, 0), size: (200, 80), blend: 6))],
            solids: [{solids}], {fields})"
    )
}

fn fitting(name: &str) -> String {
    std::fs::read_to_string(format!("{FIXTURES}/fitting/{name}.ron")).unwrap()
}

fn file_faces(baked: &Baked, file: &str) -> Vec<Face> {
    let primitives = baked.primitives(file);
    primitives.iter().flat_map(|it| it.faces()).collect()
}

/// All of a terrain's faces, with the level that `choose` gives each tile. The collider is the last.
fn faces(baked: &Baked, choose: impl Fn(u32) -> usize) -> Vec<Face> {
    let mut all = Vec::new();
    for tile in &baked.description.tiles {
        let mut meshes = tile.lods.iter().chain(&tile.collider);
        let mesh = meshes.nth(choose(tile.x + tile.z)).unwrap();
        all.extend(file_faces(baked, &mesh.file));
    }
    all
}

/// Each edge is used as often one way as the other, except on the border of a square world.
#[track_caller]
fn assert_closed(faces: &[Face], side: f32) {
    let mut balances = BTreeMap::<_, (i32, Vec3)>::new();
    for face in faces {
        for [from, to] in [[face[0], face[1]], [face[1], face[2]], [face[2], face[0]]] {
            let lies_on = |line: f32| {
                (from.xz().cmpeq(Vec2::splat(line)) & to.xz().cmpeq(Vec2::splat(line))).any()
            };
            if !lies_on(0.0) && !lies_on(side) {
                let [a, b] = [from, to].map(|end| bits(&(end + 0.0)));
                balances.entry((a.min(b), a.max(b))).or_insert((0, from)).0 += a.cmp(&b) as i32;
            }
        }
    }
    balances.retain(|_, (balance, _)| *balance != 0);
    assert_eq!(balances.into_values().next(), None);
}

/// The height of each face on a vertical line, from the lowest.
fn crossings(faces: &[Face], x: f32, z: f32) -> Vec<f32> {
    let at = Vec2::new(x + 0.013, z + 0.007);
    let height = |face: &Face| {
        let [a, b, c] = face.map(|corner| corner.xz() - at);
        let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let weights = areas / areas.element_sum();
        weights
            .cmpge(Vec3::ZERO)
            .all()
            .then(|| weights.dot(face.map(|it| it.y).into()))
    };
    let mut heights: Vec<f32> = faces.iter().filter_map(height).collect();
    heights.sort_by(f32::total_cmp);
    heights
}

/// The cubic metres between the faces and the plane y = 0.
fn volume(faces: &[Face]) -> f32 {
    let under = |&face: &Face| area_normal(face).y * (face[0] + face[1] + face[2]).y / 6.0;
    faces.iter().map(|face| f64::from(under(face))).sum::<f64>() as f32
}

fn distance([a, b, c]: Face, at: Vec3) -> f32 {
    let normal = area_normal([a, b, c]).normalize_or_zero();
    let sides = [(a, b), (b, c), (c, a)];
    if sides
        .iter()
        .all(|&(from, to)| (to - from).cross(at - from).dot(normal) > 0.0)
    {
        return normal.dot(at - a).abs();
    }
    let to_side = |(from, to): (Vec3, Vec3)| {
        let share = (at - from).dot(to - from) / from.distance_squared(to);
        at.distance(from.lerp(to, share.clamp(0.0, 1.0)))
    };
    sides.map(to_side).into_iter().fold(f32::MAX, f32::min)
}

/// The most that any of some `points` is off `others`, up to 2 m.
fn farthest(points: impl Iterator<Item = Vec3>, others: &[Face]) -> f32 {
    let index = Index::new(
        others
            .iter()
            .map(|&face| (Rect::around(face.map(Vec3::xz)), face)),
    );
    let off = |at: Vec3| {
        let near = index.entries_meeting(Rect::around([at.xz()]).grown(2.0));
        near.map(|(_, face)| distance(face, at)).fold(2.0, f32::min)
    };
    points.map(off).fold(0.0, f32::max)
}

fn refusal(text: &str) -> String {
    if let Err(errors) = SourceFile::new("t.ron", text.as_bytes()).recipe() {
        return errors[0].message.clone();
    }
    let (recipe, inputs) = load(text);
    match prepare(&recipe, &inputs) {
        Err(Failure::Recipe(problem)) => problem.message,
        _ => panic!("it is not refused"),
    }
}

#[test]
fn ground_and_rock_are_closed_at_every_level_and_beside_every_other() {
    let baked = bake(&fixtures()["solids"]);
    for level in 0..3 {
        assert_closed(&faces(&baked, |_| level), 128.0);
    }
    assert_closed(&faces(&baked, |diagonal| diagonal as usize % 2), 128.0);
}

#[test]
fn coarse_cells_and_tunnels_are_closed_too() {
    let baked = bake(&fitting("portal"));
    for level in 0..2 {
        assert_closed(&faces(&baked, |_| level), 512.0);
    }
}

#[test]
fn a_cave_has_its_floor_and_its_size_under_ground_that_stays() {
    let baked = bake(&cliff(GROTTO, "output: (tile: 16, lods: [MaxError(0.05)])"));
    let faces = faces(&baked, |_| 0);
    let [floor, roof, ground] = crossings(&faces, 32.0, 31.0)[..] else {
        panic!("a floor, a roof and the ground");
    };
    assert_near(floor, 0.06, 0.15);
    // Walls stand back by up to 30% of its height.
    assert!((4.8..6.6).contains(&roof), "{roof}");
    assert_eq!(ground, 20.0);
    assert_eq!(crossings(&faces, 28.8, 31.0).len(), 3);
    assert_eq!(crossings(&faces, 39.0, 31.0), [20.0]);
    // It ends closed.
    assert_eq!(crossings(&faces, 16.0, 3.0), [20.0]);
}

#[test]
fn each_level_is_within_its_error_in_space_both_ways() {
    let solids = format!("{GROTTO}, Crags(depth: 2)");
    let lods = "output: (tile: 32, lods: [MaxError(0.001), MaxError(0.3), MaxError(1)])";
    let baked = bake(&cliff(&solids, lods));
    let full = faces(&baked, |_| 0);
    for (level, limit) in [(1, 0.3), (2, 1.0)] {
        let errors = baked
            .description
            .tiles
            .iter()
            .map(|it| it.lods[level].error);
        let stated = errors.fold(0.0, f32::max);
        let coarse = faces(&baked, |_| level);
        assert!(stated <= limit && coarse.len() < full.len() / 3);
        let vertices = full.iter().flatten().copied();
        let missed = farthest(vertices, &coarse);
        assert!(missed <= stated + 0.005, "{missed} at {stated}");
        // Faces are measured at points, between which they may stray a little further.
        let inner = |&[a, b, c]: &Face| [a.midpoint(b), (a + b + c) / 3.0];
        let strayed = farthest(coarse.iter().flat_map(inner), &full);
        assert!(strayed <= 1.1 * stated + 0.1, "{strayed} at {stated}");
    }
}

#[test]
fn a_mesh_adds_its_volume_and_a_cut_one_takes_it() {
    let plain = volume(&faces(&bake(&cliff("", "")), |_| 0));
    for (fields, change) in [
        ("lift: 3", 12.0 * 12.0 * 9.0),
        ("cut: true, lift: -9", -1728.0),
    ] {
        let solid =
            format!(r#"Mesh(path: "cube.obj", at: (30, 18), scale: 6, turn: 25, {fields})"#);
        let baked = bake(&cliff(&solid, "output: (lods: [MaxError(0.01)])"));
        let faces = faces(&baked, |_| 0);
        assert_closed(&faces, 64.0);
        // Voxels bevel its edges.
        assert_near(volume(&faces) - plain, change, 0.03 * f32::abs(change));
    }
}

#[test]
fn an_arch_has_air_under_its_crown() {
    let arch = "Arch(from: (10, 56), to: (50, 56), height: 9, thickness: 4)";
    let baked = bake(&cliff(arch, ""));
    let [ground, underside, top] = crossings(&faces(&baked, |_| 0), 30.0, 56.0)[..] else {
        panic!("the ground and two sides of the crown");
    };
    assert_eq!(ground, 0.0);
    assert_near(underside, 9.0, 1.0);
    assert_near(top, 13.0, 1.0);
}

#[test]
fn crags_overhang_and_leave_walkable_ground_where_it_is() {
    let baked = bake(&cliff(
        "Crags(depth: 3)",
        "output: (lods: [MaxError(0.01)])",
    ));
    let faces = faces(&baked, |_| 0);
    assert!(
        faces
            .iter()
            .any(|&face| area_normal(face).normalize().y < -0.3)
    );
    for x in 1..63 {
        assert_near(crossings(&faces, x as f32, 39.5)[0], 20.0, 0.011);
        assert_near(crossings(&faces, x as f32, 46.5)[0], 0.0, 0.011);
    }
}

#[test]
fn a_cave_is_dark_inside_and_has_its_own_floor() {
    let cave = r#"Cave(points: [(32, 0, 56), (32, 0, 4)], width: 4, height: 3, floor: "sand")"#;
    let materials = r#"materials: [(name: "grass", color: (0, 255, 0)), (name: "sand", color: (255, 0, 0), mask: Value(0)),
        (name: "rock", color: (0, 0, 255), mask: Slope(above: 40))]"#;
    let baked = bake(&cliff(cave, materials));
    let [_, rock] = &baked.primitives("t.glb")[..] else {
        panic!("ground and rock");
    };
    let mut seen = [0, 0];
    for (vertex, at) in rock
        .positions
        .iter()
        .enumerate()
        .filter(|(_, at)| at.z < 20.0)
    {
        let color = rock.colors[vertex];
        assert!(
            color.y == 0.0 && color.element_sum() < 0.15,
            "{color} at {at}"
        );
        if rock.normals[vertex].y > 0.9 {
            seen[0] += usize::from(color.x > 0.1 && color.z == 0.0);
        } else if rock.normals[vertex].y < 0.0 {
            seen[1] += usize::from(color.z > 0.1 && color.x == 0.0);
        }
    }
    assert!(seen[0] > 0 && seen[1] > 0, "{seen:?}");
}

#[test]
fn things_stand_on_a_caves_floor_and_none_hangs_in_its_mouth() {
    let fields = r#"layers: [Prop(name: "chest", at: (32, 30), cave: "grotto"), Prop(name: "post", at: (32, 44))],
        scatter: [(name: "fungus", density: 5000, cave: "grotto"), (name: "tuft", density: 3000)],
        output: (lods: [MaxError(0.1), MaxError(1)])"#;
    let baked = bake(&cliff(GROTTO, fields));
    let levels = [0, 1].map(|level| faces(&baked, |_| level));
    let placed = baked.json("t_scatter.json");
    assert!(placed["fungus"].as_array().unwrap().len() > 50);
    for (name, items) in placed.as_object().unwrap() {
        for item in items.as_array().unwrap() {
            let at: Vec3 = serde_json::from_value::<[f32; 3]>(item["position"].clone())
                .unwrap()
                .into();
            assert!(
                at.y < 0.6 || !matches!(&**name, "fungus" | "chest"),
                "{name} at {at}"
            );
            for (level, faces) in levels.iter().enumerate() {
                let at = at.with_y(item["heights"][level].as_f64().unwrap() as f32);
                assert!(
                    faces.iter().any(|&face| distance(face, at) < 0.002),
                    "{name} at {at}"
                );
            }
        }
    }
}

#[test]
fn the_rock_alone_closes_the_holes_of_a_heightmap() {
    let baked = bake(&cliff(GROTTO, "output: (heightmaps: [R32])"));
    let heights = baked.floats("t_height.r32");
    let holes = crate::support::pixels(&baked.files["t_holes.png"]);
    let corner = |x: usize, z: usize| Vec3::new(x as f32, heights[65 * z + x], z as f32);
    let mut faces = file_faces(&baked, "t_rock.glb");
    for (x, z) in (0..64 * 64).map(|cell| (cell % 64, cell / 64)) {
        if holes[65 * z + x] == 0 {
            let [east, south] = [corner(x + 1, z), corner(x, z + 1)];
            faces.extend([
                [corner(x, z), south, east],
                [corner(x + 1, z + 1), east, south],
            ]);
        }
    }
    assert_closed(&faces, 64.0);
}

#[test]
fn the_sea_fills_a_cave_that_opens_into_it_and_no_other() {
    let cave = "Cave(points: [(32, -2, 56), (32, -2, 10)], width: 8, height: 7)";
    let baked = bake(&cliff(cave, "water: (sea_level: 1)"));
    let water = file_faces(&baked, "t_water.glb");
    assert_eq!(crossings(&water, 35.5, 20.0), [1.0]);
    assert_eq!(crossings(&water, 50.0, 20.0), [0.0; 0]);

    let inland = "Cave(points: [(32, 18, 36), (32, -2, 10), (50, -2, 10)], width: 8, height: 7)";
    let baked = bake(&cliff(inland, "water: (sea_level: 1)"));
    assert_eq!(
        crossings(&file_faces(&baked, "t_water.glb"), 40.0, 10.0),
        [0.0; 0]
    );
}

#[test]
fn checks_measure_the_ground_as_solids_leave_it() {
    let check = "checks: [Gentle(area: Circle(center: (30, 18), radius: 12), max_slope: 5)]";
    let failures = |solids: &str| bake(&cliff(solids, check)).description.failed_checks.len();
    assert_eq!(failures(GROTTO), 0);
    assert_eq!(
        failures(r#"Mesh(path: "cube.obj", at: (30, 18), scale: 3)"#),
        1
    );
}

#[test]
fn a_cave_changes_only_the_jobs_of_its_own_tiles() {
    let jobs = |width: f32| {
        let cave = format!("Cave(points: [(8, 5, 8), (12, 5, 10)], width: {width})");
        let (recipe, inputs) = load(&cliff(&cave, "output: (tile: 32, far_tiles: false)"));
        prepare(&recipe, &inputs).unwrap().jobs().to_vec()
    };
    let changed = jobs(3.0).into_iter().zip(jobs(4.0));
    let changed = changed.filter(|(before, after)| before.fingerprint != after.fingerprint);
    let files: Vec<String> = changed.flat_map(|(job, _)| job.files).collect();
    assert_eq!(files, ["t_x0_z0.glb"]);
}

#[test]
fn a_road_runs_level_into_a_dead_end() {
    let recipe = &fitting("dead_end");
    let baked = bake(recipe);
    for point in &baked.description.ways[0].points {
        assert_near(point[1], 0.0, 0.05);
    }
    let faces = faces(&baked, |_| 0);
    assert_closed(&faces, 256.0);
    assert_eq!(crossings(&faces, 128.0, 122.0).len(), 3);
    assert_eq!(crossings(&faces, 128.0, 116.0), [30.0]);
}

#[test]
fn a_road_passes_over_itself_where_it_has_the_headroom() {
    let recipe = &fitting("flyover");
    let levels_at_crossing = |recipe: &str| {
        let baked = bake(recipe);
        let points = baked.description.ways[0].points.iter();
        let near =
            points.filter(|at| Vec2::new(at[0], at[2]).distance(Vec2::new(106.0, 132.0)) < 6.0);
        let levels: Vec<f32> = near.map(|at| at[1]).collect();
        [levels[0], levels[levels.len() - 1]]
    };
    let [under, over] = levels_at_crossing(recipe);
    assert!(under < 3.0 && over > 7.0, "{under} and {over}");
    assert!(heights(recipe).at([106, 132].into()) < 3.0);
    let [first, second] = levels_at_crossing(&recipe.replace("bridge_above: 3,", ""));
    assert_near(first, second, 0.01);
}

#[test]
fn what_cannot_be_made_is_refused_with_its_cause() {
    let huge = "Cave(points: [(0, 0, 0), (9000, 0, 0)], width: 200, height: 200)";
    let stray = r#"layers: [Prop(name: "a", at: (50, 30), cave: "grotto")]"#;
    let misspelt = r#"scatter: [(name: "a", density: 9, cave: "groto")]"#;
    for (solids, fields, cause) in [
        (huge, "", "takes about 360000000 m³"),
        (
            "Cave(points: [(0, 0, 0), (2, 30, 0)])",
            "",
            "30.0 m higher or lower",
        ),
        (
            r#"Mesh(path: "cube.obj", at: (9, 9), scale: 400)"#,
            "",
            "800.0 m across",
        ),
        (
            r#"Mesh(path: "tiles.ron", at: (9, 9))"#,
            "",
            "no `Mesh` recipe",
        ),
        (GROTTO, stray, "`grotto` has no floor here"),
        (GROTTO, misspelt, "no cave called `groto`"),
    ] {
        let message = refusal(&cliff(solids, fields));
        assert!(message.contains(cause), "{message}");
    }
}
