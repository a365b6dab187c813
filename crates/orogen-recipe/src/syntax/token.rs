//! The words and signs of a text that may not parse.

use std::ops::Range;

use ron::error::Position;

/// The byte at a position. RON counts columns in characters.
pub(super) fn offset(text: &str, position: Position) -> usize {
    let lines_before = text.split_inclusive('\n').take(position.line - 1);
    let line_start: usize = lines_before.map(str::len).sum();
    match text[line_start..].char_indices().nth(position.col - 1) {
        Some((within_line, _)) => line_start + within_line,
        None => text.len(),
    }
}

/// The first word or sign from `offset` on, or else the last one of the file.
pub(super) fn after(text: &str, offset: usize) -> Range<usize> {
    let rest = text[offset..].trim_start();
    let Some(first) = rest.chars().next() else {
        return before(text, offset);
    };
    let start = text.len() - rest.len();
    let length = if is_in_word(first) {
        rest.len() - rest.trim_start_matches(is_in_word).len()
    } else {
        first.len_utf8()
    };
    start..start + length
}

/// The last word or sign before `offset`.
pub(super) fn before(text: &str, offset: usize) -> Range<usize> {
    let head = text[..offset].trim_end();
    let Some(last) = head.chars().next_back() else {
        return 0..0;
    };
    let start = if is_in_word(last) {
        head.trim_end_matches(is_in_word).len()
    } else {
        head.len() - last.len_utf8()
    };
    start..head.len()
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-' | '"')
}
