//! TIFF and GeoTIFF.

use std::io::Cursor;

use tiff::TiffError;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

use super::options::HeightFile;
use super::raster::{Raster, checked_size, degrees_to_metres};
use crate::Fault;

/// The GeoTIFF key, with its value, which says that coordinates are degrees.
const GEOGRAPHIC: [u16; 4] = [1024, 0, 1, 2];

pub(super) fn decode(file: &HeightFile, bytes: &[u8]) -> Result<Raster, Fault> {
    let mut decoder = open(bytes)?;
    let (columns, rows) = decoder.dimensions().map_err(damaged)?;
    let window = checked_size(columns.into(), rows.into(), bytes)?;
    let mark = nodata_mark(&mut decoder);
    let cell_size = cell_size(&mut decoder, rows);
    let color = decoder.colortype().map_err(damaged)?;

    let read = |count: usize, full_scale: f64, sample: &dyn Fn(usize) -> f64| {
        let channels = color.num_samples().into();
        if count != window.area() * channels || color.bit_depth() % 8 != 0 {
            return Err(Fault::new(
                "its samples are packed, or lie in separate planes",
                "export one band of 8, 16 or 32 bits",
            ));
        }
        Raster::of_pixels(file, window, mark, channels, full_scale, sample)
    };
    let raster = match decoder.read_image().map_err(damaged)? {
        DecodingResult::U8(all) => read(all.len(), u8::MAX.into(), &|at| all[at].into()),
        DecodingResult::U16(all) => read(all.len(), u16::MAX.into(), &|at| all[at].into()),
        DecodingResult::U32(all) => read(all.len(), u32::MAX.into(), &|at| all[at].into()),
        DecodingResult::U64(all) => read(all.len(), u64::MAX as f64, &|at| all[at] as f64),
        DecodingResult::I8(all) => read(all.len(), i8::MAX.into(), &|at| all[at].into()),
        DecodingResult::I16(all) => read(all.len(), i16::MAX.into(), &|at| all[at].into()),
        DecodingResult::I32(all) => read(all.len(), i32::MAX.into(), &|at| all[at].into()),
        DecodingResult::I64(all) => read(all.len(), i64::MAX as f64, &|at| all[at] as f64),
        DecodingResult::F16(all) => read(all.len(), 1.0, &|at| all[at].into()),
        DecodingResult::F32(all) => read(all.len(), 1.0, &|at| all[at].into()),
        DecodingResult::F64(all) => read(all.len(), 1.0, &|at| all[at]),
    };
    Ok(Raster {
        cell_size,
        ..raster?
    })
}

type Reader<'a> = Decoder<Cursor<&'a [u8]>>;

fn open(bytes: &[u8]) -> Result<Reader<'_>, Fault> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = (1 << 30) + (1 << 20);
    limits.intermediate_buffer_size = limits.intermediate_buffer_size.max(bytes.len());
    let decoder = Decoder::new(Cursor::new(bytes)).map_err(damaged)?;
    Ok(decoder.with_limits(limits))
}

fn damaged(error: TiffError) -> Fault {
    match error {
        TiffError::UnsupportedError(cause) => Fault::new(
            format!("Orogen cannot read this kind of TIFF ({cause})"),
            "save it as grey, with LZW or deflate compression",
        ),
        other => Fault::damaged("TIFF", other),
    }
}

fn nodata_mark(decoder: &mut Reader) -> Option<f64> {
    let text = decoder.get_tag_ascii_string(Tag::GdalNodata).ok()?;
    text.trim().parse().ok()
}

fn cell_size(decoder: &mut Reader, rows: u32) -> Option<[f64; 2]> {
    let scales = decoder.get_tag_f64_vec(Tag::ModelPixelScaleTag).ok()?;
    let scale = *scales.first_chunk()?;
    if !is_in_degrees(decoder) {
        return Some(scale);
    }
    let tie_point = decoder.get_tag_f64_vec(Tag::ModelTiepointTag).ok()?;
    let north = tie_point.get(4)?;
    let middle = north - scale[1] * f64::from(rows) / 2.0;
    Some(degrees_to_metres(scale, middle))
}

fn is_in_degrees(decoder: &mut Reader) -> bool {
    let keys = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag);
    keys.is_ok_and(|keys| keys.as_chunks().0.contains(&GEOGRAPHIC))
}
