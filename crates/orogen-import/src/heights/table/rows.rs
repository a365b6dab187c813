//! From a table's text to its cells.

use csv::{ReaderBuilder, StringRecord, Trim};

use crate::{Fault, lines};

/// In the order in which they are tried. A comma comes late, since it can be a decimal mark.
const SEPARATORS: [u8; 5] = *b"\t;|, ";

pub(super) struct TableRow<'a> {
    /// Its line in the file, counted from 1.
    pub(super) line: u64,
    pub(super) cells: Vec<&'a str>,
}

impl TableRow<'_> {
    /// The cells up to the last that is filled.
    pub(super) fn width(&self) -> usize {
        let last = self.cells.iter().rposition(|cell| !cell.is_empty());
        last.map_or(0, |last| last + 1)
    }

    fn first_filled(&self) -> Option<usize> {
        self.cells.iter().position(|cell| !cell.is_empty())
    }

    fn is_comment(&self) -> bool {
        self.cells[0].starts_with("# ")
    }
}

/// The first separator that most of the lines with digits hold.
pub(super) fn separator(text: &str) -> u8 {
    let with_digits: Vec<&str> = lines(text)
        .filter(|line| line.bytes().any(|byte| byte.is_ascii_digit()))
        .map(|line| line.trim_matches(' '))
        .collect();
    let is_common = |&separator: &u8| {
        let separator = char::from(separator);
        let holding = with_digits.iter().filter(|line| line.contains(separator));
        2 * holding.count() > with_digits.len()
    };
    SEPARATORS.into_iter().find(is_common).unwrap_or(b',')
}

/// As [`separator`], but a comma among three words, as in `0 10 1,5`, is a decimal mark.
pub(super) fn separator_of_points(text: &str) -> u8 {
    let last = lines(text).filter(|line| !line.trim().is_empty()).last();
    let words: Vec<&str> = last.unwrap_or_default().split_whitespace().collect();
    let is_whole = |word: &&str| !word.contains([';', '|']) && word.trim_matches(',') == *word;
    let has_tabs = last.is_some_and(|line| line.split('\t').count() >= 3);
    if words.len() >= 3 && words.iter().all(is_whole) && !has_tabs {
        b' '
    } else {
        separator(text)
    }
}

pub(super) fn records(text: &str, separator: u8) -> Result<Vec<StringRecord>, Fault> {
    let text = tidied(text, separator);
    let mut reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes());
    let records: Result<_, _> = reader.records().collect();
    records.map_err(|error| Fault::damaged("table", error))
}

/// The text with one kind of line ending, and single spaces where those separate the cells.
fn tidied(text: &str, separator: u8) -> String {
    let mut tidy = String::with_capacity(text.len());
    for line in lines(text) {
        let line = match separator {
            b' ' => &line.split_whitespace().collect::<Vec<_>>().join(" "),
            _ => line,
        };
        // The reader does not count empty lines, so those get a cell.
        tidy.push_str(if line.is_empty() { "\"\"" } else { line });
        tidy.push('\n');
    }
    tidy
}

/// The rows that are neither empty nor comments.
pub(super) fn filled(records: &[StringRecord]) -> Vec<TableRow<'_>> {
    let rows = records.iter().map(|record| TableRow {
        line: record.position().map_or(0, csv::Position::line),
        cells: record.iter().collect(),
    });
    rows.filter(|row| row.width() > 0 && !row.is_comment())
        .collect()
}

/// Removes the empty columns before and after a sheet's table. Returns how many were before.
pub(super) fn trim_empty_columns(rows: &mut [TableRow]) -> usize {
    let first = rows
        .iter()
        .filter_map(TableRow::first_filled)
        .min()
        .unwrap_or(0);
    let width = rows.iter().map(TableRow::width).max().unwrap_or(0);
    for row in rows {
        row.cells.truncate(width);
        row.cells.drain(..first);
    }
    first
}
