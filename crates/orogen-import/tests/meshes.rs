//! Base meshes, as modelling tools save them.

use glam::Vec3;
use orogen_import::Fault;
use orogen_import::mesh::{MeshFile, Up, companions, read};

const SQUARE: &str = "v 0 0 0\nv 0 0 1\nv 1.5 0 1\nv 1.5 0 0\nf 1 2 3 4\n";
/// One triangle that faces up, as two primitives under a mirrored child of a moved node.
const SCENE: &str = r#"{
    "asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}],
    "nodes": [{"translation": [0, 5, 0], "children": [1]}, {"mesh": 0, "scale": [-2, 1, 1]}],
    "meshes": [{"primitives": [
        {"attributes": {"POSITION": 0}},
        {"attributes": {"POSITION": 0}, "mode": 5}
    ]}],
    "accessors": [{
        "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
        "min": [0, 0, 0], "max": [1, 0, 1]
    }],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36, "uri": "a%20b.bin"}]
}"#;

fn faces(path: &str, up: Up, text: &str) -> Result<Vec<[Vec3; 3]>, Fault> {
    let buffer = [0f32, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0]
        .map(f32::to_le_bytes)
        .concat();
    let file = MeshFile {
        path: path.into(),
        up,
    };
    let faces = read(&file, text.as_bytes(), &|_| &buffer)?.faces;
    Ok(faces
        .iter()
        .map(|face| face.map(|corner| corner.position))
        .collect())
}

fn upward_areas(faces: &[[Vec3; 3]]) -> Vec<f32> {
    faces
        .iter()
        .map(|&[a, b, c]| (b - a).cross(c - a).y / 2.0)
        .collect()
}

#[test]
fn an_obj_reads_the_same_however_it_is_saved() {
    let clean = faces("t.obj", Up::Y, SQUARE).unwrap();
    assert_eq!(upward_areas(&clean), [0.75; 2]);
    let saved = [
        format!(
            "\u{feff}My level\r\n\r\nmtllib gone.mtl\r\nusemtl grass\r\n{}",
            SQUARE.replace('\n', " # note\r\n")
        ),
        SQUARE.to_uppercase().replace('.', ",").replace('\n', "\r"),
        SQUARE.replace("f 1 2 3 4", "o a\nf -4 -3 \\\n-2\no b\nf 1 3 4\nl 1 2"),
    ];
    for text in &saved {
        assert_eq!(faces("t.OBJ", Up::Y, text).as_ref(), Ok(&clean), "{text}");
    }
    let z_up = "v 0 0 0\nv 0 -1 0\nv 1.5 -1 0\nv 1.5 0 0\nf 1 2 3 4";
    assert_eq!(faces("t.obj", Up::Z, z_up), Ok(clean));
}

#[test]
fn a_concave_polygon_is_covered_once() {
    let ell = "v 2 0 1\nv 2 0 0\nv 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 1\nf 1 2 3 4 5 6";
    let areas = upward_areas(&faces("t.obj", Up::Y, ell).unwrap());
    assert!(
        areas.iter().all(|&area| area > 0.0) && areas.iter().sum::<f32>() == 3.0,
        "{areas:?}"
    );
}

#[test]
fn gltf_nodes_place_their_primitives_and_a_mirror_keeps_them_facing_up() {
    assert_eq!(
        companions("maps/t.gltf", || Some(SCENE.into())),
        ["maps/a b.bin"]
    );
    let found = faces("t.gltf", Up::Y, SCENE).unwrap();
    assert_eq!(upward_areas(&found), [1.0; 2]);
    assert!(found[0].contains(&Vec3::new(-2.0, 5.0, 0.0)));
}

#[test]
fn a_texture_coordinate_may_have_one_number() {
    let text = "v 0 0 0\nv 0 0 1\nv 1 0 0\nvt 0.25\nvt 0.5 0.75\nvt 1 1 1\nf 1/1 2/2 3/3";
    let file = MeshFile {
        path: "t.obj".into(),
        up: Up::Y,
    };
    let model = read(&file, text.as_bytes(), &|_| &[]).unwrap();
    let uvs = model.faces[0].map(|corner| corner.uv.unwrap().to_array());
    assert_eq!(uvs, [[0.25, 1.0], [0.5, 0.25], [1.0, 0.0]]);
    assert!(faces("t.obj", Up::Y, &text.replace("vt 0.25", "vt")).is_err());
}

#[test]
fn an_obj_at_map_coordinates_is_recentred_and_keeps_its_heights() {
    let text = "v -13000000.13 5000000.01 812.5\nv -12999999.93 5000000.01 812.5 1 0 0\n\
                v -13000000.13 5000000.11 813\nf 1 2 3";
    let expected = [
        [-0.13, 812.5, -0.01],
        [0.07, 812.5, -0.01],
        [-0.13, 813.0, -0.11],
    ];
    let found = faces("t.obj", Up::Z, text).unwrap()[0];
    for (found, expected) in found.into_iter().zip(expected) {
        assert!(found.abs_diff_eq(expected.into(), 1e-6), "{found}");
    }
}

#[test]
fn a_far_gltf_node_keeps_every_digit_of_its_place() {
    let translation = r#""translation": [500000.13, 5, -5000000.13]"#;
    let matrix = r#""matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 500000.13,5,-5000000.13,1]"#;
    for far in [translation, matrix] {
        let scene = SCENE.replace(r#""translation": [0, 5, 0]"#, far);
        let first = faces("t.gltf", Up::Y, &scene).unwrap()[0][0];
        assert!(
            first.abs_diff_eq(Vec3::new(1.13, 5.0, -0.13), 1e-6),
            "{first}"
        );
    }
}

#[test]
fn a_mesh_stays_where_it_is_if_it_is_near_or_larger_than_its_distance() {
    for (west, east) in [(30_000.0, 30_001.0), (40_000.0, 100_000.0), (-9e5, 9e5)] {
        let text = format!("v {west} 0 0\nv {west} 0 1\nv {east} 0 0\nf 1 2 3");
        let [first, _, last] = faces("t.obj", Up::Y, &text).unwrap()[0];
        assert_eq!([first.x, last.x], [west, east]);
    }
}

#[test]
fn damaged_meshes_are_refused() {
    let edits = [
        ("\"POSITION\": 0}},", "\"POSITION\": 7}},"),
        ("\"count\": 3", "\"count\": 4000000000"),
        ("\"count\": 3", "\"count\": 0"),
        ("VEC3", "VEC2"),
        ("\"mesh\": 0", "\"children\": [0]"),
    ];
    for (from, to) in edits {
        assert!(
            faces("t.gltf", Up::Y, &SCENE.replace(from, to)).is_err(),
            "{to}"
        );
    }
    assert!(faces("t.glb", Up::Y, "glTF\x02\0\0\0\x01\0\0\0").is_err());
    for text in [
        "v 0 0 0\nf 1 2 3",
        "v 0 0\n",
        "v nan 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3",
    ] {
        assert!(faces("t.obj", Up::Y, text).is_err(), "{text}");
    }
}
