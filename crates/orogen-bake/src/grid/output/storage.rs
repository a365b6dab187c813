//! How the meshes of a grid's ground are stored.

use orogen_mesh::Detail;

use crate::grid::terrain::Terrain;
use crate::storage::Storage;

/// Ground that is rounded finely enough for this still covers the edge of the water.
const SHORE_DETAIL: Detail = Detail::MaxError(0.3);

/// With positions fine enough for every level of detail, the collider and the shores.
pub(super) fn ground_storage(grid: &Terrain) -> Storage {
    let settings = &grid.recipe.output;
    let of_shores = grid.scene.water.as_ref().map(|_| SHORE_DETAIL);
    let details = settings.lods().iter().copied().chain(settings.collider);
    Storage::new(settings, grid.tile_side()).serving(details.chain(of_shores), grid.stack.lattice())
}
