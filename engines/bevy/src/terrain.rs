//! What a game sets, and what it reads back.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::manifest::Manifest;

/// A terrain that streams around every active 3D camera. Its pieces become the entity's children.
///
/// Any field may change while the game runs. The entity may be moved, turned about Y and scaled
/// evenly; distances are in the terrain's own metres.
#[derive(Component, Clone, Debug)]
#[require(Transform, Visibility, TerrainStatus)]
#[non_exhaustive]
pub struct Terrain {
    /// The terrain's `NAME.json`.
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
    /// Placements within this many metres of a camera are spawned. The default is 300.
    pub scatter_distance: f32,
    /// The scene for each scatter rule, by the rule's name. Other rules spawn nothing.
    pub scenes: HashMap<String, Handle<WorldAsset>>,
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
            scatter_distance: 300.0,
            scenes: HashMap::new(),
            texture_size: 4.0,
        }
    }

    /// Spawns `scene` at the placements of the scatter rule that is called `rule`.
    #[must_use]
    pub fn with_scene(mut self, rule: impl Into<String>, scene: Handle<WorldAsset>) -> Self {
        self.scenes.insert(rule.into(), scene);
        self
    }
}

/// How far a [`Terrain`] has got. It stands on the same entity.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TerrainStatus {
    /// The manifest is loaded, and every piece that is wanted has been spawned or has failed.
    pub settled: bool,
    /// The bytes that count against the budget.
    pub bytes: u64,
    /// What is wrong with the files that the manifest lists. Each has been logged.
    pub errors: Vec<String>,
}

/// Keeps colliders loaded around an entity that is not a camera.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct NeedsColliders;
