//! PNG and JPEG files as images, told apart by their first bytes.
//!
//! Texels are taken as stored, as game engines take them: gamma, colour profiles and Exif's
//! orientation change nothing.

use std::fmt::Display;
use std::io::Cursor;

use glam::UVec2;
use jpeg_decoder::PixelFormat;
use orogen_import::{Fault, check_present};
use png::Transformations;

use crate::image::Image;

/// The most texels along a side of a file.
const LONGEST_SIDE: u32 = 16384;

#[derive(Clone, Copy)]
enum Format {
    Png,
    Jpeg,
}

/// The columns and rows of a file, from its header alone. It refuses more than can be decoded.
pub fn image_size(bytes: &[u8]) -> Result<UVec2, Fault> {
    let size = match Format::of(bytes)? {
        Format::Png => png_size(bytes)?,
        Format::Jpeg => jpeg_size(bytes)?,
    };
    if size.min_element() == 0 || size.max_element() > LONGEST_SIDE {
        let [columns, rows] = size.to_array();
        return Err(Fault::new(
            format!("it has {columns}×{rows} pixels"),
            format!("export it with 1 to {LONGEST_SIDE} a side"),
        ));
    }
    Ok(size)
}

/// The picture in a file, with 8 bits a channel. Without alpha it is opaque.
pub fn decode_image(bytes: &[u8]) -> Result<Image, Fault> {
    let size = image_size(bytes)?;
    let texels = match Format::of(bytes)? {
        Format::Png => png_texels(bytes)?,
        Format::Jpeg => jpeg_texels(bytes)?,
    };
    if texels.len() as u64 != size.as_u64vec2().element_product() {
        let message = "its pixels are not those that its header announces";
        return Err(Fault::new(message, "export it again, as a plain PNG"));
    }
    Ok(Image { size, texels })
}

impl Format {
    fn of(bytes: &[u8]) -> Result<Self, Fault> {
        check_present(bytes)?;
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Ok(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Ok(Self::Jpeg),
            _ => Err(Fault::new(
                "it is neither a PNG nor a JPEG file",
                "export it as one of those; renaming it is not enough",
            )),
        }
    }
}

fn png_size(bytes: &[u8]) -> Result<UVec2, Fault> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info().map_err(damaged("PNG"))?;
    Ok(header.size().into())
}

fn png_texels(bytes: &[u8]) -> Result<Vec<[u8; 4]>, Fault> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged("PNG"))?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels).map_err(damaged("PNG"))?;
    Ok(to_texels(&pixels, frame.color_type.samples()))
}

fn jpeg_size(bytes: &[u8]) -> Result<UVec2, Fault> {
    let mut decoder = jpeg_decoder::Decoder::new(bytes);
    decoder.read_info().map_err(damaged("JPEG"))?;
    let size = |info: jpeg_decoder::ImageInfo| UVec2::new(info.width.into(), info.height.into());
    Ok(decoder.info().map(size).unwrap_or_default())
}

fn jpeg_texels(bytes: &[u8]) -> Result<Vec<[u8; 4]>, Fault> {
    let mut decoder = jpeg_decoder::Decoder::new(bytes);
    let pixels = decoder.decode().map_err(damaged("JPEG"))?;
    match decoder.info().map(|info| info.pixel_format) {
        Some(PixelFormat::L8) => Ok(to_texels(&pixels, 1)),
        Some(PixelFormat::RGB24) => Ok(to_texels(&pixels, 3)),
        Some(PixelFormat::L16 | PixelFormat::CMYK32) | None => Err(Fault::new(
            "its colours are CMYK, or do not have 8 bits",
            "save it as a PNG, or as a grey or RGB JPEG of 8 bits",
        )),
    }
}

/// Pixels of grey or of three colours, each with alpha or without.
fn to_texels(pixels: &[u8], channels: usize) -> Vec<[u8; 4]> {
    let texel = |pixel: &[u8]| match *pixel {
        [grey] => [grey, grey, grey, u8::MAX],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue] => [red, green, blue, u8::MAX],
        _ => [pixel[0], pixel[1], pixel[2], pixel[3]],
    };
    pixels.chunks_exact(channels).map(texel).collect()
}

fn damaged<E: Display>(format: &str) -> impl Fn(E) -> Fault {
    move |cause| {
        let message = format!("it is not a whole, valid {format} file ({cause})");
        Fault::new(message, "export or copy it again")
    }
}

#[cfg(test)]
mod tests {
    use png::{BitDepth, ColorType};

    use super::*;

    /// One row. Its palette is red and blue.
    fn png(columns: u32, color: ColorType, depth: BitDepth, row: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, columns, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(&[255, 0, 0, 0, 0, 255][..]);
        }
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data(row).unwrap();
        writer.finish().unwrap();
        file
    }

    #[test]
    fn every_kind_of_png_gives_its_colours() {
        use {BitDepth::*, ColorType::*};
        let cases: [(_, _, &[u8], _); 7] = [
            (Grayscale, One, &[0x80], [255, 255, 255, 255]),
            (Grayscale, Sixteen, &[9, 9], [9, 9, 9, 255]),
            (GrayscaleAlpha, Eight, &[9, 7], [9, 9, 9, 7]),
            (Indexed, Four, &[0x10], [0, 0, 255, 255]),
            (Rgb, Eight, &[1, 2, 3], [1, 2, 3, 255]),
            (Rgba, Eight, &[1, 2, 3, 4], [1, 2, 3, 4]),
            (Rgba, Sixteen, &[1, 1, 2, 2, 3, 3, 4, 4], [1, 2, 3, 4]),
        ];
        for (color, depth, row, texel) in cases {
            let image = decode_image(&png(1, color, depth, row)).unwrap();
            assert_eq!(image.texels, [texel], "{color:?} of {depth:?} bits");
        }
    }

    #[test]
    fn what_is_no_whole_image_is_refused_with_its_cause() {
        let grey = |columns| {
            png(
                columns,
                ColorType::Grayscale,
                BitDepth::Eight,
                &vec![0; columns as usize],
            )
        };
        let cases: [(&[u8], _); 6] = [
            (b"", "it is empty"),
            (b"version https://git-lfs.github.com/spec/v1", "Git LFS"),
            (b"RIFF....WEBP", "neither a PNG nor a JPEG"),
            (b"\xff\xd8\xff\xe0", "valid JPEG"),
            (&grey(9)[..45], "valid PNG"),
            (&grey(16385), "16385×1 pixels"),
        ];
        for (bytes, cause) in cases {
            let fault = decode_image(bytes).unwrap_err();
            assert!(fault.message.contains(cause), "{fault}");
        }
    }
}
