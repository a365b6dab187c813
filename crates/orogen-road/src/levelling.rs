//! From what a recipe says of a road's heights, and what the road meets, to those heights.

use orogen_mask::Centreline;
use orogen_stage::Transect;
use orogen_work::{Cancel, Cancelled, Evaluation, Query};
use serde::{Deserialize, Serialize};

use crate::camber::cross_falls;
use crate::crossings::Crossing;
use crate::demand::{Demand, DemandReason};
use crate::faults::Shortfall;
use crate::flyovers::Flyover;
use crate::joins::{Join, JoinKind};
use crate::legs::all_links;
use crate::links::GradeLimits;
use crate::measures::tangent;
use crate::pins::Pin;
use crate::profile::{Limits, VerticalProfile, free_line};
use crate::roadway::{CLEAR_HEIGHT, HEADROOM, STEP, Span};
use crate::spans::Thresholds;
use crate::straight::straightened;

/// The metres that a bridge lies above water.
const FREEBOARD: f32 = 1.5;
/// The same for a road that builds no bridges, and so crosses on a causeway or a culvert.
const CAUSEWAY: f32 = 0.5;
/// A road that lies more metres than this over frozen ground needs a bridge.
const AFLOAT: f32 = 0.25;
/// The most times that the heights are found again for the joins that they bring near.
const JOIN_ROUNDS: usize = 16;

/// All that decides a road's heights.
#[derive(Serialize)]
pub(crate) struct Levelling<'a> {
    pub(crate) centreline: &'a Centreline,
    /// Under each of its points.
    pub(crate) ground: Transect<'a>,
    /// Degrees.
    pub(crate) max_slope: f32,
    pub(crate) ease: f32,
    /// Degrees.
    pub(crate) camber: f32,
    pub(crate) pins: &'a [Pin],
    pub(crate) thresholds: Thresholds,
    pub(crate) joins: &'a [Option<Join>],
    pub(crate) crossings: &'a [Crossing],
    pub(crate) sea_level: Option<f32>,
    /// The metres between the grid's samples.
    pub(crate) spacing: f32,
    /// The metres beside each edge in which the ground stays near the road's height.
    pub(crate) shoulder: f32,
}

/// A road's heights.
#[derive(Serialize, Deserialize)]
pub(crate) struct Levelled {
    pub(crate) levels: Vec<f32>,
    pub(crate) cross_falls: Vec<f32>,
    pub(crate) spans: Vec<Span>,
    /// Those of them that take it over or under itself.
    pub(crate) flyovers: Vec<Span>,
    pub(crate) shortfall: Option<Shortfall>,
}

impl Query for Levelling<'_> {
    type Output = Levelled;

    fn run(&self, evaluation: &Evaluation) -> Result<Levelled, Cancelled> {
        let cancel = evaluation.cancel();
        let ground = &self.with_frozen_ground(self.ground.heights(cancel)?);
        let mut flyovers = Vec::new();
        if self.thresholds.allow_spans() {
            flyovers = Flyover::all(self.centreline, 2.0 * self.shoulder);
        }
        // A crossing that falls back to the level may take the headroom of another.
        loop {
            let levelled = self.level(ground, &flyovers, cancel)?;
            let tried = flyovers.len();
            flyovers.retain(|it| {
                it.is_clear(self.centreline, &levelled.levels, ground, self.thresholds)
            });
            if flyovers.len() == tried {
                return Ok(levelled);
            }
        }
    }
}

impl Levelling<'_> {
    fn level(
        &self,
        ground: &[f32],
        flyovers: &[Flyover],
        cancel: Cancel,
    ) -> Result<Levelled, Cancelled> {
        let centreline = self.centreline;
        let max_grade = tangent(self.max_slope);
        let links = all_links(centreline, self.shoulder, flyovers, cancel)?;
        let pins = self
            .pins
            .iter()
            .map(|pin| (pin.demand(0, centreline).point, pin.height));
        let pins: Vec<(usize, f32)> = pins.collect();
        let line = straightened(centreline, ground, max_grade, self.thresholds, &pins);
        let water = self.water_to_cross(ground);
        let mut profile = VerticalProfile {
            centreline,
            links: &links,
            free: free_line(
                centreline,
                GradeLimits::new(&links, max_grade, cancel),
                line,
            )?,
            demands: self.demands(ground, &water),
            cancel,
        };

        self.pass_over_and_under(&mut profile, ground)?;
        let limits = Limits {
            max_slope: self.max_slope,
            ease: self.ease,
        };
        let solution = profile.solve(limits)?;
        let levels = solution.levels;
        let has_no_fill = |segment: usize| {
            let is_afloat = |point: usize| {
                self.frozen_height(point).is_some() && levels[point] - ground[point] > AFLOAT
            };
            water[segment].is_some() || is_afloat(segment) || is_afloat(segment + 1)
        };
        let has_no_fill: Vec<bool> = (0..water.len()).map(has_no_fill).collect();
        let explain = |miss| Shortfall::new(&profile, limits, miss);
        let spans = self.thresholds.spans(&levels, ground, &has_no_fill);
        let is_flyover = |span: &&Span| {
            let mut points = flyovers.iter().flat_map(Flyover::points);
            points.any(|point| (span.from..=span.to).contains(&point))
        };
        Ok(Levelled {
            flyovers: spans.iter().filter(is_flyover).copied().collect(),
            shortfall: solution.miss.map(explain).transpose()?,
            cross_falls: cross_falls(&profile, &levels, self.camber, limits.ease, self.joins)?,
            spans,
            levels,
        })
    }

    fn frozen_height(&self, point: usize) -> Option<f32> {
        let join = self.joins[point].filter(|join| join.kind == JoinKind::Frozen)?;
        Some(join.level)
    }

    /// The `ground` as it will be, also where a later stage freezes it.
    fn with_frozen_ground(&self, mut ground: Vec<f32>) -> Vec<f32> {
        for (point, height) in ground.iter_mut().enumerate() {
            *height = self.frozen_height(point).unwrap_or(*height);
        }
        ground
    }

    /// Drops the joins with the pads and roads that it passes over or under. One that it keeps may
    /// bring it too near to pass others.
    fn pass_over_and_under(
        &self,
        profile: &mut VerticalProfile,
        ground: &[f32],
    ) -> Result<(), Cancelled> {
        let is_join = |demand: &mut Demand| {
            matches!(
                demand.cause,
                DemandReason::Join | DemandReason::Fork | DemandReason::Frozen
            )
        };
        let mut passed: Vec<Demand> = profile.demands.extract_if(.., is_join).collect();
        let limits = Limits {
            max_slope: self.max_slope,
            ease: 0.0,
        };
        for _ in 0..JOIN_ROUNDS {
            if passed.is_empty() {
                break;
            }
            let levels = profile.solve(limits)?.levels;
            let is_met =
                |join: &mut Demand| self.meets(*join, levels[join.point], ground[join.point]);
            let met: Vec<Demand> = passed.extract_if(.., is_met).collect();
            if met.is_empty() {
                break;
            }
            profile.demands.extend(met);
        }
        Ok(())
    }

    /// Whether a road at this `level` over this `ground` must make a join. Two spans never join.
    fn meets(&self, join: Demand, level: f32, ground: f32) -> bool {
        let is_span = self.thresholds.are_passed_by(level - ground);
        let above = level - join.height as f32;
        if self.is_at_deck(join.point) {
            return !is_span && above.abs() < HEADROOM;
        }
        let last = self.joins.len() - 1;
        let is_end = !self.centreline.is_closed() && (join.point == 0 || join.point == last);
        let needs_headroom = join.cause != DemandReason::Frozen;
        let is_too_near = needs_headroom && (-CLEAR_HEIGHT - STEP..HEADROOM).contains(&above);
        is_end || !is_span || is_too_near
    }

    fn is_at_deck(&self, point: usize) -> bool {
        self.joins[point].is_some_and(|join| join.kind == JoinKind::Deck)
    }

    /// For each segment, the level of the water that it must cross.
    fn water_to_cross(&self, ground: &[f32]) -> Vec<Option<f32>> {
        let sea_over = |ends: &[f32]| self.sea_level.filter(|&level| level > ends[0].min(ends[1]));
        let mut levels: Vec<Option<f32>> = ground.windows(2).map(sea_over).collect();
        for crossing in self.crossings {
            let level = levels[crossing.segment].get_or_insert(crossing.level);
            *level = level.max(crossing.level);
        }
        levels
    }

    fn demands(&self, ground: &[f32], water: &[Option<f32>]) -> Vec<Demand> {
        let pins = self.pins.iter().enumerate();
        let mut demands: Vec<Demand> = pins
            .map(|(number, pin)| pin.demand(number, self.centreline))
            .collect();
        for (point, join) in self.joins.iter().enumerate() {
            demands.extend(join.map(|join| self.demand_of(join, point, ground[point])));
        }
        if !self.centreline.is_closed() {
            let last = ground.len() - 1;
            for (end, segment) in [(0, 0), (last, last - 1)] {
                let is_held = demands.iter().any(|demand| {
                    demand.point == end && (demand.is_pin() || !self.is_at_deck(end))
                });
                if !is_held && !self.is_pinned_near(end) && water[segment].is_none() {
                    demands.push(Demand::new(DemandReason::End, end, ground[end]));
                }
            }
        }
        demands.extend(self.clearances(ground, water));
        demands
    }

    /// What keeps it over the `water` that it crosses, and its cuttings out of the sea.
    fn clearances(&self, ground: &[f32], water: &[Option<f32>]) -> Vec<Demand> {
        let freeboard = self.thresholds.bridge_above.map_or(CAUSEWAY, |_| FREEBOARD);
        let over = |point, height| Demand::new(DemandReason::Water, point, height);
        let mut demands = Vec::new();
        for (segment, level) in water.iter().enumerate() {
            if let Some(level) = level {
                demands.extend([segment, segment + 1].map(|point| over(point, level + freeboard)));
            }
        }
        if let Some(sea) = self.sea_level {
            for (point, &ground) in ground.iter().enumerate() {
                demands.push(over(point, ground.min(sea + CAUSEWAY)));
            }
        }
        demands
    }

    /// The grid blurs the edge of a pad or a road, which a road could not follow. So its own
    /// surface counts then, unless a later layer has moved the ground.
    fn demand_of(&self, join: Join, point: usize, ground: f32) -> Demand {
        let blur = self.spacing / 2.0;
        let (reason, height) = match join.kind {
            JoinKind::Frozen => (DemandReason::Frozen, join.level),
            JoinKind::Fork | JoinKind::Deck => (DemandReason::Fork, join.level),
            JoinKind::Built if (join.level - ground).abs() <= blur => {
                (DemandReason::Join, join.level)
            }
            JoinKind::Built => (DemandReason::Join, ground),
        };
        Demand::new(reason, point, height)
    }

    fn is_pinned_near(&self, point: usize) -> bool {
        let at = self.centreline.points()[point];
        self.pins
            .iter()
            .any(|pin| at.distance(pin.at.into()) <= self.centreline.width())
    }
}
