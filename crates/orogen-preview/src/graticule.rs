//! The labelled lines of X and Z on a map.

use glam::{UVec2, Vec2, Vec3};

use crate::canvas::{Canvas, label_size, round_step};

const INK: Vec3 = Vec3::new(0.01, 0.015, 0.04);
/// The least pixels between lines, which leaves room for their labels, and the most lines.
const PITCH: u32 = 170;
const MOST_LINES: u32 = 12;

/// Draws them on a map whose top left corner is `origin`, with dots of `scale` pixels.
pub(crate) fn draw(canvas: &mut Canvas, origin: Vec2, metres_a_pixel: f32, scale: u32) {
    let longest = canvas.size.max_element();
    let count = (longest / PITCH).clamp(2, MOST_LINES);
    let step = round_step(longest as f32 * metres_a_pixel, count as f32);
    let lines = [0, 1].map(|axis| lines(origin[axis], canvas.size[axis], metres_a_pixel, step));
    for (axis, lines) in lines.iter().enumerate() {
        let (across, along) = (UVec2::AXES[axis], UVec2::AXES[1 - axis]);
        for &(pixel, _) in lines {
            for distance in 0..canvas.size.dot(along) {
                for side in [pixel - 1, pixel] {
                    canvas.paint(side * across + distance * along, |map| map.lerp(INK, 0.55));
                }
            }
        }
    }
    for (axis, name) in ["x", "z"].into_iter().enumerate() {
        for (pixel, value) in &lines[axis] {
            let text = format!("{name} {value}");
            let length = label_size(&text, scale)[axis];
            // The corner is left to the other axis and the picture's own label.
            if *pixel >= length && pixel + length <= canvas.size[axis] {
                canvas.label(&text, (pixel - length / 2) * UVec2::AXES[axis], scale);
            }
        }
    }
}

/// The pixel and the value of each multiple of `step` that lies inside a map, along one axis.
fn lines(start: f32, pixels: u32, metres_a_pixel: f32, step: f32) -> Vec<(u32, String)> {
    let decimals = (0..3)
        .take_while(|&place| step * 10_f32.powi(place) < 0.99)
        .count();
    let first = (start / step).ceil();
    let values = (0..=MOST_LINES).map(|line| (first + line as f32) * step);
    values
        .map(|value| (((value - start) / metres_a_pixel).round() as u32, value))
        .filter(|(pixel, _)| (1..pixels).contains(pixel))
        .map(|(pixel, value)| (pixel, format!("{value:.decimals$}")))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_lie_on_round_coordinates_of_the_world() {
        let line = |pixel, value: &str| (pixel, value.to_owned());
        let wide = [line(35, "40100"), line(85, "40200")];
        assert_eq!(lines(40030.0, 100, 2.0, 100.0), wide);
        let narrow = [line(20, "0.2"), line(40, "0.4")];
        assert_eq!(lines(0.0, 60, 0.01, 0.2), narrow);
    }
}
