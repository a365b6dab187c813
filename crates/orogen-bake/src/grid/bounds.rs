//! The box around a whole grid.

use glam::{UVec2, Vec2, Vec3};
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
    // A map for Terrain3D may stop a sample short.
    let [east, _, south] = description.bounds.max;
    let is_covered = Vec2::new(east, south) == lattice.rect(lattice.whole()).max;
    let is_known = is_covered && description.heightmaps.iter().any(has_read_all);
    if !description.tiles.is_empty() || is_known {
        return Ok(description.bounds);
    }
    let (low, high) = range::measure(ground, host)?;
    let far_corner = Vec3::new(lattice.size.x, high, lattice.size.y);
    Ok(Bounds::new(Vec3::new(0.0, low, 0.0), far_corner))
}
