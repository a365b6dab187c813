//! Vertex attributes, as floats or with `KHR_mesh_quantization`.
//!
//! Quantized positions lie on one lattice for the whole world, whose step is a power of two. So
//! decoding them rounds nothing, and a vertex that two tiles share stays in one place.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;

use bytemuck::Pod;
use glam::{Vec2, Vec3};
use gltf_json::accessor::ComponentType::{F32, I8, U16};
use gltf_json::accessor::Type;
use gltf_json::mesh::Semantic;
use gltf_json::validation::Checked::{self, Valid};
use gltf_json::{Accessor, Index, Root};
use orogen_core::Surface;

use super::buffer::ComponentFormat::{Normalised, Plain};
use super::buffer::{Buffer, ComponentFormat};

pub(super) const QUANTIZATION: &str = "KHR_mesh_quantization";

/// The step for meshes at most `extent` metres across. It leaves room for twice that in height.
pub fn quantization_step(extent: f32) -> f32 {
    let mut step = 1.0 / (1 << 30) as f32;
    while step * 32768.0 < extent {
        step *= 2.0;
    }
    step
}

/// How the positions of all the surfaces of one mesh are stored.
#[derive(Clone, Copy, Debug)]
pub(super) enum PositionFormat {
    /// As they are.
    Float { origin: Vec3 },
    /// As whole steps from the lowest corner of their box, which is in steps too.
    Quantized {
        origin: Vec3,
        step: f32,
        corner: Vec3,
    },
}

impl PositionFormat {
    pub(super) fn new<'a>(
        origin: Vec3,
        quantization: Option<f32>,
        surfaces: impl Iterator<Item = &'a Surface>,
    ) -> Self {
        let Some(step) = quantization else {
            return Self::Float { origin };
        };
        let corners = surfaces.map(|surface| surface.bounds().0);
        let min = corners.fold(Vec3::INFINITY, Vec3::min);
        Self::Quantized {
            origin,
            step,
            corner: in_steps(origin + min, step),
        }
    }

    /// The translation and the scale that put stored positions in their places.
    pub(super) fn decoding(self) -> (Vec3, f32) {
        match self {
            Self::Float { origin } => (origin, 1.0),
            Self::Quantized { step, corner, .. } => (corner * step, step),
        }
    }
}

fn in_steps(position: Vec3, step: f32) -> Vec3 {
    (position / step).round()
}

/// Adds the attributes of a surface.
pub(super) fn attributes<'a>(
    root: &mut Root,
    buffer: &mut Buffer<'a>,
    surface: &'a Surface,
    format: PositionFormat,
    has_float_uvs: bool,
) -> io::Result<BTreeMap<Checked<Semantic>, Index<Accessor>>> {
    let mut writer = AttributeWriter {
        root,
        buffer,
        is_quantized: matches!(format, PositionFormat::Quantized { .. }),
    };
    let positions = match format {
        PositionFormat::Float { .. } => writer.float_positions(surface)?,
        PositionFormat::Quantized {
            origin,
            step,
            corner,
        } => writer.quantized_positions(surface, |at| in_steps(origin + at, step) - corner)?,
    };
    let mut attributes = BTreeMap::from([(Valid(Semantic::Positions), positions)]);
    if !surface.normals.is_empty() {
        attributes.insert(Valid(Semantic::Normals), writer.normals(&surface.normals)?);
    }
    if !surface.tangents.is_empty() {
        let tangents = writer.tangents(&surface.tangents)?;
        attributes.insert(Valid(Semantic::Tangents), tangents);
    }
    for (set, uvs) in (0..).zip(&surface.uvs) {
        attributes.insert(
            Valid(Semantic::TexCoords(set)),
            writer.uvs(uvs, has_float_uvs)?,
        );
    }
    if !surface.colors.is_empty() {
        attributes.insert(Valid(Semantic::Colors(0)), writer.colors(&surface.colors)?);
    }
    Ok(attributes)
}

/// Where attributes go. Each method adds one, and returns its accessor.
struct AttributeWriter<'a, 'b> {
    root: &'b mut Root,
    buffer: &'b mut Buffer<'a>,
    is_quantized: bool,
}

type Added = io::Result<Index<Accessor>>;

impl<'a> AttributeWriter<'a, '_> {
    fn float_positions(&mut self, surface: &'a Surface) -> Added {
        let accessor = self.add(&surface.positions, Plain(F32), Type::Vec3)?;
        let (min, max) = surface.bounds();
        self.set_bounds(accessor, min, max);
        Ok(accessor)
    }

    fn quantized_positions(&mut self, surface: &Surface, snap: impl Fn(Vec3) -> Vec3) -> Added {
        let (min, max) = surface.bounds();
        let (min, max) = (snap(min), snap(max));
        let steps = surface.positions.iter().map(|&at| snap(at));
        let accessor = if max.max_element() <= 65535.0 {
            let packed: Vec<_> = steps.map(|at| at.as_u16vec3().extend(0)).collect();
            self.add(packed, Plain(U16), Type::Vec3)?
        } else {
            let floats: Vec<_> = steps.collect();
            self.add(floats, Plain(F32), Type::Vec3)?
        };
        self.set_bounds(accessor, min, max);
        Ok(accessor)
    }

    fn add<T: Pod>(
        &mut self,
        values: impl Into<Cow<'a, [T]>>,
        numbers: ComponentFormat,
        shape: Type,
    ) -> Added {
        self.buffer.attribute(self.root, values, numbers, shape)
    }

    fn set_bounds(&mut self, accessor: Index<Accessor>, min: Vec3, max: Vec3) {
        let accessor = &mut self.root.accessors[accessor.value()];
        accessor.min = Some(min.to_array().into());
        accessor.max = Some(max.to_array().into());
    }

    fn normals(&mut self, normals: &'a [Vec3]) -> Added {
        if self.is_quantized {
            let packed: Vec<_> = normals.iter().map(|&normal| pack(normal, 0.0)).collect();
            self.add(packed, Normalised(I8), Type::Vec3)
        } else {
            self.add(normals, Plain(F32), Type::Vec3)
        }
    }

    fn tangents(&mut self, tangents: &'a [[f32; 4]]) -> Added {
        if self.is_quantized {
            let pack = |&[x, y, z, sign]: &[f32; 4]| pack(Vec3::new(x, y, z), sign);
            let packed: Vec<_> = tangents.iter().map(pack).collect();
            self.add(packed, Normalised(I8), Type::Vec4)
        } else {
            self.add(tangents, Plain(F32), Type::Vec4)
        }
    }

    fn uvs(&mut self, uvs: &'a [Vec2], are_floats: bool) -> Added {
        let is_in_unit_square = |uv: &Vec2| uv.min_element() >= 0.0 && uv.max_element() <= 1.0;
        if self.is_quantized && !are_floats && uvs.iter().all(is_in_unit_square) {
            let pack = |&uv: &Vec2| (65535.0 * uv + 0.5).as_u16vec2();
            let packed: Vec<_> = uvs.iter().map(pack).collect();
            self.add(packed, Normalised(U16), Type::Vec2)
        } else {
            self.add(uvs, Plain(F32), Type::Vec2)
        }
    }

    fn colors(&mut self, colors: &'a [[u16; 4]]) -> Added {
        self.add(colors, Normalised(U16), Type::Vec4)
    }
}

/// A unit vector in bytes. Its largest part makes up for the others' rounding, to keep its length.
fn pack(unit: Vec3, sign: f32) -> [i8; 4] {
    let largest = unit.abs().max_position();
    let mut packed = (127.0 * unit).round();
    packed[largest] = 0.0;
    let remainder = (127.0 * 127.0 - packed.length_squared()).sqrt();
    packed[largest] = remainder.round().copysign(unit[largest]);
    packed.extend(127.0 * sign).as_i8vec4().into()
}
