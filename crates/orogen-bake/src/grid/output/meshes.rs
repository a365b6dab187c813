//! The levels of detail and the collider of one tile, or of a grid that has no tiles.

use std::io;

use glam::Vec3;
use orogen_core::{Heights, Surface, Window};
use orogen_export::gltf::{ImageSource, Texture, Textures};
use orogen_export::image::{Pixel, png};
use orogen_material::Palette;
use orogen_mesh::{Detail, Extent, GridPatch, Lod, Mapping, UvTransform};
use orogen_normals::Normals;
use orogen_recipe::limits::grid_mesh_bytes;
use orogen_recipe::{Color, Grid};
use orogen_texture::Wrap;
use orogen_texture::to_srgb;
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint};
use rayon::prelude::*;

use super::draping::Draping;
use super::kind::{Output, OutputKind, Outputs, Scope, SizeEstimate};
use super::mesh_size::MeshSize;
use super::mesher::{Mesher, TileGround, is_adaptive};
use super::storage::ground_storage;
use crate::description::{Entry, MeshFile, TileEntry};
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::movement::hash_heights;
use crate::name::Name;
use crate::storage::{Piece, Storage, own_textures};
use crate::tile::{Tile, TileMesh};

pub(super) const KIND: OutputKind = OutputKind {
    wanted,
    estimate: Some(estimate),
    is_in_tile: true,
};

fn estimate(recipe: &Grid, parts: &[Part]) -> SizeEstimate {
    let output = &recipe.output;
    let details = output.lods().iter().chain(&output.collider);
    let of_tile = |part: &Part| {
        let size = |&detail: &Detail| MeshSize::of_tile(part.window.size(), detail);
        let bytes = |size: MeshSize| grid_mesh_bytes(recipe, size.vertices, size.triangles);
        SizeEstimate {
            bytes: details.clone().map(size).map(bytes).sum(),
            triangles: output
                .lods()
                .first()
                .map_or(0, |finest| size(finest).triangles),
            is_upper_bound: details.clone().any(is_adaptive),
        }
    };
    Scope::EachTile.parts(parts).iter().map(of_tile).sum()
}

fn wanted(grid: &Terrain, evaluation: &Evaluation) -> Result<Outputs, Cancelled> {
    let Some(mesher) = Mesher::new(grid, evaluation)? else {
        return Ok(Vec::new());
    };
    let is_painted = grid.recipe.is_painted();
    Ok(vec![Box::new(Meshes {
        settings: grid.recipe.output.clone(),
        storage: ground_storage(grid),
        palette: grid.palette.clone().filter(|_| is_painted),
        mesher,
        is_draped: Draping::is_needed(&grid.recipe),
    })])
}

struct Meshes {
    settings: orogen_recipe::Output,
    storage: Storage,
    /// The materials that colour the meshes.
    palette: Option<Palette>,
    mesher: Mesher,
    /// Whether placements are stood on its levels of detail.
    is_draped: bool,
}

/// Takes each mesh, from the finest level to the collider.
type Deliver<'a> = &'a mut dyn FnMut(Piece) -> io::Result<MeshFile>;

/// What all of a tile's meshes are made from.
struct Vertices {
    ground: TileGround,
    uvs: Vec<UvTransform>,
    /// One for each sample, or none.
    colors: Vec<[u16; 4]>,
    /// A PNG file.
    baked_colors: Option<Vec<u8>>,
}

impl Output for Meshes {
    fn scope(&self) -> Scope {
        Scope::EachTile
    }

    fn files(&self, part: &Part) -> Vec<String> {
        let lods = (0..self.settings.lods().len()).map(|level| part.name.level_of_detail(level));
        let collider = self.settings.collider.map(|_| collider_name(part));
        lods.chain(collider)
            .flat_map(|name| self.storage.files(&name))
            .collect()
    }

    fn margin(&self) -> Option<u32> {
        let of_palette = self.palette.as_ref().map_or(0, Palette::margin);
        Some(self.mesher.margin().max(of_palette))
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        // Without the fields of other outputs, so that a new field counts until it is listed here.
        let settings = orogen_recipe::Output {
            splat_maps: None,
            erosion_maps: Vec::new(),
            heightmaps: Vec::new(),
            tile_heightmaps: Vec::new(),
            weight_maps: Vec::new(),
            height_range: None,
            lods: Some(self.settings.lods().to_vec()),
            ..self.settings.clone()
        };
        let fingerprint = self
            .mesher
            .fingerprint(part)
            .with(&(settings, self.storage));
        match &self.palette {
            Some(palette) => fingerprint.with_part(&palette.color_fingerprint(part.window)),
            None => fingerprint,
        }
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let mut write = |piece: Piece| self.storage.write(piece, sink);
        Ok(Entry::Tile(self.make(part, ground, &mut write)?))
    }

    fn add_to_tile(&self, part: &Part, ground: Ground, tile: &mut Tile) -> Result<(), Failure> {
        let mut meshes = Vec::new();
        let entry = self.make(part, ground, &mut |piece| {
            meshes.push(TileMesh::of(piece));
            Ok(MeshFile::default())
        })?;
        for (mesh, file) in meshes
            .iter_mut()
            .zip(entry.lods.iter().chain(&entry.collider))
        {
            mesh.error = file.error;
        }
        tile.collider = entry.collider.and_then(|_| meshes.pop());
        tile.lods = meshes;
        Ok(())
    }
}

impl Meshes {
    fn make(&self, part: &Part, ground: Ground, deliver: Deliver) -> Result<TileEntry, Failure> {
        let vertices = self.vertices(part, ground)?;
        let (lods, twin) = self.lods(part, &vertices, deliver, ground)?;
        let level = match twin {
            Some(level) => Some(level),
            None => self.mesher.collider(&vertices.ground, ground.cancel)?,
        };
        let patch = &vertices.ground.patch;
        let collider = level.map(|level| self.collider(part, patch, level, deliver));
        let tile = part.tile.unwrap_or_default();
        Ok(TileEntry {
            x: tile.x,
            z: tile.y,
            origin: patch.origin().into(),
            bounds: part.bounds(patch.heights().range()),
            heights_hash: Some(hash_heights(patch.heights())),
            uv: vertices.uvs.into_iter().map(Some).collect(),
            lods,
            collider: collider.transpose()?,
            ..TileEntry::default()
        })
    }

    fn vertices(&self, part: &Part, ground: Ground) -> Result<Vertices, Failure> {
        let heights = ground.covering(part.surroundings(self.margin().unwrap_or(0)))?;
        let mut vertices = Vertices {
            ground: self.mesher.ground(part, &heights, ground.cancel)?,
            uvs: self.projections(part),
            colors: Vec::new(),
            baked_colors: None,
        };
        let Some(palette) = &self.palette else {
            return Ok(vertices);
        };
        let (window, cancel) = (part.window, ground.cancel);
        if self.settings.color == Color::Baked {
            let texels = painted(palette, &heights, window, cancel, to_srgb)?;
            vertices.baked_colors = Some(png(window.size(), Pixel::Rgb, texels.as_flattened())?);
        } else {
            vertices.colors = painted(palette, &heights, window, cancel, to_vertex_colors)?;
        }
        Ok(vertices)
    }

    /// The projection of each set of texture coordinates.
    fn projections(&self, part: &Part) -> Vec<UvTransform> {
        let terrain = Extent::of(part.lattice, part.lattice.whole());
        let tile = Extent::of(part.lattice, part.window);
        let mappings = self.settings.mappings(Mapping::Terrain).into_iter();
        mappings
            .filter_map(|mapping| mapping.transform(terrain, tile))
            .collect()
    }

    /// Also returns the first level without its skirt, if the collider asks for the same error.
    fn lods(
        &self,
        part: &Part,
        vertices: &Vertices,
        deliver: Deliver,
        ground: Ground,
    ) -> Result<(Vec<MeshFile>, Option<Lod>), Failure> {
        let mut meshes = Vec::new();
        let mut files = Vec::new();
        let mut twin = None;
        for (index, level) in self
            .mesher
            .lods(&vertices.ground, ground.cancel)
            .enumerate()
        {
            let level = level?;
            if index == 0 && self.is_collider_the_first_level() {
                twin = Some(Lod {
                    skirt: 0.0,
                    ..level.clone()
                });
            }
            meshes.extend(self.is_draped.then(|| level.mesh.clone()));
            files.push(self.lod(part, vertices, index, level, deliver)?);
        }
        if !meshes.is_empty() {
            ground.levels.offer(part.window, meshes);
        }
        Ok((files, twin))
    }

    fn is_collider_the_first_level(&self) -> bool {
        let collider = self.settings.collider;
        let is_adaptive = matches!(collider, Some(Detail::MaxError(_)));
        is_adaptive && collider.as_ref() == self.settings.lods().first()
    }

    fn lod(
        &self,
        part: &Part,
        vertices: &Vertices,
        index: usize,
        level: Lod,
        deliver: Deliver,
    ) -> io::Result<MeshFile> {
        let error = level.error;
        let skirt = Some(level.skirt).filter(|&depth| depth > 0.0);
        let mut normal_map = None;
        if self.settings.normal_map && self.settings.lods()[index] != Detail::Step(1) {
            let texels = vertices.ground.patch.normal_map(&level.mesh);
            normal_map = Some(png(part.window.size(), Pixel::Rgb, texels.as_flattened())?);
        }
        let textures = self.textures(vertices.baked_colors.as_deref(), normal_map.as_deref());

        let mut surface = vertices
            .ground
            .patch
            .surface(level, &vertices.uvs, &vertices.colors);
        if self.settings.normals == Normals::Flat {
            surface = orogen_normals::mesh::flatten(&surface);
        }
        if self.settings.tangents || textures.normal.is_some() {
            surface.tangents = surface
                .normals
                .iter()
                .copied()
                .map(orogen_normals::grid::tangent)
                .collect();
        }
        let name = part.name.level_of_detail(index);
        let piece = Piece {
            textures,
            ..Piece::new(&name, vertices.ground.patch.origin(), &surface)
        };
        Ok(MeshFile {
            error,
            skirt,
            ..deliver(piece)?
        })
    }

    /// The baked images, or else the game's own.
    fn textures<'a>(&'a self, colors: Option<&'a [u8]>, normals: Option<&'a [u8]>) -> Textures<'a> {
        let own = own_textures(&self.settings);
        let set = if self.settings.mappings(Mapping::Terrain)[0] == Mapping::Baked {
            0
        } else {
            1
        };
        let baked = |png| Texture {
            image: ImageSource::Embedded(png),
            set,
            wrap: Wrap::Clamp,
        };
        Textures {
            color: colors.map(baked).or(own.color),
            normal: normals.map(baked).or(own.normal),
            ..own
        }
    }

    fn collider(
        &self,
        part: &Part,
        patch: &GridPatch,
        level: Lod,
        deliver: Deliver,
    ) -> io::Result<MeshFile> {
        let error = level.error;
        let surface = Surface {
            normals: Vec::new(),
            ..patch.surface(level, &[], &[])
        };
        let name = collider_name(part);
        let mut piece = Piece::new(&name, patch.origin(), &surface);
        if self.settings.godot_collider {
            piece.role = "-colonly";
        }
        Ok(MeshFile {
            error,
            ..deliver(piece)?
        })
    }
}

fn collider_name(part: &Part) -> Name {
    part.name.followed_by("collider")
}

/// The colour of each sample of `window`, which `encode` takes from linear light.
fn painted<T: Copy + Send>(
    palette: &Palette,
    heights: &Heights,
    window: Window,
    cancel: Cancel,
    encode: fn(&[Vec3]) -> Vec<T>,
) -> Result<Vec<T>, Cancelled> {
    let bands = palette.strips(window);
    let paint = |band| {
        cancel
            .check()
            .map(|()| encode(&palette.colors(heights, band)))
    };
    let bands: Result<Vec<Vec<T>>, _> = bands.into_par_iter().map(paint).collect();
    Ok(bands?.concat())
}

fn to_vertex_colors(colors: &[Vec3]) -> Vec<[u16; 4]> {
    let encode = |color: &Vec3| (65535.0 * color.extend(1.0) + 0.5).as_u16vec4().into();
    colors.iter().map(encode).collect()
}
