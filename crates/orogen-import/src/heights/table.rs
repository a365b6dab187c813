//! CSV and TSV, as spreadsheets save them. What could be read in two ways is refused, never guessed.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::number::{is_value, parse, proof};
use super::raster::checked_size;
use super::{Decimal, HeightFile, Raster};
use crate::{Fault, lines, text};

/// What heads a column that names the rows.
const INDEX_NAMES: [&str; 8] = ["", "#", "id", "index", "row", "unnamed: 0", "y", "z"];

struct Row<'a> {
    line: u64,
    cells: Vec<&'a str>,
}

impl Row<'_> {
    /// The cells up to the last that is filled.
    fn width(&self) -> usize {
        self.cells
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1)
    }
}

pub(super) fn decode(file: &HeightFile, bytes: &[u8]) -> Result<Raster, Fault> {
    let text = text(bytes);
    let separator = separator(&text);
    let records = records(&text, separator)?;
    let mut rows = rows(&records);
    let (width, has_names) = rows
        .last()
        .map_or((0, false), |row| (row.width(), !is_value(row.cells[0])));
    let captions = rows
        .iter()
        .take_while(|row| is_caption(row, if has_names { 0 } else { width }))
        .count();
    let caption = rows
        .drain(..captions)
        .next_back()
        .filter(|row| row.cells.len() + 1 >= width);
    if caption
        .as_ref()
        .is_some_and(|row| row.cells.join(",").to_lowercase().starts_with("x,y,") && width == 3)
    {
        return Err(Fault::new(
            "it lists points, and is not a grid",
            "save one row of heights for each row of the grid",
        ));
    }
    trim_empty_columns(&mut rows);
    let decimal = file.decimal.map_or_else(|| decimal(&rows, separator), Ok)?;
    strip_labels(file, &mut rows, caption, decimal)?;

    let columns = rows.first().map_or(0, |row| row.cells.len());
    let window = checked_size(columns as u64, rows.len() as u64, bytes)?;
    let mut values = Vec::new();
    for Row { line, cells } in &rows {
        if cells.len() != columns {
            let message = format!(
                "line {line} has {} heights, and line {} has {columns}",
                cells.len(),
                rows[0].line
            );
            return Err(Fault::new(
                message,
                "give every row the same number; the file may be cut short",
            ));
        }
        for cell in cells {
            let fault = || {
                Fault::new(
                    format!("`{cell:.20}` on line {line} is not a number"),
                    "leave nothing but heights below the header",
                )
            };
            values.push(parse(cell, decimal).ok_or_else(fault)?);
        }
    }
    Ok(Raster::new(file, window, None, values.into_iter()))
}

/// The first separator that most lines hold. A comma comes late, since it can be a decimal mark.
fn separator(text: &str) -> u8 {
    let filled =
        lines(text).filter(|line| line.contains(|character: char| character.is_ascii_digit()));
    let is_common = |&separator: &u8| {
        2 * filled
            .clone()
            .filter(|line| line.trim_matches(' ').contains(char::from(separator)))
            .count()
            > filled.clone().count()
    };
    b"\t;|, ".iter().copied().find(is_common).unwrap_or(b',')
}

fn records(text: &str, separator: u8) -> Result<Vec<StringRecord>, Fault> {
    // The reader does not count empty lines, so those get a cell.
    let line = |line: &str| match separator {
        b' ' => line.split_whitespace().collect::<Vec<_>>().join(" "),
        _ => line.into(),
    };
    let text: String = lines(text)
        .map(line)
        .map(|line| {
            if line.is_empty() {
                "\"\"\n".into()
            } else {
                line + "\n"
            }
        })
        .collect();
    let mut reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes());
    reader
        .records()
        .collect::<Result<_, _>>()
        .map_err(|error| Fault::damaged("table", error))
}

fn rows(records: &[StringRecord]) -> Vec<Row<'_>> {
    let rows = records.iter().map(|record| Row {
        line: record.position().map_or(0, csv::Position::line),
        cells: record.iter().collect(),
    });
    rows.filter(|row| {
        row.cells.iter().any(|cell| !cell.is_empty()) && !row.cells[0].starts_with("# ")
    })
    .collect()
}

/// Whether a row is a header of words, or a title that is shorter than `width`.
fn is_caption(row: &Row, width: usize) -> bool {
    let filled = row.cells.iter().filter(|cell| !cell.is_empty());
    let (words, all) = (
        filled.clone().filter(|cell| !is_value(cell)).count(),
        filled.count(),
    );
    2 * words > all || (words > 0 && row.width() < width)
}

/// Removes the margins of a sheet whose table does not start in its first column or end in its last.
fn trim_empty_columns(rows: &mut [Row]) {
    let is_filled = |cell: &&str| !cell.is_empty();
    let first = rows
        .iter()
        .filter_map(|row| row.cells.iter().position(is_filled))
        .min()
        .unwrap_or(0);
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    for row in rows {
        row.cells.truncate(width);
        row.cells.drain(..first);
    }
}

fn decimal(rows: &[Row], separator: u8) -> Result<Decimal, Fault> {
    let cells = rows
        .iter()
        .flat_map(|row| row.cells.iter().map(|cell| (row.line, *cell)));
    if let Some(proven) = cells.clone().find_map(|(_, cell)| proof(cell)) {
        return Ok(proven);
    }
    // Languages with a decimal comma separate cells with semicolons.
    let is_doubtful = |cell: &str| {
        is_value(cell) && (cell.contains(',') || (separator == b';' && cell.contains('.')))
    };
    match cells.into_iter().find(|(_, cell)| is_doubtful(cell)) {
        Some((line, cell)) => Err(Fault::new(
            format!("`{cell}` on line {line} could have decimals or thousands"),
            "add `decimal: Point` or `decimal: Comma`",
        )),
        None => Ok(Decimal::Point),
    }
}

/// Removes a header of numbers and a column that names the rows.
fn strip_labels(
    file: &HeightFile,
    rows: &mut Vec<Row>,
    caption: Option<Row>,
    decimal: Decimal,
) -> Result<(), Fault> {
    let [first, second, ..] = &rows[..] else {
        return Ok(());
    };
    let is_counting = |cells: Vec<&str>| {
        let numbers: Vec<f64> = cells
            .iter()
            .map(|cell| parse(cell, decimal).unwrap_or(f64::NAN))
            .collect();
        let [a, b, _, ..] = numbers[..] else {
            return false;
        };
        a != b
            && numbers
                .windows(2)
                .all(|pair| (pair[1] - pair[0] - (b - a)).abs() < 1e-6 * (b - a).abs())
    };
    let column = |column: usize, skipped: usize| {
        rows[skipped..]
            .iter()
            .filter_map(|row| row.cells.get(column).copied())
            .collect::<Vec<_>>()
    };
    let is_named = |cells: Vec<&str>| cells.iter().all(|cell| !is_value(cell));

    // Heights that rise evenly do so in the next row or column too; labels do not.
    let labels_columns = |skipped: usize| {
        is_counting(first.cells[skipped..].to_vec())
            && !is_counting(second.cells[skipped..].to_vec())
    };
    let labels_rows =
        |skipped: usize| is_counting(column(0, skipped)) && !is_counting(column(1, skipped));
    let has_corner = parse(first.cells[0], decimal).is_none_or(f64::is_nan)
        && is_counting(first.cells[1..].to_vec())
        && (is_counting(column(0, 1)) || first.cells[0].is_empty() && is_named(column(0, 1)));
    let header_row = match file.header_row {
        Some(given) => given && caption.is_none(),
        None if caption.is_some() => false,
        None if has_corner => true,
        None if labels_columns(0) || (labels_columns(1) && labels_rows(1)) => {
            return Err(Fault::new(
                format!(
                    "line {} counts evenly, so it could be a header or heights",
                    first.line
                ),
                "add `header_row: true` or `header_row: false`",
            ));
        }
        None => false,
    };
    let skipped = usize::from(header_row);
    let is_headed = caption.is_some_and(|row| {
        row.cells.len() < first.cells.len() || INDEX_NAMES.contains(&&*row.cells[0].to_lowercase())
    });
    let index_column = match file.index_column {
        Some(given) => given,
        None if (header_row && has_corner)
            || is_named(column(0, skipped))
            || (is_headed && is_counting(column(0, 0))) =>
        {
            true
        }
        None if labels_rows(skipped) => {
            return Err(Fault::new(
                "its first column counts evenly, so it could be an index or heights",
                "add `index_column: true` or `index_column: false`",
            ));
        }
        None => false,
    };
    rows.drain(..skipped);
    rows.iter_mut()
        .for_each(|row| drop(row.cells.drain(..usize::from(index_column))));
    Ok(())
}
