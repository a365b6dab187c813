//! Tells whether a way joins two points, from as few tiles as it can.
//!
//! It floods from both ends in turn, each towards the other, so an end that is walled in costs only
//! the ground within its walls. Of a tile it keeps only the edges on its sides.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use glam::{DVec2, DVec3, IVec2, UVec2, Vec3, Vec3Swizzles};

use crate::agent::Agent;
use crate::components::{EdgeKey, components, edges_of, portals};
use crate::grid::CellGrid;
use crate::mesh::{Navmesh, Vertex};

/// The metres beyond the agent's diameter from which an end moves onto the navmesh.
const SNAP: f64 = 0.5;

/// One end of a way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Where it starts.
    From,
    /// Where it ends.
    To,
}

/// Why there is no way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoPath {
    /// No triangle is near this end.
    OffMesh(End),
    /// All that can be reached from one end is apart from the other.
    Enclosed {
        /// That end.
        end: End,
        /// The point of it that is nearest to the other end.
        nearest: Vec3,
    },
}

/// Finds no fault if an agent can walk between two `ends`. `build` makes any of the `tiles`.
pub fn search<E>(
    ends: [Vec3; 2],
    agent: &Agent,
    grid: &CellGrid,
    tiles: UVec2,
    build: &dyn Fn(UVec2) -> Result<Navmesh, E>,
) -> Result<Option<NoPath>, E> {
    let mut graph = Graph {
        ends: ends.map(Vec3::as_dvec3),
        grid,
        count: tiles,
        build,
        tiles: HashMap::new(),
    };
    let names = [End::From, End::To];
    let mut floods = [Flood::default(), Flood::default()];
    for side in 0..2 {
        match graph.piece_under(side, agent)? {
            Some(piece) => floods[side].add(piece, graph.nearest(piece, 1 - side)),
            None => return Ok(Some(NoPath::OffMesh(names[side]))),
        }
    }
    let mut side = 0;
    loop {
        let Some(Reverse((_, piece))) = floods[side].queue.pop() else {
            let (end, nearest) = (names[side], floods[side].nearest.point.as_vec3());
            return Ok(Some(NoPath::Enclosed { end, nearest }));
        };
        if floods[1 - side].seen.contains(&piece) {
            return Ok(None);
        }
        for next in graph.neighbours(piece)? {
            floods[side].add(next, graph.nearest(next, 1 - side));
        }
        side = 1 - side;
    }
}

/// A tile, and the number of one of its connected pieces.
type PieceId = ([u32; 2], usize);

/// The point of some triangles that is nearest to an end.
#[derive(Clone, Copy)]
struct Nearest {
    point: DVec3,
    distance: f64,
}

impl Default for Nearest {
    fn default() -> Self {
        Self {
            point: DVec3::ZERO,
            distance: f64::INFINITY,
        }
    }
}

impl Nearest {
    fn keep_nearer(&mut self, other: Self) {
        if other.distance < self.distance {
            *self = other;
        }
    }
}

/// What has been reached from one end.
#[derive(Default)]
struct Flood {
    seen: HashSet<PieceId>,
    /// By the bits of their distance from the other end.
    queue: BinaryHeap<Reverse<(u64, PieceId)>>,
    nearest: Nearest,
}

impl Flood {
    fn add(&mut self, piece: PieceId, nearest: Nearest) {
        if self.seen.insert(piece) {
            self.queue
                .push(Reverse((nearest.distance.to_bits(), piece)));
            self.nearest.keep_nearer(nearest);
        }
    }
}

#[derive(Default)]
struct Piece {
    /// Its edges on the tile's sides, each with the way to the tile beyond.
    portals: Vec<(EdgeKey, IVec2)>,
    /// To each end.
    nearest: [Nearest; 2],
}

#[derive(Default)]
struct TilePieces {
    pieces: Vec<Piece>,
    by_portal: HashMap<EdgeKey, usize>,
}

struct Graph<'a, E> {
    ends: [DVec3; 2],
    grid: &'a CellGrid,
    count: UVec2,
    build: &'a dyn Fn(UVec2) -> Result<Navmesh, E>,
    tiles: HashMap<[u32; 2], TilePieces>,
}

impl<E> Graph<'_, E> {
    fn nearest(&self, (tile, piece): PieceId, side: usize) -> Nearest {
        self.tiles[&tile].pieces[piece].nearest[side]
    }

    /// The piece that is nearest to an end, if a path finder would move the end onto it.
    fn piece_under(&mut self, side: usize, agent: &Agent) -> Result<Option<PieceId>, E> {
        let end = self.ends[side];
        let reach = 2.0 * f64::from(agent.radius) + SNAP;
        let [first, last] = [-reach, reach].map(|it| self.grid.tile_at(end.xz() + it, self.count));
        let mut best: Option<(f64, PieceId)> = None;
        for tile in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| [x, z])) {
            for (number, piece) in self.tile(tile)?.pieces.iter().enumerate() {
                let Nearest { point, distance } = piece.nearest[side];
                let is_near = point.xz().distance(end.xz()) <= reach
                    && (point.y - end.y).abs() <= f64::from(agent.height) + reach;
                if is_near && best.is_none_or(|(least, _)| distance < least) {
                    best = Some((distance, (tile, number)));
                }
            }
        }
        Ok(best.map(|(_, piece)| piece))
    }

    fn neighbours(&mut self, (tile, piece): PieceId) -> Result<Vec<PieceId>, E> {
        let mut neighbours = Vec::new();
        for (edge, outward) in self.tiles[&tile].pieces[piece].portals.clone() {
            let next = UVec2::from(tile).checked_add_signed(outward);
            if let Some(next) = next.filter(|it| it.cmplt(self.count).all()) {
                let twin = self.tile(next.into())?.by_portal.get(&edge);
                neighbours.extend(twin.map(|&piece| (next.to_array(), piece)));
            }
        }
        Ok(neighbours)
    }

    fn tile(&mut self, tile: [u32; 2]) -> Result<&TilePieces, E> {
        if !self.tiles.contains_key(&tile) {
            let pieces = self.pieces(&(self.build)(tile.into())?);
            self.tiles.insert(tile, pieces);
        }
        Ok(&self.tiles[&tile])
    }

    fn pieces(&self, mesh: &Navmesh) -> TilePieces {
        let position = |vertex: Vertex| {
            let at = self.grid.corner_position(vertex.corner);
            DVec3::new(at.x, vertex.height.into(), at.y)
        };
        let mut tile = TilePieces::default();
        let mut numbers = HashMap::new();
        for (&(corners, _), component) in mesh.triangles.iter().zip(components(&mesh.triangles)) {
            let number = *numbers.entry(component).or_insert_with(|| {
                tile.pieces.push(Piece::default());
                tile.pieces.len() - 1
            });
            let piece = &mut tile.pieces[number];
            for portal in portals(corners, mesh.tile) {
                piece.portals.push(portal);
                tile.by_portal.insert(portal.0, number);
            }
            for (nearest, end) in piece.nearest.iter_mut().zip(self.ends) {
                let point = nearest_from_above(corners.map(position), end.xz());
                let distance = point.distance(end);
                nearest.keep_nearer(Nearest { point, distance });
            }
        }
        tile
    }
}

/// The point of a triangle that is nearest to `at`, when seen from above.
fn nearest_from_above(corners: [DVec3; 3], at: DVec2) -> DVec3 {
    let edges = edges_of(corners);
    let weights = edges.map(|[from, to]| (at - from.xz()).perp_dot((to - from).xz()));
    if weights.iter().all(|&weight| weight >= 0.0) {
        let ([a, b, c], [of_c, of_a, of_b]) = (corners, weights);
        return (of_a * a + of_b * b + of_c * c) / (of_a + of_b + of_c);
    }
    let [a, b, c] = edges.map(|[from, to]| {
        let along = (to - from).xz();
        let share = (at - from.xz()).dot(along) / along.length_squared();
        from + share.clamp(0.0, 1.0) * (to - from)
    });
    let distance = |point: DVec3| point.xz().distance_squared(at);
    let nearer = |a, b| if distance(b) < distance(a) { b } else { a };
    nearer(nearer(a, b), c)
}
