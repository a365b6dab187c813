//! The tiers that are grown on the whole terrain.

use orogen_work::{Cancel, Cancelled, Evaluation};

use super::drawing::Drawing;
use super::geology::{Geology, LocalGeology, TierMap};
use super::guides::Guides;
use super::land::Land;
use super::schedule::Schedule;
use super::tier::Tier;
use super::{floors, ice, plains, rivers, slopes, trunks, washes};

/// How far sediment covers the floor of a drawn valley or basin.
const DRAWN_FLOOR_COVER: f32 = 0.7;
/// How firmly a plain is held to the design while the valleys above it are carved.
const PLAIN_HOLD: f32 = 0.5;
/// Glaciers scour the first tier that has so many cells to a landform.
const SCOURED_CELLS: f32 = 16.0;

/// Grows the land up to the tier of `drawing`.
pub(crate) fn grow(
    drawing: Drawing,
    geology: &Geology,
    schedule: Schedule,
    evaluation: &Evaluation,
) -> Result<Land, Cancelled> {
    let mut growth = WholeTiers {
        geology,
        schedule,
        trunks: None,
        last: drawing.tier.level,
        cancel: evaluation.cancel(),
    };
    let mut finer = Vec::new();
    let mut coarsest = drawing;
    while coarsest.tier.level > schedule.first.level {
        let coarser = coarsest.coarser();
        finer.push(std::mem::replace(&mut coarsest, coarser));
    }

    let total = finer.len();
    let mut land = Land::unweathered(coarsest.heights, coarsest.tier.cell());
    for (done, drawing) in finer.into_iter().rev().enumerate() {
        evaluation.report("landscape", done, total);
        land = growth.next_tier(land, drawing)?;
    }
    Ok(land)
}

struct WholeTiers<'a> {
    geology: &'a Geology,
    schedule: Schedule,
    /// What trunk valleys make of the first tier that is weathered.
    trunks: Option<TierMap>,
    /// The level of the last tier.
    last: i32,
    cancel: Cancel<'a>,
}

impl WholeTiers<'_> {
    fn next_tier(&mut self, coarse: Land, drawing: Drawing) -> Result<Land, Cancelled> {
        let tier = drawing.tier;
        let site = self.geology.on(tier, tier.whole());
        let mut guides = Guides::new(&site, &drawing.heights, &drawing.marks);
        if let Some(trunks) = &self.trunks {
            guides.trunks = site.sampled(trunks);
        }

        let floors = drawing.marks.floors();
        let mut land;
        if tier.level <= self.schedule.last_routed.level {
            guides.hold(&floors);
            land = coarse.refined(&site, drawing.heights, rivers::WARP);
            self.carve(&mut land, &site, guides.clone())?;
            land.sediment = floors.map(|floor| DRAWN_FLOOR_COVER * floor);
        } else {
            land = coarse.refined(&site, drawing.heights, slopes::WARP);
            slopes::weather(&mut land, &site, self.cancel)?;
        }

        let has_ice = self.geology.most(|params| params.ice) > 0.0;
        if has_ice && self.is_scoured(tier) {
            ice::scour(&mut land, &site, &guides, self.cancel)?;
        }
        guides.pin(&mut land);
        if tier.level == self.last {
            if has_ice {
                ice::heap_scree(&mut land, &site, self.cancel)?;
            }
            if let Some(plains) = &self.geology.plains {
                plains::bury(plains, &mut land, &floors, &site, self.cancel)?;
                guides.pin(&mut land);
            }
            floors::lay(&mut land, &site, &guides, self.cancel)?;
            washes::cut(&mut land, &site, &guides, self.cancel)?;
        }
        Ok(land)
    }

    fn carve(
        &mut self,
        land: &mut Land,
        site: &LocalGeology,
        mut guides: Guides,
    ) -> Result<(), Cancelled> {
        if let Some(plains) = site.plains() {
            guides.hold(&plains.map(|plain| PLAIN_HOLD * plain * plain));
        }
        if self.trunks.is_none() {
            guides.trunks = trunks::relief(&land.design, site, &guides, self.cancel)?;
            land.heights = land.heights.plus(&guides.trunks);
            self.trunks = Some(TierMap::new(&guides.trunks, site.tier));
        }
        rivers::carve(land, site, &guides, self.cancel)
    }

    fn is_scoured(&self, tier: Tier) -> bool {
        let is_fine = |tier: Tier| tier.cell() < self.geology.landform / SCOURED_CELLS;
        let is_first = tier.level == self.schedule.first.level + 1;
        (is_fine(tier) || tier.level == self.last) && (is_first || !is_fine(tier.coarser()))
    }
}
