//! An area's outline, cut into pieces that each lie on one triangle of the ground.
//!
//! Points are in cells here, so that the triangles' sides lie where x, z or x + z is whole.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, Vec2};
use orogen_core::{Index, Lattice, Rect, Window};
use orogen_mask::Area;

/// The cells by which rounding, or a circle's chords, may move an outline.
const TOLERANCE: f64 = 0.002;

/// The most chords of a circle.
const MOST_CHORDS: f64 = 65_536.0;

/// The sides of an area.
pub(crate) struct AreaOutline {
    sides: Vec<OutlineSide>,
    index: Index<usize>,
}

/// A straight part of an outline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutlineSide {
    pub(crate) start: DVec2,
    pub(crate) end: DVec2,
}

impl AreaOutline {
    pub(crate) fn new(area: &Area, lattice: Lattice) -> Self {
        let spacing = lattice.spacing().as_dvec2();
        let corners = match area {
            Area::Circle(_) => chords(Rect::around(area.outline()), spacing.min_element()),
            Area::Rectangle(_) | Area::Polygon(_) => {
                area.outline().into_iter().map(Vec2::as_dvec2).collect()
            }
        };
        let mut sides = Vec::new();
        for (&start, &end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            sides.push(OutlineSide {
                start: start / spacing,
                end: end / spacing,
            });
        }
        let around = |side: &OutlineSide| Rect::around([side.start.as_vec2(), side.end.as_vec2()]);
        Self {
            index: Index::new(sides.iter().map(around).zip(0..)),
            sides,
        }
    }

    /// The pieces on these cells.
    pub(crate) fn pieces(&self, cells: Window) -> Vec<OutlineSide> {
        let rect = Rect::around([cells.start.as_vec2(), cells.end.as_vec2()]);
        let mut pieces = Vec::new();
        for side in self.index.meeting(rect.grown(1.0)) {
            if let Some(side) = self.sides[side].snapped().clipped(cells) {
                side.cut_into(&mut pieces);
            }
        }
        pieces
    }
}

/// Points around the circle that fills `square`, close enough for cells of this `spacing`.
fn chords(square: Rect, spacing: f64) -> Vec<DVec2> {
    let center = square.center().as_dvec2();
    let radius = f64::from(square.max.x - square.min.x) / 2.0;
    let needed = PI * (radius / (2.0 * TOLERANCE * spacing)).sqrt();
    let count = (needed.clamp(4.0, MOST_CHORDS) as u32).next_power_of_two();
    let corner = |number: u32| {
        let (sine, cosine) = libm::sincos(TAU * f64::from(number) / f64::from(count));
        center + radius * DVec2::new(cosine, sine)
    };
    (0..count).map(corner).collect()
}

impl OutlineSide {
    /// With each end on the line of samples that it misses only by rounding.
    fn snapped(self) -> Self {
        let snap = |point: DVec2| {
            let is_near = (point - point.round()).abs().cmplt(DVec2::splat(TOLERANCE));
            DVec2::select(is_near, point.round(), point)
        };
        Self {
            start: snap(self.start),
            end: snap(self.end),
        }
    }

    /// The part that lies on `cells`.
    fn clipped(self, cells: Window) -> Option<Self> {
        let min = cells.start.as_dvec2();
        let max = cells.end.as_dvec2();
        let run = self.end - self.start;
        let mut first: f64 = 0.0;
        let mut last: f64 = 1.0;
        for axis in 0..2 {
            if run[axis] != 0.0 {
                let at_min = (min[axis] - self.start[axis]) / run[axis];
                let at_max = (max[axis] - self.start[axis]) / run[axis];
                first = first.max(at_min.min(at_max));
                last = last.min(at_min.max(at_max));
            } else if !(min[axis]..=max[axis]).contains(&self.start[axis]) {
                return None;
            }
        }
        (first <= last).then(|| Self {
            start: self.at(first).clamp(min, max),
            end: self.at(last).clamp(min, max),
        })
    }

    /// Cuts it wherever it crosses a triangle's side.
    fn cut_into(self, pieces: &mut Vec<Self>) {
        let mut shares = vec![0.0, 1.0];
        for across in [DVec2::X, DVec2::Y, DVec2::ONE] {
            let from = self.start.dot(across);
            let to = self.end.dot(across);
            let first_line = from.min(to).floor() as u32 + 1;
            for line in first_line..from.max(to).ceil() as u32 {
                shares.push((f64::from(line) - from) / (to - from));
            }
        }
        shares.sort_unstable_by(f64::total_cmp);
        shares.dedup();
        for &[first, last] in shares.array_windows() {
            pieces.push(Self {
                start: self.at(first),
                end: self.at(last),
            });
        }
    }

    /// The point at a share of its length.
    pub(crate) fn at(self, share: f64) -> DVec2 {
        self.start + share * (self.end - self.start)
    }
}
