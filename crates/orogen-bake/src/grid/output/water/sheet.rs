//! The water over a block of the ground, cell by cell.
//!
//! It has the ground's own triangles, clipped just past the waterline. A vertex depends on nothing
//! but the one or two samples that it lies between, so blocks and tiles meet exactly.

use glam::{DVec2, UVec2, Vec2};
use orogen_core::{Heights, Lattice, Window};
use orogen_mask::{NearbyWater, WaterSample, mix};

use super::vertex::{Attributes, Vertex};

const TUCK: f32 = WaterSample::TUCK;
/// A clipped vertex keeps this share of a side from both its ends, so no triangle collapses.
const CLEARANCE: f32 = 0.02;

pub(super) struct Sheet<'a> {
    pub(super) window: Window,
    /// `window` and its neighbours.
    pub(super) read: Window,
    /// One for each sample of `read`.
    pub(super) samples: Vec<WaterSample>,
    pub(super) ground: &'a Heights,
    pub(super) lattice: Lattice,
    /// The metres along a cell's longer side.
    pub(super) cell: f32,
}

impl<'a> Sheet<'a> {
    /// The samples around its window that a sheet reads.
    pub(super) const MARGIN: u32 = 1;

    pub(super) fn new(
        water: &NearbyWater,
        ground: &'a Heights,
        window: Window,
        lattice: Lattice,
    ) -> Self {
        let read = window.grown(Self::MARGIN, lattice.samples);
        Self {
            window,
            read,
            samples: water.samples(ground, read, lattice),
            ground,
            lattice,
            cell: lattice.spacing().max_element(),
        }
    }

    #[inline]
    pub(super) fn sample(&self, at: UVec2) -> WaterSample {
        self.samples[self.read.index(at)]
    }

    #[inline]
    pub(super) fn covers(&self, at: UVec2) -> bool {
        self.sample(at).wetness > -TUCK
    }

    pub(super) fn covers_any(&self, part: Window) -> bool {
        part.rows().any(|row| {
            let first = self.read.index(part.start.with_y(row));
            let samples = &self.samples[first..][..part.width()];
            samples.iter().any(|sample| sample.wetness > -TUCK)
        })
    }

    #[inline]
    pub(super) fn depth(&self, at: UVec2) -> f32 {
        self.sample(at).surface.level - self.ground.at(at)
    }

    /// The ground at a fractional sample, which keeps its precision far from the origin.
    pub(super) fn ground_at(&self, at: DVec2) -> f32 {
        let cell = at.as_uvec2().min(self.read.end - 2);
        let Vec2 { x, y } = (at - cell.as_dvec2()).as_vec2();
        let [east, south] = [UVec2::X, UVec2::Y].map(|step| self.ground.at(cell + step));
        let (corner, to_east, to_south) = if x + y <= 1.0 {
            (self.ground.at(cell), x, y)
        } else {
            (self.ground.at(cell + 1), 1.0 - y, 1.0 - x)
        };
        corner + to_east * (east - corner) + to_south * (south - corner)
    }

    /// The vertex at a sample, as yet upright and with no speed.
    #[inline]
    pub(super) fn vertex(&self, at: UVec2) -> Vertex {
        let surface = self.sample(at).surface;
        Vertex {
            key: Vertex::key(at, at),
            sample: at,
            at: at.as_dvec2(),
            place: self.lattice.position(at),
            water: Attributes {
                flow: surface.flow,
                ..Attributes::still(surface.level, self.depth(at))
            },
        }
    }

    /// Adds the wet part of the cell whose north-west corner is `first`.
    pub(super) fn add_cell(&self, first: UVec2, triangles: &mut Vec<[Vertex; 3]>) {
        self.wet_polygons(first, |polygon| {
            let fan = polygon[1..].windows(2);
            triangles.extend(fan.map(|ends| [polygon[0], ends[0], ends[1]]));
        });
    }

    /// Visits the wet part of both triangles of the cell whose north-west corner is `first`.
    pub(super) fn wet_polygons(&self, first: UVec2, mut visit: impl FnMut(&[Vertex])) {
        let east = first + UVec2::X;
        let south = first + UVec2::Y;
        for corners in [[first, south, east], [east, south, first + 1]] {
            if corners.iter().all(|&corner| self.covers(corner)) {
                visit(&corners.map(|corner| self.vertex(corner)));
                continue;
            }
            let mut polygon = Vec::new();
            for turn in 0..3 {
                let [from, to] = [corners[turn], corners[(turn + 1) % 3]];
                match (self.covers(from), self.covers(to)) {
                    (true, true) => polygon.push(self.vertex(from)),
                    (true, false) => polygon.extend([self.vertex(from), self.shore(from, to)]),
                    (false, true) => polygon.push(self.shore(to, from)),
                    (false, false) => {}
                }
            }
            if !polygon.is_empty() {
                visit(&polygon);
            }
        }
    }

    /// Where the surface ends between two samples.
    pub(super) fn shore(&self, wet: UVec2, dry: UVec2) -> Vertex {
        let [inner, outer] = [wet, dry].map(|at| self.sample(at));
        let is_sloping = inner.surface.flow != Vec2::ZERO && outer.surface.flow != Vec2::ZERO;
        let outer_level = if is_sloping {
            outer.surface.level
        } else {
            inner.surface.level
        };
        // Where other water or none lies on lower ground, this runs down to it.
        let ground = self.ground.at(dry);
        let outer_level = if outer_level > ground {
            ground - TUCK
        } else {
            outer_level
        };
        let sinking = self.depth(wet) - (outer_level - ground);
        let share = (self.depth(wet) + TUCK) / sinking.max(f32::MIN_POSITIVE);
        let share = share.clamp(CLEARANCE, 1.0 - CLEARANCE);
        let ground = mix(self.ground.at(wet), ground, share);
        let level = mix(inner.surface.level, outer_level, share).min(ground);
        let [from, to] = [wet, dry].map(|at| self.lattice.position(at));
        let step = dry.as_dvec2() - wet.as_dvec2();
        Vertex {
            key: Vertex::key(wet, dry),
            sample: wet,
            at: wet.as_dvec2() + f64::from(share) * step,
            place: from + share * (to - from),
            water: Attributes {
                flow: inner.surface.flow,
                ..Attributes::still(level, level - ground)
            },
        }
    }
}
