//! Height files.

mod esri;
mod exr;
mod nodata;
mod number;
mod options;
mod png;
mod raster;
mod raw;
mod table;
mod tiff;

use glam::UVec2;
use orogen_core::{FARTHEST, Heights, Window, resample};

use crate::{Fault, check_present, extension};
pub use options::{ByteOrder, Channel, Crop, Decimal, HeightFile, Nodata, Stored};
pub use raster::Raster;

/// The heights in a file, in metres, and a doubt about them.
pub fn read(file: &HeightFile, bytes: &[u8]) -> Result<(Heights, Option<Fault>), Fault> {
    let Raster {
        mut values,
        full_scale,
        needs_range,
        ..
    } = decode(file, bytes)?;
    if needs_range && file.range.is_none() {
        let help = "add `range: (0, 500)`, with the heights of black and of white";
        return Err(Fault::new(
            "its values are not metres, and the recipe gives no `range`",
            help,
        ));
    }
    if let Some(crop) = file.crop {
        values = cropped(&values, crop)?;
    }
    let doubt = (needs_range && full_scale <= 255.0 && shows_terraces(&values, file.resample))
        .then(|| {
            Fault::new(
                "it has only 8 bits, so gentle slopes will show terraces",
                "export it with 16 bits, or `resample` it to half its size or less",
            )
        });
    if let Some((low, high)) = file.range {
        let (low, span) = (f64::from(low), f64::from(high) - f64::from(low));
        for value in values.values_mut() {
            *value = (low + span * f64::from(*value) / full_scale) as f32;
        }
    }
    nodata::fill(&mut values, file.nodata)?;
    if let Some(far) = values.values().iter().find(|value| value.abs() > FARTHEST) {
        return Err(Fault::new(
            format!("it holds a height of {far} m"),
            "if that marks missing data, name it with `nodata_value`",
        ));
    }
    if let Some(samples) = file.resample {
        values = resample::whole(&values, samples.into());
    }
    Ok((values, doubt))
}

/// A file as an image, with values from 0 to 1.
pub fn read_image(path: &str, bytes: &[u8]) -> Result<Heights, Fault> {
    let file = HeightFile {
        path: path.into(),
        range: Some((0.0, 1.0)),
        ..HeightFile::default()
    };
    let help = "save it as a grey image with no gaps: PNG, TIFF or EXR";
    let (mut image, _) = read(&file, bytes).map_err(|fault| {
        if fault.help.starts_with("add") {
            Fault::new(fault.message, help)
        } else {
            fault
        }
    })?;
    image
        .values_mut()
        .iter_mut()
        .for_each(|value| *value = value.clamp(0.0, 1.0));
    Ok(image)
}

/// A file's values as it stores them.
pub fn decode(file: &HeightFile, bytes: &[u8]) -> Result<Raster, Fault> {
    check_present(bytes)?;
    match &*extension(&file.path) {
        "png" => png::decode(file, bytes),
        "tif" | "tiff" => tiff::decode(file, bytes),
        "exr" => exr::decode(file, bytes),
        "raw" | "r16" => raw::decode(file, bytes, Stored::U16),
        "r32" => raw::decode(file, bytes, Stored::F32),
        "hgt" => raw::decode_srtm(file, bytes),
        "asc" => esri::decode(file, bytes),
        "csv" | "tsv" => table::decode(file, bytes),
        other => Err(Fault::new(
            format!("`.{other}` is not a height format"),
            "use a .png, .tif, .exr, .raw, .r16, .r32, .hgt, .asc, .csv or .tsv file",
        )),
    }
}

fn cropped(values: &Heights, Crop { from, size }: Crop) -> Result<Heights, Fault> {
    let (start, whole) = (UVec2::from(from), values.window().size());
    let end = start.saturating_add(size.into());
    if end.cmpgt(whole).any() {
        return Err(Fault::new(
            format!("`crop` reaches past its {}×{} samples", whole.x, whole.y),
            "crop a part that lies inside it",
        ));
    }
    Ok(values.crop(Window { start, end }).rebased())
}

/// Whether rounding is as large as the slope in many places, and is not averaged away.
fn shows_terraces(values: &Heights, resample: Option<(u32, u32)>) -> bool {
    let (size, all) = (values.window().size(), values.values());
    let steps = |apart: usize| {
        all.iter()
            .zip(&all[apart..])
            .filter(|&(a, b)| (a - b).abs() == 1.0)
            .count()
    };
    resample.is_none_or(|to| UVec2::from(to).cmpgt(size / 2 + 1).any())
        && 50 * (steps(1) + steps(size.x as usize)) > all.len()
}
