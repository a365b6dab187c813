//! What a game needs to know about a terrain without opening its files.

mod far_tile;
mod material;
mod model;
mod placements;
mod surface;

use std::collections::HashMap;

use glam::Vec3;
use orogen_check::{Breach, Check};
use orogen_mask::CentrelineKind;
use orogen_mesh::UvTransform;
pub use orogen_navmesh::Agent;
use orogen_placement::CoverRule;
use orogen_road::{RoadReport, Span};
use serde::{Deserialize, Serialize};

use crate::job::Job;
pub use far_tile::FarTileEntry;
pub use material::MaterialEntry;
pub use model::{Footprint, ModelEntry, VariationEntry};
pub use placements::PlacementEntry;
pub use surface::SurfaceEntry;

/// The part of a manifest that describes the terrain. Points are world coordinates.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Description {
    /// `grid`, `mesh` or `profile`.
    pub kind: String,
    /// The box around the whole terrain.
    pub bounds: Bounds,
    /// A grid's columns and rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolution: Option<[u32; 2]>,
    /// The metres between a grid's samples, along X and Z.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spacing: Option<[f32; 2]>,
    /// The cells along a side of a whole tile.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile_cells: Option<u32>,
    /// The height of the sea.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sea_level: Option<f32>,
    /// The control points, unless there are very many.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub control_points: Vec<[f32; 3]>,
    /// The roads and rivers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ways: Vec<Way>,
    /// The lakes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lakes: Vec<LakeEntry>,
    /// The flattened areas.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pads: Vec<Pad>,
    /// The materials, in the order of the splat maps' channels.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub materials: Vec<MaterialEntry>,
    /// The tiling textures of materials and roads.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub surfaces: Vec<SurfaceEntry>,
    /// The things that are placed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub models: Vec<ModelEntry>,
    /// The keys of the scatter files.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub placements: Vec<PlacementEntry>,
    /// The rules of cover, in the order of their density maps.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cover: Vec<CoverRule>,
    /// The agent that its navmesh is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub navmesh: Option<Agent>,
    /// The meshes, row by row. An untiled terrain has one.
    pub tiles: Vec<TileEntry>,
    /// The coarse pieces that stand in for distant tiles.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub far_tiles: Vec<FarTileEntry>,
    /// The heightmaps.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub heightmaps: Vec<HeightmapEntry>,
    /// The other files.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub data: Vec<DataFile>,
    /// The checks that the terrain fails.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failed_checks: Vec<FailedCheck>,
}

/// A road or a river.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Way {
    /// Which of the two.
    pub kind: CentrelineKind,
    /// The recipe's name for it. Games may read the key unasked, so it is written even as `null`.
    pub name: Option<String>,
    /// Metres. For a stream, the greatest of its `widths`.
    pub width: f32,
    /// A stream's width at each of its points.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub widths: Vec<f32>,
    /// Its centre line, on the road or on the water.
    pub points: Vec<[f32; 3]>,
    /// Whether it is a loop, whose last point is its first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub closed: bool,
    /// A road's bridges and tunnels.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spans: Vec<Span>,
    /// The name of the surface that a road is paved with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surface: Option<String>,
    /// The factor in linear light on that surface's colour map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tint: Option<[f32; 3]>,
    /// The name of the surface that its bridges and tunnels are built of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub masonry: Option<String>,
    /// A road's figures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub report: Option<RoadReport>,
}

/// A lake.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LakeEntry {
    /// The recipe's name for it. Like a way's, it is written even as `null`.
    pub name: Option<String>,
    /// The height of its surface.
    pub level: f32,
    /// Points along its shore.
    pub outline: Vec<[f32; 3]>,
}

/// A check that the terrain fails.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FailedCheck {
    /// Its place in the recipe's `checks`, from 0.
    pub index: usize,
    /// The recipe's name for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What was measured, and where.
    pub message: String,
    /// That place, in world coordinates.
    pub at: [f32; 3],
}

impl FailedCheck {
    pub(crate) fn new(index: usize, check: &Check, breach: Breach) -> Self {
        Self {
            index,
            name: check.name().map(str::to_owned),
            message: breach.message,
            at: breach.at.into(),
        }
    }
}

/// A flattened area.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pad {
    /// The recipe's name for it. Like a way's, it is written even as `null`.
    pub name: Option<String>,
    /// Points around it.
    pub outline: Vec<[f32; 3]>,
}

/// A box in world coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// The lowest X, Y and Z.
    pub min: [f32; 3],
    /// The highest.
    pub max: [f32; 3],
}

/// One part of the terrain, with its meshes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TileEntry {
    /// Its column among the tiles.
    pub x: u32,
    /// Its row.
    pub z: u32,
    /// Its node's translation.
    pub origin: [f32; 3],
    /// The box around it.
    pub bounds: Bounds,
    /// A hash of a grid's heights in it, which tells a later release whether they have moved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heights_hash: Option<String>,
    /// The projection of each set of texture coordinates; `None` for the source's own.
    pub uv: Vec<Option<UvTransform>>,
    /// Its levels of detail, in the recipe's order.
    pub lods: Vec<MeshFile>,
    /// Its mesh for physics, which may be the file of a level of detail.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub collider: Option<MeshFile>,
    /// A profile's band along its surface.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strip: Option<MeshFile>,
    /// The file of a chunk's own polyline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub polyline: Option<String>,
}

/// One mesh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MeshFile {
    /// The file's name.
    pub file: String,
    /// The number of triangles.
    pub triangles: u64,
    /// The largest vertical distance to a sample of the full surface, in metres. For a model, how
    /// far the level differs from the finest.
    pub error: f32,
    /// The depth of its skirt, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skirt: Option<f32>,
    /// The file of its normal map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub normal_map: Option<String>,
}

/// One heightmap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeightmapEntry {
    /// The file's name.
    pub file: String,
    /// Its column and row, if it is one of the `tile_heightmaps`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile: Option<[u32; 2]>,
    /// Its columns and rows.
    pub resolution: [u32; 2],
    /// The metres between its pixels, if its engine sets them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spacing: Option<f32>,
    /// The box around the ground that it covers.
    pub bounds: Bounds,
    /// The heights of 0 and 65535, unless it holds metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<[f32; 2]>,
    /// What to type into an engine's import dialog.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub import: Option<String>,
}

/// A file that is neither a mesh of the ground nor a heightmap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DataFile {
    /// What it holds, such as `polyline`.
    pub kind: String,
    /// The file's name.
    pub file: String,
    /// The column and row of its tile, unless it covers the whole terrain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile: Option<[u32; 2]>,
    /// The recipe's names for what it holds, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    /// The number of triangles, if it is a mesh.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub triangles: Option<u64>,
    /// The number of placements, if it holds those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
}

impl DataFile {
    pub(crate) fn new(kind: &str, file: String) -> Self {
        Self {
            kind: kind.into(),
            file,
            tile: None,
            names: Vec::new(),
            triangles: None,
            count: None,
        }
    }

    /// A mesh beside the ground's, which counts towards its tile's budgets.
    pub(crate) fn of_mesh(kind: &str, mesh: MeshFile) -> Self {
        Self {
            triangles: Some(mesh.triangles),
            ..Self::new(kind, mesh.file)
        }
    }

    pub(crate) fn is_mesh(&self) -> bool {
        self.triangles.is_some()
    }

    pub(crate) fn is_color_map(&self) -> bool {
        self.kind == "color"
    }

    pub(crate) fn is_navmesh(&self) -> bool {
        self.kind == "navmesh"
    }

    pub(crate) fn is_collider(&self) -> bool {
        self.kind.ends_with("collider")
    }
}

/// What one job adds to a description.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    /// A tile's meshes.
    Tile(TileEntry),
    /// A far tile.
    FarTile(FarTileEntry),
    /// A heightmap.
    Heightmap(HeightmapEntry),
    /// A surface's images.
    Surface(SurfaceEntry),
    /// A model's meshes and images.
    Model(ModelEntry),
    /// Other files, of one kind and one tile.
    Data(Vec<DataFile>),
}

impl Description {
    /// The entries of those `jobs` whose files it lists, by their index.
    pub fn into_entries(self, jobs: &[Job]) -> HashMap<usize, Entry> {
        let mut job_of = HashMap::new();
        for (index, job) in jobs.iter().enumerate() {
            job_of.extend(job.files.iter().map(|file| (file, index)));
        }
        let mut entries = HashMap::new();
        for tile in self.tiles {
            let mesh = tile.lods.first().or(tile.collider.as_ref());
            if let Some(&job) = mesh.and_then(|mesh| job_of.get(&mesh.file)) {
                entries.insert(job, Entry::Tile(tile));
            }
        }
        for tile in self.far_tiles {
            if let Some(&job) = job_of.get(&tile.mesh.file) {
                entries.insert(job, Entry::FarTile(tile));
            }
        }
        for map in self.heightmaps {
            if let Some(&job) = job_of.get(&map.file) {
                entries.insert(job, Entry::Heightmap(map));
            }
        }
        for surface in self.surfaces {
            if let Some(&job) = job_of.get(&surface.color) {
                entries.insert(job, Entry::Surface(surface));
            }
        }
        for model in self.models {
            if let Some(&job) = model.first_mesh().and_then(|file| job_of.get(file)) {
                entries.insert(job, Entry::Model(model));
            }
        }
        for data in self.data {
            if let Some(&job) = job_of.get(&data.file)
                && let Entry::Data(files) = entries.entry(job).or_insert(Entry::Data(Vec::new()))
            {
                files.push(data);
            }
        }
        entries
    }

    /// The triangles of the first level of detail.
    pub fn triangles(&self) -> u64 {
        self.tiles
            .iter()
            .filter_map(|tile| tile.lods.first())
            .map(|lod| lod.triangles)
            .sum()
    }

    pub(crate) fn with_entries(mut self, entries: Vec<Entry>) -> Self {
        for entry in entries {
            match entry {
                Entry::Tile(tile) => self.tiles.push(tile),
                Entry::FarTile(tile) => self.far_tiles.push(tile),
                Entry::Heightmap(map) => self.heightmaps.push(map),
                Entry::Surface(surface) => {
                    for material in &mut self.materials {
                        material.set_tint(&surface.name, surface.mean);
                    }
                    self.surfaces.push(surface);
                }
                Entry::Model(model) => self.models.push(model),
                Entry::Data(data) => self.data.extend(data),
            }
        }
        far_tile::order_errors(&self.tiles, &mut self.far_tiles);
        let of_tiles = self.tiles.iter().map(|tile| tile.bounds);
        let boxes = of_tiles.chain(self.heightmaps.iter().map(|map| map.bounds));
        self.bounds = boxes.reduce(Bounds::union).unwrap_or_default();
        self
    }
}

impl Bounds {
    pub(crate) fn new(min: Vec3, max: Vec3) -> Self {
        Self {
            min: min.into(),
            max: max.into(),
        }
    }

    pub(crate) fn corners(self) -> [Vec3; 2] {
        [self.min.into(), self.max.into()]
    }

    /// The box around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let min = Vec3::from(self.min).min(other.min.into());
        let max = Vec3::from(self.max).max(other.max.into());
        Self::new(min, max)
    }
}
