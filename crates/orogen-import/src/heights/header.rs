//! The keys and values that describe a grid, at the top of an `.asc` or in a `.hdr`.

use std::collections::HashMap;

use super::raster::MapCorner;

/// Values by their keys, both in lower case.
#[derive(Default)]
pub(super) struct TextHeader(HashMap<String, String>);

impl TextHeader {
    pub(super) fn insert(&mut self, key: &str, value: &str) {
        let value = value.trim().to_lowercase();
        self.0.insert(key.trim().to_lowercase(), value);
    }

    pub(super) fn word(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub(super) fn number(&self, key: &str) -> Option<f64> {
        number(self.word(key)?)
    }

    pub(super) fn count(&self, key: &str) -> Option<u64> {
        self.number(key).map(|count| count as u64)
    }

    /// The value that marks missing data.
    pub(super) fn mark(&self) -> Option<f64> {
        let keys = ["nodata_value", "nodata", "data ignore value"];
        keys.iter().find_map(|key| self.number(key))
    }

    /// The place of a grid with so many rows, in any of ESRI's spellings.
    pub(super) fn corner(&self, rows: u32) -> Option<MapCorner> {
        let first = |keys: [&str; 3]| keys.iter().find_map(|key| self.number(key));
        let east = first(["dx", "xdim", "cellsize"])?;
        let south = first(["dy", "ydim", "cellsize"])?;
        let lowest = |axis: &str, step: f64| {
            let edge = self.number(&format!("{axis}llcorner")).unwrap_or(0.0);
            let centre = self.number(&format!("{axis}llcenter"));
            centre.unwrap_or(edge + step / 2.0)
        };
        let top = lowest("y", south) + south * f64::from(rows - 1);
        let at = [
            self.number("ulxmap").unwrap_or(lowest("x", east)),
            self.number("ulymap").unwrap_or(top),
        ];
        checked_corner(at, [east, south])
    }
}

pub(super) fn checked_corner(at: [f64; 2], step: [f64; 2]) -> Option<MapCorner> {
    let is_finite = at.iter().chain(&step).all(|value| value.is_finite());
    (is_finite && step[0] > 0.0 && step[1] > 0.0).then_some(MapCorner { at, step })
}

/// ArcGIS writes the decimal mark of the system's language.
pub(super) fn number(word: &str) -> Option<f64> {
    word.parse()
        .or_else(|_| word.replace(',', ".").parse())
        .ok()
}
