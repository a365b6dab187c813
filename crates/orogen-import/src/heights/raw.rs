//! Values with no header: RAW, and SRTM's `.hgt`.

use std::path::Path;

use super::raster::{checked_size, degrees_to_metres};
use super::{ByteOrder, HeightFile, Raster, Stored};
use crate::Fault;

pub(super) fn decode(file: &HeightFile, bytes: &[u8], usual: Stored) -> Result<Raster, Fault> {
    let stored = file.stored.unwrap_or(usual);
    let (width, full_scale) = match stored {
        Stored::U8 => (1, 255.0),
        Stored::U16 => (2, 65535.0),
        Stored::I16 => (2, 32767.0),
        Stored::F32 => (4, 1.0),
    };
    let side = (bytes.len() / width).isqrt() as u32;
    let (columns, rows) = file.samples.unwrap_or((side, side));
    if u128::from(columns) * u128::from(rows) * width as u128 != bytes.len() as u128 {
        let shape = file
            .samples
            .map_or("a square".into(), |_| format!("{columns}×{rows}"));
        return Err(Fault::new(
            format!(
                "its {} bytes are not {shape} of {}-bit values",
                bytes.len(),
                8 * width
            ),
            "if it is whole, give `samples: (columns, rows)`, or `stored: U8`, `U16`, `I16` or `F32`",
        ));
    }
    let value = |bytes: &[u8]| {
        let push = |bits: u32, &byte: &u8| bits << 8 | u32::from(byte);
        let bits = if file.byte_order == Some(ByteOrder::Big) {
            bytes.iter().fold(0, push)
        } else {
            bytes.iter().rfold(0, push)
        };
        match stored {
            Stored::U8 | Stored::U16 => f64::from(bits),
            Stored::I16 => (bits as i16).into(),
            Stored::F32 => f32::from_bits(bits).into(),
        }
    };
    let window = checked_size(columns.into(), rows.into(), bytes)?;
    Ok(Raster {
        full_scale,
        needs_range: stored != Stored::F32,
        ..Raster::new(file, window, None, bytes.chunks_exact(width).map(value))
    })
}

/// One degree of the Earth, in big-endian metres. A name such as `N45E006` gives its south-west corner.
pub(super) fn decode_srtm(file: &HeightFile, bytes: &[u8]) -> Result<Raster, Fault> {
    let byte_order = file.byte_order.or(Some(ByteOrder::Big));
    let raster = decode(
        &HeightFile {
            byte_order,
            ..file.clone()
        },
        bytes,
        Stored::I16,
    )?;
    let name = Path::new(&file.path)
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_uppercase();
    let degrees = name.get(1..3).and_then(|digits| digits.parse::<f64>().ok());
    let latitude = degrees.map(|degrees| {
        if name.starts_with('S') {
            0.5 - degrees
        } else {
            0.5 + degrees
        }
    });
    let cell = (raster.values.window().size() - 1)
        .as_dvec2()
        .recip()
        .into();
    Ok(Raster {
        needs_range: false,
        cell_size: latitude.map(|latitude| degrees_to_metres(cell, latitude)),
        ..raster
    })
}
