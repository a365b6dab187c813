//! What a recipe can say about a height file.

pub use orogen_core::Channel;
use serde::{Deserialize, Serialize};

use crate::mesh::Up;

/// A height file and how to read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeightFile {
    /// The file, relative to the recipe.
    pub path: String,
    /// The metres at the bottom and the top of the format's full scale.
    pub range: Option<(f32, f32)>,
    /// The part to keep.
    pub crop: Option<Crop>,
    /// The columns and rows to resample to.
    pub resample: Option<(u32, u32)>,
    /// What to put where the file has no data. Without it, that is an error.
    pub nodata: Option<Nodata>,
    /// The stored value that marks missing data, in place of the file's own.
    pub nodata_value: Option<f64>,
    /// Where a colour image keeps its heights.
    pub channel: Option<Channel>,
    /// The band of a TIFF that has several, from 1.
    pub band: Option<u32>,
    /// The layer, part or channel of an EXR that has several.
    pub layer: Option<String>,
    /// The axis that points up in a mesh.
    pub up: Option<Up>,
    /// The columns and rows of a RAW file that is not square.
    pub samples: Option<(u32, u32)>,
    /// What a RAW file's values are, in place of what its extension says.
    pub stored: Option<Stored>,
    /// The order of the bytes in a RAW file's values.
    pub byte_order: Option<ByteOrder>,
    /// Whether a table's first row of numbers is a header.
    pub header_row: Option<bool>,
    /// Whether a table's first column names its rows.
    pub index_column: Option<bool>,
    /// A table's decimal mark.
    pub decimal: Option<Decimal>,
    /// Whether it is a mask's or a stamp's picture, in which transparency leaves no gaps.
    #[serde(skip)]
    pub is_picture: bool,
}

impl HeightFile {
    /// The options that decide which values are decoded from a given file. The others apply later.
    pub(super) fn decoding_options(&self) -> Self {
        Self {
            path: String::new(),
            // Any range keeps the stored values from being converted.
            range: self.range.and(Some((0.0, 1.0))),
            crop: None,
            resample: None,
            nodata: None,
            ..self.clone()
        }
    }
}

/// A rectangle of a file's samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crop {
    /// Its first column and row, from 0.
    pub from: (u32, u32),
    /// Its columns and rows.
    pub size: (u32, u32),
}

/// What fills gaps in the data.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Nodata {
    /// The height of the nearest sample that has one.
    Nearest,
    /// So many metres.
    Value(f32),
}

/// The type of a RAW file's values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "they are Rust's types of the same names")]
pub enum Stored {
    U8,
    U16,
    I16,
    F32,
}

/// Which of a value's bytes comes first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ByteOrder {
    /// The lowest, which some tools call Windows or PC order.
    Little,
    /// The highest, which they call Mac order.
    Big,
}

/// What stands before a number's fraction. The other mark may group its thousands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Decimal {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}
