//! What a tile's files hold, in memory.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Vec2, Vec3};
use orogen_core::Surface;
use orogen_export::gltf::{PbrMaterial, Submesh};
use orogen_placement::{DensityMap, Placement};
use orogen_texture::{Image, decode_image};
use serde_json::json;

use crate::storage::Piece;

const WHITE: [u16; 4] = [u16::MAX; 4];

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
    /// Where an agent can walk. Its parts are those of `ground`, `road` and `shallows` that it has.
    pub navmesh: Option<TileMesh>,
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
    /// The triangles of each material. Roads have all paving, and then all masonry. A level of
    /// detail has any only if it has rock, which follows the ground.
    pub parts: Vec<MeshPart>,
    /// The most metres by which it lies above or below the full-resolution ground, or off its rock.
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
    /// The material's name in the files, which is `terrain` or starts with `road`, `masonry` or `rock`.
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
    /// For rock, the numbers of the materials of its walls and its floors, if the terrain has any.
    pub rock: Option<Vec<usize>>,
}

/// The rock of a level of detail that has the same materials.
#[derive(Clone, Debug)]
pub struct RockPart {
    /// The numbers of those of its walls and its floors, if the terrain has any.
    pub lining: Option<[usize; 2]>,
    /// It has positions, normals and colours.
    pub surface: Surface,
}

impl RockPart {
    pub(crate) fn submesh(&self) -> Submesh<'_> {
        let material = PbrMaterial {
            extras: Some(json!({ "rock": self.numbers() })),
            ..PbrMaterial::matt(&self.name())
        };
        Submesh {
            surface: &self.surface,
            material,
        }
    }

    fn numbers(&self) -> Vec<usize> {
        self.lining.into_iter().flatten().collect()
    }

    fn name(&self) -> String {
        let numbered = |[walls, floors]: [usize; 2]| format!("rock_{walls}_{floors}");
        self.lining.map_or("rock".into(), numbered)
    }
}

impl MeshPart {
    /// One that is white, and has no surface.
    pub(crate) fn plain(name: &str, triangles: Range<usize>) -> Self {
        Self {
            name: name.into(),
            triangles,
            surface: None,
            color: [1.0; 3],
            tint: [1.0; 3],
            uv_scale: [1.0; 2],
            rock: None,
        }
    }

    /// Whether it is a road's surface, and not a wall, a parapet or a roof.
    pub fn is_paving(&self) -> bool {
        self.name.starts_with("road")
    }
}

impl TileMesh {
    pub(crate) fn of(piece: Piece) -> Self {
        let mut mesh = Self {
            origin: piece.origin.into(),
            ..Self::of_surface(piece.surface)
        };
        if !piece.rock.is_empty() && !mesh.triangles.is_empty() {
            let ground = MeshPart::plain("terrain", 0..mesh.triangles.len());
            mesh.parts.push(ground);
        }
        for rock in piece.rock {
            mesh.add_rock(rock);
        }
        mesh
    }

    /// Ground without colours becomes white, and the rock gets the ground's other attributes.
    fn add_rock(&mut self, rock: &RockPart) {
        let own = Self::of_surface(&rock.surface);
        let (first_vertex, first_triangle) = (self.positions.len(), self.triangles.len());
        let renumbered = |triangle: [u32; 3]| triangle.map(|it| first_vertex as u32 + it);
        self.triangles
            .extend(own.triangles.into_iter().map(renumbered));
        self.positions.extend(own.positions);
        self.normals.extend(own.normals);
        self.colors.resize(first_vertex, WHITE);
        self.colors.extend(own.colors);
        if !self.tangents.is_empty() {
            let normals = rock.surface.normals.iter().copied();
            self.tangents
                .extend(normals.map(orogen_normals::grid::tangent));
        }
        for set in &mut self.uvs {
            set.resize(self.positions.len(), [0.0; 2]);
        }
        self.parts.push(MeshPart {
            rock: Some(rock.numbers()),
            ..MeshPart::plain(&rock.name(), first_triangle..self.triangles.len())
        });
    }

    /// Leaves a level of detail with its ground alone.
    pub(crate) fn take_rock(&mut self) -> Vec<RockPart> {
        let mut taken = Vec::new();
        let mut parts = std::mem::take(&mut self.parts);
        while let Some(part) = parts.pop_if(|part| part.rock.is_some()) {
            let mut surface = self.surface_of(&part);
            let left = self.positions.len() - surface.positions.len();
            surface.uvs.clear();
            surface.colors = self.colors.split_off(left);
            self.triangles.truncate(part.triangles.start);
            self.positions.truncate(left);
            self.normals.truncate(left);
            self.tangents.truncate(left);
            for set in &mut self.uvs {
                set.truncate(left);
            }
            let lining = part.rock.and_then(|numbers| numbers.try_into().ok());
            taken.insert(0, RockPart { lining, surface });
        }
        if !taken.is_empty() && self.colors.iter().all(|&color| color == WHITE) {
            self.colors.clear();
        }
        taken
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
