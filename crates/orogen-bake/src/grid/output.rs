//! The list of a grid's kinds of output.

mod color_map;
mod cover;
mod draping;
mod erosion_map;
mod far;
mod floors;
mod heightmap;
mod hole_layout;
mod hole_map;
mod joints;
mod kind;
mod map_set;
mod mesh_size;
mod mesher;
mod meshes;
mod model;
mod navmesh;
mod normal_map;
mod requests;
mod roads;
mod rock;
mod rock_mesh;
mod scatter;
mod scene;
mod shade_map;
mod splat;
mod storage;
mod surface;
mod water;
mod weight_map;

use orogen_core::Lattice;
use orogen_recipe::Grid;
use orogen_work::{Cancelled, Evaluation};
use rayon::prelude::*;

use super::part::Part;
use super::terrain::Terrain;
use crate::job::Failure;
use crate::name::Name;
pub(super) use far::{Climb, FarTiles};
pub(super) use kind::Output;
pub(crate) use kind::SizeEstimate;
use kind::{OutputKind, Outputs};
pub(crate) use map_set::check_maps;
pub(crate) use model::estimate_models;
pub(crate) use navmesh::NavmeshTiles;
pub(super) use requests::has_format;
pub(crate) use surface::estimate_surfaces;

/// In the manifest's order. An image comes before the meshes that name it.
const KINDS: &[OutputKind] = &[
    color_map::KIND,
    meshes::KIND,
    water::KIND,
    water::horizon::KIND,
    roads::KIND,
    splat::KIND,
    shade_map::KIND,
    surface::KIND,
    scatter::KIND,
    cover::KIND,
    navmesh::KIND,
    erosion_map::KIND,
    weight_map::KIND,
    hole_map::KIND,
    rock_mesh::KIND,
    heightmap::KIND,
    scene::KIND,
];

/// The outputs that a recipe asks for.
pub(super) fn outputs(terrain: &Terrain, evaluation: &Evaluation) -> Result<Outputs, Failure> {
    let (outputs, models) = rayon::join(
        || wanted(KINDS.to_vec(), terrain, evaluation),
        || model::wanted(terrain, evaluation),
    );
    Ok(outputs?.into_iter().chain(models?).collect())
}

/// Those of them that a tile in memory holds.
pub(super) fn tile_outputs(
    terrain: &Terrain,
    evaluation: &Evaluation,
) -> Result<Outputs, Cancelled> {
    let kinds = KINDS.iter().copied().filter(|kind| kind.is_in_tile);
    wanted(kinds.collect(), terrain, evaluation)
}

pub(super) fn road_outputs(
    terrain: &Terrain,
    evaluation: &Evaluation,
) -> Result<Outputs, Cancelled> {
    (roads::KIND.wanted)(terrain, evaluation)
}

pub(super) fn scatter_outputs(
    terrain: &Terrain,
    evaluation: &Evaluation,
) -> Result<Outputs, Cancelled> {
    (scatter::KIND.wanted)(terrain, evaluation)
}

pub(super) fn cover_outputs(
    terrain: &Terrain,
    evaluation: &Evaluation,
) -> Result<Outputs, Cancelled> {
    (cover::KIND.wanted)(terrain, evaluation)
}

/// The size of the outputs of a recipe whose samples lie on `lattice`.
pub(crate) fn estimate(recipe: &Grid, lattice: Lattice) -> SizeEstimate {
    let parts = Part::all(&Name::of_terrain(""), recipe, lattice);
    let estimates = KINDS.iter().filter_map(|kind| kind.estimate);
    let estimates = estimates.map(|estimate| estimate(recipe, &parts));
    let of_far_tiles = far::estimate(recipe, &parts[parts.len() - 1]);
    estimates.chain([of_far_tiles]).sum()
}

fn wanted(
    kinds: Vec<OutputKind>,
    terrain: &Terrain,
    evaluation: &Evaluation,
) -> Result<Outputs, Cancelled> {
    // Several kinds read them, and would each lay them at the same time.
    roads::ribbons(terrain, evaluation)?;
    let of_kind = |kind: OutputKind| (kind.wanted)(terrain, evaluation);
    let outputs: Result<Vec<Outputs>, _> = kinds.into_par_iter().map(of_kind).collect();
    Ok(outputs?.into_iter().flatten().collect())
}
