//! An image in linear light.

use std::io;

use font8x8::legacy::BASIC_LEGACY;
use glam::{UVec2, Vec3};
use orogen_core::Window;
use orogen_export::image::{Pixel, png};
use orogen_texture::to_srgb;
use rayon::prelude::*;

/// The dots along each side of a letter.
const LETTER: u32 = 8;
/// The dots between a label's text and the edge of its plate.
const PADDING: u32 = 2;

pub(crate) struct Canvas {
    pub(crate) size: UVec2,
    pub(crate) pixels: Vec<Vec3>,
}

impl Canvas {
    pub(crate) fn from_fn(size: UVec2, color: impl Fn(UVec2) -> Vec3 + Sync) -> Self {
        let pixels = (0..size.x * size.y)
            .into_par_iter()
            .map(|index| color(UVec2::new(index % size.x, index / size.x)))
            .collect();
        Self { size, pixels }
    }

    /// Changes a pixel, if it is on the canvas.
    pub(crate) fn paint(&mut self, at: UVec2, change: impl FnOnce(Vec3) -> Vec3) {
        if at.cmplt(self.size).all() {
            let pixel = &mut self.pixels[Window::whole(self.size).index(at)];
            *pixel = change(*pixel);
        }
    }

    /// Each pixel of the result is the mean of a square of `factor` pixels a side.
    pub(crate) fn shrunk(&self, factor: u32) -> Self {
        let whole = Window::whole(self.size);
        Self::from_fn(self.size / factor, |at| {
            let square = Window {
                start: at * factor,
                end: (at + 1) * factor,
            };
            let colors = square.samples().map(|at| self.pixels[whole.index(at)]);
            colors.sum::<Vec3>() / (factor * factor) as f32
        })
    }

    pub(crate) fn paste(&mut self, other: &Self, corner: UVec2) {
        for (at, &color) in Window::whole(other.size).samples().zip(&other.pixels) {
            self.paint(corner + at, |_| color);
        }
    }

    /// White text on a dark plate, with dots of `scale` pixels.
    pub(crate) fn label(&mut self, text: &str, corner: UVec2, scale: u32) {
        for at in Window::whole(label_size(text, scale)).samples() {
            if is_ink(text, at / scale) {
                self.paint(corner + at, |_| Vec3::ONE);
            } else {
                self.paint(corner + at, |behind| 0.1 * behind);
            }
        }
    }

    pub(crate) fn to_png(&self) -> io::Result<Vec<u8>> {
        png(self.size, Pixel::Rgb, to_srgb(&self.pixels).as_flattened())
    }
}

/// The pixels that a [`Canvas::label`] covers.
pub(crate) fn label_size(text: &str, scale: u32) -> UVec2 {
    scale * (UVec2::new(LETTER * text.len() as u32, LETTER) + 2 * PADDING)
}

/// Whether a dot of a label's plate belongs to a letter.
fn is_ink(text: &str, dot: UVec2) -> bool {
    // A dot of the padding lies past the last letter or the last row.
    let dot = dot.wrapping_sub(UVec2::splat(PADDING));
    let letter = text.as_bytes().get((dot.x / LETTER) as usize);
    let glyph = letter.and_then(|&letter| BASIC_LEGACY.get(usize::from(letter)));
    let row = glyph.and_then(|rows| rows.get(dot.y as usize));
    row.is_some_and(|row| row & (1 << (dot.x % LETTER)) != 0)
}

/// The step of 1, 2 or 5 times a power of ten that cuts `span` into at most `count` parts.
pub(crate) fn round_step(span: f32, count: f32) -> f32 {
    for power in -3..9 {
        for digit in [1.0, 2.0, 5.0] {
            let step = (digit * 10f64.powi(power)) as f32;
            if step * count >= span {
                return step;
            }
        }
    }
    span
}
