//! PNG images, written band by band.

use std::io::{self, Write};

use glam::UVec2;
use png::{BitDepth, ColorType, Compression, Encoder};

/// What a pixel holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pixel {
    /// One byte.
    Grey,
    /// Two bytes, the high one first.
    Grey16,
    /// Three bytes.
    Rgb,
    /// Four bytes.
    Rgba,
}

/// Writes an image from full-width bands of its pixels' bytes, first row first.
pub fn write_png(
    size: UVec2,
    pixel: Pixel,
    bands: impl IntoIterator<Item = impl AsRef<[u8]>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut encoder = Encoder::new(out, size.x, size.y);
    encoder.set_compression(Compression::Fast);
    encoder.set_depth(match pixel {
        Pixel::Grey | Pixel::Rgb | Pixel::Rgba => BitDepth::Eight,
        Pixel::Grey16 => BitDepth::Sixteen,
    });
    encoder.set_color(match pixel {
        Pixel::Grey | Pixel::Grey16 => ColorType::Grayscale,
        Pixel::Rgb => ColorType::Rgb,
        Pixel::Rgba => ColorType::Rgba,
    });
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    for band in bands {
        stream.write_all(band.as_ref())?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

/// A whole image as a PNG file.
pub fn png(size: UVec2, pixel: Pixel, bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    write_png(size, pixel, [bytes], &mut file)?;
    Ok(file)
}
