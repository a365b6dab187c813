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

    /// The water at each sample of `window`, first row first.
    pub fn samples(&self, ground: &Heights, window: Window, lattice: Lattice) -> Vec<WaterSample> {
        let spacing = lattice.spacing().max_element();
        let sightings = self.sightings(window, lattice);
        let mut samples = Vec::with_capacity(sightings.len());
        for (row, sightings) in window.rows().zip(sightings.chunks(window.width())) {
            for (&height, sighting) in ground.row_within(row, window).iter().zip(sightings) {
                samples.push(self.sample(*sighting, height, spacing));
            }
        }
        samples
    }

    fn sightings(&self, window: Window, lattice: Lattice) -> Vec<Sighting> {
        let apron = APRON * lattice.spacing().max_element();
        let (xs, zs) = lattice.axes(window);
        let points_in = |rect: Rect| {
            let part = lattice.window(rect).intersection(window);
            part.into_iter().flat_map(Window::samples).map(|sample| {
                let local = sample - window.start;
                let at = Vec2::new(xs[local.x as usize], zs[local.y as usize]);
                (window.index(sample), at)
            })
        };
        let mut sightings = vec![NOTHING; window.area()];
        for &ends in self.segments.iter() {
            for (index, at) in points_in(Station::cover(ends).grown(apron)) {
                sightings[index].consider(Sighting::of_stream(ends, at));
            }
        }
        for lake in &self.lakes {
            for (index, at) in points_in(lake.bounds()) {
                sightings[index].consider_lake(lake, at);
            }
        }
        sightings
    }

    #[inline]
    fn sample(&self, nearest: Sighting, height: f32, spacing: f32) -> WaterSample {
        let sea_level = self.sea_level.unwrap_or(f32::MIN);
        let sea = WaterSample {
            surface: WaterSurface::still(sea_level),
            wetness: sea_level - height,
        };
        if nearest.outside > APRON * spacing {
            return sea;
        }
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
