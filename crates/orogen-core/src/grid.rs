//! Four-point subdivision of a grid, one window at a time.
//!
//! A band of the finer grid is computed from its *support*, a rectangle of the coarser one, as if
//! that were the whole grid. The end rule then spoils the samples near each cut side of the
//! support, and the support is just large enough that none of those belongs to the band.

use std::borrow::Cow;

use glam::UVec2;
use orogen_schema::Describe;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::simd::vectorised;
use crate::{Heights, Window, line};

/// Finer samples spoilt at a cut side of the support.
const SPOILT: u32 = 5;
/// At a true border the end rule reads four face points, and those read six old points.
const SHORTEST_SUPPORT: u32 = 6;
/// Finer rows computed together: enough to hide the support's margin, few enough to stay in cache.
const BAND_ROWS: u32 = 96;

/// How new points are placed between old ones.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub enum Scheme {
    /// Smooth, without creases along the control grid's lines.
    FourPoint {
        /// The tension. At 1/16 it reproduces cubics.
        #[serde(default = "default_omega")]
        #[schema(within(-0.25..=0.5))]
        omega: f32,
        /// An edge point's weight along its edge, against that across it.
        #[serde(default = "default_lambda")]
        #[schema(share())]
        lambda: f32,
    },
    /// Bilinear: ω = 0, λ = 1.
    Midpoint,
    /// Edge points average their four neighbours: ω = 0, λ = 1/2.
    DiamondSquare,
}

/// The tension at which the four-point rule reproduces cubics.
pub fn default_omega() -> f32 {
    0.0625
}

fn default_lambda() -> f32 {
    0.75
}

impl Default for Scheme {
    fn default() -> Self {
        Self::FourPoint {
            omega: default_omega(),
            lambda: default_lambda(),
        }
    }
}

impl Scheme {
    fn omega_and_lambda(self) -> (f32, f32) {
        match self {
            Self::FourPoint { omega, lambda } => (omega, lambda),
            Self::Midpoint => (0.0, 1.0),
            Self::DiamondSquare => (0.0, 0.5),
        }
    }
}

/// New points that lie on every second column of one row of the finer grid.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// The subdivision that makes them; the first is 0.
    pub level: u32,
    /// The first of them.
    pub first: UVec2,
}

/// Subdivides the whole grid `base` so many `levels`, and returns `window` of the result.
///
/// `displace` adds the offsets to a run of new points. It must depend on their places alone.
pub fn subdivide(
    base: &Heights,
    levels: u32,
    scheme: Scheme,
    window: Window,
    displace: &(dyn Fn(Run, &mut [f32]) + Sync),
) -> Heights {
    let Some(level) = levels.checked_sub(1) else {
        return base.crop(window);
    };
    let coarse_samples = samples_after(base.window().size(), level);
    let coarse = if level == 0 {
        Cow::Borrowed(base)
    } else {
        let needed = support_once(coarse_samples, window);
        Cow::Owned(subdivide(base, level, scheme, needed, displace))
    };

    let mut fine = Heights::filled(window, 0.0);
    let bands: Vec<Window> = window.bands(BAND_ROWS).collect();
    let parts = fine
        .values_mut()
        .par_chunks_mut(BAND_ROWS as usize * window.width());
    parts.zip(bands).for_each(|(out, band)| {
        let support = support_once(coarse_samples, band);
        let step = Refinement {
            coarse: &coarse,
            support,
            level,
            scheme,
            displace,
        };
        vectorised(
            #[inline(always)]
            || step.refine(band, out),
        );
    });
    fine
}

/// The part of a base grid of `samples` that can affect `window` after `levels` subdivisions.
pub fn support(samples: UVec2, levels: u32, window: Window) -> Window {
    let mut needed = window;
    for level in (0..levels).rev() {
        needed = support_once(samples_after(samples, level), needed);
    }
    needed
}

fn samples_after(samples: UVec2, levels: u32) -> UVec2 {
    ((samples - 1) << levels) + 1
}

fn support_once(coarse_samples: UVec2, fine: Window) -> Window {
    let shortest = UVec2::splat(SHORTEST_SUPPORT);
    let start = fine.start.saturating_sub(UVec2::splat(SPOILT)) / 2;
    let end = (fine.end + SPOILT) / 2 + 1;
    Window {
        start: start.min(coarse_samples.saturating_sub(shortest)),
        end: end.max(shortest).min(coarse_samples),
    }
}

/// One subdivision of one support. Rows and columns are counted within the support.
struct Refinement<'a> {
    coarse: &'a Heights,
    support: Window,
    level: u32,
    scheme: Scheme,
    displace: &'a (dyn Fn(Run, &mut [f32]) + Sync),
}

impl Refinement<'_> {
    #[inline(always)]
    fn refine(&self, band: Window, out: &mut [f32]) {
        let (omega, lambda) = self.scheme.omega_and_lambda();
        let columns = self.support.width();
        let rows = self.support.size().y as usize;
        let cells = columns - 1;
        let old = |row: usize| {
            self.coarse
                .row_within(self.support.start.y + row as u32, self.support)
        };

        // The rule along each old row.
        let mut along = vec![0.0; rows * cells];
        for (row, gaps) in along.chunks_exact_mut(cells).enumerate() {
            line::fill_gaps(old(row), omega, gaps);
        }
        let along = |row: usize| &along[row * cells..][..cells];

        // The point in the middle of each cell.
        let mut faces = vec![0.0; (rows - 1) * cells];
        for (row, faces) in faces.chunks_exact_mut(cells).enumerate() {
            between_rows(row, rows, omega, along, faces);
            self.displace(1, 2 * row + 1, faces);
        }
        let faces = |row: usize| &faces[row * cells..][..cells];

        // The point on each edge blends the rule along the edge with that across it.
        let mut edges = vec![0.0; columns];
        let mut across = vec![0.0; cells];
        let skipped = band.start - 2 * self.support.start;
        for (fine_row, out) in (skipped.y as usize..).zip(out.chunks_exact_mut(band.width())) {
            let row = fine_row / 2;
            if fine_row % 2 == 0 {
                // Old points, with edge points between them.
                let edges = &mut edges[..cells];
                edges.copy_from_slice(along(row));
                if row != 0 && row != rows - 1 {
                    between_rows(row - 1, rows - 1, omega, faces, &mut across);
                    blend(edges, &across, lambda);
                }
                self.displace(1, fine_row, edges);
                interleave(old(row), edges, skipped.x as usize, out);
            } else {
                // Edge points, with face points between them.
                between_rows(row, rows, omega, old, &mut edges);
                line::fill_gaps(faces(row), omega, &mut across[..cells - 1]);
                blend(&mut edges[1..cells], &across, lambda);
                self.displace(0, fine_row, &mut edges);
                interleave(&edges, faces(row), skipped.x as usize, out);
            }
        }
    }

    fn displace(&self, first_column: u32, fine_row: usize, points: &mut [f32]) {
        let run = Run {
            level: self.level,
            first: 2 * self.support.start + UVec2::new(first_column, fine_row as u32),
        };
        (self.displace)(run, points);
    }
}

/// Applies the rule down every column, in one gap between `count` rows.
#[inline(always)]
fn between_rows<'a>(
    gap: usize,
    count: usize,
    omega: f32,
    row: impl Fn(usize) -> &'a [f32],
    out: &mut [f32],
) {
    if gap == 0 || gap + 2 == count {
        for (column, out) in out.iter_mut().enumerate() {
            *out = line::in_gap(gap, count, omega, |i| row(i)[column]);
        }
    } else {
        let outer = row(gap - 1).iter().zip(row(gap + 2));
        let inner = row(gap).iter().zip(row(gap + 1));
        for ((out, (&p0, &p3)), (&p1, &p2)) in out.iter_mut().zip(outer).zip(inner) {
            *out = line::between([p0, p1, p2, p3], omega);
        }
    }
}

#[inline(always)]
fn blend(along: &mut [f32], across: &[f32], lambda: f32) {
    for (along, across) in along.iter_mut().zip(across) {
        *along += (1.0 - lambda) * (across - *along);
    }
}

/// Fills `out` from `even[0], odd[0], even[1], …`, without the first `skipped` of those.
#[inline(always)]
fn interleave(even: &[f32], odd: &[f32], skipped: usize, out: &mut [f32]) {
    let even = &even[skipped.div_ceil(2)..];
    let odd = &odd[skipped / 2..];
    let (first, second) = if skipped.is_multiple_of(2) {
        (even, odd)
    } else {
        (odd, even)
    };
    let (pairs, rest) = out.as_chunks_mut();
    for ((pair, &a), &b) in pairs.iter_mut().zip(first).zip(second) {
        *pair = [a, b];
    }
    if let [last] = rest {
        *last = first[pairs.len()];
    }
}
