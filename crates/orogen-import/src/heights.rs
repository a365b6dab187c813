//! Height files.

mod bil;
mod choices;
mod contents;
mod esri;
mod exr;
mod format;
mod fractions;
mod header;
mod image;
mod jpeg;
mod metres;
mod nodata;
mod number;
mod options;
mod png;
mod prj;
mod raster;
mod raw;
mod sheets;
mod sidecars;
mod smooth;
mod surface;
mod table;
mod tiff;
mod turn;

use std::sync::Arc;

use orogen_core::Heights;

use crate::Fault;
use crate::mesh::Companion;
pub use choices::{Choice, choices};
pub use contents::Contents;
pub use format::decode;
pub use image::read_image;
pub use options::{ByteOrder, Channel, Crop, Decimal, HeightFile, Nodata, SampleType};
pub use raster::{MapCorner, Raster};
pub use sheets::{join, names_sheets};
pub use sidecars::Sidecars;

/// The heights in a file, in metres, and the doubts about them.
pub fn read(file: &HeightFile, bytes: &[u8]) -> Result<(Heights, Vec<Fault>), Fault> {
    let raster = format::decode_needed(file, bytes)?;
    metres::convert(file, Arc::new(raster))
}

/// The heights in a raster, in metres, and the doubts about them.
pub fn to_metres(file: &HeightFile, raster: Raster) -> Result<(Heights, Vec<Fault>), Fault> {
    metres::convert(file, Arc::new(raster))
}

/// As [`read`], for the top surface of a mesh.
pub fn read_surface(
    file: &HeightFile,
    bytes: &[u8],
    companion: Companion,
) -> Result<(Heights, Vec<Fault>), Fault> {
    let raster = surface::decode(file, bytes, companion)?;
    metres::convert(file, Arc::new(raster))
}
