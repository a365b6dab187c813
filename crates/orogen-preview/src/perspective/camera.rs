//! Where the picture is taken from, and the ray through each of its pixels.

use glam::{Mat3, UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::Rect;

use crate::trace::Ray;

/// The tangent of half of an eye's field of view from side to side, which is 70°.
pub const HALF_FIELD: f32 = 0.700_207_5;
/// The share of the picture that a framed subject fills.
const FILL: f32 = 0.96;

pub(super) struct Camera {
    pub(super) position: Vec3,
    /// Its columns point right, down and ahead.
    axes: Mat3,
    /// Where the picture's top left corner lies on a plane at a distance of 1.
    corner: Vec2,
    /// The side of a pixel on that plane.
    pub(super) pixel: f32,
}

impl Camera {
    /// An eye with `target` in the middle of its picture.
    pub(super) fn looking_at(position: Vec3, target: Vec3, size: UVec2) -> Self {
        let pixel = 2.0 * HALF_FIELD / size.x as f32;
        Self {
            position,
            axes: axes(target - position),
            corner: -pixel * size.as_vec2() / 2.0,
            pixel,
        }
    }

    /// A camera that faces `target`, zoomed and shifted so that `subject` fills its picture.
    /// Of the height that is left, the share `headroom` lies above it.
    pub(super) fn framing(
        position: Vec3,
        target: Vec3,
        subject: &[Vec3],
        headroom: f32,
        size: UVec2,
    ) -> Self {
        let axes = axes(target - position);
        let on_plane = |&at: &Vec3| {
            let seen = axes.transpose() * (at - position);
            seen.xy() / seen.z
        };
        let covered = Rect::around(subject.iter().map(on_plane));
        let pixel = ((covered.max - covered.min) / size.as_vec2()).max_element() / FILL;
        let spare = pixel * size.as_vec2() - (covered.max - covered.min);
        Self {
            position,
            axes,
            corner: covered.min - spare * Vec2::new(0.5, headroom),
            pixel,
        }
    }

    /// The ray through a point that is counted in pixels.
    pub(super) fn ray(&self, at: Vec2) -> Ray {
        let on_plane = (self.corner + self.pixel * at).extend(1.0);
        Ray::new(self.position, (self.axes * on_plane).normalize())
    }

    /// The compass bearing of what lies behind it, in degrees.
    pub(super) fn bearing(&self) -> f32 {
        let right = self.axes.x_axis;
        libm::atan2f(-right.z, -right.x).to_degrees()
    }
}

/// The unit vector to a compass bearing and an elevation, in degrees.
pub(super) fn direction(bearing: f32, elevation: f32) -> Vec3 {
    let [north, east] = Vec2::from_angle(bearing.to_radians()).to_array();
    let [level, up] = Vec2::from_angle(elevation.to_radians()).to_array();
    Vec3::new(level * east, up, -level * north)
}

/// North is up for a camera that looks straight down.
fn axes(ahead: Vec3) -> Mat3 {
    let ahead = ahead.normalize();
    let right = ahead.cross(Vec3::Y).normalize_or(Vec3::X);
    Mat3::from_cols(right, ahead.cross(right), ahead)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_camera_knows_the_bearing_that_it_stands_at() {
        for bearing in [-120.0, 0.0, 35.0, 90.0, 155.0] {
            let camera = Camera::looking_at(direction(bearing, 20.0), Vec3::ZERO, UVec2::ONE);
            assert!((camera.bearing() - bearing).abs() < 1e-3);
        }
    }
}
