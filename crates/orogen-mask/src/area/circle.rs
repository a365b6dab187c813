//! The `Circle` area.

use glam::Vec2;
use orogen_core::Rect;
use orogen_schema::Describe;
use orogen_validate::Label;
use serde::{Deserialize, Serialize};

use super::kind::AreaKind;
use crate::region::{Figure, Region};
use crate::warp::Warp;

/// A circle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Circle {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// Its middle.
    #[schema(position())]
    center: (f32, f32),
    /// From there to its edge.
    #[schema(distance())]
    radius: f32,
    /// The metres outside it in which its weight fades to 0.
    #[serde(default)]
    #[schema(distance())]
    blend: f32,
    /// About the most metres by which its edge strays from where it is drawn.
    #[serde(default)]
    #[schema(distance())]
    warp: f32,
    /// Chooses the bays of its warp.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(unset("the recipe's in a mask, 0 in an outline"))]
    seed: Option<u64>,
}

impl AreaKind for Circle {
    fn warp(&self) -> f32 {
        self.warp
    }

    fn corners(&self, chords: u16) -> Vec<Vec2> {
        let corner = |number: u16| {
            let degrees = 360.0 / f32::from(chords) * f32::from(number);
            Vec2::from(self.center) + self.radius * Vec2::from_angle(degrees.to_radians())
        };
        (0..chords).map(corner).collect()
    }

    fn seed(&self) -> Option<u64> {
        self.seed
    }

    fn seeded_region(&self, seed: u64) -> Region {
        Region::new(*self, self.blend, Warp::new(self.warp, seed))
    }
}

impl Figure for Circle {
    fn bounds(&self) -> Rect {
        Rect::around([self.center.into()]).grown(self.radius)
    }

    fn distances(&self, xs: &[f32], z: f32, _reach: f32, distances: &mut [f32]) {
        for (distance, &x) in distances.iter_mut().zip(xs) {
            *distance = Vec2::new(x, z).distance(self.center.into()) - self.radius;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::weight_at;

    #[test]
    fn the_weight_is_a_half_in_the_middle_of_the_blend() {
        let circle = "Circle(center: (10, 10), radius: 3, blend: 4)";
        assert_eq!(weight_at(circle, [13, 10], |_| 0.0), 1.0);
        assert_eq!(weight_at(circle, [13, 14], |_| 0.0), 0.5);
        assert_eq!(weight_at(circle, [10, 17], |_| 0.0), 0.0);
    }
}
