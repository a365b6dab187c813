//! OpenEXR, with half or float samples.

use std::io::Cursor;

use exr::meta::MetaData;
use exr::prelude::{AnyChannel, FlatSamples, ReadChannels, ReadLayers};

use super::options::{Channel, HeightFile};
use super::raster::{Raster, checked_size, no_channel};
use crate::Fault;

pub(super) fn decode(file: &HeightFile, bytes: &[u8]) -> Result<Raster, Fault> {
    let damaged = |error| Fault::damaged("EXR", error);
    let checked = |size: exr::math::Vec2<usize>| checked_size(size.0 as u64, size.1 as u64, bytes);
    let metadata = MetaData::read_from_buffered(bytes, false).map_err(damaged)?;
    for header in metadata.headers {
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
    let channel = match file.channel {
        Some(chosen) => chosen_channel(channels, chosen)?,
        None => grey_channel(channels)?,
    };
    let window = checked(layer.size)?;
    if channel.sample_data.len() != window.area() {
        return Err(Fault::new(
            "its channel is subsampled",
            "export it at full resolution",
        ));
    }
    let values = channel.sample_data.values_as_f32().map(f64::from);
    Ok(Raster::new(file, window, None, values))
}

type Plane = AnyChannel<FlatSamples>;

fn chosen_channel(channels: &[Plane], chosen: Channel) -> Result<&Plane, Fault> {
    let found = match chosen {
        Channel::Red => named(channels, "R"),
        Channel::Green => named(channels, "G"),
        Channel::Blue => named(channels, "B"),
        Channel::Alpha => named(channels, "A"),
        Channel::TerrainRgb => None,
    };
    found.ok_or_else(|| no_channel(chosen))
}

fn grey_channel(channels: &[Plane]) -> Result<&Plane, Fault> {
    if let [only] = channels {
        return Ok(only);
    }
    let found = named(channels, "Y").or_else(|| named(channels, "R"));
    let help = "export the heights as a grey image";
    found.ok_or_else(|| Fault::new("it has no channel named Y or R", help))
}

/// A channel's name may start with its layer's and a dot.
fn named<'a>(channels: &'a [Plane], wanted: &str) -> Option<&'a Plane> {
    channels
        .iter()
        .find(|channel| channel.name.to_string().rsplit('.').next() == Some(wanted))
}
