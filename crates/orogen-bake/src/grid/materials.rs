//! A terrain's materials and surfaces, for pictures, for the manifest and for a game in memory.

use std::sync::Arc;

use orogen_material::Material;
use orogen_recipe::Place;
use orogen_texture::{GroundLayer, TextureSet, TextureSource, to_linear};
use orogen_work::Evaluation;
use rayon::prelude::*;

use super::surfaces::PlannedSurface;
use super::terrain::Terrain;
use crate::description::MaterialEntry;
use crate::job::Failure;

/// A surface in memory: three opaque RGBA images of one size, top row first, that repeat together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfaceTextures {
    /// What materials and roads call it.
    pub name: String,
    /// The metres across the images' width.
    pub size: f32,
    /// The images' columns and rows.
    pub resolution: [u32; 2],
    /// In sRGB.
    pub color: Vec<[u8; 4]>,
    /// In tangent space, with green up.
    pub normal: Vec<[u8; 4]>,
    /// Height in red and roughness in green.
    pub height_roughness: Vec<[u8; 4]>,
    /// The mean of its colours, in sRGB.
    pub mean: [u8; 3],
    /// Whether it is a laid pattern such as paving, which the shading must not break.
    pub is_regular: bool,
}

impl Terrain {
    /// The textures of a surface that its recipe names.
    pub fn surface(
        &self,
        source: &TextureSource,
        evaluation: &Evaluation,
    ) -> Result<Arc<TextureSet>, Failure> {
        let unknown =
            || Place::root().error("this terrain has no such surface", "choose one of its own");
        let surface = self.surfaces.find(source).ok_or_else(unknown)?;
        Ok(surface.textures(evaluation)?)
    }

    /// The manifest's name for a surface, if its recipe names that.
    pub fn surface_name(&self, source: &TextureSource) -> Option<&str> {
        Some(&self.surfaces.find(source)?.name)
    }

    /// What the shading needs of each material, in their order.
    pub fn ground_layers(&self, evaluation: &Evaluation) -> Result<Vec<GroundLayer>, Failure> {
        let layer = |(material, color): (&Material, &[u8; 3])| {
            let source = material.surface.as_ref();
            Ok(GroundLayer {
                color: color.map(to_linear).into(),
                textures: source.map(|it| self.surface(it, evaluation)).transpose()?,
            })
        };
        let materials = self.recipe.materials.par_iter().zip(&self.material_colors);
        let layers: Vec<_> = materials.map(layer).collect();
        layers.into_iter().collect()
    }

    /// A copy of each distinct surface, in the manifest's order.
    pub fn surface_textures(
        &self,
        evaluation: &Evaluation,
    ) -> Result<Vec<SurfaceTextures>, Failure> {
        let copy = |surface: &PlannedSurface| {
            let set = Arc::unwrap_or_clone(surface.textures(evaluation)?);
            Ok(SurfaceTextures {
                name: surface.name.clone(),
                size: set.size,
                resolution: set.color.size.into(),
                color: set.color.texels,
                normal: set.normal.texels,
                height_roughness: set.height_roughness.texels,
                mean: set.mean,
                is_regular: set.is_regular,
            })
        };
        let copies: Vec<_> = self.surfaces.all().par_iter().map(copy).collect();
        copies.into_iter().collect()
    }

    /// Its materials as the manifest lists them.
    pub fn materials(&self, evaluation: &Evaluation) -> Result<Vec<MaterialEntry>, Failure> {
        let mut materials = self.untinted_materials();
        for surface in self.surfaces.all() {
            let mean = surface.mean(evaluation)?;
            for material in &mut materials {
                material.set_tint(&surface.name, mean);
            }
        }
        Ok(materials)
    }

    /// A tint may need a file decoded, so a build takes it from the entry of its surface.
    pub(super) fn untinted_materials(&self) -> Vec<MaterialEntry> {
        let entry = |(material, &color): (&Material, _)| MaterialEntry {
            name: material.name.clone(),
            color,
            texture: material.texture.clone(),
            surface: material
                .surface
                .as_ref()
                .map(|it| self.surfaces.get(it).name.clone()),
            tint: None,
        };
        let materials = self.recipe.materials.iter().zip(&self.material_colors);
        materials.map(entry).collect()
    }
}
