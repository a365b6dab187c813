//! A stream, seen across.

use bytemuck::{Pod, Zeroable};
use orogen_mask::Station;
use serde::{Deserialize, Serialize};

/// A point of a stream, with its bed and its banks.
#[derive(Clone, Copy, Debug, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(super) struct Section {
    pub(super) station: Station,
    /// The metres of water in its middle.
    pub(super) depth: f32,
    /// The metres past the crest of each bank in which that fades into the ground.
    pub(super) reach: f32,
}
