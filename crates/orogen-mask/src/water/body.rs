//! A lake and a stream.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use orogen_core::{Heights, Rect, Window};
use orogen_work::{Fingerprint, Hashed};
use serde::{Deserialize, Serialize};

use crate::course::Segment;

/// The cells along the longer side of a lake's table of distances.
const TABLE_CELLS: f32 = 192.0;

/// Still water within a shore.
#[derive(Clone, Debug, Serialize)]
pub struct Lake {
    /// The recipe's name for it.
    #[serde(skip)]
    pub name: Option<String>,
    /// The height of its surface.
    pub level: f32,
    #[serde(skip)]
    outline: Vec<Vec2>,
    bounds: Rect,
    /// The metres between the samples of `distances`, which start at the corner of `bounds`.
    cell: f32,
    distances: Hashed<Heights>,
}

impl Lake {
    /// A lake that can tell the distance to its shore up to `beyond` metres outside it.
    pub fn new(name: Option<String>, level: f32, outline: Vec<Vec2>, beyond: f32) -> Self {
        let bounds = Rect::around(outline.iter().copied()).grown(beyond);
        let extent = bounds.max - bounds.min;
        let cell = extent.max_element() / TABLE_CELLS;
        let window = Window::whole((extent / cell).ceil().as_uvec2() + 1);
        let distance = |at: UVec2| signed_distance(&outline, bounds.min + cell * at.as_vec2());
        let origin = Fingerprint::default()
            .with_bytes(bytemuck::cast_slice(&outline))
            .with(&beyond);
        Self {
            name,
            level,
            bounds,
            cell,
            distances: Hashed::derived(Heights::from_fn(window, distance), &origin),
            outline,
        }
    }

    /// Points along its shore.
    pub fn outline(&self) -> &[Vec2] {
        &self.outline
    }

    /// The rectangle in which it can tell the distance to its shore.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The metres by which a point lies outside its shore: negative in the lake, and infinite
    /// past its bounds.
    #[inline]
    pub fn outside(&self, at: Vec2) -> f32 {
        if !self.bounds.contains(at) {
            return f32::INFINITY;
        }
        self.distances
            .interpolate((at - self.bounds.min) / self.cell)
    }

    /// The metres from its shore to the point that lies farthest from it.
    pub fn inner_radius(&self) -> f32 {
        -self.distances.range().0
    }
}

/// The distance to a polygon's sides, which is negative inside it.
fn signed_distance(corners: &[Vec2], at: Vec2) -> f32 {
    let mut nearest = f32::INFINITY;
    let mut is_inside = false;
    let mut start = corners[corners.len() - 1];
    for &end in corners {
        nearest = nearest.min(Segment([start, end]).distance(at));
        if (start.y > at.y) != (end.y > at.y) {
            let crossing = start.x + (end.x - start.x) * (at.y - start.y) / (end.y - start.y);
            is_inside ^= crossing > at.x;
        }
        start = end;
    }
    if is_inside { -nearest } else { nearest }
}

/// Running water.
#[derive(Clone, Debug)]
pub struct Stream {
    /// From its source to its mouth.
    pub stations: Vec<Station>,
}

impl Stream {
    /// The ends of at most `count` segments, from the one numbered `first`.
    pub(super) fn segments(
        &self,
        first: usize,
        count: usize,
    ) -> impl Iterator<Item = [Station; 2]> {
        let pairs = self.stations[first..].windows(2).take(count);
        pairs.map(|ends| [ends[0], ends[1]])
    }
}

/// A point on a stream's centre line.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct Station {
    /// Where it lies.
    pub at: Vec2,
    /// The height of the surface.
    pub level: f32,
    /// The metres from bank to bank.
    pub width: f32,
}

impl Station {
    /// A rectangle that holds the water between two stations.
    pub(super) fn cover([start, end]: [Self; 2]) -> Rect {
        Segment([start.at, end.at]).surroundings(start.width.max(end.width) / 2.0)
    }
}
