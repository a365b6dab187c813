//! A profile with its control points, over a grid of metres.

use glam::{UVec2, Vec2, Vec3};
use orogen_core::{Rect, Window};

use crate::canvas::{Canvas, round_step};

const SKY: Vec3 = Vec3::new(0.78, 0.85, 0.92);
const GROUND: Vec3 = Vec3::new(0.36, 0.27, 0.17);
const LINE: Vec3 = Vec3::new(0.04, 0.13, 0.02);
const POINT: Vec3 = Vec3::new(0.9, 0.12, 0.02);

pub(crate) fn draw(surface: &[Vec2], control: &[Vec2], floor: f32, width: u32) -> Canvas {
    let Rect { min, max } = Rect::around(
        surface
            .iter()
            .chain(control)
            .copied()
            .chain([surface[0].with_y(floor)]),
    );
    let size = UVec2::new(width, width / 2);
    // Both axes have one scale, unless that would leave the ground less than a third of the height.
    let fit = (max - min).max(Vec2::splat(1e-3)) / (size.as_vec2() * Vec2::new(0.9, 0.8));
    let metres = Vec2::new(fit.max_element(), -fit.max_element().min(3.0 * fit.y));
    let world = |pixel: Vec2| min.midpoint(max) + (pixel - size.as_vec2() / 2.0) * metres;
    let pixel = |at: Vec2| (at - min.midpoint(max)) / metres + size.as_vec2() / 2.0;
    let steps = (metres.abs() * size.as_vec2()).map(|span| round_step(span, 10.0));

    let mut canvas = Canvas::from_fn(size, |at| {
        let at = world(at.as_vec2());
        let index = surface[1..surface.len() - 1].partition_point(|point| point.x < at.x);
        let (start, along) = (
            pixel(surface[index]),
            (pixel(surface[index + 1]) - pixel(surface[index])).normalize_or(Vec2::X),
        );
        let (depth, is_within) = (
            along.perp_dot(pixel(at) - start),
            (min.x..=max.x).contains(&at.x) && at.y >= floor,
        );
        let is_ruled = ((at - (at / steps).round() * steps) / metres)
            .abs()
            .min_element()
            < 1.0;
        let is_on_line = depth.abs() < 3.0
            && (at.y - surface[index].y.midpoint(surface[index + 1].y)).abs()
                < (surface[index].y - surface[index + 1].y).abs() / 2.0 - 6.0 * metres.y;
        let color = if is_within && is_on_line {
            LINE
        } else if is_within && depth > 0.0 {
            GROUND
        } else {
            SKY
        };
        color * if is_ruled { 0.8 } else { 1.0 }
    });
    for centre in control.iter().map(|&point| pixel(point)) {
        let around = Window {
            start: (centre - 9.0).as_uvec2(),
            end: (centre + 10.0).as_uvec2(),
        };
        around
            .samples()
            .filter(|at| at.as_vec2().distance(centre) < 8.0)
            .for_each(|at| canvas.paint(at, |_| POINT));
    }
    let scale = 2 * (width / 2000 + 1);
    for axis in (0..2).filter(|_| width >= 1200) {
        for tick in
            (min[axis] / steps[axis]).ceil() as i64..=(max[axis] / steps[axis]).floor() as i64
        {
            let value = tick as f32 * steps[axis];
            let mut corner = Vec2::new(0.0, (size.y - 12 * scale) as f32);
            corner[axis] = pixel(Vec2::splat(value))[axis];
            canvas.label(
                &format!("{value:.*}", if steps[axis] < 1.0 { 3 } else { 0 }),
                corner.as_uvec2(),
                scale,
            );
        }
    }
    canvas
}
