//! Vertex attributes, as floats or with `KHR_mesh_quantization`.
//!
//! Quantized positions lie on one lattice for the whole world, whose step is a power of two. So
//! decoding them rounds nothing, and a vertex that two tiles share stays in one place.

use std::collections::BTreeMap;
use std::io;

use glam::Vec3;
use gltf_json::accessor::ComponentType::{F32, I8, U16};
use gltf_json::accessor::Type;
use gltf_json::mesh::Semantic;
use gltf_json::validation::Checked::{self, Valid};
use gltf_json::{Accessor, Index, Node, Root};

use super::Model;
use super::buffer::Buffer;
use super::buffer::Numbers::{Normalised, Plain};

/// The step for meshes at most `extent` metres across. It leaves room for twice that in height.
pub fn quantization_step(extent: f32) -> f32 {
    std::iter::successors(Some(1.0 / (1 << 30) as f32), |step| Some(2.0 * step))
        .find(|step| step * 32768.0 >= extent)
        .unwrap_or(1.0)
}

/// Adds the attributes, and gives `node` the transform that they need.
pub(super) fn attributes<'a>(
    root: &mut Root,
    buffer: &mut Buffer<'a>,
    node: &mut Node,
    model: &Model<'a>,
) -> io::Result<BTreeMap<Checked<Semantic>, Index<Accessor>>> {
    let (surface, is_quantized) = (model.surface, model.quantization.is_some());
    let mut attributes = vec![(Semantic::Positions, positions(root, buffer, node, model)?)];
    if !surface.normals.is_empty() {
        let normals = if is_quantized {
            let packed: Vec<_> = surface
                .normals
                .iter()
                .map(|&normal| pack(normal, 0.0))
                .collect();
            buffer.attribute(root, packed, Normalised(I8), Type::Vec3)
        } else {
            buffer.attribute(root, &surface.normals, Plain(F32), Type::Vec3)
        };
        attributes.push((Semantic::Normals, normals?));
    }
    if !surface.tangents.is_empty() {
        let tangents = if is_quantized {
            let packed: Vec<_> = surface
                .tangents
                .iter()
                .map(|tangent| pack(Vec3::from_slice(tangent), tangent[3]))
                .collect();
            buffer.attribute(root, packed, Normalised(I8), Type::Vec4)
        } else {
            buffer.attribute(root, &surface.tangents, Plain(F32), Type::Vec4)
        };
        attributes.push((Semantic::Tangents, tangents?));
    }
    for (set, uvs) in (0..).zip(&surface.uvs) {
        let uvs = if is_quantized
            && uvs
                .iter()
                .all(|uv| uv.min_element() >= 0.0 && uv.max_element() <= 1.0)
        {
            let packed: Vec<_> = uvs
                .iter()
                .map(|&uv| (65535.0 * uv + 0.5).as_u16vec2())
                .collect();
            buffer.attribute(root, packed, Normalised(U16), Type::Vec2)
        } else {
            buffer.attribute(root, uvs, Plain(F32), Type::Vec2)
        };
        attributes.push((Semantic::TexCoords(set), uvs?));
    }
    if !surface.colors.is_empty() {
        attributes.push((
            Semantic::Colors(0),
            buffer.attribute(root, &surface.colors, Normalised(U16), Type::Vec4)?,
        ));
    }
    if is_quantized {
        super::require(root, "KHR_mesh_quantization");
    }
    Ok(attributes
        .into_iter()
        .map(|(semantic, accessor)| (Valid(semantic), accessor))
        .collect())
}

fn positions<'a>(
    root: &mut Root,
    buffer: &mut Buffer<'a>,
    node: &mut Node,
    model: &Model<'a>,
) -> io::Result<Index<Accessor>> {
    let (mut origin, (mut min, mut max)) = (model.origin, model.surface.bounds());
    let index = if let Some(step) = model.quantization {
        let snap = |at: Vec3| ((model.origin + at) / step).round();
        let corner = snap(min);
        (origin, min, max) = (corner * step, Vec3::ZERO, snap(max) - corner);
        node.scale = Some([step; 3]);
        let steps = model.surface.positions.iter().map(|&at| snap(at) - corner);
        if max.max_element() <= 65535.0 {
            let packed: Vec<_> = steps.map(|at| at.as_u16vec3().extend(0)).collect();
            buffer.attribute(root, packed, Plain(U16), Type::Vec3)
        } else {
            buffer.attribute(root, steps.collect::<Vec<_>>(), Plain(F32), Type::Vec3)
        }
    } else {
        buffer.attribute(root, &model.surface.positions, Plain(F32), Type::Vec3)
    }?;
    node.translation = (origin != Vec3::ZERO).then_some(origin.into());
    let accessor = &mut root.accessors[index.value()];
    (accessor.min, accessor.max) = (Some(min.to_array().into()), Some(max.to_array().into()));
    Ok(index)
}

/// A unit vector in bytes. Its largest part makes up for the others' rounding, to keep its length.
fn pack(unit: Vec3, sign: f32) -> [i8; 4] {
    let (mut packed, largest) = ((127.0 * unit).round(), unit.abs().max_position());
    packed[largest] = 0.0;
    packed[largest] = (127.0 * 127.0 - packed.length_squared())
        .sqrt()
        .round()
        .copysign(unit[largest]);
    packed.extend(127.0 * sign).as_i8vec4().into()
}
