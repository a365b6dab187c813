//! glTF 2.0 with one mesh under one node.

mod buffer;
mod material;
mod vertices;

use std::io::{self, Write};

use glam::Vec3;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Asset, Index, Mesh, Node, Root, Scene, mesh};
use orogen_core::Surface;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use buffer::Buffer;
pub use material::{Image, Texture, Textures};
pub use vertices::quantization_step;

/// What a URI cannot hold as it is.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// How a mesh is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Format {
    /// One binary `.glb` file.
    #[default]
    Glb,
    /// A `.gltf` file of JSON, with its data in a `.bin` beside it.
    Gltf,
}

/// A surface and its place in the scene.
#[derive(Clone, Copy, Debug)]
pub struct Model<'a> {
    /// The name of the node and of its mesh.
    pub name: &'a str,
    /// The node's translation.
    pub origin: Vec3,
    /// The geometry, which must have at least one triangle.
    pub surface: &'a Surface,
    /// Its images.
    pub textures: Textures<'a>,
    /// With `KHR_mesh_quantization`, the [`quantization_step`] of positions.
    pub quantization: Option<f32>,
    /// Whether to use `EXT_meshopt_compression`.
    pub compress: bool,
}

/// A model, laid out for writing. It borrows the vertex data and does not copy it.
#[derive(Debug)]
pub struct Document<'a> {
    root: Root,
    buffer: Buffer<'a>,
}

impl<'a> Document<'a> {
    /// Lays out a model.
    pub fn new(model: Model<'a>) -> io::Result<Self> {
        let asset = Asset {
            generator: Some(crate::GENERATOR.into()),
            ..Asset::default()
        };
        let mut root = Root {
            asset,
            ..Root::default()
        };
        let (mut buffer, mut node) = (Buffer::new(model.compress), Node::default());
        let Surface {
            positions,
            triangles,
            ..
        } = model.surface;
        let primitive = mesh::Primitive {
            attributes: vertices::attributes(&mut root, &mut buffer, &mut node, &model)?,
            indices: Some(buffer.indices(&mut root, triangles.as_flattened(), positions.len())?),
            material: Some(material::add(&mut root, &mut buffer, &model)),
            mode: Valid(mesh::Mode::Triangles),
            targets: None,
            extensions: None,
            extras: None,
        };
        buffer.declare(&mut root);

        let name = Some(model.name.to_owned());
        let mesh = Mesh {
            name: name.clone(),
            primitives: vec![primitive],
            weights: None,
            extensions: None,
            extras: None,
        };
        let node = Node {
            name,
            mesh: Some(root.push(mesh)),
            ..node
        };
        let nodes: Vec<Index<Node>> = vec![root.push(node)];
        root.scene = Some(root.push(Scene {
            name: None,
            nodes,
            extensions: None,
            extras: None,
        }));
        Ok(Self { root, buffer })
    }

    /// Writes a GLB file.
    pub fn write_glb(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut json = to_json(&self.root)?;
        json.resize(json.len().next_multiple_of(4), b' ');
        let total = u32::try_from(12 + 8 + json.len() + 8 + self.buffer.len())
            .map_err(|_| io::Error::other("the mesh passes the 4 GiB that a GLB can hold"))?;
        let (json_length, binary_length) = (json.len() as u32, self.buffer.len() as u32);
        let header = [
            *b"glTF",
            2u32.to_le_bytes(),
            total.to_le_bytes(),
            json_length.to_le_bytes(),
            *b"JSON",
        ];
        out.write_all(
            &[
                header.as_flattened(),
                &json,
                &binary_length.to_le_bytes(),
                b"BIN\0",
            ]
            .concat(),
        )?;
        self.write_binary(out)
    }

    /// Writes a `.gltf` file that finds its data in the file `binary_name` beside it.
    ///
    /// It is a single line, so a conversion of line endings leaves its bytes alone.
    pub fn write_json(&self, binary_name: &str, out: &mut dyn Write) -> io::Result<()> {
        let mut root = self.root.clone();
        root.buffers[0].uri = Some(uri(binary_name));
        out.write_all(&to_json(&root)?)
    }

    /// Writes the data that goes with [`Self::write_json`].
    pub fn write_binary(&self, out: &mut dyn Write) -> io::Result<()> {
        self.buffer.write(out)
    }
}

fn uri(path: &str) -> String {
    utf8_percent_encode(path, RESERVED).to_string()
}

fn require(root: &mut Root, extension: &str) {
    root.extensions_used.push(extension.into());
    root.extensions_required.push(extension.into());
}

/// Going through a `Value` widens floats, so a reader that uses doubles gets their exact values.
fn to_json(root: &Root) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&serde_json::to_value(root)?)
}
