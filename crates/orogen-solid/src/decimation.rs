//! Fewer triangles within a stated error, by collapsing half-edges.
//!
//! Each vertex that goes is kept as a point on a face, and must stay within the error of some face
//! that replaces that one. Each new face must stay as near to the full mesh. So the error bounds the
//! distance in space both ways. Vertices on the border stay, and no collapse changes the topology.

use glam::Vec3;
use orogen_work::{Cancel, Cancelled};
use smallvec::SmallVec;

use crate::extraction::RockMesh;
use crate::proximity::FullMesh;
use crate::triangle::squared_distance_to_side;
use crate::vertex::Vertex;

const NONE: u32 = u32::MAX;
/// The most faces at a vertex. More would make slivers, and each further collapse slower.
const MOST_FACES: usize = 14;
/// The neighbours that a vertex is tried on, from the one that moves its faces least.
const TRIES: usize = 2;
/// The cosine of the most that a face may turn.
const LEAST_COSINE: f32 = 0.3;
/// A new face's height over its longest side, unless it replaces one that is as thin.
const THINNEST: f32 = 0.04;
/// The metres that a whole change of material counts as, so that the border of a lining stays.
const LINING_METRES: f32 = 0.3;

type Fan = SmallVec<[u32; MOST_FACES]>;

/// A mesh on its way from fine to coarse.
pub(crate) struct Decimation {
    /// One that has gone starts with `NONE`.
    faces: Vec<[u32; 3]>,
    /// The faces at each vertex.
    fans: Vec<Fan>,
    is_locked: Vec<bool>,
    /// The points of each face, as a linked list of vertices that have gone.
    first_point: Vec<u32>,
    next_point: Vec<u32>,
    /// The metres that it was last given, and that it is within.
    pub(crate) limit: f32,
    pub(crate) error: f32,
}

/// What one attempt works with.
struct Attempt<'a> {
    full: &'a FullMesh,
    vertices: &'a [Vertex],
    limit: f32,
    /// The faces that would be left, with their numbers.
    faces: Vec<(u32, Triangle)>,
    /// Each point, with the face that it would go to.
    moves: Vec<(u32, u32)>,
}

/// The faces at each vertex.
pub(crate) fn fans(mesh: &RockMesh) -> Vec<Fan> {
    let mut fans = vec![Fan::new(); mesh.vertices.len()];
    for (face, corners) in (0..).zip(&mesh.triangles) {
        for &corner in corners {
            fans[corner as usize].push(face);
        }
    }
    fans
}

/// The two corners of a face that follow `vertex`.
pub(crate) fn far_side(face: [u32; 3], vertex: u32) -> [u32; 2] {
    match face {
        [a, b, c] if a == vertex => [b, c],
        [a, b, c] if b == vertex => [c, a],
        [a, b, _] => [a, b],
    }
}

impl Decimation {
    pub(crate) fn new(mesh: &RockMesh) -> Self {
        let mut decimation = Self {
            faces: mesh.triangles.clone(),
            fans: fans(mesh),
            is_locked: Vec::new(),
            first_point: vec![NONE; mesh.triangles.len()],
            next_point: vec![NONE; mesh.vertices.len()],
            limit: 0.0,
            error: 0.0,
        };
        let vertices = 0..mesh.vertices.len() as u32;
        decimation.is_locked = vertices.map(|it| decimation.is_on_border(it)).collect();
        decimation
    }

    /// Around an inner vertex, each neighbour is in two faces.
    fn is_on_border(&self, vertex: u32) -> bool {
        let ring = self.ring(vertex);
        let mut corners = (self.fan(vertex).iter()).flat_map(|&face| self.faces[face as usize]);
        corners.any(|corner| corner != vertex && !ring.contains(&corner))
    }

    pub(crate) fn triangles(&self) -> Vec<[u32; 3]> {
        let is_left = |face: &[u32; 3]| face[0] != NONE;
        self.faces.iter().copied().filter(is_left).collect()
    }

    /// Goes on until no vertex can go within `limit` metres.
    pub(crate) fn simplify(
        &mut self,
        full: &FullMesh,
        limit: f32,
        cancel: Cancel,
    ) -> Result<(), Cancelled> {
        let vertices = &full.mesh.vertices;
        let mut attempt = Attempt {
            full,
            vertices,
            limit,
            faces: Vec::new(),
            moves: Vec::new(),
        };
        let mut waiting: Vec<u32> = (0..vertices.len() as u32).collect();
        // A vertex whose neighbour has gone waits for the next pass, which thins a mesh evenly.
        let mut last_change = vec![0_u32; vertices.len()];
        for pass in 1.. {
            let mut changed = Vec::new();
            for &vertex in &waiting {
                let is_free = !self.is_locked[vertex as usize] && !self.fan(vertex).is_empty();
                if !is_free || last_change[vertex as usize] == pass {
                    continue;
                }
                cancel.check()?;
                let ring = self.ring(vertex);
                if self.try_to_remove(vertex, &ring, &mut attempt) {
                    for neighbour in ring {
                        if std::mem::replace(&mut last_change[neighbour as usize], pass) != pass {
                            changed.push(neighbour);
                        }
                    }
                }
            }
            if changed.is_empty() {
                break;
            }
            changed.sort_unstable();
            waiting = changed;
        }
        self.limit = limit;
        Ok(())
    }

    fn fan(&self, vertex: u32) -> &Fan {
        &self.fans[vertex as usize]
    }

    /// The corner that follows a vertex in each of its faces: all neighbours of an inner one.
    fn ring(&self, vertex: u32) -> Fan {
        let after = |&face: &u32| far_side(self.faces[face as usize], vertex)[0];
        self.fan(vertex).iter().map(after).collect()
    }

    fn try_to_remove(&mut self, vertex: u32, ring: &Fan, attempt: &mut Attempt) -> bool {
        let position = |vertex: u32| attempt.vertices[vertex as usize].position;
        let area_normal = |&face: &u32| {
            let [a, b, c] = self.faces[face as usize].map(position);
            (b - a).cross(c - a)
        };
        let normals: SmallVec<[Vec3; MOST_FACES]> =
            self.fan(vertex).iter().map(area_normal).collect();
        let swept_volume = |&target: &u32| {
            let step = position(target) - position(vertex);
            let volume: f32 = normals.iter().map(|normal| normal.dot(step).abs()).sum();
            // On a plane, the shortest edge goes first.
            (
                volume + 0.01 * step.length_squared() * step.length(),
                target,
            )
        };
        let mut targets: SmallVec<[_; MOST_FACES]> = ring.iter().map(swept_volume).collect();
        targets.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

        let mut tries = 0;
        for (_, target) in targets {
            let is_sound = self.keeps_topology(vertex, target, ring, attempt.vertices)
                && self.reshape(vertex, target, &normals, attempt);
            if !is_sound {
                continue;
            }
            if let Some(missed) = self.move_points(vertex, attempt)
                && let Some(strayed) = self.stray(vertex, target, attempt)
            {
                self.error = self.error.max(missed).max(strayed);
                self.collapse(vertex, target, &attempt.moves);
                return true;
            }
            tries += 1;
            if tries == TRIES {
                break;
            }
        }
        false
    }

    /// The link condition: the two share only the neighbours on either side of their edge.
    fn keeps_topology(&self, vertex: u32, target: u32, ring: &Fan, vertices: &[Vertex]) -> bool {
        let of_target = self.fan(target);
        let faces = of_target.len() + ring.len() - 4;
        let is_locked = |vertex: u32| self.is_locked[vertex as usize];
        let is_tetrahedron = faces < 3 && !is_locked(target);
        if is_tetrahedron || faces > MOST_FACES.max(of_target.len()) {
            return false;
        }
        let mut shared = 0;
        for &other in ring
            .iter()
            .filter(|&&other| other != target && other != vertex)
        {
            let has_other = |&face: &u32| self.faces[face as usize].contains(&other);
            if of_target.iter().any(has_other) {
                shared += 1;
            } else if is_locked(other) && is_locked(target) {
                // A new edge along the border could be one that the next tile makes too.
                let apart = vertices[other as usize].position - vertices[target as usize].position;
                if apart.x == 0.0 || apart.z == 0.0 {
                    return false;
                }
            }
        }
        shared == 2
    }

    /// Makes the attempt's faces, and tells whether none is turned over or too thin.
    fn reshape(&self, vertex: u32, target: u32, normals: &[Vec3], attempt: &mut Attempt) -> bool {
        let vertices = attempt.vertices;
        let mean = normals.iter().sum::<Vec3>();
        attempt.faces.clear();
        for (&face, &before) in self.fan(vertex).iter().zip(normals) {
            let corners = self.faces[face as usize];
            if corners.contains(&target) {
                continue;
            }
            let moved = corners.map(|corner| if corner == vertex { target } else { corner });
            let triangle = Triangle::new(moved, vertices);
            let old = Triangle::new(corners, vertices).fatness();
            // A sliver's own normal is mostly rounding.
            let facing = if old < THINNEST { mean } else { before };
            let is_turned = triangle.normal.dot(facing)
                <= LEAST_COSINE
                    * (triangle.normal.length_squared() * facing.length_squared()).sqrt();
            if is_turned || triangle.fatness() < THINNEST.min(old) {
                return false;
            }
            attempt.faces.push((face, triangle));
        }
        true
    }

    /// Finds a face for the vertex and each point of its faces, and gives the most that one is off.
    fn move_points(&self, vertex: u32, attempt: &mut Attempt) -> Option<f32> {
        let listed = |point: u32| (point != NONE).then_some(point);
        let points_of = |&face: &u32| {
            let first = listed(self.first_point[face as usize]);
            std::iter::successors(first, |&point| listed(self.next_point[point as usize]))
        };
        let points = self.fan(vertex).iter().flat_map(points_of);
        let mut worst = 0_f32;
        // Points in a row are mostly near each other.
        let mut likely = 0;
        attempt.moves.clear();
        for point in [vertex].into_iter().chain(points) {
            let own = &attempt.vertices[point as usize];
            let allowed = attempt.limit.min(own.tolerance);
            let count = attempt.faces.len();
            let (found, squared) = (likely..count).chain(0..likely).find_map(|index| {
                let squared = attempt.faces[index].1.squared_error(own, allowed)?;
                Some((index, squared))
            })?;
            likely = found;
            worst = worst.max(squared);
            attempt.moves.push((point, attempt.faces[found].0));
        }
        Some(worst.sqrt())
    }

    /// The most that a face of the attempt is off the full mesh, if that is within its limit.
    fn stray(&self, vertex: u32, target: u32, attempt: &Attempt) -> Option<f32> {
        let mut worst = 0_f32;
        for (face, triangle) in &attempt.faces {
            let apex = self.faces[*face as usize]
                .iter()
                .position(|&it| it == vertex)?;
            let base = [1, 2].map(|step| triangle.corners[(apex + step) % 3]);
            // A face that replaces unchanged ground keeps as near to it as that one's vertices.
            let tolerances =
                self.faces[*face as usize].map(|it| attempt.vertices[it as usize].tolerance);
            let limit = attempt
                .limit
                .min(tolerances.into_iter().fold(0.0, f32::max));
            worst = worst.max(attempt.full.stray(target, base, limit)?);
        }
        Some(worst.sqrt())
    }

    fn collapse(&mut self, vertex: u32, target: u32, moves: &[(u32, u32)]) {
        for face in std::mem::take(&mut self.fans[vertex as usize]) {
            let corners = &mut self.faces[face as usize];
            if corners.contains(&target) {
                for corner in std::mem::replace(corners, [NONE; 3]) {
                    self.fans[corner as usize].retain(|other| *other != face);
                }
            } else {
                *corners = corners.map(|corner| if corner == vertex { target } else { corner });
                self.fans[target as usize].push(face);
            }
            self.first_point[face as usize] = NONE;
        }
        for &(point, face) in moves {
            let first = &mut self.first_point[face as usize];
            self.next_point[point as usize] = std::mem::replace(first, point);
        }
    }
}

#[derive(Clone, Copy)]
struct Triangle {
    corners: [Vec3; 3],
    /// Each corner's share of a solid's own material.
    own: Vec3,
    /// Its length is twice the area.
    normal: Vec3,
}

impl Triangle {
    fn new(numbers: [u32; 3], vertices: &[Vertex]) -> Self {
        let [a, b, c] = numbers.map(|it| &vertices[it as usize]);
        Self {
            corners: [a.position, b.position, c.position],
            own: Vec3::new(a.own, b.own, c.own),
            normal: (b.position - a.position).cross(c.position - a.position),
        }
    }

    /// Its least height over its longest side.
    fn fatness(&self) -> f32 {
        let [a, b, c] = self.corners;
        let longest = (a.distance_squared(b))
            .max(b.distance_squared(c))
            .max(c.distance_squared(a));
        self.normal.length() / longest.max(f32::MIN_POSITIVE)
    }

    /// The square of how far a point is off, if that is within `allowed` metres.
    fn squared_error(&self, point: &Vertex, allowed: f32) -> Option<f32> {
        let [a, b, c] = self.corners.map(|corner| corner - point.position);
        let area = self.normal.length_squared();
        let off_plane = self.normal.dot(a) * self.normal.dot(a) / area;
        let most = allowed * allowed;
        if off_plane > most {
            return None;
        }
        let weight = |from: Vec3, to: Vec3| from.cross(to).dot(self.normal) / area;
        let weights = Vec3::new(weight(b, c), weight(c, a), weight(a, b));
        let mut squared = off_plane;
        if weights.min_element() < 0.0 {
            let sides = [(weights.x, b, c), (weights.y, c, a), (weights.z, a, b)];
            let facing = sides.into_iter().filter(|side| side.0 < 0.0);
            let distances = facing.map(|(_, from, to)| squared_distance_to_side(from, to));
            squared = distances.fold(f32::MAX, f32::min);
        }
        let own = self
            .own
            .dot(weights)
            .clamp(self.own.min_element(), self.own.max_element());
        let is_alike = LINING_METRES * (own - point.own).abs() <= allowed.max(0.05);
        (squared <= most && is_alike).then_some(squared)
    }
}
