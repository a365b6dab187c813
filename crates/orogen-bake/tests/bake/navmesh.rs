//! The navmesh's files, and `Reachable` on it. `conformance/navmesh.js` compares its paths with Recast's.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::support::{Baked, area_normal, assert_near, bake, bits, load, prepare};

type Face = [Vec3; 3];

fn plain(fields: &str) -> String {
    format!(
        "Grid(size: (128, 128), control: Heights([[5, 5], [5, 5]]), levels: 7, {fields}
            output: (tile: 32, lods: [MaxError(0.1)], navmesh: (radius: 0.5)))"
    )
}

const GORGE: &str =
    "Raise(height: -12, mask: Rectangle(center: (64, 64), size: (20, 400), blend: 3))";
const BRIDGE: &str = "Road(points: [(10, 50), (118, 50)], width: 6, bridge_above: 3)";

/// Each face, with the name of its area.
fn faces(baked: &Baked) -> Vec<(Face, String)> {
    let mut all = Vec::new();
    let files = baked
        .description
        .data
        .iter()
        .filter(|it| it.kind == "navmesh");
    for data in files.filter(|it| it.triangles != Some(0)) {
        let glb = gltf::Gltf::from_slice(&baked.files[&data.file]).unwrap();
        let primitives = glb.meshes().next().unwrap().primitives();
        for (primitive, model) in primitives.zip(baked.primitives(&data.file)) {
            let area = primitive.material().name().unwrap();
            all.extend(model.faces().map(|face| (face, area.to_owned())));
        }
    }
    all
}

/// The whole metres of height and the area of each storey at a place, from the lowest.
fn storeys(faces: &[(Face, String)], x: f32, z: f32) -> Vec<(i32, &str)> {
    let at = Vec2::new(x + 0.013, z + 0.007);
    let mut found = Vec::new();
    for (face, area) in faces {
        let [a, b, c] = face.map(|corner| corner.xz() - at);
        let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let weights = areas / areas.element_sum();
        if weights.min_element() >= 0.0 {
            found.push((
                weights.dot(face.map(|it| it.y).into()).round() as i32,
                &**area,
            ));
        }
    }
    found.sort_unstable();
    found
}

/// The edges that only one face has.
fn rim(faces: &[(Face, String)]) -> Vec<[Vec3; 2]> {
    let mut edges = BTreeMap::new();
    for ([a, b, c], _) in faces {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if edges.remove(&(bits(to), bits(from))).is_none() {
                edges.insert((bits(from), bits(to)), [*from, *to]);
            }
        }
    }
    edges.into_values().collect()
}

#[test]
fn rolling_ground_is_one_piece_of_few_triangles_that_keeps_its_radius_from_the_border() {
    let faces = faces(&bake(&plain(
        "layers: [Noise(wavelength: 60, amplitude: 2, octaves: 2)],",
    )));
    let area: f32 = faces.iter().map(|it| area_normal(it.0).y / 2.0).sum();
    assert_near(area, 127.0 * 127.0, 1.0);
    assert!(faces.len() < 600, "{}", faces.len());
    for end in rim(&faces).into_iter().flatten() {
        assert_near((end.xz() - 64.0).abs().max_element(), 63.5, 1e-3);
    }
}

#[test]
fn a_bridge_and_a_cave_are_storeys_and_cliffs_are_left_out() {
    let cave = "solids: [Cave(points: [(64, -7, 100), (110, -7, 100)])],";
    let faces = faces(&bake(&plain(&format!(
        "layers: [{GORGE}, {BRIDGE}], {cave}"
    ))));
    assert_eq!(storeys(&faces, 57.0, 50.0), [(-7, "ground"), (5, "road")]);
    assert_eq!(
        storeys(&faces, 100.0, 100.0),
        [(-7, "ground"), (5, "ground")]
    );
    assert_eq!(storeys(&faces, 20.0, 50.0), [(5, "road")]);
    assert_eq!(storeys(&faces, 52.5, 20.0), []);
}

#[test]
fn deep_water_is_left_out_and_shallows_are_marked() {
    let recipe =
        plain("water: (sea_level: 0),").replace("[[5, 5], [5, 5]]", "[[-6.4, 6.4], [-6.4, 6.4]]");
    let faces = faces(&bake(&recipe));
    // The shore is at x = 64, and the water 0.5 m deep at x = 59.
    assert_eq!(storeys(&faces, 58.9, 70.0), []);
    assert_eq!(storeys(&faces, 61.0, 70.0), [(0, "shallows")]);
    assert_eq!(storeys(&faces, 66.0, 70.0), [(0, "ground")]);
}

#[test]
fn it_keeps_its_radius_from_a_prop_on_a_seam() {
    let house = r#"layers: [Prop(name: "a", model: House, at: (64, 64), turn: 20)],"#;
    let faces = faces(&bake(&plain(house)));
    let rim = rim(&faces);
    let near = rim
        .iter()
        .filter(|[from, _]| from.y < 6.0 && from.xz().distance(Vec2::splat(64.0)) < 20.0);
    let gaps: Vec<f32> = near
        .flat_map(|[from, to]| [0.0, 0.5].map(|share| from.lerp(*to, share)))
        .map(|at| Vec2::from_angle(-20_f32.to_radians()).rotate(at.xz() - 64.0))
        .map(|own| (own.abs() - Vec2::new(4.5, 3.0)).max(Vec2::ZERO).length())
        .collect();
    // Its walls are 9 by 6 m, and a cell is 0.25 m across.
    assert!(
        gaps.len() >= 8 && gaps.iter().all(|gap| (0.35..1.25).contains(gap)),
        "{gaps:?}"
    );
}

#[test]
fn reachable_walks_on_it() {
    let failures = |layers: &str| {
        let check = "checks: [Reachable(from: (10, 80), to: (118, 80))],";
        bake(&plain(&format!("layers: [{layers}], {check}")))
            .description
            .failed_checks
    };
    assert_eq!(failures(&format!("{GORGE}, {BRIDGE}")), []);
    let fence = r#"Row(name: "fence", model: Fence, points: [(90, 0), (90, 128)])"#;
    for layers in [GORGE, fence] {
        assert!(
            failures(layers)[0]
                .message
                .starts_with("the navmesh has no way")
        );
    }
}

#[test]
fn a_prop_that_moves_rebuilds_only_the_navmesh_near_it() {
    let jobs = |x: f32| {
        let prop = format!(r#"layers: [Prop(name: "a", model: Boulder, at: ({x}, 16))],"#);
        let (recipe, inputs) = load(&plain(&prop));
        prepare(&recipe, &inputs).unwrap().jobs().to_vec()
    };
    let both = jobs(14.0).into_iter().zip(jobs(18.0));
    let changed = both.filter(|(before, after)| before.fingerprint != after.fingerprint);
    let files = changed.flat_map(|(job, _)| job.files);
    let tiles: Vec<String> = files.filter(|file| file.ends_with("_nav.glb")).collect();
    assert!(
        tiles.contains(&"t_x0_z0_nav.glb".into()) && tiles.len() <= 4,
        "{tiles:?}"
    );
}
