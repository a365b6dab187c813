//! The limits that a grade sets on the heights of a road's points.

use orogen_core::Rect;
use orogen_mask::Centreline;
use orogen_work::{Cancel, Cancelled};

use crate::measures::{apart, distances};

/// A road meets itself where two points that are this many widths apart along it come together.
pub(crate) const SHORTEST_LOOP: f32 = 3.0;

/// Pairs of points, and how far their heights may differ.
#[derive(Clone, Copy)]
pub(crate) struct GradeLimits<'a> {
    links: &'a [GradeLink],
    max_grade: f32,
    cancel: Cancel<'a>,
}

/// Two points, and the metres of road between them. That is 0 where it meets itself.
#[derive(Clone, Copy)]
pub(crate) struct GradeLink {
    pub(crate) from: usize,
    pub(crate) to: usize,
    length: f32,
}

/// The lowest and the highest that each point may lie.
pub(crate) struct Corridor {
    lows: Vec<f64>,
    highs: Vec<f64>,
}

impl<'a> GradeLimits<'a> {
    pub(crate) fn new(links: &'a [GradeLink], max_grade: f32, cancel: Cancel<'a>) -> Self {
        Self {
            links,
            max_grade,
            cancel,
        }
    }

    /// The links between points that must have the same height.
    pub(crate) fn junctions(self) -> impl Iterator<Item = &'a GradeLink> {
        self.links.iter().filter(|link| link.length == 0.0)
    }

    /// What the links allow within `bounds`.
    pub(crate) fn narrowed(self, mut bounds: Corridor) -> Result<Corridor, Cancelled> {
        self.slacken(&mut bounds.highs)?;
        // The floor is the ceiling of the ground turned upside down.
        negate(&mut bounds.lows);
        self.slacken(&mut bounds.lows)?;
        negate(&mut bounds.lows);
        Ok(bounds)
    }

    /// Halfway between a road that only cuts `heights` and one that only fills them.
    pub(crate) fn balanced(self, heights: Vec<f64>) -> Result<Vec<f64>, Cancelled> {
        let Corridor { lows, highs } = self.narrowed(Corridor {
            lows: heights.clone(),
            highs: heights,
        })?;
        let pairs = highs.into_iter().zip(lows);
        Ok(pairs.map(|(cut, filled)| cut.midpoint(filled)).collect())
    }

    /// Lowers heights until no link is stretched.
    pub(crate) fn slacken(self, heights: &mut [f64]) -> Result<(), Cancelled> {
        loop {
            self.cancel.check()?;
            let forth = self.links.iter().copied();
            let back = self.links.iter().rev().map(|&link| GradeLink {
                from: link.to,
                to: link.from,
                ..link
            });
            let mut is_settled = true;
            for GradeLink { from, to, length } in forth.chain(back) {
                let highest = heights[from] + f64::from(self.max_grade * length);
                if highest < heights[to] {
                    heights[to] = highest;
                    is_settled = false;
                }
            }
            if is_settled {
                return Ok(());
            }
        }
    }
}

impl Corridor {
    /// One in which so many points may lie anywhere.
    pub(crate) fn unbounded(points: usize) -> Self {
        Self {
            lows: vec![f64::NEG_INFINITY; points],
            highs: vec![f64::INFINITY; points],
        }
    }

    /// Keeps a point between two heights, as well as within its earlier bounds.
    pub(crate) fn hold(&mut self, point: usize, low: f64, high: f64) {
        self.lows[point] = self.lows[point].max(low);
        self.highs[point] = self.highs[point].min(high);
    }

    /// Moves heights into it. Where it is shut, they go halfway between its bounds.
    pub(crate) fn clamp(&self, heights: &mut [f64]) {
        for ((height, &low), &high) in heights.iter_mut().zip(&self.lows).zip(&self.highs) {
            *height = if low <= high {
                height.clamp(low, high)
            } else {
                low.midpoint(high)
            };
        }
    }
}

fn negate(heights: &mut [f64]) {
    for height in heights {
        *height = -*height;
    }
}

/// A link between each two neighbours, and one that closes a loop.
pub(crate) fn chain(centreline: &Centreline) -> Vec<GradeLink> {
    let mut links = Vec::new();
    for (from, ends) in centreline.points().windows(2).enumerate() {
        links.push(GradeLink {
            from,
            to: from + 1,
            length: ends[0].distance(ends[1]),
        });
    }
    if centreline.is_closed() {
        links.push(GradeLink {
            from: links.len(),
            to: 0,
            length: 0.0,
        });
    }
    links
}

/// The [`chain`], and a link wherever the road meets itself.
pub(crate) fn chain_and_junctions(
    centreline: &Centreline,
    cancel: Cancel,
) -> Result<Vec<GradeLink>, Cancelled> {
    let mut links = chain(centreline);
    let along = distances(centreline);
    for from in 0..along.len() {
        cancel.check()?;
        if let Some(to) = junction(centreline, &along, from) {
            links.push(GradeLink {
                from,
                to,
                length: 0.0,
            });
        }
    }
    Ok(links)
}

/// Of the points at which the road comes back to the one numbered `from`, the next to the east.
/// `along` has the metres from the start to each point.
fn junction(centreline: &Centreline, along: &[f32], from: usize) -> Option<usize> {
    let points = centreline.points();
    let from_west = |a: &usize, b: &usize| points[*a].x.total_cmp(&points[*b].x).then(a.cmp(b));
    let comes_back = |&other: &usize| {
        apart(centreline, along, [from, other]) > SHORTEST_LOOP * centreline.width()
            && points[from].distance(points[other]) < centreline.width()
    };
    let segments = centreline.segments_near(Rect::around([points[from]]), centreline.width() / 2.0);
    let near = segments.flat_map(|segment| [segment, segment + 1]);
    near.filter(comes_back)
        .filter(|other| from_west(other, &from).is_gt())
        .min_by(from_west)
}
