//! The triangles of the roads' surfaces that come, go or move. One is known by its corners' x and z.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_work::Evaluation;

use super::change::SurfaceChange;
use super::overlap::Overlap;
use super::tiles;
use crate::grid::TileOutputs;
use crate::job::Failure;
use crate::tile::Tile;

/// The bits of the x and z of a triangle's corners.
type Footprint = [[u32; 2]; 3];

pub(super) fn compare(
    overlap: &Overlap,
    evaluation: &Evaluation,
) -> Result<Option<SurfaceChange>, Failure> {
    let outputs = [
        TileOutputs::roads(overlap.old, evaluation)?,
        TileOutputs::roads(overlap.new, evaluation)?,
    ];
    let measure = |_, tiles| measure(&tiles);
    let changes = tiles::measure(overlap, outputs, measure, evaluation.cancel())?;
    Ok(SurfaceChange::total(changes))
}

fn measure(tiles: &[Tile; 2]) -> Option<SurfaceChange> {
    let [old, new] = tiles.each_ref().map(triangles);
    let change = |footprint: &Footprint| {
        let [a, b, c] = footprint.map(|corner| Vec2::from(corner.map(f32::from_bits)));
        let area = f64::from((b - a).perp_dot(c - a).abs()) / 2.0;
        let (before, after) = (old.get(footprint), new.get(footprint));
        let corner = match (before, after) {
            (Some(&before), Some(&after)) => (after - before).abs().max_position(),
            _ => 0,
        };
        let height = |heights: &Vec3| heights[corner];
        SurfaceChange::of_piece(
            [a, b, c][corner],
            area,
            before.map(height),
            after.map(height),
        )
    };
    let footprints: BTreeSet<&Footprint> = old.keys().chain(new.keys()).collect();
    SurfaceChange::total(footprints.into_iter().map(change))
}

/// The heights of each triangle's corners.
fn triangles(tile: &Tile) -> BTreeMap<Footprint, Vec3> {
    let Some(mesh) = &tile.roads else {
        return BTreeMap::new();
    };
    let position =
        |vertex: u32| Vec3::from(mesh.origin) + Vec3::from(mesh.positions[vertex as usize]);
    let entry = |triangle: &[u32; 3]| {
        let corners = triangle.map(position);
        let footprint = corners.map(|corner| corner.xz().to_array().map(f32::to_bits));
        (footprint, Vec3::from(corners.map(|corner| corner.y)))
    };
    let paving = mesh.parts.iter().filter(|part| part.is_paving());
    let triangles = paving.flat_map(|part| &mesh.triangles[part.triangles.clone()]);
    triangles.map(entry).collect()
}
