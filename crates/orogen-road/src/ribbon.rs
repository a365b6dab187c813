//! The meshes of roads: surfaces, bridges and tunnel tubes.
//!
//! Every mesh of the ground keeps the samples along a road's edges, which it locks, and stays under
//! its faces. So a surface that fits the full-resolution ground fits every level of detail.

mod bridge;
mod edges;
mod junction;
mod lift;
mod polygon;
mod strip;
mod tunnel;

use std::collections::HashMap;

use glam::{DVec2, DVec3, Vec2, Vec3};
use orogen_core::{Index, Rect, Surface};
use orogen_mask::Waters;
use orogen_stage::{Feature, Stack};
use orogen_work::{Cancelled, Evaluation, Fingerprint};

use bridge::Surroundings;
use junction::Paving;
use polygon::{ConvexPolygon, RibbonFace, RibbonVertex};
use strip::RoadStrip;

use crate::look::RoadPart;
use crate::roadway::Roadway;
pub(crate) use edges::locked_edges;

/// The faces of all bridges and tunnels, and of the roads that ask for a mesh.
#[derive(Debug)]
pub struct Ribbons {
    faces: Vec<LaidFace>,
    index: Index<usize>,
}

/// One material of one road. Paving sorts before masonry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoadPiece {
    /// Which of its two.
    pub part: RoadPart,
    /// Its number among [`Roadway::all`].
    pub road: usize,
}

#[derive(Clone, Copy, Debug)]
struct LaidFace {
    face: RibbonFace,
    piece: RoadPiece,
    /// Whether the ground must stay behind it. Most of a bridge may be buried or bare.
    limits_ground: bool,
}

impl Ribbons {
    /// The roads of `ground`, at least `clearance` metres above it.
    pub fn new(ground: &Stack, clearance: f32, evaluation: &Evaluation) -> Result<Self, Cancelled> {
        let has_faces = |(_, road): &(_, &Roadway)| road.has_mesh || !road.spans.is_empty();
        let roads = Roadway::all(ground).enumerate().filter(has_faces);
        let (numbers, roads): (Vec<usize>, Vec<&Roadway>) = roads.unzip();
        let lifts = lift::lifts(&roads, ground, clearance, evaluation)?;
        let no_water = Waters::default();
        let around = Surroundings {
            ground,
            waters: settled_water(ground).unwrap_or(&no_water),
            evaluation,
        };
        let mut paving = Paving::default();
        let mut faces = Vec::new();
        for ((number, road), lifts) in numbers.into_iter().zip(roads).zip(lifts) {
            let strip = RoadStrip::new(road, &lifts);
            let bridges = bridge::faces(&strip, around)?;
            let groups = [
                (
                    paving.lay(&strip, evaluation.cancel())?,
                    RoadPart::Paving,
                    true,
                ),
                (tunnel::tubes(&strip), RoadPart::Masonry, true),
                (tunnel::casings(&strip), RoadPart::Masonry, false),
                (bridges.foundations, RoadPart::Masonry, true),
                (bridges.walls, RoadPart::Masonry, false),
            ];
            for (group, part, limits_ground) in groups {
                faces.extend(group.into_iter().map(|face| LaidFace {
                    face,
                    piece: RoadPiece { part, road: number },
                    limits_ground,
                }));
            }
        }
        let index = Index::new(faces.iter().map(|it| it.face.bounds()).zip(0..));
        Ok(Self { faces, index })
    }

    /// The part that lies over `rect`, counted from its corner. It has normals, and texture
    /// coordinates in metres: on a road's surface, u across and v along.
    pub fn within(&self, rect: Rect) -> Surface {
        self.pieces_within(rect, |_| true)
    }

    /// The same, of only some pieces.
    pub fn pieces_within(&self, rect: Rect, is_wanted: impl Fn(RoadPiece) -> bool) -> Surface {
        let mut welder = Welder::new(rect.min);
        let wanted = self.faces_meeting(rect).filter(|it| is_wanted(it.piece));
        for face in wanted.flat_map(|it| cropped_faces(it.face, rect)) {
            welder.add(face);
        }
        welder.surface
    }

    /// The piece of each face that [`Self::fingerprint`] covers.
    pub fn pieces(&self, rect: Rect) -> impl Iterator<Item = RoadPiece> {
        self.faces_meeting(rect).map(|it| it.piece)
    }

    /// Whether any of them lies [`Self::within`] `rect`.
    pub fn enter(&self, rect: Rect) -> bool {
        let mut faces = self.faces_meeting(rect);
        faces.any(|it| cropped_faces(it.face, rect).next().is_some())
    }

    /// The corners of the faces that meet `rect` and that the ground must stay behind, uncut and in
    /// world coordinates.
    pub fn triangles(&self, rect: Rect) -> impl Iterator<Item = [DVec3; 3]> {
        let faces = self.faces_meeting(rect).filter(|it| it.limits_ground);
        faces.map(|it| it.face.0.map(|vertex| vertex.position))
    }

    /// Covers all that their part [`Self::within`] `rect` is cut from.
    pub fn fingerprint(&self, rect: Rect) -> Fingerprint {
        let mut bytes = Vec::new();
        for vertex in self.faces_meeting(rect).flat_map(|it| it.face.0) {
            bytes.extend_from_slice(bytemuck::bytes_of(&vertex.position));
            bytes.extend_from_slice(bytemuck::bytes_of(&vertex.normal));
            bytes.extend_from_slice(bytemuck::bytes_of(&vertex.uv));
        }
        Fingerprint::default().with_bytes(&bytes)
    }

    fn faces_meeting(&self, rect: Rect) -> impl Iterator<Item = LaidFace> {
        let numbers = self.index.meeting(rect).into_iter();
        numbers.map(|number| self.faces[number])
    }
}

fn settled_water(ground: &Stack) -> Option<&Waters> {
    let waters = ground.fits().filter_map(|fit| match &fit.feature {
        Some(Feature::Water(waters)) => Some(&**waters),
        _ => None,
    });
    waters.last()
}

fn cropped_faces(face: RibbonFace, rect: Rect) -> impl Iterator<Item = RibbonFace> {
    let parts = Vec::from_iter(cropped(face, rect).faces());
    parts.into_iter().filter(survives_rounding)
}

/// Whether single precision neither flattens a face nor turns it over.
fn survives_rounding(face: &RibbonFace) -> bool {
    let [a, b, c] = face.0.map(|vertex| vertex.position.as_vec3());
    (b - a).cross(c - a).dot(face.0[0].normal) > 1e-7
}

/// A wall that stands on the line between two rectangles goes to the one that starts there.
fn cropped(face: RibbonFace, rect: Rect) -> ConvexPolygon {
    if face.bounds().min.cmpge(rect.max).any() {
        return ConvexPolygon::default();
    }
    let mut polygon = ConvexPolygon::from(face);
    for axis in [DVec2::X, DVec2::Y] {
        polygon = polygon.clipped(|at| axis.dot(at - rect.min.as_dvec2()));
        polygon = polygon.clipped(|at| axis.dot(rect.max.as_dvec2() - at));
    }
    polygon
}

/// Gathers faces into a surface, in which equal vertices are one.
struct Welder {
    origin: Vec3,
    surface: Surface,
    numbers: HashMap<[u32; 8], u32>,
}

impl Welder {
    fn new(corner: Vec2) -> Self {
        Self {
            origin: Vec3::new(corner.x, 0.0, corner.y),
            surface: Surface {
                uvs: vec![Vec::new()],
                ..Surface::default()
            },
            numbers: HashMap::new(),
        }
    }

    fn add(&mut self, face: RibbonFace) {
        let triangle = face.0.map(|vertex| self.number(vertex));
        self.surface.triangles.push(triangle);
    }

    fn number(&mut self, vertex: RibbonVertex) -> u32 {
        let position = vertex.position.as_vec3() - self.origin;
        let normal = vertex.normal.normalize_or(Vec3::Y);
        let [x, y, z] = position.to_array();
        let [u, v] = vertex.uv.to_array();
        let key = [x, y, z, normal.x, normal.y, normal.z, u, v].map(f32::to_bits);
        *self.numbers.entry(key).or_insert_with(|| {
            self.surface.positions.push(position);
            self.surface.normals.push(normal);
            self.surface.uvs[0].push(vertex.uv);
            self.surface.positions.len() as u32 - 1
        })
    }
}
