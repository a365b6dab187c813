//! PNG of every depth. Samples are taken as stored: gamma and colour profiles change nothing.

use std::io::Cursor;

use png::{BitDepth, Decoder, Limits, Transformations};

use super::options::{Channel, HeightFile};
use super::raster::{Raster, checked_size};
use crate::Fault;

pub(super) fn decode(file: &HeightFile, bytes: &[u8]) -> Result<Raster, Fault> {
    let damaged = |error| Fault::damaged("PNG", error);
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits::default());
    let (columns, rows) = decoder.read_header_info().map_err(damaged)?.size();
    let window = checked_size(columns.into(), rows.into(), bytes)?;
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;

    let channels = frame.color_type.samples();
    let raster = if frame.bit_depth == BitDepth::Sixteen {
        Raster::of_pixels(file, window, None, channels, 65535.0, |at| {
            u16::from_be_bytes(pixels.as_chunks().0[at]).into()
        })
    } else {
        Raster::of_pixels(file, window, None, channels, 255.0, |at| pixels[at].into())
    };
    Ok(Raster {
        needs_range: !file.channel.is_some_and(Channel::is_packed),
        ..raster?
    })
}
