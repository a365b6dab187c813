//! The meshes of one tile, or of a grid that has no tiles.

use std::io;

use orogen_core::{Surface, Window};
use orogen_export::gltf::{Image, Texture, Textures};
use orogen_export::image::{Pixel, png};
use orogen_mesh::{Detail, Extent, Level, Mapping, OverBudget, Patch, UvTransform, levels};
use orogen_normals::Normals;
use orogen_recipe::{Place, Problem};

use super::{GridPlan, Part};
use crate::description::{MeshFile, Tile};
use crate::model::{self, Piece};
use crate::{Failure, Job, Sink};

/// What all of a tile's levels are made from.
struct Ground {
    part: Part,
    patch: Patch,
    uvs: Vec<UvTransform>,
}

impl GridPlan<'_> {
    pub(super) fn tile_job(&self, part: Part) -> Job {
        let output = &self.recipe.output;
        let vertices =
            (output.normals, output.tangents, output.mappings(Mapping::Terrain), output.normal_map);
        let meshes =
            (output.lods(), output.seams, output.collider, output.godot_collider, self.storage);
        let fingerprint = self.field.fingerprint(self.surroundings(part)).with(&(
            self.name(part),
            output.tile,
            vertices,
            meshes,
        ));
        let lods = (0..output.lods().len()).map(|level| self.lod_name(part, level));
        let names = lods.chain(output.collider.map(|_| self.collider_name(part)));
        Job {
            files: names.flat_map(|name| model::files(&name, output.format)).collect(),
            fingerprint: fingerprint.finish(),
        }
    }

    pub(super) fn write_tile(&self, part: Part, sink: &dyn Sink) -> Result<Tile, Failure> {
        let (output, lattice) = (&self.recipe.output, self.field.lattice());
        let patch = Patch::new(
            &self.field.heights(self.surroundings(part)),
            lattice,
            part.window,
            output.normals,
        );
        let (terrain, tile) =
            (Extent::of(lattice, lattice.whole()), Extent::of(lattice, part.window));
        let uvs = output
            .mappings(Mapping::Terrain)
            .iter()
            .filter_map(|mapping| mapping.transform(terrain, tile))
            .collect();
        let ground = Ground { part, patch, uvs };

        let details: Vec<Detail> =
            output.lods().iter().map(|&detail| self.tightened(detail)).collect();
        let mut lods = Vec::new();
        for (index, level) in
            levels(ground.patch.heights(), &details, part.tile.map(|_| output.seams)).enumerate()
        {
            let level = level.map_err(|over| {
                over_budget(over, Place::root().field("output").field("lods").item(index))
            })?;
            lods.push(self.write_lod(&ground, index, level, sink)?);
        }
        let place = part.tile.unwrap_or_default();
        Ok(Tile {
            x: place.x,
            z: place.y,
            origin: ground.patch.origin().into(),
            bounds: self.field.bounds(part.window, ground.patch.heights().range()),
            lods,
            collider: self.write_collider(&ground, sink)?,
            uv: ground.uvs.into_iter().map(Some).collect(),
            ..Tile::default()
        })
    }

    fn write_lod(
        &self,
        ground: &Ground,
        index: usize,
        level: Level,
        sink: &dyn Sink,
    ) -> io::Result<MeshFile> {
        let (output, Ground { part, patch, uvs }) = (&self.recipe.output, ground);
        let (error, skirt) =
            (level.error + self.rounding(), Some(level.skirt).filter(|&depth| depth > 0.0));
        let normal_map = (output.normal_map && output.lods()[index] != Detail::Step(1))
            .then(|| {
                png(part.window.size(), Pixel::Rgb, patch.normal_map(&level.mesh).as_flattened())
            })
            .transpose()?;

        let mut surface = patch.surface(level, uvs, &[]);
        if output.normals == Normals::Flat {
            surface = orogen_normals::mesh::flatten(&surface);
        }
        if output.tangents || normal_map.is_some() {
            surface.tangents =
                surface.normals.iter().copied().map(orogen_normals::grid::tangent).collect();
        }
        let set = u32::from(output.mappings(Mapping::Terrain)[0] != Mapping::Baked);
        let textures = Textures {
            normal: normal_map.as_deref().map(|png| Texture { image: Image::Baked(png), set }),
            color: None,
        };
        let name = self.lod_name(*part, index);
        let written = self
            .storage
            .write(Piece { textures, ..Piece::new(&name, patch.origin(), &surface) }, sink)?;
        Ok(MeshFile { error, skirt, ..written })
    }

    fn write_collider(
        &self,
        Ground { part, patch, .. }: &Ground,
        sink: &dyn Sink,
    ) -> Result<Option<MeshFile>, Failure> {
        let output = &self.recipe.output;
        let detail = output.collider.map(|detail| self.tightened(detail));
        let Some(level) = levels(patch.heights(), detail.as_slice(), None).next() else {
            return Ok(None);
        };
        let level = level
            .map_err(|over| over_budget(over, Place::root().field("output").field("collider")))?;
        let error = level.error + self.rounding();
        let surface = Surface { normals: Vec::new(), ..patch.surface(level, &[], &[]) };
        let (name, role) =
            (self.collider_name(*part), if output.godot_collider { "-colonly" } else { "_mesh" });
        Ok(Some(MeshFile {
            error,
            ..self
                .storage
                .write(Piece { role, ..Piece::new(&name, patch.origin(), &surface) }, sink)?
        }))
    }

    /// The samples that a part's meshes read.
    fn surroundings(&self, part: Part) -> Window {
        part.window.grown(Patch::MARGIN, self.field.lattice().samples)
    }

    /// How far quantization can move a vertex up or down.
    fn rounding(&self) -> f32 {
        self.storage.quantization.map_or(0.0, |step| step / 2.0)
    }

    fn tightened(&self, detail: Detail) -> Detail {
        match detail {
            Detail::MaxError(metres) => Detail::MaxError((metres - self.rounding()).max(0.0)),
            other => other,
        }
    }

    fn lod_name(&self, part: Part, level: usize) -> String {
        if level == 0 { self.name(part) } else { format!("{}_lod{level}", self.name(part)) }
    }

    fn collider_name(&self, part: Part) -> String {
        format!("{}_collider", self.name(part))
    }
}

fn over_budget(OverBudget { needed }: OverBudget, place: Place) -> Problem {
    place.error(
        format!("a tile's border alone takes {needed} triangles"),
        "raise the budget, or write `seams: Skirts` so that this level need not match the finer ones",
    )
}
