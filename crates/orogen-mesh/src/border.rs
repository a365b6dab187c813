//! The vertices on a patch's four sides, chosen by Douglas and Peucker's method.

use std::collections::BinaryHeap;

use glam::UVec2;
use orogen_core::{Heights, Window};

use crate::Detail;
use crate::adaptive::BLOCK;
use crate::raster::rounded_up;

/// A patch's north, south, west and east side.
#[derive(Clone, Debug)]
pub(crate) struct Border(pub(crate) [Side; 4]);

#[derive(Clone, Debug)]
pub(crate) struct Side {
    /// The ascending columns or rows of its vertices, ends included.
    pub(crate) stops: Vec<u32>,
    /// The largest vertical distance to one of its samples.
    pub(crate) error: f32,
}

impl Border {
    /// The border that serves all of `details`. `heights` starts at column and row 0.
    pub(crate) fn new(heights: &Heights, details: &[Detail]) -> Self {
        let Window { end, .. } = heights.window();
        let column = |x| {
            (0..end.y)
                .map(|z| heights.at(UVec2::new(x, z)))
                .collect::<Vec<_>>()
        };
        let lines = [
            heights.row(0),
            heights.row(end.y - 1),
            &column(0),
            &column(end.x - 1),
        ];
        Self(lines.map(|line| side(line, details)))
    }

    pub(crate) fn error(&self) -> f32 {
        self.0.iter().map(|side| side.error).fold(0.0, f32::max)
    }

    /// The number of vertices.
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|side| side.stops.len() - 1).sum()
    }
}

fn side(line: &[f32], details: &[Detail]) -> Side {
    let last = line.len() as u32 - 1;
    let (mut vertices, mut tolerance, mut budgets) = (vec![0, last], f32::INFINITY, Vec::new());
    for detail in details {
        match *detail {
            Detail::Step(step) => vertices.extend((0..last).step_by(step as usize)),
            Detail::MaxError(metres) => {
                vertices.extend((0..last).step_by(BLOCK as usize));
                tolerance = tolerance.min(metres);
            }
            Detail::Triangles(budget) => budgets.push(budget),
        }
    }
    vertices.sort_unstable();
    vertices.dedup();
    // As dense as the inside of the finest budget, but leaving the coarsest half of its triangles.
    let fair_share = budgets
        .iter()
        .max()
        .zip(budgets.iter().min())
        .map(|(most, least)| (most / 2).isqrt().min(least / 8));

    let mut spans: BinaryHeap<Span> = vertices
        .windows(2)
        .map(|ends| Span::new(line, ends[0], ends[1]))
        .collect();
    while let Some(&Span {
        error,
        farthest,
        from,
        to,
    }) = spans.peek()
        && (f32::from_bits(error) > tolerance
            || (error > 0 && spans.len() < fair_share.unwrap_or(0) as usize))
    {
        spans.pop();
        spans.extend([
            Span::new(line, from, farthest),
            Span::new(line, farthest, to),
        ]);
        vertices.push(farthest);
    }
    vertices.sort_unstable();
    Side {
        stops: vertices,
        error: spans.peek().map_or(0.0, |span| f32::from_bits(span.error)),
    }
}

/// The stretch between two vertices. Spans sort by their error.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Span {
    /// The bits of a distance, which sort as it does.
    error: u32,
    farthest: u32,
    from: u32,
    to: u32,
}

impl Span {
    fn new(line: &[f32], from: u32, to: u32) -> Self {
        let height = |at: u32| f64::from(line[at as usize]);
        let error = |at: u32| {
            let chord = height(from) * f64::from(to - at) + height(to) * f64::from(at - from);
            rounded_up((height(at) - chord / f64::from(to - from)).abs()).to_bits()
        };
        let (error, farthest) = (from + 1..to)
            .map(|at| (error(at), at))
            .max()
            .unwrap_or((0, from));
        Self {
            error,
            farthest,
            from,
            to,
        }
    }
}
