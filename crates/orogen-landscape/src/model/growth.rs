//! The tiers that are grown on the whole terrain.

use std::sync::Arc;

use orogen_core::{Heights, Lattice, Window};
use orogen_stage::{Source, Stack};
use orogen_work::{Cancel, Cancelled, Fingerprint, Host};

use super::character::Character;
use super::geology::Geology;
use super::grid::Grid;
use super::guides::Guides;
use super::land::Land;
use super::marks::Marks;
use super::scaling::halved;
use super::tier::Tier;
use super::{floors, ice, rivers, slopes, tune};

/// The most samples of a tier that is grown whole, and of one that is still too coarse for its
/// hillslopes at that.
const MOST_SAMPLES: usize = 600 * 600;
const MOST_COARSE_SAMPLES: usize = 1100 * 1100;
/// A terrain is at least so many of its largest landforms across.
const FEWEST_LANDFORMS: f32 = 8.0;

/// Which tiers do what. None of it depends on the number of levels, so adding one moves no valley.
#[derive(Clone, Copy, Debug)]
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
    pub(crate) fn new(control: Lattice, seed: u64, characters: &[Character]) -> Self {
        let landform = characters
            .iter()
            .map(|character| character.landform)
            .fold(0.0, f32::max);
        let hillslopes = characters.iter().map(|character| character.hillslope);
        let hillslope = hillslopes.fold(f32::INFINITY, f32::min);
        let mut first = Tier::new(control, 0, seed);
        let fits = |tier: Tier, most: usize| tier.whole().area() <= most;
        let is_coarsest = |tier: Tier| tier.lattice.cells().max_element() <= 2;
        while !is_coarsest(first) && (first.cell() < landform || !fits(first, MOST_SAMPLES / 4)) {
            first = first.coarser();
        }
        let is_too_coarse = |tier: Tier| tier.finer().cell() >= landform;
        while is_too_coarse(first) && fits(first.finer(), MOST_SAMPLES / 4) {
            first = first.finer();
        }

        let mut last_whole = first.finer();
        loop {
            let most = if last_whole.cell() > hillslope / 2.0 {
                MOST_COARSE_SAMPLES
            } else {
                MOST_SAMPLES
            };
            let is_fine_enough = last_whole.cell() < hillslope.min(landform / 8.0) / 12.0;
            if is_fine_enough || !fits(last_whole.finer(), most) {
                break;
            }
            last_whole = last_whole.finer();
        }
        let mut last_routed = last_whole;
        while last_routed.level > first.level + 1
            && last_routed.cell() < hillslope.min(landform / 8.0) * tune("routed", 0.4)
        {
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
        let fitting = natural.min(control.size.max_element() / FEWEST_LANDFORMS);
        if keeps_control {
            fitting.min(control.spacing().max_element())
        } else {
            fitting
        }
    }
}

/// A whole tier as it was designed.
#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    pub(crate) tier: Tier,
    pub(crate) heights: Grid,
    pub(crate) marks: Marks,
}

impl Source for Drawing {
    fn lattice(&self) -> Lattice {
        self.tier.lattice
    }

    fn heights(&self, window: Window, _cancel: Cancel) -> Result<Heights, Cancelled> {
        Ok(self.heights.to_heights(window))
    }

    fn fingerprint(&self, window: Window) -> Fingerprint {
        Fingerprint::new("drawing").with_heights(&self.heights.to_heights(window))
    }
}

impl Drawing {
    pub(crate) fn unmarked(tier: Tier, heights: Grid) -> Self {
        Self {
            tier,
            heights,
            marks: Marks::none(tier.whole()),
        }
    }

    /// The drawing on a tier that is no finer than its own.
    pub(crate) fn at_level(&self, level: i32) -> Self {
        if level < self.tier.level {
            self.coarser().at_level(level)
        } else {
            self.clone()
        }
    }

    /// See [`Marks::add_basins`].
    pub(crate) fn with_basins(
        mut self,
        plain: Option<&Grid>,
        landform: f32,
        sea: Option<f32>,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let sea = sea.unwrap_or(f32::NEG_INFINITY);
        self.marks
            .add_basins(&self.heights, plain, self.tier, landform, sea, cancel)?;
        Ok(self)
    }

    pub(crate) fn into_stack(self) -> Stack {
        Stack::new(Arc::new(self))
    }

    fn coarser(&self) -> Self {
        let tier = self.tier.coarser();
        Self {
            tier,
            heights: halved(&self.heights.clone().sloping().smoothed(1), tier.whole()),
            marks: self.marks.halved(tier.whole()),
        }
    }
}

/// Grows the land up to the tier of `drawing`.
pub(crate) fn grow(
    drawing: Drawing,
    geology: &Geology,
    schedule: Schedule,
    host: &dyn Host,
) -> Result<Land, Cancelled> {
    let cancel = host.cancel();
    let last = drawing.tier.level;
    let mut drawings = vec![drawing];
    for _ in schedule.first.level..last {
        drawings.push(drawings[drawings.len() - 1].coarser());
    }
    let total = drawings.len();
    let coarsest = drawings.pop().expect("the list starts with one");
    let mut land = Land::unweathered(coarsest.heights, coarsest.tier.cell());

    while let Some(Drawing {
        tier,
        heights: design,
        mut marks,
    }) = drawings.pop()
    {
        host.report("landscape", total - drawings.len() - 1, total);
        let site = geology.on(tier, tier.whole());
        if tier.level > schedule.last_routed.level { marks.valleys = Grid::filled(tier.whole(), 0.0); }
        let guides = Guides::new(&site, &design, &marks, schedule.landform);
        if tier.level <= schedule.last_routed.level {
            land = land.refined(&site, design, tune("warp", 0.5));
            rivers::carve(&mut land, &site, &guides, cancel)?;
land.sediment = marks.valleys.map(|valley| 0.7 * valley);
        } else {
            land = land.refined(&site, design, tune("fwarp", 0.3));
            slopes::weather(&mut land, &site, cancel)?;
        }
        let has_ice = geology.most(|character| character.ice) > 0.0;
        if has_ice && tier.level == schedule.last_routed.level.min(last) {
            ice::scour(&mut land, &site, schedule.landform, cancel)?;
            guides.restore(&mut land);
        }
        guides.pin(&mut land);
        if tier.level == last {
            if has_ice {
                ice::heap_scree(&mut land, &site, cancel)?;
            }
            floors::lay(&mut land, &site, &guides, cancel)?;
        }
    }
    Ok(land)
}
