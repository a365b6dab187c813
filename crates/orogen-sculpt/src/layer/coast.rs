//! The `Coast` layer.
//!
//! [`shorelines`] finds, once and on a coarse lattice, how far waves cut the land back and how far
//! sand fills the bays. [`profile`] then shapes each sample by its distances from those lines.

mod distance;
mod mouth;
mod profile;
mod shorelines;

use std::sync::Arc;

use orogen_core::{Heights, Lattice, Rect};
use orogen_mask::{Context, Mask};
use orogen_schema::Describe;
use orogen_stage::{Edit, Fit, FitError, Fitted, Site, Stage};
use orogen_validate::{Label, Place, Validator};
use orogen_work::Hashed;
use serde::{Deserialize, Serialize};

use mouth::Mouth;
use profile::Profile;
use shorelines::{ShorelineSearch, Shorelines};

/// The cells along a side of each rectangle of the footprint.
const BLOCK: u32 = 16;

/// The most metres of a cliff or a beach.
const WIDEST: f32 = 5000.0;

/// Cuts sea cliffs, or lays beaches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Coast {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// About the metres from the sea to the top of a cliff.
    #[serde(default)]
    #[schema(metres(0.0..=WIDEST), example(&[20.0]), suggested())]
    cliff: f32,
    /// About the metres of dry sand.
    #[serde(default)]
    #[schema(metres(0.0..=WIDEST))]
    beach: f32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

/// All that a coast is made by, apart from the ground.
#[derive(Clone, Copy, Debug, Serialize)]
struct CoastParams {
    cliff: f32,
    beach: f32,
    sea_level: f32,
    seed: u64,
}

impl Stage for Coast {
    fn validate(&self, validator: &mut Validator, at: &Place, _context: Context) {
        for (name, metres) in [("cliff", self.cliff), ("beach", self.beach)] {
            if metres != 0.0 {
                validator.within(&at.field(name), metres, orogen_validate::SHORTEST..=WIDEST);
            }
        }
        validator.require(
            self.cliff != 0.0 || self.beach != 0.0,
            at,
            "this coast has neither cliffs nor beaches",
            "give `cliff: 30`, `beach: 40` or both, in metres",
        );
    }

    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let sea_level = site.scene.sea_level.ok_or_else(|| {
            site.at.error(
                "this terrain has no sea",
                "add `water: (sea_level: 0)` to the recipe",
            )
        })?;
        let params = CoastParams {
            cliff: self.cliff,
            beach: self.beach,
            sea_level,
            seed: site.scene.seed,
        };
        let search = ShorelineSearch {
            ground: site.ground.whole_view(),
            params,
            mouths: Mouth::of_streams(&site.scene.waters(), sea_level),
        };
        let lines = site.evaluation.query(&search)?;
        let help = "check `sea_level`, which no ground crosses";
        let warning = || site.at.warning("this terrain has no coast", help);
        Ok(Fit {
            warnings: Vec::from_iter((!lines.has_coast).then(warning)),
            ..Fit::new(FittedCoast { params, lines })
        })
    }
}

#[derive(Debug)]
struct FittedCoast {
    params: CoastParams,
    lines: Hashed<Shorelines>,
}

impl Fitted for FittedCoast {
    fn footprint(&self) -> Vec<Rect> {
        let lattice = self.lines.lattice();
        let blocks = lattice.whole().blocks(glam::UVec2::splat(BLOCK));
        let near = blocks.filter(|&block| self.lines.is_near(block));
        let cell = lattice.spacing().max_element();
        near.map(|block| lattice.rect(block).grown(cell)).collect()
    }

    fn near(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Edit>> {
        Some(Arc::new(NearbyCoast {
            params: self.params,
            lines: self.lines.near(rect)?,
        }))
    }
}

#[derive(Debug, Serialize)]
struct NearbyCoast {
    params: CoastParams,
    lines: Shorelines,
}

impl Edit for NearbyCoast {
    fn apply(&self, heights: &mut Heights, _below: &Heights, lattice: Lattice) {
        let profile = Profile::new(self.params, &self.lines);
        let (xs, _) = lattice.axes(heights.window());
        for (row, heights) in heights.rows_mut() {
            profile.shape_row(&xs, lattice.z(row), heights);
        }
    }
}
