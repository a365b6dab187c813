//! A level of rock as surfaces to draw: one for each lining, with normals that keep sharp edges.

use glam::Vec3;
use orogen_core::Surface;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::rock::RockLevel;

/// Faces that meet at less than 38° are shaded as one curve.
const CREASE_COSINE: f32 = 0.79;

/// The faces of a level that have the same materials.
#[derive(Clone, Debug, Default)]
pub struct RockSurface {
    /// The numbers of the materials of its walls and its floors.
    pub lining: [usize; 2],
    /// It has positions and normals.
    pub surface: Surface,
    /// One for each vertex.
    pub finishes: Vec<RockFinish>,
}

/// How a vertex of rock differs from the ground over it.
#[derive(Clone, Copy, Debug)]
pub struct RockFinish {
    /// From 0 where it has the ground's materials to 1 where it has its lining's.
    pub own: f32,
    /// The share of the sky's light that reaches it.
    pub daylight: f32,
}

impl RockLevel<'_> {
    /// Positions alone, for physics.
    pub fn collider(&self) -> Surface {
        let mut surface = Surface::default();
        let mut numbers = FxHashMap::default();
        for triangle in self.triangles {
            let triangle = triangle.map(|vertex| {
                *numbers.entry(vertex).or_insert_with(|| {
                    (surface.positions).push(self.vertices[vertex as usize].position);
                    surface.positions.len() as u32 - 1
                })
            });
            surface.triangles.push(triangle);
        }
        surface
    }

    /// Faces that show only the ground's materials go with the first lining.
    pub fn surfaces(&self) -> Vec<RockSurface> {
        let normals = CornerNormals::new(self);
        let first = self.triangles.iter().find_map(|it| self.lining(it));
        let mut builders: Vec<(RockSurface, FxHashMap<_, u32>)> = Vec::new();
        for (face, triangle) in self.triangles.iter().enumerate() {
            let lining = self.lining(triangle).or(first).unwrap_or_default();
            let lining = lining.map(usize::from);
            let known = builders.iter().position(|it| it.0.lining == lining);
            let index = known.unwrap_or_else(|| {
                let rock = RockSurface {
                    lining,
                    ..RockSurface::default()
                };
                builders.push((rock, FxHashMap::default()));
                builders.len() - 1
            });
            let (rock, numbers) = &mut builders[index];
            let triangle = triangle.map(|number| {
                let vertex = &self.vertices[number as usize];
                let normal = vertex.normal.unwrap_or_else(|| normals.at(number, face));
                let key = (number, normal.to_array().map(f32::to_bits));
                *numbers.entry(key).or_insert_with(|| {
                    rock.surface.positions.push(vertex.position);
                    rock.surface.normals.push(normal);
                    rock.finishes.push(RockFinish {
                        own: vertex.own,
                        daylight: vertex.daylight,
                    });
                    rock.finishes.len() as u32 - 1
                })
            });
            rock.surface.triangles.push(triangle);
        }
        builders.into_iter().map(|(rock, _)| rock).collect()
    }

    /// That of the corner which shows most of its own.
    fn lining(&self, triangle: &[u32; 3]) -> Option<[u8; 2]> {
        let corners = triangle.iter().map(|&it| &self.vertices[it as usize]);
        let lined = corners.filter(|vertex| vertex.own > 0.0);
        lined.max_by(|a, b| a.own.total_cmp(&b.own))?.lining
    }
}

/// Sorts the faces at each vertex into groups that meet without a crease.
struct CornerNormals {
    /// For each vertex, the sum of each group's faces.
    groups: FxHashMap<u32, SmallVec<[Vec3; 2]>>,
    /// The length of each is twice its face's area.
    faces: Vec<Vec3>,
}

impl CornerNormals {
    fn new(level: &RockLevel) -> Self {
        let area_normal = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|it| level.vertices[it as usize].position);
            (b - a).cross(c - a)
        };
        let faces: Vec<Vec3> = level.triangles.iter().map(area_normal).collect();
        let mut groups = FxHashMap::<u32, SmallVec<[Vec3; 2]>>::default();
        for (triangle, &normal) in level.triangles.iter().zip(&faces) {
            for &vertex in triangle {
                let sums = groups.entry(vertex).or_default();
                let is_alike = |sum: &&mut Vec3| cosine(**sum, normal) > CREASE_COSINE;
                match sums.iter_mut().find(is_alike) {
                    Some(sum) => *sum += normal,
                    None => sums.push(normal),
                }
            }
        }
        Self { groups, faces }
    }

    fn at(&self, vertex: u32, face: usize) -> Vec3 {
        let likeness = |sum: &Vec3| cosine(*sum, self.faces[face]);
        let sums = self.groups[&vertex].iter();
        let nearest = sums.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        nearest.map_or(Vec3::Y, |sum| sum.normalize_or(Vec3::Y))
    }
}

fn cosine(one: Vec3, other: Vec3) -> f32 {
    one.normalize_or_zero().dot(other.normalize_or_zero())
}
