//! What a tile's files hold, in memory.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Vec2, Vec3};
use orogen_core::Surface;
use orogen_placement::{DensityMap, Placement};
use orogen_texture::{Image, decode_image};

use crate::storage::Piece;

/// One tile of a terrain, as a build would write it. What the recipe does not ask for is empty.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tile {
    /// The ground at each level of detail, in the recipe's order.
    pub lods: Vec<TileMesh>,
    /// The ground for physics.
    pub collider: Option<TileMesh>,
    /// The sea, lakes and streams. It has no triangles on a dry tile.
    pub water: Option<TileMesh>,
    /// The roads that have a mesh.
    pub roads: Option<TileMesh>,
    /// The same, for physics.
    pub roads_collider: Option<TileMesh>,
    /// Its columns and rows of samples, and so of each splat map's texels.
    pub resolution: [u32; 2],
    /// The weights of each four materials, first row first. A sample's weights sum to 255.
    pub splat_maps: Vec<Vec<[u8; 4]>>,
    /// The baked colour of each sample, as a PNG file.
    pub color_map: Option<Vec<u8>>,
    /// With `color: Splat`, the factor on the mix of its materials, as a small PNG file.
    pub shade_map: Option<Vec<u8>>,
    /// What stands on it, by name: every scatter rule, and the props and rows that it has.
    pub placements: BTreeMap<String, Vec<Placement>>,
    /// The density map of each rule of cover, by the rule's name.
    pub cover: BTreeMap<String, DensityMap>,
}

/// A mesh, before `quantize` or `compress` packs it. Each attribute is empty or has one value for
/// each vertex.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileMesh {
    /// Where it stands in the world.
    pub origin: [f32; 3],
    /// Metres from its origin.
    pub positions: Vec<[f32; 3]>,
    /// Unit vectors.
    pub normals: Vec<[f32; 3]>,
    /// Unit vectors along +u, with glTF's handedness in the fourth component.
    pub tangents: Vec<[f32; 4]>,
    /// The sets of texture coordinates.
    pub uvs: Vec<Vec<[f32; 2]>>,
    /// Linear RGBA, from 0 to 65535.
    pub colors: Vec<[u16; 4]>,
    /// Vertex numbers, counter-clockwise when seen from outside.
    pub triangles: Vec<[u32; 3]>,
    /// For the roads, the triangles of each material: all paving, and then all masonry.
    pub parts: Vec<MeshPart>,
    /// The most metres by which it lies above or below the full-resolution ground.
    pub error: f32,
    /// Its tile's [`Tile::color_map`], if it is a level of detail.
    pub color_image: Option<Vec<u8>>,
    /// Its baked normal map, as a PNG file.
    pub normal_image: Option<Vec<u8>>,
}

/// The triangles of a mesh that have one material.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshPart {
    /// The material's name in the files, which starts with `road` or with `masonry`.
    pub name: String,
    /// Among the mesh's. They share no vertex with another part.
    pub triangles: Range<usize>,
    /// The name of its surface, if it is not a plain colour.
    pub surface: Option<String>,
    /// Its mean colour, in linear light.
    pub color: [f32; 3],
    /// The factor on its surface's colour map, or else its colour. It may exceed 1.
    pub tint: [f32; 3],
    /// The factor from the first texture coordinates, which are metres, to those of its surface.
    pub uv_scale: [f32; 2],
}

impl MeshPart {
    /// Whether it is a road's surface, and not a wall, a parapet or a roof.
    pub fn is_paving(&self) -> bool {
        self.name.starts_with("road")
    }
}

impl TileMesh {
    pub(crate) fn of(piece: Piece) -> Self {
        Self {
            origin: piece.origin.into(),
            ..Self::of_surface(piece.surface)
        }
    }

    /// At the origin, with no images.
    pub(crate) fn of_surface(surface: &Surface) -> Self {
        let arrays = |vectors: &[Vec3]| vectors.iter().map(Vec3::to_array).collect();
        let pairs = |set: &Vec<Vec2>| set.iter().map(Vec2::to_array).collect();
        Self {
            positions: arrays(&surface.positions),
            normals: arrays(&surface.normals),
            tangents: surface.tangents.clone(),
            uvs: surface.uvs.iter().map(pairs).collect(),
            colors: surface.colors.clone(),
            triangles: surface.triangles.clone(),
            ..Self::default()
        }
    }

    /// Its origin, and its geometry from there.
    pub(crate) fn into_placed(self) -> (Vec3, Surface) {
        let vectors = |arrays: Vec<[f32; 3]>| arrays.into_iter().map(Vec3::from).collect();
        let pairs = |set: Vec<[f32; 2]>| set.into_iter().map(Vec2::from).collect();
        let surface = Surface {
            positions: vectors(self.positions),
            normals: vectors(self.normals),
            tangents: self.tangents,
            uvs: self.uvs.into_iter().map(pairs).collect(),
            colors: self.colors,
            triangles: self.triangles,
        };
        (self.origin.into(), surface)
    }

    /// The positions, normals and texture coordinates of one of its parts.
    pub(crate) fn surface_of(&self, part: &MeshPart) -> Surface {
        let triangles = &self.triangles[part.triangles.clone()];
        let numbers = triangles.as_flattened().iter().copied();
        let first = numbers.clone().min().unwrap_or(0);
        let vertices = first as usize..numbers.max().map_or(0, |last| last as usize + 1);
        let vectors = |all: &[[f32; 3]]| {
            all[vertices.clone()]
                .iter()
                .copied()
                .map(Vec3::from)
                .collect()
        };
        let pairs = |all: &Vec<[f32; 2]>| {
            all[vertices.clone()]
                .iter()
                .copied()
                .map(Vec2::from)
                .collect()
        };
        let renumbered = |triangle: &[u32; 3]| triangle.map(|vertex| vertex - first);
        Surface {
            positions: vectors(&self.positions),
            normals: vectors(&self.normals),
            uvs: self.uvs.iter().map(pairs).collect(),
            triangles: triangles.iter().map(renumbered).collect(),
            ..Surface::default()
        }
    }

    /// Its geometry in world coordinates.
    pub(crate) fn into_world(self) -> Surface {
        let (origin, surface) = self.into_placed();
        moved(surface, origin)
    }
}

pub(crate) fn moved(mut surface: Surface, offset: Vec3) -> Surface {
    for position in &mut surface.positions {
        *position += offset;
    }
    surface
}

/// One of the PNG files that a tile holds.
pub(crate) fn decode(png: &[u8]) -> Image {
    decode_image(png).expect("a tile's images are whole, and no larger than its meshes")
}
