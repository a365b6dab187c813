//! A stream, seen across.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::{Segment, Station, mix};
use serde::{Deserialize, Serialize};

use super::banks::Bank;

/// A point of a stream, with its bed and its banks.
#[derive(Clone, Copy, Debug, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(super) struct Section {
    pub(super) station: Station,
    /// The metres of water in its middle.
    pub(super) depth: f32,
    /// The metres past the crest of each bank in which that fades into the ground.
    pub(super) reach: f32,
    /// From -1 to 1, how far its bed deepens on the outside of a bend from +X towards +Z.
    pub(super) lean: f32,
    /// The grade by which its banks are steeper than usual.
    pub(super) wall: f32,
    /// The metres upstream to the foot of a fall, behind which it cuts nothing.
    pub(super) headwall: f32,
}

/// What the bed and the banks between two sections make of a point.
pub(super) struct Carving {
    /// The share of the way between them that is nearest.
    pub(super) share: f32,
    /// That of the bed, which may lie over the ground, or of the ground cut down to the bank.
    pub(super) height: f32,
    pub(super) bank: Bank,
}

/// The grade at which a cut ends behind the foot of a fall.
const HEADWALL_GRADE: f32 = 40.0;

impl Section {
    /// One with an even bed and the usual banks.
    pub(super) fn new(station: Station, depth: f32, reach: f32) -> Self {
        Self {
            station,
            depth,
            reach,
            lean: 0.0,
            wall: 0.0,
            headwall: f32::INFINITY,
        }
    }

    /// A rectangle that holds the banks between two sections.
    pub(super) fn surroundings(ends: [Self; 2], crest: f32) -> Rect {
        let [first, second] = ends.map(|end| end.station.width / 2.0 + crest + end.reach);
        Segment(ends.map(|end| end.station.at)).surroundings(first.max(second))
    }

    /// The carving of a point whose height is `ground`, if the banks reach it.
    #[inline]
    pub(super) fn carve(
        [start, end]: [Self; 2],
        at: Vec2,
        ground: f32,
        crest: f32,
    ) -> Option<Carving> {
        let (share, distance) = Segment([start.station.at, end.station.at]).nearest(at);
        let half_width = mix(start.station.width, end.station.width, share) / 2.0;
        let outside = distance - half_width;
        let reach = mix(start.reach, end.reach, share);
        if outside >= crest + reach {
            return None;
        }
        let bank = Bank {
            level: mix(start.station.level, end.station.level, share),
            outside,
            shore: half_width,
            crest,
            reach,
        };
        let level = bank.level + rise_upstream(start, end, at);
        let height = if outside > 0.0 {
            let wall = mix(start.wall, end.wall, share) * (outside - crest / 4.0).max(0.0);
            Bank {
                level: level + wall,
                ..bank
            }
            .cut(ground)
        } else {
            let side = (end.station.at - start.station.at).perp_dot(at - start.station.at);
            let across = (distance / half_width).copysign(side);
            let shoal = 1.0 - mix(start.lean, end.lean, share) * across;
            level - mix(start.depth, end.depth, share) * (1.0 - across * across) * shoal * shoal
        };
        Some(Carving {
            share,
            height,
            bank,
        })
    }
}

/// How much higher a segment would be at a point before its start. Without this, a steep one
/// would undercut the bed and the banks above it.
#[inline]
fn rise_upstream(start: Section, end: Section, at: Vec2) -> f32 {
    let along = end.station.at - start.station.at;
    let length = along.length().max(f32::MIN_POSITIVE);
    let before = (start.station.at - at).dot(along) / length;
    let grade = (start.station.level - end.station.level) / length;
    before.max(0.0) * grade + HEADWALL_GRADE * (before - start.headwall).max(0.0)
}
