//! What each tile's meshes cost, for the budgets.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::once;

use glam::{UVec2, Vec3};
use orogen_check::TileCost;

use crate::description::{DataFile, Description, TileEntry};

/// The meshes of one tile.
#[derive(Default)]
struct TileMeshes<'a> {
    ground: Option<&'a TileEntry>,
    /// Those of its water and its roads, and the colour map that the ground names.
    others: Vec<&'a DataFile>,
}

/// The cost of each tile that has a mesh, row by row. `bytes` gives the length of an output, or 0.
pub(crate) fn tile_costs(description: &Description, bytes: &dyn Fn(&str) -> u64) -> Vec<TileCost> {
    let mut tiles = BTreeMap::<(u32, u32), TileMeshes>::new();
    for tile in &description.tiles {
        tiles.entry((tile.z, tile.x)).or_default().ground = Some(tile);
    }
    // The horizon belongs to no tile, and rock alone is for engines that take no other mesh.
    let is_apart = |data: &DataFile| matches!(&*data.kind, "horizon" | "rock");
    let is_counted = |data: &&DataFile| (data.is_mesh() && !is_apart(data)) || data.is_color_map();
    for mesh in description.data.iter().filter(is_counted) {
        let [x, z] = mesh.tile.unwrap_or_default();
        tiles.entry((z, x)).or_default().others.push(mesh);
    }
    let cost = |((z, x), meshes): ((u32, u32), TileMeshes)| {
        // A collider may be the file of a level of detail.
        let files = BTreeSet::from_iter(meshes.files());
        Some(TileCost {
            file: meshes.files().next()?.to_owned(),
            bounds: match meshes.ground {
                Some(tile) => tile.bounds.corners(),
                None => column_over(UVec2::new(x, z), description),
            },
            triangles: meshes.drawn_triangles().max(meshes.collider_triangles()),
            bytes: files.iter().map(|file| with_buffer(file, bytes)).sum(),
        })
    };
    tiles.into_iter().filter_map(cost).collect()
}

impl TileMeshes<'_> {
    fn files(&self) -> impl Iterator<Item = &str> {
        let ground = self.ground.into_iter();
        let of_ground = ground.flat_map(|it| it.lods.iter().chain(&it.collider).chain(&it.strip));
        let others = self.others.iter().map(|mesh| &*mesh.file);
        let with_image =
            of_ground.flat_map(|mesh| once(&*mesh.file).chain(mesh.normal_map.as_deref()));
        with_image.chain(others)
    }

    /// Those that are drawn together, at the level of detail that has most.
    fn drawn_triangles(&self) -> u64 {
        let lods = self.ground.iter().flat_map(|tile| &tile.lods);
        let ground = lods.map(|lod| lod.triangles).max().unwrap_or(0);
        let strip = self.ground.and_then(|tile| tile.strip.as_ref());
        let is_drawn = |mesh: &&&DataFile| !mesh.is_collider() && !mesh.is_navmesh();
        let others = self.others.iter().filter(is_drawn);
        let others: u64 = others.filter_map(|mesh| mesh.triangles).sum();
        ground + strip.map_or(0, |strip| strip.triangles) + others
    }

    fn collider_triangles(&self) -> u64 {
        let ground = self.ground.and_then(|tile| tile.collider.as_ref());
        let others = self.others.iter().filter(|mesh| mesh.is_collider());
        let others: u64 = others.filter_map(|mesh| mesh.triangles).sum();
        ground.map_or(0, |collider| collider.triangles) + others
    }
}

fn with_buffer(file: &str, bytes: &dyn Fn(&str) -> u64) -> u64 {
    match file.strip_suffix("gltf") {
        Some(stem) => bytes(file) + bytes(&format!("{stem}bin")),
        None => bytes(file),
    }
}

/// The part of the terrain's box that lies over a tile.
fn column_over(tile: UVec2, description: &Description) -> [Vec3; 2] {
    let [min, max] = description.bounds.corners();
    let (Some(cells), Some([x, z])) = (description.tile_cells, description.spacing) else {
        return [min, max];
    };
    let size = cells as f32 * Vec3::new(x, 0.0, z);
    let start = min + size * Vec3::new(tile.x as f32, 0.0, tile.y as f32);
    [start, (start + size).min(max).with_y(max.y)]
}
