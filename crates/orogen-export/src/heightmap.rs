//! Heightmaps, written band by band so that none has to fit in memory.

use std::io::{self, Write};

use orogen_core::Heights;
use serde::{Deserialize, Serialize};

/// A heightmap to write.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Heightmap {
    /// Little-endian 32-bit floats, in metres.
    R32,
}

/// Writes full-width bands of heights, first row first.
pub fn write(bands: impl Iterator<Item = Heights>, out: &mut dyn Write) -> io::Result<()> {
    bands.into_iter().try_for_each(|band| out.write_all(bytemuck::cast_slice(band.values())))
}
