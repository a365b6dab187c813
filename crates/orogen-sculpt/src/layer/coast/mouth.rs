//! Where a stream meets a beach: its delta, and its channels through the sand.

use std::f32::consts::PI;

use glam::Vec2;
use orogen_core::{Heights, Lattice, Rect};
use orogen_mask::{Waters, fade};
use serde::{Deserialize, Serialize};

/// A delta stands out by so many of its stream's widths, and by at most so many beaches' widths.
const DELTA_BY_WIDTH: f32 = 4.0;
const DELTA_BY_BEACH: f32 = 2.5;
/// A channel is sought for so many steps of half a width.
const MOST_STEPS: u16 = 400;
/// A stream splits if it has at least so many widths of sand to cross.
const SPLITTING: f32 = 5.0;
/// Where its side channels end, as a share of that way, and their share of its width.
const SPREAD: f32 = 0.75;
const SIDE_WIDTH: f32 = 0.65;
/// A channel ends so many times as wide as it begins.
const FLARE: f32 = 2.2;
/// The metres of water in its middle, and the grade of its banks.
const DEPTH: f32 = 1.3;
const BANK_GRADE: f32 = 0.25;
/// The metres of bank that are cut.
const BANK_REACH: f32 = 16.0;

/// The end of a stream in the sea.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Mouth {
    at: Vec2,
    width: f32,
}

/// The way from a mouth to the new shore.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Outlet {
    start: Vec2,
    way: Vec2,
    width: f32,
}

impl Mouth {
    pub(super) fn of_streams(waters: &Waters, sea_level: f32) -> Vec<Self> {
        let ends = waters
            .streams()
            .iter()
            .filter_map(|stream| stream.stations.last());
        let in_the_sea = ends.filter(|end| end.level <= sea_level);
        in_the_sea
            .map(|end| Self {
                at: end.at,
                width: end.width,
            })
            .collect()
    }

    /// Widens the beach before it, unless cliffs have taken the ground on which it lay. `sand` and
    /// `rock` are distances inland, `spacing` apart.
    pub(super) fn add_delta(&self, sand: &mut Heights, rock: &Heights, spacing: Vec2, beach: f32) {
        if rock.interpolate(self.at / spacing) < -beach {
            return;
        }
        let bulge = (DELTA_BY_WIDTH * self.width).min(DELTA_BY_BEACH * beach);
        let radius = 2.5 * (bulge + beach);
        let whole = sand.window();
        let lattice = Lattice {
            size: (whole.end - 1).as_vec2() * spacing,
            samples: whole.end,
        };
        for at in lattice
            .window(Rect::around([self.at]).grown(radius))
            .samples()
        {
            let weight = fade(lattice.position(at).distance(self.at), radius);
            sand.values_mut()[whole.index(at)] += 1.6 * bulge * weight;
        }
    }

    /// Its way out through the `sand`, if that has buried it.
    pub(super) fn outlet(&self, sand: &Heights, spacing: Vec2) -> Option<Outlet> {
        let inland = |at: Vec2| sand.interpolate(at / spacing);
        if inland(self.at) <= 0.0 {
            return None;
        }
        let probe = inland(self.at).max(spacing.max_element());
        let fall = |way: Vec2| inland(self.at - probe * way) - inland(self.at + probe * way);
        let seaward = Vec2::new(fall(Vec2::X), fall(Vec2::Y)).try_normalize()?;
        let mut ways = (1..=MOST_STEPS).map(|steps| f32::from(steps) * self.width / 2.0 * seaward);
        Some(Outlet {
            start: self.at,
            way: ways.find(|&way| inland(self.at + way) < -self.width)?,
            width: self.width,
        })
    }
}

impl Outlet {
    pub(super) fn bounds(&self) -> Rect {
        Rect::around([self.start]).grown(2.0 * self.way.length() + FLARE * self.width + BANK_REACH)
    }

    /// The height over the sea to which its channels cut the sand at a point.
    pub(super) fn bed(&self, at: Vec2) -> f32 {
        if !self.bounds().contains(at) {
            return f32::INFINITY;
        }
        let length = self.way.length();
        let along = (at - self.start).dot(self.way) / length;
        let across = self.way.perp_dot(at - self.start) / length;
        let share = (along / length).clamp(0.0, 1.3);
        let channel = |spread: f32, width: f32| {
            let bend = 0.06 * share.min(1.0) * libm::sinf(2.5 * PI * share + 3.0 * spread);
            let middle = length * (spread * share * share.sqrt() + bend);
            let distance = Vec2::new(across - middle, along - share * length).length();
            let half_width = width * (1.0 + (FLARE - 1.0) * share * share) / 2.0;
            let within = distance / half_width;
            if within < 1.0 {
                DEPTH * (within * within - 1.0)
            } else {
                BANK_GRADE * (distance - half_width)
            }
        };
        let main = channel(0.0, self.width);
        if length < SPLITTING * self.width {
            return main;
        }
        let sides = [-SPREAD, 0.8 * SPREAD].map(|spread| channel(spread, SIDE_WIDTH * self.width));
        main.min(sides[0]).min(sides[1])
    }
}
