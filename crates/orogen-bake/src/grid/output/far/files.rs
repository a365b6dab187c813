//! The files of one far tile.

use std::io;

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::Window;
use orogen_export::gltf::{MaterialKind, Textures};
use orogen_export::image::{Deflate, Pixel, write_png_with};
use orogen_export::placements;
use orogen_mesh::{Extent, Mapping};
use orogen_recipe::{Color, Grid};
use orogen_work::Cancel;
use serde::Serialize;

use super::mesh::FarMesh;
use super::summary::QuadSummary;
use super::water_mesh::{paint_streams, water_surface};
use crate::description::{FarTileEntry, MeshFile};
use crate::grid::output::storage::ground_storage;
use crate::grid::output::water;
use crate::grid::part::Part;
use crate::grid::quadtree::Quad;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::name::Name;
use crate::storage::{Piece, Storage, own_textures};

const COLOR_ENDING: &str = "color.png";
const PLACEMENTS_ENDING: &str = "scatter.bin";

/// About the bytes of a file that holds next to nothing, and those that hilly ground adds to all
/// of a far tile's files for each node.
const FILE_BYTES: u64 = 1000;
const NODE_BYTES: u64 = 3;

/// About the bytes of a far tile with so many `nodes`.
pub(super) fn estimate(recipe: &Grid, nodes: u64) -> u64 {
    let files = 2 + u64::from(recipe.water.is_some());
    files * FILE_BYTES + nodes * NODE_BYTES
}

/// Which files each far tile has, and how they are stored.
#[derive(Serialize)]
pub(super) struct FarFiles {
    /// That of the tiles, so that all borders are rounded onto the same lines.
    ground: Storage,
    water: Option<Storage>,
    has_placements: bool,
    /// What takes the place of a colour map, if the tiles show the game's own textures.
    textured: Option<OwnTextures>,
}

#[derive(Serialize)]
struct OwnTextures {
    /// Has only its `color`.
    output: orogen_recipe::Output,
    mapping: Mapping,
    tile_cells: u32,
}

impl OwnTextures {
    /// The coordinates of a far tile's first tile, carried on over some `positions`.
    fn uvs(&self, part: &Part, positions: &[Vec3]) -> Option<Vec<Vec2>> {
        let extent = |window| Extent::of(part.lattice, window);
        let first_tile = Window::square(part.window.start, self.tile_cells + 1);
        let transform =
            (self.mapping).transform(extent(part.lattice.whole()), extent(first_tile))?;
        let origin = part.origin().xz().as_dvec2();
        let uv = |position: &Vec3| transform.apply(origin + position.xz().as_dvec2());
        Some(positions.iter().map(uv).collect())
    }
}

impl FarFiles {
    pub(super) fn new(terrain: &Terrain, has_placements: bool) -> Self {
        let output = &terrain.recipe.output;
        let has_splat_maps = terrain.palette.is_some() && output.splat_maps != Some(false);
        let is_textured = matches!(output.color(), Color::Textures { .. }) && !has_splat_maps;
        Self {
            ground: ground_storage(terrain),
            water: (terrain.scene.water.is_some()).then(|| water::storage(terrain)),
            has_placements,
            textured: is_textured.then(|| OwnTextures {
                output: orogen_recipe::Output {
                    color: output.color.clone(),
                    ..Default::default()
                },
                mapping: output.mappings(Mapping::Terrain)[0],
                tile_cells: terrain.tiling().cells,
            }),
        }
    }

    pub(super) fn names(&self, part: &Part) -> Vec<String> {
        let name = &part.name;
        let mut files = self.ground.files(name);
        files.extend(self.textured.is_none().then(|| name.file(COLOR_ENDING)));
        files.extend(self.water.iter().flat_map(|it| it.files(&water_name(part))));
        files.extend(self.has_placements.then(|| name.file(PLACEMENTS_ENDING)));
        files
    }

    /// The entry names no file that is empty.
    pub(super) fn write(
        &self,
        quad: Quad,
        part: &Part,
        summary: &QuadSummary,
        sink: &dyn Sink,
        cancel: Cancel,
    ) -> Result<FarTileEntry, Failure> {
        let mesh = FarMesh::new(summary, part.lattice, self.ground.quantization, cancel)?;
        let range = summary.ground.range;
        let mut entry = FarTileEntry {
            level: quad.level,
            x: quad.at.x,
            z: quad.at.y,
            origin: part.origin().into(),
            bounds: part.bounds((range.low, range.high)),
            mesh: self.write_ground(part, &mesh, sink)?,
            color: None,
            water: None,
            placements: None,
        };
        if self.textured.is_none() {
            let is_quantized = self.ground.quantization.is_some();
            entry.color = Some(write_colors(is_quantized, part, summary, &mesh, sink)?);
        }
        if let Some(storage) = self.water {
            entry.water = write_water(storage, part, &mesh, sink)?;
        }
        if self.has_placements {
            let heights = mesh.heights_at(&summary.woods.places(), cancel)?;
            entry.placements = write_placements(part, summary, &heights, sink)?;
        }
        Ok(entry)
    }

    fn write_ground(&self, part: &Part, mesh: &FarMesh, sink: &dyn Sink) -> io::Result<MeshFile> {
        let mut surface = mesh.surface();
        let mut textures = Textures::default();
        if let Some(own) = &self.textured {
            surface.uvs = Vec::from_iter(own.uvs(part, &surface.positions));
            textures.color = own_textures(&own.output).color;
        }
        let piece = Piece {
            textures,
            ..Piece::new(&part.name, part.origin(), &surface)
        };
        Ok(MeshFile {
            error: mesh.error(),
            skirt: Some(mesh.skirt),
            ..self.ground.write(piece, sink)?
        })
    }
}

fn water_name(part: &Part) -> Name {
    part.name.followed_by("water")
}

fn write_colors(
    is_quantized: bool,
    part: &Part,
    summary: &QuadSummary,
    mesh: &FarMesh,
    sink: &dyn Sink,
) -> io::Result<String> {
    let grid = &summary.ground.grid;
    let mut colors = summary.colors.clone();
    if let Some(water) = &summary.water {
        paint_streams(&mut colors, water, mesh);
    }
    let size = grid.nodes().size();
    let mut bytes = colors.into_texels(grid).into_flattened();
    if is_quantized {
        // Seven bits a channel look the same from afar, and take a quarter less room.
        bytes.iter_mut().for_each(|byte| *byte |= 1);
    }
    let file = part.name.file(COLOR_ENDING);
    sink.file(&file, &mut |out| {
        write_png_with(Deflate::Gradients, size, Pixel::Rgb, [&bytes], out)
    })?;
    Ok(file)
}

fn write_water(
    storage: Storage,
    part: &Part,
    mesh: &FarMesh,
    sink: &dyn Sink,
) -> io::Result<Option<String>> {
    let (name, surface) = (water_name(part), water_surface(mesh));
    let piece = Piece {
        material: MaterialKind::Water,
        ..Piece::new(&name, part.origin(), &surface)
    };
    let written = storage.write(piece, sink)?;
    Ok((written.triangles > 0).then_some(written.file))
}

/// `heights` are those of the mesh at the woods' places.
fn write_placements(
    part: &Part,
    summary: &QuadSummary,
    heights: &[f32],
    sink: &dyn Sink,
) -> io::Result<Option<String>> {
    let lists = summary.woods.standing_on(heights);
    let bytes = placements::encode(part.origin(), lists.iter().map(|(name, it)| (*name, &**it)));
    let file = part.name.file(PLACEMENTS_ENDING);
    sink.file(&file, &mut |out| out.write_all(&bytes))?;
    Ok((!lists.is_empty()).then_some(file))
}
