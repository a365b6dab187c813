//! The meshes of one tile, or of a grid that has no tiles.

use std::io;

use orogen_core::Surface;
use orogen_export::gltf::{Image, Texture, Textures};
use orogen_export::image::{Pixel, png};
use orogen_mesh::{Detail, Extent, Level, Mapping, OverBudget, Patch, UvTransform, levels};
use orogen_normals::Normals;
use orogen_recipe::{Color, Place, Problem};
use orogen_sculpt::material::{Material, to_srgb};

use super::{GridPlan, Part};
use crate::description::{MeshFile, Tile};
use crate::model::{self, Piece};
use crate::{Failure, Job, Sink};

/// What all of a tile's levels are made from.
struct Ground {
    part: Part,
    patch: Patch,
    uvs: Vec<UvTransform>,
    /// One for each sample, or none.
    vertex_colors: Vec<[u16; 4]>,
    /// A PNG file.
    baked_colors: Option<Vec<u8>>,
}

impl GridPlan<'_> {
    pub(super) fn tile_job(&self, part: Part) -> Job {
        let output = &self.recipe.output;
        let vertices = (
            output.normals,
            output.tangents,
            output.mappings(Mapping::Terrain),
            output.normal_map,
        );
        let meshes = (
            output.lods(),
            output.seams,
            output.collider,
            output.godot_collider,
            self.storage,
        );
        let colors: Vec<_> = self
            .paints()
            .iter()
            .map(|material| material.color)
            .collect();
        let settings = (
            self.name(part),
            output.tile,
            vertices,
            meshes,
            &output.color,
            colors,
        );
        let fingerprint = self
            .field
            .painted_fingerprint(self.paints(), part.window, Patch::MARGIN)
            .with(&settings);
        let lods = (0..output.lods().len()).map(|level| self.lod_name(part, level));
        let names = lods.chain(output.collider.map(|_| self.collider_name(part)));
        Job::new(
            names
                .flat_map(|name| model::files(&name, output.format))
                .collect(),
            fingerprint.finish(),
        )
    }

    pub(super) fn write_tile(&self, part: Part, sink: &dyn Sink) -> Result<Tile, Failure> {
        let (output, ground) = (&self.recipe.output, self.ground(part)?);

        let details: Vec<Detail> = output
            .lods()
            .iter()
            .map(|&detail| self.tightened(detail))
            .collect();
        let mut lods = Vec::new();
        for (index, level) in levels(
            ground.patch.heights(),
            &details,
            part.tile.map(|_| output.seams),
        )
        .enumerate()
        {
            let level = level.map_err(|over| {
                over_budget(
                    over,
                    Place::root().field("output").field("lods").item(index),
                )
            })?;
            lods.push(self.write_lod(&ground, index, level, sink)?);
        }
        let place = part.tile.unwrap_or_default();
        Ok(Tile {
            x: place.x,
            z: place.y,
            origin: ground.patch.origin().into(),
            bounds: self
                .field
                .bounds(part.window, ground.patch.heights().range()),
            lods,
            collider: self.write_collider(&ground, sink)?,
            uv: ground.uvs.into_iter().map(Some).collect(),
            ..Tile::default()
        })
    }

    fn ground(&self, part: Part) -> io::Result<Ground> {
        let (output, lattice) = (&self.recipe.output, self.field.lattice());
        let heights = self.field.heights(self.field.painted_surroundings(
            self.paints(),
            part.window,
            Patch::MARGIN,
        ));
        let (terrain, tile) = (
            Extent::of(lattice, lattice.whole()),
            Extent::of(lattice, part.window),
        );
        let mut colors = self.field.colors(self.paints(), &heights, part.window);
        let baked = (output.color == Color::Baked).then(|| to_srgb(&std::mem::take(&mut colors)));
        Ok(Ground {
            part,
            patch: Patch::new(&heights, lattice, part.window, output.normals),
            uvs: output
                .mappings(Mapping::Terrain)
                .iter()
                .filter_map(|mapping| mapping.transform(terrain, tile))
                .collect(),
            vertex_colors: colors
                .iter()
                .map(|color| (65535.0 * color.extend(1.0) + 0.5).as_u16vec4().into())
                .collect(),
            baked_colors: baked
                .map(|texels| png(part.window.size(), Pixel::Rgb, texels.as_flattened()))
                .transpose()?,
        })
    }

    fn write_lod(
        &self,
        ground: &Ground,
        index: usize,
        level: Level,
        sink: &dyn Sink,
    ) -> io::Result<MeshFile> {
        let (
            output,
            Ground {
                part,
                patch,
                uvs,
                vertex_colors,
                baked_colors,
            },
        ) = (&self.recipe.output, ground);
        let (error, skirt) = (
            level.error + self.rounding(),
            Some(level.skirt).filter(|&depth| depth > 0.0),
        );
        let own = model::own_textures(output);
        let normal_map = (output.normal_map && output.lods()[index] != Detail::Step(1))
            .then(|| {
                png(
                    part.window.size(),
                    Pixel::Rgb,
                    patch.normal_map(&level.mesh).as_flattened(),
                )
            })
            .transpose()?;

        let mut surface = patch.surface(level, uvs, vertex_colors);
        if output.normals == Normals::Flat {
            surface = orogen_normals::mesh::flatten(&surface);
        }
        if output.tangents || normal_map.is_some() || own.normal.is_some() {
            surface.tangents = surface
                .normals
                .iter()
                .copied()
                .map(orogen_normals::grid::tangent)
                .collect();
        }
        let set = u32::from(output.mappings(Mapping::Terrain)[0] != Mapping::Baked);
        let baked = |png| Texture {
            image: Image::Baked(png),
            set,
        };
        let textures = Textures {
            color: baked_colors.as_deref().map(baked).or(own.color),
            normal: normal_map.as_deref().map(baked).or(own.normal),
        };
        let name = self.lod_name(*part, index);
        let written = self.storage.write(
            Piece {
                textures,
                ..Piece::new(&name, patch.origin(), &surface)
            },
            sink,
        )?;
        Ok(MeshFile {
            error,
            skirt,
            ..written
        })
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
        let surface = Surface {
            normals: Vec::new(),
            ..patch.surface(level, &[], &[])
        };
        let (name, role) = (
            self.collider_name(*part),
            if output.godot_collider {
                "-colonly"
            } else {
                "_mesh"
            },
        );
        Ok(Some(MeshFile {
            error,
            ..self.storage.write(
                Piece {
                    role,
                    ..Piece::new(&name, patch.origin(), &surface)
                },
                sink,
            )?
        }))
    }

    /// The materials that colour the meshes.
    fn paints(&self) -> &[Material] {
        if matches!(self.recipe.output.color, Color::Vertices | Color::Baked) {
            &self.recipe.materials
        } else {
            &[]
        }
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
        if level == 0 {
            self.name(part)
        } else {
            format!("{}_lod{level}", self.name(part))
        }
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
