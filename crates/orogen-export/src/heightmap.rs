//! Heightmaps, written band by band so that none has to fit in memory.

use std::io::{self, Seek, Write};

use exr::block::UncompressedBlock;
use exr::block::writer::ChunksWriter;
use exr::meta::BlockDescription;
use exr::meta::header::{Header, LayerAttributes};
use exr::prelude::{ChannelDescription, Compression, LineOrder, SampleType};
use glam::UVec2;
use orogen_core::Heights;
use serde::{Deserialize, Serialize};

use crate::image::{Pixel, write_png};

/// A heightmap to write.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
        matches!(self, Self::R16 | Self::Png16 | Self::Unity | Self::Unreal)
    }

    /// Writes full-width bands of heights, first row first. Integers put 0 and 65535 at the ends of `range`.
    pub fn write(
        self,
        samples: UVec2,
        (low, high): (f32, f32),
        mut bands: impl Iterator<Item = Heights>,
        mut out: impl Write + Seek,
    ) -> io::Result<()> {
        let scale = 65535.0 / (f64::from(high) - f64::from(low));
        let integers = |mut band: Heights, bytes: fn(u16) -> [u8; 2]| {
            if self == Self::Unity {
                band.values_mut()
                    .chunks_mut(samples.x as usize)
                    .for_each(<[f32]>::reverse);
            }
            let integer =
                |&height: &f32| bytes(((f64::from(height) - f64::from(low)) * scale + 0.5) as u16);
            band.values()
                .iter()
                .map(integer)
                .collect::<Vec<_>>()
                .into_flattened()
        };
        match self {
            Self::R32 => {
                bands.try_for_each(|band| out.write_all(bytemuck::cast_slice(band.values())))
            }
            Self::R16 | Self::Unity => {
                bands.try_for_each(|band| out.write_all(&integers(band, u16::to_le_bytes)))
            }
            Self::Png16 | Self::Unreal => write_png(
                samples,
                Pixel::Grey16,
                bands.map(|band| integers(band, u16::to_be_bytes)),
                &mut out,
            ),
            Self::Exr => write_exr(samples, &["Y"], bands, out).map_err(io::Error::other),
            Self::Terrain3D => {
                write_exr(samples, &["B", "G", "R"], bands, out).map_err(io::Error::other)
            }
        }
    }
}

/// Uncompressed scan lines in order, so that the bytes are always the same.
fn write_exr(
    samples: UVec2,
    channels: &[&str],
    bands: impl Iterator<Item = Heights>,
    out: impl Write + Seek,
) -> exr::error::UnitResult {
    let described = channels
        .iter()
        .map(|&name| ChannelDescription::named(name, SampleType::F32))
        .collect();
    let header = Header::new(
        "height".into(),
        (samples.x as usize, samples.y as usize),
        described,
    )
    .with_attributes(LayerAttributes::default())
    .with_encoding(
        Compression::Uncompressed,
        BlockDescription::ScanLines,
        LineOrder::Increasing,
    );
    let lines = bands.flat_map(|band| {
        band.window()
            .rows()
            .map(move |row| bytemuck::cast_slice::<_, u8>(band.row(row)).repeat(channels.len()))
    });
    exr::block::write(out, vec![header].into(), true, |meta, chunks| {
        let mut blocks = chunks.sequential_blocks_compressor(&meta);
        let mut numbered = meta.enumerate_ordered_header_block_indices().zip(lines);
        numbered.try_for_each(|((number, index), data)| {
            blocks.compress_block(number, UncompressedBlock { index, data })
        })
    })
}
