//! Height files.

mod contents;
mod esri;
mod exr;
mod format;
mod metres;
mod nodata;
mod number;
mod options;
mod png;
mod raster;
mod raw;
mod table;
mod tiff;

use std::sync::Arc;

use orogen_core::Heights;

use crate::Fault;
pub use contents::Contents;
pub use format::decode;
pub use options::{ByteOrder, Channel, Crop, Decimal, HeightFile, Nodata, Stored};
pub use raster::{Corner, Raster};

/// The heights in a file, in metres, and the doubts about them.
pub fn read(file: &HeightFile, bytes: &[u8]) -> Result<(Heights, Vec<Fault>), Fault> {
    let raster = decode(file, bytes)?;
    metres::convert(file, Arc::new(raster))
}

/// A file as an image, with values from 0 to 1.
pub fn read_image(path: &str, bytes: &[u8]) -> Result<Heights, Fault> {
    let file = HeightFile {
        path: path.into(),
        range: Some((0.0, 1.0)),
        ..HeightFile::default()
    };
    let (mut image, _) = read(&file, bytes).map_err(with_help_for_images)?;
    for value in image.values_mut() {
        *value = value.clamp(0.0, 1.0);
    }
    Ok(image)
}

/// An image has no options in a recipe, so advice to add one cannot be followed.
fn with_help_for_images(fault: Fault) -> Fault {
    if !fault.help.starts_with("add") {
        return fault;
    }
    let help = "save it as a grey image with no gaps: PNG, TIFF or EXR";
    Fault::new(fault.message, help)
}
