//! Heightmaps, written band by band so that none has to fit in memory.

use std::io::{self, Seek, Write};

use exr::block::UncompressedBlock;
use exr::block::writer::ChunksWriter;
use exr::meta::BlockDescription;
use exr::meta::header::{Header, LayerAttributes};
use exr::prelude::{ChannelDescription, Compression, LineOrder, SampleType};
use glam::UVec2;
use orogen_core::Heights;
use orogen_core::simd::vectorised;
use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

use crate::image::{Pixel, write_png};

/// A heightmap to write.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
pub enum Heightmap {
    /// Little-endian 32-bit floats, in metres.
    R32,
    /// Little-endian 16-bit integers, over a range.
    R16,
    /// A 16-bit grey PNG, over a range.
    Png16,
    /// One float channel named Y, in metres.
    Exr,
    /// A RAW file for a Unity terrain, mirrored in X as Unity's glTF importer mirrors meshes.
    Unity,
    /// A PNG for an Unreal landscape.
    Unreal,
    /// An RGB float EXR with square cells, for Godot's Terrain3D.
    Terrain3D,
}

impl Heightmap {
    /// The bytes of each sample, before any compression.
    pub fn sample_bytes(self) -> u64 {
        match self {
            Self::R16 | Self::Png16 | Self::Unity | Self::Unreal => 2,
            Self::R32 | Self::Exr => 4,
            Self::Terrain3D => 12,
        }
    }

    /// What its file's name ends with.
    pub fn ending(self) -> &'static str {
        match self {
            Self::R32 => "height.r32",
            Self::R16 => "height.r16",
            Self::Png16 => "height.png",
            Self::Exr => "height.exr",
            Self::Unity => "unity.raw",
            Self::Unreal => "unreal.png",
            Self::Terrain3D => "terrain3d.exr",
        }
    }

    /// Whether it stores integers over a range, and not metres.
    pub fn has_range(self) -> bool {
        match self {
            Self::R16 | Self::Png16 | Self::Unity | Self::Unreal => true,
            Self::R32 | Self::Exr | Self::Terrain3D => false,
        }
    }

    /// Writes full-width bands of heights, first row first.
    /// Integers put 0 and 65535 at the ends of `range`.
    pub fn write(
        self,
        samples: UVec2,
        range: (f32, f32),
        bands: impl Iterator<Item = Heights>,
        mut out: impl Write + Seek,
    ) -> io::Result<()> {
        match self {
            Self::R32 => write_floats(bands, out),
            Self::R16 => write_integers(bands, range, out),
            Self::Unity => write_integers(bands.map(mirrored), range, out),
            Self::Png16 | Self::Unreal => {
                let bands = bands.map(|band| integers(&band, range, u16::to_be_bytes));
                write_png(samples, Pixel::Grey16, bands, &mut out)
            }
            Self::Exr => write_exr(samples, &["Y"], bands, out),
            Self::Terrain3D => write_exr(samples, &["B", "G", "R"], bands, out),
        }
    }
}

fn write_floats(bands: impl Iterator<Item = Heights>, mut out: impl Write) -> io::Result<()> {
    for band in bands {
        out.write_all(bytemuck::cast_slice(band.values()))?;
    }
    Ok(())
}

fn write_integers(
    bands: impl Iterator<Item = Heights>,
    range: (f32, f32),
    mut out: impl Write,
) -> io::Result<()> {
    for band in bands {
        out.write_all(&integers(&band, range, u16::to_le_bytes))?;
    }
    Ok(())
}

/// The bytes of each height, from 0 at `low` to 65535 at `high`.
fn integers(band: &Heights, (low, high): (f32, f32), bytes: impl Fn(u16) -> [u8; 2]) -> Vec<u8> {
    let low = f64::from(low);
    let scale = 65535.0 / (f64::from(high) - low);
    let mut pairs = vec![[0; 2]; band.values().len()];
    vectorised(
        #[inline(always)]
        || {
            for (pair, &height) in pairs.iter_mut().zip(band.values()) {
                *pair = bytes(rounded_down((f64::from(height) - low) * scale + 0.5));
            }
        },
    );
    pairs.into_flattened()
}

/// `value as u16`, in a form that vectorises: adding 2⁵² leaves a whole number in the low bits.
#[inline(always)]
fn rounded_down(value: f64) -> u16 {
    const SHIFT: f64 = (1_u64 << 52) as f64;
    let within = if value > 0.0 { value } else { 0.0 };
    (within.min(65535.0).floor() + SHIFT).to_bits() as u16
}

/// The band with west and east exchanged.
fn mirrored(mut band: Heights) -> Heights {
    let width = band.window().width();
    for row in band.values_mut().chunks_mut(width) {
        row.reverse();
    }
    band
}

/// Writes the same heights to each of `channels`.
fn write_exr(
    samples: UVec2,
    channels: &[&str],
    bands: impl Iterator<Item = Heights>,
    out: impl Write + Seek,
) -> io::Result<()> {
    let headers = vec![exr_header(samples, channels)];
    let lines = bands.flat_map(|band| scan_lines(band, channels.len()));
    let written = exr::block::write(out, headers.into(), true, |meta, chunks| {
        let mut blocks = chunks.sequential_blocks_compressor(&meta);
        for ((number, index), data) in meta.enumerate_ordered_header_block_indices().zip(lines) {
            blocks.compress_block(number, UncompressedBlock { index, data })?;
        }
        Ok(())
    });
    written.map_err(io::Error::other)
}

/// Uncompressed scan lines in order, so that the bytes are always the same.
fn exr_header(samples: UVec2, channels: &[&str]) -> Header {
    let describe = |&name: &&str| ChannelDescription::named(name, SampleType::F32);
    let channels = channels.iter().map(describe).collect();
    let size = (samples.x as usize, samples.y as usize);
    Header::new("height".into(), size, channels)
        .with_attributes(LayerAttributes::default())
        .with_encoding(
            Compression::Uncompressed,
            BlockDescription::ScanLines,
            LineOrder::Increasing,
        )
}

fn scan_lines(band: Heights, channels: usize) -> impl Iterator<Item = Vec<u8>> {
    band.window().rows().map(move |row| {
        let bytes: &[u8] = bytemuck::cast_slice(band.row(row));
        bytes.repeat(channels)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_down_agrees_with_a_cast() {
        for value in [f64::NAN, -1e30, -0.5, 0.999, 1.0, 40000.5, 65535.9, 65536.0] {
            assert_eq!(rounded_down(value), value as u16, "{value}");
        }
    }
}
