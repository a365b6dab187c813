//! ESRI's ASCII grid.

use std::collections::HashMap;

use super::raster::checked_size;
use super::{HeightFile, Raster};
use crate::{Fault, lines, text};

pub(super) fn decode(file: &HeightFile, bytes: &[u8]) -> Result<Raster, Fault> {
    let text = text(bytes);
    let mut lines = (1..).zip(lines(&text)).peekable();
    let mut header = HashMap::new();
    // The data starts at the first number after the size is known, so a title may precede the header.
    while let Some((_, line)) = lines.next_if(|(_, line)| {
        !header.contains_key("nrows") || line.split_whitespace().next().and_then(number).is_none()
    }) {
        if let [key, value] = line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            header.extend(number(value).map(|value| (key.to_lowercase(), value)));
        }
    }
    let get = |key: &str| header.get(key).copied();
    let side = |key: &str| {
        get(key)
            .map(|count| count as u64)
            .ok_or_else(|| Fault::damaged("ESRI grid", format!("its header has no `{key}`")))
    };
    let window = checked_size(side("ncols")?, side("nrows")?, bytes)?;

    let mut values = Vec::new();
    for (line, word) in
        lines.flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)))
    {
        values.push(number(word).ok_or_else(|| {
            Fault::damaged(
                "ESRI grid",
                format!("`{word:.20}` on line {line} is not a number"),
            )
        })?);
    }
    if values.len() != window.area() {
        return Err(Fault::damaged(
            "ESRI grid",
            format!(
                "its header promises {} values, and it has {}",
                window.area(),
                values.len()
            ),
        ));
    }
    let cell_size = get("dx")
        .or(get("cellsize"))
        .zip(get("dy").or(get("cellsize")))
        .map(Into::into);
    Ok(Raster {
        cell_size,
        ..Raster::new(file, window, get("nodata_value"), values.into_iter())
    })
}

/// ArcGIS writes the decimal mark of the system's language.
fn number(word: &str) -> Option<f64> {
    word.parse()
        .or_else(|_| word.replace(',', ".").parse())
        .ok()
}
