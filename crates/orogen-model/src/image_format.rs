//! The two kinds of image file that glTF holds.

use orogen_texture::Image;
use png::ColorType::{Rgb, Rgba};

/// How an image is stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImageFormat {
    /// Lossless, perhaps with alpha.
    Png,
    /// Lossy and opaque.
    Jpeg,
}

impl ImageFormat {
    /// The format of a file that is one of the two.
    pub fn of(file: &[u8]) -> Self {
        if file.starts_with(&[0xff, 0xd8]) {
            Self::Jpeg
        } else {
            Self::Png
        }
    }

    /// Its name in glTF.
    pub fn mime_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
        }
    }

    /// What its files' names end with.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpg",
        }
    }
}

/// An image as a PNG file, which has alpha only if the image needs it.
pub(crate) fn png_file(image: &Image) -> Vec<u8> {
    let is_opaque = image.texels.iter().all(|texel| texel[3] == u8::MAX);
    let color = if is_opaque { Rgb } else { Rgba };
    let channels = image.texels.iter().flat_map(|it| &it[..color.samples()]);
    let bytes: Vec<u8> = channels.copied().collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.size.x, image.size.y);
    encoder.set_color(color);
    encoder.set_compression(png::Compression::Fast);
    let written = (encoder.write_header()).and_then(|mut it| it.write_image_data(&bytes));
    written.expect("writing to memory cannot fail");
    file
}

/// An artist's file without the colour profile and the other notes that a PNG may have. glTF says
/// that they must be ignored, but browsers apply them.
pub(crate) fn without_metadata(file: &[u8]) -> Vec<u8> {
    const SIGNATURE_BYTES: usize = 8;
    /// A chunk's length, its type and its checksum.
    const FRAME_BYTES: usize = 12;
    const PICTURE: [&[u8]; 5] = [b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"];
    if ImageFormat::of(file) == ImageFormat::Jpeg {
        return file.to_vec();
    }
    let (signature, mut rest) = file.split_at(SIGNATURE_BYTES.min(file.len()));
    let mut kept = signature.to_vec();
    while let Some(&length) = rest.first_chunk() {
        let length = FRAME_BYTES.saturating_add(u32::from_be_bytes(length) as usize);
        let Some((chunk, later)) = rest.split_at_checked(length) else {
            break;
        };
        if PICTURE.contains(&&chunk[4..8]) {
            kept.extend(chunk);
        }
        rest = later;
    }
    kept
}
