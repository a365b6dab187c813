//! glTF and GLB: every triangle of the scene, in world coordinates.

use std::borrow::Cow;
use std::collections::HashSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Mat4;
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::Source;
use gltf::mesh::Mode;
use gltf::{Accessor, Document, Gltf, Primitive, Semantic};
use orogen_core::mesh::Corner;
use percent_encoding::percent_decode_str;

use super::{Companion, check_count};
use crate::{Fault, check_present, text};

/// Extensions that change how geometry is stored. Any other can be ignored.
const PACKING: [&str; 3] = ["draco", "meshopt", "quantization"];

fn damaged(cause: impl std::fmt::Display) -> Fault {
    Fault::damaged("glTF", cause)
}

pub(super) fn companions(path: &str, bytes: &[u8]) -> Vec<String> {
    let uris = |gltf: Gltf| {
        gltf.document
            .into_json()
            .buffers
            .into_iter()
            .filter_map(|buffer| buffer.uri)
    };
    parse(bytes)
        .into_iter()
        .flat_map(uris)
        .filter(|uri| !uri.starts_with("data:"))
        .map(|uri| beside(path, &uri))
        .collect()
}

fn beside(path: &str, uri: &str) -> String {
    let folder = path.rfind(['/', '\\']).map_or("", |last| &path[..=last]);
    format!("{folder}{}", percent_decode_str(uri).decode_utf8_lossy())
}

pub(super) fn decode(
    path: &str,
    bytes: &[u8],
    companion: Companion,
) -> Result<Vec<[Corner; 3]>, Fault> {
    let Gltf { document, blob } = parse(bytes)?;
    let load = |buffer: gltf::Buffer| match buffer.source() {
        Source::Bin => Ok(Cow::from(blob.as_deref().unwrap_or_default())),
        Source::Uri(uri) if uri.starts_with("data:") => BASE64_STANDARD
            .decode(uri.rsplit(',').next().unwrap_or_default())
            .map(Cow::from)
            .map_err(damaged),
        Source::Uri(uri) => {
            let bytes = companion(&beside(path, uri));
            check_present(bytes).map_err(|fault| {
                Fault::new(format!("it needs `{uri}`, and {fault}"), fault.help)
            })?;
            Ok(bytes.into())
        }
    };
    let buffers = document
        .buffers()
        .map(load)
        .collect::<Result<Vec<_>, _>>()?;

    let scene = document
        .default_scene()
        .or_else(|| document.scenes().next())
        .ok_or_else(|| damaged("it has no scene"))?;
    let mut nodes: Vec<_> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
    let (mut faces, mut seen) = (Vec::new(), HashSet::new());
    while let Some((node, parent)) = nodes.pop() {
        if !seen.insert(node.index()) {
            return Err(damaged("a node has two parents"));
        }
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            faces.extend(triangles(&primitive, &buffers, transform)?);
            check_count(faces.len())?;
        }
        nodes.extend(node.children().map(|child| (child, transform)));
    }
    Ok(faces)
}

fn parse(bytes: &[u8]) -> Result<Gltf, Fault> {
    let parsed = match bytes.strip_prefix(b"glTF") {
        // The reader subtracts its header from this length without checking.
        Some([_, _, _, _, ..12, 0, 0, 0, ..]) => return Err(damaged("its length is wrong")),
        Some(_) => Gltf::from_slice_without_validation(bytes),
        None => Gltf::from_slice_without_validation(text(bytes).as_bytes()),
    };
    let Gltf { document, blob } = parsed.map_err(damaged)?;
    let mut root = document.into_json();
    if let Some(name) = root
        .extensions_required
        .drain(..)
        .find(|name| PACKING.iter().any(|word| name.contains(word)))
    {
        return Err(Fault::new(
            format!("it needs `{name}`"),
            "export it without compression or quantization",
        ));
    }
    // The validation itself panics on these.
    let mut attributes = root
        .meshes
        .iter()
        .flat_map(|mesh| &mesh.primitives)
        .flat_map(|primitive| primitive.attributes.values());
    if attributes.any(|accessor| accessor.value() >= root.accessors.len()) {
        return Err(damaged("a mesh names an accessor that is not there"));
    }
    Ok(Gltf {
        document: Document::from_json(root).map_err(damaged)?,
        blob,
    })
}

fn triangles(
    primitive: &Primitive,
    buffers: &[Cow<[u8]>],
    transform: Mat4,
) -> Result<Vec<[Corner; 3]>, Fault> {
    use DataType::{F32, U8, U16, U32};
    check(
        primitive.get(&Semantic::Positions),
        Dimensions::Vec3,
        &[F32],
        buffers,
    )?;
    check(
        primitive.get(&Semantic::TexCoords(0)),
        Dimensions::Vec2,
        &[U8, U16, F32],
        buffers,
    )?;
    check(
        primitive.indices(),
        Dimensions::Scalar,
        &[U8, U16, U32],
        buffers,
    )?;
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|bytes| &**bytes));
    let positions: Vec<_> = reader
        .read_positions()
        .into_iter()
        .flatten()
        .map(|at| transform.transform_point3(at.into()))
        .collect();
    let uvs: Vec<_> = reader
        .read_tex_coords(0)
        .into_iter()
        .flat_map(|uvs| uvs.into_f32())
        .collect();
    let indices: Vec<u32> = reader.read_indices().map_or_else(
        || (0..positions.len() as u32).collect(),
        |indices| indices.into_u32().collect(),
    );
    if indices
        .iter()
        .any(|&index| index as usize >= positions.len())
    {
        return Err(damaged("a face names a vertex that is not there"));
    }

    let threes = indices.windows(3);
    let faces: Vec<[u32; 3]> = match primitive.mode() {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => threes
            .enumerate()
            .map(|(i, three)| [three[0], three[1 + i % 2], three[2 - i % 2]])
            .collect(),
        Mode::TriangleFan => threes
            .map(|three| [indices[0], three[1], three[2]])
            .collect(),
        _ => Vec::new(),
    };
    let corner = |index: u32| Corner {
        position: positions[index as usize],
        uv: uvs.get(index as usize).map(|&uv| uv.into()),
    };
    let is_mirrored = transform.determinant() < 0.0;
    Ok(faces
        .into_iter()
        .map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] }.map(corner))
        .collect())
}

/// The reader trusts an accessor's type and extent.
fn check(
    accessor: Option<Accessor>,
    shape: Dimensions,
    types: &[DataType],
    buffers: &[Cow<[u8]>],
) -> Result<(), Fault> {
    let Some(accessor) = accessor else {
        return Ok(());
    };
    let view = accessor.view().filter(|_| accessor.sparse().is_none());
    let view =
        view.ok_or_else(|| Fault::new("it has sparse accessors", "export it without them"))?;
    let [count, size, stride] = [
        accessor.count(),
        accessor.size(),
        view.stride().unwrap_or(accessor.size()),
    ]
    .map(|number| number as u128);
    let fits = count > 0
        && stride >= size
        && accessor.offset() as u128 + (count - 1) * stride + size <= view.length() as u128
        && view.offset() as u128 + view.length() as u128
            <= buffers[view.buffer().index()].len() as u128;
    if !fits || accessor.dimensions() != shape || !types.contains(&accessor.data_type()) {
        return Err(damaged(
            "its data is cut short, or is not what its accessors say",
        ));
    }
    Ok(())
}
