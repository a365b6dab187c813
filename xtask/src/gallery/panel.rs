//! PNG images, joined into one JPEG file.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use jpeg_encoder::{ColorType, Encoder};

const QUALITY: u8 = 82;
const MOST_COLUMNS: usize = 3;

/// An RGB image.
pub(super) struct Panel {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

impl Panel {
    pub(super) fn read(png: &[u8]) -> Result<Self> {
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info()?;
        let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut pixels)?;
        ensure!(frame.color_type == png::ColorType::Rgb, "it is not RGB");
        Ok(Self {
            width: frame.width as usize,
            height: frame.height as usize,
            pixels,
        })
    }

    fn line(&self, y: usize) -> &[u8] {
        let length = 3 * self.width;
        &self.pixels[y * length..][..length]
    }
}

/// Lays out panels of one size in full rows.
pub(super) fn save(panels: &[Panel], path: &Path) -> Result<()> {
    let first = panels.first().context("a picture needs a recipe")?;
    let is_like_first = |panel: &Panel| (panel.width, panel.height) == (first.width, first.height);
    ensure!(panels.iter().all(is_like_first), "panels differ in size");
    let columns = panels.len().min(MOST_COLUMNS);
    ensure!(panels.len().is_multiple_of(columns), "a row is not full");

    let mut pixels = Vec::new();
    for row in panels.chunks(columns) {
        for y in 0..first.height {
            for panel in row {
                pixels.extend_from_slice(panel.line(y));
            }
        }
    }
    let width = u16::try_from(columns * first.width)?;
    let height = u16::try_from(panels.len() / columns * first.height)?;
    let mut encoder = Encoder::new_file(path, QUALITY)?;
    encoder.set_optimized_huffman_tables(true);
    encoder.encode(&pixels, width, height, ColorType::Rgb)?;
    Ok(())
}
