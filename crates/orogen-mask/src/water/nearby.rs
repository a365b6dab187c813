//! The water on one piece of ground.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_work::Bulk;
use serde::Serialize;

use super::body::{Lake, Station};
use crate::blend::mix;
use crate::segment::Segment;

/// In samples: how far past its edge water is still found where the ground lies below it, and how
/// far its level is known, so that the waterline can be placed between two samples.
const SPILL: f32 = 0.75;
const APRON: f32 = 2.25;

/// All the water that can reach a piece of ground.
#[derive(Debug, Serialize)]
pub struct NearbyWater {
    pub(super) sea_level: Option<f32>,
    pub(super) lakes: Vec<Arc<Lake>>,
    pub(super) segments: Bulk<[Station; 2]>,
}

/// The top of the water at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaterSurface {
    /// Its height. The point is dry if the ground lies higher.
    pub level: f32,
    /// The way that it runs, as a unit vector, or zero where it stands still.
    pub flow: Vec2,
}

/// The water at or beside a sample of the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaterSample {
    /// The nearest surface.
    pub surface: WaterSurface,
    /// Metres, positive under water and negative on land, which pass through 0 at the waterline.
    pub wetness: f32,
}

/// A lake or a stream, as seen from a point.
#[derive(Clone, Copy)]
struct Sighting {
    surface: WaterSurface,
    /// The metres from its edge, negative within it.
    outside: f32,
}

/// Updates a row's sightings, given the x of each and the z of all.
type SeeRow<'a> = &'a dyn Fn(&mut [Sighting], &[f32], f32);

const NOTHING: Sighting = Sighting {
    surface: WaterSurface::still(f32::MIN),
    outside: f32::INFINITY,
};

impl WaterSurface {
    const fn still(level: f32) -> Self {
        Self {
            level,
            flow: Vec2::ZERO,
        }
    }
}

impl NearbyWater {
    /// The surface of the lake or the stream that a point lies in, or else that of the sea.
    pub fn surface(&self, at: Vec2) -> Option<WaterSurface> {
        let mut nearest = NOTHING;
        for &ends in self.segments.iter() {
            nearest.consider(Sighting::of_stream(ends, at));
        }
        for lake in &self.lakes {
            nearest.consider_lake(lake, at);
        }
        if nearest.outside <= 0.0 {
            return Some(self.above_the_sea(nearest.surface));
        }
        self.sea_level.map(WaterSurface::still)
    }

    /// The ground whose water [`Self::samples`] reads, for the samples of `rect`.
    pub fn read_for(rect: Rect, spacing: Vec2) -> Rect {
        rect.grown(APRON * spacing.max_element())
    }

    /// Whether there is none, however low the ground lies.
    pub fn is_empty(&self) -> bool {
        self.sea_level.is_none() && self.lakes.is_empty() && self.segments.is_empty()
    }

    /// Whether `window` is sure to have no water, which is much quicker to tell than its samples.
    pub fn leaves_dry(&self, ground: &Heights, window: Window) -> bool {
        let sea_level = self.sea_level.unwrap_or(f32::MIN);
        let is_low = |found, &height: &f32| found | (height < sea_level);
        let is_flooded = |row| ground.row_within(row, window).iter().fold(false, is_low);
        self.lakes.is_empty() && self.segments.is_empty() && !window.rows().any(is_flooded)
    }

    /// The water at each sample of `window`, first row first.
    pub fn samples(&self, ground: &Heights, window: Window, lattice: Lattice) -> Vec<WaterSample> {
        self.map_samples(ground, window, lattice, |sample| sample)
    }

    /// Some `value` of each of [`Self::samples`].
    #[inline]
    pub fn map_samples<T>(
        &self,
        ground: &Heights,
        window: Window,
        lattice: Lattice,
        value: impl Fn(WaterSample) -> T,
    ) -> Vec<T> {
        let mut values = Vec::with_capacity(window.area());
        for row in window.rows() {
            let heights = ground.row_within(row, window).iter();
            values.extend(heights.map(|&height| value(self.sea_over(height))));
        }
        let Some(inland) = self.inland_waters_in(window, lattice) else {
            return values;
        };
        let spacing = lattice.spacing().max_element();
        let sightings = self.sightings(inland, lattice);
        for (row, sightings) in inland.rows().zip(sightings.chunks(inland.width())) {
            let values = &mut values[window.index(inland.start.with_y(row))..];
            let heights = ground.row_within(row, inland);
            for ((out, &height), &nearest) in values.iter_mut().zip(heights).zip(sightings) {
                if nearest.outside <= APRON * spacing {
                    *out = value(self.sample(nearest, height, spacing));
                }
            }
        }
        values
    }

    /// The part of `window` in which a lake or a stream can be sighted.
    fn inland_waters_in(&self, window: Window, lattice: Lattice) -> Option<Window> {
        let apron = APRON * lattice.spacing().max_element();
        let streams = self.segments.iter();
        let streams = streams.map(|&ends| Station::cover(ends).grown(apron));
        let rects = streams.chain(self.lakes.iter().map(|lake| lake.bounds()));
        let parts = rects.filter_map(|rect| lattice.window(rect).intersection(window));
        parts.reduce(Window::union)
    }

    fn sightings(&self, window: Window, lattice: Lattice) -> Vec<Sighting> {
        let apron = APRON * lattice.spacing().max_element();
        let (xs, zs) = lattice.axes(window);
        let mut sightings = vec![NOTHING; window.area()];
        let mut look = |rect: Rect, see: SeeRow| {
            let Some(part) = lattice.window(rect).intersection(window) else {
                return;
            };
            let xs = &xs[(part.start.x - window.start.x) as usize..][..part.width()];
            for row in part.rows() {
                let sightings = &mut sightings[window.index(part.start.with_y(row))..];
                see(sightings, xs, zs[(row - window.start.y) as usize]);
            }
        };
        for &ends in self.segments.iter() {
            look(Station::cover(ends).grown(apron), &|sightings, xs, z| {
                for (sighting, &x) in sightings.iter_mut().zip(xs) {
                    sighting.consider(Sighting::of_stream(ends, Vec2::new(x, z)));
                }
            });
        }
        for lake in &self.lakes {
            look(lake.bounds(), &|sightings, xs, z| {
                for (sighting, &x) in sightings.iter_mut().zip(xs) {
                    sighting.consider_lake(lake, Vec2::new(x, z));
                }
            });
        }
        sightings
    }

    #[inline]
    fn sea_over(&self, height: f32) -> WaterSample {
        let sea_level = self.sea_level.unwrap_or(f32::MIN);
        WaterSample {
            surface: WaterSurface::still(sea_level),
            wetness: sea_level - height,
        }
    }

    #[inline]
    fn sample(&self, nearest: Sighting, height: f32, spacing: f32) -> WaterSample {
        let sea = self.sea_over(height);
        let surface = self.above_the_sea(nearest.surface);
        let wetness = (surface.level - height).min(SPILL * spacing - nearest.outside);
        if wetness > 0.0 || wetness >= sea.wetness {
            WaterSample { surface, wetness }
        } else {
            sea
        }
    }

    fn above_the_sea(&self, surface: WaterSurface) -> WaterSurface {
        WaterSurface {
            level: surface.level.max(self.sea_level.unwrap_or(f32::MIN)),
            ..surface
        }
    }
}

impl Sighting {
    #[inline]
    fn of_stream([start, end]: [Station; 2], at: Vec2) -> Self {
        let (share, distance) = Segment([start.at, end.at]).nearest(at);
        Self {
            surface: WaterSurface {
                level: mix(start.level, end.level, share),
                flow: (end.at - start.at).normalize_or_zero(),
            },
            outside: distance - mix(start.width, end.width, share) / 2.0,
        }
    }

    #[inline]
    fn consider(&mut self, other: Self) {
        if other.outside < self.outside {
            *self = other;
        }
    }

    /// Within its shore a lake is level, whatever runs into it.
    #[inline]
    fn consider_lake(&mut self, lake: &Lake, at: Vec2) {
        let outside = lake.outside(at);
        if outside <= 0.0 || outside < self.outside {
            self.surface = WaterSurface::still(lake.level);
            self.outside = self.outside.min(outside);
        }
    }
}
