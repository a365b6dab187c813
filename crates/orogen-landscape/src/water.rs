//! The `water` stage: the sea, lakes, and the streams that the ground's drainage gives.
//!
//! Drainage is found once, on a coarse lattice, and turned into lines and outlines. Beds and banks
//! are then cut from those alone, in any window. After the layers, [`Settling`] fits the water to
//! the ground that those leave.

mod banks;
mod basin;
mod beds;
mod catchments;
mod contour;
mod falls;
mod layout;
mod levels;
mod line;
mod meanders;
mod network;
mod pools;
mod sampler;
mod section;
mod settings;
mod settling;
mod shore;

use std::sync::Arc;

use orogen_mask::{Context, Mask, Scene, Stream, Waters};
use orogen_schema::Describe;
use orogen_stage::{Feature, Fit, FitError, Site, Stage};
use orogen_validate::{Place, Problem, Validator};
use serde::{Deserialize, Serialize};

use basin::Basin;
use beds::Beds;
use layout::WaterLayout;
use settings::{FallDesign, LakeDesign, Rivers};
pub use settling::{Forecast, Settling};

const MOST_LAKES: usize = 256;
const MOST_FALLS: usize = 256;
/// The samples from a lake's shore to its middle, under which it may hold no water.
const SMALLEST_LAKE: f32 = 1.5;

/// The sea, lakes and streams.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Water {
    /// The height of the sea.
    #[schema(elevation(), unset("the landscape's, or no sea"))]
    pub sea_level: Option<f32>,
    /// Streams that are found from the drainage. Without this, the only ones are the lakes'
    /// outlets, except on a continent.
    rivers: Option<Rivers>,
    /// Lakes, which may not overlap.
    #[serde(default)]
    lakes: Vec<LakeDesign>,
    /// Waterfalls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    falls: Vec<FallDesign>,
}

impl Water {
    /// Whether it has rivers, or lakes that may have outlets.
    pub fn asks_for_streams(&self) -> bool {
        self.rivers.is_some() || !self.lakes.is_empty()
    }
}

impl Stage for Water {
    fn validate(&self, validator: &mut Validator, at: &Place, _context: Context) {
        validator.at_most(&at.field("falls"), self.falls.len(), MOST_FALLS);
        let list = at.field("lakes");
        validator.at_most(&list, self.lakes.len(), MOST_LAKES);
        for (index, lake) in self.lakes.iter().enumerate().take(MOST_LAKES) {
            let is_taken = self.lakes[..index]
                .iter()
                .any(|other| other.name.is_some() && other.name == lake.name);
            validator.require(
                !is_taken,
                &list.item(index).field("name"),
                "another lake has this name",
                "rename one of them",
            );
            lake.area
                .validate(validator, &list.item(index).field("area"));
        }
    }

    fn mask(&self) -> Option<&Mask> {
        None
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let rivers = self
            .rivers
            .or(site.scene.is_continent.then(Rivers::default));
        let layout = WaterLayout::find(rivers, &self.lakes, &self.falls, site)?;
        let spacing = site.ground.lattice().spacing().max_element();
        let basins = layout.basins(&self.lakes, spacing, site.evaluation)?;
        let sea_level = site.scene.sea_level;
        let lakes = basins.iter().map(|basin| Arc::new(basin.lake.clone()));
        let mut waters = Waters::new(sea_level, lakes.collect());
        for stream in &layout.streams {
            let stations = stream.sections.iter().map(|section| section.station);
            waters.add_stream(Stream::new(stations.collect()));
        }
        Ok(Fit {
            feature: Some(Feature::Water(Arc::new(waters))),
            warnings: Vec::from_iter(too_small(&basins, spacing, site.at)),
            ..Fit::new(Beds::new(basins, layout, sea_level, spacing))
        })
    }

    fn add_to_scene(&self, fit: &Fit, scene: &mut Scene) {
        add_to_scene(fit, scene);
    }
}

fn add_to_scene(fit: &Fit, scene: &mut Scene) {
    if let Some(Feature::Water(waters)) = &fit.feature {
        scene.water = Some(Arc::clone(waters));
    }
}

fn too_small(basins: &[Basin], spacing: f32, at: &Place) -> Option<Problem> {
    let is_small = |basin: &Basin| basin.lake.inner_radius() < SMALLEST_LAKE * spacing;
    let index = basins.iter().position(is_small)?;
    Some(at.field("lakes").item(index).field("area").warning(
        format!("samples lie {spacing:.1} m apart, so a lake this small may stay dry"),
        "enlarge it, or raise `levels`",
    ))
}
