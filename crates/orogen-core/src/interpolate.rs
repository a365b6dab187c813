//! Curves through points that may be unevenly spaced.

use glam::DVec2;
use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

/// How the ground runs between control points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
pub enum Interpolation {
    /// Level with the nearest point.
    Nearest,
    /// Straight.
    Linear,
    /// One polynomial through all the points.
    Lagrange,
    /// Polynomials of this degree, each through a short run of points.
    #[schema(example(&[3.0]))]
    Piecewise(u32),
    /// The natural cubic spline.
    #[default]
    Spline,
    /// The cubic spline that joins its own start smoothly, for levels that loop.
    PeriodicSpline,
    /// Cubics that never overshoot a point, by Fritsch and Butland's rule.
    Monotone,
}

impl Interpolation {
    /// The curve's height at each of `xs`. There are at least two `points`, in order of x.
    pub fn sample(self, points: &[DVec2], xs: impl Iterator<Item = f64>) -> Vec<f64> {
        match self {
            Self::Nearest => xs.map(|x| nearest(points, x)).collect(),
            Self::Linear => xs.map(|x| Interval::of(x, points).on_chord()).collect(),
            Self::Lagrange => piecewise(points, points.len() - 1, xs),
            Self::Piecewise(degree) => piecewise(points, degree as usize, xs),
            Self::Spline => hermite(points, &natural_slopes(points), xs),
            Self::PeriodicSpline => hermite(points, &periodic_slopes(points), xs),
            Self::Monotone => hermite(points, &monotone_slopes(points), xs),
        }
    }
}

/// Where an x lies among the points. The first and last gaps go on beyond the ends.
struct Interval {
    /// The number of the point before it.
    gap: usize,
    before: DVec2,
    after: DVec2,
    /// How far along the gap it lies, from 0 to 1.
    t: f64,
}

impl Interval {
    fn of(x: f64, points: &[DVec2]) -> Self {
        let gap = points[1..points.len() - 1].partition_point(|point| point.x <= x);
        let before = points[gap];
        let after = points[gap + 1];
        let t = (x - before.x) / (after.x - before.x);
        Self {
            gap,
            before,
            after,
            t,
        }
    }

    fn on_chord(&self) -> f64 {
        self.before.y + self.t * (self.after.y - self.before.y)
    }
}

fn nearest(points: &[DVec2], x: f64) -> f64 {
    let interval = Interval::of(x, points);
    if interval.t < 0.5 {
        interval.before.y
    } else {
        interval.after.y
    }
}

/// Polynomials through consecutive runs of `degree` gaps. The last run ends at the last point.
fn piecewise(points: &[DVec2], degree: usize, xs: impl Iterator<Item = f64>) -> Vec<f64> {
    let gaps = points.len() - 1;
    let degree = degree.min(gaps);
    let mut polynomial = Polynomial::default();
    let mut heights = Vec::with_capacity(xs.size_hint().0);
    for x in xs {
        let gap = Interval::of(x, points).gap;
        let first = (gap - gap % degree).min(gaps - degree);
        heights.push(polynomial.through(&points[first..=first + degree], x));
    }
    heights
}

/// The cubics that have `slopes` at the points.
fn hermite(points: &[DVec2], slopes: &[f64], xs: impl Iterator<Item = f64>) -> Vec<f64> {
    let height = |x| {
        let interval = Interval::of(x, points);
        let chord = interval.after - interval.before;
        // How much more than the chord each end's tangent rises over the gap.
        let start = slopes[interval.gap] * chord.x - chord.y;
        let end = slopes[interval.gap + 1] * chord.x - chord.y;
        let t = interval.t;
        interval.on_chord() + t * (1.0 - t) * ((1.0 - t) * start - t * end)
    };
    xs.map(height).collect()
}

/// Lagrange's polynomial in barycentric form. It keeps the weights of the last run of points.
#[derive(Default)]
struct Polynomial {
    start: Option<f64>,
    weights: Vec<f64>,
}

impl Polynomial {
    fn through(&mut self, points: &[DVec2], x: f64) -> f64 {
        if self.start != Some(points[0].x) {
            self.start = Some(points[0].x);
            self.weights = barycentric_weights(points);
        }
        if let Some(point) = points.iter().find(|point| point.x == x) {
            return point.y;
        }
        let mut numerator = 0.0;
        let mut denominator = 0.0;
        for (point, weight) in points.iter().zip(&self.weights) {
            numerator += point.y * weight / (x - point.x);
            denominator += weight / (x - point.x);
        }
        numerator / denominator
    }
}

fn barycentric_weights(points: &[DVec2]) -> Vec<f64> {
    let span = points[points.len() - 1].x - points[0].x;
    let weight = |point: &DVec2| {
        let others = points.iter().filter(|other| other.x != point.x);
        others.map(|other| span / (point.x - other.x)).product()
    };
    points.iter().map(weight).collect()
}

/// The straight line between two neighbouring points.
#[derive(Clone, Copy)]
struct Chord {
    width: f64,
    slope: f64,
}

fn chords(points: &[DVec2]) -> Vec<Chord> {
    let chord = |ends: &[DVec2]| {
        let step = ends[1] - ends[0];
        Chord {
            width: step.x,
            slope: step.y / step.x,
        }
    };
    points.windows(2).map(chord).collect()
}

fn natural_slopes(points: &[DVec2]) -> Vec<f64> {
    relax(points.len(), &chords(points))
}

fn periodic_slopes(points: &[DVec2]) -> Vec<f64> {
    let mut slopes = relax(points.len() - 1, &chords(points));
    slopes.push(slopes[0]);
    slopes
}

/// Curvature is continuous where slopes m satisfy (m₋ + 2m)/h₋ + (2m + m₊)/h₊ = 3(d₋/h₋ + d₊/h₊).
/// The diagonal is twice the rest, so each sweep at least halves the error, open or closed alike.
fn relax(knots: usize, chords: &[Chord]) -> Vec<f64> {
    const SWEEPS: usize = 60;
    let mut slopes = vec![0.0; knots];
    for _ in 0..SWEEPS {
        for knot in 0..knots {
            let before = (knot + knots - 1) % knots;
            let after = (knot + 1) % knots;
            let mut pull = 0.0;
            let mut diagonal = 0.0;
            for (chord, neighbour) in [(before, before), (knot, after)] {
                // An open curve has no chord from its last knot back to its first.
                if let Some(chord) = chords.get(chord) {
                    pull += (3.0 * chord.slope - slopes[neighbour]) / chord.width;
                    diagonal += 2.0 / chord.width;
                }
            }
            slopes[knot] = pull / diagonal;
        }
    }
    slopes
}

fn monotone_slopes(points: &[DVec2]) -> Vec<f64> {
    let chords = chords(points);
    let mut slopes = vec![chords[0].slope];
    slopes.extend(
        chords
            .windows(2)
            .map(|pair| monotone_slope(pair[0], pair[1])),
    );
    slopes.push(chords[chords.len() - 1].slope);
    slopes
}

/// A weighted harmonic mean of the chords' slopes, and level where the ground turns.
fn monotone_slope(before: Chord, after: Chord) -> f64 {
    if before.slope * after.slope > 0.0 {
        let from_before = (2.0 * after.width + before.width) / before.slope;
        let from_after = (after.width + 2.0 * before.width) / after.slope;
        3.0 * (before.width + after.width) / (from_before + from_after)
    } else {
        0.0
    }
}
