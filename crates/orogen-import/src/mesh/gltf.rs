//! glTF and GLB: every triangle of the scene, in world coordinates.

use glam::{DVec3, Vec2, Vec3};
use gltf::mesh::Mode;
use gltf::{Glb, Primitive, Semantic};
use orogen_core::mesh::Corner;

use super::limit::check_count;
use super::transform::{ExactNodes, WorldTransform};
use crate::gltf::{Companion, GltfFile, companion_path, damaged, parse};
use crate::{Fault, text};

pub(super) fn decode(
    path: &str,
    bytes: &[u8],
    companion: Companion,
    origin: Option<DVec3>,
) -> Result<Vec<[Corner; 3]>, Fault> {
    let companion = |path: &str| companion(path);
    let file = GltfFile::open(path, bytes, &companion)?;
    let exact = exact_nodes(bytes)?;
    let world = WorldTransform::world(origin);
    let meshes = file.shown_meshes(world, |parent, node| parent.child(node, &exact))?;
    let primitives = meshes.iter().flat_map(|(mesh, _)| mesh.primitives());
    check_count(
        primitives
            .map(triangle_count)
            .fold(0, usize::saturating_add),
    )?;
    let mut faces = Vec::new();
    for (mesh, transform) in meshes {
        for primitive in mesh.primitives() {
            faces.extend(primitive_faces(&file, &primitive, transform)?);
        }
    }
    Ok(faces)
}

fn triangle_count(primitive: Primitive) -> usize {
    let corners = primitive.indices().or(primitive.get(&Semantic::Positions));
    let corners = corners.map_or(0, |accessor| accessor.count());
    match primitive.mode() {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => 0,
    }
}

pub(super) fn companions(path: &str, bytes: &[u8]) -> Vec<String> {
    let Ok((root, _)) = parse(bytes) else {
        return Vec::new();
    };
    let uris = root.buffers.into_iter().filter_map(|buffer| buffer.uri);
    uris.filter_map(|uri| companion_path(path, &uri)).collect()
}

fn exact_nodes(bytes: &[u8]) -> Result<ExactNodes, Fault> {
    use gltf::json::deserialize::{from_slice, from_str};
    let nodes = if bytes.starts_with(b"glTF") {
        from_slice(&Glb::from_slice(bytes).map_err(damaged)?.json)
    } else {
        from_str(&text(bytes)?)
    };
    nodes.map_err(damaged)
}

fn primitive_faces(
    file: &GltfFile,
    primitive: &Primitive,
    transform: WorldTransform,
) -> Result<Vec<[Corner; 3]>, Fault> {
    let local = file.attribute(primitive, Semantic::Positions)?;
    let place = |at: [f32; 3]| transform.place(at.into());
    let positions: Vec<Vec3> = local.into_iter().map(place).collect();
    let uvs = file.attribute(primitive, Semantic::TexCoords(0))?;

    let mut triangles = file.triangles(primitive, positions.len())?;
    if transform.is_mirrored() {
        for triangle in &mut triangles {
            triangle.swap(1, 2);
        }
    }
    let corner = |index: u32| Corner {
        position: positions[index as usize],
        uv: uvs.get(index as usize).copied().map(Vec2::from),
    };
    Ok(triangles.iter().map(|face| face.map(corner)).collect())
}
