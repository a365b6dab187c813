//! The triangles of a glTF file that Orogen wrote, which may be quantized and compressed.

use glam::{U16Vec4, Vec3};
use gltf::Glb;
use gltf::json::accessor::{ComponentType, GenericComponentType};
use gltf::json::mesh::Semantic;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Root};

use super::BuiltFiles;

const COMPRESSION: &str = "EXT_meshopt_compression";

pub(super) struct BuiltMesh {
    /// In world coordinates.
    pub(super) positions: Vec<Vec3>,
    pub(super) indices: Vec<u32>,
    /// The metres that positions were rounded to, or 0.
    pub(super) step: f32,
}

/// The mesh in a file, unless that is not there or has none.
pub(super) fn read(file: &str, built: BuiltFiles) -> Option<BuiltMesh> {
    let bytes = (built.read)(file)?;
    if let Some(stem) = file.strip_suffix(".gltf") {
        return decode(&bytes, &(built.read)(&format!("{stem}.bin"))?);
    }
    let glb = Glb::from_slice(&bytes).ok()?;
    decode(&glb.json, &glb.bin?)
}

fn decode(json: &[u8], binary: &[u8]) -> Option<BuiltMesh> {
    let root = Root::from_slice(json).ok()?;
    let primitive = root.meshes.first()?.primitives.first()?;
    let positions = primitive.attributes.get(&Valid(Semantic::Positions))?;
    let positions = Elements::of(root.get(*positions)?, &root, binary)?;
    let indices = Elements::of(root.get(primitive.indices?)?, &root, binary)?;

    let node = root.nodes.first()?;
    let origin = Vec3::from(node.translation.unwrap_or_default());
    let scale = node.scale.map_or(Vec3::ONE, Vec3::from);
    let local = positions.points()?.into_iter();
    Some(BuiltMesh {
        positions: local.map(|at| origin + scale * at).collect(),
        indices: indices.indices()?,
        step: node.scale.map_or(0.0, |[step, ..]| step),
    })
}

/// The stored elements of an accessor, which has a buffer view to itself.
struct Elements<'a> {
    bytes: &'a [u8],
    count: usize,
    is_short: bool,
    is_compressed: bool,
}

impl<'a> Elements<'a> {
    fn of(accessor: &Accessor, root: &Root, binary: &'a [u8]) -> Option<Self> {
        let view = root.get(accessor.buffer_view?)?;
        let extensions = view.extensions.as_ref();
        let compressed = extensions.and_then(|extensions| extensions.others.get(COMPRESSION));
        let (offset, length) = match compressed {
            Some(view) => (view["byteOffset"].as_u64()?, view["byteLength"].as_u64()?),
            None => (view.byte_offset.unwrap_or_default().0, view.byte_length.0),
        };
        let is_short = matches!(
            accessor.component_type,
            Valid(GenericComponentType(ComponentType::U16))
        );
        Some(Self {
            bytes: binary.get(offset as usize..)?.get(..length as usize)?,
            count: accessor.count.0 as usize,
            is_short,
            is_compressed: compressed.is_some(),
        })
    }

    fn points(&self) -> Option<Vec<Vec3>> {
        if !self.is_short {
            return self.vertices();
        }
        let padded = self.vertices::<U16Vec4>()?.into_iter();
        Some(padded.map(|at| at.truncate().as_vec3()).collect())
    }

    fn vertices<T: bytemuck::Pod + Default>(&self) -> Option<Vec<T>> {
        if self.is_compressed {
            return meshopt::decode_vertex_buffer(self.bytes, self.count).ok();
        }
        Some(bytemuck::pod_collect_to_vec(self.bytes))
    }

    fn indices(&self) -> Option<Vec<u32>> {
        if self.is_compressed {
            return meshopt::decode_index_buffer(self.bytes, self.count).ok();
        }
        if !self.is_short {
            return self.vertices();
        }
        Some(self.vertices::<u16>()?.into_iter().map(u32::from).collect())
    }
}
