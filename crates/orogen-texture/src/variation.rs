//! The slow patches of hue and brightness in a terrain's baked colour.

use glam::{Vec2, Vec3};

use crate::noise::value_noise;

/// Each octave's cells in metres, the way in which they are turned, and its strength.
const OCTAVES: [(f32, Vec2, f32); 4] = [
    (210.0, Vec2::new(0.8, 0.6), 1.0),
    (79.0, Vec2::new(-0.28, 0.96), 0.85),
    (29.0, Vec2::new(0.96, 0.28), 0.65),
    (11.0, Vec2::new(0.6, -0.8), 0.5),
];

/// What a unit of the noise does to the light: dry ground is yellower and lighter than lush ground.
const DRYNESS: Vec3 = Vec3::new(0.34, 0.15, 0.06);
const BRIGHTNESS: f32 = 0.2;

/// A factor about 1 in linear light for the ground at an X and a Z, in patches of 10 to 300 m.
pub fn variation(position: Vec2) -> Vec3 {
    let mut sum = Vec2::ZERO;
    for (cell, turn, strength) in OCTAVES {
        sum += strength * (value_noise(turn.rotate(position / cell) + cell) - 0.5);
    }
    1.0 + sum.x * DRYNESS + sum.y * BRIGHTNESS
}

#[cfg(test)]
mod tests {
    use glam::UVec2;
    use orogen_core::Window;

    use super::*;

    #[test]
    fn it_leaves_the_mean_colour_alone_and_changes_little_in_a_metre() {
        let window = Window::whole(UVec2::splat(200));
        let mut mean = Vec3::ZERO;
        for position in window.samples().map(|at| 97.0 * at.as_vec2() - 5000.0) {
            let factor = variation(position);
            assert!(factor.abs_diff_eq(Vec3::ONE, 0.7), "{factor}");
            assert!(factor.abs_diff_eq(variation(position + Vec2::X), 0.06));
            mean += factor / window.area() as f32;
        }
        assert!(mean.abs_diff_eq(Vec3::ONE, 0.01), "{mean}");
    }
}
