//! glTF 2.0 with one mesh under one node.

mod buffer;
mod material;

use std::io::{self, Write};

use glam::Vec3;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Asset, Index, Mesh, Node, Root, Scene, mesh};
use orogen_core::Surface;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use buffer::Buffer;

/// What a URI cannot hold as it is.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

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
}

/// A model, laid out for writing. It borrows the vertex data and does not copy it.
#[derive(Debug)]
pub struct Document<'a> {
    root: Root,
    buffer: Buffer<'a>,
}

impl<'a> Document<'a> {
    /// Lays out a model.
    pub fn new(model: Model<'a>) -> Self {
        let asset = Asset { generator: Some(crate::GENERATOR.into()), ..Asset::default() };
        let mut root = Root { asset, ..Root::default() };
        let mut buffer = Buffer::default();
        let primitive = mesh::Primitive {
            attributes: buffer.attributes(&mut root, model.surface),
            indices: Some(buffer.indices(&mut root, model.surface)),
            material: Some(material::plain(&mut root)),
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
        let translation = (model.origin != Vec3::ZERO).then_some(model.origin.into());
        let node = Node { name, mesh: Some(root.push(mesh)), translation, ..Node::default() };
        let nodes: Vec<Index<Node>> = vec![root.push(node)];
        root.scene = Some(root.push(Scene { name: None, nodes, extensions: None, extras: None }));
        Self { root, buffer }
    }

    /// Writes a GLB file.
    pub fn write_glb(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut json = self.root.to_vec()?;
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
            &[header.as_flattened(), &json, &binary_length.to_le_bytes(), b"BIN\0"].concat(),
        )?;
        self.write_binary(out)
    }

    /// Writes a `.gltf` file that finds its data in the file `binary_name` beside it.
    ///
    /// It is a single line, so a conversion of line endings leaves its bytes alone.
    pub fn write_json(&self, binary_name: &str, out: &mut dyn Write) -> io::Result<()> {
        let mut root = self.root.clone();
        root.buffers[0].uri = Some(utf8_percent_encode(binary_name, RESERVED).to_string());
        out.write_all(&root.to_vec()?)
    }

    /// Writes the data that goes with [`Self::write_json`].
    pub fn write_binary(&self, out: &mut dyn Write) -> io::Result<()> {
        self.buffer.write(out)
    }
}
