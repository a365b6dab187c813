//! The binary part of a glTF file, with the views and accessors that describe it.

use std::borrow::Cow;
use std::io::{self, Write};

use bytemuck::{Pod, cast_slice};
use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::buffer::{Stride, Target, View};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index, Root};
use serde_json::{Map, Value, json};

pub(super) const COMPRESSION: &str = "EXT_meshopt_compression";

/// The contents of the buffer views, each of which starts on a multiple of four bytes.
#[derive(Debug, Default)]
pub(super) struct Buffer<'a> {
    views: Vec<Cow<'a, [u8]>>,
    /// With compression, the length of a second buffer that holds no data and is decoded into.
    decoded: Option<usize>,
}

/// How the numbers of an accessor's element are stored.
#[derive(Clone, Copy)]
pub(super) enum ComponentFormat {
    Plain(ComponentType),
    /// Integers that stand for 0 to 1, or for -1 to 1.
    Normalised(ComponentType),
}

impl<'a> Buffer<'a> {
    pub(super) fn new(compress: bool) -> Self {
        Self {
            views: Vec::new(),
            decoded: compress.then_some(0),
        }
    }

    /// Adds a vertex attribute. The size of `T` is a multiple of four, and may include padding.
    pub(super) fn attribute<T: Pod>(
        &mut self,
        root: &mut Root,
        values: impl Into<Cow<'a, [T]>>,
        numbers: ComponentFormat,
        shape: Type,
    ) -> io::Result<Index<Accessor>> {
        let values = values.into();
        let count = values.len();
        let mut view = if self.decoded.is_some() {
            // The extension knows only the first version of the vertex codec.
            let encoded = meshopt::encode_vertex_buffer_level(&values, 2, Some(0))
                .map_err(io::Error::other)?;
            self.compressed(encoded, "ATTRIBUTES", count, size_of::<T>())
        } else {
            self.view(into_bytes(values))
        };
        view.target = Some(Valid(Target::ArrayBuffer));
        view.byte_stride = Some(Stride(size_of::<T>()));
        Ok(accessor(root, view, count, numbers, shape))
    }

    pub(super) fn indices(
        &mut self,
        root: &mut Root,
        indices: &'a [u32],
        vertices: usize,
    ) -> io::Result<Index<Accessor>> {
        // The index 65535 restarts a primitive, so glTF forbids it.
        let component = if vertices <= 65535 {
            ComponentType::U16
        } else {
            ComponentType::U32
        };
        let mut view = if self.decoded.is_some() {
            let encoded =
                meshopt::encode_index_buffer(indices, vertices).map_err(io::Error::other)?;
            self.compressed(encoded, "TRIANGLES", indices.len(), component.size())
        } else if component == ComponentType::U16 {
            let short: Vec<[u8; 2]> = indices
                .iter()
                .map(|&index| (index as u16).to_le_bytes())
                .collect();
            self.view(short.into_flattened().into())
        } else {
            self.view(cast_slice(indices).into())
        };
        view.target = Some(Valid(Target::ElementArrayBuffer));
        let numbers = ComponentFormat::Plain(component);
        Ok(accessor(root, view, indices.len(), numbers, Type::Scalar))
    }

    pub(super) fn view(&mut self, bytes: Cow<'a, [u8]>) -> View {
        let view = View {
            buffer: Index::new(0),
            byte_offset: Some(self.len().into()),
            byte_length: bytes.len().into(),
            byte_stride: None,
            target: None,
            name: None,
            extensions: None,
            extras: None,
        };
        self.views.push(bytes);
        view
    }

    fn compressed(&mut self, encoded: Vec<u8>, mode: &str, count: usize, stride: usize) -> View {
        let source = json!({
            "buffer": 0,
            "byteOffset": self.len(),
            "byteLength": encoded.len(),
            "byteStride": stride,
            "count": count,
            "mode": mode,
        });
        let offset = self.decoded.unwrap_or(0);
        self.decoded = Some(offset + (count * stride).next_multiple_of(4));
        View {
            buffer: Index::new(1),
            byte_offset: Some(offset.into()),
            byte_length: (count * stride).into(),
            extensions: Some(gltf_json::extensions::buffer::View {
                others: compression_extension(source),
            }),
            ..self.view(encoded.into())
        }
    }

    /// Adds the buffers themselves to `root`, once all views are there.
    pub(super) fn declare(&self, root: &mut Root) {
        let buffer = |bytes: usize, extensions| gltf_json::Buffer {
            byte_length: bytes.into(),
            uri: None,
            name: None,
            extensions,
            extras: None,
        };
        root.push(buffer(self.len(), None));
        if let Some(bytes) = self.decoded {
            let others = compression_extension(json!({ "fallback": true }));
            let extensions = gltf_json::extensions::buffer::Buffer { others };
            root.push(buffer(bytes, Some(extensions)));
        }
    }

    pub(super) fn len(&self) -> usize {
        self.views
            .iter()
            .map(|view| view.len().next_multiple_of(4))
            .sum()
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        for view in &self.views {
            let padding = view.len().next_multiple_of(4) - view.len();
            out.write_all(view)?;
            out.write_all(&[0; 3][..padding])?;
        }
        Ok(())
    }
}

fn into_bytes<T: Pod>(values: Cow<[T]>) -> Cow<[u8]> {
    match values {
        Cow::Borrowed(values) => Cow::Borrowed(cast_slice(values)),
        Cow::Owned(values) => Cow::Owned(cast_slice(&values).to_vec()),
    }
}

fn compression_extension(value: Value) -> Map<String, Value> {
    Map::from_iter([(COMPRESSION.into(), value)])
}

fn accessor(
    root: &mut Root,
    view: View,
    count: usize,
    numbers: ComponentFormat,
    shape: Type,
) -> Index<Accessor> {
    let (ComponentFormat::Plain(component) | ComponentFormat::Normalised(component)) = numbers;
    let buffer_view = Some(root.push(view));
    root.push(Accessor {
        buffer_view,
        byte_offset: None,
        count: count.into(),
        component_type: Valid(GenericComponentType(component)),
        type_: Valid(shape),
        normalized: matches!(numbers, ComponentFormat::Normalised(_)),
        min: None,
        max: None,
        sparse: None,
        name: None,
        extensions: None,
        extras: None,
    })
}
