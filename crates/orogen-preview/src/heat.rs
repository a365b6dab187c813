//! A map of how far the ground moved, north up: red where it rose, and blue where it sank.

use glam::{UVec2, Vec2, Vec3};
use orogen_bake::diff::{Diff, Heat};
use orogen_core::Window;

use crate::canvas::{Canvas, label_size};

const STILL: Vec3 = Vec3::splat(0.55);
/// The colours of the least change, of a middling one and of the largest.
const RAISED: [Vec3; 3] = [
    Vec3::new(1.0, 0.9, 0.7),
    Vec3::new(0.95, 0.25, 0.04),
    Vec3::new(0.3, 0.0, 0.01),
];
const LOWERED: [Vec3; 3] = [
    Vec3::new(0.75, 0.9, 1.0),
    Vec3::new(0.06, 0.35, 0.8),
    Vec3::new(0.0, 0.02, 0.2),
];
const RING_RADIUS: f32 = 14.0;
const RING_STROKE: f32 = 2.0;
const LEGEND_GROUND: Vec3 = Vec3::splat(0.02);
const LEGEND_HEIGHT: u32 = 12;

/// The map, stretched to `size`, with a ring around the largest change and a legend below.
pub(crate) fn draw(heat: &Heat, diff: &Diff, size: UVec2) -> Canvas {
    let cells = heat.changes.window().size();
    let to_pixel = |cell: UVec2| (cell.as_vec2() + 0.5) * size.as_vec2() / cells.as_vec2();
    let ring = diff.at.map(|at| to_pixel(heat.cell(Vec2::from(at))));
    let legend = UVec2::new(0, LEGEND_HEIGHT + label_size("m", 2).y);
    let mut canvas = Canvas::from_fn(size + legend, |pixel| {
        if pixel.y >= size.y {
            return LEGEND_GROUND;
        }
        ring.and_then(|center| ring_color(center.distance(pixel.as_vec2())))
            .unwrap_or_else(|| color(largest_under(heat, pixel, size), diff.largest))
    });
    if diff.largest > 0.0 {
        draw_legend(&mut canvas, diff.largest);
    }
    canvas
}

/// The ring is black inside and white outside, so that it shows on any colour.
fn ring_color(distance: f32) -> Option<Vec3> {
    let outward = distance - RING_RADIUS;
    let color = if outward < 0.0 { Vec3::ZERO } else { Vec3::ONE };
    (outward.abs() < RING_STROKE).then_some(color)
}

/// The largest change among the cells that a pixel touches, so that none is lost.
fn largest_under(heat: &Heat, pixel: UVec2, size: UVec2) -> f32 {
    let cells = heat.changes.window().size();
    let start = pixel * cells / size;
    let end = ((pixel + 1) * cells / size).max(start + 1);
    let changes = Window { start, end }
        .samples()
        .map(|cell| heat.changes.at(cell));
    changes
        .max_by(|one, other| one.abs().total_cmp(&other.abs()))
        .unwrap_or(0.0)
}

fn color(change: f32, largest: f32) -> Vec3 {
    if change == 0.0 {
        return STILL;
    }
    let [least, middling, most] = if change > 0.0 { RAISED } else { LOWERED };
    // The root lets small changes show beside a large one.
    let strength = (change.abs() / largest).sqrt();
    if strength < 0.5 {
        least.lerp(middling, 2.0 * strength)
    } else {
        middling.lerp(most, 2.0 * strength - 1.0)
    }
}

/// A bar of the colours along the bottom, with its ends named.
fn draw_legend(canvas: &mut Canvas, largest: f32) {
    let size = canvas.size;
    let top = size.y.saturating_sub(LEGEND_HEIGHT);
    for pixel in Window::new(0..size.x, top..size.y).samples() {
        let along = 2.0 * (pixel.x as f32 + 0.5) / size.x as f32 - 1.0;
        canvas.paint(pixel, |_| color(along * largest, largest));
    }
    let sunk = format!("-{largest:.2} m");
    let risen = format!("+{largest:.2} m");
    let label = label_size(&risen, 2);
    let row = top.saturating_sub(label.y);
    canvas.label(&sunk, UVec2::new(0, row), 2);
    canvas.label(&risen, UVec2::new(size.x.saturating_sub(label.x), row), 2);
}
