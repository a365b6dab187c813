//! glTF 2.0 with one mesh under one node.

mod buffer;
mod material;
mod model;
mod uri;
mod vertices;

use std::io::{self, Write};

use gltf_json::validation::Checked::Valid;
use gltf_json::{Asset, Mesh, Node, Root, Scene, mesh};
use serde::{Deserialize, Serialize};

use buffer::Buffer;
pub use model::{ImageSource, MaterialKind, Model, Texture, Textures};
pub use vertices::quantization_step;

const GLB_VERSION: u32 = 2;
const HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

/// How a mesh is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Format {
    /// One binary `.glb` file.
    #[default]
    Glb,
    /// A `.gltf` file of JSON, with its data in a `.bin` beside it.
    Gltf,
}

/// A model, laid out for writing. It borrows the vertex data and does not copy it.
#[derive(Debug)]
pub struct GltfWriter<'a> {
    root: Root,
    buffer: Buffer<'a>,
}

impl<'a> GltfWriter<'a> {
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
        let mut buffer = Buffer::new(model.compress);
        let mut node = Node::default();
        if model.surface.triangles.is_empty() {
            // glTF has no empty meshes, accessors or buffers.
            add_scene(&mut root, model.name, node);
            return Ok(Self { root, buffer });
        }
        let indices = model.surface.triangles.as_flattened();
        let vertex_count = model.surface.positions.len();
        let primitive = mesh::Primitive {
            attributes: vertices::attributes(&mut root, &mut buffer, &mut node, &model)?,
            indices: Some(buffer.indices(&mut root, indices, vertex_count)?),
            material: Some(material::add(&mut root, &mut buffer, &model)),
            mode: Valid(mesh::Mode::Triangles),
            targets: None,
            extensions: None,
            extras: None,
        };
        buffer.declare(&mut root);
        if model.quantization.is_some() {
            require(&mut root, vertices::QUANTIZATION);
        }
        if model.compress {
            require(&mut root, buffer::COMPRESSION);
        }
        node.mesh = Some(root.push(mesh_of(model.name, primitive)));
        add_scene(&mut root, model.name, node);
        Ok(Self { root, buffer })
    }

    /// Writes a GLB file.
    pub fn write_glb(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut json = to_json(&self.root)?;
        json.resize(json.len().next_multiple_of(4), b' ');
        let has_binary = !self.root.buffers.is_empty();
        let chunks = if has_binary { 2 } else { 1 };
        let length = HEADER_BYTES + chunks * CHUNK_HEADER_BYTES + json.len() + self.buffer.len();
        let length = u32::try_from(length)
            .map_err(|_| io::Error::other("the mesh passes the 4 GiB that a GLB can hold"))?;

        let mut head = b"glTF".to_vec();
        head.extend(GLB_VERSION.to_le_bytes());
        head.extend(length.to_le_bytes());
        head.extend((json.len() as u32).to_le_bytes());
        head.extend(b"JSON");
        head.extend(json);
        if has_binary {
            head.extend((self.buffer.len() as u32).to_le_bytes());
            head.extend(b"BIN\0");
        }
        out.write_all(&head)?;
        self.write_binary(out)
    }

    /// Writes a `.gltf` file that finds its data in the file `binary_name` beside it.
    ///
    /// It is a single line, so a conversion of line endings leaves its bytes alone.
    pub fn write_json(&self, binary_name: &str, out: &mut dyn Write) -> io::Result<()> {
        let mut root = self.root.clone();
        if let Some(buffer) = root.buffers.first_mut() {
            buffer.uri = Some(uri::from_path(binary_name));
        }
        out.write_all(&to_json(&root)?)
    }

    /// Writes the data that goes with [`Self::write_json`].
    pub fn write_binary(&self, out: &mut dyn Write) -> io::Result<()> {
        self.buffer.write(out)
    }
}

fn mesh_of(name: &str, primitive: mesh::Primitive) -> Mesh {
    Mesh {
        name: Some(name.into()),
        primitives: vec![primitive],
        weights: None,
        extensions: None,
        extras: None,
    }
}

/// Adds the one scene, which holds `node`.
fn add_scene(root: &mut Root, name: &str, mut node: Node) {
    node.name = Some(name.into());
    let scene = Scene {
        name: None,
        nodes: vec![root.push(node)],
        extensions: None,
        extras: None,
    };
    root.scene = Some(root.push(scene));
}

fn require(root: &mut Root, extension: &str) {
    root.extensions_used.push(extension.into());
    root.extensions_required.push(extension.into());
}

/// Going through a `Value` widens floats, so a reader that uses doubles gets their exact values.
fn to_json(root: &Root) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&serde_json::to_value(root)?)
}
