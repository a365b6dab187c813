//! The meshes of the ground, the water and the roads, made ready for rays.

use std::borrow::Cow;

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_bake::sketch::{Focus, RoadPart, RockPart, Scenery, ShownTile};
use orogen_core::{Rect, Surface};
use orogen_texture::GroundLayer;
use rayon::prelude::*;

use super::sides;
use crate::trace::{Aabb, BvhMesh, MeshGroup, MeshHit, Ray};

/// How far a terrain's block goes on below its lowest point, as a share of its longer side.
const PLINTH: f32 = 0.02;
/// The points along each side of a terrain at which the sea is looked for.
const SHORE_PROBES: u32 = 64;

pub(super) struct TerrainMeshes<'a> {
    meshes: MeshGroup<'a, Part<'a>>,
    /// The ground within which coarse tiles give way to finer ones.
    finer: Rect,
    /// The box that a grid's ground is the top of.
    pub(super) block: Aabb,
    /// Whether the sea goes on beyond the terrain.
    pub(super) has_horizon: bool,
}

/// What a mesh is.
#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Ground(&'a ShownTile),
    Rock(&'a ShownTile, &'a RockPart),
    Road(&'a ShownTile, &'a GroundLayer),
    Water(&'a ShownTile),
    Horizon,
    /// The cut through the ground at the terrain's edge, and the floor under it.
    Soil,
    /// The same cut through the water.
    WaterSide,
    /// A terrain that is a mesh.
    Stone,
}

pub(super) struct TerrainHit<'a> {
    pub(super) hit: MeshHit<'a>,
    pub(super) part: Part<'a>,
}

type Piece<'a> = (Cow<'a, Surface>, Part<'a>);

impl<'a> TerrainMeshes<'a> {
    pub(super) fn of_mesh(surface: &'a Surface) -> Self {
        let meshes = MeshGroup::new(traceable(vec![(Cow::Borrowed(surface), Part::Stone)]));
        Self {
            block: meshes.bounds(),
            meshes,
            finer: Rect::NOWHERE,
            has_horizon: false,
        }
    }

    pub(super) fn of_grid(scenery: &'a Scenery, focus: Focus) -> Self {
        let meshes = traceable(scenery.tiles.iter().flat_map(pieces).collect());
        let mut terrain = Self {
            meshes: MeshGroup::new(meshes),
            finer: Rect::NOWHERE,
            block: block(scenery),
            has_horizon: false,
        };

        // A terrain that is shown whole is a block, unless it is an island.
        let shows_horizon = focus != Focus::Whole || terrain.is_island();
        let horizon = scenery.horizon.as_ref().filter(|_| shows_horizon);
        let mut added = terrain.joins(scenery);
        added.extend(terrain.sides(scenery));
        match horizon {
            Some(sea) => added.push((Cow::Borrowed(sea), Part::Horizon)),
            None => added.extend(water_sides(scenery)),
        }
        terrain.meshes = terrain.meshes.with(traceable(added));
        terrain.finer = scenery.finer_rect();
        terrain.has_horizon = horizon.is_some();
        terrain
    }

    /// The nearest hit before `limit` on a part that `is_wanted`.
    pub(super) fn hit(
        &self,
        ray: &Ray,
        limit: f32,
        is_wanted: impl Fn(Part) -> bool,
    ) -> Option<TerrainHit<'_>> {
        let is_solid = |&part: &Part, hit: &MeshHit| self.shows(part, ray, hit);
        let (hit, &part) = self
            .meshes
            .hit(ray, limit, |&part| is_wanted(part), is_solid)?;
        Some(TerrainHit { hit, part })
    }

    /// Whether a part that `is_wanted` lies on a ray before `limit`.
    pub(super) fn blocks(&self, ray: &Ray, limit: f32, is_wanted: impl Fn(Part) -> bool) -> bool {
        let is_solid = |&part: &Part, hit: &MeshHit| self.shows(part, ray, hit);
        self.meshes
            .blocks(ray, limit, |&part| is_wanted(part), is_solid)
    }

    /// The uppermost point at a place of the parts that `is_wanted`, or at the nearest place on
    /// the terrain.
    pub(super) fn under(
        &self,
        at: Vec2,
        is_wanted: impl Fn(Part) -> bool,
    ) -> Option<(Vec3, TerrainHit<'_>)> {
        let inset = 1e-5 * self.block.size().xz();
        let at = at.clamp(self.block.min.xz() + inset, self.block.max.xz() - inset);
        let top = self.meshes.bounds().max.y + 1.0;
        let down = Ray::new(Vec3::new(at.x, top, at.y), Vec3::NEG_Y);
        let found = self.hit(&down, f32::MAX, is_wanted)?;
        Some((down.at(found.hit.distance), found))
    }

    /// The point of the ground at a place, or of the water or the road over it.
    pub(super) fn footing(&self, at: Vec2) -> Vec3 {
        let found = self.under(at, |part| part.tile().is_some());
        let height = found.map_or(self.block.center().y, |(point, _)| point.y);
        Vec3::new(at.x, height, at.y)
    }

    /// The metres of water at a place, or 0.
    pub(super) fn depth(&self, at: Vec2) -> f32 {
        let water = self.under(at, |part| matches!(part, Part::Water(_)));
        water.map_or(0.0, |(_, water)| water.hit.uv(1).x.max(0.0))
    }

    #[inline]
    fn shows(&self, part: Part, ray: &Ray, hit: &MeshHit) -> bool {
        let is_coarse = part.tile().is_some_and(|tile| !tile.is_finer);
        !(is_coarse && self.finer.contains(ray.at(hit.distance).xz()))
    }

    fn is_island(&self) -> bool {
        let (corner, size) = (self.block.min.xz(), self.block.size().xz());
        let on_rim = |step: u32| {
            let share = step as f32 / SHORE_PROBES as f32;
            [[share, 0.0], [share, 1.0], [0.0, share], [1.0, share]]
        };
        let mut rim = (0..=SHORE_PROBES).flat_map(on_rim);
        rim.all(|share| self.depth(corner + size * Vec2::from(share)) > 0.0)
    }

    /// The finer tiles, with walls that close the steps between them and the coarse ones.
    fn joins(&self, scenery: &'a Scenery) -> Vec<Piece<'a>> {
        let coarse_height = |rim: Vec3, _| {
            let ground = self.under(rim.xz(), |part| matches!(part, Part::Ground(_)));
            ground.map_or(rim.y, |(point, _)| point.y)
        };
        let finer = scenery.finer_rect();
        let mut joins = Vec::new();
        for tile in &scenery.finer_tiles {
            let step = sides::wall(&tile.ground, finer, coarse_height);
            joins.push((Cow::Owned(step), Part::Ground(tile)));
            joins.extend(pieces(tile));
        }
        joins
    }

    fn sides(&self, scenery: &Scenery) -> Vec<Piece<'a>> {
        let bottom = self.block.min.y;
        let side = |tile: &ShownTile| sides::wall(&tile.ground, scenery.rect, |_, _| bottom);
        let sides = scenery.tiles.iter().map(side);
        let soil = sides.chain([sides::floor(scenery.rect, bottom)]);
        soil.map(|side| (Cow::Owned(side), Part::Soil)).collect()
    }
}

impl<'a> Part<'a> {
    pub(super) fn tile(self) -> Option<&'a ShownTile> {
        match self {
            Self::Ground(tile) | Self::Rock(tile, _) | Self::Road(tile, _) | Self::Water(tile) => {
                Some(tile)
            }
            Self::Horizon | Self::Soil | Self::WaterSide | Self::Stone => None,
        }
    }

    pub(super) fn is_water(self) -> bool {
        matches!(self, Self::Water(_) | Self::Horizon | Self::WaterSide)
    }
}

fn pieces(tile: &ShownTile) -> Vec<Piece<'_>> {
    let mut pieces = vec![
        (Cow::Borrowed(&tile.ground), Part::Ground(tile)),
        (Cow::Borrowed(&tile.water), Part::Water(tile)),
    ];
    for rock in &tile.rock {
        pieces.push((Cow::Borrowed(&rock.surface), Part::Rock(tile, rock)));
    }
    for RoadPart { surface, layer, .. } in &tile.roads {
        pieces.push((Cow::Borrowed(surface), Part::Road(tile, layer)));
    }
    pieces
}

fn water_sides(scenery: &Scenery) -> impl Iterator<Item = Piece<'_>> {
    scenery.tiles.iter().map(|tile| {
        let bed = |top: Vec3, vertex: usize| top.y - tile.water.uvs[1][vertex].x.max(0.0);
        let side = sides::wall(&tile.water, scenery.rect, bed);
        (Cow::Owned(side), Part::WaterSide)
    })
}

fn traceable(pieces: Vec<Piece<'_>>) -> Vec<(BvhMesh<'_>, Part<'_>)> {
    pieces
        .into_par_iter()
        .filter(|(surface, _)| !surface.triangles.is_empty())
        .map(|(surface, part)| (BvhMesh::new(surface), part))
        .collect()
}

fn block(scenery: &Scenery) -> Aabb {
    let rock = scenery.tiles.iter().flat_map(|tile| &tile.rock);
    let grounds = scenery.tiles.iter().map(|tile| &tile.ground);
    let surfaces = grounds.chain(rock.map(|part| &part.surface));
    let vertices = surfaces.flat_map(|surface| &surface.positions);
    let ground = Aabb::around(vertices.copied());
    let Rect { min, max } = scenery.rect;
    let plinth = PLINTH * (max - min).max_element();
    Aabb::new(
        Vec3::new(min.x, ground.min.y - plinth, min.y),
        Vec3::new(max.x, ground.max.y, max.y),
    )
}
