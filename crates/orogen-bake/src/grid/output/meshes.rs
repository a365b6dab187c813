//! The levels of detail and the collider of one tile, or of a grid that has no tiles.

use std::borrow::Cow;
use std::io;

use glam::{U16Vec4, Vec3};
use orogen_core::{Heights, Surface, Window};
use orogen_export::gltf::ImageSource;
use orogen_material::Palette;
use orogen_mesh::{BorderRanges, Detail, Extent, GridPatch, Lod, Mapping, UvTransform};
use orogen_normals::Normals;
use orogen_recipe::limits::grid_mesh_bytes;
use orogen_recipe::{Color, Grid, PlacementFormat};
use orogen_texture::to_srgb;
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint};
use rayon::prelude::*;

use super::draping::Draping;
use super::kind::{Output, OutputKind, Outputs, Scope, SizeEstimate};
use super::mesh_size::MeshSize;
use super::mesher::{Mesher, TileGround, is_adaptive};
use super::rock::{RockPainter, TileRock, weld};
use super::storage::ground_storage;
use super::{color_map, normal_map, requests};
use crate::description::{Entry, MeshFile, TileEntry};
use crate::grid::distant::DistantTile;
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::shared_levels::Level;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::movement::hash_heights;
use crate::name::Name;
use crate::storage::{Piece, Storage, ground_textures};
use crate::tile::{RockPart, Tile, TileMesh};

pub(super) const KIND: OutputKind = OutputKind {
    wanted,
    estimate: Some(estimate),
    is_in_tile: true,
};

fn estimate(recipe: &Grid, parts: &[Part]) -> SizeEstimate {
    let output = &recipe.output;
    let collider = output.separate_collider();
    let details = output.lods().iter().chain(&collider);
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
    let is_painted = *grid.recipe.output.color() == Color::Vertices;
    Ok(vec![Box::new(Meshes {
        settings: grid.recipe.output.clone(),
        storage: ground_storage(grid),
        palette: grid.palette.clone().filter(|_| is_painted),
        mesher,
        rock: grid.solids.is_some().then(|| RockPainter::new(grid)),
        is_draped: Draping::is_needed(grid),
    })])
}

struct Meshes {
    settings: orogen_recipe::Output,
    storage: Storage,
    /// The materials that colour the vertices.
    palette: Option<Palette>,
    mesher: Mesher,
    /// It has one if the terrain has solids.
    rock: Option<RockPainter>,
    /// Whether placements are stood on its levels of detail.
    is_draped: bool,
}

/// Takes each mesh, from the finest level to the collider, with the PNG file of its normal map.
type Deliver<'a> = &'a mut dyn FnMut(Piece, Option<Vec<u8>>) -> io::Result<MeshFile>;

/// What all of a tile's meshes are made from.
struct Vertices {
    ground: TileGround,
    uvs: Vec<UvTransform>,
    /// One for each sample, or none.
    colors: Vec<[u16; 4]>,
}

impl Vertices {
    fn add_to(&self, distant: &mut DistantTile, borders: BorderRanges) {
        let linear = |&color: &[u16; 4]| U16Vec4::from(color).truncate().as_vec3() / 65535.0;
        let colors: Vec<Vec3> = self.colors.iter().map(linear).collect();
        distant.colors.extend(to_srgb(&colors));
        distant.borders = Some(borders);
    }
}

impl Output for Meshes {
    fn scope(&self) -> Scope {
        Scope::EachTile
    }

    fn files(&self, part: &Part) -> Vec<String> {
        let mut files = Vec::new();
        for level in 0..self.settings.lods().len() {
            let name = part.name.level_of_detail(level);
            files.extend(self.has_normal_map(level).then(|| normal_map_file(&name)));
            files.extend(self.storage.files(&name));
        }
        if self.settings.separate_collider().is_some() {
            files.extend(self.storage.files(&collider_name(part)));
        }
        files
    }

    fn margin(&self) -> Option<u32> {
        let of_palette = self.palette.as_ref().map_or(0, Palette::margin);
        let of_rock = self.rock.as_ref().map_or(0, RockPainter::margin);
        Some(self.mesher.margin().max(of_palette).max(of_rock))
    }

    fn fingerprint(&self, part: &Part) -> Fingerprint {
        // Without the fields of other outputs, so that a new field counts until it is listed here.
        let settings = orogen_recipe::Output {
            splat_maps: None,
            placements: PlacementFormat::default(),
            erosion_maps: Vec::new(),
            heightmaps: Vec::new(),
            tile_heightmaps: Vec::new(),
            weight_maps: Vec::new(),
            height_range: None,
            horizon: None,
            scene: false,
            far_tiles: None,
            navmesh: None,
            lods: Some(self.settings.lods().to_vec()),
            ..self.settings.clone()
        };
        let mut fingerprint = self
            .mesher
            .fingerprint(part)
            .with(&(settings, self.storage));
        if let Some(rock) = self
            .rock
            .as_ref()
            .filter(|_| self.mesher.may_have_rock(part))
        {
            fingerprint = fingerprint.with_part(&rock.fingerprint(part.window));
        }
        match &self.palette {
            Some(palette) => fingerprint.with_part(&palette.color_fingerprint(part.window)),
            None => fingerprint,
        }
    }

    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure> {
        let storage = self.storage.mapping(&self.projections(part), part.lattice);
        let mut write = |piece: Piece, normal_map: Option<Vec<u8>>| {
            if let Some(png) = normal_map {
                sink.file(&normal_map_file(piece.name), &mut |out| out.write_all(&png))?;
            }
            storage.write(piece, sink)
        };
        let is_separate = self.settings.separate_collider().is_some();
        let mut entry = self.make(part, ground, is_separate, &mut write)?;
        if let Some(level) = self.settings.collider_lod().filter(|_| !is_separate) {
            entry.collider = Some(MeshFile {
                normal_map: None,
                ..entry.lods[level].clone()
            });
        }
        Ok(Entry::Tile(entry))
    }

    fn shows_from_afar(&self) -> bool {
        true
    }

    fn add_to_distant(
        &self,
        part: &Part,
        ground: Ground,
        distant: &mut DistantTile,
    ) -> Result<(), Cancelled> {
        if distant.borders.is_none() {
            let heights = self.heights(part, ground)?;
            let vertices = self.vertices(part, &heights, ground.cancel)?;
            vertices.add_to(
                distant,
                self.mesher.borders(&vertices.ground, ground.cancel)?,
            );
        }
        Ok(())
    }

    fn add_to_tile(&self, part: &Part, ground: Ground, tile: &mut Tile) -> Result<(), Failure> {
        let mut meshes = Vec::new();
        let entry = self.make(part, ground, true, &mut |piece, normal_image| {
            meshes.push(TileMesh {
                normal_image,
                ..TileMesh::of(piece)
            });
            Ok(MeshFile::default())
        })?;
        for (mesh, file) in meshes
            .iter_mut()
            .zip(entry.lods.iter().chain(&entry.collider))
        {
            mesh.error = file.error;
        }
        tile.collider = entry.collider.and_then(|_| meshes.pop());
        for lod in &mut meshes {
            lod.color_image.clone_from(&tile.color_map);
        }
        tile.lods = meshes;
        Ok(())
    }
}

impl Meshes {
    /// Makes the levels of detail and, `with_collider`, any collider.
    fn make(
        &self,
        part: &Part,
        ground: Ground,
        with_collider: bool,
        deliver: Deliver,
    ) -> Result<TileEntry, Failure> {
        let heights = self.heights(part, ground)?;
        let vertices = self.vertices(part, &heights, ground.cancel)?;
        let mut rock = self.rock(part, &heights, ground.cancel)?;
        if ground.distant.is_wanted() {
            let borders = self.mesher.borders(&vertices.ground, ground.cancel)?;
            ground.distant.offer(|it| vertices.add_to(it, borders));
        }
        let (lods, twin) = self.lods(part, &vertices, rock.as_mut(), deliver, ground)?;
        let level = match twin {
            _ if !with_collider => None,
            Some(level) => Some(level),
            None => self.mesher.collider(&vertices.ground, ground.cancel)?,
        };
        let patch = &vertices.ground.patch;
        let (mut low, mut high) = patch.heights().range();
        if let Some((lowest, highest)) = rock.as_ref().map(TileRock::range) {
            (low, high) = (low.min(lowest), high.max(highest));
        }
        let collider = |level| self.collider(part, patch, level, rock, deliver, ground.cancel);
        let collider = level.map(collider);
        let tile = part.tile.unwrap_or_default();
        Ok(TileEntry {
            x: tile.x,
            z: tile.y,
            origin: patch.origin().into(),
            bounds: part.bounds((low, high)),
            heights_hash: Some(hash_heights(patch.heights())),
            uv: vertices.uvs.into_iter().map(Some).collect(),
            lods,
            collider: collider.transpose()?,
            ..TileEntry::default()
        })
    }

    fn heights<'a>(&self, part: &Part, ground: Ground<'a>) -> Result<Cow<'a, Heights>, Cancelled> {
        ground.covering(part.surroundings(self.margin().unwrap_or(0)))
    }

    fn rock(
        &self,
        part: &Part,
        heights: &Heights,
        cancel: Cancel,
    ) -> Result<Option<TileRock<'_>>, Cancelled> {
        let rock = self
            .mesher
            .rock(part, heights, cancel)?
            .zip(self.rock.as_ref());
        let rounding = self.mesher.rounding(part);
        Ok(rock.map(|(rock, painter)| painter.tile(rock, part, heights, rounding)))
    }

    fn vertices(
        &self,
        part: &Part,
        heights: &Heights,
        cancel: Cancel,
    ) -> Result<Vertices, Cancelled> {
        let paint = |palette| vertex_colors(palette, heights, part.window, cancel);
        Ok(Vertices {
            ground: self.mesher.ground(part, heights, cancel)?,
            uvs: self.projections(part),
            colors: self
                .palette
                .as_ref()
                .map(paint)
                .transpose()?
                .unwrap_or_default(),
        })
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

    /// Also returns the level that has the collider's detail, without its skirt.
    fn lods(
        &self,
        part: &Part,
        vertices: &Vertices,
        mut rock: Option<&mut TileRock>,
        deliver: Deliver,
        ground: Ground,
    ) -> Result<(Vec<MeshFile>, Option<Lod>), Failure> {
        let mut meshes = Vec::new();
        let mut files = Vec::new();
        let mut twin = None;
        let has_heightmaps = !requests::heightmaps(&self.settings).is_empty();
        for (index, level) in self
            .mesher
            .lods(&vertices.ground, ground.cancel)
            .enumerate()
        {
            let mut level = level?;
            if self.settings.collider_lod() == Some(index) {
                twin = Some(Lod {
                    skirt: 0.0,
                    ..level.clone()
                });
            }
            let detail = self.settings.lods()[index];
            let of_rock = rock
                .as_mut()
                .map(|it| it.level(detail, &mut level, ground.cancel));
            let of_rock = of_rock.transpose()?;
            meshes.extend(self.is_draped.then(|| Level::new(&level, of_rock.as_ref())));
            let limit = of_rock.as_ref().map(|it| it.limit);
            let surfaces = of_rock.map(|it| it.surfaces());
            let parts = rock.as_ref().zip(surfaces).map(|(rock, it)| rock.parts(it));
            let parts = parts.unwrap_or_default();
            files.push(self.lod(part, vertices, index, level, &parts, deliver)?);
            if let Some(limit) = limit.filter(|_| index == 0 && has_heightmaps) {
                ground.levels.first_rock.offer((part.window, limit), parts);
            }
        }
        if !meshes.is_empty() {
            ground.levels.all.offer(part.window, meshes);
        }
        Ok((files, twin))
    }

    fn lod(
        &self,
        part: &Part,
        vertices: &Vertices,
        index: usize,
        level: Lod,
        rock: &[RockPart],
        deliver: Deliver,
    ) -> io::Result<MeshFile> {
        let error = level.error;
        let skirt = Some(level.skirt).filter(|&depth| depth > 0.0);
        let mut normal_image = None;
        if self.has_normal_map(index) {
            let texels = vertices.ground.patch.normal_map(&level.mesh);
            // The first level is seen from any distance.
            let seen_error = if index == 0 { 0.0 } else { error };
            let (size, spacing) = (part.window.size(), part.lattice.spacing().max_element());
            normal_image = Some(normal_map::encode(&texels, size, seen_error, spacing)?);
        }
        let name = part.name.level_of_detail(index);
        let (color_file, normal_file) = (color_map::data_file(part).file, normal_map_file(&name));
        let is_baked = *self.settings.color() == Color::Baked;
        let textures = ground_textures(
            &self.settings,
            is_baked.then_some(ImageSource::File(&color_file)),
            normal_image
                .is_some()
                .then_some(ImageSource::File(&normal_file)),
        );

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
        let piece = Piece {
            textures,
            rock,
            ..Piece::new(&name, vertices.ground.patch.origin(), &surface)
        };
        Ok(MeshFile {
            error,
            skirt,
            normal_map: normal_image.is_some().then(|| normal_file.clone()),
            ..deliver(piece, normal_image)?
        })
    }

    fn has_normal_map(&self, level: usize) -> bool {
        self.settings.normal_map && self.settings.lods()[level] != Detail::Step(1)
    }

    fn collider(
        &self,
        part: &Part,
        patch: &GridPatch,
        mut level: Lod,
        mut rock: Option<TileRock>,
        deliver: Deliver,
        cancel: Cancel,
    ) -> Result<MeshFile, Failure> {
        let rock = rock.as_mut().zip(self.settings.collider);
        let rock = rock.map(|(rock, detail)| rock.level(detail, &mut level, cancel));
        let error = level.error;
        let mut surface = Surface {
            normals: Vec::new(),
            ..patch.surface(level, &[], &[])
        };
        if let Some(rock) = rock {
            weld(&mut surface, rock?.collider());
        }
        let name = collider_name(part);
        let mut piece = Piece::new(&name, patch.origin(), &surface);
        if self.settings.godot_collider {
            piece.role = "-colonly";
        }
        Ok(MeshFile {
            error,
            ..deliver(piece, None)?
        })
    }
}

fn collider_name(part: &Part) -> Name {
    part.name.followed_by("collider")
}

fn normal_map_file(level: &Name) -> String {
    level.file("normal.png")
}

/// The colour of each sample of `window`.
fn vertex_colors(
    palette: &Palette,
    heights: &Heights,
    window: Window,
    cancel: Cancel,
) -> Result<Vec<[u16; 4]>, Cancelled> {
    let encode = |color: Vec3| (65535.0 * color.extend(1.0) + 0.5).as_u16vec4().into();
    let paint = |strip| {
        cancel.check()?;
        Ok(palette
            .colors(heights, strip)
            .into_iter()
            .map(encode)
            .collect())
    };
    let strips: Result<Vec<Vec<_>>, _> =
        palette.strips(window).into_par_iter().map(paint).collect();
    Ok(strips?.concat())
}
