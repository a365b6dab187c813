//! The binary part of a glTF file, with the views and accessors that describe it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};

use bytemuck::{Pod, cast_slice};
use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::buffer::{Target, View};
use gltf_json::mesh::Semantic;
use gltf_json::validation::Checked::{self, Valid};
use gltf_json::{Accessor, Index, Root};
use orogen_core::Surface;

/// The contents of the buffer views, each of which starts on a multiple of four bytes.
#[derive(Debug, Default)]
pub(super) struct Buffer<'a> {
    views: Vec<Cow<'a, [u8]>>,
}

impl<'a> Buffer<'a> {
    pub(super) fn attributes(
        &mut self,
        root: &mut Root,
        surface: &'a Surface,
    ) -> BTreeMap<Checked<Semantic>, Index<Accessor>> {
        let positions = self.floats(root, &surface.positions, Type::Vec3);
        let (min, max) = surface.bounds();
        let accessor = &mut root.accessors[positions.value()];
        (accessor.min, accessor.max) = (Some(min.to_array().into()), Some(max.to_array().into()));

        let mut attributes = BTreeMap::from([(Valid(Semantic::Positions), positions)]);
        if !surface.normals.is_empty() {
            attributes
                .insert(Valid(Semantic::Normals), self.floats(root, &surface.normals, Type::Vec3));
        }
        if !surface.tangents.is_empty() {
            attributes.insert(
                Valid(Semantic::Tangents),
                self.floats(root, &surface.tangents, Type::Vec4),
            );
        }
        for (set, uvs) in (0..).zip(&surface.uvs) {
            attributes.insert(Valid(Semantic::TexCoords(set)), self.floats(root, uvs, Type::Vec2));
        }
        attributes
    }

    pub(super) fn indices(&mut self, root: &mut Root, surface: &'a Surface) -> Index<Accessor> {
        let indices = surface.triangles.as_flattened();
        // The index 65535 restarts a primitive, so glTF forbids it.
        let (component, bytes) = if surface.positions.len() <= 65535 {
            let short: Vec<[u8; 2]> =
                indices.iter().map(|&index| (index as u16).to_le_bytes()).collect();
            (ComponentType::U16, short.into_flattened().into())
        } else {
            (ComponentType::U32, cast_slice(indices).into())
        };
        let view = self.view(root, bytes, Target::ElementArrayBuffer);
        root.push(accessor(view, indices.len(), component, Type::Scalar))
    }

    fn floats<T: Pod>(&mut self, root: &mut Root, values: &'a [T], shape: Type) -> Index<Accessor> {
        let view = self.view(root, cast_slice(values).into(), Target::ArrayBuffer);
        root.push(accessor(view, values.len(), ComponentType::F32, shape))
    }

    fn view(&mut self, root: &mut Root, bytes: Cow<'a, [u8]>, target: Target) -> Index<View> {
        let view = View {
            buffer: Index::new(0),
            byte_offset: Some(self.len().into()),
            byte_length: bytes.len().into(),
            byte_stride: None,
            target: Some(Valid(target)),
            name: None,
            extensions: None,
            extras: None,
        };
        self.views.push(bytes);
        root.push(view)
    }

    /// Adds the buffer itself to `root`, once all views are there.
    pub(super) fn declare(&self, root: &mut Root) {
        root.push(gltf_json::Buffer {
            byte_length: self.len().into(),
            uri: None,
            name: None,
            extensions: None,
            extras: None,
        });
    }

    pub(super) fn len(&self) -> usize {
        self.views.iter().map(|view| view.len().next_multiple_of(4)).sum()
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.views.iter().try_for_each(|view| {
            out.write_all(view)?;
            out.write_all(&[0; 3][..view.len().next_multiple_of(4) - view.len()])
        })
    }
}

fn accessor(view: Index<View>, count: usize, component: ComponentType, shape: Type) -> Accessor {
    Accessor {
        buffer_view: Some(view),
        byte_offset: None,
        count: count.into(),
        component_type: Valid(GenericComponentType(component)),
        type_: Valid(shape),
        normalized: false,
        min: None,
        max: None,
        sparse: None,
        name: None,
        extensions: None,
        extras: None,
    }
}
