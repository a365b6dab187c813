//! TIFF and GeoTIFF, read block by block, as metres with north first.

mod bands;
mod blocks;
mod epsg;
mod georeference;
mod keys;
mod metadata;
mod page;
mod units;

use glam::UVec2;
use orogen_core::{Heights, Window};
use tiff::decoder::ChunkType;

use super::options::{Crop, HeightFile};
use super::raster::{Raster, checked_size};
use crate::{Fault, extension};
use bands::TiffBands;
use blocks::TiffBlocks;
use georeference::Georeference;
use keys::GeoKeys;
use metadata::GdalMetadata;
use page::TiffPages;
use units::HeightUnits;

pub(super) fn decode(file: &HeightFile, bytes: &[u8]) -> Result<Raster, Fault> {
    decode_part(file, bytes, None)
}

/// Whether it is a TIFF that is cut into tiles.
pub(super) fn is_tiled(file: &HeightFile, bytes: &[u8]) -> bool {
    let is_tiff = matches!(&*extension(&file.path), "tif" | "tiff" | "cog" | "gtif");
    let has_tiles = |pages: TiffPages| pages.image.get_chunk_type() == ChunkType::Tile;
    is_tiff && TiffPages::open(bytes).is_ok_and(has_tiles)
}

/// The description of each band, which may be empty. There are none for an image in colour.
pub(super) fn band_names(bytes: &[u8]) -> Result<Vec<String>, Fault> {
    let mut image = TiffPages::open(bytes)?.image;
    let metadata = GdalMetadata::read(&mut image)?;
    Ok(bands::names(&mut image, &metadata))
}

/// Decodes the blocks that `crop` touches. The values keep their place in the whole.
pub(super) fn decode_part(
    file: &HeightFile,
    bytes: &[u8],
    crop: Option<Crop>,
) -> Result<Raster, Fault> {
    let TiffPages { mut image, mask } = TiffPages::open(bytes)?;
    let keys = GeoKeys::read(&mut image);
    let georeference = Georeference::read(&mut image, &keys)?;
    let metadata = GdalMetadata::read(&mut image)?;
    let bands = TiffBands::choose(file, &mut image, &metadata)?;
    let units = HeightUnits::read(&mut image, &keys, &metadata, bands.first);

    let turn = georeference.turn;
    let part = wanted_part(turn.size(), crop, bytes)?;
    let stored_part = turn.stored(part);
    let mut raster = bands.read(file, TiffBlocks::new(image)?, stored_part)?;
    if let Some(mask) = mask
        && !file.is_picture
    {
        hide_masked(&mut raster.values, TiffBlocks::new(mask)?)?;
    }
    raster.values = turn.upright(raster.values, part);

    if file.range.is_none() {
        units.convert(file, &mut raster)?;
        if raster.full_scale == 255.0 && !georeference.is_on_a_map && !units.are_stated() {
            raster.doubts.push(doubt_of_painting());
        }
    }
    georeference.describe(&mut raster);
    Ok(raster)
}

fn wanted_part(whole: UVec2, crop: Option<Crop>, bytes: &[u8]) -> Result<Window, Fault> {
    let Some(crop) = crop else {
        return checked_size(whole.x.into(), whole.y.into(), bytes);
    };
    let part = crop.window(whole)?;
    checked_size(crop.size.0.into(), crop.size.1.into(), bytes)?;
    Ok(part)
}

/// Takes the data from the cells where the mask is 0.
fn hide_masked(values: &mut Heights, mut mask: TiffBlocks) -> Result<(), Fault> {
    let part = values.window();
    for inside in mask.pieces(part) {
        let block = mask.read(inside.start, 0..1)?;
        for at in inside.samples() {
            if block
                .as_ref()
                .is_none_or(|block| block.sample(at, 0) == 0.0)
            {
                values.values_mut()[part.index(at)] = f32::NAN;
            }
        }
    }
    Ok(())
}

fn doubt_of_painting() -> Fault {
    Fault::new(
        "it has 8 bits and no georeference, so its values may not be metres",
        "add `range: (0, 500)`, with the heights of black and of white",
    )
}
