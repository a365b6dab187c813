//! What a table holds besides heights: titles, a header, and a column that names the rows.

use super::rows::TableRow;
use crate::Fault;
use crate::heights::number::{is_value, parse};
use crate::heights::options::{Decimal, HeightFile};

/// What heads a column that names the rows.
const INDEX_NAMES: [&str; 8] = ["", "#", "id", "index", "row", "unnamed: 0", "y", "z"];

/// Removes the rows of words at the top. Returns the last, if it is wide enough to be a header.
pub(super) fn take_caption<'a>(rows: &mut Vec<TableRow<'a>>) -> Option<TableRow<'a>> {
    let last = rows.last()?;
    let width = last.width();
    // Where every row starts with its name, one word does not make a short row a title.
    let rows_are_named = !is_value(last.cells[0]);
    let is_title = |row: &TableRow| !rows_are_named && row.width() < width && words(row) > 0;
    let is_caption = |row: &&TableRow| is_mostly_words(row) || is_title(row);

    let captions = rows.iter().take_while(is_caption).count();
    let caption = rows.drain(..captions).next_back()?;
    (caption.cells.len() + 1 >= width).then_some(caption)
}

fn words(row: &TableRow) -> usize {
    row.cells.iter().filter(|cell| !is_value(cell)).count()
}

fn is_mostly_words(row: &TableRow) -> bool {
    let filled = row.cells.iter().filter(|cell| !cell.is_empty()).count();
    2 * words(row) > filled
}

/// Removes a header of numbers and a column that names the rows. `caption` is a header of words.
pub(super) fn strip(
    rows: &mut Vec<TableRow>,
    file: &HeightFile,
    caption: Option<&TableRow>,
    decimal: Decimal,
) -> Result<(), Fault> {
    if rows.len() < 2 {
        return Ok(());
    }
    let table = Table { rows, decimal };
    let has_header = match file.header_row {
        _ if caption.is_some() => false,
        Some(given) => given,
        None => table.has_header()?,
    };
    let has_index = match file.index_column {
        Some(given) => given,
        None => table.has_index(has_header, caption)?,
    };
    if has_header {
        rows.remove(0);
    }
    if has_index {
        for row in rows {
            row.cells.remove(0);
        }
    }
    Ok(())
}

/// At least two rows, which may start with labels.
struct Table<'a> {
    rows: &'a [TableRow<'a>],
    decimal: Decimal,
}

impl Table<'_> {
    fn has_header(&self) -> Result<bool, Fault> {
        if self.has_labelled_corner() {
            return Ok(true);
        }
        let both_count_from_second =
            self.only_first_row_counts(1) && self.only_first_column_counts(1);
        if self.only_first_row_counts(0) || both_count_from_second {
            let line = self.rows[0].line;
            return Err(Fault::new(
                format!("line {line} counts evenly, so it could be a header or heights"),
                "add `header_row: true` or `header_row: false`",
            ));
        }
        Ok(false)
    }

    fn has_index(&self, has_header: bool, caption: Option<&TableRow>) -> Result<bool, Fault> {
        let first_row = if has_header { 1 } else { 0 };
        let is_under_corner = has_header && self.has_labelled_corner();
        let is_announced = caption.is_some_and(|caption| self.announces_index(caption))
            && self.counts(&self.column(0, 0));
        if is_under_corner || is_announced || are_names(&self.column(0, first_row)) {
            return Ok(true);
        }
        if self.only_first_column_counts(first_row) {
            return Err(Fault::new(
                "its first column counts evenly, so it could be an index or heights",
                "add `index_column: true` or `index_column: false`",
            ));
        }
        Ok(false)
    }

    /// Whether the first cell is no height, with labels both beside it and below it.
    fn has_labelled_corner(&self) -> bool {
        let corner = self.rows[0].cells[0];
        let below = self.column(0, 1);
        let is_no_height = parse(corner, self.decimal).is_none_or(f64::is_nan);
        let has_labels_below = self.counts(&below) || (corner.is_empty() && are_names(&below));
        is_no_height && has_labels_below && self.counts(self.row(0, 1))
    }

    /// Whether a caption gives the first column no heading, or the heading of an index.
    fn announces_index(&self, caption: &TableRow) -> bool {
        let heading = caption.cells[0].to_lowercase();
        caption.cells.len() < self.rows[0].cells.len() || INDEX_NAMES.contains(&heading.as_str())
    }

    /// Heights that rise evenly do so in the next row too; labels do not.
    fn only_first_row_counts(&self, from: usize) -> bool {
        self.counts(self.row(0, from)) && !self.counts(self.row(1, from))
    }

    fn only_first_column_counts(&self, from: usize) -> bool {
        self.counts(&self.column(0, from)) && !self.counts(&self.column(1, from))
    }

    /// Whether the cells are at least three numbers that rise or fall in equal steps.
    fn counts(&self, cells: &[&str]) -> bool {
        let number = |cell: &&str| parse(cell, self.decimal).unwrap_or(f64::NAN);
        let numbers: Vec<f64> = cells.iter().map(number).collect();
        let [first, second, _, ..] = numbers[..] else {
            return false;
        };
        let step = second - first;
        let is_one_step = |pair: &[f64]| (pair[1] - pair[0] - step).abs() < 1e-6 * step.abs();
        step != 0.0 && numbers.windows(2).all(is_one_step)
    }

    fn row(&self, row: usize, from: usize) -> &[&str] {
        &self.rows[row].cells[from..]
    }

    fn column(&self, column: usize, from: usize) -> Vec<&str> {
        let rows = self.rows[from..].iter();
        rows.filter_map(|row| row.cells.get(column).copied())
            .collect()
    }
}

fn are_names(cells: &[&str]) -> bool {
    cells.iter().all(|cell| !is_value(cell))
}
