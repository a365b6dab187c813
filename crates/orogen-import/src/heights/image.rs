//! A file as the image of a mask, a stamp or an offset.

use std::sync::Arc;

use orogen_core::{Channel, Heights, ImageName};

use super::format::decode;
use super::metres;
use super::options::{HeightFile, Nodata};
use crate::{Fault, extension};

const ADD_CHANNEL: &str = "add `channel: Red`, `Green`, `Blue` or `Alpha`";

/// A picture in a file, with values from 0 to 1, and any doubt that it is the one that was meant.
pub fn read_image(name: &ImageName, bytes: &[u8]) -> Result<(Heights, Option<Fault>), Fault> {
    check_options(name)?;
    let image = picture(name, bytes).map_err(with_help_for_images)?;
    let is_blank = name.channel.is_none() && is_even(&image);
    if is_blank && has_picture_in_alpha(name, bytes) {
        let doubt = Fault::new(
            "its only picture is in its alpha, which is ignored",
            "add `channel: Alpha`",
        );
        return Ok((image, Some(doubt)));
    }
    Ok((image, None))
}

fn check_options(name: &ImageName) -> Result<(), Fault> {
    if let Some(channel) = name.channel
        && channel.is_packed()
    {
        return Err(Fault::new(
            format!("`{channel:?}` gives metres, and an image runs from black to white"),
            "choose `Red`, `Green`, `Blue` or `Alpha`",
        ));
    }
    if name.layer.is_some() && extension(&name.path) != "exr" {
        return Err(Fault::new("only an EXR has layers", "leave `layer` out"));
    }
    Ok(())
}

fn picture(name: &ImageName, bytes: &[u8]) -> Result<Heights, Fault> {
    // A renderer leaves the empty rim of its picture out of an EXR.
    let has_black_gaps = extension(&name.path) == "exr";
    let file = HeightFile {
        path: name.path.clone(),
        channel: name.channel,
        layer: name.layer.clone(),
        range: Some((0.0, 1.0)),
        nodata: has_black_gaps.then_some(Nodata::Value(0.0)),
        is_picture: true,
        ..HeightFile::default()
    };
    let raster = decode(&file, bytes)?;
    let (mut image, _) = metres::convert(&file, Arc::new(raster))?;
    for value in image.values_mut() {
        *value = value.clamp(0.0, 1.0);
    }
    Ok(image)
}

fn has_picture_in_alpha(name: &ImageName, bytes: &[u8]) -> bool {
    let alpha = ImageName {
        channel: Some(Channel::Alpha),
        ..name.clone()
    };
    picture(&alpha, bytes).is_ok_and(|image| !is_even(&image))
}

fn is_even(image: &Heights) -> bool {
    let values = image.values();
    values.iter().all(|&value| value == values[0])
}

/// An image has few of a height file's options, so advice to add another cannot be followed.
fn with_help_for_images(fault: Fault) -> Fault {
    if fault.help.starts_with("add `channel") {
        return Fault::new("it is in colour, so its picture is ambiguous", ADD_CHANNEL);
    }
    if !fault.help.starts_with("add") || fault.help.starts_with("add `layer") {
        return fault;
    }
    let help = "save it as a grey image with no gaps: PNG, JPEG, TIFF or EXR";
    Fault::new(fault.message, help)
}
