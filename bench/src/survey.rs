//! A small part of a large tiled TIFF.

use std::f64::consts::TAU;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;

use anyhow::Result;
use tiff::encoder::TiffEncoder;
use tiff::encoder::compression::{CompressionAlgorithm, Deflate};
use tiff::tags::Tag;

use crate::measure::{at_most, race};
use crate::project::Project;

const SIDE: u32 = 16385;
const TILE: u32 = 256;
const RECIPE: &str = r#"Grid(
    size: (1024, 1024),
    control: File(path: "survey.tif", crop: (from: (9000, 7000), size: (1025, 1025))),
    levels: 0,
    output: (tile: 256),
)"#;

pub(crate) fn crop(orogen: &Path) -> Result<()> {
    let project = Project::new(orogen, RECIPE)?;
    let path = project.path("pipeline/survey.tif");
    write_survey(&path)?;
    let own_megabytes = fs::metadata(path)?.len() as f64 / 1e6;
    let name = format!("1025² of a 16385² TIFF of {own_megabytes:.0} MB");
    let [cost] = race(3, [(&name, &|| project.build(&[]))])?;
    at_most("seconds", cost.seconds, 1.0);
    let beyond = cost.megabytes()? - own_megabytes;
    at_most("megabytes beyond the file", beyond, 128.0);
    Ok(())
}

/// Heights of 16 bits in deflated tiles, each of which holds its own copy of the same hills.
fn write_survey(path: &Path) -> Result<()> {
    let mut tile = Vec::new();
    Deflate::default().write_to(&mut tile, &hills())?;
    let mut encoder = TiffEncoder::new(BufWriter::new(File::create(path)?))?;
    let mut image = encoder.image_directory()?;
    let mut offsets = Vec::new();
    for _ in 0..SIDE.div_ceil(TILE).pow(2) {
        offsets.push(u32::try_from(image.write_data(&tile[..])?)?);
    }
    let lengths = vec![tile.len() as u32; offsets.len()];
    image.write_tag(Tag::ImageWidth, SIDE)?;
    image.write_tag(Tag::ImageLength, SIDE)?;
    image.write_tag(Tag::BitsPerSample, 16u16)?;
    image.write_tag(Tag::Compression, 8u16)?;
    image.write_tag(Tag::PhotometricInterpretation, 1u16)?;
    image.write_tag(Tag::TileWidth, TILE)?;
    image.write_tag(Tag::TileLength, TILE)?;
    image.write_tag(Tag::TileOffsets, &offsets[..])?;
    image.write_tag(Tag::TileByteCounts, &lengths[..])?;
    Ok(image.finish()?)
}

/// The bytes of a tile, with enough roughness to compress as a survey does.
fn hills() -> Vec<u8> {
    let wave = |at: u32| (TAU * f64::from(at) / f64::from(TILE)).sin();
    let mut bytes = Vec::new();
    for row in 0..TILE {
        for column in 0..TILE {
            let roughness = blake3::hash(&(row * TILE + column).to_le_bytes()).as_bytes()[0] % 4;
            let height = 500.0 + 40.0 * wave(row) * wave(column) + f64::from(roughness);
            bytes.extend((height as u16).to_ne_bytes());
        }
    }
    bytes
}
