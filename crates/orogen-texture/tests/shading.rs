//! Holds `fixtures/shading` to the reference, so that shaders can be tested against that folder.
//!
//! After a change of the shading, `OROGEN_REPIN=1` writes `expected.json` anew. Then
//! `conformance/shading.js` fails until the live view's shaders have followed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use glam::Vec3;
use orogen_texture::{
    GroundLayer, GroundPoint, GroundShader, MappedPoint, Shaded, TextureSet, WaterPoint,
    decode_image, shade_water, to_linear,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The fixture has five decimals.
const TOLERANCE: f32 = 2e-5;

/// For each kind of point, a row of numbers for each one.
type Results = BTreeMap<String, Vec<Vec<f32>>>;

fn fixture(file: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    root.join("fixtures/shading").join(file)
}

fn read<T: DeserializeOwned>(file: &str) -> T {
    serde_json::from_slice(&fs::read(fixture(file)).unwrap()).unwrap()
}

fn field<T: DeserializeOwned>(object: &Value, name: &str) -> T {
    serde_json::from_value(object[name].clone()).unwrap()
}

fn textures(surface: &Value) -> Arc<TextureSet> {
    let file = |name| fs::read(fixture(&field::<String>(surface, name))).unwrap();
    let image = |name| decode_image(&file(name)).unwrap();
    Arc::new(TextureSet {
        size: field(surface, "size"),
        color: image("color"),
        normal: image("normal"),
        height_roughness: image("height_roughness"),
        mean: field(surface, "mean"),
        is_regular: field(surface, "regular"),
    })
}

fn shader(inputs: &Value) -> GroundShader {
    let surfaces: Vec<Value> = field(inputs, "surfaces");
    let layer = |material: &Value| {
        let surface = surfaces.iter().find(|it| it["name"] == material["surface"]);
        GroundLayer {
            color: Vec3::from(field::<[u8; 3]>(material, "color").map(to_linear)),
            textures: surface.map(textures),
        }
    };
    let materials: Vec<Value> = field(inputs, "materials");
    GroundShader::new(&Vec::from_iter(materials.iter().map(layer)))
}

fn row(shaded: Shaded) -> Vec<f32> {
    let albedo = shaded.albedo.extend(shaded.roughness);
    [albedo.as_ref().as_slice(), shaded.normal.as_ref()].concat()
}

fn ground(shader: &GroundShader, point: &Value) -> Vec<f32> {
    row(shader.shade(&GroundPoint {
        position: field(point, "position"),
        normal: field(point, "normal"),
        weights: &field::<Vec<f32>>(point, "weights"),
        baked: field(point, "baked"),
        footprint: field(point, "footprint"),
    }))
}

fn road(shader: &GroundShader, point: &Value) -> Vec<f32> {
    let mapped = MappedPoint {
        uv: field(point, "uv"),
        normal: field(point, "normal"),
        axes: field(point, "axes"),
        footprint: field(point, "footprint"),
    };
    row(shader.shade_mapped(field(point, "material"), &mapped))
}

fn water(point: &Value) -> Vec<f32> {
    let water = shade_water(&WaterPoint {
        position: field(point, "position"),
        normal: field(point, "normal"),
        flow: field(point, "flow"),
        speed: field(point, "speed"),
        depth: field(point, "depth"),
        footprint: field(point, "footprint"),
        time: field(point, "time"),
    });
    let surface = row(Shaded {
        albedo: water.albedo,
        normal: water.normal,
        roughness: water.roughness,
    });
    [surface, vec![water.opacity, water.foam]].concat()
}

fn results() -> Results {
    let inputs: Value = read("points.json");
    let shader = shader(&inputs);
    let rows = |kind: &str, shade: &dyn Fn(&Value) -> Vec<f32>| {
        let points: Vec<Value> = field(&inputs, kind);
        (kind.to_owned(), points.iter().map(shade).collect())
    };
    Results::from([
        rows("ground", &|point| ground(&shader, point)),
        rows("roads", &|point| road(&shader, point)),
        rows("water", &water),
    ])
}

/// JSON with a line for each point.
fn to_text(results: &Results) -> String {
    let list = |(kind, rows): (&String, &Vec<Vec<f32>>)| {
        let lines = Vec::from_iter(rows.iter().map(|row| format!("    {row:.5?}")));
        format!("  \"{kind}\": [\n{}\n  ]", lines.join(",\n"))
    };
    let lists = Vec::from_iter(results.iter().map(list));
    format!("{{\n{}\n}}\n", lists.join(",\n"))
}

#[test]
fn the_reference_gives_the_values_of_the_fixture() {
    let results = results();
    if env::var_os("OROGEN_REPIN").is_some() {
        fs::write(fixture("expected.json"), to_text(&results)).unwrap();
    }
    let expected: Results = read("expected.json");
    for (kind, rows) in &results {
        assert_eq!(rows.len(), expected[kind].len(), "{kind}");
        for (number, (row, wanted)) in rows.iter().zip(&expected[kind]).enumerate() {
            let is_near = |(a, b): (&f32, &f32)| (a - b).abs() < TOLERANCE;
            let agrees = row.len() == wanted.len() && row.iter().zip(wanted).all(is_near);
            assert!(agrees, "{kind} {number}: {row:?} is not {wanted:?}");
        }
    }
}
