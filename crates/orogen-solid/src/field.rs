//! The implicit surface: a value at each corner of a voxel, which is negative in rock.
//!
//! Far from solids it is the height over the ground, so there its zeros are the height field's.

use std::ops::RangeInclusive;

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Heights, Index, Rect, Window};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::blocks::Blocks;
use crate::piece::{Piece, Slice};
use crate::solids::{FRINGE, NearSolids};
use crate::voxels::Voxels;

pub(crate) type Layers = RangeInclusive<i32>;

/// The field over some cells. It keeps the columns that it has computed.
pub(crate) struct Field<'a> {
    pub(crate) voxels: Voxels,
    pub(crate) heights: &'a Heights,
    pub(crate) solids: &'a NearSolids,
    /// For each outcrop, the metres that each sample's face may move.
    pub(crate) crag_depths: Vec<Heights>,
    index: Index<usize>,
    /// The pieces near the cell that was last asked for.
    near_cell: (UVec2, Vec<usize>),
    columns: FxHashMap<UVec2, Column<'a>>,
}

/// A corner of a voxel.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) value: f32,
    /// Whether no solid has changed the value.
    pub(crate) is_plain: bool,
    /// Which of its column's slices gave the value, if any did.
    pub(crate) slice: Option<u16>,
}

/// The nodes over one place.
pub(crate) struct Column<'a> {
    pub(crate) at: Vec2,
    pub(crate) ground: f32,
    /// The rise of the ground along X and Z.
    pub(crate) gradient: Vec2,
    pub(crate) slices: Vec<ColumnSlice<'a>>,
    crags: Option<CragColumn<'a>>,
    /// The layer of the first of `nodes`.
    first: i32,
    nodes: Vec<Option<Node>>,
}

pub(crate) struct ColumnSlice<'a> {
    pub(crate) piece: &'a Piece,
    pub(crate) slice: Slice<'a>,
    layers: Layers,
}

struct CragColumn<'a> {
    cell: UVec2,
    share: Vec2,
    /// Each pattern, with the most metres that it moves the face here, and its swell.
    patterns: SmallVec<[(&'a Blocks, f32, f32); 1]>,
    layers: Layers,
}

impl<'a> Field<'a> {
    /// For the cells between `samples`, and a [`FRINGE`]. `heights` must reach the solids' margin.
    pub(crate) fn new(solids: &'a NearSolids, heights: &'a Heights, samples: Window) -> Self {
        let voxels = solids.voxels;
        let window = samples.grown(FRINGE, voxels.lattice.samples);
        let outcrops = solids.outcrops.iter();
        let reach = |piece: &Piece| piece.shape.reach().grown(2.0 * voxels.band());
        Self {
            voxels,
            heights,
            solids,
            crag_depths: (outcrops.map(|it| it.depths(heights, voxels.lattice, window))).collect(),
            index: Index::new(solids.pieces.iter().map(reach).zip(0..)),
            near_cell: (UVec2::MAX, Vec::new()),
            columns: FxHashMap::default(),
        }
    }

    pub(crate) fn column(&mut self, column: UVec2) -> &mut Column<'a> {
        if !self.columns.contains_key(&column) {
            let made = self.make_column(column);
            self.columns.insert(column, made);
        }
        self.columns.get_mut(&column).expect("it has been made")
    }

    /// Appends the nodes of some `layers` of a column.
    pub(crate) fn read(&mut self, column: UVec2, layers: Layers, nodes: &mut Vec<Node>) {
        let (voxels, heights) = (self.voxels, self.heights);
        let column = self.column(column);
        column.make_room(&layers);
        nodes.extend(layers.map(|layer| column.node(layer, voxels, heights)));
    }

    pub(crate) fn node(&mut self, column: UVec2, layer: i32) -> Node {
        let (voxels, heights) = (self.voxels, self.heights);
        let column = self.column(column);
        column.make_room(&(layer..=layer));
        column.node(layer, voxels, heights)
    }

    /// The layers from the highest that is under all ground of a voxel's column to the lowest over it.
    pub(crate) fn ground_layers(&mut self, first_column: UVec2) -> Layers {
        let corners = Window::square(first_column, 2).samples();
        let (mut low, mut high) = (f32::MAX, f32::MIN);
        for corner in corners {
            let ground = self.column(corner).ground;
            (low, high) = (low.min(ground), high.max(ground));
        }
        self.voxels.layer_under(low)..=self.voxels.layer_under(high) + 1
    }

    /// Frees the columns north of a row of cells.
    pub(crate) fn forget_before(&mut self, row: u32) {
        let first = (row * self.voxels.per_cell).saturating_sub(1);
        self.columns.retain(|column, _| column.y >= first);
    }

    fn make_column(&mut self, column: UVec2) -> Column<'a> {
        let voxels = self.voxels;
        let (cell, share) = voxels.locate(column);
        let at = voxels.position(column);
        let spacing = voxels.lattice.spacing();
        let gradient = bilinear(cell, share, |it| self.heights.gradient(it, spacing));
        let ground = ground_at(self.heights, cell, share);
        Column {
            at,
            ground,
            gradient,
            slices: self.slices(cell, at),
            crags: self.crags(cell, share, at, gradient),
            first: 0,
            nodes: Vec::new(),
        }
    }

    fn slices(&mut self, cell: UVec2, at: Vec2) -> Vec<ColumnSlice<'a>> {
        let (voxels, pieces) = (self.voxels, &self.solids.pieces);
        if self.near_cell.0 != cell && !pieces.is_empty() {
            let rect: Rect = voxels.lattice.rect(Window::square(cell, 2));
            self.near_cell = (cell, self.index.meeting(rect));
            self.near_cell.1.sort_unstable();
        }
        let band = voxels.band();
        let of_piece = |&number: &usize| {
            let piece = &pieces[number];
            let slice = piece.shape.slice(at, band)?;
            let (low, high) = slice.span();
            let layers = voxels.layer_under(low - band)..=voxels.layer_under(high + band);
            Some(ColumnSlice {
                piece,
                slice,
                layers,
            })
        };
        self.near_cell.1.iter().filter_map(of_piece).collect()
    }

    fn crags(&self, cell: UVec2, share: Vec2, at: Vec2, gradient: Vec2) -> Option<CragColumn<'a>> {
        let mut patterns = SmallVec::new();
        let mut reach = 0.0;
        for (outcrop, depths) in self.solids.outcrops.iter().zip(&self.crag_depths) {
            // Where outcrops overlap, they move a face no further than the deeper of them.
            let depth = bilinear(cell, share, |sample| depths.at(sample)) - reach;
            if depth > 0.0 {
                patterns.push((&*outcrop.blocks, depth, outcrop.blocks.swell(at)));
                reach += depth;
            }
        }
        if patterns.is_empty() {
            return None;
        }
        let uphill = reach * gradient.normalize_or_zero() / self.voxels.lattice.spacing();
        let ground = |moved: f32| ground_near(self.heights, cell, share + moved * uphill);
        let grounds = [-1.0, -0.5, 0.0, 0.5, 1.0].map(ground);
        let low = grounds.into_iter().fold(f32::MAX, f32::min);
        let high = grounds.into_iter().fold(f32::MIN, f32::max);
        Some(CragColumn {
            cell,
            share,
            patterns,
            layers: self.voxels.layer_under(low) - 1..=self.voxels.layer_under(high) + 2,
        })
    }
}

impl Column<'_> {
    /// The layers that solids may change.
    pub(crate) fn changed_layers(&self) -> impl Iterator<Item = Layers> {
        let of_slices = self.slices.iter().map(|it| it.layers.clone());
        of_slices.chain(self.crags.iter().map(|it| it.layers.clone()))
    }

    fn make_room(&mut self, layers: &Layers) {
        if self.nodes.is_empty() {
            self.first = *layers.start();
        }
        let lower = (self.first - layers.start()).max(0);
        self.nodes.splice(..0, (0..lower).map(|_| None));
        self.first -= lower;
        let count = (layers.end() + 1 - self.first) as usize;
        self.nodes.resize(count.max(self.nodes.len()), None);
    }

    fn node(&mut self, layer: i32, voxels: Voxels, heights: &Heights) -> Node {
        let index = (layer - self.first) as usize;
        let node = self.nodes[index].unwrap_or_else(|| self.evaluate(layer, voxels, heights));
        self.nodes[index] = Some(node);
        node
    }

    fn evaluate(&self, layer: i32, voxels: Voxels, heights: &Heights) -> Node {
        let at = self.at.extend(voxels.height(layer)).xzy();
        let plain = at.y - self.ground;
        let mut value = match &self.crags {
            Some(crags) if crags.layers.contains(&layer) => {
                at.y - self.moved_ground(crags, at, voxels, heights)
            }
            _ => plain,
        };
        let mut owner = None;
        for (number, ColumnSlice { slice, layers, .. }) in (0..).zip(&self.slices) {
            if !layers.contains(&layer) {
                continue;
            }
            let distance = slice.distance(at);
            let joined = if slice.adds_rock() {
                value.min(distance)
            } else {
                value.max(-distance)
            };
            if distance < voxels.band() && joined != value {
                (value, owner) = (joined, Some(number));
            }
        }
        Node {
            value,
            is_plain: value == plain,
            slice: owner,
        }
    }

    /// The height of the ground that crags have moved to a point.
    fn moved_ground(&self, crags: &CragColumn, at: Vec3, voxels: Voxels, heights: &Heights) -> f32 {
        let uphill = self.gradient.normalize_or_zero();
        let to_face = (at.y - self.ground) / self.gradient.length().max(0.5) * uphill;
        let on_face = at + Vec3::new(to_face.x, 0.0, to_face.y);
        let moved =
            |&(blocks, depth, swell): &(&Blocks, f32, f32)| depth * blocks.relief(on_face, swell);
        let metres: f32 = crags.patterns.iter().map(moved).sum();
        let cells = metres * uphill / voxels.lattice.spacing();
        ground_near(heights, crags.cell, crags.share + cells)
    }
}

/// The height of the full-resolution mesh in a cell. At a corner it is that sample's, bit for bit.
pub(crate) fn ground_at(heights: &Heights, cell: UVec2, share: Vec2) -> f32 {
    let [east, south] = [UVec2::X, UVec2::Y].map(|step| heights.at(cell + step));
    let past = share.element_sum() - 1.0;
    if past <= 0.0 {
        -past * heights.at(cell) + share.x * east + share.y * south
    } else {
        past * heights.at(cell + 1) + (1.0 - share.y) * east + (1.0 - share.x) * south
    }
}

/// The same at any `offset` in cells from a cell's first corner, or else on the window's border.
pub(crate) fn ground_near(heights: &Heights, cell: UVec2, offset: Vec2) -> f32 {
    let cells = heights.window().cells();
    let wanted = cell.as_ivec2() + offset.floor().as_ivec2();
    let found = wanted.clamp(cells.start.as_ivec2(), cells.end.as_ivec2() - 1);
    let share = offset - (found - cell.as_ivec2()).as_vec2();
    ground_at(
        heights,
        found.as_uvec2(),
        share.clamp(Vec2::ZERO, Vec2::ONE),
    )
}

pub(crate) fn bilinear<T>(cell: UVec2, share: Vec2, value: impl Fn(UVec2) -> T) -> T
where
    T: std::ops::Add<Output = T> + std::ops::Mul<f32, Output = T>,
{
    let row = |first: UVec2| value(first) * (1.0 - share.x) + value(first + UVec2::X) * share.x;
    row(cell) * (1.0 - share.y) + row(cell + UVec2::Y) * share.y
}
