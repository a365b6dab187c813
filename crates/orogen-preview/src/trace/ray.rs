//! Rays, and boxes along the axes.

use glam::{Vec3, Vec3A};

/// Stands in for a direction's zeros, whose reciprocals would turn into NaN.
const TINY: f32 = 1e-12;

/// Distances along it are counted in lengths of its direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub(crate) origin: Vec3,
    pub(crate) direction: Vec3,
    pub(super) reciprocal: Vec3A,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb {
    pub(crate) min: Vec3A,
    pub(crate) max: Vec3A,
}

impl Ray {
    pub(crate) fn new(origin: Vec3, direction: Vec3) -> Self {
        let is_zero = direction.abs().cmplt(Vec3::splat(TINY));
        let direction = Vec3::select(is_zero, Vec3::splat(TINY), direction);
        Self {
            origin,
            direction,
            reciprocal: Vec3A::from(direction).recip(),
        }
    }

    #[inline]
    pub(crate) fn at(&self, distance: f32) -> Vec3 {
        self.origin + distance * self.direction
    }

    /// The distances, from 0 to `limit`, at which it enters a box and leaves it.
    #[inline]
    pub(crate) fn span(&self, bounds: &Aabb, limit: f32) -> Option<(f32, f32)> {
        let origin = Vec3A::from(self.origin);
        let at_min = (bounds.min - origin) * self.reciprocal;
        let at_max = (bounds.max - origin) * self.reciprocal;
        let enters = at_min.min(at_max).max(Vec3A::ZERO).max_element();
        let leaves = at_min.max(at_max).min(Vec3A::splat(limit)).min_element();
        (enters <= leaves).then_some((enters, leaves))
    }
}

impl Aabb {
    pub(crate) const EMPTY: Self = Self {
        min: Vec3A::INFINITY,
        max: Vec3A::NEG_INFINITY,
    };

    pub(crate) fn new(min: Vec3, max: Vec3) -> Self {
        Self {
            min: min.into(),
            max: max.into(),
        }
    }

    pub(crate) fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let boxes = points.into_iter().map(|at| Self::new(at, at));
        boxes.fold(Self::EMPTY, Self::union)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub(crate) fn center(self) -> Vec3 {
        self.min.midpoint(self.max).into()
    }

    pub(crate) fn size(self) -> Vec3 {
        (self.max - self.min).into()
    }
}
