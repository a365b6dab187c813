//! Curves through points that may be unevenly spaced.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// How the ground runs between control points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Interpolation {
    /// Level with the nearest point.
    Nearest,
    /// Straight.
    Linear,
    /// One polynomial through all the points.
    Lagrange,
    /// Polynomials of this degree, each through a short run of points.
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
        let slopes = match self {
            Self::Spline => natural_slopes(points),
            Self::PeriodicSpline => periodic_slopes(points),
            Self::Monotone => monotone_slopes(points),
            _ => Vec::new(),
        };
        let mut polynomial = Polynomial::default();
        let height = |x: f64| {
            let i = points[1..points.len() - 1].partition_point(|point| point.x <= x);
            let (a, b) = (points[i], points[i + 1]);
            let t = (x - a.x) / (b.x - a.x);
            match self {
                Self::Nearest => {
                    if t < 0.5 {
                        a.y
                    } else {
                        b.y
                    }
                }
                Self::Linear => a.y + t * (b.y - a.y),
                Self::Lagrange => polynomial.through(points, x),
                Self::Piecewise(degree) => {
                    let degree = (degree as usize).min(points.len() - 1);
                    polynomial.through(
                        &points[(i - i % degree).min(points.len() - 1 - degree)..][..=degree],
                        x,
                    )
                }
                Self::Spline | Self::PeriodicSpline | Self::Monotone => {
                    let [start, end] =
                        [slopes[i], slopes[i + 1]].map(|slope| slope * (b.x - a.x) - (b.y - a.y));
                    a.y + t * (b.y - a.y) + t * (1.0 - t) * ((1.0 - t) * start - t * end)
                }
            }
        };
        xs.map(height).collect()
    }
}

/// Lagrange's polynomial in barycentric form. It keeps the weights of the last run of points.
#[derive(Default)]
struct Polynomial {
    start: Option<f64>,
    weights: Vec<f64>,
}

impl Polynomial {
    fn through(&mut self, points: &[DVec2], x: f64) -> f64 {
        if self.start.replace(points[0].x) != Some(points[0].x) {
            let span = points[points.len() - 1].x - points[0].x;
            let weight = |a: &DVec2| {
                points
                    .iter()
                    .filter(|b| b.x != a.x)
                    .map(|b| span / (a.x - b.x))
                    .product()
            };
            self.weights = points.iter().map(weight).collect();
        }
        if let Some(point) = points.iter().find(|point| point.x == x) {
            return point.y;
        }
        let sums: DVec2 = points
            .iter()
            .zip(&self.weights)
            .map(|(point, weight)| DVec2::new(point.y, 1.0) * weight / (x - point.x))
            .sum();
        sums.x / sums.y
    }
}

/// The width and the slope of each chord.
fn chords(points: &[DVec2]) -> Vec<(f64, f64)> {
    points
        .windows(2)
        .map(|ends| ends[1] - ends[0])
        .map(|chord| (chord.x, chord.y / chord.x))
        .collect()
}

/// Curvature is continuous where slopes m satisfy (m₋ + 2m)/h₋ + (2m + m₊)/h₊ = 3(d₋/h₋ + d₊/h₊).
/// The diagonal is twice the rest, so each sweep at least halves the error, open or closed alike.
fn relax(knots: usize, chords: &[(f64, f64)]) -> Vec<f64> {
    let mut slopes = vec![0.0; knots];
    for _ in 0..60 {
        for i in 0..knots {
            let before = (i + knots - 1) % knots;
            let sides = [
                (chords.get(before), before),
                (chords.get(i), (i + 1) % knots),
            ];
            let term = |(chord, other): (Option<&(f64, f64)>, usize)| {
                chord.map(|&(width, slope)| DVec2::new(3.0 * slope - slopes[other], 2.0) / width)
            };
            let sums: DVec2 = sides.into_iter().filter_map(term).sum();
            slopes[i] = sums.x / sums.y;
        }
    }
    slopes
}

fn natural_slopes(points: &[DVec2]) -> Vec<f64> {
    relax(points.len(), &chords(points))
}

fn periodic_slopes(points: &[DVec2]) -> Vec<f64> {
    let mut slopes = relax(points.len() - 1, &chords(points));
    slopes.push(slopes[0]);
    slopes
}

fn monotone_slopes(points: &[DVec2]) -> Vec<f64> {
    let chords = chords(points);
    let inner = chords
        .iter()
        .zip(&chords[1..])
        .map(|(&(h0, d0), &(h1, d1))| {
            if d0 * d1 > 0.0 {
                3.0 * (h0 + h1) / ((2.0 * h1 + h0) / d0 + (h1 + 2.0 * h0) / d1)
            } else {
                0.0
            }
        });
    [chords[0].1]
        .into_iter()
        .chain(inner)
        .chain([chords[chords.len() - 1].1])
        .collect()
}
