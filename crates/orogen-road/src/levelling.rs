//! From what a recipe says of a road's heights, and what the road meets, to those heights.

use orogen_mask::Centreline;
use orogen_stage::{FitError, Site, Span, Transect};
use orogen_validate::{Problem, Severity};
use orogen_work::Cancelled;

use crate::crossings::Crossing;
use crate::demand::{Demand, Reason};
use crate::faults::missed;
use crate::grade::{Grade, grade, rounded, widened};
use crate::joins::Join;
use crate::links::{GradeLimits, chain_and_junctions};
use crate::measures::tangent;
use crate::pins::Pin;
use crate::profile::{Limits, Profile};
use crate::spans::Thresholds;
use crate::straight::straight_line;

/// The metres that a bridge lies above water.
const FREEBOARD: f32 = 1.5;
/// In widths: the `ease` of a road that gives none, but is closed, pinned or may leave the ground.
const DEFAULT_EASE: f32 = 2.0;

/// All that decides a road's heights.
pub(crate) struct Levelling<'a> {
    pub(crate) centreline: &'a Centreline,
    pub(crate) limits: Limits,
    pub(crate) pins: &'a [Pin],
    pub(crate) thresholds: Thresholds,
    pub(crate) joins: &'a [Option<Join>],
    pub(crate) crossings: &'a [Crossing],
    pub(crate) site: Site<'a>,
}

/// A road's heights.
pub(crate) struct Levelled {
    pub(crate) levels: Vec<f32>,
    pub(crate) spans: Vec<Span>,
    pub(crate) warning: Option<Problem>,
}

impl Levelling<'_> {
    pub(crate) fn fit(&self) -> Result<Levelled, FitError> {
        let needs_curves =
            self.centreline.is_closed() || !self.pins.is_empty() || self.thresholds.allow_any();
        if self.limits.ease > 0.0 {
            return self.solve(self.limits);
        }
        if needs_curves {
            return self.solve(Limits {
                ease: DEFAULT_EASE * self.centreline.width(),
                ..self.limits
            });
        }
        if self.joins.iter().flatten().any(|join| join.is_fork) {
            return self.solve(self.limits);
        }
        let grade = self.balanced()?;
        let warning = if grade.meets_ground {
            None
        } else {
            self.solve(self.limits)?.warning
        };
        Ok(Levelled {
            levels: grade.levels,
            spans: Vec::new(),
            warning,
        })
    }

    /// Heights with no vertical curves, which the store keeps while the ground stays the same.
    fn balanced(&self) -> Result<Grade, Cancelled> {
        let cancel = self.site.evaluation.cancel();
        let max_slope = self.limits.max_slope;
        let survey = Transect::new(self.site.ground, self.centreline.points());
        let is_pinned: Vec<bool> = self.joins.iter().map(Option::is_some).collect();
        let key = orogen_work::Fingerprint::new("grade")
            .with(&survey)
            .with(&("road", self.centreline.width(), max_slope))
            .with_bytes(bytemuck::cast_slice(&is_pinned));
        let bytes = self.site.evaluation.remember(&key, &|| {
            let ground = survey.heights(cancel)?;
            let found = grade(
                self.centreline,
                &ground,
                &is_pinned,
                tangent(max_slope),
                cancel,
            )?;
            let levels = bytemuck::cast_slice(&found.levels);
            Ok([&[u8::from(found.meets_ground)], levels].concat())
        })?;
        Ok(Grade {
            meets_ground: bytes[0] == 1,
            levels: bytemuck::pod_collect_to_vec(&bytes[1..]),
        })
    }

    fn solve(&self, limits: Limits) -> Result<Levelled, FitError> {
        let Self {
            centreline, site, ..
        } = *self;
        let cancel = site.evaluation.cancel();
        let ground =
            Transect::new(site.ground, centreline.points()).cached_heights(site.evaluation)?;
        let max_grade = tangent(limits.max_slope);
        let line = if self.thresholds.allow_any() {
            straight_line(centreline, &ground, max_grade, self.thresholds)
        } else {
            widened(&ground)
        };
        let water = self.water_to_bridge(&ground);
        let links = chain_and_junctions(centreline, cancel)?;
        let mut profile = Profile {
            centreline,
            links: &links,
            free: rounded(
                centreline,
                GradeLimits::new(&links, max_grade, cancel),
                line,
            )?,
            demands: self.demands(&ground, &water, limits),
            cancel,
        };
        if self.thresholds.allow_any() {
            self.pass_over_and_under(&mut profile, &ground, limits)?;
        }
        let solution = profile.solve_once(limits, site.evaluation)?;
        let mut warning = None;
        if let Some(miss) = solution.miss {
            let problem = missed(&profile, limits, miss, site.at)?;
            if problem.severity == Severity::Error {
                return Err(problem.into());
            }
            warning = Some(problem);
        }
        let is_wet: Vec<bool> = water.iter().map(Option::is_some).collect();
        Ok(Levelled {
            spans: self.thresholds.spans(&solution.levels, &ground, &is_wet),
            levels: solution.levels,
            warning,
        })
    }

    /// Drops the joins with the pads and roads that it would otherwise bridge or tunnel under.
    fn pass_over_and_under(
        &self,
        profile: &mut Profile,
        ground: &[f32],
        limits: Limits,
    ) -> Result<(), Cancelled> {
        let is_join = |demand: &mut Demand| matches!(demand.cause, Reason::Join | Reason::Fork);
        let mut joins: Vec<Demand> = profile.demands.extract_if(.., is_join).collect();
        let levels = profile
            .solve(Limits {
                ease: 0.0,
                ..limits
            })?
            .levels;
        let last = levels.len() - 1;
        joins.retain(|&Demand { point, .. }| {
            let is_end = !self.centreline.is_closed() && (point == 0 || point == last);
            is_end || !self.thresholds.are_passed_by(levels[point] - ground[point])
        });
        profile.demands.extend(joins);
        Ok(())
    }

    /// For each segment, the level of the water that it must bridge.
    fn water_to_bridge(&self, ground: &[f32]) -> Vec<Option<f32>> {
        if self.thresholds.bridge_above.is_none() {
            return vec![None; ground.len() - 1];
        }
        let sea_level = self
            .site
            .scene
            .water
            .as_ref()
            .and_then(|water| water.sea_level());
        let sea_over = |ends: &[f32]| sea_level.filter(|&level| level > ends[0].min(ends[1]));
        let mut levels: Vec<Option<f32>> = ground.windows(2).map(sea_over).collect();
        for crossing in self.crossings {
            let level = levels[crossing.segment].get_or_insert(crossing.level);
            *level = level.max(crossing.level);
        }
        levels
    }

    fn demands(&self, ground: &[f32], water: &[Option<f32>], limits: Limits) -> Vec<Demand> {
        let pins = self.pins.iter().enumerate();
        let mut demands: Vec<Demand> = pins
            .map(|(number, pin)| pin.demand(number, self.centreline))
            .collect();
        for (segment, level) in water.iter().enumerate() {
            if let Some(level) = level {
                let ends = [segment, segment + 1];
                demands
                    .extend(ends.map(|point| Demand::new(Reason::Water, point, level + FREEBOARD)));
            }
        }
        for (point, join) in self.joins.iter().enumerate() {
            demands.extend(join.map(|join| self.demand_of(join, point, ground[point], limits)));
        }
        if !self.centreline.is_closed() {
            let last = ground.len() - 1;
            for (end, segment) in [(0, 0), (last, last - 1)] {
                let is_held = demands.iter().any(|demand| demand.point == end);
                if !is_held && !self.is_pinned_near(end) && water[segment].is_none() {
                    demands.push(Demand::new(Reason::End, end, ground[end]));
                }
            }
        }
        demands
    }

    /// The grid blurs the edge of a pad or a road, which easing could not follow. So its own
    /// surface counts then, unless a later layer has moved the ground.
    fn demand_of(&self, join: Join, point: usize, ground: f32, limits: Limits) -> Demand {
        if join.is_fork {
            return Demand::new(Reason::Fork, point, join.level);
        }
        let blur = self.site.ground.lattice().spacing().max_element() / 2.0;
        let is_exact = limits.ease > 0.0 && (join.level - ground).abs() <= blur;
        let height = if is_exact { join.level } else { ground };
        Demand::new(Reason::Join, point, height)
    }

    fn is_pinned_near(&self, point: usize) -> bool {
        let at = self.centreline.points()[point];
        self.pins
            .iter()
            .any(|pin| at.distance(pin.at.into()) <= self.centreline.width())
    }
}
