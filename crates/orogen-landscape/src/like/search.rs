//! A damped Gauss–Newton search with Broyden's updates, for residuals that are costly and noisy.
//!
//! It evaluates a fixed number of points, several at a time, and which they are does not depend on
//! the number of threads.

use std::ops::RangeInclusive;

use orogen_work::Cancelled;
use rayon::prelude::*;

/// The damping of the first step.
const FIRST_DAMPING: f64 = 0.012;
/// The bold point of a step has so many times less damping, and the cautious one so many more.
const DAMPING_SPREAD: f64 = 2.0;
/// Noise hides what a step of less than about this length says of the derivatives.
const SHORTEST_TELLING: f64 = 0.5;

/// What is minimised. Coordinates are scaled so that a step of 1 rises clear of the noise, and
/// still changes the residuals about linearly.
pub(super) struct Search<'a, const N: usize> {
    pub(super) bounds: [RangeInclusive<f64>; N],
    pub(super) rounds: &'a [Round],
    /// The costly part.
    pub(super) residuals: &'a Residuals<'a, N>,
    /// What a point with these residuals costs.
    pub(super) cost: &'a (dyn Fn(&[f64; N], &[f64]) -> f64 + Sync),
    /// Takes the number of points evaluated, and of all points.
    pub(super) report: &'a (dyn Fn(usize, usize) + Sync),
}

type Residuals<'a, const N: usize> = dyn Fn(&[f64; N]) -> Result<Vec<f64>, Cancelled> + Sync + 'a;

/// A measurement of derivatives, and the steps that follow it.
pub(super) struct Round {
    /// So many coordinates are probed, from the first on. The others keep their derivatives.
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
    /// The cheapest point that it comes upon, going from the better of two `starts`.
    pub(super) fn run(&self, starts: [[f64; N]; 2]) -> Result<[f64; N], Cancelled> {
        let points = |round: &Round| round.probes + 2 * round.steps;
        let total = starts.len() + self.rounds.iter().map(points).sum::<usize>();
        let mut trials = Vec::new();
        let evaluate = |trials: &mut Vec<Trial<N>>, points: &[[f64; N]]| {
            (self.report)(trials.len(), total);
            let new = points.par_iter().map(|point| self.trial(point));
            let new: Vec<Trial<N>> = new.collect::<Result<_, Cancelled>>()?;
            trials.extend_from_slice(&new);
            Ok(new)
        };
        evaluate(&mut trials, &starts)?;

        let mut derivatives = std::array::from_fn(|_| vec![0.0; trials[0].residuals.len()]);
        for round in self.rounds {
            let centre = cheapest(&trials);
            let probes = evaluate(&mut trials, &self.probes(&centre.point)[..round.probes])?;
            for (axis, probe) in probes.iter().enumerate() {
                derivatives[axis] = differences(&centre, probe, axis);
            }
            let mut damping = FIRST_DAMPING;
            for _ in 0..round.steps {
                let from = cheapest(&trials);
                let dampings = [damping / DAMPING_SPREAD, damping * DAMPING_SPREAD];
                let points = dampings.map(|damping| self.step(&from, &derivatives, damping));
                let tried = evaluate(&mut trials, &points)?;
                for trial in &tried {
                    correct(&mut derivatives, &from, trial);
                }
                damping = next_damping(dampings, &from, &tried);
            }
        }
        (self.report)(total, total);
        Ok(cheapest(&trials).point)
    }

    fn trial(&self, point: &[f64; N]) -> Result<Trial<N>, Cancelled> {
        let residuals = (self.residuals)(point)?;
        Ok(Trial {
            point: *point,
            cost: (self.cost)(point, &residuals),
            residuals,
        })
    }

    /// A step of 1 along each axis, towards the farther bound.
    fn probes(&self, centre: &[f64; N]) -> [[f64; N]; N] {
        std::array::from_fn(|axis| {
            let middle = self.bounds[axis].start().midpoint(*self.bounds[axis].end());
            let mut probe = *centre;
            probe[axis] += (middle - centre[axis]).signum();
            probe
        })
    }

    /// The point that is cheapest if the residuals are linear, and a move costs `damping` times its
    /// square. The cost is no sum of squares, so a compass search finds it.
    fn step(&self, from: &Trial<N>, derivatives: &Derivatives<N>, damping: f64) -> [f64; N] {
        let expected_cost = |point: &[f64; N]| {
            let residuals = predicted(from, derivatives, point);
            (self.cost)(point, &residuals) + damping * distance_squared(&from.point, point)
        };
        let mut best = from.point;
        let mut least = from.cost;
        let mut stride = 0.5;
        for _ in 0..200 {
            let before = least;
            for (axis, bounds) in self.bounds.iter().enumerate() {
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

fn cheapest<const N: usize>(trials: &[Trial<N>]) -> Trial<N> {
    let cheapest = trials.iter().min_by(|a, b| a.cost.total_cmp(&b.cost));
    cheapest.expect("the starts are evaluated first").clone()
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
        cautious * DAMPING_SPREAD
    }
}

pub(super) fn distance_squared<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where a circle of radius 5 meets the line 4 x = 3 y, or the nearest that `bounds` allow.
    fn solve(bounds: [RangeInclusive<f64>; 2]) -> [f64; 2] {
        let search = Search {
            bounds,
            rounds: &[4, 4].map(|steps| Round { probes: 2, steps }),
            residuals: &|&[x, y]| Ok(vec![x.hypot(y) - 5.0, 4.0 * x - 3.0 * y]),
            cost: &|_, residuals| residuals.iter().map(|gap| gap * gap).sum(),
            report: &|done, total| assert!(done <= total),
        };
        search.run([[1.0, 0.0], [0.0, 1.0]]).unwrap()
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
