//! The level as one file, read by another crate's glTF reader.

use std::collections::BTreeMap;

use glam::{Mat4, Vec3, Vec3Swizzles};
use gltf::{Gltf, Node};

use crate::support::{Baked, area_normal, assert_near, bake, bits};

const DRESSING: &str = r#"
    water: (sea_level: 1),
    layers: [
        Road(name: "lane", points: [(4, 50), (60, 52)], width: 3, surface: Cobbles),
        Prop(name: "inn", model: House, at: (40, 36), turn: 90),
        Prop(name: "spawn", at: (10, 40)),
    ],
    materials: [
        (name: "meadow", surface: Grass),
        (name: "yard", surface: Dirt, mask: Circle(center: (32, 20), radius: 8)),
        (name: "paint", color: (200, 0, 0), mask: Circle(center: (52, 12), radius: 4)),
    ],
    scatter: [(name: "wood", model: Conifer, density: 100, scale: (0.5, 1))],
"#;

#[test]
fn a_scene_needs_no_extension_and_no_other_file() {
    let scene = scene(&level(DRESSING, "quantize: true, compress: true"));
    assert_eq!(scene.extensions_used().count(), 0);
    assert!(scene.images().count() > 0);
    for image in scene.images() {
        assert!(matches!(image.source(), gltf::image::Source::View { .. }));
    }
    let roots: Vec<_> = scene.default_scene().unwrap().nodes().collect();
    let mut names: Vec<&str> = roots.iter().filter_map(Node::name).collect();
    names.sort_unstable();
    assert_eq!(names, ["ground", "inn", "roads", "spawn", "water", "wood"]);
}

#[test]
fn its_ground_is_the_finest_level_without_a_crack() {
    let baked = level(DRESSING, "");
    let faces: Vec<[Vec3; 3]> = faces(&scene(&baked), "ground")
        .into_values()
        .flatten()
        .collect();
    let tiles = baked.description.tiles.iter();
    let models: Vec<_> = tiles.map(|tile| baked.model(&tile.lods[0].file)).collect();
    let finest: Vec<[Vec3; 3]> = models.iter().flat_map(|model| model.faces()).collect();
    assert!(faces.len() > finest.len());
    assert_near(volume(&faces), volume(&finest), 1e-4 * volume(&finest));

    // Every edge but those of the border is passed once in each direction.
    let mut passes = BTreeMap::new();
    for [a, b, c] in faces {
        for [from, to] in [[a, b], [b, c], [c, a]] {
            let middle = from.midpoint(to).xz();
            if middle.min_element() > 0.0 && middle.max_element() < 64.0 {
                let [from, to] = [from, to].map(|end| bits(&(1024.0 * end).round().with_y(0.0)));
                *passes.entry([from.min(to), from.max(to)]).or_insert(0) +=
                    if from < to { 1 } else { -1 };
            }
        }
    }
    assert!(passes.values().all(|&sum| sum == 0));
}

#[test]
fn each_material_covers_the_ground_that_it_is_painted_on() {
    let by_material = faces(&scene(&level(DRESSING, "")), "ground");
    for (material, radius) in [("yard", 8.0), ("paint", 4.0)] {
        let areas = by_material[material]
            .iter()
            .map(|&face| area_normal(face).y / 2.0);
        let circle = std::f32::consts::PI * radius * radius;
        assert_near(areas.sum(), circle, 0.1 * circle);
    }
}

#[test]
fn its_placements_are_those_of_the_tiles() {
    let baked = level(DRESSING, "");
    let scene = scene(&baked);
    for name in ["wood", "inn", "spawn"] {
        let lists = baked
            .files
            .keys()
            .filter(|file| file.ends_with("scatter.json"));
        let listed = lists.filter_map(|file| baked.json(file)[name].as_array().cloned());
        let position =
            |placement: serde_json::Value| serde_json::from_value(placement["position"].clone());
        let mut listed: Vec<[f32; 3]> = listed.flatten().map(|it| position(it).unwrap()).collect();
        let nodes = group(&scene, name).children();
        let mut placed: Vec<[f32; 3]> = nodes.map(|node| node.transform().decomposed().0).collect();
        for positions in [&mut listed, &mut placed] {
            positions.sort_by(|one, other| one.partial_cmp(other).unwrap());
        }
        assert_eq!(placed, listed, "{name}");
    }
    let only = |name| group(&scene, name).children().next().unwrap();
    assert!(only("spawn").mesh().is_none());
    let front = Mat4::from_cols_array_2d(&only("inn").transform().matrix()).z_axis;
    assert!(front.truncate().abs_diff_eq(Vec3::NEG_X, 1e-6));
}

#[test]
fn ground_without_surfaces_keeps_its_own_colouring() {
    let materials = r#"materials: [(name: "a", color: (9, 99, 9))],"#;
    let scene = scene(&level(materials, "color: Baked"));
    assert_eq!(scene.images().count(), 4);
}

#[test]
fn ground_that_is_all_hole_still_gives_a_scene() {
    let scene = scene(&level("holes: [Value(1)],", ""));
    assert_eq!(scene.default_scene().unwrap().nodes().count(), 1);
}

/// 65² samples in four tiles, sloping up from the north-west.
fn level(fields: &str, output: &str) -> Baked {
    bake(&format!(
        "Grid(
            size: (64, 64), control: Heights([[0, 4], [5, 7]]), levels: 6, displace: (amplitude: 0.5), {fields}
            output: (tile: 32, lods: [MaxError(0.1), MaxError(1)], scene: true, {output}),
        )"
    ))
}

fn scene(baked: &Baked) -> Gltf {
    Gltf::from_slice(&baked.files["t_scene.glb"]).unwrap()
}

fn group<'a>(scene: &'a Gltf, name: &str) -> Node<'a> {
    scene
        .nodes()
        .find(|node| node.name() == Some(name))
        .unwrap()
}

/// The triangles of a group's nodes in world coordinates, by the names of their materials.
fn faces(scene: &Gltf, name: &str) -> BTreeMap<String, Vec<[Vec3; 3]>> {
    let mut faces = BTreeMap::<String, Vec<_>>::new();
    for node in group(scene, name).children() {
        let origin = Vec3::from(node.transform().decomposed().0);
        for primitive in node.mesh().unwrap().primitives() {
            let reader = primitive.reader(|_| scene.blob.as_deref());
            let positions: Vec<[f32; 3]> = reader.read_positions().unwrap().collect();
            let indices = reader.read_indices().unwrap().into_u32();
            let corners: Vec<Vec3> = indices
                .map(|at| origin + Vec3::from(positions[at as usize]))
                .collect();
            let material = primitive.material().name().unwrap().to_owned();
            faces
                .entry(material)
                .or_default()
                .extend(corners.as_chunks().0);
        }
    }
    faces
}

/// The volume between some ground and the height 0.
fn volume(faces: &[[Vec3; 3]]) -> f32 {
    let prism = |&[a, b, c]: &[Vec3; 3]| f64::from(area_normal([a, b, c]).y * (a + b + c).y / 6.0);
    faces.iter().map(prism).sum::<f64>() as f32
}
