//! ESRI's header: a key and a value on each line.

use super::layout::{Kind, Layout, Sample, required, unsupported};
use crate::heights::header::Header;
use crate::heights::options::{ByteOrder, HeightFile};
use crate::heights::prj::Units;
use crate::{Fault, extension, lines};

pub(super) fn layout(file: &HeightFile, text: &str) -> Result<Layout, Fault> {
    let mut header = Header::default();
    for line in lines(text) {
        let mut words = line.split_whitespace();
        if let Some((key, value)) = words.next().zip(words.next()) {
            header.insert(key, value);
        }
    }
    let rows = required(&header, "nrows")?;
    let total_row_bytes = header.count("totalrowbytes");
    Ok(Layout {
        columns: required(&header, "ncols")?,
        rows,
        bands: header.count("nbands").unwrap_or(1),
        sample: sample(&header, extension(&file.path) == "flt")?,
        order: header.word("byteorder").map(order).transpose()?,
        skipped: header.count("skipbytes").unwrap_or(0),
        stride: total_row_bytes.or(header.count("bandrowbytes")),
        mark: header.mark(),
        corner: header.corner(rows.clamp(1, u32::MAX.into()) as u32),
        units: Units::beside(file),
    })
}

fn sample(header: &Header, is_flt: bool) -> Result<Sample, Fault> {
    let kind = match header.word("pixeltype") {
        Some("float" | "floatingpoint") => Kind::Float,
        Some("signedint") => Kind::Signed,
        Some("unsignedint") => Kind::Unsigned,
        Some(other) => return Err(unsupported(format!("the pixel type `{other:.20}`"))),
        None if is_flt => Kind::Float,
        // Older surveys show that they are signed only by their mark.
        None if header.mark().is_some_and(|mark| mark < 0.0) => Kind::Signed,
        None => Kind::Unsigned,
    };
    let usual_bits = if kind == Kind::Float { 32 } else { 8 };
    Sample::new(kind, header.count("nbits").unwrap_or(usual_bits))
}

fn order(word: &str) -> Result<ByteOrder, Fault> {
    match word {
        "i" | "intel" | "lsbfirst" => Ok(ByteOrder::Little),
        "m" | "motorola" | "msbfirst" => Ok(ByteOrder::Big),
        other => Err(unsupported(format!("the byte order `{other:.20}`"))),
    }
}
