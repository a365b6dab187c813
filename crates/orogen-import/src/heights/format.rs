//! The choice of a decoder, by a file's extension.

use super::options::{Crop, HeightFile, SampleType};
use super::raster::Raster;
use super::{bil, esri, exr, jpeg, png, raw, table, tiff};
use crate::{Fault, check_present, extension};

/// A file's values as it stores them.
pub fn decode(file: &HeightFile, bytes: &[u8]) -> Result<Raster, Fault> {
    check_present(bytes)?;
    match &*extension(&file.path) {
        "png" => png::decode(file, bytes),
        "tif" | "tiff" | "cog" | "gtif" => tiff::decode(file, bytes),
        "jpg" | "jpeg" => jpeg::decode(file, bytes),
        "exr" => exr::decode(file, bytes),
        "raw" | "r16" => raw::decode(file, bytes, SampleType::U16),
        "r32" => raw::decode(file, bytes, SampleType::F32),
        "hgt" => raw::decode_srtm(file, bytes),
        "asc" => esri::decode(file, bytes),
        "bil" | "bip" | "bsq" | "flt" => bil::decode(file, bytes),
        "csv" | "tsv" | "xyz" => table::decode(file, bytes),
        other => Err(Fault::new(
            format!("`.{other}` is not a height format"),
            "use a .png, .jpg, .tif, .exr, .raw, .r16, .r32, .hgt, .asc, .bil, .flt, .xyz, .csv \
             or .tsv file",
        )),
    }
}

/// The recipe's `crop`, if that part of the file can be decoded without the rest.
pub(super) fn separable_crop(file: &HeightFile, bytes: &[u8]) -> Option<Crop> {
    file.crop.filter(|_| tiff::is_tiled(file, bytes))
}

/// As [`decode`], but it may leave out what the recipe's `crop` does.
pub(super) fn decode_needed(file: &HeightFile, bytes: &[u8]) -> Result<Raster, Fault> {
    match separable_crop(file, bytes) {
        Some(crop) => tiff::decode_part(file, bytes, Some(crop)),
        None => decode(file, bytes),
    }
}
