//! The vertices on a patch's four sides, chosen by Douglas and Peucker's method.

use std::collections::BinaryHeap;
use std::ops::Range;

use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_work::{Cancel, Cancelled};

use crate::constraints::Constraints;
use crate::cutout::SampleKind;
use crate::options::Detail;
use crate::raster::rounded_up;

/// A mesh for [`Detail::MaxError`] is made in blocks with so many cells along a side, so its border
/// has a vertex at each multiple.
pub(crate) const BLOCK: u32 = 256;

#[derive(Clone, Debug)]
pub(crate) struct TileBorder {
    pub(crate) north: BorderSide,
    pub(crate) south: BorderSide,
    pub(crate) west: BorderSide,
    pub(crate) east: BorderSide,
}

#[derive(Clone, Debug)]
pub(crate) struct BorderSide {
    /// The ascending columns or rows of its vertices, ends included.
    pub(crate) stops: Vec<u32>,
    /// The largest vertical distance to one of its samples.
    error: f32,
}

impl TileBorder {
    /// The border that serves all of `details`. `heights` starts at column and row 0.
    pub(crate) fn new(
        heights: &Heights,
        details: &[Detail],
        constraints: Constraints,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let UVec2 {
            x: columns,
            y: rows,
        } = heights.window().end;
        let side = |samples| BorderSide::new(heights, samples, details, constraints, cancel);
        Ok(Self {
            north: side(Window::new(0..columns, 0..1))?,
            south: side(Window::new(0..columns, rows - 1..rows))?,
            west: side(Window::new(0..1, 0..rows))?,
            east: side(Window::new(columns - 1..columns, 0..rows))?,
        })
    }

    /// The border through those of `samples` that lie on it. They hold its corners, of which
    /// `last` is one, and are sorted by column and then by row.
    pub(crate) fn through(samples: &[UVec2], last: UVec2) -> Self {
        let side = |axis: usize, line: u32| {
            let on_line = samples.iter().filter(|sample| sample[1 - axis] == line);
            BorderSide {
                stops: on_line.map(|sample| sample[axis]).collect(),
                error: 0.0,
            }
        };
        Self {
            north: side(0, 0),
            south: side(0, last.y),
            west: side(1, 0),
            east: side(1, last.x),
        }
    }

    pub(crate) fn error(&self) -> f32 {
        self.sides().map(|side| side.error).fold(0.0, f32::max)
    }

    /// The number of vertices.
    pub(crate) fn len(&self) -> usize {
        self.sides().map(|side| side.stops.len() - 1).sum()
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = &BorderSide> {
        [&self.north, &self.south, &self.west, &self.east].into_iter()
    }
}

impl BorderSide {
    /// The side on `samples`, which are one row or one column.
    fn new(
        heights: &Heights,
        samples: Window,
        details: &[Detail],
        constraints: Constraints,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let line = SideSamples::new(heights, samples, constraints);
        let lighting = constraints.lighting;
        let demands = SideDemands::of(details, &line);
        let mut side = Self::within(&line, demands.stops.clone(), &demands, cancel)?;
        let Some(lighting) = lighting.filter(|_| demands.tolerance.is_finite()) else {
            return Ok(side);
        };
        let lighting = lighting.within(demands.tolerance);
        loop {
            let segments = side.stops.windows(2).filter(|ends| !line.skips(ends[0]));
            let mislit =
                segments.filter_map(|ends| lighting.worst_between(samples, ends[0], ends[1]));
            let mut stops: Vec<u32> = mislit
                .map(|worst| (worst.sample - samples.start).max_element())
                .collect();
            if stops.is_empty() {
                return Ok(side);
            }
            cancel.check()?;
            stops.extend(side.stops);
            stops.sort_unstable();
            side = Self::within(&line, stops, &demands, cancel)?;
        }
    }

    /// Adds to `stops`, which ascend, until `line` is as close as is demanded.
    fn within(
        line: &SideSamples,
        mut stops: Vec<u32>,
        demands: &SideDemands,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let mut segments: BinaryHeap<BorderSegment> = stops
            .windows(2)
            .map(|ends| BorderSegment::new(line, ends[0], ends[1]))
            .collect();
        while let Some(&worst) = segments.peek() {
            let is_too_far = worst.error() > demands.tolerance;
            let is_worth_a_spare_vertex =
                worst.error_bits > 0 && segments.len() < demands.fair_share;
            if !is_too_far && !is_worth_a_spare_vertex {
                break;
            }
            cancel.check()?;
            segments.pop();
            segments.push(BorderSegment::new(line, worst.from, worst.farthest));
            segments.push(BorderSegment::new(line, worst.farthest, worst.to));
            stops.push(worst.farthest);
        }
        stops.sort_unstable();
        let error = segments.peek().map_or(0.0, BorderSegment::error);
        Ok(Self { stops, error })
    }

    /// The stops among `samples`, counted from the first of those.
    pub(crate) fn part(&self, samples: Range<u32>) -> Self {
        let inside = self.stops.iter().filter(|stop| samples.contains(stop));
        Self {
            stops: inside.map(|stop| stop - samples.start).collect(),
            error: self.error,
        }
    }
}

/// The samples along a side.
struct SideSamples {
    heights: Vec<f32>,
    standings: Vec<SampleKind>,
}

impl SideSamples {
    fn new(heights: &Heights, samples: Window, constraints: Constraints) -> Self {
        let Constraints {
            holes, clearance, ..
        } = constraints;
        // A neighbour shares the side, so a breach beside it could not be mended later.
        let is_locked = |sample| clearance.is_some_and(|clearance| clearance.touches(sample));
        let standing = |sample| match holes.map_or(SampleKind::Ground, |it| it.standing(sample)) {
            SampleKind::Ground if is_locked(sample) => SampleKind::Rim,
            kind => kind,
        };
        Self {
            heights: heights.crop(samples).into_values(),
            standings: samples.samples().map(standing).collect(),
        }
    }

    fn rim(&self) -> impl Iterator<Item = u32> {
        let all = 0..self.standings.len() as u32;
        all.filter(|&at| self.standings[at as usize] == SampleKind::Rim)
    }

    /// Whether the samples from one vertex to the next lie in a hole, and so cannot be missed.
    fn skips(&self, from: u32) -> bool {
        self.standings[from as usize + 1] == SampleKind::Hole
    }
}

/// What levels of detail ask of a side that they share.
struct SideDemands {
    /// The vertices that it has whatever its heights, ascending.
    stops: Vec<u32>,
    /// The largest error that it may have, in metres.
    tolerance: f32,
    /// The segments that the triangle budgets can spare for it.
    fair_share: usize,
}

impl SideDemands {
    fn of(details: &[Detail], line: &SideSamples) -> Self {
        let last = line.heights.len() as u32 - 1;
        let mut stops = vec![0, last];
        stops.extend(line.rim());
        let mut tolerance = f32::INFINITY;
        let mut budgets = Vec::new();
        for &detail in details {
            match detail {
                Detail::Step(step) => stops.extend((0..last).step_by(step as usize)),
                Detail::MaxError(metres) => {
                    stops.extend((0..last).step_by(BLOCK as usize));
                    tolerance = tolerance.min(metres);
                }
                Detail::Triangles(budget) => budgets.push(budget),
            }
        }
        stops.sort_unstable();
        stops.dedup();
        Self {
            stops,
            tolerance,
            fair_share: fair_share(&budgets),
        }
    }
}

/// As dense as the inside of the finest budget, but leaving the coarsest half of its triangles.
fn fair_share(budgets: &[u32]) -> usize {
    let finest = budgets.iter().max().unwrap_or(&0);
    let coarsest = budgets.iter().min().unwrap_or(&0);
    (finest / 2).isqrt().min(coarsest / 8) as usize
}

/// The stretch between two vertices. Segments sort by their error.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BorderSegment {
    /// The bits of a distance, which sort as it does.
    error_bits: u32,
    farthest: u32,
    from: u32,
    to: u32,
}

impl BorderSegment {
    fn new(line: &SideSamples, from: u32, to: u32) -> Self {
        let height = |at: u32| f64::from(line.heights[at as usize]);
        let distance = |at: u32| {
            let weighted = height(from) * f64::from(to - at) + height(to) * f64::from(at - from);
            let chord = weighted / f64::from(to - from);
            rounded_up((height(at) - chord).abs())
        };
        let end = if line.skips(from) { from } else { to };
        let (error_bits, farthest) = (from + 1..end)
            .map(|at| (distance(at).to_bits(), at))
            .max()
            .unwrap_or((0, from));
        Self {
            error_bits,
            farthest,
            from,
            to,
        }
    }

    fn error(&self) -> f32 {
        f32::from_bits(self.error_bits)
    }
}
