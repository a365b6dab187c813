//! A terrain's models, for pictures and for a game in memory.

use std::sync::Arc;

use orogen_model::{EncodedModel, Model, ModelLod, ModelMaterial, ModelSource, Variation};
use orogen_recipe::Place;
use orogen_work::Evaluation;
use rayon::prelude::*;

use super::models::PlannedModel;
use super::terrain::Terrain;
use crate::description::{Bounds, Footprint};
use crate::job::Failure;
use crate::tile::TileMesh;

/// A model in memory. It stands on the origin, in metres, with its front towards +Z.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelAsset {
    /// What placements and cover call it.
    pub name: String,
    /// The PNG and JPEG files that its materials number.
    pub images: Vec<Vec<u8>>,
    /// The materials that its meshes number.
    pub materials: Vec<ModelMaterial>,
    /// The shapes that a placement chooses among.
    pub variations: Vec<VariationAsset>,
}

/// One shape of a model.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VariationAsset {
    /// The box around its finest level.
    pub bounds: Bounds,
    /// The ground that it stands on.
    pub footprint: Footprint,
    /// From the finest to the far stand-in.
    pub lods: Vec<LodAsset>,
    /// What a player bumps into, if anything.
    pub collider: Option<TileMesh>,
}

/// One of a model's levels of detail.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LodAsset {
    /// The metres by which it differs from the finest.
    pub error: f32,
    /// Each mesh, after the index of its material.
    pub meshes: Vec<(usize, TileMesh)>,
}

impl Terrain {
    /// A model that its recipe names, with its images decoded.
    pub fn model(
        &self,
        source: &ModelSource,
        evaluation: &Evaluation,
    ) -> Result<Arc<Model>, Failure> {
        let unknown =
            || Place::root().error("this terrain has no such model", "choose one of its own");
        let model = self.models.find(source).ok_or_else(unknown)?;
        Ok(Arc::new(model.make(evaluation)?.decoded()))
    }

    /// A copy of each distinct model, in the manifest's order.
    pub fn model_assets(&self, evaluation: &Evaluation) -> Result<Vec<ModelAsset>, Failure> {
        let copy =
            |model: &PlannedModel| Ok(ModelAsset::of(&model.name, &*model.make(evaluation)?));
        let copies: Vec<_> = self.models.all().par_iter().map(copy).collect();
        copies.into_iter().collect()
    }
}

impl ModelAsset {
    fn of(name: &str, model: &EncodedModel) -> Self {
        Self {
            name: name.into(),
            images: model.image_files.clone(),
            materials: model.materials.clone(),
            variations: model.variations.iter().map(VariationAsset::of).collect(),
        }
    }
}

impl VariationAsset {
    fn of(variation: &Variation) -> Self {
        let (min, max) = variation.bounds();
        let collider = Some(&variation.collider).filter(|it| !it.triangles.is_empty());
        Self {
            bounds: Bounds::new(min, max),
            footprint: variation.footprint.into(),
            lods: variation.lods.iter().map(LodAsset::of).collect(),
            collider: collider.map(TileMesh::of_surface),
        }
    }
}

impl LodAsset {
    fn of(lod: &ModelLod) -> Self {
        let primitives = lod.primitives.iter();
        let meshes = primitives.map(|it| (it.material, TileMesh::of_surface(&it.surface)));
        Self {
            error: lod.error,
            meshes: meshes.collect(),
        }
    }
}
