//! The numbers of an accessor: plain, normalised or sparse.
//!
//! The `gltf` crate's own readers trust an accessor's extent, and read no quantized vertices.

use gltf::accessor::DataType;
use gltf::accessor::sparse::IndexType;
use gltf::buffer::View;
use gltf::{Accessor, Primitive, Semantic};

use super::{GltfFile, cut_short};
use crate::Fault;

/// A sparse accessor can state any count without the data to show for it.
const MOST_ELEMENTS: usize = 1 << 25;

impl GltfFile<'_> {
    /// The vectors of an attribute, which must have `N` components. It has none if it is absent.
    pub fn attribute<const N: usize>(
        &self,
        primitive: &Primitive,
        semantic: Semantic,
    ) -> Result<Vec<[f32; N]>, Fault> {
        let Some(accessor) = &primitive.get(&semantic) else {
            return Ok(Vec::new());
        };
        if accessor.dimensions().multiplicity() != N {
            return Err(cut_short());
        }
        let data_type = accessor.data_type();
        let is_normalised = accessor.normalized();
        self.elements(accessor, [0.0; N], |bytes| {
            let component = |number| &bytes[number * data_type.size()..];
            std::array::from_fn(|number| float(component(number), data_type, is_normalised))
        })
    }

    /// The vertex numbers of an accessor.
    pub(super) fn indices(&self, accessor: &Accessor) -> Result<Vec<u32>, Fault> {
        use DataType::{U8, U16, U32};
        let is_unsigned = [U8, U16, U32].contains(&accessor.data_type());
        if accessor.dimensions().multiplicity() != 1 || !is_unsigned {
            return Err(cut_short());
        }
        self.elements(accessor, 0, unsigned)
    }

    fn elements<T: Copy>(
        &self,
        accessor: &Accessor,
        zero: T,
        decode: impl Fn(&[u8]) -> T,
    ) -> Result<Vec<T>, Fault> {
        let (count, size) = (accessor.count(), accessor.size());
        let mut elements = match accessor.view() {
            Some(view) => (self.items(&view, accessor.offset(), count, size)?)
                .map(&decode)
                .collect(),
            None if count <= MOST_ELEMENTS => vec![zero; count],
            None => return Err(cut_short()),
        };
        let Some(sparse) = accessor.sparse() else {
            return Ok(elements);
        };
        let (indices, values) = (sparse.indices(), sparse.values());
        let index_size = IndexType::size(&indices.index_type());
        let indices = self.items(
            &indices.view(),
            indices.offset(),
            sparse.count(),
            index_size,
        )?;
        let values = self.items(&values.view(), values.offset(), sparse.count(), size)?;
        for (index, value) in indices.zip(values) {
            let element = elements.get_mut(unsigned(index) as usize);
            *element.ok_or_else(cut_short)? = decode(value);
        }
        Ok(elements)
    }

    /// The bytes of each of `count` items in a view.
    fn items(
        &self,
        view: &View,
        offset: usize,
        count: usize,
        size: usize,
    ) -> Result<impl Iterator<Item = &[u8]> + use<'_>, Fault> {
        let stride = view.stride().unwrap_or(size);
        let bytes = self.view(view)?.get(offset..).ok_or_else(cut_short)?;
        let is_whole =
            || (count - 1) as u128 * stride as u128 + size as u128 <= bytes.len() as u128;
        if count == 0 || stride < size || !is_whole() {
            return Err(cut_short());
        }
        let items = bytes.chunks(stride).take(count);
        Ok(items.map(move |item| &item[..size]))
    }
}

/// A little-endian number of up to four bytes.
fn unsigned(bytes: &[u8]) -> u32 {
    let shift_in = |number: u32, &byte: &u8| number << 8 | u32::from(byte);
    bytes.iter().rev().fold(0, shift_in)
}

/// The number that `bytes` start with.
fn float(bytes: &[u8], data_type: DataType, is_normalised: bool) -> f32 {
    let bits = unsigned(&bytes[..data_type.size()]);
    let (value, full_scale) = match data_type {
        DataType::F32 => return f32::from_bits(bits),
        DataType::I8 => (f32::from(bits as i8), f32::from(i8::MAX)),
        DataType::U8 => (bits as f32, f32::from(u8::MAX)),
        DataType::I16 => (f32::from(bits as i16), f32::from(i16::MAX)),
        DataType::U16 => (bits as f32, f32::from(u16::MAX)),
        DataType::U32 => (bits as f32, u32::MAX as f32),
    };
    if is_normalised {
        (value * full_scale.recip()).max(-1.0)
    } else {
        value
    }
}
