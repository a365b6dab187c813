//! How far the ground of a built terrain would move, told by its description and its files.
//!
//! Only heights count: other triangles, tiles or encodings of the same ground are no movement.

mod gltf;
mod grid;
mod heightmap;

use std::fmt;

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Heights, Rect};
use orogen_work::{Cancel, Cancelled, Fingerprint};
use rayon::prelude::*;
use rstar::RTree;
use serde::{Deserialize, Serialize};

use crate::description::{Bounds, Description};
use crate::job::Failure;
use crate::kind::Kind;

/// The metres by which ground must move for it to count.
const LEAST: f32 = 0.001;

/// A terrain as it was built.
#[derive(Clone, Copy)]
pub struct BuiltFiles<'a> {
    /// What its manifest says.
    pub description: &'a Description,
    /// The bytes of one of its files, if they are still as they were written.
    pub read: &'a (dyn Fn(&str) -> Option<Vec<u8>> + Sync),
    /// Whether to look at the tile or the heightmap of this number. Shards share them out.
    pub is_wanted: &'a (dyn Fn(usize) -> bool + Sync),
}

/// Roughly how far and where ground would move. Places are `[x, z]`, or `[x, y]` on a profile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Movement {
    /// The largest distance in metres, or `None` if the files are too coarse to show it.
    pub largest: Option<f32>,
    /// Where that is.
    pub at: [f32; 2],
    /// The corners of the rectangle around all that is seen to move.
    pub within: [[f32; 2]; 2],
}

impl Movement {
    /// That of a place, if two heights there differ by more than `tolerance` and their rounding.
    fn between(old: f32, new: f32, tolerance: f32, at: Vec2) -> Option<Self> {
        Self::by((new - old).abs(), tolerance + rounding(old), at)
    }

    fn by(distance: f32, tolerance: f32, at: Vec2) -> Option<Self> {
        (distance > tolerance + LEAST).then_some(Self {
            largest: Some(distance),
            at: at.into(),
            within: [at.into(); 2],
        })
    }

    /// That of some ground in `rect`, whose lowest and highest heights are now `range`.
    fn of_range(old: Bounds, (low, high): (f32, f32), rect: Rect) -> Option<Self> {
        let ends = [(old.min[1], low), (old.max[1], high)];
        let moved = ends.map(|(old, new)| Self::between(old, new, 0.0, rect.center()));
        let largest = moved.into_iter().flatten().reduce(Self::union)?.largest;
        Some(Self::somewhere(rect, largest))
    }

    fn somewhere(rect: Rect, largest: Option<f32>) -> Self {
        Self {
            largest,
            at: rect.center().into(),
            within: [rect.min.into(), rect.max.into()],
        }
    }

    /// It does not depend on their order, so threads cannot change it.
    fn union(self, other: Self) -> Self {
        let is_larger = (other.largest, other.at) > (self.largest, self.at);
        let corners = self.within.into_iter().chain(other.within);
        let Rect { min, max } = Rect::around(corners.map(Vec2::from));
        Self {
            within: [min.into(), max.into()],
            ..if is_larger { other } else { self }
        }
    }
}

/// What follows "would move".
impl fmt::Display for Movement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [at, from, to] = [self.at, self.within[0], self.within[1]];
        let [at, from, to] = [at, from, to].map(|[x, z]| format!("({x:.0}, {z:.0})"));
        write!(formatter, "the ground from {from} to {to}")?;
        match self.largest {
            Some(metres) => {
                let decimals = if metres < 0.1 { 3 } else { 1 };
                write!(
                    formatter,
                    ", by up to about {metres:.decimals$} m near {at}"
                )
            }
            None => write!(formatter, ", by less than its files can show"),
        }
    }
}

/// What a few roundings may add to a coordinate.
fn rounding(coordinate: f32) -> f32 {
    4.0 * f32::EPSILON * coordinate.abs()
}

/// What a manifest records of a tile's heights. Later releases compare with it, so it stays as it is.
pub(crate) fn hash_heights(heights: &Heights) -> String {
    let bytes = bytemuck::cast_slice(heights.values());
    Fingerprint::default().with_bytes(bytes).finish()
}

/// How the ground of `terrain` differs from that of `built`, if it does.
pub(crate) fn measure(
    terrain: &dyn Kind,
    built: BuiltFiles,
    cancel: Cancel,
) -> Result<Option<Movement>, Failure> {
    if let Some(ground) = terrain.ground() {
        return Ok(grid::measure(ground, built, cancel)?);
    }
    if !(built.is_wanted)(0) {
        return Ok(None);
    }
    if let Some(surface) = terrain.polyline() {
        return Ok(of_profile(surface, built));
    }
    Ok(of_mesh(&terrain.vertices(cancel)?, built, cancel)?)
}

/// The distance from each old vertex to the nearest new one.
fn of_mesh(
    vertices: &[Vec3],
    built: BuiltFiles,
    cancel: Cancel,
) -> Result<Option<Movement>, Cancelled> {
    let description = built.description;
    let file = description.tiles.first().and_then(|tile| tile.lods.first());
    let mut of_vertices = None;
    if let Some(old) = file.and_then(|mesh| gltf::read(&mesh.file, built)) {
        let tree = RTree::bulk_load(vertices.iter().map(Vec3::to_array).collect());
        cancel.check()?;
        let of_vertex = |at: &Vec3| {
            let nearest = Vec3::from(*tree.nearest_neighbor(&at.to_array())?);
            let tolerance = old.step + rounding(at.length());
            Movement::by(at.distance(nearest), tolerance, at.xz())
        };
        let moved = old.positions.par_iter().filter_map(of_vertex);
        of_vertices = moved.reduce_with(Movement::union);
    }
    let rect = Rect::around(vertices.iter().map(|at| at.xz()));
    let side = Rect::around(vertices.iter().map(|at| at.xy()));
    let of_bounds = Movement::of_range(description.bounds, (side.min.y, side.max.y), rect);
    Ok(larger_or_exact(of_vertices, of_bounds))
}

/// Bounds know a place only roughly, so they count where they show more than the files do.
fn larger_or_exact(exact: Option<Movement>, rough: Option<Movement>) -> Option<Movement> {
    match (exact, rough) {
        (Some(exact), Some(rough)) if rough.largest > exact.largest => Some(Movement {
            largest: rough.largest,
            ..exact
        }),
        _ => exact.or(rough),
    }
}

/// The height of the new surface over each point of the old polyline.
fn of_profile(surface: &[Vec2], built: BuiltFiles) -> Option<Movement> {
    let of_point = |old: Vec2| Movement::between(old.y, height_at(surface, old.x), 0.0, old);
    let points = polyline_points(built).unwrap_or_default().into_iter();
    let of_points = points.filter_map(of_point).reduce(Movement::union);
    // The lowest of its bounds is the floor.
    let rect = Rect::around(surface.iter().copied());
    let bounds = built.description.bounds;
    let of_bounds = Movement::of_range(bounds, (bounds.min[1], rect.max.y), rect);
    larger_or_exact(of_points, of_bounds)
}

/// The points of a built profile that have ground under them.
fn polyline_points(built: BuiltFiles) -> Option<Vec<Vec2>> {
    #[derive(Deserialize)]
    struct PolylineFile {
        points: Vec<Vec2>,
        pieces: Option<Vec<Vec<Vec2>>>,
    }
    let mut data = built.description.data.iter();
    let name = &data.find(|data| data.kind == "polyline")?.file;
    let file: PolylineFile = serde_json::from_slice(&(built.read)(name)?).ok()?;
    Some(file.pieces.map_or(file.points, |pieces| pieces.concat()))
}

fn height_at(surface: &[Vec2], x: f32) -> f32 {
    let next = surface.partition_point(|point| point.x < x);
    let to = surface[next.min(surface.len() - 1)];
    let from = surface[next.saturating_sub(1)];
    if to.x <= x || from == to {
        return to.y;
    }
    from.lerp(to, (x - from.x) / (to.x - from.x)).y
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_of_heights_is_blake3_of_their_length_and_their_bytes() {
        let bytes = [
            &8_u64.to_le_bytes()[..],
            &1.5_f32.to_le_bytes(),
            &2.0_f32.to_le_bytes(),
        ];
        let expected = blake3::hash(&bytes.concat()).to_hex();
        assert_eq!(
            hash_heights(&Heights::from_rows(&[vec![1.5, 2.0]])),
            expected[..32]
        );
    }
}
