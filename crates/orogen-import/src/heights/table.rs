//! CSV and TSV, as spreadsheets save them. What can be read in two ways is refused, never guessed.

mod labels;
mod rows;

use super::number::{is_value, parse, proof};
use super::options::{Decimal, HeightFile};
use super::raster::{Raster, checked_size};
use crate::{Fault, text};
use rows::Row;

pub(super) fn decode(file: &HeightFile, bytes: &[u8]) -> Result<Raster, Fault> {
    let text = text(bytes);
    let separator = rows::separator(&text);
    let records = rows::records(&text, separator)?;
    let mut rows = rows::filled(&records);
    let caption = labels::take_caption(&mut rows)?;
    rows::trim_empty_columns(&mut rows);
    let decimal = match file.decimal {
        Some(given) => given,
        None => decimal(&rows, separator)?,
    };
    labels::strip(&mut rows, file, caption.as_ref(), decimal)?;

    let columns = rows.first().map_or(0, |row| row.cells.len());
    let window = checked_size(columns as u64, rows.len() as u64, bytes)?;
    let mut values = Vec::new();
    for row in &rows {
        check_length(row, &rows[0])?;
        for cell in &row.cells {
            values.push(height(cell, row.line, decimal)?);
        }
    }
    Ok(Raster::new(file, window, None, values.into_iter()))
}

/// The decimal mark that the cells prove, or a point if none of them could hold another.
fn decimal(rows: &[Row], separator: u8) -> Result<Decimal, Fault> {
    let mut cells = rows.iter().flat_map(|row| &row.cells);
    if let Some(proven) = cells.find_map(|cell| proof(cell)) {
        return Ok(proven);
    }
    for Row { line, cells } in rows {
        if let Some(cell) = cells.iter().find(|cell| is_doubtful(cell, separator)) {
            return Err(Fault::new(
                format!("`{cell}` on line {line} could have decimals or thousands"),
                "add `decimal: Point` or `decimal: Comma`",
            ));
        }
    }
    Ok(Decimal::Point)
}

fn is_doubtful(cell: &str, separator: u8) -> bool {
    // Languages with a decimal comma separate cells with semicolons.
    let has_doubtful_point = separator == b';' && cell.contains('.');
    (cell.contains(',') || has_doubtful_point) && is_value(cell)
}

fn check_length(row: &Row, first: &Row) -> Result<(), Fault> {
    if row.cells.len() == first.cells.len() {
        return Ok(());
    }
    let message = format!(
        "line {} has {} heights, and line {} has {}",
        row.line,
        row.cells.len(),
        first.line,
        first.cells.len(),
    );
    let help = "give every row the same number; the file may be cut short";
    Err(Fault::new(message, help))
}

fn height(cell: &str, line: u64, decimal: Decimal) -> Result<f64, Fault> {
    parse(cell, decimal).ok_or_else(|| {
        Fault::new(
            format!("`{cell:.20}` on line {line} is not a number"),
            "leave nothing but heights below the header",
        )
    })
}
