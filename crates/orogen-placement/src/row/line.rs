//! One side of a line that a row follows, and the pieces that go there.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::Rect;
use orogen_displace::Random;
use orogen_mask::Centreline;
use orogen_stage::{Anchor, OrientedRect, PropInstance};
use rand::Rng;

use super::{PropRow, RowPlan};
use crate::model_params::rotation;

/// One side of a line.
pub(super) struct RowLine<'a> {
    pub(super) plan: &'a RowPlan,
    pub(super) name: Arc<str>,
    pub(super) centreline: &'a Centreline,
    /// The metres from the centre line.
    pub(super) offset: f32,
    /// Whether pieces stand to the right of it, and so run against it.
    pub(super) is_right: bool,
    pub(super) random: Random,
}

impl RowPlan {
    /// A variation's footprint in the row's frame, whose X runs along the row and whose Z points
    /// at the line.
    pub(super) fn frame(&self, variation: u8) -> Rect {
        let footprint = self.footprints[usize::from(variation)];
        OrientedRect::new(footprint, Vec2::ZERO, self.row.turned()).bounds()
    }

    /// The rectangle that holds the [`Self::frame`] of every variation in use.
    pub(super) fn widest_frame(&self) -> Rect {
        let all = 0..self.footprints.len() as u8;
        let used = all.filter(|&it| self.row.variation.is_none_or(|only| only == it));
        used.map(|variation| self.frame(variation))
            .fold(Rect::NOWHERE, Rect::union)
    }

    /// The [`Self::widest_frame`]'s length along the row.
    pub(super) fn piece_length(&self) -> f32 {
        let frame = self.widest_frame();
        frame.max.x - frame.min.x
    }

    /// The Z in the row's frame that lies on the offset line. It is the origin's, unless the ends
    /// of joined pieces would then not meet.
    pub(super) fn seam(&self) -> f32 {
        let frame = self.widest_frame();
        let holds_origin = frame.min.y <= 0.0 && frame.max.y >= 0.0;
        if self.row.every.is_some() || holds_origin {
            return 0.0;
        }
        frame.center().y
    }

    /// The metres by which a piece reaches from the offset line towards the centre line.
    pub(super) fn front(&self) -> f32 {
        self.widest_frame().max.y - self.seam()
    }
}

impl PropRow {
    /// The unit vector along a piece's own X, in the row's frame.
    pub(super) fn turned(&self) -> Vec2 {
        Vec2::from_angle(self.turn.to_radians())
    }
}

impl RowLine<'_> {
    /// The variations of the pieces from one that stands `at` a place. None is as the one before.
    pub(super) fn variations(&self, at: Vec2) -> impl Iterator<Item = u8> + use<> {
        let count = self.plan.footprints.len() as u32;
        let only = self.plan.row.variation;
        let [x, z] = at.round().to_array().map(|metres| metres as i64 as u64);
        let mut words = self.random.at(x, z);
        let mut latest = words.next_u32() % count;
        std::iter::repeat_with(move || {
            latest = (latest + 1 + words.next_u32() % (count - 1).max(1)) % count;
            only.unwrap_or(latest as u8)
        })
    }

    /// An upright piece with its origin `at` a point, in a row whose X lies along `axis`. `stretch`
    /// is a further factor on its size.
    pub(super) fn piece(&self, variation: u8, at: Vec2, axis: Vec2, stretch: f32) -> PropInstance {
        let row = &self.plan.row;
        let own_axis = axis.rotate(row.turned());
        let Rect { min, max } = self.plan.footprints[usize::from(variation)];
        let footprint = Rect::around([stretch * min, stretch * max]);
        PropInstance {
            name: Arc::clone(&self.name),
            at,
            rotation: rotation(libm::atan2f(own_axis.y, own_axis.x).to_degrees()),
            scale: row.scale * stretch,
            variation,
            footprint: OrientedRect::new(footprint, at, own_axis),
            anchor: Anchor::Surface {
                lift: row.lift,
                align: row.align,
            },
            cave: None,
            avoids_holes: true,
        }
    }
}
