//! Small glTF documents, written without the code under test.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec3;
use orogen_import::Fault;
use orogen_model::{EncodedModel, ImportedModel};
use serde_json::{Value, json};

pub(crate) const FLOAT: u32 = 5126;

/// A document whose node 0 is its scene. Each buffer is a data URI with one view.
pub(crate) struct TestDocument(pub(crate) Value);

impl TestDocument {
    pub(crate) fn new() -> Self {
        Self(json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": []}],
        }))
    }

    /// Appends an item to one of its lists, and returns its number.
    pub(crate) fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.0.as_object_mut().unwrap().entry(list);
        let items = list.or_insert(json!([])).as_array_mut().unwrap();
        items.push(item);
        items.len() - 1
    }

    pub(crate) fn view(&mut self, bytes: &[u8]) -> usize {
        let buffer = json!({"uri": data_uri(bytes), "byteLength": bytes.len()});
        let buffer = self.push("buffers", buffer);
        self.push(
            "bufferViews",
            json!({"buffer": buffer, "byteLength": bytes.len()}),
        )
    }

    pub(crate) fn accessor<T: bytemuck::Pod>(
        &mut self,
        items: &[T],
        component: u32,
        shape: &str,
    ) -> usize {
        let view = self.view(bytemuck::cast_slice(items));
        let mut accessor = json!({
            "bufferView": view, "count": items.len(), "componentType": component, "type": shape,
        });
        if shape == "VEC3" {
            accessor["min"] = json!([-99, -99, -99]);
            accessor["max"] = json!([99, 99, 99]);
        }
        self.push("accessors", accessor)
    }

    /// Adds a primitive to mesh 0, with three `positions` for each triangle.
    pub(crate) fn primitive(&mut self, positions: &[Vec3]) -> &mut Value {
        let positions = self.accessor(positions, FLOAT, "VEC3");
        let primitives = self.0["meshes"][0]["primitives"].as_array_mut().unwrap();
        primitives.push(json!({"attributes": {"POSITION": positions}}));
        primitives.last_mut().unwrap()
    }

    /// Adds a material with a colour image, and returns its number.
    pub(crate) fn textured(&mut self, uri: &str, alpha_mode: &str) -> usize {
        let image = self.push("images", json!({"uri": uri}));
        let texture = self.push("textures", json!({"source": image}));
        let pbr = json!({"baseColorTexture": {"index": texture}, "metallicFactor": 0});
        self.push(
            "materials",
            json!({"pbrMetallicRoughness": pbr, "alphaMode": alpha_mode}),
        )
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.0.to_string().into_bytes()
    }

    /// Every companion has the same contents.
    pub(crate) fn import_with(&self, companion: &[u8]) -> Result<EncodedModel, Fault> {
        ImportedModel::read("art/a.gltf", &self.bytes(), &|_| companion)?.finish()
    }

    pub(crate) fn import(&self) -> EncodedModel {
        self.import_with(&[]).unwrap()
    }
}

pub(crate) fn data_uri(bytes: &[u8]) -> String {
    format!("data:;base64,{}", BASE64_STANDARD.encode(bytes))
}

/// A PNG of 16×16 texels, with a gamma.
pub(crate) fn png(texel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let texels: Vec<u8> = (0..256).flat_map(|at| texel(at % 16, at / 16)).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 16, 16);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_source_gamma(png::ScaledFloat::new(1.0));
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&texels).unwrap();
    writer.finish().unwrap();
    file
}

/// The corners of the triangles of a closed box.
pub(crate) fn cuboid(min: [f32; 3], max: [f32; 3]) -> Vec<Vec3> {
    const FACES: [[usize; 4]; 6] = [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ];
    let corner = |bits: usize| Vec3::from([0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]));
    let halves = |[a, b, c, d]: [usize; 4]| [a, b, c, a, c, d];
    FACES.into_iter().flat_map(halves).map(corner).collect()
}
