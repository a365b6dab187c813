//! The movement of a grid, tile by tile.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Heights, Lattice, Window};
use orogen_mesh::cover;
use orogen_stage::Stack;
use orogen_work::{Cancel, Cancelled};
use rayon::prelude::*;

use super::gltf::{self, BuiltMesh};
use super::{BuiltFiles, Movement, hash_heights, heightmap, larger_or_exact, rounding};
use crate::description::{Bounds, MeshFile, TileEntry};

pub(super) fn measure(
    stack: &Stack,
    built: BuiltFiles,
    cancel: Cancel,
) -> Result<Option<Movement>, Cancelled> {
    let description = built.description;
    let Some(spacing) = description.spacing.map(Vec2::from) else {
        return Ok(None);
    };
    let ground = NewGround::new(stack, spacing, cancel);
    let tiles = &description.tiles;
    let of_tiles = each_wanted(tiles, built, |tile| of_tile(tile, &ground, built))?;
    let are_hashed = tiles
        .first()
        .is_some_and(|tile| tile.heights_hash.is_some());
    if are_hashed && of_tiles.is_none() {
        return Ok(None);
    }
    let maps = heightmap::most_exact(description);
    let of_maps = each_wanted(&maps, built, |&map| heightmap::measure(map, &ground, built))?;
    Ok(of_tiles.into_iter().chain(of_maps).reduce(Movement::union))
}

/// One item a thread bounds memory.
fn each_wanted<T: Sync>(
    items: &[T],
    built: BuiltFiles,
    measure: impl Fn(&T) -> Result<Option<Movement>, Cancelled> + Sync,
) -> Result<Option<Movement>, Cancelled> {
    let wanted = (0..items.len()).filter(|&index| (built.is_wanted)(index));
    let measured = wanted.par_bridge().map(|index| measure(&items[index]));
    let movements: Vec<_> = measured.collect::<Result<_, _>>()?;
    Ok(movements.into_iter().flatten().reduce(Movement::union))
}

/// Today's ground, at the samples of the built terrain.
pub(super) struct NewGround<'a> {
    stack: &'a Stack,
    /// The built terrain's.
    pub(super) lattice: Lattice,
    cancel: Cancel<'a>,
}

impl<'a> NewGround<'a> {
    fn new(stack: &'a Stack, spacing: Vec2, cancel: Cancel<'a>) -> Self {
        let size = stack.lattice().size;
        let cells = (size / spacing).round().as_uvec2().max(UVec2::ONE);
        let lattice = Lattice {
            size,
            samples: cells.saturating_add(UVec2::ONE),
        };
        Self {
            stack,
            lattice,
            cancel,
        }
    }

    pub(super) fn heights(&self, window: Window) -> Result<Heights, Cancelled> {
        let own = self.stack.lattice();
        if own == self.lattice {
            return self.stack.heights(window, self.cancel);
        }
        let around = own.window(self.lattice.rect(window));
        let heights = self.stack.heights(around, self.cancel)?;
        let height = |sample| heights.on_surface(self.lattice.position(sample) / own.spacing());
        Ok(Heights::from_fn(window, height))
    }

    /// The samples under a box.
    pub(super) fn window(&self, bounds: Bounds) -> Window {
        Window {
            start: self.sample(bounds.min.into()),
            end: self.sample(bounds.max.into()) + 1,
        }
    }

    fn sample(&self, at: Vec3) -> UVec2 {
        let nearest = (at.xz() / self.lattice.spacing()).round();
        nearest.as_uvec2().min(self.lattice.cells())
    }
}

fn of_tile(
    tile: &TileEntry,
    ground: &NewGround,
    built: BuiltFiles,
) -> Result<Option<Movement>, Cancelled> {
    let heights = ground.heights(ground.window(tile.bounds))?;
    let hash = tile.heights_hash.as_ref();
    if hash.is_some_and(|hash| *hash == hash_heights(&heights)) {
        return Ok(None);
    }
    let rect = ground.lattice.rect(heights.window());
    let finest = finest_mesh(tile, ground.lattice, built);
    let is_exact = |(mesh, error): &(BuiltMesh, f32)| mesh.step + error == 0.0;
    let may_hide_movement = hash.is_some() && !finest.as_ref().is_some_and(is_exact);

    let of_mesh = finest.and_then(|(mesh, error)| of_mesh(&mesh, error, &heights, ground));
    let of_bounds = Movement::of_range(tile.bounds, heights.range(), rect);
    let of_hash = may_hide_movement.then(|| Movement::somewhere(rect, None));
    Ok(larger_or_exact(of_mesh, of_bounds).or(of_hash))
}

/// The mesh with the least error whose vertices can be traced to their samples, and that error.
fn finest_mesh(tile: &TileEntry, lattice: Lattice, built: BuiltFiles) -> Option<(BuiltMesh, f32)> {
    let mut files: Vec<&MeshFile> = tile.lods.iter().chain(&tile.collider).collect();
    files.sort_by(|a, b| a.error.total_cmp(&b.error));
    files.into_iter().find_map(|file| {
        let mesh = gltf::read(&file.file, built)?;
        (mesh.step < lattice.spacing().min_element()).then_some((mesh, file.error))
    })
}

/// A mesh's vertices lay on the ground, and its triangles within `error` of it.
fn of_mesh(
    mesh: &BuiltMesh,
    error: f32,
    heights: &Heights,
    ground: &NewGround,
) -> Option<Movement> {
    let of_triangle = |&[a, b, c]: &[u32; 3]| {
        let position = |index: u32| mesh.positions.get(index as usize).copied();
        let corners = [position(a)?, position(b)?, position(c)?];
        let samples = corners.map(|at| ground.sample(at));
        let levels = Vec3::from(corners.map(|at| at.y));
        let mut found = None;
        cover(samples, heights.window(), |sample, weights| {
            let weights = Vec3::from(weights.map(|weight| weight as f32));
            let doubled_area = weights.element_sum();
            // The walls of a skirt have none.
            if doubled_area > 0.0 {
                let old = (weights / doubled_area).dot(levels);
                let between = if samples.contains(&sample) {
                    0.0
                } else {
                    error
                };
                let tolerance = mesh.step + between + rounding(levels.abs().max_element());
                let at = ground.lattice.position(sample);
                let moved = Movement::between(old, heights.at(sample), tolerance, at);
                found = found.into_iter().chain(moved).reduce(Movement::union);
            }
        });
        found
    };
    let triangles = mesh.indices.as_chunks().0.par_iter();
    triangles
        .filter_map(of_triangle)
        .reduce_with(Movement::union)
}
