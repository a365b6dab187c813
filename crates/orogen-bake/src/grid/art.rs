//! A terrain's textures and models in memory, for what shows a whole level.

use std::collections::BTreeMap;
use std::sync::Arc;

use orogen_core::Surface;
use orogen_model::{Model, ModelSource};
use orogen_texture::{GroundLayer, TextureSet};
use orogen_work::Evaluation;
use rayon::prelude::*;

use super::surfaces::PlannedSurface;
use super::terrain::Terrain;
use crate::job::Failure;
use crate::tile::{MeshPart, TileMesh};

pub(crate) struct Art {
    /// In the order of the splat maps' channels.
    pub(crate) materials: Vec<GroundLayer>,
    /// In the manifest's order.
    pub(crate) models: Vec<Arc<Model>>,
    /// The number of the model of each rule of cover.
    pub(crate) cover_models: Vec<u16>,
    /// The same for each scatter rule, prop and row that has one, by its name.
    placed_models: BTreeMap<String, u16>,
    /// By their names.
    surfaces: BTreeMap<String, Arc<TextureSet>>,
}

/// The triangles of a tile's roads that have one material.
#[derive(Clone, Debug)]
pub struct RoadPart {
    /// The material's.
    pub name: String,
    /// Its texture coordinates are metres.
    pub surface: Surface,
    /// What it is made of.
    pub layer: GroundLayer,
}

impl Art {
    pub(crate) fn new(terrain: &Terrain, evaluation: &Evaluation) -> Result<Self, Failure> {
        let sources = terrain.recipe.models();
        let model = |source: &&ModelSource| terrain.model(source, evaluation);
        let models: Vec<_> = sources.par_iter().map(model).collect();
        let number = |source: &ModelSource| {
            let found = sources.iter().position(|&known| known == source);
            found.expect("the recipe lists its models") as u16
        };
        let placed = terrain.recipe.placed().into_iter();
        let placed = placed.filter_map(|(_, name, model)| Some((name.to_owned(), number(model?))));
        let named = |it: &PlannedSurface| Ok((it.name.clone(), it.textures(evaluation)?));
        let surfaces: Vec<Result<_, Failure>> =
            terrain.surfaces.all().par_iter().map(named).collect();
        Ok(Self {
            surfaces: surfaces.into_iter().collect::<Result<_, _>>()?,
            materials: terrain.ground_layers(evaluation)?,
            models: models.into_iter().collect::<Result<_, _>>()?,
            cover_models: terrain
                .recipe
                .cover
                .iter()
                .map(|it| number(&it.model))
                .collect(),
            placed_models: placed.collect(),
        })
    }

    /// The number of the model of the placements of this name, unless they are markers.
    pub(crate) fn model_of(&self, name: &str) -> Option<u16> {
        self.placed_models.get(name).copied()
    }

    /// The triangles of each material of a tile's roads.
    pub(crate) fn road_parts(&self, roads: TileMesh) -> Vec<RoadPart> {
        let road_part = |part: &MeshPart| RoadPart {
            name: part.name.clone(),
            surface: roads.surface_of(part),
            layer: GroundLayer {
                color: part.color.into(),
                textures: (part.surface.as_ref()).map(|name| Arc::clone(&self.surfaces[name])),
            },
        };
        roads.parts.iter().map(road_part).collect()
    }
}
