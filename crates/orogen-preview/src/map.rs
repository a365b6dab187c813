//! Shaded relief with contours, north up.

use glam::{UVec2, Vec2, Vec3};
use orogen_bake::sketch::Relief;
use orogen_core::Heights;

use crate::canvas::{Canvas, round_step};
use crate::land;

const LIGHT: Vec3 = Vec3::new(-0.5, 0.707, -0.5);
const INK: Vec3 = Vec3::new(0.11, 0.045, 0.015);

pub(crate) fn draw(relief: &Relief, longest: u32) -> Canvas {
    let Relief {
        lattice, heights, ..
    } = relief;
    let (whole, (low, high), metres) = (
        lattice.whole(),
        heights.range(),
        lattice.size.max_element() / longest as f32,
    );
    let sea = relief.sea_level.unwrap_or(f32::MIN);
    let slopes = Heights::from_fn(whole, |at| heights.gradient(at, lattice.spacing()).length());
    let channels = [0, 1, 2].map(|channel| {
        Heights::from_fn(whole, |at| {
            let gradient = if heights.at(at) > sea {
                heights.gradient(at, lattice.spacing())
            } else {
                Vec2::ZERO
            };
            let light = Vec3::new(-gradient.x, 1.0, -gradient.y)
                .normalize()
                .dot(LIGHT)
                .max(0.0);
            (0.16 + 1.3 * land::color(relief, whole.index(at))[channel]) * (0.25 + light)
        })
    });
    let interval = round_step(high - low, 20.0);
    let mut canvas = Canvas::from_fn(
        (lattice.size / metres)
            .round()
            .as_uvec2()
            .max(UVec2::splat(4)),
        |pixel| {
            let at = (pixel.as_vec2() + 0.5) * metres / lattice.spacing();
            let height = heights.interpolate(at);
            let contour = (height / interval).round();
            let pixels_off =
                (height - contour * interval).abs() / (slopes.interpolate(at) * metres);
            let half_width = if contour % 5.0 == 0.0 { 2.0 } else { 1.1 };
            let ink = if pixels_off < half_width && height > sea {
                0.75 * (half_width - pixels_off).min(1.0)
            } else {
                0.0
            };
            Vec3::from(channels.each_ref().map(|channel| channel.interpolate(at))).lerp(INK, ink)
        },
    );
    let caption = format!(
        "{:.0} x {:.0} m, {low:.0} to {high:.0} m high, contours every {interval} m",
        lattice.size.x, lattice.size.y
    );
    let caption = if 16 * caption.len() as u32 + 8 > canvas.size.x {
        format!("contours {interval} m")
    } else {
        caption
    };
    canvas.label(&caption, UVec2::new(0, canvas.size.y.saturating_sub(24)), 2);
    canvas
}
