//! A vertex of the water's mesh.

use glam::{DVec2, UVec2, Vec2, Vec3};
use orogen_mask::mix;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    /// Tells it from every other vertex of the terrain.
    pub(super) key: u64,
    /// The sample that it lies at, or the wet one of the two that it lies between.
    pub(super) sample: UVec2,
    /// Its place as a fractional sample.
    pub(super) at: DVec2,
    /// Its x and z in the world.
    pub(super) place: Vec2,
    pub(super) water: Attributes,
}

/// What is interpolated between vertices.
#[derive(Clone, Copy)]
pub(in crate::grid::output) struct Attributes {
    pub(super) level: f32,
    /// The metres down to the ground.
    pub(in crate::grid::output) depth: f32,
    /// In metres a second.
    pub(in crate::grid::output) speed: f32,
    pub(in crate::grid::output) flow: Vec2,
    pub(in crate::grid::output) normal: Vec3,
}

impl Vertex {
    /// The key of the place halfway between two samples, which is counted in halves. The sides of
    /// triangles meet only at their ends, so no two have the same middle.
    pub(super) fn key(from: UVec2, to: UVec2) -> u64 {
        let middle = from + to;
        u64::from(middle.y) << 32 | u64::from(middle.x)
    }

    /// Whether it lies between two samples, where the surface ends.
    pub(super) fn is_on_edge(&self) -> bool {
        (self.key | self.key >> 32) & 1 == 1
    }

    pub(super) fn position(&self) -> Vec3 {
        Vec3::new(self.place.x, self.water.level, self.place.y)
    }
}

impl Attributes {
    pub(in crate::grid::output) fn still(level: f32, depth: f32) -> Self {
        Self {
            level,
            depth,
            speed: 0.0,
            flow: Vec2::ZERO,
            normal: Vec3::Y,
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.flow != Vec2::ZERO
    }

    /// Equal levels stay exact.
    #[inline]
    pub(super) fn towards(&self, other: &Self, share: f64) -> Self {
        let share = share as f32;
        Self {
            level: self.level + share * (other.level - self.level),
            depth: mix(self.depth, other.depth, share),
            speed: mix(self.speed, other.speed, share),
            flow: self.flow.lerp(other.flow, share),
            normal: self.normal.lerp(other.normal, share),
        }
    }
}
