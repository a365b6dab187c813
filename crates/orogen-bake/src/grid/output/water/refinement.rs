//! Few triangles for a block of water, by Garland and Heckbert's greedy insertion.
//!
//! The mesh starts as a constrained Delaunay triangulation of the water's outline. It then takes
//! the sample at which it is most wrong, until it is everywhere within [tolerance](super::tolerance).

use std::collections::{BTreeSet, BinaryHeap, HashMap};

use glam::{DVec2, UVec2};
use orogen_core::Window;
use spade::handles::{FixedFaceHandle, FixedVertexHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::block::Block;
use super::folds::crossings;
use super::rim::rim;
use super::tolerance::excess;
use super::vertex::{Attributes, Vertex};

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

/// The worst place of a face. They sort by their excess.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Flaw {
    /// The bits of a positive number, which sort as it does.
    excess_bits: u32,
    face: Face,
    /// The face has been replaced if its vertices are no longer these.
    vertices: [FixedVertexHandle; 3],
    mend: Mend,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mend {
    /// Adds the vertex at a sample.
    Insert([u32; 2]),
    /// Joins two vertices, as the full-resolution sheet does.
    Join([FixedVertexHandle; 2]),
}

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
        let faces = self.wet_faces().into_iter();
        let mut flaws: BinaryHeap<Flaw> = faces.filter_map(|face| self.flaw(face)).collect();
        let mut joins = Vec::new();
        while let Some(flaw) = flaws.pop() {
            if self.handles(flaw.face) != flaw.vertices {
                continue;
            }
            match flaw.mend {
                Mend::Join(ends) => joins.push(ends),
                Mend::Insert(sample) => {
                    let vertex = self.insert(self.block.vertex(sample.into()));
                    let sides = self.delaunay.vertex(vertex).out_edges();
                    let fan = sides.filter_map(|side| side.face().as_inner());
                    let mut faces: BTreeSet<Face> = fan.map(|face| face.fix()).collect();
                    // The vertex may lie beside the face, and leave it as it is.
                    faces.insert(flaw.face);
                    flaws.extend(faces.into_iter().filter_map(|face| self.flaw(face)));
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

    /// The face and the sheet are flat between their folds, so they differ most at a sample, or
    /// where their sides cross.
    fn flaw(&self, face: Face) -> Option<Flaw> {
        let corners = self.corners(face);
        let (excess, mend) = self
            .worst_sample(&corners)
            .or_else(|| self.worst_crossing(&corners))?;
        Some(Flaw {
            excess_bits: excess.to_bits(),
            face,
            vertices: self.handles(face),
            mend,
        })
    }

    fn worst_sample(&self, corners: &[Vertex; 3]) -> Option<(f32, Mend)> {
        let mut worst = None;
        let mut most = 1.0;
        for sample in samples_in(corners.map(|corner| corner.at)) {
            if !self.block.sheet.covers(sample) {
                continue;
            }
            let drawn = interpolated(corners, sample.as_dvec2());
            let exact = self.block.vertex(sample).water;
            let excess = excess(&drawn, &exact, self.block.sheet.cell);
            if excess > most && self.can_insert(sample) {
                most = excess;
                worst = Some((excess, Mend::Insert(sample.into())));
            }
        }
        worst
    }

    fn worst_crossing(&self, &[a, b, c]: &[Vertex; 3]) -> Option<(f32, Mend)> {
        let mut worst = None;
        let mut most = 1.0;
        for [from, to] in [[a, b], [b, c], [c, a]] {
            for crossing in crossings([from.at, to.at]) {
                let Some([start, end]) = self.block.wet_part(crossing.side) else {
                    continue;
                };
                let along = end.at - start.at;
                let share = (crossing.at - start.at).dot(along) / along.length_squared();
                let exact = start.water.towards(&end.water, share.clamp(0.0, 1.0));
                let drawn = from.water.towards(&to.water, crossing.share);
                let excess = excess(&drawn, &exact, self.block.sheet.cell);
                let nearest_first = if share < 0.5 {
                    [start, end]
                } else {
                    [end, start]
                };
                if excess > most
                    && let Some(mend) = self.mend_along(nearest_first)
                {
                    most = excess;
                    worst = Some((excess, mend));
                }
            }
        }
        worst
    }

    /// The next step towards having one of the sheet's sides, if the outline allows it.
    fn mend_along(&self, ends: [Vertex; 2]) -> Option<Mend> {
        let is_missing = |end: &&Vertex| !end.is_on_edge() && self.can_insert(end.sample);
        if let Some(end) = ends.iter().find(is_missing) {
            return Some(Mend::Insert(end.sample.into()));
        }
        let [from, to] = ends.map(|end| self.vertices.get(&end.key).copied());
        Some(Mend::Join([from?, to?]))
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

#[inline]
fn interpolated([a, b, c]: &[Vertex; 3], at: DVec2) -> Attributes {
    let area = |from: &Vertex, to: &Vertex| (from.at - at).perp_dot(to.at - at);
    let [of_a, of_b, of_c] = [area(b, c), area(c, a), area(a, b)];
    let along_side = of_b / (of_a + of_b).max(f64::MIN_POSITIVE);
    let on_side = a.water.towards(&b.water, along_side.clamp(0.0, 1.0));
    on_side.towards(&c.water, of_c / (of_a + of_b + of_c))
}
