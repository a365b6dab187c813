//! The brackets that are open at some place in a text that may not parse.

use super::token;
use crate::tokens::tokens;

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
    for token in tokens(text, 0..offset) {
        let head = &text[..token.span().end];
        match token.text {
            "(" | "[" => open.push(Bracket { head }),
            ")" | "]" => _ = open.pop(),
            _ => {}
        }
    }
    open.reverse();
    open
}
