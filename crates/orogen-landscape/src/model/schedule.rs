//! Which tiers do what. None of it depends on the number of levels, so adding one moves no valley.

use orogen_core::Lattice;
use serde::Serialize;

use super::style_params::StyleParams;
use super::tier::Tier;

/// The most samples of a tier that is grown whole.
const MOST_SAMPLES: usize = 600 * 600;
/// The same, where the tier before it is still too coarse to show a hillslope.
const MOST_COARSE_SAMPLES: usize = 1100 * 1100;
/// A terrain is at least so many of its largest landforms across.
const FEWEST_LANDFORMS: f32 = 8.0;
/// On a terrain of more metres, they grow with it.
const WIDEST_REGION: f32 = 65_536.0;
/// The largest landform is at least so many hillslopes across, as far as the tiers are concerned.
const FEWEST_HILLSLOPES: f32 = 8.0;
/// Water is routed over the whole terrain until a hillslope has so many cells.
const ROUTED_CELLS: f32 = 2.5;
/// Tiers are grown whole until a hillslope has so many cells.
const WHOLE_CELLS: f32 = 12.0;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Schedule {
    /// The size of the largest landform, in metres.
    pub(crate) landform: f32,
    /// The tier that starts as the design.
    pub(crate) first: Tier,
    /// The last tier whose water is routed over the whole terrain at each step.
    pub(crate) last_routed: Tier,
    /// The last tier that is grown whole.
    pub(crate) last_whole: Tier,
}

impl Schedule {
    pub(crate) fn new(control: Lattice, seed: u64, styles: &[StyleParams]) -> Self {
        let landforms = styles.iter().map(|params| params.landform);
        let landform = landforms.fold(0.0, f32::max);
        let hillslopes = styles.iter().map(|params| params.hillslope);
        let hillslope = hillslopes.fold(landform / FEWEST_HILLSLOPES, f32::min);

        let first = first_tier(Tier::new(control, 0, seed), landform);
        let last_whole = last_whole_tier(first, hillslope);
        let mut last_routed = last_whole;
        while last_routed.level > first.level + 1 && last_routed.cell() < hillslope / ROUTED_CELLS {
            last_routed = last_routed.coarser();
        }
        Self {
            landform,
            first,
            last_routed,
            last_whole,
        }
    }

    /// The largest landform for a terrain, where a style would invent those of `natural` metres.
    pub(crate) fn landform_for(natural: f32, control: Lattice, keeps_control: bool) -> f32 {
        let side = control.size.max_element();
        let fitting = (natural * (side / WIDEST_REGION).max(1.0)).min(side / FEWEST_LANDFORMS);
        if keeps_control {
            fitting.min(control.spacing().max_element())
        } else {
            fitting
        }
    }
}

/// The finest tier whose cells are as large as a landform, if it leaves room for another whole one.
fn first_tier(control: Tier, landform: f32) -> Tier {
    let suits = |tier: Tier| tier.cell() >= landform && fits(tier, MOST_SAMPLES / 4);
    let is_coarsest = |tier: Tier| tier.lattice.cells().max_element() <= 2;
    let mut tier = control;
    while !suits(tier) && !is_coarsest(tier) {
        tier = tier.coarser();
    }
    while suits(tier.finer()) {
        tier = tier.finer();
    }
    tier
}

fn last_whole_tier(first: Tier, hillslope: f32) -> Tier {
    let mut tier = first.finer();
    loop {
        let most = if tier.cell() > hillslope / 2.0 {
            MOST_COARSE_SAMPLES
        } else {
            MOST_SAMPLES
        };
        if tier.cell() < hillslope / WHOLE_CELLS || !fits(tier.finer(), most) {
            return tier;
        }
        tier = tier.finer();
    }
}

fn fits(tier: Tier, most: usize) -> bool {
    tier.whole().area() <= most
}
