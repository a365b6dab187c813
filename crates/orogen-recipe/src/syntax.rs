//! RON's errors in a designer's words.

use std::ops::Range;

use ron::Error;
use ron::error::{Position, SpannedError};

use crate::closest;

const NAMING: &str = "name what this is: a field as in `Raise(height: 5)`, a choice as in `Heights([…])`, without quotes";

/// The text to underline, what is wrong with it, and what to write instead.
pub(crate) fn explain(text: &str, error: &SpannedError) -> (Range<usize>, String, String) {
    let (start, end) = (offset(text, error.span.start), offset(text, error.span.end));
    let (next, last) = (token_at(text, end), token_before(text, end));
    let found = &text[next.clone()];
    let expected = |what: &str, help: &str| {
        let found = if end >= text.trim_end().len() {
            "the end of the file".into()
        } else {
            format!("`{found}`")
        };
        (
            next.clone(),
            format!("expected {what}, found {found}"),
            help.to_owned(),
        )
    };
    let here = |message: String, help: &str| (last.clone(), message, help.to_owned());

    match &error.code {
        _ if is_blank(text) => here(
            "the recipe is empty".into(),
            "start with `Grid(size: (1000, 1000), control: Random(points: (5, 5), range: (0, 200)))`",
        ),
        Error::NoSuchStructField {
            expected, found, ..
        } => here(format!("unknown field `{found}`"), &choose(found, expected)),
        Error::NoSuchEnumVariant {
            expected, found, ..
        } => here(
            format!("unknown choice `{found}`"),
            &choose(found, expected),
        ),
        Error::MissingStructField { field, .. } => (
            next.clone(),
            format!("the field `{field}` is missing"),
            format!("add `{field}: …` before this bracket"),
        ),
        Error::DuplicateStructField { field, .. } => here(
            format!("the field `{field}` is given twice"),
            "remove one of them",
        ),
        Error::ExpectedComma if found == "." => (
            last.start..next.end,
            "expected a whole number".into(),
            "write one; a colour has three from 0 to 255".into(),
        ),
        Error::ExpectedComma
            if last.end == next.start && found.starts_with(char::is_alphabetic) =>
        {
            expected(
                "a comma",
                "leave out the unit: lengths are metres, and angles degrees",
            )
        }
        Error::ExpectedComma => expected(
            "a comma or a closing bracket",
            "put a comma after the previous value, or close its bracket",
        ),
        Error::ExpectedStructLikeEnd => expected(
            "`)`",
            "remove the extra value, or add the missing comma or bracket",
        ),
        Error::ExpectedArrayEnd => expected("`]`", "close the list, or add the missing comma"),
        Error::ExpectedArray => expected(
            "a list",
            "put the items in square brackets, as in `[a, b]`, even if there is only one",
        ),
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => expected(
            "`(`",
            "this takes round brackets, as in `(10, 20)`, `(amplitude: 3)` or `Ratio(0.5)`",
        ),
        Error::ExpectedDifferentStructName { found, .. } => here(
            format!("expected `(`, found `{found}`"),
            "give this group's fields in round brackets, with no name before them",
        ),
        Error::ExpectedMapColon => expected("`:`", "write a field as `name: value`"),
        Error::ExpectedIdentifier if matches!(found, ")" | "]") => expected(
            "a name",
            "look for a missing `]` or `)` before this bracket",
        ),
        Error::ExpectedIdentifier => expected("a name", NAMING),
        Error::SuggestRawIdentifier(value) => (
            token_at(text, start),
            format!("expected a name, found `{value}`"),
            NAMING.into(),
        ),
        Error::ExpectedFloat => expected(
            "a number",
            "write a plain number such as `12` or `0.5`, without quotes or a unit",
        ),
        Error::ExpectedInteger => expected("a whole number", "write a plain number such as `7`"),
        Error::ExpectedBoolean => {
            expected("`true` or `false`", "write one of the two, in lower case")
        }
        Error::ExpectedString => expected(
            "text",
            "put it in straight double quotes, as in `\"hills.png\"`",
        ),
        Error::InvalidEscape(_) => here(
            "a backslash in text starts an escape".into(),
            "write paths with forward slashes, as in `\"maps/hills.png\"`",
        ),
        Error::IntegerOutOfBounds => (
            token_at(text, text[..start].trim_end_matches('-').len()),
            "this whole number is negative or too large".into(),
            "write a smaller number, 0 or above".into(),
        ),
        Error::ExpectedDifferentLength {
            expected: wanted,
            found,
        } => (
            next.clone(),
            format!("expected {wanted}, found {found}"),
            "add the missing values before this bracket".into(),
        ),
        Error::TrailingCharacters => expected(
            "the end of the file",
            "a file holds one terrain; look for a bracket that closes too early",
        ),
        Error::ExceededRecursionLimit => here(
            "these values are nested too deeply".into(),
            "join masks in one `All([…])` or `Any([…])`",
        ),
        Error::Eof => expected("more", "close every bracket and quote"),
        other => here(
            other.to_string(),
            "compare this part with the recipe reference",
        ),
    }
}

/// Whether the text holds nothing but white space and comments.
pub(crate) fn is_blank(text: &str) -> bool {
    ron::from_str::<()>(&format!("{text}()")).is_ok()
}

fn choose(found: &str, choices: &[&str]) -> String {
    match closest(found, choices.iter().copied()) {
        Some(likely) => format!("write `{likely}`"),
        None => format!("write one of `{}`", choices.join("`, `")),
    }
}

/// RON counts columns in characters.
fn offset(text: &str, position: Position) -> usize {
    let line: usize = text
        .split_inclusive('\n')
        .take(position.line - 1)
        .map(str::len)
        .sum();
    text[line..]
        .char_indices()
        .nth(position.col - 1)
        .map_or(text.len(), |(within, _)| line + within)
}

fn in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-' | '"')
}

/// The word or sign that starts at `offset`, or the last one of the file.
fn token_at(text: &str, offset: usize) -> Range<usize> {
    let rest = text[offset..].trim_start();
    let Some(first) = rest.chars().next() else {
        return token_before(text, offset);
    };
    let start = text.len() - rest.len();
    start..start + (rest.len() - rest.trim_start_matches(in_word).len()).max(first.len_utf8())
}

fn token_before(text: &str, offset: usize) -> Range<usize> {
    let before = text[..offset].trim_end();
    let sign = before.len() - before.chars().next_back().map_or(0, char::len_utf8);
    before.trim_end_matches(in_word).len().min(sign)..before.len()
}
