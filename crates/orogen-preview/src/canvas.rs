//! An image in linear light.

use std::io;

use font8x8::legacy::BASIC_LEGACY;
use glam::{UVec2, Vec3};
use orogen_core::Window;
use orogen_export::image::{Pixel, png};
use orogen_sculpt::material::to_srgb;
use rayon::prelude::*;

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

    pub(crate) fn shrunk(&self, factor: u32) -> Self {
        let block = |at: UVec2| {
            Window {
                start: at * factor,
                end: (at + 1) * factor,
            }
            .samples()
        };
        let sum = |at| {
            block(at)
                .map(|at| self.pixels[Window::whole(self.size).index(at)])
                .sum::<Vec3>()
        };
        Self::from_fn(self.size / factor, |at| sum(at) / (factor * factor) as f32)
    }

    pub(crate) fn paste(&mut self, other: &Self, corner: UVec2) {
        Window::whole(other.size)
            .samples()
            .zip(&other.pixels)
            .for_each(|(at, &color)| self.paint(corner + at, |_| color));
    }

    /// White text on a dark plate, with letters of 8 times `scale` pixels.
    pub(crate) fn label(&mut self, text: &str, corner: UVec2, scale: u32) {
        for at in Window::whole(scale * UVec2::new(8 * text.len() as u32 + 4, 12)).samples() {
            let dot = (at / scale).wrapping_sub(UVec2::splat(2));
            let glyph = text
                .as_bytes()
                .get(dot.x as usize / 8)
                .and_then(|&letter| BASIC_LEGACY.get(usize::from(letter)));
            let is_ink = glyph
                .and_then(|rows| rows.get(dot.y as usize))
                .is_some_and(|row| row >> (dot.x % 8) & 1 == 1);
            self.paint(
                corner + at,
                |behind| if is_ink { Vec3::ONE } else { 0.1 * behind },
            );
        }
    }

    pub(crate) fn to_png(&self) -> io::Result<Vec<u8>> {
        png(self.size, Pixel::Rgb, to_srgb(&self.pixels).as_flattened())
    }
}

/// The step of 1, 2 or 5 times a power of ten that cuts `span` into at most `count` parts.
pub(crate) fn round_step(span: f32, count: f32) -> f32 {
    let steps =
        (-3..9).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| (digit * 10f64.powi(power)) as f32));
    steps
        .into_iter()
        .find(|step| step * count >= span)
        .unwrap_or(span)
}
