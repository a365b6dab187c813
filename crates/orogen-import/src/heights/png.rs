//! PNG of every depth. Samples are taken as stored: gamma and colour profiles change nothing.

use std::io::Cursor;

use orogen_core::Heights;
use png::{BitDepth, Decoder, Limits, Transformations};

use super::{Raster, checked_size};
use crate::Fault;

pub(super) fn decode(bytes: &[u8]) -> Result<Raster, Fault> {
    let damaged = |error| Fault::damaged("PNG", error);
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits::default());
    let (columns, rows) = decoder.read_header_info().map_err(damaged)?.size();
    let window = checked_size(columns.into(), rows.into())?;
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;

    let width = if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 };
    let pixels = pixels.chunks_exact(width * frame.color_type.samples());
    let channel = |pixel: &[u8], channel: usize| {
        pixel[channel * width..][..width]
            .iter()
            .fold(0.0, |high, &low| high * 256.0 + f32::from(low))
    };
    let is_grey = |pixel: &[u8]| (1..3).all(|other| channel(pixel, other) == channel(pixel, 0));
    if frame.color_type.samples() >= 3 && !pixels.clone().all(is_grey) {
        return Err(Fault::new("it is in colour, so its heights are ambiguous", "save it as grey"));
    }
    Ok(Raster {
        values: Heights::new(window, pixels.map(|pixel| channel(pixel, 0)).collect()),
        full_scale: if width == 2 { 65535.0 } else { 255.0 },
    })
}
