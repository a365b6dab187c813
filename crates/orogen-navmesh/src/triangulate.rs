//! A constrained Delaunay triangulation of one storey, refined by greedy insertion.

use std::collections::BinaryHeap;

use glam::{DVec3, IVec2};
use spade::handles::{FixedFaceHandle, FixedVertexHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use crate::contour::{Contour, Region};
use crate::face::Face;
use crate::grid::CellRect;
use crate::mesh::{Area, Vertex};
use crate::storeys::{Floor, Storeys};

/// The cells between the corners at which heights are compared.
const STRIDE: i32 = 4;

type FaceId = FixedFaceHandle<InnerTag>;

impl HasPosition for Vertex {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        Point2::new(self.corner.x.into(), self.corner.y.into())
    }
}

/// The triangles of one storey, counter-clockwise from above.
pub(crate) fn triangulate(
    contours: &[Contour],
    storeys: &Storeys,
    storey: usize,
    block: CellRect,
    height_error: f32,
) -> Vec<([Vertex; 3], Area)> {
    let mut plan = Plan::new(contours, storey);
    if plan.sides.is_empty() {
        return Vec::new();
    }
    plan.refine(&Samples::new(storeys, storey, block), height_error);
    let triangle = |(face, area)| {
        let [a, b, c] = plan.corners(face);
        ([a, c, b], area)
    };
    plan.floors().into_iter().map(triangle).collect()
}

/// A storey, seen from above.
struct Plan {
    triangulation: ConstrainedDelaunayTriangulation<Vertex>,
    /// The ends of each constraint, with the area on its left.
    sides: Vec<([FixedVertexHandle; 2], Area)>,
}

/// The sample of a face that lies farthest from it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    error_bits: u32,
    sample: usize,
    face: FaceId,
    /// Those that the face had, which tell whether it has changed since.
    vertices: [FixedVertexHandle; 3],
}

impl Plan {
    fn new(contours: &[Contour], storey: usize) -> Self {
        let mut plan = Self {
            triangulation: ConstrainedDelaunayTriangulation::new(),
            sides: Vec::new(),
        };
        let area = |region: Region| (region.storey == storey).then_some(region.area);
        let mut constraints = Vec::new();
        for contour in contours {
            let (left, right) = (area(contour.left), contour.right.and_then(area));
            if left.is_none() && right.is_none() {
                continue;
            }
            let vertices: Vec<_> = contour.vertices.iter().map(|&it| plan.insert(it)).collect();
            for &[from, to] in vertices.array_windows() {
                constraints.push([from, to]);
                plan.sides.extend(left.map(|area| ([from, to], area)));
                plan.sides.extend(right.map(|area| ([to, from], area)));
            }
        }
        for [from, to] in constraints {
            let edges = plan.triangulation.try_add_constraint(from, to);
            debug_assert_eq!(edges.len(), 1, "simplified contours do not touch");
        }
        plan
    }

    fn insert(&mut self, vertex: Vertex) -> FixedVertexHandle {
        let inserted = self.triangulation.insert(vertex);
        inserted.expect("whole numbers are valid coordinates")
    }

    fn corners(&self, face: FaceId) -> [Vertex; 3] {
        self.triangulation
            .face(face)
            .vertices()
            .map(|it| *it.data())
    }

    fn vertices(&self, face: FaceId) -> [FixedVertexHandle; 3] {
        self.triangulation.face(face).vertices().map(|it| it.fix())
    }

    /// The faces within the contours, each with its area.
    fn floors(&self) -> Vec<(FaceId, Area)> {
        let mut is_found = vec![false; self.triangulation.num_all_faces()];
        let mut floors = Vec::new();
        let mut edges = Vec::new();
        for &([from, to], area) in &self.sides {
            edges.extend(self.triangulation.get_edge_from_neighbors(from, to));
            while let Some(edge) = edges.pop() {
                let Some(face) = edge.face().as_inner() else {
                    continue;
                };
                if !std::mem::replace(&mut is_found[face.fix().index()], true) {
                    floors.push((face.fix(), area));
                    let open = face.adjacent_edges().into_iter();
                    edges.extend(
                        open.filter(|it| !it.is_constraint_edge())
                            .map(|it| it.rev()),
                    );
                }
            }
        }
        floors
    }

    fn refine(&mut self, samples: &Samples, height_error: f32) {
        let floors = self.floors().into_iter();
        let mut queue: BinaryHeap<Candidate> = floors
            .filter_map(|(face, _)| self.candidate(face, samples, height_error))
            .collect();
        while let Some(worst) = queue.pop() {
            if self.vertices(worst.face) != worst.vertices {
                continue;
            }
            let vertex = samples.vertex(worst.sample);
            let inserted = self
                .triangulation
                .insert_with_hint(vertex, worst.vertices[0]);
            let inserted = inserted.expect("whole numbers are valid coordinates");
            let edges = self.triangulation.vertex(inserted).out_edges();
            let faces = edges.filter_map(|edge| edge.face().as_inner());
            queue.extend(faces.filter_map(|it| self.candidate(it.fix(), samples, height_error)));
        }
    }

    /// There is none if the face is within `height_error` of all its samples.
    fn candidate(&self, face: FaceId, samples: &Samples, height_error: f32) -> Option<Candidate> {
        // A vertex on a contour would have no twin beyond it.
        let is_on_contour = |corner: IVec2| {
            let edges = self.triangulation.face(face).adjacent_edges();
            edges.iter().filter(|it| it.is_constraint_edge()).any(|it| {
                let [from, to] = it.vertices().map(|it| it.data().corner);
                (to - from).perp_dot(corner - from) == 0
            })
        };
        let corners = self.corners(face);
        let is_free =
            |corner| !is_on_contour(corner) && corners.iter().all(|it| it.corner != corner);
        let plane = Face::new(corners.map(|vertex| samples.place(vertex)));
        let (mut worst, mut worst_error) = (None, height_error);
        plane.spans(samples.rect, |z, columns| {
            let height = plane.heights_in_row(z);
            for x in columns {
                let sample = samples.rect.index(IVec2::new(x, z));
                let error = (samples.heights[sample] - height(x)).abs();
                if error > worst_error && is_free(samples.vertex(sample).corner) {
                    (worst, worst_error) = (Some(sample), error);
                }
            }
        });
        Some(Candidate {
            error_bits: worst_error.to_bits(),
            sample: worst?,
            face,
            vertices: self.vertices(face),
        })
    }
}

/// The heights of some corners of a storey.
struct Samples {
    /// The corner of the first.
    origin: IVec2,
    rect: CellRect,
    /// NaN where the corner is not between four floors.
    heights: Vec<f32>,
}

impl Samples {
    fn new(storeys: &Storeys, storey: usize, block: CellRect) -> Self {
        let origin = block.min + STRIDE / 2;
        let rect = CellRect {
            min: IVec2::ZERO,
            max: (block.max - origin + STRIDE - 1) / STRIDE,
        };
        let height = |corner: IVec2| {
            let cells = [corner - 1, corner - IVec2::Y, corner - IVec2::X, corner];
            let floors = cells.map(|cell| Floor { storey, cell });
            if floors.iter().all(|&floor| storeys.mark(floor).is_floor()) {
                storeys.mean_height(floors)
            } else {
                f32::NAN
            }
        };
        let mut heights = Vec::with_capacity(rect.area());
        for z in 0..rect.max.y {
            heights.extend((0..rect.max.x).map(|x| height(origin + STRIDE * IVec2::new(x, z))));
        }
        Self {
            origin,
            rect,
            heights,
        }
    }

    fn vertex(&self, sample: usize) -> Vertex {
        Vertex {
            corner: self.origin + STRIDE * self.rect.cell(sample),
            height: self.heights[sample],
        }
    }

    /// Where a vertex lies, if the samples are at whole numbers.
    fn place(&self, vertex: Vertex) -> DVec3 {
        let at = (vertex.corner - self.origin).as_dvec2() / f64::from(STRIDE);
        DVec3::new(at.x, vertex.height.into(), at.y)
    }
}
