//! The brackets that are open at some place in a text that may not parse.

use super::token;

/// An opening bracket.
#[derive(Clone, Copy)]
pub(super) struct Bracket<'a> {
    /// The text from the start of the file up to and including it.
    pub(super) head: &'a str,
}

impl<'a> Bracket<'a> {
    pub(super) fn is_round(self) -> bool {
        self.head.ends_with('(')
    }

    /// The field whose value it starts, as in `center: (`.
    pub(super) fn field(self) -> Option<&'a str> {
        let colon = token::before(self.head, self.head.len() - 1);
        let name = token::before(self.head, colon.start);
        (&self.head[colon] == ":").then(|| &self.head[name])
    }

    /// The choice that it follows, as in `Road(`.
    pub(super) fn choice(self) -> Option<&'a str> {
        let name = &self.head[token::before(self.head, self.head.len() - 1)];
        name.starts_with(char::is_uppercase).then_some(name)
    }
}

/// The brackets around `offset`, innermost first.
pub(super) fn around(text: &str, offset: usize) -> Vec<Bracket<'_>> {
    let mut open = Vec::new();
    let mut rest = &text[..offset];
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        rest = match first {
            '"' => after_text(after),
            '/' if after.starts_with('/') => after_mark(after, "\n"),
            '/' if after.starts_with('*') => after_mark(after, "*/"),
            _ => after,
        };
        if matches!(first, '(' | '[') {
            let head = &text[..offset - rest.len()];
            open.push(Bracket { head });
        } else if matches!(first, ')' | ']') {
            open.pop();
        }
    }
    open.reverse();
    open
}

fn after_mark<'a>(text: &'a str, mark: &str) -> &'a str {
    text.split_once(mark).map_or("", |(_, after)| after)
}

/// What follows the quote that ends a piece of text.
fn after_text(text: &str) -> &str {
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            '"' => break,
            '\\' => _ = characters.next(),
            _ => {}
        }
    }
    characters.as_str()
}
