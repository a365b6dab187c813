//! The part of an area that lies on cells which its outline cuts.
//!
//! The surface is flat on each triangle. So an area's highest and lowest places are samples or the
//! ends of the outline's pieces, and each triangle that it covers in part lies beside a piece.

use glam::{DVec2, UVec2, Vec2};
use orogen_core::{Lattice, Window};
use orogen_mask::{Area, Region};
use orogen_stage::{Feature, Stack};

use crate::outline::{AreaOutline, OutlineSide};
use crate::spot::SurfacePoint;

/// The cells to either side of an outline at which the area is looked for.
const PROBE: f64 = 0.01;

/// How many cells a pad's pointed corner may reach past the last square that it holds whole.
const RIM_CELLS: u32 = 6;

/// With a cell of blend around a pad, points that only rounding puts outside weigh more than this.
const ON_PAD: f32 = 0.999;

/// The edge of an area on a grid.
pub(crate) struct Fringe<'a> {
    outline: AreaOutline,
    region: Region,
    pads: Vec<&'a Region>,
    lattice: Lattice,
}

impl<'a> Fringe<'a> {
    pub(crate) fn new(area: &Area, ground: &'a Stack) -> Self {
        let mut pads = Vec::new();
        for feature in ground.features() {
            if let Feature::Pad { region, .. } = feature {
                pads.push(region);
            }
        }
        Self {
            outline: AreaOutline::new(area, ground.lattice()),
            region: area.region(),
            pads,
            lattice: ground.lattice(),
        }
    }

    /// The places on `cells` at which the outline bends, seen from the side.
    pub(crate) fn bends(&self, cells: Window) -> Vec<SurfacePoint> {
        let pieces = self.outline.pieces(cells);
        let ends = pieces.iter().flat_map(|piece| [piece.start, piece.end]);
        ends.map(|end| SurfacePoint::new(end, self.lattice))
            .collect()
    }

    /// A place in the area on each triangle that the outline on `cells` cuts or touches.
    pub(crate) fn triangles(&self, cells: Window) -> Vec<SurfacePoint> {
        let mut points = Vec::new();
        for piece in self.outline.pieces(cells) {
            points.extend(self.beside(piece));
            let middles = middles_around(piece.start.round());
            points.extend(middles.filter(|&middle| self.holds(middle)));
        }
        let spot = |point| SurfacePoint::new(point, self.lattice);
        points.into_iter().map(spot).collect()
    }

    /// Whether a spot is on a pad, and only the bank outside tilts its triangle. No grid can hold
    /// a rim that runs between its samples, so that is no fault. But the area must hold a whole
    /// square of `side` cells nearby, or else nothing would be measured there.
    pub(crate) fn is_on_rim_of_pad(&self, spot: SurfacePoint, side: u32) -> bool {
        let is_on_rim = |pad: &&Region| {
            let is_bank = |corner| {
                let at = self.lattice.position(corner);
                !pad.covers(at) && !self.region.covers(at)
            };
            self.is_on_pad(spot, pad) && spot.corners().into_iter().any(is_bank)
        };
        self.pads.iter().any(is_on_rim) && self.holds_square_near(spot.cell, side)
    }

    fn is_on_pad(&self, spot: SurfacePoint, pad: &Region) -> bool {
        let at = self.metres(spot.point);
        let mut weight = [0.0];
        let lenient = pad.softened(self.lattice.spacing().max_element());
        lenient.weigh_points(&[at.x], at.y, &mut weight);
        weight[0] > ON_PAD
    }

    fn holds_square_near(&self, cell: UVec2, side: u32) -> bool {
        let near = Window::square(cell, 1).grown(RIM_CELLS, self.lattice.samples - side);
        let is_inside = |corner| self.region.covers(self.lattice.position(corner));
        near.samples()
            .any(|square| Window::square(square, side + 1).samples().all(is_inside))
    }

    /// A point just inside a piece, or on it where the area is thinner than that. So an outline
    /// that runs along a triangle's side does not bring in the triangle beyond.
    fn beside(&self, piece: OutlineSide) -> Vec<DVec2> {
        let middle = piece.at(0.5);
        let aside = PROBE * (piece.end - piece.start).perp().normalize_or_zero();
        let mut points = vec![middle + aside, middle - aside];
        points.retain(|&point| self.holds(point));
        if points.is_empty() {
            points.push(middle);
        }
        points
    }

    /// Whether a point is both on the ground and in the area.
    fn holds(&self, point: DVec2) -> bool {
        let on_ground = point.clamp(DVec2::ZERO, self.lattice.cells().as_dvec2());
        point == on_ground && self.region.covers(self.metres(point))
    }

    fn metres(&self, point: DVec2) -> Vec2 {
        (point * self.lattice.spacing().as_dvec2()).as_vec2()
    }
}

/// The middles of the triangles of the four cells around a sample.
fn middles_around(sample: DVec2) -> impl Iterator<Item = DVec2> {
    let cells = [DVec2::ONE, DVec2::Y, DVec2::X, DVec2::ZERO].map(|back| sample - back);
    let middles = |cell: DVec2| [cell + 1.0 / 3.0, cell + 2.0 / 3.0];
    cells.into_iter().flat_map(middles)
}
