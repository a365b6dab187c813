//! The water over a block of the ground at full resolution, with its normals and its speeds.
//!
//! Both come from the samples around a vertex, also those just past the block, so blocks and tiles
//! agree on them.

use std::collections::HashMap;

use glam::{DVec2, UVec2, Vec2, Vec3};
use orogen_core::{Heights, Lattice, Window};
use orogen_mask::{NearbyWater, Waters};

use super::sheet::Sheet;
use super::speed::{self, speeds};
use super::tolerance::{OVERSTATEMENT, SHALLOWS, excess, simplified, understatement};
use super::vertex::{Attributes, Vertex};

/// The cells along the side of a block.
const SIDE: u32 = 256;
/// A side of a block is so much truer than it need be, since the faces beside it cannot mend it.
const SIDE_STRICTNESS: f32 = 1.5;

pub(super) struct Block<'a> {
    pub(super) window: Window,
    pub(super) sheet: Sheet<'a>,
    /// For each vertex of running water or of a shore, the sum of the faces around it, by their areas.
    normals: HashMap<u64, Vec3>,
    /// One for each sample of `window`.
    speeds: Vec<f32>,
}

/// The samples of each block of a tile. Neighbours share those of a side.
pub(super) fn blocks(tile: Window) -> Vec<Window> {
    let corners = |cells: Window| Window {
        end: cells.end + 1,
        ..cells
    };
    let blocks = tile.cells().blocks(UVec2::splat(SIDE));
    blocks.map(corners).collect()
}

impl<'a> Block<'a> {
    /// The samples around its window that a block reads.
    pub(super) const MARGIN: u32 = speed::RADIUS + Sheet::MARGIN;

    /// The water that a block over `window` depends on.
    pub(super) fn water_for(waters: &Waters, window: Window, lattice: Lattice) -> NearbyWater {
        waters.on(window.grown(Self::MARGIN, lattice.samples), lattice)
    }

    pub(super) fn new(
        water: &NearbyWater,
        ground: &'a Heights,
        window: Window,
        lattice: Lattice,
    ) -> Self {
        let around = window.grown(speed::RADIUS, lattice.samples);
        let sheet = Sheet::new(water, ground, around, lattice);
        Self {
            window,
            normals: normal_sums(&sheet, window.grown(1, lattice.samples).cells()),
            speeds: speeds(&sheet, window),
            sheet,
        }
    }

    /// The vertex at a sample that the water covers.
    #[inline]
    pub(super) fn vertex(&self, at: UVec2) -> Vertex {
        self.shaded(self.sheet.vertex(at))
    }

    /// Gives one of the sheet's vertices its normal and its speed. Open still water stays upright.
    #[inline]
    pub(super) fn shaded(&self, mut vertex: Vertex) -> Vertex {
        if vertex.water.is_running() || vertex.is_on_edge() {
            vertex.water.normal = self.normals[&vertex.key].normalize_or(Vec3::Y);
            vertex.water.speed = self.speeds[self.window.index(vertex.sample)];
        }
        vertex
    }

    /// The largest error of what is `drawn` at or beside a `sample`, as a multiple of what is allowed.
    #[inline]
    pub(super) fn excess(&self, drawn: &Attributes, exact: &Attributes, sample: UVec2) -> f32 {
        let ground = exact.level - exact.depth;
        let is_hidden = drawn.level.max(exact.level) < ground && drawn.depth < 0.0;
        let excess = if is_hidden {
            0.0
        } else {
            excess(drawn, exact, self.sheet.cell)
        };
        let overstated = (drawn.depth - exact.depth) / OVERSTATEMENT;
        let is_shallow = |at| !self.sheet.covers(at) || self.sheet.depth(at) < SHALLOWS;
        let around = Window::square(sample, 1).grown(1, self.sheet.lattice.samples);
        let understated = understatement(drawn, exact);
        let counts = |other: f32| other > excess.max(1.0 / SIDE_STRICTNESS);
        if counts(overstated) && around.samples().any(is_shallow) {
            overstated
        } else if counts(understated) && around.samples().all(is_shallow) {
            understated
        } else {
            excess
        }
    }

    /// A vertex at a fractional sample, with about the given `water` and the depth that it has there.
    pub(super) fn vertex_between(&self, key: u64, at: DVec2, water: &Attributes) -> Vertex {
        let lattice = self.sheet.lattice;
        Vertex {
            key,
            sample: at.as_uvec2(),
            at,
            place: (at * lattice.size.as_dvec2() / lattice.cells().as_dvec2()).as_vec2(),
            water: Attributes {
                depth: water.level - self.sheet.ground_at(at),
                flow: water.flow.normalize_or_zero(),
                normal: water.normal.normalize_or(Vec3::Y),
                ..*water
            },
        }
    }

    /// The ends of the wet part of the line between two neighbouring samples, in their order.
    pub(super) fn wet_part(&self, [from, to]: [UVec2; 2]) -> Option<[Vertex; 2]> {
        let shore = |wet, dry| self.shaded(self.sheet.shore(wet, dry));
        match (self.sheet.covers(from), self.sheet.covers(to)) {
            (true, true) => Some([self.vertex(from), self.vertex(to)]),
            (true, false) => Some([self.vertex(from), shore(from, to)]),
            (false, true) => Some([shore(to, from), self.vertex(to)]),
            (false, false) => None,
        }
    }

    /// The vertices that the mesh has along each wet stretch of a `side`, which is a row or a
    /// column. They depend on nothing but the water along it, so its two blocks agree.
    pub(super) fn stretches(&self, side: Window) -> Vec<Vec<Vertex>> {
        let samples: Vec<UVec2> = side.samples().collect();
        let mut stretches: Vec<Vec<Vertex>> = Vec::new();
        for pair in samples.windows(2) {
            let Some([from, to]) = self.wet_part([pair[0], pair[1]]) else {
                continue;
            };
            match stretches.last_mut() {
                Some(stretch) if !from.is_on_edge() => stretch.push(to),
                _ => stretches.push(vec![from, to]),
            }
        }
        let excess = |vertex: &Vertex, [from, to]: [&Vertex; 2]| {
            let share = vertex.at.distance(from.at) / to.at.distance(from.at);
            let drawn = from.water.towards(&to.water, share);
            SIDE_STRICTNESS * self.excess(&drawn, &vertex.water, vertex.sample)
        };
        let kept = |stretch: &Vec<Vertex>| simplified(stretch, excess);
        stretches.iter().map(kept).collect()
    }
}

/// A clipped triangle counts as a whole, since the mesh may cut it along either diagonal.
fn normal_sums(sheet: &Sheet, cells: Window) -> HashMap<u64, Vec3> {
    let mut sums = HashMap::new();
    let mut add = |polygon: &[Vertex]| {
        let spoke = |vertex: &Vertex| vertex.position() - polygon[0].position();
        let fan = polygon[1..].windows(2);
        let normal: Vec3 = fan.map(|ends| spoke(&ends[0]).cross(spoke(&ends[1]))).sum();
        for vertex in polygon {
            *sums.entry(vertex.key).or_default() += normal;
        }
    };
    for cell in cells.samples() {
        let corners = [cell, cell + UVec2::X, cell + UVec2::Y, cell + 1];
        let is_dry = |&at: &UVec2| !sheet.covers(at);
        let is_still =
            |&at: &UVec2| sheet.covers(at) && sheet.sample(at).surface.flow == Vec2::ZERO;
        if !corners.iter().all(is_dry) && !corners.iter().all(is_still) {
            sheet.wet_polygons(cell, &mut add);
        }
    }
    sums
}
