//! Holds the shaders to the Rust reference, through `fixtures/shading`. A generated fragment shader
//! shades one point in each row of a small picture.

#[path = "../../examples/common/studio.rs"]
mod studio;

use std::fs;
use std::path::Path;

use bevy::asset::uuid_handle;
use bevy::camera::{Hdr, RenderTarget};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, TextureFormat};
use bevy::shader::ShaderRef;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::surfaces::{Arrays, Layer};
use super::{Ground, GroundMaterial, Palette};
use crate::OrogenPlugin;
use crate::content::Texels;
use crate::error::Error;
use crate::manifest::{Description, NamedColor, Surface, TerrainMaterial};
use crate::piece::GroundMaps;
use crate::source::Source;
use crate::tree::Node;
use crate::viewers::point;

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/shading");
const SHADER: Handle<Shader> = uuid_handle!("0c4e9b57-31d2-4a86-b1f0-6d83a7c5e214");
/// A point's nine values lie in so many pixels, as `0.5 + 0.5 * value`.
const PIXELS: u32 = 3;
/// A GPU keeps mipmaps in 8 bits, and may choose their level a little otherwise.
const TEXTURE_TOLERANCE: f32 = 0.02;
/// The picture has 16-bit floats.
const WATER_TOLERANCE: f32 = 0.003;
/// The metres from the origin at which a 32-bit float has steps of 8 mm.
const FAR: f32 = 65_536.0;

const PROBE: &str = "
#import bevy_orogen::{
    blend::{Mixture, paints, shade_ground},
    ripples::{WaterPoint, shade_water},
    surface::{Pixel, Plane, Shaded, shade_mapped},
}

fn square(normal: vec3<f32>, footprint: f32) -> Pixel {
    let across = normalize(cross(normal, vec3(0.0, 0.0, 1.0)));
    return Pixel(normal, footprint * across, footprint * cross(normal, across));
}

fn listed(shaded: Shaded, opacity: f32, foam: f32) -> mat3x3<f32> {
    return mat3x3(shaded.albedo, vec3(shaded.roughness, shaded.normal.xy), vec3(shaded.normal.z, opacity, foam));
}

@fragment
fn fragment(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
    var kind = 0;
    var position: vec3<f32>;
    var origin: vec3<f32>;
    var pixel: Pixel;
    var mixture = Mixture(array<vec4<f32>, 8>(), 8);
    var baked: vec3<f32>;
    var paint = 0;
    var plane: Plane;
    var sea: WaterPoint;
    switch i32(at.y) {
        CASES
        default: {}
    }
    var values: mat3x3<f32>;
    if kind == 0 {
        values = listed(shade_ground(position, origin, pixel, mixture, baked), 0.0, 0.0);
    } else if kind == 1 {
        values = listed(shade_mapped(paints[paint].surface, paints[paint].color, pixel, plane), 0.0, 0.0);
    } else {
        let water = shade_water(sea);
        values = listed(Shaded(water.albedo, water.normal, water.roughness), water.opacity, water.foam);
    }
    return vec4(0.5 + 0.5 * values[i32(at.x)], 1.0);
}";

type Probed = ExtendedMaterial<GroundMaterial, Probe>;

#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct Probe {}

impl MaterialExtension for Probe {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

#[test]
fn the_shaders_give_what_the_reference_does_also_far_from_the_origin() {
    let [points, expected] = ["points.json", "expected.json"]
        .map(|name| serde_json::from_slice::<Value>(&fixture(name)).unwrap());
    let mut cases = Vec::new();
    let mut rows = Vec::new();
    let kinds = [
        ("ground", ground as fn(&Value) -> String, TEXTURE_TOLERANCE),
        ("roads", road, TEXTURE_TOLERANCE),
        ("water", water, WATER_TOLERANCE),
    ];
    for (kind, case, tolerance) in kinds {
        cases.extend(list(&points[kind]).iter().map(case));
        let numbered = list(&expected[kind]).iter().enumerate();
        rows.extend(
            numbered
                .map(|(index, row)| (format!("{kind} {index}"), read::<Vec<f32>>(row), tolerance)),
        );
    }
    assert_eq!(cases.len(), rows.len());
    let steps = (0..4).map(|step| level_meadow(vec3(1.0 + step as f32 * 0.002, 0.0, 1.0)));
    cases.extend(steps);

    let found = shade(&points, &cases);
    for ((what, expected, tolerance), found) in rows.iter().zip(&found) {
        let is_close = expected
            .iter()
            .zip(found)
            .all(|(a, b)| (a - b).abs() < *tolerance);
        assert!(is_close, "{what}: {found:?}, not {expected:?}");
    }
    for pair in found[rows.len()..].windows(2) {
        assert_ne!(pair[0], pair[1], "2 mm make no difference at 65 km");
    }
}

/// From an origin of its own, as a tile's points are.
fn ground(point: &Value) -> String {
    let position = Vec3::from_array(read(&point["position"]));
    let origin = (position / 128.0).floor() * 128.0;
    let mut weights: Vec<f32> = read(&point["weights"]);
    weights.resize(8, 0.0);
    format!(
        "position = {}; origin = {}; pixel = {}; baked = {}; mixture.weights[0] = {}; mixture.weights[1] = {};",
        vector(&(position - origin).to_array()),
        vector(&origin.to_array()),
        pixel(point),
        literal(&point["baked"]),
        vector(&weights[..4]),
        vector(&weights[4..]),
    )
}

fn level_meadow(position: Vec3) -> String {
    format!(
        "position = {}; origin = {}; pixel = square(vec3(0.0, 1.0, 0.0), 0.001); baked = vec3(0.2); mixture.weights[0].x = 1.0;",
        vector(&position.to_array()),
        vector(&[FAR, 0.0, FAR]),
    )
}

fn road(point: &Value) -> String {
    let [uv, u, v] = [&point["uv"], &point["axes"][0], &point["axes"][1]].map(literal);
    let (paint, pixel) = (&point["material"], pixel(point));
    format!("kind = 1; paint = {paint}; pixel = {pixel}; plane = Plane({uv}, vec2(0.0), {u}, {v});")
}

fn water(point: &Value) -> String {
    let position = Vec3::from_array(read(&point["position"])).xz();
    let origin = (position / 64.0).floor() * 64.0;
    let [position, origin] = [position - origin, origin].map(|it| vector(&it.to_array()));
    let rest =
        ["normal", "flow", "speed", "depth", "footprint", "time"].map(|name| literal(&point[name]));
    format!(
        "kind = 2; sea = WaterPoint({position}, {origin}, {});",
        rest.join(", ")
    )
}

fn pixel(point: &Value) -> String {
    format!(
        "square({}, {})",
        literal(&point["normal"]),
        literal(&point["footprint"])
    )
}

/// A number or a vector, in WGSL.
fn literal(value: &Value) -> String {
    match value.as_f64() {
        Some(number) => format!("{number:?}"),
        None => vector(&read::<Vec<f32>>(value)),
    }
}

fn vector(parts: &[f32]) -> String {
    let texts: Vec<_> = parts.iter().map(|part| format!("{part:?}")).collect();
    format!("vec{}({})", parts.len(), texts.join(", "))
}

/// The values of each case.
fn shade(points: &Value, cases: &[String]) -> Vec<Vec<f32>> {
    let mut app = studio::app(default());
    app.add_plugins((OrogenPlugin, MaterialPlugin::<Probed>::default()));
    let size = uvec2(PIXELS, cases.len() as u32);
    let target = studio::start(&mut app, size, TextureFormat::Rgba16Float);

    let world = app.world_mut();
    let numbered = cases.iter().enumerate();
    let cases: Vec<_> = numbered
        .map(|(row, case)| format!("case {row}: {{ {case} }}"))
        .collect();
    let shader = Shader::from_wgsl(PROBE.replace("CASES", &cases.join("\n")), "probe.wgsl");
    world
        .resource_mut::<Assets<Shader>>()
        .insert(&SHADER, shader)
        .unwrap();
    let maps = GroundMaps {
        color: default(),
        weights: None,
        layers: 0,
        rock_materials: None,
        area: default(),
    };
    let base = Ground::material(default(), &maps, Vec3::ZERO, &palette(points, world));
    let material: Handle<Probed> = world.add_asset(ExtendedMaterial {
        base,
        extension: Probe {},
    });
    let mesh: Handle<Mesh> = world.add_asset(Mesh::from(Rectangle::from_length(1000.0)));
    world.spawn((
        Mesh3d(mesh),
        MeshMaterial3d(material),
        Transform::from_xyz(0.0, 0.0, -1.0),
    ));
    let untouched = (Hdr, Tonemapping::None, DebandDither::Disabled, Msaa::Off);
    let camera = world
        .spawn((
            Camera3d::default(),
            RenderTarget::from(target.clone()),
            untouched,
        ))
        .id();
    // The shaders load in the first frames.
    (0..30).for_each(|_| app.update());

    let picture = studio::screenshot(&mut app, camera, &target);
    let values = |column, row| {
        picture
            .get_color_at(column, row)
            .unwrap()
            .to_linear()
            .to_f32_array_no_alpha()
    };
    let row = |row| {
        (0..PIXELS)
            .flat_map(|column| values(column, row))
            .map(|it| 2.0 * it - 1.0)
            .collect()
    };
    (0..size.y).map(row).collect()
}

fn palette(points: &Value, world: &World) -> Palette {
    let material = |listed: &Value| TerrainMaterial {
        named_color: NamedColor {
            name: read(&listed["name"]),
            color: read(&listed["color"]),
        },
        surface: read(&listed["surface"]),
        texture: None,
    };
    let surface = |listed: &Value| Surface {
        name: read(&listed["name"]),
        size: read(&listed["size"]),
        resolution: UVec2::from_array(read(&listed["resolution"])),
        mean: read(&listed["mean"]),
        is_regular: read(&listed["regular"]),
        images: Source::computed("", (), |_| Err(Error::Damaged)),
    };
    let layer = |listed: &Value| {
        let image = |kind| Texels::decode(&fixture(&read::<String>(&listed[kind]))).unwrap();
        let images = ["color", "normal", "height_roughness"].map(image);
        Layer::new(
            &read::<String>(&listed["name"]),
            images.into(),
            read(&listed["resolution"][0]),
        )
    };
    let description = Description {
        materials: list(&points["materials"]).iter().map(material).collect(),
        surfaces: list(&points["surfaces"]).iter().map(surface).collect(),
        ..Description::bare(Node::new(default(), point(Vec3::ZERO)))
    };
    let layers: Vec<_> = list(&points["surfaces"]).iter().map(layer).collect();
    let arrays = Arrays::new(&layers, world.resource());
    Palette::new(&description, Some(&arrays), world.resource())
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(FIXTURE).join(name)).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn read<T: DeserializeOwned>(value: &Value) -> T {
    T::deserialize(value).unwrap()
}
