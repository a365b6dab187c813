//! The file of a `Keep` layer: the exact heights of a window, and the grid that it was cut from.
//!
//! In little-endian order it holds `SIGNATURE`, the terrain's size as two `f32`, three pairs of
//! `u32` (the grid's samples, the window's first sample and its size), the heights as `f32` from
//! the first row on, and the BLAKE3 hash of all that.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Window};
use orogen_mask::{Area, Weigh};

/// The last byte is the format's version.
const SIGNATURE: &[u8; 8] = b"OROKEEP1";

/// Saved heights.
#[derive(Clone, Debug, PartialEq)]
pub struct Kept {
    /// The whole grid, as it was when they were saved.
    pub lattice: Lattice,
    /// A window of that grid, of at least one cell.
    pub heights: Heights,
}

impl Kept {
    /// The samples to save for a `Keep` with this `area` and `blend`.
    pub fn window(area: &Area, blend: f32, lattice: Lattice) -> Window {
        lattice.window(area.region().softened(blend).reach())
    }

    /// The bytes of its file.
    pub fn encode(&self) -> Vec<u8> {
        let window = self.heights.window();
        let size = self.lattice.size.to_array().map(f32::to_bits).into();
        let mut bytes = SIGNATURE.to_vec();
        for pair in [size, self.lattice.samples, window.start, window.size()] {
            bytes.extend(pair.x.to_le_bytes());
            bytes.extend(pair.y.to_le_bytes());
        }
        for height in self.heights.values() {
            bytes.extend(height.to_le_bytes());
        }
        let hash = blake3::hash(&bytes);
        bytes.extend(hash.as_bytes());
        bytes
    }

    /// Reads a file, or says what is wrong with it.
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, &'static str> {
        if !bytes.starts_with(SIGNATURE) {
            return Err("it is damaged, or was not written by `orogen freeze`");
        }
        Self::intact(bytes).ok_or("it is damaged or cut short")
    }

    fn intact(bytes: &[u8]) -> Option<Self> {
        let (contents, hash) = bytes.split_last_chunk::<{ blake3::OUT_LEN }>()?;
        if blake3::hash(contents) != *hash {
            return None;
        }
        let (words, _) = contents.strip_prefix(SIGNATURE)?.as_chunks::<4>();
        let mut words = words.iter().copied().map(u32::from_le_bytes);
        let mut pair = || Some(UVec2::new(words.next()?, words.next()?));
        let lattice = Lattice {
            size: Vec2::from(pair()?.to_array().map(f32::from_bits)),
            samples: pair()?,
        };
        let start = pair()?;
        let window = Window {
            start,
            end: start.checked_add(pair()?)?,
        };
        let values: Vec<f32> = words.map(f32::from_bits).collect();
        let is_sound = window.size().min_element() >= 2
            && window.end.cmple(lattice.samples).all()
            && window.size().as_u64vec2().element_product() == values.len() as u64
            && values.iter().all(|height| height.is_finite());
        is_sound.then(|| Self {
            lattice,
            heights: Heights::new(window, values),
        })
    }
}
