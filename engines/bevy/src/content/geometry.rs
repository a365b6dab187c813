//! A mesh as it comes from a file or from the library.

use bevy::asset::{AssetPath, RenderAssetUsages};
use bevy::mesh::{Indices, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;
use serde::Deserialize;

use super::{Encoding, Sampling, Texels};
use crate::source::Source;

#[derive(Default)]
pub(crate) struct Geometry {
    /// Where its vertices are measured from.
    pub(crate) origin: Vec3,
    /// One for each material. A dry tile's water has none, and nor has ground that is all hole.
    pub(crate) primitives: Vec<Primitive>,
}

/// Each attribute is empty or has a value for each position, and every index is that of a position.
#[derive(Default)]
pub(crate) struct Primitive {
    pub(crate) positions: Vec<Vec3>,
    pub(crate) normals: Vec<Vec3>,
    pub(crate) tangents: Vec<[f32; 4]>,
    pub(crate) uvs: [Vec<[f32; 2]>; 2],
    pub(crate) colors: Vec<[f32; 4]>,
    pub(crate) triangles: Vec<[u32; 3]>,
    pub(crate) look: Look,
}

/// A material whose images are not loaded.
#[derive(Default)]
pub(crate) struct Look {
    pub(crate) name: String,
    pub(crate) material: StandardMaterial,
    pub(crate) images: Vec<(Slot, Sampling, Link)>,
    /// The surface of a road or of its masonry, which takes the place of the rest.
    pub(crate) paving: Option<Paving>,
    pub(crate) is_masonry: bool,
    pub(crate) rock: Option<Rock>,
}

impl Look {
    /// The colour of ground that has no other.
    pub(crate) const EARTH: Color = Color::linear_rgb(0.32, 0.29, 0.22);
}

#[derive(Clone, Deserialize)]
pub(crate) struct Paving {
    pub(crate) surface: String,
    /// In linear light.
    pub(crate) tint: Option<[f32; 3]>,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Rock {
    /// The numbers of the materials of its walls and its floors, if the terrain has any.
    #[serde(rename = "rock")]
    pub(crate) materials: Vec<usize>,
}

pub(crate) enum Link {
    /// One of the terrain's own images.
    Own(Source<Texels>),
    /// One of the game's, which the `AssetServer` loads.
    Game(AssetPath<'static>),
}

/// The use that a material makes of an image.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slot {
    Color,
    Normal,
    MetallicRoughness,
    Emissive,
    Occlusion,
}

impl Slot {
    pub(crate) fn encoding(self) -> Encoding {
        match self {
            Self::Color | Self::Emissive => Encoding::Srgb,
            Self::Normal | Self::MetallicRoughness | Self::Occlusion => Encoding::Linear,
        }
    }

    pub(crate) fn fill(self, material: &mut StandardMaterial, image: Handle<Image>) {
        let slot = match self {
            Self::Color => &mut material.base_color_texture,
            Self::Normal => &mut material.normal_map_texture,
            Self::MetallicRoughness => &mut material.metallic_roughness_texture,
            Self::Emissive => &mut material.emissive_texture,
            Self::Occlusion => &mut material.occlusion_texture,
        };
        *slot = Some(image);
    }
}

impl Primitive {
    /// Makes it so many copies of itself. The second u of each vertex is the number of its copy.
    pub(crate) fn repeat(&mut self, copies: usize) {
        let vertices = self.positions.len();
        let shifted = |copy: usize| {
            let first = (copy * vertices) as u32;
            let triangles = self.triangles.iter();
            triangles.map(move |triangle| triangle.map(|index| first + index))
        };
        self.triangles = (0..copies).flat_map(shifted).collect();
        self.positions = self.positions.repeat(copies);
        self.normals = self.normals.repeat(copies);
        self.tangents = self.tangents.repeat(copies);
        self.colors = self.colors.repeat(copies);
        let numbers = (0..copies * vertices).map(|vertex| [(vertex / vertices) as f32, 0.0]);
        // Bevy's shaders take a second set only after a first.
        self.uvs[0].resize(vertices, [0.0; 2]);
        self.uvs = [self.uvs[0].repeat(copies), numbers.collect()];
    }

    /// In linear light, apart from any image.
    pub(crate) fn mean_color(&self) -> Vec3 {
        let own = self.look.material.base_color.to_linear().to_vec3();
        if self.colors.is_empty() {
            return own;
        }
        let sum: Vec4 = self.colors.iter().copied().map(Vec4::from).sum();
        own * sum.truncate() / self.colors.len() as f32
    }

    pub(crate) fn into_mesh(self) -> (Mesh, Look) {
        let usage = RenderAssetUsages::RENDER_WORLD;
        let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, usage);
        let indices = self.triangles.into_flattened();
        mesh.insert_indices(narrowest(indices, self.positions.len()));
        mesh.insert_attribute(Mesh::ATTRIBUTE_POSITION, self.positions);
        if self.normals.is_empty() {
            mesh.compute_smooth_normals();
        } else {
            mesh.insert_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals);
        }
        let [first, second] = self.uvs;
        let attributes: [(_, VertexAttributeValues); 4] = [
            (Mesh::ATTRIBUTE_TANGENT, self.tangents.into()),
            (Mesh::ATTRIBUTE_COLOR, self.colors.into()),
            (Mesh::ATTRIBUTE_UV_0, first.into()),
            (Mesh::ATTRIBUTE_UV_1, second.into()),
        ];
        for (attribute, values) in attributes {
            if !values.is_empty() {
                mesh.insert_attribute(attribute, values);
            }
        }
        (mesh, self.look)
    }
}

fn narrowest(indices: Vec<u32>, vertices: usize) -> Indices {
    if vertices > usize::from(u16::MAX) {
        return Indices::U32(indices);
    }
    Indices::U16(indices.into_iter().map(|index| index as u16).collect())
}
