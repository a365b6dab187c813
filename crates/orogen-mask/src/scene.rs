//! What masks and layers are fitted to.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use orogen_core::{Heights, ImageName, Rect};
use orogen_schema::Describe;
use orogen_work::Hashed;
use serde::{Deserialize, Serialize};

use crate::centreline_index::CentrelineIndex;
use crate::paint::Paint;
use crate::water::Waters;

/// All that masks and layers may take from their terrain, apart from its heights.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The recipe's seed.
    pub seed: u64,
    /// The terrain's extent.
    pub size: Vec2,
    /// The metres between its finished samples.
    pub spacing: Vec2,
    /// The recipe's images, with values from 0 to 1.
    pub images: BTreeMap<ImageName, Hashed<Heights>>,
    /// The bytes of the other files that its layers name, by their paths.
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// The ground that each of its models' files stands on, by their paths.
    pub footprints: BTreeMap<String, Rect>,
    /// The land that its landscape is to resemble: one for each `Like`, in order.
    pub examples: Vec<Example>,
    /// Its roads and rivers.
    pub centrelines: Arc<CentrelineIndex>,
    /// Its strokes of paint.
    pub paint: Arc<Paint>,
    /// What weathering recorded, once it has run.
    pub maps: Option<Maps>,
    /// How much rain falls on the whole terrain, from 0 to 1, once it has its shape.
    pub moisture: Option<Arc<Heights>>,
    /// Whether it is a continent, whose valleys end at its sea and whose `water` has rivers.
    pub is_continent: bool,
    /// The height of the sea, wherever the recipe gives it.
    pub sea_level: Option<f32>,
    /// The sea, lakes and streams, once the recipe's `water` has been fitted.
    pub water: Option<Arc<Waters>>,
    /// That water as it would settle on the layers under the latest road, if there are any.
    pub forecast: Option<Arc<Waters>>,
}

impl Scene {
    /// The water that a road must clear, if the recipe has `water`.
    pub fn water_to_cross(&self) -> Option<&Arc<Waters>> {
        self.forecast.as_ref().or(self.water.as_ref())
    }

    /// All of its water. A landscape can have a sea where the recipe has no `water`.
    pub fn waters(&self) -> Arc<Waters> {
        let sea = || Arc::new(Waters::new(self.sea_level, Vec::new()));
        self.water.clone().unwrap_or_else(sea)
    }
}

/// A piece of land out of a height file.
#[derive(Clone, Debug, Serialize)]
pub struct Example {
    /// In metres, with no gaps.
    pub heights: Hashed<Heights>,
    /// The metres between its samples.
    pub spacing: Vec2,
}

/// What weathering records, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
pub enum ErosionMap {
    /// The area that drains through a point, on a logarithmic scale.
    Flow,
    /// The rock that water removed.
    Wear,
    /// The sediment that it left.
    Deposit,
}

/// A grid over the whole terrain for each [`ErosionMap`].
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the fields are the variants of `ErosionMap`")]
pub struct Maps {
    pub flow: Hashed<Heights>,
    pub wear: Hashed<Heights>,
    pub deposit: Hashed<Heights>,
}

impl Maps {
    /// One of the maps.
    pub fn get(&self, map: ErosionMap) -> &Hashed<Heights> {
        match map {
            ErosionMap::Flow => &self.flow,
            ErosionMap::Wear => &self.wear,
            ErosionMap::Deposit => &self.deposit,
        }
    }
}
