//! A profile with its control points, over a grid of metres.

use glam::{UVec2, Vec2, Vec3};
use orogen_core::{Rect, Window};

use crate::canvas::{Canvas, label_size, round_step};

const SKY: Vec3 = Vec3::new(0.78, 0.85, 0.92);
const GROUND: Vec3 = Vec3::new(0.36, 0.27, 0.17);
const LINE: Vec3 = Vec3::new(0.04, 0.13, 0.02);
const POINT: Vec3 = Vec3::new(0.9, 0.12, 0.02);
/// A plot of fewer pixels across has no room for numbers on its axes.
const NARROWEST_NUMBERED: u32 = 1200;

pub(crate) fn draw(surface: &[Vec2], control: &[Vec2], floor: f32, width: u32) -> Canvas {
    let points = surface.iter().chain(control).copied();
    let bounds = Rect::around(points.chain([surface[0].with_y(floor)]));
    let axes = Axes::fitting(bounds, UVec2::new(width, width / 2));

    let mut canvas = Canvas::from_fn(axes.size, |pixel| {
        let at = axes.to_world(pixel.as_vec2());
        let color = color_at(at, surface, floor, &axes);
        if axes.is_ruled(at) {
            color * 0.8
        } else {
            color
        }
    });
    for &point in control {
        draw_dot(&mut canvas, axes.to_pixel(point));
    }
    if width >= NARROWEST_NUMBERED {
        number_axis(&mut canvas, &axes, 0);
        number_axis(&mut canvas, &axes, 1);
    }
    canvas
}

/// How metres map to pixels.
struct Axes {
    /// What is plotted, in metres.
    bounds: Rect,
    /// The picture's pixels.
    size: UVec2,
    /// The metres in a pixel. Pixels count downwards, so `y` is negative.
    scale: Vec2,
    /// The metres between ruled lines.
    steps: Vec2,
}

impl Axes {
    /// Both have one scale, unless that would leave the ground less than a third of the height.
    fn fitting(bounds: Rect, size: UVec2) -> Self {
        let extent = (bounds.max - bounds.min).max(Vec2::splat(1e-3));
        let tightest = extent / (size.as_vec2() * Vec2::new(0.9, 0.8));
        let common = tightest.max_element();
        let scale = Vec2::new(common, -common.min(3.0 * tightest.y));
        let steps = (scale.abs() * size.as_vec2()).map(|span| round_step(span, 10.0));
        Self {
            bounds,
            size,
            scale,
            steps,
        }
    }

    fn center(&self) -> Vec2 {
        self.bounds.min.midpoint(self.bounds.max)
    }

    fn to_world(&self, pixel: Vec2) -> Vec2 {
        self.center() + (pixel - self.size.as_vec2() / 2.0) * self.scale
    }

    fn to_pixel(&self, at: Vec2) -> Vec2 {
        (at - self.center()) / self.scale + self.size.as_vec2() / 2.0
    }

    fn is_ruled(&self, at: Vec2) -> bool {
        let nearest_lines = (at / self.steps).round() * self.steps;
        let pixels_off = (at - nearest_lines) / self.scale;
        pixels_off.abs().min_element() < 1.0
    }
}

fn color_at(at: Vec2, surface: &[Vec2], floor: f32, axes: &Axes) -> Vec3 {
    let is_beside = !(axes.bounds.min.x..=axes.bounds.max.x).contains(&at.x);
    if is_beside || at.y < floor {
        return SKY;
    }
    let segment = surface[1..surface.len() - 1].partition_point(|point| point.x < at.x);
    let from = surface[segment];
    let to = surface[segment + 1];
    let along = (axes.to_pixel(to) - axes.to_pixel(from)).normalize_or(Vec2::X);
    let pixels_below = along.perp_dot(axes.to_pixel(at) - axes.to_pixel(from));

    // The line through a steep segment must end where the segment does.
    let reach = (from.y - to.y).abs() / 2.0 - 6.0 * axes.scale.y;
    let is_level_with_segment = (at.y - from.y.midpoint(to.y)).abs() < reach;
    if pixels_below.abs() < 3.0 && is_level_with_segment {
        LINE
    } else if pixels_below > 0.0 {
        GROUND
    } else {
        SKY
    }
}

fn draw_dot(canvas: &mut Canvas, center: Vec2) {
    let around = Window {
        start: (center - 9.0).as_uvec2(),
        end: (center + 10.0).as_uvec2(),
    };
    for at in around.samples() {
        if at.as_vec2().distance(center) < 8.0 {
            canvas.paint(at, |_| POINT);
        }
    }
}

/// Labels the ruled lines along the bottom for axis 0, and along the left for axis 1.
fn number_axis(canvas: &mut Canvas, axes: &Axes, axis: usize) {
    let scale = 2 * (axes.size.x / 2000 + 1);
    let step = axes.steps[axis];
    let decimals = if step < 1.0 { 3 } else { 0 };
    let first = (axes.bounds.min[axis] / step).ceil() as i64;
    let last = (axes.bounds.max[axis] / step).floor() as i64;
    for line in first..=last {
        let value = line as f32 * step;
        let text = format!("{value:.decimals$}");
        let bottom = axes.size.y - label_size(&text, scale).y;
        let mut corner = Vec2::new(0.0, bottom as f32);
        corner[axis] = axes.to_pixel(Vec2::splat(value))[axis];
        canvas.label(&text, corner.as_uvec2(), scale);
    }
}
