//! A card with a picture of a twig and its leaves.

use glam::{UVec2, Vec2, Vec3};

use crate::builder::{MeshBuilder, SheetVertex};

pub(super) struct Spray {
    /// Where its twig starts, at the middle of the picture's bottom.
    pub(super) foot: Vec3,
    /// From there to the middle of the picture's top.
    pub(super) along: Vec3,
    /// From its left side to its right.
    pub(super) across: Vec3,
}

impl Spray {
    /// A square one, which faces about towards `facing`.
    pub(super) fn new(foot: Vec3, along: Vec3, facing: Vec3) -> Self {
        let across = along.length() * along.cross(facing).normalize_or(Vec3::X);
        Self {
            foot,
            along,
            across,
        }
    }

    /// `shading` gives the normal and the colour at a point: those of the crown, not of the card.
    pub(super) fn add_to(&self, cards: &mut MeshBuilder, shading: impl Fn(Vec3) -> (Vec3, Vec3)) {
        cards.sheet(UVec2::ONE, |corner| {
            let Vec2 { x, y } = corner.as_vec2();
            let position = self.foot + (x - 0.5) * self.across + y * self.along;
            let (normal, color) = shading(position);
            SheetVertex {
                position,
                normal,
                uv: Vec2::new(x, 1.0 - y),
                color,
            }
        });
    }
}
