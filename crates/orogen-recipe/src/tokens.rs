//! The words, strings and signs of a text. RON's parser tells where values are, but not their keys.

use std::ops::Range;

/// A word, a string or a sign.
#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a str,
    pub(crate) start: usize,
    /// The number of brackets around it. A bracket is not around itself.
    pub(crate) depth: usize,
}

impl Token<'_> {
    pub(crate) fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// What stands between two commas.
#[derive(Clone)]
pub(crate) struct Entry {
    /// The text before its colon. It is empty in a list.
    pub(crate) key: Range<usize>,
    pub(crate) value: Range<usize>,
}

/// What is directly inside the brackets of the value at a span.
pub(crate) fn entries(text: &str, value: Range<usize>) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut key = None;
    // The tokens since the last comma or colon.
    let mut run: Option<Range<usize>> = None;
    for token in tokens(text, value) {
        match (token.depth, token.text) {
            (1, ":") => key = run.take(),
            (0, _) | (1, ",") => {
                if let Some(value) = run.take() {
                    let key = key.take().unwrap_or(value.start..value.start);
                    entries.push(Entry { key, value });
                }
            }
            _ => run.get_or_insert(token.span()).end = token.span().end,
        }
    }
    entries
}

/// The comments within a span that starts and ends outside of any.
pub(crate) fn comments(text: &str, span: Range<usize>) -> Vec<Range<usize>> {
    let mut comments = Vec::new();
    let mut rest = text[span.clone()].trim_start_matches(is_blank);
    while let Some(token_length) = first_length(rest) {
        let start = span.end - rest.len();
        let comment_length = comment_length(rest);
        comments.extend(comment_length.map(|length| start..start + length));
        rest = rest[comment_length.unwrap_or(token_length)..].trim_start_matches(is_blank);
    }
    comments
}

/// The tokens within a span of a text, without the comments. The text need not parse.
pub(crate) fn tokens(text: &str, span: Range<usize>) -> impl Iterator<Item = Token<'_>> {
    let mut rest = &text[span.clone()];
    let mut open = 0_usize;
    std::iter::from_fn(move || {
        rest = after_blanks(rest);
        let start = span.end - rest.len();
        let (text, after) = rest.split_at(first_length(rest)?);
        rest = after;
        if matches!(text, ")" | "]" | "}") {
            open = open.saturating_sub(1);
        }
        let depth = open;
        if matches!(text, "(" | "[" | "{") {
            open += 1;
        }
        Some(Token { text, start, depth })
    })
}

fn after_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_blank);
        match comment_length(text) {
            Some(length) => text = &text[length..],
            None => return text,
        }
    }
}

/// The bytes of the comment that a text starts with, without the line break that ends it.
fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return text.lines().next().map(str::len);
    }
    text.starts_with("/*").then(|| block_comment_length(text))
}

/// RON also passes over the marks of writing direction.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200e}' | '\u{200f}')
}

/// Block comments nest.
fn block_comment_length(text: &str) -> usize {
    let mut open = 0;
    let mut length = 0;
    while length < text.len() {
        match text.as_bytes()[length..] {
            [b'/', b'*', ..] => {
                open += 1;
                length += 2;
            }
            [b'*', b'/', ..] => {
                open -= 1;
                length += 2;
            }
            _ => length += 1,
        }
        if open == 0 {
            break;
        }
    }
    length
}

/// The bytes of the token that a text starts with.
fn first_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    if let Some(length) = raw_string_length(text) {
        return Some(length);
    }
    Some(if matches!(first, '"' | '\'') {
        quoted_length(text, first)
    } else if is_in_word(first) {
        text.len() - text.trim_start_matches(is_in_word).len()
    } else {
        first.len_utf8()
    })
}

fn raw_string_length(text: &str) -> Option<usize> {
    let after_letter = text.strip_prefix('r')?;
    let after_hashes = after_letter.trim_start_matches('#');
    let contents = after_hashes.strip_prefix('"')?;
    let hashes = &after_letter[..after_letter.len() - after_hashes.len()];
    let (_, after) = contents.split_once(&format!("\"{hashes}"))?;
    Some(text.len() - after.len())
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut characters = text[quote.len_utf8()..].chars();
    while let Some(character) = characters.next() {
        if character == quote {
            break;
        }
        if character == '\\' {
            characters.next();
        }
    }
    text.len() - characters.as_str().len()
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
