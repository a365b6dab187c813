//! A coarse survey of the ground that a route may cross.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Rect, Window};
use orogen_mask::Segment;
use orogen_stage::GroundView;
use orogen_work::{Cancel, Cancelled};
use serde::Serialize;

/// The most points along the grid's side.
const MOST_POINTS: f32 = 1024.0;
/// The metres of level road that are worth a metre in a stream, and in the sea.
const STREAM_TOLL: f32 = 4.0;
const SEA_TOLL: f32 = 30.0;

/// What is in a road's way.
#[derive(Debug, Default, Serialize)]
pub(super) struct Barriers {
    /// The outlines of lakes and pads.
    pub(super) outlines: Vec<Vec<Vec2>>,
    /// Pieces of streams and rivers, with their widths.
    pub(super) streams: Vec<(Segment, f32)>,
    pub(super) sea_level: Option<f32>,
}

/// Evenly spaced points over a rectangle.
pub(super) struct CostGrid {
    corner: Vec2,
    spacing: f32,
    heights: Heights,
    /// The metres to the nearest outline, as far as they matter. Negative within one.
    clearances: Heights,
    /// What a metre costs for being in water.
    tolls: Heights,
}

impl CostGrid {
    /// Measures `area` at points about `spacing` apart.
    pub(super) fn survey(
        ground: &GroundView,
        area: Rect,
        spacing: f32,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let extent = area.max - area.min;
        let spacing = spacing.max(extent.max_element() / MOST_POINTS);
        let points = Window::whole((extent / spacing).as_uvec2() + 2);
        let mut grid = Self {
            corner: area.min,
            spacing,
            heights: Heights::filled(points, 0.0),
            clearances: Heights::filled(points, f32::from(u16::MAX)),
            tolls: Heights::filled(points, 0.0),
        };
        let lattice = ground.lattice();
        let surveyed = lattice.window(area);
        let rows = ground.band_rows() as f32 * lattice.spacing().y / spacing;
        for band in points.bands((rows as u32).max(1)) {
            let ends = [band.start, band.end - 1].map(|point| grid.position(point).min(area.max));
            let window = lattice.window(Rect::around(ends)).intersection(surveyed);
            let heights = ground.heights(window.unwrap_or(surveyed), cancel)?;
            let height = |point| heights.interpolate(grid.position(point) / lattice.spacing());
            let measured = Heights::from_fn(band, height);
            grid.heights.paste(&measured);
        }
        Ok(grid)
    }

    /// Draws the obstacles in, for a road that minds what is within `reach` of its centre line.
    pub(super) fn mark(
        &mut self,
        obstacles: &Barriers,
        reach: f32,
        cancel: Cancel,
    ) -> Result<(), Cancelled> {
        self.clearances.values_mut().fill(reach);
        for outline in &obstacles.outlines {
            cancel.check()?;
            self.mark_outline(outline, reach);
        }
        for &(segment, width) in &obstacles.streams {
            cancel.check()?;
            let wet = (width + reach) / 2.0;
            for point in self.points_in(segment.surroundings(wet)).samples() {
                if segment.distance(self.position(point)) <= wet {
                    let index = self.tolls.window().index(point);
                    self.tolls.values_mut()[index] = STREAM_TOLL;
                }
            }
        }
        if let Some(sea) = obstacles.sea_level {
            let tolls = self.tolls.values_mut().iter_mut();
            for (toll, &height) in tolls.zip(self.heights.values()) {
                if height < sea + 0.5 {
                    *toll = SEA_TOLL;
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn height(&self, at: Vec2) -> f32 {
        self.heights.interpolate((at - self.corner) / self.spacing)
    }

    #[inline]
    pub(super) fn clearance(&self, at: Vec2) -> f32 {
        self.clearances
            .interpolate((at - self.corner) / self.spacing)
    }

    #[inline]
    pub(super) fn toll(&self, at: Vec2) -> f32 {
        let nearest = ((at - self.corner) / self.spacing + 0.5).as_uvec2();
        self.tolls.at(nearest.min(self.tolls.window().end - 1))
    }

    fn mark_outline(&mut self, outline: &[Vec2], reach: f32) {
        let whole = self.clearances.window();
        for side in sides(outline) {
            for point in self.points_in(side.surroundings(reach)).samples() {
                let distance = side.distance(self.position(point));
                let clearance = &mut self.clearances.values_mut()[whole.index(point)];
                if *clearance > 0.0 {
                    *clearance = clearance.min(distance);
                }
            }
        }
        let around = self.points_in(Rect::around(outline.iter().copied()));
        for point in around.samples() {
            if encloses(outline, self.position(point)) {
                let clearance = &mut self.clearances.values_mut()[whole.index(point)];
                *clearance = -clearance.abs();
            }
        }
    }

    fn position(&self, point: UVec2) -> Vec2 {
        self.corner + point.as_vec2() * self.spacing
    }

    fn points_in(&self, rect: Rect) -> Window {
        let end = self.heights.window().end;
        let point = |at: Vec2| {
            ((at - self.corner) / self.spacing)
                .ceil()
                .as_uvec2()
                .min(end)
        };
        Window {
            start: point(rect.min),
            end: point(rect.max),
        }
    }
}

/// Whether a point lies within an outline, or on it.
pub(super) fn touches(outline: &[Vec2], at: Vec2) -> bool {
    encloses(outline, at) || sides(outline).any(|side| side.distance(at) < 0.5)
}

fn encloses(outline: &[Vec2], at: Vec2) -> bool {
    let is_to_the_east = |&Segment([a, b]): &Segment| {
        (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    sides(outline).filter(is_to_the_east).count() % 2 == 1
}

fn sides(outline: &[Vec2]) -> impl Iterator<Item = Segment> {
    let next = outline.iter().cycle().skip(1);
    outline.iter().zip(next).map(|(&a, &b)| Segment([a, b]))
}
