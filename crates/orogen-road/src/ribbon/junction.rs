//! Where roads meet, the later one rises to the earlier one and ends at its edge.

use glam::{DVec2, Vec2};
use orogen_core::{Index, Rect};
use orogen_work::{Cancel, Cancelled};

use super::polygon::{ConvexPolygon, RibbonFace, RibbonVertex};
use super::strip::{CrossSection, RoadStrip};

/// Surfaces whose heights differ by more metres pass over each other.
pub(super) const HEADROOM: f64 = 2.5;
/// A road meets itself where two points that are this many widths apart along it come together.
const SHORTEST_LOOP: f32 = 3.0;
/// The sections on each side of a junction that rise to it.
const APPROACH: usize = 6;
/// The metres within which a vertex lies on an edge.
const TOUCHING: f64 = 1e-6;

/// The road surfaces that have been laid.
#[derive(Default)]
pub(super) struct Paving {
    /// Uncut.
    faces: Vec<RibbonFace>,
    index: Index<usize>,
    /// The number of the first face of the road that is being laid.
    first_own: usize,
    /// The sections at which roads end.
    ends: Vec<CrossSection>,
}

impl Paving {
    /// Adds a road, and returns the part of its surface that no earlier one covers.
    pub(super) fn lay(
        &mut self,
        strip: &mut RoadStrip,
        cancel: Cancel,
    ) -> Result<Vec<RibbonFace>, Cancelled> {
        self.first_own = self.faces.len();
        let last = strip.sections.len() - 1;
        let is_closed = strip.road.centreline.is_closed();
        let mut laid = Vec::new();
        self.raise(strip, 0);
        for segment in 0..last {
            cancel.check()?;
            if is_closed && segment + 1 == last {
                for side in 0..2 {
                    strip.sections[last][side].position = strip.sections[0][side].position;
                }
            } else {
                self.raise(strip, segment + 1);
            }
            for face in strip.faces(segment) {
                laid.extend(self.add(face));
            }
        }
        if !is_closed {
            let ends = [strip.sections[0], strip.sections[last]];
            for wedge in ends.map(|end| self.wedges(end)).concat() {
                laid.extend(self.add(wedge));
            }
            self.ends.extend(ends);
        }
        Ok(laid)
    }

    /// Raises a section that is near a junction to the plane of the other road.
    fn raise(&self, strip: &mut RoadStrip, point: usize) {
        let width = f64::from(strip.road.centreline.width());
        for side in 0..2 {
            let corner = strip.sections[point][side];
            let Some((distance, face)) = self.nearest(&corner, 2.0 * width, strip) else {
                continue;
            };
            let step = face.height(corner.at()) - corner.position.y;
            if step > 0.0 && self.is_approach(strip, point) {
                let nearness = ((2.0 * width - distance) / (1.4 * width)).min(1.0);
                let share = nearness * nearness * (3.0 - 2.0 * nearness);
                strip.sections[point][side].position.y += share * step;
            }
        }
    }

    /// Whether the road touches another near a point, and does not only pass it.
    fn is_approach(&self, strip: &RoadStrip, point: usize) -> bool {
        let from = point.saturating_sub(APPROACH);
        let sections = strip.sections[from..].iter().take(2 * APPROACH + 1);
        let reach = f64::from(strip.road.centreline.width()) / 4.0;
        sections
            .flatten()
            .any(|corner| self.nearest(corner, reach, strip).is_some())
    }

    /// The nearest face on a vertex's level, but for those just before it on its own road.
    fn nearest(
        &self,
        vertex: &RibbonVertex,
        reach: f64,
        strip: &RoadStrip,
    ) -> Option<(f64, &RibbonFace)> {
        let around = Rect::around([vertex.at().as_vec2()]).grown(reach as f32);
        let mut nearest = None;
        let mut least = reach;
        for number in self.index.meeting(around) {
            let face = &self.faces[number];
            if number >= self.first_own && is_same_stretch(face, vertex, strip) {
                continue;
            }
            let distance = face.distance(vertex.at());
            if distance < least && is_level_with(face, vertex) {
                least = distance;
                nearest = Some((distance, face));
            }
        }
        nearest
    }

    /// Adds a face, and returns its parts that were not yet covered.
    fn add(&mut self, face: RibbonFace) -> Vec<RibbonFace> {
        let whole = ConvexPolygon::from(face);
        let near = self.index.meeting(face.bounds()).into_iter();
        let covers: Vec<&RibbonFace> = near
            .map(|number| &self.faces[number])
            .filter(|other| is_level_with(other, &face.0[0]) && whole.overlaps(other))
            .collect();
        let mut parts = vec![whole];
        for cover in &covers {
            let uncovered = parts.into_iter().flat_map(|part| part.without(cover));
            parts = uncovered.collect();
        }
        for vertex in parts.iter_mut().flat_map(|part| &mut part.0) {
            let at = vertex.at();
            if let Some(cover) = covers.iter().find(|cover| cover.distance(at) < TOUCHING) {
                vertex.position.y = cover.height(at);
            }
        }
        self.index.insert(face.bounds(), self.faces.len());
        self.faces.push(face);
        parts.iter().flat_map(ConvexPolygon::faces).collect()
    }

    /// Faces that close the corner between a road's end and the ends of others in the same place.
    fn wedges(&self, [left, right]: CrossSection) -> Vec<RibbonFace> {
        let middle = |[left, right]: CrossSection| -> DVec2 { left.at().midpoint(right.at()) };
        let reach = left.at().distance(right.at()) / 2.0;
        let is_here = |other: &&CrossSection| {
            middle(**other).distance(middle([left, right])) < reach
                && (other[0].position.y - left.position.y).abs() < HEADROOM
        };
        let mut wedges = Vec::new();
        for corner in self.ends.iter().filter(is_here).flatten() {
            let tip = RibbonVertex {
                position: corner.position,
                uv: continued(corner.at(), [left, right]),
                ..left
            };
            let either_way = [
                RibbonFace([left, right, tip]),
                RibbonFace([right, left, tip]),
            ];
            wedges.extend(either_way.into_iter().filter(RibbonFace::faces_up));
        }
        wedges
    }
}

/// The texture coordinates that a road would have at a place if it ran on straight from a section.
fn continued(at: DVec2, [left, right]: CrossSection) -> Vec2 {
    let across = (right.at() - left.at()).normalize();
    let offset = at - left.at();
    left.uv + DVec2::new(offset.dot(across), offset.perp_dot(across)).as_vec2()
}

fn is_level_with(face: &RibbonFace, vertex: &RibbonVertex) -> bool {
    (face.height(vertex.at()) - vertex.position.y).abs() < HEADROOM
}

fn is_same_stretch(face: &RibbonFace, vertex: &RibbonVertex, strip: &RoadStrip) -> bool {
    let centreline = &strip.road.centreline;
    let mut apart = (face.0[0].uv.y - vertex.uv.y).abs();
    if centreline.is_closed() {
        let length = strip.sections[strip.sections.len() - 1][0].uv.y;
        apart = apart.min(length - apart);
    }
    let straight = face.distance(vertex.at()) as f32;
    apart < SHORTEST_LOOP * centreline.width() + 2.0 * straight + longest_side(face)
}

fn longest_side(face: &RibbonFace) -> f32 {
    let lengths = face.sides().map(|[from, to]| from.distance(to) as f32);
    lengths.fold(0.0, f32::max)
}
