//! What a game sets, and what it reads back.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::manifest::{Description, Manifest};

/// A terrain that streams around every active 3D camera. Its pieces become the entity's children.
///
/// Any field may change while the game runs. The entity may be moved, turned about Y and scaled
/// evenly; distances are in the terrain's own metres.
#[derive(Component, Clone, Debug)]
#[require(Transform, Visibility, TerrainStatus)]
#[non_exhaustive]
pub struct Terrain {
    /// The terrain's `NAME.json` or `NAME_stream.json`.
    pub manifest: Handle<Manifest>,
    /// The most pixels by which a level may miss the full surface. The default is 2.
    pub pixel_error: f32,
    /// The most bytes that the pieces may take, with those being loaded. The default is 512 MiB.
    pub memory_budget: u64,
    /// Tiles within this many metres of a camera are shown. The default is 10,000.
    pub view_distance: f32,
    /// Tiles within this many metres of a camera or a [`NeedsColliders`] get colliders. The
    /// default is 200.
    pub collider_distance: f32,
    /// The same for navmeshes. The default is 500.
    pub navmesh_distance: f32,
    /// The game's scenes are spawned within this many metres of a camera. The default is 300.
    pub scatter_distance: f32,
    /// The game's scene for a scatter rule, a prop or a row, by its name. It takes the place of the
    /// model and of its collider.
    pub scenes: HashMap<String, Handle<WorldAsset>>,
    /// The same by the name of a model, for all its placements that `scenes` leaves.
    pub model_scenes: HashMap<String, Handle<WorldAsset>>,
    /// The metres after which the materials' textures repeat. The default is 4.
    pub texture_size: f32,
}

impl Terrain {
    /// A terrain with the default settings.
    pub fn new(manifest: Handle<Manifest>) -> Self {
        Self {
            manifest,
            pixel_error: 2.0,
            memory_budget: 512 << 20,
            view_distance: 10_000.0,
            collider_distance: 200.0,
            navmesh_distance: 500.0,
            scatter_distance: 300.0,
            scenes: HashMap::new(),
            model_scenes: HashMap::new(),
            texture_size: 4.0,
        }
    }

    /// Spawns `scene` at the placements of the scatter rule, prop or row that is called `name`.
    #[must_use]
    pub fn with_scene(mut self, name: impl Into<String>, scene: Handle<WorldAsset>) -> Self {
        self.scenes.insert(name.into(), scene);
        self
    }

    /// Spawns `scene` wherever the model that is called `model` is placed.
    #[must_use]
    pub fn with_model_scene(mut self, model: impl Into<String>, scene: Handle<WorldAsset>) -> Self {
        self.model_scenes.insert(model.into(), scene);
        self
    }

    /// The game's scene for the placements that are called `name`.
    pub(crate) fn scene(
        &self,
        name: &str,
        description: &Description,
    ) -> Option<&Handle<WorldAsset>> {
        let by_model = || {
            self.model_scenes
                .get(description.placers.get(name)?.model.as_ref()?)
        };
        self.scenes.get(name).or_else(by_model)
    }

    /// The name of their model, unless they are markers or the game has a scene for them.
    pub(crate) fn model<'a>(&self, name: &str, description: &'a Description) -> Option<&'a String> {
        let model = description.placers.get(name)?.model.as_ref();
        model.filter(|_| self.scene(name, description).is_none())
    }
}

/// How far a [`Terrain`] has got. It stands on the same entity.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TerrainStatus {
    /// The manifest is loaded, and every piece that is wanted has been spawned or has failed.
    pub settled: bool,
    /// Each camera and [`NeedsColliders`] has all colliders within 32 m, so physics may run.
    pub colliders_ready: bool,
    /// The bytes that count against the budget.
    pub bytes: u64,
    /// What is wrong with the manifest and the files that it lists. Each has been logged.
    pub errors: Vec<String>,
}

/// Keeps colliders and navmeshes loaded around an entity that is not a camera.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct NeedsColliders;
