//! Shapes on the ground.

use glam::Vec2;
use orogen_core::Rect;
use serde::{Deserialize, Serialize};

use super::course::nearest;
use super::fade;

/// A part of the ground. Points are (x, z) in metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the shapes name themselves")]
pub enum Area {
    Circle(Circle),
    Rectangle(Rectangle),
    Polygon(Polygon),
}

/// A circle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Circle {
    /// Its middle.
    pub center: (f32, f32),
    /// Metres.
    pub radius: f32,
    /// The metres outside it in which its weight fades to 0.
    #[serde(default)]
    pub blend: f32,
}

/// A rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rectangle {
    /// Its middle.
    pub center: (f32, f32),
    /// Its sides along X and Z, before it is turned.
    pub size: (f32, f32),
    /// Degrees from +X towards +Z.
    #[serde(default)]
    pub turn: f32,
    /// The metres outside it in which its weight fades to 0.
    #[serde(default)]
    pub blend: f32,
}

/// A polygon.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Polygon {
    /// Its corners, in either order.
    pub points: Vec<(f32, f32)>,
    /// The metres outside it in which its weight fades to 0.
    #[serde(default)]
    pub blend: f32,
}

impl Area {
    /// The weight at each of `points`, with `blend` more metres of fading than the shape's own.
    pub fn weights(&self, points: impl Iterator<Item = Vec2>, blend: f32) -> Vec<f32> {
        let blend = blend + self.blend();
        match self {
            Self::Circle(Circle { center, radius, .. }) => points
                .map(|at| fade(at.distance((*center).into()) - radius, blend))
                .collect(),
            &Self::Rectangle(Rectangle {
                center, size, turn, ..
            }) => {
                let back = Vec2::from_angle(-turn.to_radians());
                let outside = |at: Vec2| {
                    (back.rotate(at - Vec2::from(center)).abs() - Vec2::from(size) / 2.0)
                        .max(Vec2::ZERO)
                        .length()
                };
                points.map(|at| fade(outside(at), blend)).collect()
            }
            Self::Polygon(_) => {
                let (corners, reach) = (self.outline(), self.reach(blend));
                points
                    .map(|at| {
                        if reach.meets(Rect::around([at])) {
                            fade(outside_polygon(&corners, at), blend)
                        } else {
                            0.0
                        }
                    })
                    .collect()
            }
        }
    }

    /// A rectangle outside which [`Self::weights`] are 0.
    pub fn reach(&self, blend: f32) -> Rect {
        match *self {
            Self::Circle(Circle { center, radius, .. }) => {
                Rect::around([center.into()]).grown(radius)
            }
            _ => Rect::around(self.outline()),
        }
        .grown(blend + self.blend())
    }

    /// Its corners, or points around it.
    pub fn outline(&self) -> Vec<Vec2> {
        match *self {
            Self::Circle(Circle { center, radius, .. }) => (0..32u8)
                .map(|step| {
                    Vec2::from(center)
                        + radius * Vec2::from_angle((11.25 * f32::from(step)).to_radians())
                })
                .collect(),
            Self::Rectangle(Rectangle {
                center, size, turn, ..
            }) => {
                let corner = |side: [f32; 2]| {
                    Vec2::from(center)
                        + Vec2::from_angle(turn.to_radians())
                            .rotate(Vec2::from(size) * Vec2::from(side))
                };
                [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
                    .map(corner)
                    .into()
            }
            Self::Polygon(ref polygon) => {
                polygon.points.iter().map(|&corner| corner.into()).collect()
            }
        }
    }

    fn blend(&self) -> f32 {
        let (Self::Circle(Circle { blend, .. })
        | Self::Rectangle(Rectangle { blend, .. })
        | Self::Polygon(Polygon { blend, .. })) = *self;
        blend
    }
}

/// The distance to the polygon, or 0 inside it by the even-odd rule.
fn outside_polygon(corners: &[Vec2], at: Vec2) -> f32 {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let crosses = |&(a, b): &(&Vec2, &Vec2)| {
        (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y)
    };
    if sides.clone().filter(crosses).count() % 2 == 1 {
        return 0.0;
    }
    sides
        .map(|(&a, &b)| nearest([a, b], at).1)
        .fold(f32::INFINITY, f32::min)
}
