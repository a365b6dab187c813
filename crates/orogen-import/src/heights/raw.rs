//! Values with no header: RAW, and SRTM's `.hgt`.

use std::ops::Range;

use super::options::{ByteOrder, HeightFile, SampleType};
use super::raster::{MapCorner, Raster, checked_size, degrees_to_metres};
use crate::Fault;

pub(super) fn decode(file: &HeightFile, bytes: &[u8], usual: SampleType) -> Result<Raster, Fault> {
    let stored = file.stored.unwrap_or(usual);
    let (width, full_scale) = match stored {
        SampleType::U8 => (1, 255.0),
        SampleType::U16 => (2, 65535.0),
        SampleType::I16 => (2, 32767.0),
        SampleType::F32 => (4, 1.0),
    };
    let side = (bytes.len() / width).isqrt() as u32;
    let (columns, rows) = file.samples.unwrap_or((side, side));
    if u128::from(columns) * u128::from(rows) * width as u128 != bytes.len() as u128 {
        return Err(wrong_length(file, bytes.len(), width));
    }
    let window = checked_size(columns.into(), rows.into(), bytes)?;
    let order = file.byte_order.unwrap_or(ByteOrder::Little);
    let values = bytes
        .chunks_exact(width)
        .map(|bytes| value(bytes, stored, order));
    Ok(Raster {
        full_scale,
        needs_range: stored != SampleType::F32,
        ..Raster::new(file, window, None, values)
    })
}

/// One degree of the Earth, in big-endian metres.
pub(super) fn decode_srtm(file: &HeightFile, bytes: &[u8]) -> Result<Raster, Fault> {
    let file = HeightFile {
        byte_order: file.byte_order.or(Some(ByteOrder::Big)),
        ..file.clone()
    };
    let raster = decode(&file, bytes, SampleType::I16)?;
    let cells = raster.values.window().size() - 1;
    let degrees = cells.as_dvec2().recip().into();
    let south = edge(&file.path, 0..3, 'S');
    let west = edge(&file.path, 3..7, 'W');
    let corner = |(west, south): (f64, f64)| MapCorner {
        at: [west, south + 1.0],
        step: degrees,
    };
    Ok(Raster {
        needs_range: false,
        cell_size: south.map(|south| degrees_to_metres(degrees, south + 0.5)),
        corner: west.zip(south).map(corner),
        ..raster
    })
}

#[inline]
fn value(bytes: &[u8], stored: SampleType, order: ByteOrder) -> f64 {
    let push = |bits: u32, &byte: &u8| bits << 8 | u32::from(byte);
    let bits = match order {
        ByteOrder::Big => bytes.iter().fold(0, push),
        ByteOrder::Little => bytes.iter().rfold(0, push),
    };
    match stored {
        SampleType::U8 | SampleType::U16 => f64::from(bits),
        SampleType::I16 => (bits as i16).into(),
        SampleType::F32 => f32::from_bits(bits).into(),
    }
}

fn wrong_length(file: &HeightFile, length: usize, width: usize) -> Fault {
    let shape = match file.samples {
        Some((columns, rows)) => format!("{columns}×{rows}"),
        None => "a square".into(),
    };
    let bits = 8 * width;
    Fault::new(
        format!("its {length} bytes are not {shape} of {bits}-bit values"),
        "if it is whole, give `samples: (columns, rows)`, or `stored: U8`, `U16`, `I16` or `F32`",
    )
}

/// The degrees in one `part` of a name such as `N45E006`, which gives the south-west corner.
fn edge(path: &str, part: Range<usize>, negative: char) -> Option<f64> {
    let name = path.rsplit(['/', '\\']).next()?.to_uppercase();
    let part = name.get(part)?;
    let degrees: f64 = part.get(1..)?.parse::<u8>().ok()?.into();
    if part.starts_with(negative) {
        Some(-degrees)
    } else {
        Some(degrees)
    }
}
