//! The full-resolution mesh of a tile's rock, by marching through the voxels that may hold a face.

use glam::UVec2;
use orogen_core::{Openings, Window};
use orogen_work::{Cancel, Cancelled};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::cells::RockCells;
use crate::collar;
use crate::contour::polygons;
use crate::field::{Layers, Node};
use crate::vertex::{Edge, Vertex, VertexMaker};

/// Counter-clockwise triangles, which share their vertices.
#[derive(Debug, Default)]
pub(crate) struct RockMesh {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

pub(crate) struct Extraction<'a> {
    pub(crate) maker: VertexMaker<'a>,
    pub(crate) mesh: RockMesh,
    numbers: FxHashMap<Edge, u32>,
    /// Those of four columns, one after another.
    nodes: Vec<Node>,
}

/// The rock of the cells between `samples`. It leaves the ground of `holes` open.
pub(crate) fn extract(
    maker: VertexMaker,
    cells: &RockCells,
    samples: Window,
    holes: Option<&Openings>,
    cancel: Cancel,
) -> Result<RockMesh, Cancelled> {
    let voxels = maker.field.voxels;
    let mut extraction = Extraction {
        maker,
        mesh: RockMesh::default(),
        numbers: FxHashMap::default(),
        nodes: Vec::new(),
    };
    for row in samples.cells().bands(1) {
        cancel.check()?;
        for cell in row.samples() {
            let is_hole = holes.is_some_and(|holes| holes.is_open(cell));
            if cells.has_voxels(cell) {
                let has_ground = cells.is_rock(cell) && !is_hole;
                for first_column in voxels.in_cell(cell) {
                    extraction.march(first_column, has_ground);
                }
            }
            if cells.is_collar(cell) && !is_hole {
                collar::add(&mut extraction, cells, cell);
            }
        }
        let next = row.end.y * voxels.per_cell;
        extraction.numbers.retain(|edge, _| edge.column.y >= next);
        extraction.maker.field.forget_before(row.end.y);
    }
    Ok(extraction.mesh)
}

impl Extraction<'_> {
    /// The number of the vertex on an edge.
    pub(crate) fn vertex(&mut self, edge: Edge) -> u32 {
        *self.numbers.entry(edge).or_insert_with(|| {
            self.mesh.vertices.push(self.maker.on_edge(edge));
            self.mesh.vertices.len() as u32 - 1
        })
    }

    /// Adds the triangles from a new vertex to each side of a polygon.
    pub(crate) fn fan(&mut self, middle: Vertex, polygon: &[u32]) {
        let hub = self.mesh.vertices.len() as u32;
        self.mesh.vertices.push(middle);
        let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
        (self.mesh.triangles).extend(sides.map(|(&from, &to)| [hub, from, to]));
    }

    /// Goes up one column of voxels. Without `has_ground`, it skips those that the ground cuts.
    fn march(&mut self, first_column: UVec2, has_ground: bool) {
        let columns = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|it| first_column + it);
        let ground = self.maker.field.ground_layers(first_column);
        for layers in self.runs(columns, has_ground.then(|| ground.clone())) {
            self.nodes.clear();
            for column in columns {
                (self.maker.field).read(column, layers.clone(), &mut self.nodes);
            }
            let count = self.nodes.len() / 4;
            for (index, layer) in layers.take(count - 1).enumerate() {
                if !has_ground && (*ground.start()..*ground.end()).contains(&layer) {
                    continue;
                }
                let is_rock = |corner: usize| {
                    let column = (corner & 1) + (corner >> 2 << 1);
                    self.nodes[column * count + index + (corner >> 1 & 1)].value < 0.0
                };
                let rock = (0..8).fold(0, |bits, it| bits | u8::from(is_rock(it)) << it);
                self.add_voxel(first_column, layer, rock);
            }
        }
    }

    /// The layers around all that solids may change, and of any `ground`, with no two overlapping.
    fn runs(&mut self, columns: [UVec2; 4], ground: Option<Layers>) -> SmallVec<[Layers; 4]> {
        let mut all: SmallVec<[Layers; 8]> = ground.into_iter().collect();
        for column in columns {
            let changed = self.maker.field.column(column).changed_layers();
            all.extend(changed.map(|it| it.start() - 1..=it.end() + 1));
        }
        all.sort_unstable_by_key(|layers| *layers.start());
        let mut runs = SmallVec::<[Layers; 4]>::new();
        for layers in all {
            match runs.last_mut() {
                Some(last) if layers.start() <= last.end() => {
                    *last = *last.start()..=*last.end().max(layers.end());
                }
                _ => runs.push(layers),
            }
        }
        runs
    }

    fn add_voxel(&mut self, first_column: UVec2, layer: i32, rock: u8) {
        for polygon in polygons(rock) {
            let mut corners = SmallVec::<[u32; 12]>::new();
            for edge in polygon {
                let bit = |axis: u8| edge.corner >> axis & 1;
                corners.push(self.vertex(Edge {
                    column: first_column + UVec2::new(bit(0).into(), bit(2).into()),
                    layer: layer + i32::from(bit(1)),
                    axis: edge.axis,
                }));
            }
            self.add_polygon(&corners);
        }
    }

    fn add_polygon(&mut self, corners: &[u32]) {
        let vertex = |&number: &u32| self.mesh.vertices[number as usize];
        let apart = |from, to| vertex(&from).position.distance(vertex(&to).position);
        match *corners {
            [a, b, c] => self.mesh.triangles.push([a, b, c]),
            [a, b, c, d] if apart(a, c) < apart(b, d) => {
                self.mesh.triangles.extend([[a, b, c], [a, c, d]]);
            }
            [a, b, c, d] => self.mesh.triangles.extend([[a, b, d], [b, c, d]]),
            // A diagonal of a larger one could lie in a face of the voxel, and so in its neighbour.
            _ => self.fan(Vertex::amid(corners.iter().map(vertex)), corners),
        }
    }
}
