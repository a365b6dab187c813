//! The `Rectangle` area.

use glam::Vec2;
use orogen_core::Rect;
use orogen_schema::Describe;
use orogen_validate::Label;
use serde::{Deserialize, Serialize};

use super::kind::AreaKind;
use crate::region::{Figure, Region};
use crate::warp::Warp;

/// A rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Rectangle {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// Its middle.
    #[schema(position())]
    center: (f32, f32),
    /// Its sides along X and Z, before it is turned.
    #[schema(length(), sides())]
    size: (f32, f32),
    /// Degrees from +X towards +Z.
    #[serde(default)]
    #[schema(angle())]
    turn: f32,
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

impl Rectangle {
    /// A rectangle with a sharp edge, turned by so many degrees from +X towards +Z.
    pub fn new(center: (f32, f32), size: (f32, f32), turn: f32) -> Self {
        Self {
            name: Label,
            center,
            size,
            turn,
            blend: 0.0,
            warp: 0.0,
            seed: None,
        }
    }
}

impl AreaKind for Rectangle {
    fn warp(&self) -> f32 {
        self.warp
    }

    fn corners(&self, _chords: u16) -> Vec<Vec2> {
        let turn = Vec2::from_angle(self.turn.to_radians());
        let corner = |side: [f32; 2]| {
            Vec2::from(self.center) + turn.rotate(Vec2::from(self.size) * Vec2::from(side))
        };
        [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
            .map(corner)
            .into()
    }

    fn seed(&self) -> Option<u64> {
        self.seed
    }

    fn seeded_region(&self, seed: u64) -> Region {
        Region::new(*self, self.blend, Warp::new(self.warp, seed))
    }
}

impl Figure for Rectangle {
    fn bounds(&self) -> Rect {
        Rect::around(self.corners(0))
    }

    fn distances(&self, xs: &[f32], z: f32, _reach: f32, distances: &mut [f32]) {
        let turn_back = Vec2::from_angle(-self.turn.to_radians());
        for (distance, &x) in distances.iter_mut().zip(xs) {
            let local = turn_back.rotate(Vec2::new(x, z) - Vec2::from(self.center));
            let past_the_sides = local.abs() - Vec2::from(self.size) / 2.0;
            *distance = past_the_sides.max(Vec2::ZERO).length();
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::weight_at;

    #[test]
    fn it_turns_from_x_towards_z() {
        let bar = "Rectangle(center: (10, 10), size: (16, 2), turn: 45)";
        assert_eq!(weight_at(bar, [14, 14], |_| 0.0), 1.0);
        assert_eq!(weight_at(bar, [14, 6], |_| 0.0), 0.0);
    }
}
