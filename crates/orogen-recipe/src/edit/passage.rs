//! A value where it is written.

use std::ops::Range;

use super::change::Step;
use super::node::Value;
use crate::reuse;
use crate::tokens::{self, Entry, tokens};

/// The span of one value in a text whose syntax is sound.
#[derive(Clone)]
pub(super) struct Passage<'a> {
    pub(super) text: &'a str,
    pub(super) span: Range<usize>,
}

/// What is directly inside a passage.
#[derive(Clone)]
pub(super) struct Member<'a> {
    /// Its name as a field, or its key in a map.
    pub(super) key: Option<String>,
    /// Its key and its value.
    pub(super) span: Range<usize>,
    pub(super) value: Passage<'a>,
}

/// The brackets around a value's members.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Brackets {
    Round,
    Square,
    Curly,
}

impl<'a> Passage<'a> {
    pub(super) fn root(text: &'a str) -> Self {
        let (kind, body) = reuse::kind_and_body(text).unwrap_or_default();
        let span = kind.start..body.end;
        Self { text, span }
    }

    pub(super) fn written(&self) -> &'a str {
        &self.text[self.span.clone()]
    }

    pub(super) fn is_none(&self) -> bool {
        self.written() == "None"
    }

    /// What is inside `Some(…)`, and any other value as it is.
    pub(super) fn unwrapped(&self) -> Self {
        if self.name() == Some("Some")
            && let [only] = &self.members()[..]
        {
            return only.value.clone();
        }
        self.clone()
    }

    pub(super) fn brackets(&self) -> Option<Brackets> {
        match self.written().chars().next_back()? {
            ')' => Some(Brackets::Round),
            ']' => Some(Brackets::Square),
            '}' => Some(Brackets::Curly),
            _ => None,
        }
    }

    /// The word before its round brackets.
    pub(super) fn name(&self) -> Option<&'a str> {
        let first = tokens(self.text, self.span.clone()).next()?;
        (self.brackets() == Some(Brackets::Round) && first.text != "(").then_some(first.text)
    }

    /// What lies between its brackets.
    pub(super) fn inside(&self) -> Range<usize> {
        let mut tokens = tokens(self.text, self.span.clone());
        let opening = tokens.find(|token| matches!(token.text, "(" | "[" | "{"));
        let closing = self.span.end - 1;
        opening.map_or(closing, |opening| opening.span().end)..closing
    }

    pub(super) fn members(&self) -> Vec<Member<'a>> {
        let entries = tokens::entries(self.text, self.span.clone());
        entries
            .into_iter()
            .map(|entry| self.member(entry))
            .collect()
    }

    /// The member that a step leads to.
    pub(super) fn find(&self, step: &Step) -> Option<Member<'a>> {
        let mut members = self.members().into_iter();
        match step {
            Step::Key(key) => members.find(|member| member.key.as_ref() == Some(key)),
            Step::Index(index) => members.nth(*index).filter(|member| member.key.is_none()),
        }
    }

    /// The index of the member that starts at an offset.
    pub(super) fn index_at(&self, offset: usize) -> usize {
        let members = self.members();
        members.partition_point(|member| member.span.start < offset)
    }

    /// Its value, if it has no brackets.
    pub(super) fn leaf(&self) -> Option<Value> {
        if self.brackets().is_some() {
            return None;
        }
        let written = self.written();
        if let Some(number) = number(written) {
            return Some(Value::Number(number));
        }
        Some(match ron::from_str(written) {
            Ok(text) => Value::Text(text),
            Err(_) => Value::Word(written.into()),
        })
    }

    fn member(&self, Entry { key, value }: Entry) -> Member<'a> {
        let text = self.text;
        let written_key = Some(&text[key.clone()]).filter(|key| !key.is_empty());
        Member {
            key: written_key.map(|key| ron::from_str(key).unwrap_or_else(|_| key.into())),
            span: key.start..value.end,
            value: Self { text, span: value },
        }
    }
}

/// RON also has numbers such as `1_000` and `0xff`, which Rust's parser does not take.
fn number(written: &str) -> Option<f64> {
    let as_integer = || ron::from_str::<u64>(written).map(|integer| integer as f64);
    let number = written.parse().or_else(|_| ron::from_str(written));
    let number: f64 = number.or_else(|_| as_integer()).ok()?;
    number.is_finite().then_some(number)
}
