//! Simplifies contours by Douglas and Peucker's method, and keeps their topology.
//!
//! A chord may replace a stretch of a contour only if no other contour has a corner between the two.
//! Chords then never cross, and no passage closes.

use std::collections::HashSet;

use glam::IVec2;

use crate::contour::Contour;
use crate::grid::CellRect;
use crate::mesh::Vertex;

/// The cells by which a chord may cut into floors.
const INWARD: f32 = 1.5;
/// The cells by which it may come nearer to a wall than the agent's radius.
const OUTWARD: f32 = 0.5;

/// Drops the vertices that are not needed to stay within `height_error` metres of the floors.
pub(crate) fn simplify(contours: &mut [Contour], block: CellRect, height_error: f32) {
    let corners = CellRect {
        max: block.max + 1,
        ..block
    };
    let storeys = contours.iter().flat_map(storeys_of).max().unwrap_or(0) + 1;
    let mut numbers = vec![0; storeys * corners.area()];
    let mut firsts = Vec::new();
    let mut next = 1;
    for contour in &*contours {
        firsts.push(next);
        for vertex in &contour.vertices {
            for storey in storeys_of(contour) {
                numbers[storey * corners.area() + corners.index(vertex.corner)] = next as u32;
            }
            next += 1;
        }
    }
    let mut chords = HashSet::new();
    for (contour, first) in contours.iter_mut().zip(firsts) {
        // The next block walks a side the other way, and must choose the same vertices.
        let is_reversed = is_backward_side(contour, block);
        if is_reversed {
            contour.vertices.reverse();
        }
        let mut simplifier = Simplifier {
            contour,
            corners,
            numbers: &numbers,
            first,
            chords: &mut chords,
            height_error,
        };
        let kept = simplifier.kept();
        contour.vertices = kept.into_iter().map(|it| contour.vertices[it]).collect();
        if is_reversed {
            contour.vertices.reverse();
        }
    }
}

fn storeys_of(contour: &Contour) -> [usize; 2] {
    [contour.left, contour.right.unwrap_or(contour.left)].map(|region| region.storey)
}

fn is_backward_side(contour: &Contour, block: CellRect) -> bool {
    let [from, to] = [0, 1].map(|number| contour.vertices[number].corner);
    let is_along = |side: IVec2| (from.cmpeq(side) & to.cmpeq(side)).any();
    (is_along(block.min) || is_along(block.max)) && (to - from).element_sum() < 0
}

struct Simplifier<'a> {
    contour: &'a Contour,
    corners: CellRect,
    /// For each corner of each storey, the number of a contour's vertex that lies there, or 0.
    numbers: &'a [u32],
    /// The number of this contour's first vertex.
    first: usize,
    /// The ends of the chords so far. Two stretches must not become one line.
    chords: &'a mut HashSet<[[i32; 2]; 2]>,
    height_error: f32,
}

impl Simplifier<'_> {
    /// The places of the vertices that stay.
    fn kept(&mut self) -> Vec<usize> {
        let mut kept = vec![0];
        let mut ends = vec![self.contour.vertices.len() - 1];
        while let Some(&end) = ends.last() {
            if let Err(worst) = self.join(kept[kept.len() - 1], end) {
                ends.push(worst);
                continue;
            }
            ends.pop();
            // A split that was needed for a longer stretch may not be needed for this one.
            if let [.., before, _] = kept[..]
                && self.join(before, end).is_ok()
            {
                kept.pop();
            }
            kept.push(end);
        }
        kept
    }

    /// Takes the chord between two vertices, or else gives the place of the one to split it at.
    fn join(&mut self, start: usize, end: usize) -> Result<(), usize> {
        let stretch = &self.contour.vertices[start..=end];
        let (from, to) = (stretch[0].corner, stretch[end - start].corner);
        if from == to {
            let distance = |&place: &usize| stretch[place].corner.distance_squared(from);
            return Err(start + (1..end - start).max_by_key(distance).unwrap_or(1));
        }
        let (worst, error) = self.worst(stretch);
        let mut chord = [from.to_array(), to.to_array()];
        chord.sort_unstable();
        let is_straight = from.chebyshev_distance(to) as usize == end - start;
        let is_free = || {
            from.distance_squared(to) > 1
                && !self.chords.contains(&chord)
                && self.sweeps_nothing(start, end)
        };
        if error > 1.0 || !(is_straight || is_free()) {
            return Err(start + worst);
        }
        self.chords.insert(chord);
        Ok(())
    }

    /// The place of the vertex that is farthest from a stretch's chord, and its share of the limit.
    fn worst(&self, stretch: &[Vertex]) -> (usize, f32) {
        let (from, to) = (stretch[0], stretch[stretch.len() - 1]);
        let chord = to.corner - from.corner;
        let squared = chord.length_squared() as f32;
        let outward = self.contour.right.map_or(OUTWARD, |_| INWARD);
        let (to_left, to_right) = (outward * squared.sqrt(), INWARD * squared.sqrt());
        let mut worst = (1, 0.0);
        for (place, vertex) in stretch[..stretch.len() - 1].iter().enumerate().skip(1) {
            let offset = vertex.corner - from.corner;
            let left = chord.perp_dot(offset) as f32;
            let along = chord.dot(offset) as f32 / squared;
            let height = from.height + along * (to.height - from.height);
            let vertical = (vertex.height - height).abs() / self.height_error;
            let error = (left / to_left).max(-left / to_right).max(vertical);
            if error > worst.1 {
                worst = (place, error);
            }
        }
        worst
    }

    /// Whether no other corner of a contour lies between a stretch and its chord, or on that.
    fn sweeps_nothing(&self, start: usize, end: usize) -> bool {
        let stretch = &self.contour.vertices[start..=end];
        let (from, to) = (stretch[0].corner, stretch[end - start].corner);
        let chord = to - from;
        let (along, across) = if chord.x.abs() >= chord.y.abs() {
            (IVec2::X, IVec2::Y)
        } else {
            (IVec2::Y, IVec2::X)
        };
        let reach = from.dot(along).min(to.dot(along))..=from.dot(along).max(to.dot(along));
        let own = self.first + start..=self.first + end;
        let is_clear = |corner: IVec2| {
            let is_own = |storey: usize| {
                let number =
                    self.numbers[storey * self.corners.area() + self.corners.index(corner)];
                number == 0 || own.contains(&(number as usize))
            };
            corner == from || corner == to || storeys_of(self.contour).into_iter().all(is_own)
        };
        stretch.iter().all(|vertex| {
            // The side of the chord that a corner is on, as a multiple of one step across.
            let (left, step) = (chord.perp_dot(vertex.corner - from), chord.perp_dot(across));
            let steps = -left / step;
            let mut between =
                (1..=steps.abs()).map(|it| vertex.corner + it * steps.signum() * across);
            reach.contains(&vertex.corner.dot(along)) && between.all(is_clear)
        })
    }
}
