//! A Delaunay triangulation that grows by Lawson's edge flips, with exact predicates.
//!
//! Side `3f + i` of face `f` runs from its corner `i` to the next. Refinement always knows the
//! face that holds a new point, so it needs no point location, which is most of a general
//! library's time. The few other points are found by walking.

use std::cmp::Reverse;
use std::collections::HashMap;

use glam::{I64Vec2, UVec2};
use orogen_work::{Cancel, Cancelled};

use crate::triangulation::Triangulation;

const ON_BORDER: u32 = u32::MAX;

pub(crate) struct Delaunay {
    pub(crate) mesh: Triangulation,
    /// The side that runs the other way along each side.
    twins: Vec<[u32; 3]>,
    /// The sides that may have to flip.
    unchecked: Vec<u32>,
}

impl Delaunay {
    /// Flips the edges of `mesh` until it is Delaunay.
    pub(crate) fn new(mesh: Triangulation, cancel: Cancel) -> Result<Self, Cancelled> {
        let sides = 3 * mesh.triangles.len() as u32;
        let mut this = Self {
            twins: find_twins(&mesh.triangles),
            unchecked: (0..sides).collect(),
            mesh,
        };
        while let Some(side) = this.unchecked.pop() {
            if let Some([t, u]) = this.flip_if_illegal(side) {
                cancel.check()?;
                this.unchecked.extend([3 * t, 3 * t + 2, 3 * u, 3 * u + 1]);
            }
        }
        Ok(this)
    }

    #[inline]
    pub(crate) fn corners(&self, face: u32) -> [UVec2; 3] {
        self.mesh.corners(self.mesh.triangles[face as usize])
    }

    /// Adds a point in or on `face`, but not on the border, and reports each face that is new.
    ///
    /// A point on an edge first makes a face with no area, which is always illegal and flips away.
    #[inline]
    pub(crate) fn insert(
        &mut self,
        face: u32,
        point: UVec2,
        mut report: impl FnMut(u32, [UVec2; 3]) -> Result<(), Cancelled>,
    ) -> Result<(), Cancelled> {
        self.split(face, point);
        while let Some(side) = self.unchecked.pop() {
            match self.flip_if_illegal(side) {
                Some([t, u]) => self.unchecked.extend([3 * t, 3 * u]),
                None => report(side / 3, self.corners(side / 3))?,
            }
        }
        Ok(())
    }

    /// Adds points that are new, and not on the border.
    pub(crate) fn insert_all(
        &mut self,
        mut points: Vec<UVec2>,
        cancel: Cancel,
    ) -> Result<(), Cancelled> {
        // Going from coarse to fine keeps the flips few, and going row by row the walks short.
        points.sort_unstable_by_key(|at| (Reverse((at.x | at.y).trailing_zeros()), at.y, at.x));
        let mut face = 0;
        for point in points {
            cancel.check()?;
            face = self.locate(face, point);
            self.insert(face, point, |_, _| Ok(()))?;
        }
        Ok(())
    }

    /// Walks from `face` to one that holds `point`. In a Delaunay mesh no such walk has a circle.
    fn locate(&self, mut face: u32, point: UVec2) -> u32 {
        loop {
            let corners = self.corners(face).map(I64Vec2::from);
            let is_beyond = |&side: &usize| {
                let from = corners[side];
                let to = corners[(side + 1) % 3];
                (I64Vec2::from(point) - from).perp_dot(to - from) < 0
            };
            match (0..3).find(is_beyond) {
                Some(side) => face = self.twins[face as usize][side] / 3,
                None => return face,
            }
        }
    }

    /// Replaces `face` with three that meet at `point`, and leaves their outer sides unchecked.
    #[inline]
    fn split(&mut self, face: u32, point: UVec2) {
        let p = self.mesh.add(point);
        let [a, b, c] = self.mesh.triangles[face as usize];
        let [ab, bc, ca] = self.twins[face as usize];
        let t = face;
        let u = self.twins.len() as u32;
        let v = u + 1;
        self.mesh.triangles.extend([[0; 3]; 2]);
        self.twins.extend([[0; 3]; 2]);
        self.set(t, [a, b, p], [ab, 3 * u + 2, 3 * v + 1]);
        self.set(u, [b, c, p], [bc, 3 * v + 2, 3 * t + 1]);
        self.set(v, [c, a, p], [ca, 3 * t + 2, 3 * u + 1]);
        self.unchecked.extend([3 * t, 3 * u, 3 * v]);
    }

    /// Returns the two faces of a flip. The corner that faced `side` is the last of each.
    #[inline]
    fn flip_if_illegal(&mut self, side: u32) -> Option<[u32; 2]> {
        let twin = self.twins.as_flattened()[side as usize];
        if twin == ON_BORDER {
            return None;
        }
        // The side runs from a to b, between the corners p and d.
        let [a, b, p] = starting_at(side, &self.mesh.triangles);
        let [_, _, d] = starting_at(twin, &self.mesh.triangles);
        if !is_in_circle([a, b, p, d].map(|vertex| self.mesh.vertices[vertex as usize])) {
            return None;
        }
        let [_, bp, pa] = starting_at(side, &self.twins);
        let [_, ad, db] = starting_at(twin, &self.twins);
        let t = side / 3;
        let u = twin / 3;
        self.set(t, [a, d, p], [ad, 3 * u + 2, pa]);
        self.set(u, [d, b, p], [db, bp, 3 * t + 1]);
        Some([t, u])
    }

    #[inline]
    fn set(&mut self, face: u32, corners: [u32; 3], twins: [u32; 3]) {
        self.mesh.triangles[face as usize] = corners;
        self.twins[face as usize] = twins;
        for (side, twin) in (3 * face..).zip(twins) {
            if let Some(back) = self.twins.as_flattened_mut().get_mut(twin as usize) {
                *back = side;
            }
        }
    }
}

fn find_twins(triangles: &[[u32; 3]]) -> Vec<[u32; 3]> {
    let ends = |&[a, b, c]: &[u32; 3]| [(a, b), (b, c), (c, a)];
    let sides: HashMap<(u32, u32), u32> = triangles.iter().flat_map(ends).zip(0..).collect();
    let twin = |(from, to)| sides.get(&(to, from)).copied().unwrap_or(ON_BORDER);
    triangles.iter().map(|face| ends(face).map(twin)).collect()
}

/// The entries of `table` for the face of `side`, turned so that the side's own comes first.
#[inline]
fn starting_at(side: u32, table: &[[u32; 3]]) -> [u32; 3] {
    let [x, y, z] = table[side as usize / 3];
    [[x, y, z], [y, z, x], [z, x, y]][side as usize % 3]
}

/// Whether the last point lies strictly inside the circle through the triangle of the others.
#[inline]
fn is_in_circle([a, b, c, point]: [UVec2; 4]) -> bool {
    let [a, b, c] = [a, b, c].map(|corner| I64Vec2::from(corner) - I64Vec2::from(point));
    let term =
        |a: I64Vec2, b: I64Vec2, c| i128::from(a.length_squared()) * i128::from(b.perp_dot(c));
    term(a, b, c) + term(b, c, a) + term(c, a, b) < 0
}
