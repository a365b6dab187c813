//! The figures for what lies in and on the ground.

use glam::Vec2;
use serde::Serialize;

/// How the holes, the rock, the water or the roads changed. Areas are square metres, as seen from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SurfaceChange {
    /// The area that only the new version has.
    pub added: f64,
    /// The area that only the old version has.
    pub removed: f64,
    /// The area that both have, at different heights.
    pub moved: f64,
    /// The most metres by which it rose or sank. Water that came or went counts with its depth,
    /// and rock with all that a vertical line gained and lost.
    pub largest: f32,
    /// Where, as x and z. Without such a place, it is the first that changed.
    pub at: [f32; 2],
}

/// How one material changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MaterialChange {
    /// The recipe's name for it.
    pub name: String,
    /// The square metres that it gained, each counted by the share gained.
    pub added: f64,
    /// Those that it lost.
    pub removed: f64,
    /// Whether it is new or gone, or has another colour, texture or channel.
    pub is_redefined: bool,
}

/// How the placements of one scatter rule, prop or row changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlacementChange {
    /// The recipe's name for the rule.
    pub name: String,
    /// The number that only the new version has.
    pub added: u64,
    /// The number that only the old version has.
    pub removed: u64,
    /// The number that stay at their x and z, with another height, rotation or scale.
    pub moved: u64,
    /// Whether it has another model, or its model's files changed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_remodelled: bool,
}

/// How one rule of cover changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CoverChange {
    /// The recipe's name for the rule.
    pub name: String,
    /// The square metres that it gained, each counted by the share of its density that was gained.
    pub added: f64,
    /// Those that it lost.
    pub removed: f64,
    /// Whether it is new or gone, or has another model or other numbers.
    pub is_redefined: bool,
}

impl SurfaceChange {
    /// The change of a piece with this `area`, which lay at the `old` height and lies at the `new`.
    pub(super) fn of_piece(
        at: Vec2,
        area: f64,
        old: Option<f32>,
        new: Option<f32>,
    ) -> Option<Self> {
        let mut change = Self {
            at: at.into(),
            ..Self::default()
        };
        match (old, new) {
            (None, Some(_)) => change.added = area,
            (Some(_), None) => change.removed = area,
            (Some(old), Some(new)) if old != new => {
                change.moved = area;
                change.largest = (new - old).abs();
            }
            _ => return None,
        }
        Some(change)
    }

    /// The sum of some changes, if there are any.
    pub(super) fn total(changes: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        changes.into_iter().flatten().reduce(|sum, next| Self {
            added: sum.added + next.added,
            removed: sum.removed + next.removed,
            moved: sum.moved + next.moved,
            ..if next.largest > sum.largest {
                next
            } else {
                sum
            }
        })
    }
}
