//! ENVI's header: `key = value`, where a value in braces may run over several lines.

use super::layout::{BilLayout, NumberKind, Sample, required, unsupported};
use crate::heights::header::{TextHeader, checked_corner, number};
use crate::heights::options::{ByteOrder, HeightFile};
use crate::heights::prj::{HorizontalUnit, MapUnits};
use crate::heights::raster::MapCorner;
use crate::{Fault, lines};

pub(super) fn layout(file: &HeightFile, text: &str) -> Result<BilLayout, Fault> {
    let header = header(text);
    check_unscaled(&header)?;
    let map = header.word("map info").unwrap_or_default();
    let mut units = match header.word("coordinate system string") {
        Some(system) => MapUnits::parse(system),
        None => MapUnits::beside(file),
    };
    if map.starts_with("geographic") {
        units.ground = Some(HorizontalUnit::Degrees);
    }
    let order = header.count("byte order").map(|code| match code {
        0 => ByteOrder::Little,
        _ => ByteOrder::Big,
    });
    Ok(BilLayout {
        columns: required(&header, "samples")?,
        rows: required(&header, "lines")?,
        bands: header.count("bands").unwrap_or(1),
        sample: sample(required(&header, "data type")?)?,
        order,
        skipped: header.count("header offset").unwrap_or(0),
        stride: None,
        mark: header.mark(),
        corner: corner(map),
        units,
    })
}

fn header(text: &str) -> TextHeader {
    let mut header = TextHeader::default();
    let mut lines = lines(text);
    while let Some(line) = lines.next() {
        let Some((key, value)) = line.split_once('=') else {
            continue;
        };
        let mut value = value.trim().to_owned();
        while value.starts_with('{')
            && !value.ends_with('}')
            && let Some(more) = lines.next()
        {
            value += more.trim();
        }
        header.insert(key, value.trim_matches(['{', '}']));
    }
    header
}

fn check_unscaled(header: &TextHeader) -> Result<(), Fault> {
    for (key, neutral) in [("data gain values", 1.0), ("data offset values", 0.0)] {
        if header.number(key).is_some_and(|value| value != neutral) {
            return Err(unsupported(format!("`{key}`")));
        }
    }
    Ok(())
}

fn sample(code: u64) -> Result<Sample, Fault> {
    match code {
        1 => Sample::new(NumberKind::Unsigned, 8),
        2 => Sample::new(NumberKind::Signed, 16),
        3 => Sample::new(NumberKind::Signed, 32),
        4 => Sample::new(NumberKind::Float, 32),
        5 => Sample::new(NumberKind::Float, 64),
        12 => Sample::new(NumberKind::Unsigned, 16),
        13 => Sample::new(NumberKind::Unsigned, 32),
        14 => Sample::new(NumberKind::Signed, 64),
        15 => Sample::new(NumberKind::Unsigned, 64),
        other => Err(unsupported(format!("data type {other}"))),
    }
}

/// `map` ties a pixel to a place. The outer corner of the first pixel is (1, 1).
fn corner(map: &str) -> Option<MapCorner> {
    let fields = map.split(',').skip(1);
    let numbers: Vec<f64> = fields.map_while(|field| number(field.trim())).collect();
    let &[column, row, x, y, east, south] = numbers.first_chunk()?;
    let at = [x + (1.5 - column) * east, y - (1.5 - row) * south];
    checked_corner(at, [east, south])
}
