//! What a perspective view of a grid shows: the tiles and the art that a build writes.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3Swizzles};
use orogen_core::{Lattice, Rect, Surface};
use orogen_mesh::Detail;
use orogen_model::Model;
use orogen_placement::CoverRule;
use orogen_recipe::Output;
use orogen_texture::GroundLayer;
use rayon::prelude::*;

use super::fitting::PreviewBuilder;
use super::request::{Focus, square};
use super::shown_tile::{ShownTile, TileViewer};
use crate::grid::{Art, Terrain, TileOutputs};
use crate::job::Failure;
use crate::overlay::Overlay;
use crate::tile::TileMesh;

/// A grid of more cells a side is cut into tiles and gets coarser levels, if its recipe has none.
const SMALL_CELLS: u32 = 1024;
const TILE_CELLS: u32 = 256;
/// A grid that is too large to be shown as it is has so many times fewer cells a side than that,
/// and the ground near the focus as many.
const LARGE_DIVISOR: u32 = 2;
/// How far the finer ground reaches from the centre of a view around a place, in its radii.
const SURROUNDINGS: f32 = 2.0;
/// The share of the finer ground's reach by which its centre lies ahead of an eye.
const LEAD: f32 = 0.7;

/// All that a perspective view of a grid shows, in world coordinates.
#[derive(Clone, Debug)]
pub struct Scenery {
    /// The ground that is built.
    pub rect: Rect,
    /// All of it.
    pub tiles: Vec<ShownTile>,
    /// The ground near the focus, if the other tiles have fewer levels than the recipe.
    pub finer_tiles: Vec<ShownTile>,
    /// The sea beyond it.
    pub horizon: Option<Surface>,
    /// Its materials, in the order of the splat maps' channels.
    pub materials: Vec<GroundLayer>,
    /// Its distinct models.
    pub models: Vec<Arc<Model>>,
    /// Each rule of cover with the number of its model, for the tiles nearest the focus.
    pub cover: Vec<(CoverRule, u16)>,
}

impl Scenery {
    /// Nothing at all.
    pub const EMPTY: Self = Self {
        rect: Rect::NOWHERE,
        tiles: Vec::new(),
        finer_tiles: Vec::new(),
        horizon: None,
        materials: Vec::new(),
        models: Vec::new(),
        cover: Vec::new(),
    };

    /// The ground of the [finer tiles](Self::finer_tiles).
    pub fn finer_rect(&self) -> Rect {
        let rects = self.finer_tiles.iter().map(|tile| tile.rect);
        rects.fold(Rect::NOWHERE, Rect::union)
    }
}

impl PreviewBuilder<'_> {
    pub(super) fn scenery(&self) -> Result<Scenery, Failure> {
        let full = self.lattice()?;
        let built = self.recipe.window(full);
        let is_large = built.cells().size().max_element() > self.request.most_cells;
        let cells = self.request.most_cells / if is_large { LARGE_DIVISOR } else { 1 };
        let whole = self.fit(Rect::EVERYWHERE, cells)?;
        let art = Art::new(&whole, self.evaluation)?;
        let whole = self.viewed(whole, Rect::EVERYWHERE);

        let mut cover_rules = whole.cover_rules();
        let mut finer_tiles = Vec::new();
        if let Some(rect) = self.near_rect(full, cells).filter(|_| is_large) {
            let near = self.viewed(self.fit(rect, cells)?, rect);
            if near.lattice() != whole.lattice() {
                cover_rules = near.cover_rules();
                finer_tiles = self.tiles(&near, rect, &art, true)?;
            }
        }
        let mut scenery = Scenery {
            rect: whole.lattice().rect(whole.window()),
            tiles: self.tiles(&whole, Rect::EVERYWHERE, &art, false)?,
            finer_tiles,
            horizon: whole.horizon(self.evaluation)?.map(TileMesh::into_world),
            cover: cover_rules.into_iter().zip(art.cover_models).collect(),
            materials: art.materials,
            models: art.models,
        };
        clear_finer_ground(&mut scenery);
        Ok(scenery)
    }

    /// The ground that is seen from close by, about `cells` cells a side.
    fn near_rect(&self, full: Lattice, cells: u32) -> Option<Rect> {
        let reach = (cells / 2 - 1) as f32 * full.spacing().min_element();
        match self.request.focus {
            Focus::Whole => None,
            Focus::Around { center, radius } => {
                Some(square(center, reach.max(SURROUNDINGS * radius)))
            }
            Focus::Eye { at, toward, .. } => {
                let ahead = (toward - at).normalize_or(Vec2::X);
                Some(square(at + LEAD * reach * ahead, reach))
            }
        }
    }

    /// The terrain without what a picture of `rect` does not show, and with levels that it can
    /// afford.
    fn viewed(&self, mut terrain: Terrain, rect: Rect) -> Terrain {
        let lattice = terrain.lattice();
        let window = self.window(lattice, rect);
        let is_small = terrain.window().cells().size().max_element() <= SMALL_CELLS;
        let recipe = &mut terrain.recipe;
        recipe.output.lods = Some(shown_lods(&recipe.output, is_small));
        recipe.output.collider = None;
        recipe.output.navmesh = None;
        if !is_small && recipe.output.tile.is_none_or(|cells| cells > SMALL_CELLS) {
            recipe.output.tile = Some(TILE_CELLS);
        }

        let area = lattice.cropped(window).size.element_product();
        let most = self.request.most_placements as f32;
        if recipe.scatter.iter().any(|rule| rule.most_on(area) > most) {
            recipe.scatter.clear();
        }
        if self.request.focus == Focus::Whole || self.request.mask.is_some() {
            recipe.cover.clear();
        }
        terrain
    }

    /// Those of a terrain's tiles that meet `rect`.
    fn tiles(
        &self,
        terrain: &Terrain,
        rect: Rect,
        art: &Art,
        is_finer: bool,
    ) -> Result<Vec<ShownTile>, Failure> {
        let overlay = self.request.mask.as_ref();
        let viewer = TileViewer {
            terrain,
            outputs: TileOutputs::new(terrain, self.evaluation)?,
            overlay: overlay
                .map(|name| Overlay::named(terrain, name))
                .transpose()?,
            art,
            request: self.request,
            is_finer,
        };
        let meets = |&tile: &UVec2| {
            terrain
                .lattice()
                .rect(terrain.tile_window(tile))
                .meets(rect)
        };
        let tiles: Vec<UVec2> = terrain.tiling().tiles().filter(meets).collect();
        let shown = |tile| viewer.show(tile, self.evaluation.cancel());
        let shown: Vec<_> = tiles.into_par_iter().map(shown).collect();
        shown.into_iter().collect()
    }
}

/// The recipe's levels of detail, or else its collider or its full surface. Far away, a large grid
/// needs coarser ones than it may have.
fn shown_lods(output: &Output, is_small: bool) -> Vec<Detail> {
    const ADDED: usize = 3;
    const LEAST_ERROR: f32 = 0.1;
    let mut lods = output.lods().to_vec();
    if lods.is_empty() {
        lods.push(output.collider.unwrap_or(Detail::Step(1)));
    }
    while !is_small && lods.len() <= ADDED {
        match lods[lods.len() - 1] {
            Detail::Step(step) => lods.push(Detail::Step(2 * step)),
            Detail::MaxError(metres) => lods.push(Detail::MaxError(LEAST_ERROR.max(3.0 * metres))),
            Detail::Triangles(_) => break,
        }
    }
    lods
}

/// Takes the coarse tiles' placements off the finer ground, and their cover off all.
fn clear_finer_ground(scenery: &mut Scenery) {
    if scenery.finer_tiles.is_empty() {
        return;
    }
    let finer = scenery.finer_rect();
    for tile in &mut scenery.tiles {
        tile.placements
            .retain(|pose| !finer.contains(pose.position.xz()));
        tile.cover.clear();
    }
}
