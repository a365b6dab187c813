//! The numbers of a glTF accessor, with `KHR_mesh_quantization` and `EXT_meshopt_compression`.

use std::borrow::Cow;

use gltf::Accessor;
use gltf::accessor::DataType;
use gltf::buffer::View;
use serde::Deserialize;

use crate::error::Error;

pub(super) const QUANTIZATION: &str = "KHR_mesh_quantization";
pub(super) const COMPRESSION: &str = "EXT_meshopt_compression";
/// No view is decompressed to more.
const MOST_BYTES: usize = 1 << 31;
const SHORT: Error = Error::Incomplete("data that its accessors use");

/// The first `N` components of each element.
pub(super) fn floats<const N: usize>(
    accessor: &Accessor,
    buffer: &[u8],
) -> Result<Vec<[f32; N]>, Error> {
    let unit = |largest: f32| if accessor.normalized() { largest } else { 1.0 };
    match accessor.data_type() {
        DataType::F32 => elements(accessor, buffer, f32::from_le_bytes),
        DataType::I8 => elements(accessor, buffer, |it| {
            f32::from(i8::from_le_bytes(it)) / unit(127.0)
        }),
        DataType::U16 => elements(accessor, buffer, |it| {
            f32::from(u16::from_le_bytes(it)) / unit(65535.0)
        }),
        _ => Err(Error::Incomplete(
            "attributes of the types that Orogen writes",
        )),
    }
}

pub(super) fn triangles(accessor: &Accessor, buffer: &[u8]) -> Result<Vec<[u32; 3]>, Error> {
    let indices: Vec<[u32; 1]> = match accessor.data_type() {
        DataType::U32 => elements(accessor, buffer, u32::from_le_bytes)?,
        DataType::U16 => elements(accessor, buffer, |it| u16::from_le_bytes(it).into())?,
        _ => return Err(Error::Incomplete("indices of 16 or 32 bits")),
    };
    Ok(indices.as_flattened().as_chunks().0.to_vec())
}

fn elements<T, const SIZE: usize, const N: usize>(
    accessor: &Accessor,
    buffer: &[u8],
    component: impl Fn([u8; SIZE]) -> T,
) -> Result<Vec<[T; N]>, Error> {
    let view = accessor.view().ok_or(SHORT)?;
    let bytes = view_bytes(&view, buffer)?;
    let stride = view.stride().unwrap_or(accessor.size()).max(1);
    let rows = bytes.get(accessor.offset()..).ok_or(SHORT)?.chunks(stride);
    let mut elements = Vec::with_capacity(rows.len());
    for row in rows.take(accessor.count()) {
        let components = row.as_chunks().0.get(..N).ok_or(SHORT)?;
        elements.push(std::array::from_fn(|index| component(components[index])));
    }
    if elements.len() < accessor.count() {
        return Err(SHORT);
    }
    Ok(elements)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Compressed {
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
}

pub(super) fn view_bytes<'a>(view: &View, buffer: &'a [u8]) -> Result<Cow<'a, [u8]>, Error> {
    let slice = |offset, length| {
        buffer
            .get(offset..)
            .and_then(|rest| rest.get(..length))
            .ok_or(SHORT)
    };
    let Some(extension) = view.extension_value(COMPRESSION) else {
        return slice(view.offset(), view.length()).map(Cow::Borrowed);
    };
    let packed = Compressed::deserialize(extension)?;
    let (encoded, count) = (slice(packed.byte_offset, packed.byte_length)?, packed.count);
    if count.saturating_mul(packed.byte_stride) > MOST_BYTES {
        return Err(SHORT);
    }
    let is_whole = count.is_multiple_of(3);
    let decoded = match (packed.mode.as_str(), packed.byte_stride) {
        ("ATTRIBUTES", 4) => {
            meshopt::decode_vertex_buffer::<[u8; 4]>(encoded, count)?.into_flattened()
        }
        ("ATTRIBUTES", 8) => {
            meshopt::decode_vertex_buffer::<[u8; 8]>(encoded, count)?.into_flattened()
        }
        ("ATTRIBUTES", 12) => {
            meshopt::decode_vertex_buffer::<[u8; 12]>(encoded, count)?.into_flattened()
        }
        ("ATTRIBUTES", 16) => {
            meshopt::decode_vertex_buffer::<[u8; 16]>(encoded, count)?.into_flattened()
        }
        ("TRIANGLES", 2) if is_whole => {
            bytemuck::pod_collect_to_vec(&meshopt::decode_index_buffer::<u16>(encoded, count)?)
        }
        ("TRIANGLES", 4) if is_whole => {
            bytemuck::pod_collect_to_vec(&meshopt::decode_index_buffer::<u32>(encoded, count)?)
        }
        _ => {
            return Err(Error::Incomplete(
                "compression of the kind that Orogen writes",
            ));
        }
    };
    Ok(Cow::Owned(decoded))
}
