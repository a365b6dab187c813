//! One tile, at the level of detail that a picture needs.

use std::collections::BTreeMap;

use glam::{Quat, UVec2, Vec2, Vec3};
use orogen_core::{Heights, Rect, Surface, Window};
use orogen_placement::{DensityMap, Placement};
use orogen_texture::Image;
use orogen_work::{Cancel, Cancelled};

use super::request::Request;
use crate::grid::{Art, RoadPart, Terrain, TileMaps, TileOutputs};
use crate::job::Failure;
use crate::overlay::Overlay;
use crate::tile::{RockPart, Tile, TileMesh, decode, moved};

/// The most triangles of the ground for each pixel that it could cover.
const TRIANGLES_A_PIXEL: f32 = 3.0;
/// A tile of no more triangles is always shown at its finest.
const FEW_TRIANGLES: f32 = 4096.0;
/// Where a pixel spans more metres, no cover is near enough to be drawn.
const COVER_PIXEL: f32 = 2.0;

/// A tile's meshes and placements in world coordinates, and its images.
#[derive(Clone, Debug)]
pub struct ShownTile {
    /// The ground that it covers.
    pub rect: Rect,
    /// The metres between its samples.
    pub spacing: Vec2,
    /// Whether it is one of the [finer tiles](super::Scenery::finer_tiles).
    pub is_finer: bool,
    /// One level of detail.
    pub ground: Surface,
    /// That level's rock.
    pub rock: Vec<RockPart>,
    /// Its colours and weights.
    pub maps: TileMaps,
    /// That level's normal map.
    pub normal_map: Option<Image>,
    /// Its water.
    pub water: Surface,
    /// Its roads and bridges.
    pub roads: Vec<RoadPart>,
    /// Those that have a model, standing on that level.
    pub placements: Vec<Pose>,
    /// The density map of each rule of cover, by the rule's name.
    pub cover: BTreeMap<String, DensityMap>,
    /// The weights of the mask that was asked for.
    overlay: Option<Heights>,
}

/// What a picture needs of a placement, of which it may have millions.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// In world coordinates.
    pub position: Vec3,
    /// Its turn and then its lean.
    pub rotation: Quat,
    /// Its size.
    pub scale: f32,
    /// The number of its model among the scenery's.
    pub model: u16,
    /// Which of that model's variations it is.
    pub variation: u8,
}

impl ShownTile {
    /// Where a place lies on its images, which have a texel's centre at each sample.
    pub fn map_uv(&self, at: Vec2) -> Vec2 {
        (at - self.rect.min + self.spacing / 2.0) / (self.rect.max - self.rect.min + self.spacing)
    }

    /// The weight at a place of the mask that was asked for.
    pub fn overlay_weight(&self, at: Vec2) -> Option<f32> {
        let weights = self.overlay.as_ref()?;
        Some(weights.interpolate((at - self.rect.min) / self.spacing))
    }
}

/// Makes the tiles of one terrain for one picture.
pub(super) struct TileViewer<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) outputs: TileOutputs,
    pub(super) overlay: Option<Overlay>,
    pub(super) art: &'a Art,
    pub(super) request: &'a Request,
    pub(super) is_finer: bool,
}

impl TileViewer<'_> {
    pub(super) fn show(&self, tile: UVec2, cancel: Cancel) -> Result<ShownTile, Failure> {
        let (lattice, window) = (self.terrain.lattice(), self.terrain.tile_window(tile));
        let rect = lattice.rect(window);
        let pixel = (self.request).pixel_size(rect, lattice.rect(self.terrain.window()));
        let mut tile = self.outputs.tile(self.terrain, tile, cancel)?;
        let level = level(&tile.lods, (rect.max - rect.min) / pixel);
        let placements = self.poses(&tile, level);
        let mut ground = tile.lods.swap_remove(level);
        let mut rock = ground.take_rock();
        for part in &mut rock {
            part.surface = moved(std::mem::take(&mut part.surface), ground.origin.into());
        }
        if pixel > COVER_PIXEL {
            tile.cover.clear();
        }
        Ok(ShownTile {
            rect,
            spacing: lattice.spacing(),
            is_finer: self.is_finer,
            rock,
            maps: TileMaps::new(&tile, self.art),
            normal_map: ground.normal_image.as_deref().map(decode),
            ground: bare(ground.into_world()),
            water: tile.water.map(TileMesh::into_world).unwrap_or_default(),
            roads: self.roads(tile.roads.unwrap_or_default()),
            placements,
            cover: tile.cover,
            overlay: self.overlay(window, cancel)?,
        })
    }

    fn roads(&self, roads: TileMesh) -> Vec<RoadPart> {
        let origin = Vec3::from(roads.origin);
        let in_world = |part: RoadPart| RoadPart {
            surface: moved(part.surface, origin),
            ..part
        };
        self.art
            .road_parts(roads)
            .into_iter()
            .map(in_world)
            .collect()
    }

    /// Models would hide a mask.
    fn poses(&self, tile: &Tile, level: usize) -> Vec<Pose> {
        let mut poses = Vec::new();
        for (name, placements) in tile.placements.iter().filter(|_| self.overlay.is_none()) {
            if let Some(model) = self.art.model_of(name) {
                poses.extend(placements.iter().map(|it| pose(it, model, level)));
            }
        }
        poses
    }

    fn overlay(&self, window: Window, cancel: Cancel) -> Result<Option<Heights>, Cancelled> {
        let Some(overlay) = &self.overlay else {
            return Ok(None);
        };
        let read = window.grown(overlay.margin(), self.terrain.lattice().samples);
        let heights = self.terrain.heights(read, cancel)?;
        Ok(Some(overlay.weights(&heights, window).rebased()))
    }
}

/// The finest level that a tile of so many `pixels` a side can show, or else its coarsest.
fn level(lods: &[TileMesh], pixels: Vec2) -> usize {
    let most = FEW_TRIANGLES.max(TRIANGLES_A_PIXEL * pixels.element_product());
    let mut levels: Vec<usize> = (0..lods.len()).collect();
    levels.sort_by(|&one, &other| lods[one].error.total_cmp(&lods[other].error));
    let coarsest = levels[levels.len() - 1];
    let is_affordable = |&level: &usize| lods[level].triangles.len() as f32 <= most;
    levels.into_iter().find(is_affordable).unwrap_or(coarsest)
}

fn pose(placement: &Placement, model: u16, level: usize) -> Pose {
    let position = Vec3::from(placement.position);
    Pose {
        position: position.with_y(*placement.heights.get(level).unwrap_or(&position.y)),
        rotation: Quat::from_array(placement.quaternion()),
        scale: placement.scale,
        model,
        variation: placement.variation,
    }
}

/// Without the attributes that follow from the others.
fn bare(ground: Surface) -> Surface {
    Surface {
        tangents: Vec::new(),
        uvs: Vec::new(),
        ..ground
    }
}
