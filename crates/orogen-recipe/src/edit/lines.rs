//! The lines around an offset of a text.

use std::ops::Range;

use crate::syntax::comments;

pub(super) const SPACES: [char; 2] = [' ', '\t'];

/// What stands on the line before `offset`.
pub(super) fn before(text: &str, offset: usize) -> &str {
    text[..offset].rsplit('\n').next().unwrap_or_default()
}

/// What stands on the line from `offset` on, without its line break.
pub(super) fn after(text: &str, offset: usize) -> &str {
    text[offset..].lines().next().unwrap_or_default()
}

pub(super) fn start(text: &str, offset: usize) -> usize {
    offset - before(text, offset).len()
}

pub(super) fn is_first(text: &str, offset: usize) -> bool {
    let mut line = text[..offset].chars().rev().take_while(|&it| it != '\n');
    line.all(char::is_whitespace)
}

pub(super) fn is_last(text: &str, offset: usize) -> bool {
    after(text, offset).trim().is_empty()
}

pub(super) fn indentation(text: &str, offset: usize) -> &str {
    leading_spaces(&text[start(text, offset)..])
}

pub(super) fn leading_spaces(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(SPACES).len()]
}

/// The first start of a line within a gap between values, other than inside a comment.
pub(super) fn first_start_in(text: &str, gap: Range<usize>) -> Option<usize> {
    let comments = Vec::from_iter(comments(text, gap.clone()));
    let is_free = |offset: &usize| !comments.iter().any(|comment| comment.contains(offset));
    let breaks = text[gap.clone()].match_indices('\n');
    let line_break = breaks.map(|(within, _)| gap.start + within).find(is_free)?;
    Some(line_break + 1)
}
