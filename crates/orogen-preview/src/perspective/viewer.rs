//! The lens, the light and the film of a view at eye level, for a renderer that is compared with it.

use glam::{Vec2, Vec3};

pub use super::camera::HALF_FIELD;
use super::shot::sun;
pub use super::sky::{GROUNDLIGHT, SKYLIGHT, SUNLIGHT, exposed};

/// The unit vector to the sun, for an eye that looks along this X and Z.
pub fn sun_for(ahead: Vec2) -> Vec3 {
    sun(libm::atan2f(-ahead.x, ahead.y).to_degrees())
}
