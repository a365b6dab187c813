//! The shares of materials, as each engine imports them.

use std::io::{self, Seek, Write};

use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

use crate::heightmap::Heightmap;
use crate::image::{Pixel, write_png};

/// The materials of one of Unity's splat maps.
const CHANNELS: usize = 4;

/// Where the fields of Terrain3D's control map start in its 32 bits.
const BASE_BIT: u32 = 27;
const OVERLAY_BIT: u32 = 22;
const BLEND_BIT: u32 = 14;
const HOLE_BIT: u32 = 2;

/// The engine for which to write the materials.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
pub enum WeightMap {
    /// An 8-bit grey PNG for each material.
    Unreal,
    /// An RGBA PNG for each four materials, mirrored in X.
    Unity,
    /// A control map: an RGB float EXR whose bits hold two materials, their blend and holes.
    Terrain3D,
}

/// Full-width rows of a map.
#[derive(Debug)]
pub struct WeightRows {
    /// Its pixels.
    pub window: Window,
    /// For each material, its share of each pixel. A pixel's shares sum to 255.
    pub shares: Vec<Vec<u8>>,
    /// For each pixel, 0 unless it is in a hole. Only a control map reads it.
    pub holes: Vec<u8>,
}

impl WeightMap {
    /// The heightmap whose ground and orientation it has.
    pub fn heightmap(self) -> Heightmap {
        match self {
            Self::Unreal => Heightmap::Unreal,
            Self::Unity => Heightmap::Unity,
            Self::Terrain3D => Heightmap::Terrain3D,
        }
    }

    /// For each of its files, what its name ends with and the materials that it holds.
    pub fn files(self, materials: &[String]) -> Vec<(String, &[String])> {
        let materials_a_file = match self {
            Self::Unreal => 1,
            Self::Unity => CHANNELS,
            Self::Terrain3D => usize::MAX,
        };
        let mut files = Vec::new();
        for (index, names) in materials.chunks(materials_a_file).enumerate() {
            let ending = match self {
                Self::Unreal => format!("unreal_{}.png", safe_name(&names[0])),
                Self::Unity => format!("unity_splat{index}.png"),
                Self::Terrain3D => "terrain3d_control.exr".into(),
            };
            files.push((ending, names));
        }
        files
    }

    /// The bytes that [`Self::pixels`] gives for one pixel of one file.
    pub fn pixel_bytes(self) -> usize {
        match self {
            Self::Unreal => 1,
            Self::Unity | Self::Terrain3D => 4,
        }
    }

    /// For each of its files, the pixels of a band.
    pub fn pixels(self, band: WeightRows) -> Vec<Vec<u8>> {
        match self {
            Self::Unreal => band.shares,
            Self::Unity => {
                let splat = |shares| mirrored_splat(shares, band.window);
                band.shares.chunks(CHANNELS).map(splat).collect()
            }
            Self::Terrain3D => {
                let word = |pixel| control(&band, pixel).to_le_bytes();
                vec![(0..band.window.area()).flat_map(word).collect()]
            }
        }
    }

    /// Writes one file from the bands of its [`Self::pixels`].
    pub fn write(
        self,
        size: UVec2,
        bands: impl Iterator<Item = Vec<u8>>,
        mut out: impl Write + Seek,
    ) -> io::Result<()> {
        match self {
            Self::Unreal => write_png(size, Pixel::Grey, bands, &mut out),
            Self::Unity => write_png(size, Pixel::Rgba, bands, &mut out),
            Self::Terrain3D => {
                let bands = bands.map(|bytes| as_floats(&bytes, size.x));
                Heightmap::Terrain3D.write(size, (0.0, 0.0), bands, out)
            }
        }
    }
}

/// A material's name as a part of a file's: `_` stands for all but letters, digits and `-`.
pub fn safe_name(material: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || letter == '-';
    material.replace(|letter| !is_safe(letter), "_")
}

/// Up to four materials as RGBA, with west and east exchanged.
fn mirrored_splat(shares: &[Vec<u8>], window: Window) -> Vec<u8> {
    let mut texels = vec![[0; CHANNELS]; window.area()];
    for (channel, shares) in shares.iter().enumerate() {
        for (texel, &share) in texels.iter_mut().zip(shares) {
            texel[channel] = share;
        }
    }
    for row in texels.chunks_mut(window.width()) {
        row.reverse();
    }
    texels.into_flattened()
}

/// The strongest material is the base, and the next the overlay. A lone material is both.
fn control(band: &WeightRows, pixel: usize) -> u32 {
    let share = |material: usize| u32::from(band.shares[material][pixel]);
    let present = || (0..band.shares.len()).filter(|&material| share(material) > 0);
    let base = present().max_by_key(|&material| share(material));
    let base = base.unwrap_or(0);
    let others = present().filter(|&material| material != base);
    let (overlay, blend) = match others.max_by_key(|&material| share(material)) {
        Some(overlay) => {
            let both = share(base) + share(overlay);
            (overlay, (255 * share(overlay) + both / 2) / both)
        }
        None => (base, 0),
    };
    let is_hole = band.holes[pixel] != 0;
    (base as u32) << BASE_BIT
        | (overlay as u32) << OVERLAY_BIT
        | blend << BLEND_BIT
        | u32::from(is_hole) << HOLE_BIT
}

/// Rows of 32-bit words, as the floats that have the same bits.
fn as_floats(bytes: &[u8], columns: u32) -> Heights {
    let (words, _) = bytes.as_chunks();
    let floats: Vec<f32> = words.iter().copied().map(f32::from_le_bytes).collect();
    let rows = floats.len() as u32 / columns;
    Heights::new(Window::new(0..columns, 0..rows), floats)
}
