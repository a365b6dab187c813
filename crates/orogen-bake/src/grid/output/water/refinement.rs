//! Few triangles for a block of water, by Garland and Heckbert's greedy insertion.
//!
//! The mesh starts as a constrained Delaunay triangulation of the water's outline. It then takes
//! the place at which it is most wrong, until it is everywhere within [tolerance](super::tolerance).

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::{DVec2, UVec2};
use orogen_core::Window;
use spade::handles::{FixedFaceHandle, FixedVertexHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::block::Block;
use super::folds::{Crossing, crossings};
use super::rim::rim;
use super::vertex::{Attributes, Vertex};

/// The most vertices between the ends of one of the sheet's sides, which their keys' top bits count.
const MOST_BETWEEN: u64 = 7;
const COUNT_SHIFT: u32 = 60;
/// The least cells from such a vertex to the corners of the faces that it splits.
const CLEARANCE: f64 = 0.05;

type Face = FixedFaceHandle<InnerTag>;

/// The triangles of a block, counter-clockwise from above.
pub(super) fn triangles(block: &Block) -> Vec<[Vertex; 3]> {
    let mut mesh = Refinement::new(block);
    while mesh.refine() {}
    let faces = mesh.wet_faces().into_iter();
    let from_above = |[a, b, c]: [Vertex; 3]| [a, c, b];
    faces.map(|face| from_above(mesh.corners(face))).collect()
}

struct Refinement<'a> {
    block: &'a Block<'a>,
    delaunay: ConstrainedDelaunayTriangulation<Vertex>,
    /// By their keys.
    vertices: HashMap<u64, FixedVertexHandle>,
    /// The sides that have the water on their left, and none on their right.
    outline: BTreeSet<[FixedVertexHandle; 2]>,
}

/// The worst place of a face.
struct Flaw {
    excess: f32,
    mend: Mend,
}

enum Mend {
    Insert(Vertex),
    /// Joins two vertices, as the full-resolution sheet does.
    Join([FixedVertexHandle; 2]),
}

/// Faces and their vertices, by the bits of their excess, which sort as it does.
type Queue = BTreeMap<(u32, Face), ([FixedVertexHandle; 3], Mend)>;

impl HasPosition for Vertex {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        Point2::new(self.at.x, self.at.y)
    }
}

impl<'a> Refinement<'a> {
    fn new(block: &'a Block<'a>) -> Self {
        let mut mesh = Self {
            block,
            delaunay: ConstrainedDelaunayTriangulation::new(),
            vertices: HashMap::new(),
            outline: BTreeSet::new(),
        };
        for ends in outline(block) {
            // Seen with z upwards, as the triangulation sees it, the water lies on the other hand.
            let [to, from] = ends.map(|vertex| mesh.insert(vertex));
            mesh.outline.insert([from, to]);
        }
        for &[from, to] in &mesh.outline {
            mesh.delaunay.add_constraint(from, to);
        }
        mesh
    }

    fn insert(&mut self, vertex: Vertex) -> FixedVertexHandle {
        let insert = || {
            self.delaunay
                .insert(vertex)
                .expect("a sample's number is finite")
        };
        *self.vertices.entry(vertex.key).or_insert_with(insert)
    }

    /// Mends every flaw that it finds, and tells whether that has left faces to look at again.
    fn refine(&mut self) -> bool {
        let mut queue = Queue::new();
        self.enqueue(self.wet_faces(), &mut queue);
        let mut joins = Vec::new();
        while let Some(((_, face), (vertices, mend))) = queue.pop_last() {
            if self.handles(face) != vertices {
                continue;
            }
            match mend {
                Mend::Join(ends) => joins.push(ends),
                Mend::Insert(vertex) => {
                    let vertex = self.insert(vertex);
                    let sides = self.delaunay.vertex(vertex).out_edges();
                    let fan = sides.filter_map(|side| side.face().as_inner());
                    // The vertex may lie beside the face, and leave it as it is.
                    let faces = fan.map(|it| it.fix()).chain([face]).collect();
                    self.enqueue(faces, &mut queue);
                }
            }
        }
        let constraints = self.delaunay.num_constraints();
        for [from, to] in joins {
            self.delaunay.try_add_constraint(from, to);
        }
        self.delaunay.num_constraints() > constraints
    }

    fn wet_faces(&self) -> BTreeSet<Face> {
        let side = |&[from, to]: &[_; 2]| self.delaunay.get_edge_from_neighbors(from, to);
        let mut open: Vec<_> = self.outline.iter().filter_map(side).collect();
        let mut faces = BTreeSet::new();
        while let Some(side) = open.pop() {
            let face = side.face().as_inner();
            let Some(face) = face.filter(|face| faces.insert(face.fix())) else {
                continue;
            };
            for side in face.adjacent_edges() {
                if !self.outline.contains(&side.vertices().map(|end| end.fix())) {
                    open.push(side.rev());
                }
            }
        }
        faces
    }

    fn handles(&self, face: Face) -> [FixedVertexHandle; 3] {
        self.delaunay.face(face).vertices().map(|it| it.fix())
    }

    fn corners(&self, face: Face) -> [Vertex; 3] {
        self.delaunay.face(face).vertices().map(|it| *it.data())
    }

    /// Adds the faces that have a flaw. A face and the sheet are flat between their folds, so they
    /// differ most at a sample, or where their sides cross.
    fn enqueue(&self, faces: BTreeSet<Face>, queue: &mut Queue) {
        for face in faces {
            if let Some(flaw) = self
                .worst_sample(face)
                .or_else(|| self.worst_crossing(face))
            {
                let key = (flaw.excess.to_bits(), face);
                queue.insert(key, (self.handles(face), flaw.mend));
            }
        }
    }

    fn worst_sample(&self, face: Face) -> Option<Flaw> {
        let corners = self.corners(face);
        let mut worst: Option<Flaw> = None;
        for sample in samples_in(corners.map(|corner| corner.at)) {
            let at = sample.as_dvec2();
            let drawn = interpolated(&corners, at);
            let exact = if self.block.sheet.covers(sample) {
                self.block.vertex(sample)
            } else {
                (self.block).vertex_between(Vertex::key(sample, sample), at, &drawn)
            };
            let excess = self.block.excess(&drawn, &exact.water, sample);
            if excess > worst.as_ref().map_or(1.0, |it| it.excess) && self.can_insert(sample) {
                let mend = Mend::Insert(exact);
                worst = Some(Flaw { excess, mend });
            }
        }
        worst
    }

    fn worst_crossing(&self, face: Face) -> Option<Flaw> {
        let mut worst: Option<Flaw> = None;
        for side in self.delaunay.face(face).adjacent_edges() {
            if side.is_constraint_edge() {
                continue;
            }
            let [from, to] = side.vertices().map(|end| *end.data());
            for crossing in crossings([from.at, to.at]) {
                let drawn = from.water.towards(&to.water, crossing.share);
                let wet_part = self.block.wet_part(crossing.side);
                let water = wet_part.and_then(|ends| between(&ends, crossing.at));
                let exact = self
                    .block
                    .vertex_between(0, crossing.at, &water.unwrap_or(drawn));
                let excess = self.block.excess(&drawn, &exact.water, crossing.side[0]);
                if excess <= worst.as_ref().map_or(1.0, |it| it.excess) {
                    continue;
                }
                let opposite = [side, side.rev()].map(|it| it.next().to().data().at);
                let mut near = opposite.into_iter().chain([from.at, to.at]);
                let has_room = near.all(|at| at.distance(exact.at) >= CLEARANCE);
                let mend = wet_part.and_then(|ends| self.mend_along(ends, crossing.at));
                let mend = mend.or_else(|| self.split(&crossing, exact).filter(|_| has_room));
                worst = mend.map(|mend| Flaw { excess, mend }).or(worst);
            }
        }
        worst
    }

    /// The next step towards having one of the sheet's sides, if the outline allows it.
    fn mend_along(&self, mut ends: [Vertex; 2], at: DVec2) -> Option<Mend> {
        ends.sort_by(|a, b| {
            a.at.distance_squared(at)
                .total_cmp(&b.at.distance_squared(at))
        });
        let is_missing = |end: &&Vertex| !end.is_on_edge() && self.can_insert(end.sample);
        if let Some(&end) = ends.iter().find(is_missing) {
            return Some(Mend::Insert(end));
        }
        let [from, to] = ends.map(|end| self.vertices.get(&end.key).copied());
        let [from, to] = [from?, to?];
        let is_open = self.delaunay.can_add_constraint(from, to);
        is_open.then_some(Mend::Join([from, to]))
    }

    /// A vertex at a crossing itself, for a side that the outline keeps out of the mesh.
    fn split(&self, crossing: &Crossing, vertex: Vertex) -> Option<Mend> {
        let of_side = Vertex::key(crossing.side[0], crossing.side[1]);
        let mut keys = (1..=MOST_BETWEEN).map(|count| of_side | count << COUNT_SHIFT);
        let key = keys.find(|key| !self.vertices.contains_key(key))?;
        Some(Mend::Insert(Vertex { key, ..vertex }))
    }

    /// The block's sides are shared, and take no more vertices.
    fn can_insert(&self, sample: UVec2) -> bool {
        let Window { start, end } = self.block.window;
        let is_inside = sample.cmpgt(start).all() && sample.cmplt(end - 1).all();
        is_inside && !self.vertices.contains_key(&Vertex::key(sample, sample))
    }
}

/// The water's edge and the wet parts of the block's sides, counter-clockwise from above.
fn outline(block: &Block) -> Vec<[Vertex; 2]> {
    let chords = rim(&block.sheet, block.window, block.window).into_iter();
    let mut outline: Vec<_> = chords.map(|it| it.map(|end| block.shaded(end))).collect();
    let Window { start, end } = block.window;
    let [columns, rows] = [start.x..end.x, start.y..end.y];
    let west = Window::new(start.x..start.x + 1, rows.clone());
    let south = Window::new(columns.clone(), end.y - 1..end.y);
    let east = Window::new(end.x - 1..end.x, rows);
    let north = Window::new(columns, start.y..start.y + 1);
    for (side, is_reversed) in [(west, false), (south, false), (east, true), (north, true)] {
        for mut stretch in block.stretches(side) {
            if is_reversed {
                stretch.reverse();
            }
            outline.extend(stretch.windows(2).map(|ends| [ends[0], ends[1]]));
        }
    }
    outline
}

/// The samples in or on a triangle.
fn samples_in([a, b, c]: [DVec2; 3]) -> impl Iterator<Item = UVec2> {
    let rows = a.min(b).min(c).y.ceil() as u32..=a.max(b).max(c).y as u32;
    rows.flat_map(move |row| {
        let [mut west, mut east] = [f64::INFINITY, 0.0];
        for [from, to] in [[a, b], [b, c], [c, a]] {
            let share = (f64::from(row) - from.y) / (to.y - from.y);
            if (0.0..=1.0).contains(&share) {
                let x = from.x + share * (to.x - from.x);
                [west, east] = [west.min(x), east.max(x)];
            }
        }
        (west.ceil() as u32..=east as u32).map(move |column| UVec2::new(column, row))
    })
}

/// The water at a place on the line through two vertices, unless that lies past them.
fn between([from, to]: &[Vertex; 2], at: DVec2) -> Option<Attributes> {
    let share = (at - from.at).dot(to.at - from.at) / from.at.distance_squared(to.at);
    (0.0..=1.0)
        .contains(&share)
        .then(|| from.water.towards(&to.water, share))
}

#[inline]
fn interpolated([a, b, c]: &[Vertex; 3], at: DVec2) -> Attributes {
    let area = |from: &Vertex, to: &Vertex| (from.at - at).perp_dot(to.at - at);
    let [of_a, of_b, of_c] = [area(b, c), area(c, a), area(a, b)];
    let along_side = of_b / (of_a + of_b).max(f64::MIN_POSITIVE);
    let on_side = a.water.towards(&b.water, along_side.clamp(0.0, 1.0));
    on_side.towards(&c.water, of_c / (of_a + of_b + of_c))
}
