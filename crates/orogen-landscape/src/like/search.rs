//! A damped Gauss–Newton search with Broyden's updates, for residuals that are costly and noisy.
//!
//! It runs from several starts, and drops the dearer ones stage by stage. It evaluates several
//! points at a time, and which they are does not depend on the number of threads.

use std::ops::RangeInclusive;

use orogen_work::Cancelled;
use rayon::prelude::*;

/// The damping of the first step.
const FIRST_DAMPING: f64 = 0.012;
/// The bold point of a step has so many times less damping, and the cautious one so many more.
const DAMPING_SPREAD: f64 = 2.0;
/// What a squared step away from its start costs, so that a coordinate which the residuals say
/// little about keeps an ordinary value.
const STRAYING: f64 = 0.001;
/// Noise hides what a step of less than about this length says of the derivatives.
const SHORTEST_TELLING: f64 = 0.5;

/// What is minimised. Coordinates are scaled so that a step of 1 rises clear of the noise, and
/// still changes the residuals about linearly.
pub(super) struct Search<'a, const N: usize> {
    pub(super) stages: &'a [Stage],
    /// The costly part.
    pub(super) residuals: &'a Residuals<'a, N>,
    /// What these residuals cost.
    pub(super) cost: &'a (dyn Fn(&[f64]) -> f64 + Sync),
    /// Takes the number of rounds that are done, and of all rounds.
    pub(super) report: &'a (dyn Fn(usize, usize) + Sync),
}

type Residuals<'a, const N: usize> = dyn Fn(&[f64; N]) -> Result<Vec<f64>, Cancelled> + Sync + 'a;

/// Where one descent begins, and where it may go.
pub(super) struct Start<const N: usize> {
    pub(super) point: [f64; N],
    pub(super) bounds: [RangeInclusive<f64>; N],
    /// What each of its points costs besides.
    pub(super) handicap: f64,
}

/// The rounds that each of the cheapest descents goes through.
pub(super) struct Stage {
    descents: usize,
    rounds: &'static [Round],
}

impl Stage {
    pub(super) const fn new(descents: usize, rounds: &'static [Round]) -> Self {
        Self { descents, rounds }
    }
}

/// A measurement of derivatives, and the steps that follow it.
pub(super) struct Round {
    /// So many coordinates are probed, from the first on, if they can move.
    probes: usize,
    /// Each step evaluates two points.
    steps: usize,
}

impl Round {
    pub(super) const fn new(probes: usize, steps: usize) -> Self {
        Self { probes, steps }
    }
}

#[derive(Clone)]
struct Trial<const N: usize> {
    point: [f64; N],
    residuals: Vec<f64>,
    cost: f64,
}

/// For each coordinate, how the residuals change with it.
type Derivatives<const N: usize> = [Vec<f64>; N];

impl<const N: usize> Search<'_, N> {
    /// The cheapest point that it comes upon.
    pub(super) fn run(&self, starts: &[Start<N>]) -> Result<[f64; N], Cancelled> {
        let rounds = |stage: &Stage| stage.descents * stage.rounds.len();
        let total = self.stages.iter().map(rounds).sum();
        (self.report)(0, total);
        let begun = starts.par_iter().map(|start| Descent::new(self, start));
        let mut descents: Vec<Descent<N>> = begun.collect::<Result<_, Cancelled>>()?;
        let mut done = 0;
        for stage in self.stages {
            descents.truncate(stage.descents);
            for descent in &mut descents {
                for round in stage.rounds {
                    descent.advance(round)?;
                    done += 1;
                    (self.report)(done, total);
                }
            }
            descents.sort_by(|a, b| a.best.cost.total_cmp(&b.best.cost));
        }
        Ok(descents[0].best.point)
    }

    fn cost(&self, start: &Start<N>, point: &[f64; N], residuals: &[f64]) -> f64 {
        (self.cost)(residuals) + start.handicap + STRAYING * distance_squared(&start.point, point)
    }

    fn trial(&self, start: &Start<N>, point: &[f64; N]) -> Result<Trial<N>, Cancelled> {
        let residuals = (self.residuals)(point)?;
        Ok(Trial {
            point: *point,
            cost: self.cost(start, point, &residuals),
            residuals,
        })
    }
}

/// The search from one start.
struct Descent<'a, const N: usize> {
    search: &'a Search<'a, N>,
    start: &'a Start<N>,
    best: Trial<N>,
    derivatives: Derivatives<N>,
    /// How often each coordinate has been probed.
    probes: [u32; N],
}

impl<'a, const N: usize> Descent<'a, N> {
    fn new(search: &'a Search<'a, N>, start: &'a Start<N>) -> Result<Self, Cancelled> {
        let best = search.trial(start, &start.point)?;
        Ok(Self {
            search,
            start,
            derivatives: std::array::from_fn(|_| vec![0.0; best.residuals.len()]),
            probes: [0; N],
            best,
        })
    }

    fn advance(&mut self, round: &Round) -> Result<(), Cancelled> {
        let centre = self.best.clone();
        let can_move =
            |&axis: &usize| self.start.bounds[axis].start() < self.start.bounds[axis].end();
        let axes: Vec<usize> = (0..round.probes).filter(can_move).collect();
        let probes: Vec<[f64; N]> = axes.iter().map(|&axis| self.probe(axis)).collect();
        for (&axis, probe) in axes.iter().zip(self.evaluate(&probes)?) {
            let share = if self.probes[axis] == 0 { 1.0 } else { 0.6 };
            for (old, new) in self.derivatives[axis]
                .iter_mut()
                .zip(differences(&centre, &probe, axis))
            {
                *old += share * (new - *old);
            }
            self.probes[axis] += 1;
        }
        let mut damping = FIRST_DAMPING;
        for _ in 0..round.steps {
            let from = self.best.clone();
            let dampings = [damping / DAMPING_SPREAD, damping * DAMPING_SPREAD];
            let tried = self.evaluate(&dampings.map(|damping| self.step(damping)))?;
            for trial in &tried {
                correct(&mut self.derivatives, &from, trial);
            }
            damping = next_damping(dampings, &from, &tried);
        }
        Ok(())
    }

    /// Also keeps the cheapest.
    fn evaluate(&mut self, points: &[[f64; N]]) -> Result<Vec<Trial<N>>, Cancelled> {
        let trials = points
            .par_iter()
            .map(|point| self.search.trial(self.start, point));
        let trials: Vec<Trial<N>> = trials.collect::<Result<_, Cancelled>>()?;
        for trial in &trials {
            if trial.cost < self.best.cost {
                self.best = trial.clone();
            }
        }
        Ok(trials)
    }

    /// A step of 1 along an axis, towards the farther bound and away from it in turn.
    fn probe(&self, axis: usize) -> [f64; N] {
        let bounds = &self.start.bounds[axis];
        let mut probe = self.best.point;
        let inwards = (bounds.start().midpoint(*bounds.end()) - probe[axis]).signum();
        let turns = self.probes[axis] % 2 == 1 && bounds.contains(&(probe[axis] - inwards));
        probe[axis] += if turns { -inwards } else { inwards };
        probe
    }

    /// The point that is cheapest if the residuals are linear, and a move costs `damping` times its
    /// square. The cost is no sum of squares, so a compass search finds it.
    fn step(&self, damping: f64) -> [f64; N] {
        let from = &self.best;
        let expected_cost = |point: &[f64; N]| {
            let residuals = predicted(from, &self.derivatives, point);
            self.search.cost(self.start, point, &residuals)
                + damping * distance_squared(&from.point, point)
        };
        let mut best = from.point;
        let mut least = from.cost;
        let mut stride = 0.5;
        for _ in 0..200 {
            let before = least;
            for (axis, bounds) in self.start.bounds.iter().enumerate() {
                for change in [stride, -stride] {
                    let mut point = best;
                    point[axis] = (point[axis] + change).clamp(*bounds.start(), *bounds.end());
                    let cost = expected_cost(&point);
                    if cost < least {
                        best = point;
                        least = cost;
                    }
                }
            }
            if least == before {
                stride /= 2.0;
            }
            if stride < 0.005 {
                break;
            }
        }
        best
    }
}

fn differences<const N: usize>(centre: &Trial<N>, probe: &Trial<N>, axis: usize) -> Vec<f64> {
    let step = probe.point[axis] - centre.point[axis];
    let pairs = probe.residuals.iter().zip(&centre.residuals);
    pairs
        .map(|(probe, centre)| (probe - centre) / step)
        .collect()
}

fn predicted<const N: usize>(
    from: &Trial<N>,
    derivatives: &Derivatives<N>,
    point: &[f64; N],
) -> Vec<f64> {
    let mut residuals = from.residuals.clone();
    for (axis, derivatives) in derivatives.iter().enumerate() {
        let step = point[axis] - from.point[axis];
        for (residual, derivative) in residuals.iter_mut().zip(derivatives) {
            *residual += step * derivative;
        }
    }
    residuals
}

/// Broyden's update: the least change with which the derivatives would have predicted `trial`.
fn correct<const N: usize>(derivatives: &mut Derivatives<N>, from: &Trial<N>, trial: &Trial<N>) {
    let expected = predicted(from, derivatives, &trial.point);
    let squared = distance_squared(&from.point, &trial.point) + SHORTEST_TELLING * SHORTEST_TELLING;
    for (axis, derivatives) in derivatives.iter_mut().enumerate() {
        let share = (trial.point[axis] - from.point[axis]) / squared;
        for (index, derivative) in derivatives.iter_mut().enumerate() {
            *derivative += share * (trial.residuals[index] - expected[index]);
        }
    }
}

/// That of the point that gained most, or more than either if neither gained.
fn next_damping<const N: usize>(
    [bold, cautious]: [f64; 2],
    from: &Trial<N>,
    tried: &[Trial<N>],
) -> f64 {
    if tried[0].cost < tried[1].cost.min(from.cost) {
        bold
    } else if tried[1].cost < from.cost {
        cautious
    } else {
        cautious * DAMPING_SPREAD * DAMPING_SPREAD
    }
}

fn distance_squared<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where a circle of radius 5 meets the line 4 x = 3 y, or the nearest that `bounds` allow.
    fn solve(bounds: [RangeInclusive<f64>; 2]) -> [f64; 2] {
        const STAGES: [Stage; 2] = [
            Stage::new(2, &[Round::new(2, 4)]),
            Stage::new(1, &[Round::new(2, 4)]),
        ];
        let search = Search {
            stages: &STAGES,
            residuals: &|&[x, y]| Ok(vec![x.hypot(y) - 5.0, 4.0 * x - 3.0 * y]),
            cost: &|residuals| residuals.iter().map(|gap| gap * gap).sum(),
            report: &|done, total| assert!(done <= total),
        };
        let starts = [[1.0, 0.0], [0.0, 1.0]].map(|point| Start {
            point,
            bounds: bounds.clone(),
            handicap: 0.0,
        });
        search.run(&starts).unwrap()
    }

    #[test]
    fn it_solves_a_curved_system() {
        let found = solve([0.0..=9.0, 0.0..=9.0]);
        assert!(distance_squared(&found, &[3.0, 4.0]) < 0.01, "{found:?}");
    }

    #[test]
    fn it_stops_at_a_bound() {
        assert_eq!(solve([0.0..=2.0, 0.0..=9.0])[0], 2.0);
    }
}
