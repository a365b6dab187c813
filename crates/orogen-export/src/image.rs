//! PNG images, written band by band.

use std::io::{self, Write};

use glam::UVec2;
use png::{BitDepth, ColorType, Compression, DeflateCompression, Encoder, Filter};
use serde::Serialize;

/// Noisy textures gain from a code of their own, and next to nothing from a longer search.
const TEXTURE_COMPRESSION: DeflateCompression = DeflateCompression::Level(2);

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

/// How an image is compressed. None loses anything.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Deflate {
    /// In next to no time.
    Fast,
    /// Small, if it has few values in long runs.
    Runs,
    /// Small, if it changes smoothly.
    Gradients,
}

/// Writes an image from full-width bands of its pixels' bytes, first row first.
pub fn write_png(
    size: UVec2,
    pixel: Pixel,
    bands: impl IntoIterator<Item = impl AsRef<[u8]>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_png_with(Deflate::Fast, size, pixel, bands, out)
}

/// As [`write_png`], compressed in any way.
pub fn write_png_with(
    deflate: Deflate,
    size: UVec2,
    pixel: Pixel,
    bands: impl IntoIterator<Item = impl AsRef<[u8]>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut encoder = Encoder::new(out, size.x, size.y);
    match deflate {
        Deflate::Fast => encoder.set_compression(Compression::Fast),
        Deflate::Runs => {
            encoder.set_compression(Compression::Balanced);
            encoder.set_filter(Filter::NoFilter);
        }
        Deflate::Gradients => encoder.set_compression(Compression::Balanced),
    }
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

/// An RGB image of few values in long runs, as a PNG file that is several times smaller than
/// [`png()`] makes it.
pub fn sparse_png(size: UVec2, pixels: &[[u8; 3]]) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    write_png_with(
        Deflate::Runs,
        size,
        Pixel::Rgb,
        [pixels.as_flattened()],
        &mut file,
    )?;
    Ok(file)
}

/// A texture as a PNG file without its alpha. With at most 256 colours it has a palette, which
/// loses nothing.
pub fn opaque_png(size: UVec2, texels: &[[u8; 4]]) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, size.x, size.y);
    encoder.set_deflate_compression(TEXTURE_COMPRESSION);
    let colors = || {
        texels
            .iter()
            .map(|&[red, green, blue, _]| [red, green, blue])
    };
    let bytes = if let Some((palette, indices)) = indexed(colors()) {
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(palette.into_flattened());
        encoder.set_filter(Filter::NoFilter);
        indices
    } else {
        encoder.set_color(ColorType::Rgb);
        colors().flatten().collect()
    };
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    writer.finish()?;
    Ok(file)
}

/// The distinct colours and the index of each pixel's, if a byte can hold that.
fn indexed(pixels: impl Iterator<Item = [u8; 3]>) -> Option<(Vec<[u8; 3]>, Vec<u8>)> {
    let mut palette = Vec::new();
    // For each red and green, the blues that they have come with, and those colours' indices.
    let mut known: Vec<Vec<(u8, u8)>> = vec![Vec::new(); 1 << 16];
    let index_of = |pixel: [u8; 3]| {
        let blues = &mut known[usize::from(u16::from_le_bytes([pixel[0], pixel[1]]))];
        if let Some(&(_, index)) = blues.iter().find(|(blue, _)| *blue == pixel[2]) {
            return Some(index);
        }
        let index = u8::try_from(palette.len()).ok()?;
        palette.push(pixel);
        blues.push((pixel[2], index));
        Some(index)
    };
    let indices = pixels.map(index_of).collect::<Option<_>>()?;
    Some((palette, indices))
}
