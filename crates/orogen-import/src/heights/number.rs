//! Numbers as spreadsheets write them.

use super::Decimal;

/// What spreadsheets and statistics programs write for a missing value.
const MISSING: [&str; 6] = ["", "na", "n/a", "#n/a", "nan", "null"];
/// What may group thousands in any language.
const SPACERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// The value of a cell: NaN if it is missing, and `None` if it is text.
pub(super) fn parse(cell: &str, decimal: Decimal) -> Option<f64> {
    if MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word)) {
        return Some(f64::NAN);
    }
    let (mark, group) = if decimal == Decimal::Point {
        ('.', ',')
    } else {
        (',', '.')
    };
    let (whole, fraction) = cell.split_once(mark).unwrap_or((cell, ""));
    let groups = whole.split(|character| character == group || SPACERS.contains(&character));
    if !groups.clone().skip(1).all(|digits| digits.len() == 3) {
        return None;
    }
    let plain = groups
        .chain([if fraction.is_empty() { "" } else { "." }, fraction])
        .collect::<String>();
    plain.replace('−', "-").parse().ok()
}

/// Whether a cell is a number, or missing, in either convention.
pub(super) fn is_value(cell: &str) -> bool {
    parse(cell, Decimal::Point)
        .or_else(|| parse(cell, Decimal::Comma))
        .is_some()
}

/// The decimal mark that a cell proves. `1,234` proves none.
pub(super) fn proof(cell: &str) -> Option<Decimal> {
    let digits = cell.trim_start_matches(['-', '+', '−']);
    let at = digits.find(['.', ','])?;
    match [Decimal::Point, Decimal::Comma].map(|decimal| parse(cell, decimal).is_some()) {
        [true, false] => Some(Decimal::Point),
        [false, true] => Some(Decimal::Comma),
        [true, true] if at == 0 || at > 3 || digits.starts_with('0') => {
            Some(if digits[at..].starts_with('.') {
                Decimal::Point
            } else {
                Decimal::Comma
            })
        }
        _ => None,
    }
}
