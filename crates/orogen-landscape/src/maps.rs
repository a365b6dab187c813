//! What the growth of a landscape records, for masks to read.

use orogen_core::Heights;
use orogen_mask::{ErosionMap, Maps};
use orogen_work::{Cancelled, Evaluation, Hashed, Query};
use serde::Serialize;

use crate::model::maths::{log2, max};
use crate::model::pyramid::Grown;
use crate::model::tier::Tier;

/// The wear map shows as one half a depth of this share of the largest landform's width.
const HALF_WORN: f32 = 0.04;

/// The maps of land that was `grown` up to `tier`.
pub(crate) fn maps(
    grown: &Hashed<Grown>,
    tier: Tier,
    landform: f32,
    evaluation: &Evaluation,
) -> Result<Maps, Cancelled> {
    let recorded = |map| {
        evaluation.query(&RecordedMap {
            map,
            grown,
            tier,
            landform,
        })
    };
    Ok(Maps {
        flow: recorded(ErosionMap::Flow)?,
        wear: recorded(ErosionMap::Wear)?,
        deposit: recorded(ErosionMap::Deposit)?,
    })
}

#[derive(Serialize)]
struct RecordedMap<'a> {
    map: ErosionMap,
    grown: &'a Hashed<Grown>,
    tier: Tier,
    landform: f32,
}

impl Query for RecordedMap<'_> {
    type Output = Heights;

    fn run(&self, _evaluation: &Evaluation) -> Result<Heights, Cancelled> {
        let land = &self.grown.land;
        let whole = self.tier.whole();
        let values = match self.map {
            ErosionMap::Flow => {
                let per_cell = 1.0 / (self.tier.cell() * self.tier.cell());
                let most = log2(whole.area() as f32);
                land.area
                    .map(|area| (log2(area * per_cell) / most).clamp(0.0, 1.0))
            }
            ErosionMap::Wear => {
                let half_worn = HALF_WORN * self.landform;
                land.design.zip(&land.heights, |design, height| {
                    let depth = max(design - height, 0.0);
                    depth / (depth + half_worn)
                })
            }
            ErosionMap::Deposit => land.sediment.map(|sediment| sediment.clamp(0.0, 1.0)),
        };
        Ok(values.to_heights(whole))
    }

    fn is_quick(&self) -> bool {
        true
    }
}
