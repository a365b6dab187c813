//! The words, strings and signs of a text. RON's parser tells where values are, but not their keys.

use std::ops::Range;

/// A word, a string or a sign.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) start: usize,
    /// The number of brackets around it. A bracket is not around itself.
    pub(super) depth: usize,
}

impl Token<'_> {
    pub(super) fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// The tokens within a span of a text, without the comments. The text need not parse.
pub(super) fn tokens(text: &str, span: Range<usize>) -> impl Iterator<Item = Token<'_>> {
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
        if text.starts_with("//") {
            text = text.split_once('\n').map_or("", |(_, after)| after);
        } else if text.starts_with("/*") {
            text = &text[block_comment_length(text)..];
        } else {
            return text;
        }
    }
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
