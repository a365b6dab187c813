//! Traces the outlines of a block's floors along the sides of their cells.

use glam::IVec2;

use crate::grid::CellRect;
use crate::mesh::{Area, Vertex};
use crate::storeys::{Floor, Storeys, flagged};

/// The ways along a cell's sides that have it on their left, if X points right and Z up.
const HEADINGS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// The corner of the cell at which each starts.
const STARTS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];

/// A line with one region on either side. It runs between two junctions, or else is closed.
pub(crate) struct Contour {
    /// A closed one has its first again at the end.
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) left: Region,
    /// There is none beyond a wall, an edge or the block's side.
    pub(crate) right: Option<Region>,
}

/// The floors of one storey that have one area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Region {
    pub(crate) storey: usize,
    pub(crate) area: Area,
}

/// One side of a floor.
#[derive(Clone, Copy, PartialEq)]
struct Edge {
    floor: Floor,
    /// Its place in [`HEADINGS`].
    heading: usize,
}

/// Each contour of `block`, once. The storeys must be eroded.
pub(crate) fn contours(storeys: &Storeys, block: CellRect) -> Vec<Contour> {
    let mut tracer = Tracer {
        storeys,
        block,
        traced: vec![0; storeys.all.len() * block.area()],
    };
    let edges = tracer.edges();
    let mut contours = Vec::new();
    for must_be_open in [true, false] {
        for &edge in &edges {
            if tracer.is_traced(edge) {
                continue;
            }
            if !must_be_open || tracer.corner(edge.floor, edge.start()).1 {
                contours.extend(tracer.trace(edge));
            }
        }
    }
    contours
}

impl Edge {
    fn start(self) -> IVec2 {
        self.floor.cell + STARTS[self.heading]
    }

    fn outward(self) -> IVec2 {
        HEADINGS[(self.heading + 3) % 4]
    }
}

struct Tracer<'a> {
    storeys: &'a Storeys,
    block: CellRect,
    /// For each floor, a bit for each of its edges.
    traced: Vec<u8>,
}

impl Tracer<'_> {
    /// All that lie on a contour. One between two regions is listed for the lesser.
    fn edges(&self) -> Vec<Edge> {
        let mut edges = Vec::new();
        for storey in 0..self.storeys.all.len() {
            for cell in self.outer_cells(storey) {
                let floor = Floor { storey, cell };
                let own = self.region(floor);
                let is_listed = |&edge: &Edge| self.beyond(edge).is_none_or(|it| own < Some(it));
                let sides = (0..4).map(|heading| Edge { floor, heading });
                edges.extend(sides.filter(is_listed));
            }
        }
        edges
    }

    /// The floors of a storey that are not surrounded by their own region.
    fn outer_cells(&self, storey: usize) -> Vec<IVec2> {
        let CellRect { min, max } = self.block;
        let columns = self.block.size().x as usize;
        let row = |x, z| {
            let first = self.storeys.rect.index(IVec2::new(x, z));
            &self.storeys.all[storey].marks[first..first + columns]
        };
        let mut cells = Vec::new();
        let mut is_outer = vec![false; columns];
        for z in min.y..max.y {
            let own = row(min.x, z);
            let is_on_side = z == min.y || z == max.y - 1;
            let beside = row(min.x - 1, z).iter().zip(row(min.x + 1, z));
            let around = beside.zip(row(min.x, z - 1).iter().zip(row(min.x, z + 1)));
            for ((is_outer, own), ((a, b), (c, d))) in is_outer.iter_mut().zip(own).zip(around) {
                let differs = (own != a) | (own != b) | (own != c) | (own != d);
                *is_outer = own.is_floor() & (differs | is_on_side);
            }
            for x in [0, columns - 1] {
                is_outer[x] = own[x].is_floor();
            }
            cells.extend(flagged(&is_outer).map(|x| IVec2::new(min.x + x as i32, z)));
        }
        cells
    }

    fn region(&self, floor: Floor) -> Option<Region> {
        Some(Region {
            storey: floor.storey,
            area: self.storeys.mark(floor).area()?,
        })
    }

    fn beyond(&self, edge: Edge) -> Option<Region> {
        let next = self.storeys.neighbour(edge.floor, edge.outward())?;
        self.region(next).filter(|_| self.block.contains(next.cell))
    }

    /// One of a floor's corners, and whether contours end there.
    fn corner(&self, floor: Floor, corner: IVec2) -> (Vertex, bool) {
        let floors = self.storeys.around(floor, corner);
        let floors = floors.expect("erosion has removed the floors that lack a neighbour");
        let [a, b, c, d] = floors.map(|floor| self.region(floor));
        let on_side = corner.cmpeq(self.block.min) | corner.cmpeq(self.block.max);
        // On a block's side, the cells of both blocks count, so that both find the same junctions.
        let is_junction = match (on_side.x, on_side.y) {
            (true, true) => true,
            (true, false) => a != c || b != d,
            (false, true) => a != b || c != d,
            (false, false) => {
                [a != b, c != d, a != c, b != d]
                    .map(u8::from)
                    .iter()
                    .sum::<u8>()
                    > 2
            }
        };
        let height = self.storeys.mean_height(floors);
        (Vertex { corner, height }, is_junction)
    }

    fn place(&self, edge: Edge) -> (usize, u8) {
        let Floor { storey, cell } = edge.floor;
        let index = storey * self.block.area() + self.block.index(cell);
        (index, 1 << edge.heading)
    }

    fn is_traced(&self, edge: Edge) -> bool {
        let (index, bit) = self.place(edge);
        self.traced[index] & bit != 0
    }

    fn trace(&mut self, mut edge: Edge) -> Option<Contour> {
        let mut contour = Contour {
            vertices: vec![self.corner(edge.floor, edge.start()).0],
            left: self.region(edge.floor)?,
            right: self.beyond(edge),
        };
        while !self.is_traced(edge) {
            let (index, bit) = self.place(edge);
            self.traced[index] |= bit;
            let end = edge.start() + HEADINGS[edge.heading];
            let (vertex, is_junction) = self.corner(edge.floor, end);
            contour.vertices.push(vertex);
            if is_junction {
                break;
            }
            edge = self.next(edge);
        }
        Some(contour)
    }

    fn next(&self, edge: Edge) -> Edge {
        let Edge { floor, heading } = edge;
        let is_alike = |cell| {
            let mark = || self.storeys.mark(Floor { cell, ..floor });
            self.block.contains(cell) && mark() == self.storeys.mark(floor)
        };
        let ahead = floor.cell + HEADINGS[heading];
        let (cell, turns) = if !is_alike(ahead) {
            (floor.cell, 1)
        } else if is_alike(ahead + edge.outward()) {
            (ahead + edge.outward(), 3)
        } else {
            (ahead, 0)
        };
        Edge {
            floor: Floor { cell, ..floor },
            heading: (heading + turns) % 4,
        }
    }
}
