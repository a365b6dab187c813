//! ESRI's ASCII grid.

use std::collections::HashMap;

use super::options::HeightFile;
use super::raster::{Raster, checked_size};
use crate::{Fault, lines, text};

pub(super) fn decode(file: &HeightFile, bytes: &[u8]) -> Result<Raster, Fault> {
    let text = text(bytes);
    let mut lines = (1..).zip(lines(&text)).peekable();
    let mut header = Header::default();
    while let Some((_, line)) = lines.next_if(|(_, line)| !header.ends_before(line)) {
        header.note(line);
    }
    let window = checked_size(header.count("ncols")?, header.count("nrows")?, bytes)?;

    let values = values(lines)?;
    if values.len() != window.area() {
        let promised = window.area();
        let found = values.len();
        let cause = format!("its header promises {promised} values, and it has {found}");
        return Err(damaged(cause));
    }
    Ok(Raster {
        cell_size: header.cell_size(),
        ..Raster::new(file, window, header.get("nodata_value"), values.into_iter())
    })
}

/// Numbers by their keys, in lower case.
#[derive(Default)]
struct Header(HashMap<String, f64>);

impl Header {
    /// The data starts at the first number after the size is known, so a title may come first.
    fn ends_before(&self, line: &str) -> bool {
        let first_word = line.split_whitespace().next();
        self.0.contains_key("nrows") && first_word.and_then(number).is_some()
    }

    /// Keeps a line that is a key and a number.
    fn note(&mut self, line: &str) {
        let words: Vec<&str> = line.split_whitespace().take(3).collect();
        if let [key, value] = words[..]
            && let Some(value) = number(value)
        {
            self.0.insert(key.to_lowercase(), value);
        }
    }

    fn get(&self, key: &str) -> Option<f64> {
        self.0.get(key).copied()
    }

    fn count(&self, key: &str) -> Result<u64, Fault> {
        match self.get(key) {
            Some(count) => Ok(count as u64),
            None => Err(damaged(format!("its header has no `{key}`"))),
        }
    }

    fn cell_size(&self) -> Option<[f64; 2]> {
        let square = self.get("cellsize");
        Some([self.get("dx").or(square)?, self.get("dy").or(square)?])
    }
}

/// The values on some numbered lines.
fn values<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<f64>, Fault> {
    let mut values = Vec::new();
    for (line, text) in lines {
        for word in text.split_whitespace() {
            let Some(value) = number(word) else {
                let cause = format!("`{word:.20}` on line {line} is not a number");
                return Err(damaged(cause));
            };
            values.push(value);
        }
    }
    Ok(values)
}

fn damaged(cause: String) -> Fault {
    Fault::damaged("ESRI grid", cause)
}

/// ArcGIS writes the decimal mark of the system's language.
fn number(word: &str) -> Option<f64> {
    word.parse()
        .or_else(|_| word.replace(',', ".").parse())
        .ok()
}
