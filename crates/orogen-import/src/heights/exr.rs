//! OpenEXR, with half or float samples.

use std::io::Cursor;

use exr::meta::MetaData;
use exr::prelude::{ReadChannels, ReadLayers};

use super::raster::{checked_size, no_channel};
use super::{Channel, HeightFile, Raster};
use crate::Fault;

pub(super) fn decode(file: &HeightFile, bytes: &[u8]) -> Result<Raster, Fault> {
    let damaged = |error| Fault::damaged("EXR", error);
    let checked = |size: exr::math::Vec2<usize>| checked_size(size.0 as u64, size.1 as u64, bytes);
    for header in MetaData::read_from_buffered(bytes, false)
        .map_err(damaged)?
        .headers
    {
        checked(header.layer_size)?;
    }
    let reader = exr::prelude::read()
        .no_deep_data()
        .largest_resolution_level()
        .all_channels();
    let layer = reader
        .first_valid_layer()
        .all_attributes()
        .from_buffered(Cursor::new(bytes))
        .map_err(damaged)?
        .layer_data;

    let channels = &layer.channel_data.list;
    let named = |wanted: &str| {
        channels
            .iter()
            .find(|channel| channel.name.to_string().rsplit('.').next() == Some(wanted))
    };
    let channel = match file.channel {
        None => named("Y")
            .or_else(|| named("R"))
            .or(channels.first().filter(|_| channels.len() == 1))
            .ok_or_else(|| {
                Fault::new(
                    "it has no channel named Y or R",
                    "export the heights as a grey image",
                )
            }),
        Some(chosen) => match chosen {
            Channel::Red => named("R"),
            Channel::Green => named("G"),
            Channel::Blue => named("B"),
            Channel::Alpha => named("A"),
            Channel::TerrainRgb => None,
        }
        .ok_or_else(|| no_channel(chosen)),
    }?;
    let window = checked(layer.size)?;
    if channel.sample_data.len() != window.area() {
        return Err(Fault::new(
            "its channel is subsampled",
            "export it at full resolution",
        ));
    }
    Ok(Raster::new(
        file,
        window,
        None,
        channel.sample_data.values_as_f32().map(f64::from),
    ))
}
