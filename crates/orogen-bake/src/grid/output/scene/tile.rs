//! One tile's part of a scene.

use std::collections::BTreeMap;

use glam::{UVec2, Vec3};
use orogen_core::Surface;
use orogen_normals::mesh::add_tangents;
use orogen_placement::Placement;

use super::paint::Layout;
use super::splitting::Splitter;
use crate::grid::art::{Art, RoadPart};
use crate::grid::output::draping::finest;
use crate::grid::terrain::Terrain;
use crate::grid::tile_maps::TileMaps;
use crate::tile::{RockPart, Tile, TileMesh};

/// Each mesh comes after its origin.
pub(super) struct SceneTile {
    pub(super) at: UVec2,
    pub(super) ground: (Vec3, SceneGround),
    /// That of ground which is whole.
    pub(super) rock: Vec<RockPart>,
    pub(super) water: (Vec3, Surface),
    pub(super) roads: (Vec3, Vec<RoadPart>),
    pub(super) placements: BTreeMap<String, Vec<Placement>>,
}

pub(super) enum SceneGround {
    /// The finest level as its own file has it, with the PNG files of its colours and normals.
    Whole(Surface, [Option<Vec<u8>>; 2]),
    /// The same cut up, by the number of each material.
    Split(BTreeMap<usize, Surface>),
}

impl SceneTile {
    pub(super) fn new(at: UVec2, mut tile: Tile, terrain: &Terrain, art: &Art) -> Self {
        let mut mesh = tile.lods.swap_remove(finest(terrain.recipe.output.lods()));
        let images = [mesh.color_image.take(), mesh.normal_image.take()];
        let mut rock = mesh.take_rock();
        let (origin, surface) = mesh.into_placed();
        let ground = if art.materials.iter().any(|it| it.textures.is_some()) {
            let maps = TileMaps::new(&tile, art);
            let splitter =
                Splitter::new(&maps, tile.resolution.into(), terrain.lattice().spacing());
            let layouts: Vec<Layout> = art.materials.iter().map(Layout::of).collect();
            let rock = std::mem::take(&mut rock);
            SceneGround::Split(splitter.split(surface, &rock, origin, &layouts))
        } else {
            SceneGround::Whole(surface, images)
        };
        let roads = tile.roads.unwrap_or_default();
        Self {
            at,
            ground: (origin, ground),
            rock,
            water: tile.water.map(TileMesh::into_placed).unwrap_or_default(),
            roads: (
                roads.origin.into(),
                art.road_parts(roads).into_iter().map(laid).collect(),
            ),
            placements: tile.placements,
        }
    }

    pub(super) fn placement_count(&self) -> usize {
        self.placements.values().map(Vec::len).sum()
    }

    pub(super) fn triangle_count(&self) -> usize {
        let mut surfaces = match &self.ground.1 {
            SceneGround::Whole(surface, _) => vec![surface],
            SceneGround::Split(parts) => parts.values().collect(),
        };
        surfaces.extend(self.rock.iter().map(|part| &part.surface));
        surfaces.push(&self.water.1);
        surfaces.extend(self.roads.1.iter().map(|part| &part.surface));
        surfaces.iter().map(|surface| surface.triangles.len()).sum()
    }
}

/// A road's part with the attributes that its paint needs.
fn laid(mut part: RoadPart) -> RoadPart {
    let layout = Layout::of(&part.layer);
    let surface = &mut part.surface;
    surface.colors = vec![layout.vertex_color(part.layer.color); surface.positions.len()];
    if let Some(size) = layout.size {
        for uv in &mut surface.uvs[0] {
            *uv /= size;
        }
        add_tangents(surface);
    }
    part
}
