//! The words, strings, signs and comments of a text, which need not parse.

use std::ops::Range;

/// The tokens from an offset on, without the comments.
pub(crate) fn tokens(text: &str, start: usize) -> impl Iterator<Item = Range<usize>> {
    lex(text, start).filter(|token| !is_comment(&text[token.clone()]))
}

/// The comments within a span that starts and ends outside of any.
pub(crate) fn comments(text: &str, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    lex(&text[..span.end], span.start).filter(|token| is_comment(&text[token.clone()]))
}

fn lex(text: &str, mut offset: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let rest = text[offset..].trim_start_matches(is_blank);
        let start = text.len() - rest.len();
        offset = start + token_length(rest)?;
        Some(start..offset)
    })
}

/// The bytes of the token that a text starts with. A line break is no part of a comment.
fn token_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    Some(match first {
        '/' if text.starts_with("//") => text.lines().next()?.len(),
        '/' if text.starts_with("/*") => block_comment_length(text),
        '"' | '\'' => quoted_length(text, first),
        _ if is_in_word(first) => raw_string_length(text)
            .unwrap_or_else(|| text.len() - text.trim_start_matches(is_in_word).len()),
        _ => first.len_utf8(),
    })
}

fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*")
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
    character.is_alphanumeric() || matches!(character, '_' | '-')
}
