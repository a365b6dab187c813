//! The box around a whole grid.

use glam::{UVec2, Vec3};
use orogen_stage::Stack;
use orogen_work::{Cancelled, Host};

use super::range;
use crate::description::{Bounds, Description, Heightmap};

/// The box that the outputs in `description` found, or else one measured for the purpose.
pub(crate) fn bounds(
    ground: &Stack,
    description: &Description,
    host: &dyn Host,
) -> Result<Bounds, Cancelled> {
    let lattice = ground.lattice();
    let has_read_all = |map: &Heightmap| {
        let covered = match description.tile_cells {
            Some(cells) if map.tile.is_some() => lattice.cells().min(UVec2::splat(cells)) + 1,
            _ => lattice.samples,
        };
        UVec2::from(map.resolution).cmpge(covered).all()
    };
    if !description.tiles.is_empty() || description.heightmaps.iter().any(has_read_all) {
        return Ok(description.bounds);
    }
    let (low, high) = range::measure(ground, host)?;
    let far_corner = Vec3::new(lattice.size.x, high, lattice.size.y);
    Ok(Bounds::new(Vec3::new(0.0, low, 0.0), far_corner))
}
