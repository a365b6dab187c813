//! The signed distance to a mesh, in a narrow band around its faces.
//!
//! A point is inside if the faces over it have a winding number other than 0. So parts may overlap,
//! and a mesh that is open below is solid down to its lowest point.

use std::cmp::Ordering;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Index, Rect};
use orogen_work::{Fingerprint, Hashed};
use serde::Serialize;
use smallvec::SmallVec;

use crate::triangle::squared_distance_within;

/// The voxels from a face within which its distance is known.
const REACH: f32 = 1.5;

#[derive(Debug)]
pub(crate) struct MeshField {
    triangles: Vec<[Vec3; 3]>,
    index: Index<usize>,
    pub(crate) bounds: Rect,
    lowest: f32,
    /// [`REACH`], in metres.
    reach: f32,
    role: Role,
}

/// What a mesh does to the rock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum Role {
    Rock,
    Hollow { is_flooded: bool },
}

/// A mesh, as one vertical line meets it.
pub(crate) struct MeshSection<'a> {
    field: &'a MeshField,
    /// The faces near the line, each after its lowest and its highest point.
    near: Vec<(f32, f32, &'a [Vec3; 3])>,
    /// The height of each face that the line passes through, and 1 or -1 for the way that it looks.
    crossings: SmallVec<[(f32, i32); 4]>,
}

impl MeshField {
    pub(crate) fn new(triangles: Vec<[Vec3; 3]>, role: Role, voxel: f32) -> Hashed<Self> {
        let corners = triangles.as_flattened();
        let fingerprint = Fingerprint::default()
            .with(&(role, voxel))
            .with_bytes(bytemuck::cast_slice(corners));
        let plan = |face: &[Vec3; 3]| Rect::around(face.map(Vec3::xz));
        let field = Self {
            index: Index::new(triangles.iter().map(plan).zip(0..)),
            bounds: Rect::around(corners.iter().map(|corner| corner.xz())),
            lowest: corners.iter().map(|it| it.y).fold(f32::MAX, f32::min),
            reach: REACH * voxel,
            role,
            triangles,
        };
        Hashed::derived(field, &fingerprint)
    }

    pub(crate) fn section(&self, at: Vec2) -> Option<MeshSection<'_>> {
        let mut section = MeshSection {
            field: self,
            near: Vec::new(),
            crossings: SmallVec::new(),
        };
        let around = Rect::around([at]).grown(self.reach);
        for (_, number) in self.index.entries_meeting(around) {
            let face = &self.triangles[number];
            let heights = Vec3::from(face.map(|corner| corner.y));
            (section.near).push((heights.min_element(), heights.max_element(), face));
            section.crossings.extend(crossing(face, at));
        }
        (!section.near.is_empty()).then_some(section)
    }
}

impl MeshSection<'_> {
    pub(crate) fn span(&self) -> (f32, f32) {
        let low = self.near.iter().map(|it| it.0).fold(f32::MAX, f32::min);
        let high = self.near.iter().map(|it| it.1).fold(f32::MIN, f32::max);
        let is_open_below = self.winding(f32::MIN) != 0;
        (
            if is_open_below {
                self.field.lowest
            } else {
                low
            },
            high,
        )
    }

    pub(crate) fn role(&self) -> Role {
        self.field.role
    }

    /// It is infinite outside the band.
    pub(crate) fn distance(&self, at: Vec3) -> f32 {
        let MeshField { reach, lowest, .. } = *self.field;
        let mut nearest = reach * reach;
        for &(low, high, face) in &self.near {
            let gap = (low - at.y).max(at.y - high).max(0.0);
            if gap * gap < nearest {
                let corners = face.map(|it| it - at);
                nearest = squared_distance_within(corners, nearest).unwrap_or(nearest);
            }
        }
        let nearest = nearest.sqrt();
        if self.winding(at.y) != 0 {
            (-nearest).max(lowest - at.y)
        } else if nearest < reach {
            nearest
        } else {
            f32::INFINITY
        }
    }

    fn winding(&self, height: f32) -> i32 {
        let above = self.crossings.iter().filter(|it| it.0 > height);
        above.map(|it| it.1).sum()
    }
}

/// Where a vertical line passes through a face. On an edge, it passes through just one of the two.
fn crossing(face: &[Vec3; 3], at: Vec2) -> Option<(f32, i32)> {
    let [a, b, c] = face.map(|corner| corner.xz().as_dvec2() - at.as_dvec2());
    let sides = [(b, c), (c, a), (a, b)];
    let [first, second, third] = sides.map(|(from, to)| orientation(from, to));
    let areas = sides.map(|(from, to)| from.perp_dot(to));
    let area: f64 = areas.iter().sum();
    if first != second || second != third || area == 0.0 {
        return None;
    }
    let weighted = areas
        .iter()
        .zip(face)
        .map(|(part, it)| part * f64::from(it.y));
    Some(((weighted.sum::<f64>() / area) as f32, first as i32))
}

/// The side of a line that the origin lies on, as if that were moved by a hair.
fn orientation(from: DVec2, to: DVec2) -> Ordering {
    let tests = [from.perp_dot(to), to.y - from.y, from.x - to.x];
    let decisive = tests.into_iter().find(|&it| it != 0.0);
    decisive.map_or(Ordering::Equal, |it| it.total_cmp(&0.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From -4 to 4 along each axis.
    fn cube(has_base: bool) -> Hashed<MeshField> {
        let corner =
            |bits: u8| Vec3::from([0, 1, 2].map(|it| f32::from(bits >> it & 1))) * 8.0 - 4.0;
        let mut quads = vec![
            [0, 4, 6, 2],
            [1, 3, 7, 5],
            [2, 6, 7, 3],
            [0, 2, 3, 1],
            [4, 5, 7, 6],
        ];
        quads.extend(has_base.then_some([0, 1, 5, 4]));
        let halves = quads
            .into_iter()
            .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        MeshField::new(
            halves.map(|face| face.map(corner)).collect(),
            Role::Rock,
            1.0,
        )
    }

    fn distance(field: &MeshField, at: [f32; 3]) -> f32 {
        let at = Vec3::from(at);
        field
            .section(at.xz())
            .map_or(f32::INFINITY, |it| it.distance(at))
    }

    #[test]
    fn a_cube_has_its_distances_with_or_without_a_base_and_on_its_diagonals() {
        for cube in [cube(true), cube(false)] {
            assert_eq!(distance(&cube, [0.0, 3.5, 0.0]), -0.5);
            assert_eq!(distance(&cube, [1.0, 0.0, 1.0]), -1.5);
            assert_eq!(distance(&cube, [1.0, -3.0, -1.0]), -1.0);
            assert_eq!(distance(&cube, [2.0, -4.5, 2.0]), 0.5);
            assert_eq!(distance(&cube, [4.75, 5.0, 0.0]), 1.25);
            assert_eq!(distance(&cube, [0.0, 6.0, 0.0]), f32::INFINITY);
        }
    }
}
