//! glTF 2.0 documents with one scene.
//!
//! Add each mesh once with [`GltfWriter::add_mesh`], and show it with [`GltfWriter::add_node`] as
//! often as it is needed. [`submeshes`] makes a mesh's parts from a model's level of detail.

mod buffer;
mod material;
mod mesh;
mod model;
mod texture;
mod uri;
mod vertices;

use std::io::{self, Write};

use gltf_json::{Asset, Root, Scene};
use orogen_schema::Describe;
use orogen_texture::Wrap;
use serde::{Deserialize, Serialize};

use buffer::Buffer;
pub use material::{EARTH, MaterialKind, PbrMaterial};
pub use mesh::{MeshId, NodeId, SceneNode, Submesh};
pub use model::submeshes;
pub use texture::{ImageSource, Texture, Textures};
pub use vertices::quantization_step;

const GLB_VERSION: u32 = 2;
const HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

/// How a mesh is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
pub enum Format {
    /// One binary `.glb` file.
    #[default]
    Glb,
    /// A `.gltf` file of JSON, with its data in a `.bin` beside it.
    Gltf,
}

/// The extensions that make a document smaller. The default needs none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Packing {
    /// With `KHR_mesh_quantization`, the step of positions, from `quantization_step`.
    pub quantization: Option<f32>,
    /// Whether texture coordinates stay floats under quantization, since 16 bits are too few.
    pub has_float_uvs: bool,
    /// Whether to use `EXT_meshopt_compression`.
    pub compress: bool,
}

/// A document, laid out for writing. It borrows vertex data and images, and does not copy them.
#[derive(Debug)]
pub struct GltfWriter<'a> {
    root: Root,
    buffer: Buffer<'a>,
    packing: Packing,
    /// What each of the root's materials was made from.
    materials: Vec<PbrMaterial<'a>>,
    /// What each of the root's textures was made from.
    textures: Vec<(ImageSource<'a>, Wrap)>,
}

impl GltfWriter<'_> {
    /// A document with an empty scene, which needs a node before it is written.
    pub fn new(packing: Packing) -> Self {
        let asset = Asset {
            generator: Some(crate::GENERATOR.into()),
            ..Asset::default()
        };
        let mut root = Root {
            asset,
            ..Root::default()
        };
        root.scene = Some(root.push(Scene {
            name: None,
            nodes: Vec::new(),
            extensions: None,
            extras: None,
        }));
        Self {
            root,
            buffer: Buffer::new(packing.compress),
            packing,
            materials: Vec::new(),
            textures: Vec::new(),
        }
    }

    /// Writes a GLB file.
    pub fn write_glb(&self, out: &mut dyn Write) -> io::Result<()> {
        let root = self.finished_root();
        let mut json = to_json(&root)?;
        json.resize(json.len().next_multiple_of(4), b' ');
        let has_binary = !root.buffers.is_empty();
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
        let mut root = self.finished_root();
        if let Some(buffer) = root.buffers.first_mut() {
            buffer.uri = Some(uri::from_path(binary_name));
        }
        out.write_all(&to_json(&root)?)
    }

    /// Writes the data that goes with [`Self::write_json`].
    pub fn write_binary(&self, out: &mut dyn Write) -> io::Result<()> {
        self.buffer.write(out)
    }

    /// The root with its buffers and extensions. glTF has no empty buffers.
    fn finished_root(&self) -> Root {
        let mut root = self.root.clone();
        if root.meshes.is_empty() {
            return root;
        }
        self.buffer.declare(&mut root);
        if self.packing.quantization.is_some() {
            require(&mut root, vertices::QUANTIZATION);
        }
        if self.packing.compress {
            require(&mut root, buffer::COMPRESSION);
        }
        root
    }
}

fn require(root: &mut Root, extension: &str) {
    root.extensions_used.push(extension.into());
    root.extensions_required.push(extension.into());
}

/// Going through a `Value` widens floats, so a reader that uses doubles gets their exact values.
fn to_json(root: &Root) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&serde_json::to_value(root)?)
}
