//! The list of a grid's kinds of output.

mod erosion_map;
mod heightmap;
mod hole_layout;
mod hole_map;
mod kind;
mod meshes;
mod requests;
mod roads;
mod scatter;
mod splat;
mod water;
mod weight_map;

use orogen_work::Evaluation;

use super::terrain::Terrain;
use crate::job::Failure;
pub(crate) use hole_map::hole_map_ending;
use kind::Outputs;
pub(super) use kind::{Output, Scope};

/// The outputs that a recipe asks for, in the manifest's order.
pub(super) fn outputs(grid: &Terrain, evaluation: &Evaluation) -> Result<Outputs, Failure> {
    let (roads, heightmaps) = rayon::join(
        || roads::wanted(grid, evaluation),
        || heightmap::wanted(grid, evaluation),
    );
    let kinds = [
        meshes::wanted(grid),
        water::wanted(grid),
        roads?,
        splat::wanted(grid),
        scatter::wanted(grid),
        erosion_map::wanted(grid),
        weight_map::wanted(grid),
        hole_map::wanted(grid),
        heightmaps?,
    ];
    Ok(kinds.into_iter().flatten().collect())
}
