//! Shaded relief with contours, north up.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_bake::sketch::Relief;
use orogen_core::Heights;

use crate::canvas::{Canvas, label_size, round_step};
use crate::raster::rasterise;
use crate::tracks::strips;
use crate::{graticule, tint};

const LIGHT: Vec3 = Vec3::new(-0.5, 0.707, -0.5);
const INK: Vec3 = Vec3::new(0.11, 0.045, 0.015);
const SHALLOWS: Vec3 = Vec3::new(0.08, 0.36, 0.38);
const DEEPS: Vec3 = Vec3::new(0.012, 0.075, 0.16);
/// A map of at least so many pixels has room for labels of twice the size.
const LARGE: u32 = 2000;
const CAPTION_SCALE: u32 = 2;

/// A map with `longest` pixels along its longer side.
pub(crate) fn draw(relief: &Relief, longest: u32) -> Canvas {
    let lattice = relief.lattice;
    let metres_a_pixel = lattice.size.max_element() / longest as f32;
    let size = (lattice.size / metres_a_pixel).round().as_uvec2();
    let contours = Contours::of(relief, metres_a_pixel);
    let channels = [0, 1, 2]
        .map(|channel| Heights::from_fn(lattice.whole(), |sample| shaded(relief, sample)[channel]));

    let mut canvas = Canvas::from_fn(size.max(UVec2::splat(4)), |pixel| {
        let at = (pixel.as_vec2() + 0.5) * metres_a_pixel / lattice.spacing();
        let ground = Vec3::from(channels.each_ref().map(|channel| channel.interpolate(at)));
        ground.lerp(INK, contours.ink(at))
    });
    draw_tracks(&mut canvas, relief, metres_a_pixel);
    let scale = if longest < LARGE { 2 } else { 4 };
    graticule::draw(&mut canvas, relief.origin, metres_a_pixel, scale);
    let caption = caption(relief, contours.interval, canvas.size.x);
    let caption_height = label_size(&caption, CAPTION_SCALE).y;
    let top = canvas.size.y.saturating_sub(caption_height);
    canvas.label(&caption, UVec2::new(0, top), CAPTION_SCALE);
    canvas
}

/// A sample's colour, lit from the north-west. Water is level.
fn shaded(relief: &Relief, sample: UVec2) -> Vec3 {
    if relief.is_open[relief.lattice.whole().index(sample)] {
        return Vec3::ZERO;
    }
    let gradient = if relief.depths.at(sample) == 0.0 {
        relief.heights.gradient(sample, relief.lattice.spacing())
    } else {
        Vec2::ZERO
    };
    let normal = Vec3::new(-gradient.x, 1.0, -gradient.y).normalize();
    let light = normal.dot(LIGHT).max(0.0);
    let color = color(relief, sample);
    (0.16 + 1.3 * color) * (0.25 + light)
}

/// The colour of a sample, seen through any water over it and any mask.
fn color(relief: &Relief, sample: UVec2) -> Vec3 {
    let depth = relief.depths.at(sample) / relief.lattice.size.max_element();
    let color = tint::ground(relief, relief.lattice.whole().index(sample))
        .lerp(SHALLOWS, (depth * 1500.0).min(1.0))
        .lerp(DEEPS, depth / (depth + 0.006));
    match &relief.overlay {
        Some(weights) => tint::overlaid(color, weights.at(sample)),
        None => color,
    }
}

/// Draws the streams, and the roads over them.
fn draw_tracks(canvas: &mut Canvas, relief: &Relief, metres_a_pixel: f32) {
    let mut points = Vec::new();
    let mut colors = Vec::new();
    let mut triangles = Vec::new();
    for (layer, strip) in strips(relief).iter().enumerate() {
        triangles.extend(strip.triangles(points.len() as u32));
        for end in strip.sections.as_flattened() {
            points.push((end.xz() / metres_a_pixel).extend(layer as f32));
            colors.push(strip.color);
        }
    }
    rasterise(canvas.size, &points, &triangles, |pixel, [corner, ..]| {
        canvas.pixels[pixel] = colors[corner as usize];
    });
}

struct Contours<'a> {
    relief: &'a Relief,
    slopes: Heights,
    /// The height between one and the next, in metres.
    interval: f32,
    metres_a_pixel: f32,
}

impl<'a> Contours<'a> {
    fn of(relief: &'a Relief, metres_a_pixel: f32) -> Self {
        let spacing = relief.lattice.spacing();
        let slope = |at| relief.heights.gradient(at, spacing).length();
        let (low, high) = relief.heights.range();
        Self {
            relief,
            slopes: Heights::from_fn(relief.lattice.whole(), slope),
            interval: round_step(high - low, 20.0),
            metres_a_pixel,
        }
    }

    /// How much ink covers a point, which is counted in samples. Every fifth contour is bold.
    fn ink(&self, at: Vec2) -> f32 {
        let height = self.relief.heights.interpolate(at);
        let nearest = (height / self.interval).round();
        let rise_a_pixel = self.slopes.interpolate(at) * self.metres_a_pixel;
        let pixels_off = (height - nearest * self.interval).abs() / rise_a_pixel;
        let half_width = if nearest % 5.0 == 0.0 { 2.0 } else { 1.1 };
        if pixels_off < half_width && self.relief.depths.interpolate(at) == 0.0 {
            0.75 * (half_width - pixels_off).min(1.0)
        } else {
            0.0
        }
    }
}

/// As much as fits across `pixels`.
fn caption(relief: &Relief, interval: f32, pixels: u32) -> String {
    let [width, length] = relief.lattice.size.to_array();
    let (low, high) = relief.heights.range();
    let full = format!(
        "{width:.0} x {length:.0} m, {low:.0} to {high:.0} m high, contours every {interval} m"
    );
    if label_size(&full, CAPTION_SCALE).x <= pixels {
        full
    } else {
        format!("contours {interval} m")
    }
}
