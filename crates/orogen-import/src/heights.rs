//! Height files.

mod png;

use glam::UVec2;
use orogen_core::{Heights, Window, resample};
use serde::{Deserialize, Serialize};

use crate::{Fault, extension};

/// The most samples that a height file may hold.
pub const MOST_SAMPLES: u64 = 16385 * 16385;

/// A height file and how to read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeightFile {
    /// The file, relative to the recipe.
    pub path: String,
    /// The metres at the bottom and the top of the format's full scale.
    pub range: Option<(f32, f32)>,
    /// The columns and rows to resample to.
    pub resample: Option<(u32, u32)>,
}

/// A file's values as it stores them.
struct Raster {
    values: Heights,
    /// The stored value that `range` maps to its top.
    full_scale: f64,
}

/// The heights in a file, in metres.
pub fn read(file: &HeightFile, bytes: &[u8]) -> Result<Heights, Fault> {
    let Raster { mut values, full_scale } = decode(file, bytes)?;
    let Some((low, high)) = file.range else {
        return Err(Fault::new(
            "its values are not metres, and the recipe gives no `range`",
            "add `range: (0, 500)`, with the heights of black and of white",
        ));
    };
    let (low, span) = (f64::from(low), f64::from(high) - f64::from(low));
    for value in values.values_mut() {
        *value = (low + span * f64::from(*value) / full_scale) as f32;
    }
    Ok(match file.resample {
        Some(samples) => resample::whole(&values, samples.into()),
        None => values,
    })
}

/// A file as an image, with values from 0 to 1.
pub fn read_image(path: &str, bytes: &[u8]) -> Result<Heights, Fault> {
    read(&HeightFile { path: path.into(), range: Some((0.0, 1.0)), ..HeightFile::default() }, bytes)
}

fn decode(file: &HeightFile, bytes: &[u8]) -> Result<Raster, Fault> {
    match &*extension(&file.path) {
        "png" => png::decode(bytes),
        other => Err(Fault::new(format!("`.{other}` is not a height format"), "use a `.png` file")),
    }
}

/// The window of a file that claims this size, if that is within the limits.
fn checked_size(columns: u64, rows: u64) -> Result<Window, Fault> {
    if columns < 2 || rows < 2 {
        let message = format!("it has {columns}×{rows} samples");
        return Err(Fault::new(message, "a grid needs at least 2 columns and 2 rows"));
    }
    if columns.saturating_mul(rows) > MOST_SAMPLES {
        let message =
            format!("it claims {columns}×{rows} samples, more than the limit of 16385×16385");
        return Err(Fault::new(message, "export a smaller part or a lower resolution"));
    }
    Ok(Window::whole(UVec2::new(columns as u32, rows as u32)))
}
