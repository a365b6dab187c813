//! The files that a recipe asks for.

use crate::limits::GRID_SIDE;
use orogen_export::gltf::Format;
use orogen_export::heightmap::Heightmap;
use orogen_export::weights::WeightMap;
use orogen_mask::ErosionMap;
use orogen_mesh::{Detail, Mapping, Seams};
use orogen_navmesh::Agent;
use orogen_normals::Normals;
use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

/// In metres. From 200 m up, the true horizon lies so far away.
const HORIZON: f32 = 50_000.0;

/// A terrain of at most so many tiles gains little from far tiles.
const FEW_TILES: usize = 16;

/// The files to write and what they hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
#[serde(default, deny_unknown_fields)]
pub struct Output {
    /// How meshes are stored.
    pub format: Format,
    /// Whether vertices are stored as small integers.
    pub quantize: bool,
    /// Whether vertices and indices are compressed.
    pub compress: bool,
    /// How normals are found.
    pub normals: Normals,
    /// Whether vertices have tangents.
    pub tangents: bool,
    /// The first set of texture coordinates.
    #[schema(unset("suits `color`"))]
    pub uv: Option<Mapping>,
    /// A second set.
    #[schema(unset("`Baked` if images need it"))]
    pub uv2: Option<Mapping>,
    /// What colours the meshes.
    #[schema(unset("`Baked` with surfaces, or `Vertices`"))]
    pub color: Option<Color>,
    /// Whether to write the materials' shares as images.
    #[schema(unset("if there are materials"))]
    pub splat_maps: Option<bool>,
    /// How the placements of scatter, props and rows are stored.
    pub placements: PlacementFormat,
    /// What the landscape recorded, as images of the whole grid.
    pub erosion_maps: Vec<ErosionMap>,
    /// The cells along a tile's side.
    #[schema(within(1..=GRID_SIDE), unset("one tile"), example(&[128.0]))]
    pub tile: Option<u32>,
    /// The levels of detail.
    #[schema(unset("one, at full resolution"), fewest(1))]
    pub lods: Option<Vec<Detail>>,
    /// Whether to write coarse pieces that stand in for distant tiles.
    #[schema(unset("with over 16 tiles"))]
    pub far_tiles: Option<bool>,
    /// How tiles at different levels meet.
    pub seams: Seams,
    /// Whether coarse levels carry a normal map.
    pub normal_map: bool,
    /// A mesh for physics.
    pub collider: Option<Detail>,
    /// Whether the collider's node is named so that Godot imports it as one.
    pub godot_collider: bool,
    /// The agent for which to write a navmesh.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub navmesh: Option<Agent>,
    /// How far the sea goes on past the border.
    #[schema(distance(), default(HORIZON))]
    pub horizon: Option<f32>,
    /// Whether to write the whole level as one more file, for any program.
    pub scene: bool,
    /// Heightmaps of the whole grid.
    pub heightmaps: Vec<Heightmap>,
    /// Heightmaps of each tile.
    pub tile_heightmaps: Vec<Heightmap>,
    /// The engines for which to write the materials, beside their heightmaps.
    pub weight_maps: Vec<WeightMap>,
    /// The heights that 16-bit heightmaps span.
    #[schema(elevation(), ends(), unset("the terrain's own"))]
    pub height_range: Option<(f32, f32)>,
}

/// What colours the meshes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub enum Color {
    /// The materials' colours at the vertices, if there are materials.
    Vertices,
    /// The materials' colours and the ambient occlusion, in an image for each tile.
    Baked,
    /// Nothing of their own. A shader mixes the materials by the splat maps, and multiplies that by
    /// a small image of the variation and the ambient occlusion.
    Splat,
    /// One plain colour.
    Plain,
    /// The game's own images, laid on by the first set of texture coordinates.
    Textures {
        /// The base colour, by its path from the terrain's folder.
        color: String,
        /// A normal map.
        normal: Option<String>,
    },
}

/// How placements are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
pub enum PlacementFormat {
    /// As text, which any program reads.
    #[default]
    Json,
    /// As columns of numbers, in about an eighth of the bytes.
    Binary,
}

impl Output {
    /// The levels of detail: by default one, at full resolution.
    pub fn lods(&self) -> &[Detail] {
        self.lods.as_deref().unwrap_or(&[Detail::Step(1)])
    }

    /// The number of the level of detail that has the collider's detail, and so its triangles.
    pub fn collider_lod(&self) -> Option<usize> {
        let collider = self.collider?;
        self.lods().iter().position(|&detail| detail == collider)
    }

    /// The collider's detail, unless it has none or the file of its level of detail serves for it.
    ///
    /// That cannot with a skirt, with the unjoined faces of `Flat` normals, or by Godot's name.
    pub fn separate_collider(&self) -> Option<Detail> {
        let is_lod_fit =
            self.seams == Seams::Shared && self.normals != Normals::Flat && !self.godot_collider;
        let is_shared = is_lod_fit && self.collider_lod().is_some();
        self.collider.filter(|_| !is_shared)
    }

    /// Whether a grid of so many `tiles` has far tiles.
    pub fn has_far_tiles(&self, tiles: usize) -> bool {
        !self.lods().is_empty() && self.far_tiles.unwrap_or(tiles > FEW_TILES)
    }

    /// The metres by which the sea goes on past the border, where any of that lies under it.
    pub fn horizon(&self) -> f32 {
        self.horizon.unwrap_or(HORIZON)
    }

    /// What colours the meshes. The default is their vertices, or `Baked` for a grid with surfaces.
    pub fn color(&self) -> &Color {
        self.color.as_ref().unwrap_or(&Color::Vertices)
    }

    /// Makes `Baked` the default colour, if a set of texture coordinates is free for it.
    pub(crate) fn prefer_baked(&mut self) {
        let is_free = |set: Option<Mapping>| matches!(set, None | Some(Mapping::Baked));
        if is_free(self.uv) || is_free(self.uv2) {
            self.color.get_or_insert(Color::Baked);
        }
    }

    /// Whether meshes carry images of their own.
    pub fn is_baked(&self) -> bool {
        self.normal_map || *self.color() == Color::Baked
    }

    /// The sets of texture coordinates. The first that is left out is `Baked` if images need that,
    /// and otherwise a first set is `default`. The game's own textures repeat every 4 metres.
    /// `Splat` has only the sets that something asks for.
    pub fn mappings(&self, default: Mapping) -> Vec<Mapping> {
        let is_unasked = self.uv.is_none() && self.uv2.is_none() && !self.normal_map;
        if self.uv == Some(Mapping::Off) || (is_unasked && *self.color() == Color::Splat) {
            return Vec::new();
        }
        let has_baked_set = [self.uv, self.uv2].contains(&Some(Mapping::Baked));
        let mut baked = (self.is_baked() && !has_baked_set).then_some(Mapping::Baked);
        let chosen = self.uv.or(self.mapping_of_textures(default));
        let first = chosen.or_else(|| baked.take()).unwrap_or(default);
        [first].into_iter().chain(self.uv2.or(baked)).collect()
    }

    /// How the game's own textures are laid on, if there are any. A source's own mapping is kept.
    fn mapping_of_textures(&self, default: Mapping) -> Option<Mapping> {
        match self.color() {
            Color::Textures { .. } if default == Mapping::Source => Some(default),
            Color::Textures { .. } => Some(Mapping::Repeat(4.0)),
            Color::Vertices | Color::Baked | Color::Splat | Color::Plain => None,
        }
    }
}
