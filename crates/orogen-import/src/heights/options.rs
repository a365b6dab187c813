//! What a recipe can say about a height file.

use glam::UVec2;
pub use orogen_core::Channel;
use orogen_core::Window;
use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::mesh::Up;

use super::sidecars::Sidecars;

/// A height file and how to read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct HeightFile {
    /// The file, relative to the recipe.
    #[schema(path())]
    pub path: String,
    /// The metres at the bottom and the top of the format's full scale.
    #[schema(offset(), parts(&["black", "white"]))]
    pub range: Option<(f32, f32)>,
    /// What the heights are multiplied by, once they are metres.
    #[schema(within(-1e6..=1e6), default(1))]
    pub scale: Option<f64>,
    /// The metres added to the heights after `scale`.
    #[schema(offset(), default(0))]
    pub offset: Option<f64>,
    /// The part to keep.
    #[schema(unset("all"))]
    pub crop: Option<Crop>,
    /// The columns and rows to resample to.
    #[schema(samples(), unset("the file's"), example(&[129.0, 129.0]))]
    pub resample: Option<(u32, u32)>,
    /// What to put where the file has no data.
    #[schema(unset("an error"))]
    pub nodata: Option<Nodata>,
    /// The stored value that marks missing data, in place of the file's own.
    #[schema(within(f32::MIN..=f32::MAX), unset("the file's"))]
    pub nodata_value: Option<f64>,
    /// Where a colour image keeps its heights.
    pub channel: Option<Channel>,
    /// The band of a TIFF that has several, from 1.
    #[schema(example(&[1.0]))]
    pub band: Option<u32>,
    /// The layer, part or channel of an EXR that has several.
    pub layer: Option<String>,
    /// The axis that points up in a mesh.
    pub up: Option<Up>,
    /// The columns and rows of a RAW file that is not square.
    #[schema(samples(), example(&[129.0, 129.0]))]
    pub samples: Option<(u32, u32)>,
    /// What a RAW file's values are, in place of what its extension says.
    pub stored: Option<SampleType>,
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
    /// Whether a table lists points, one on each line.
    pub point_list: Option<bool>,
    /// The file to read in a zip archive that holds several. A `*` joins those that it matches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// The directions in which the two numbers in the names of sheets count: x and y, or else the
    /// first and the second.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(parts(&["first", "second"]))]
    pub numbering: Option<(Compass, Compass)>,
    /// What lies beside the file. A recipe does not write it: see [`Self::with_sidecars`].
    #[serde(skip)]
    pub sidecars: Sidecars,
}

impl HeightFile {
    /// The file with those of its [`Sidecars::paths`] that `read` finds.
    pub fn with_sidecars<B: AsRef<[u8]>>(&self, read: impl Fn(&str) -> Option<B>) -> Self {
        Self {
            sidecars: Sidecars::of(&self.path, read),
            ..self.clone()
        }
    }

    /// A height in metres after `scale` and `offset`.
    pub fn adjusted(&self, metres: f32) -> f32 {
        let scaled = f64::from(metres) * self.scale.unwrap_or(1.0);
        self.offset.map_or(scaled, |offset| scaled + offset) as f32
    }

    /// The options that decide which values are decoded from a given file. The others apply later.
    pub(super) fn decoding_options(&self) -> Self {
        Self {
            path: String::new(),
            // Any range keeps the stored values from being converted.
            range: self.range.and(Some((0.0, 1.0))),
            crop: None,
            // Any scale settles a doubt about the unit.
            scale: self.scale.and(Some(1.0)),
            offset: None,
            resample: None,
            nodata: None,
            ..self.clone()
        }
    }
}

/// A rectangle of a file's samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Crop {
    /// Its first column and row, from 0.
    #[schema(parts(&["column", "row"]))]
    pub from: (u32, u32),
    /// Its columns and rows.
    #[schema(samples(), example(&[129.0, 129.0]))]
    pub size: (u32, u32),
}

impl Crop {
    /// The part that it keeps of a file with so many `samples`, if it lies within that.
    pub fn window(self, samples: UVec2) -> Result<Window, Fault> {
        let start = UVec2::from(self.from);
        let end = start.saturating_add(self.size.into());
        if end.cmpgt(samples).any() {
            let message = format!(
                "`crop` reaches past its {}×{} samples",
                samples.x, samples.y
            );
            return Err(Fault::new(message, "crop a part that lies inside it"));
        }
        Ok(Window { start, end })
    }
}

/// A direction on the map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[allow(missing_docs, reason = "their names say it all")]
pub enum Compass {
    North,
    East,
    South,
    West,
}

/// What fills gaps in the data.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
pub enum Nodata {
    /// The height of the nearest sample that has one.
    Nearest,
    /// The surface that bends least, and meets the data around it with no step or crease.
    Smooth,
    /// So many metres.
    #[schema(elevation())]
    Value(f32),
}

/// The type of a RAW file's values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[allow(missing_docs, reason = "they are Rust's types of the same names")]
pub enum SampleType {
    U8,
    U16,
    I16,
    F32,
}

/// Which of a value's bytes comes first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
pub enum ByteOrder {
    /// The lowest, which some tools call Windows or PC order.
    Little,
    /// The highest, which they call Mac order.
    Big,
}

impl ByteOrder {
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Little => Self::Big,
            Self::Big => Self::Little,
        }
    }
}

/// What stands before a number's fraction. The other mark may group its thousands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
pub enum Decimal {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}
