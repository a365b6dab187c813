//! RON's errors in a designer's words.

mod bracket;
mod help;
mod misplaced;
mod point;
mod token;

use std::ops::Range;

use orogen_validate::closest;
use ron::Error;
use ron::error::SpannedError;

use crate::spelling;

/// Something that keeps a text from parsing.
pub(crate) struct Mistake {
    /// The text to underline.
    pub(crate) span: Range<usize>,
    /// What is wrong with it.
    pub(crate) message: String,
    /// What to write instead.
    pub(crate) help: String,
}

/// The mistake behind an `error` that RON found in `text`.
pub(crate) fn explain(text: &str, error: &SpannedError) -> Mistake {
    let site = Site::new(text, error);
    if is_blank(text) {
        return site.at_last("the recipe is empty", help::EMPTY);
    }
    match &error.code {
        Error::NoSuchStructField {
            expected, found, ..
        } => site.unknown_field(found, expected),
        Error::NoSuchEnumVariant {
            expected, found, ..
        } => site.unknown("choice", found, expected),
        Error::MissingStructField { field, .. } => site.missing_field(field),
        Error::DuplicateStructField { field, .. } => site.repeated_field(field),
        Error::ExpectedDifferentStructName { found, .. } => site.named_group(found),
        Error::ExpectedDifferentLength { expected, found } => site.too_few_values(expected, *found),
        Error::ExpectedComma => site.missing_comma(),
        Error::ExpectedIdentifier => site.missing_name(),
        Error::SuggestRawIdentifier(value) => site.value_for_name(value),
        Error::IntegerOutOfBounds => site.out_of_bounds(),
        Error::InvalidEscape(_) => site.backslash(),
        Error::ExceededRecursionLimit => site.too_deep(),
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => site.missing_group(),
        Error::ExpectedStructLikeEnd => site.unclosed_group(),
        Error::ExpectedArray => site.expected("a list", help::LIST_START),
        Error::ExpectedArrayEnd => site.expected("`]`", help::LIST_END),
        Error::ExpectedMapColon => site.expected("`:`", help::FIELD),
        Error::ExpectedFloat => site.expected("a number", help::NUMBER),
        Error::ExpectedInteger => site.expected("a whole number", help::WHOLE_NUMBER),
        Error::ExpectedBoolean => site.expected("`true` or `false`", help::BOOLEAN),
        Error::ExpectedString => site.expected("text", help::TEXT),
        Error::TrailingCharacters => site.expected("the end of the file", help::PAST_THE_END),
        Error::Eof => site.expected("more", help::CUT_SHORT),
        other => site.at_last(other.to_string(), help::OTHER),
    }
}

/// Whether the text holds nothing but white space and comments.
pub(crate) fn is_blank(text: &str) -> bool {
    ron::from_str::<()>(&format!("{text}()")).is_ok()
}

impl Mistake {
    fn new(span: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
            help: help.into(),
        }
    }
}

/// Where the parser stopped.
struct Site<'a> {
    text: &'a str,
    /// The bytes that it blames.
    span: Range<usize>,
    /// The last word or sign that it read.
    last: Range<usize>,
    /// The word or sign that it would have read next.
    next: Range<usize>,
}

impl<'a> Site<'a> {
    fn new(text: &'a str, error: &SpannedError) -> Self {
        let start = token::offset(text, error.span.start);
        let end = token::offset(text, error.span.end);
        Self {
            text,
            span: start..end,
            last: token::before(text, end),
            next: token::after(text, end),
        }
    }

    fn next_token(&self) -> &str {
        &self.text[self.next.clone()]
    }

    fn at_last(&self, message: impl Into<String>, help: impl Into<String>) -> Mistake {
        Mistake::new(self.last.clone(), message, help)
    }

    fn at_next(&self, message: impl Into<String>, help: impl Into<String>) -> Mistake {
        Mistake::new(self.next.clone(), message, help)
    }

    fn expected(&self, what: &str, help: &str) -> Mistake {
        let is_at_end = self.span.end >= self.text.trim_end().len();
        let message = if is_at_end {
            format!("expected {what}, found the end of the file")
        } else {
            format!("expected {what}, found `{}`", self.next_token())
        };
        self.at_next(message, help)
    }

    fn unknown(&self, what: &str, found: &str, choices: &[&str]) -> Mistake {
        let help = spelling::advice(found, choices);
        self.at_last(format!("unknown {what} `{found}`"), help)
    }

    fn unknown_field(&self, found: &str, fields: &[&str]) -> Mistake {
        if found == "sea_level" && fields.contains(&"landscape") {
            return self.at_last(format!("unknown field `{found}`"), help::SEA_LEVEL);
        }
        let Some(advice) = misplaced::advice(self.text, self.last.start, found) else {
            let is_top_level = fields.contains(&"version");
            let of_reuse: &[&str] = if is_top_level {
                &["extends", "drop"]
            } else {
                &[]
            };
            return self.unknown("field", found, &[fields, of_reuse].concat());
        };
        let help = match closest(found, fields.iter().copied()) {
            Some(likely) => format!("write `{likely}`, or {advice}"),
            None => advice,
        };
        self.at_last(format!("unknown field `{found}`"), help)
    }

    fn unclosed_group(&self) -> Mistake {
        let is_number = self.next_token().parse::<f64>().is_ok();
        if is_number && let Some(help) = point::advice(self.text, self.next.start) {
            return self.at_next("a point has two numbers, and this is a third", help);
        }
        self.expected("`)`", help::GROUP_END)
    }

    fn missing_group(&self) -> Mistake {
        let name = &self.text[self.last.clone()];
        if name.starts_with(char::is_uppercase) && matches!(self.next_token(), "," | ")" | "]") {
            let help = format!("write `{name}()`, with any values between the brackets");
            return self.at_last(format!("`{name}` needs round brackets"), help);
        }
        self.expected("`(`", help::GROUP_START)
    }

    fn missing_field(&self, field: &str) -> Mistake {
        let message = format!("the field `{field}` is missing");
        self.at_next(message, format!("add `{field}: …` before this bracket"))
    }

    fn repeated_field(&self, field: &str) -> Mistake {
        let message = format!("the field `{field}` is given twice");
        self.at_last(message, help::REPEATED_FIELD)
    }

    fn named_group(&self, name: &str) -> Mistake {
        self.at_last(format!("expected `(`, found `{name}`"), help::NAMED_GROUP)
    }

    fn too_few_values(&self, expected: &str, found: usize) -> Mistake {
        let message = format!("expected {expected}, found {found}");
        self.at_next(message, help::TOO_FEW_VALUES)
    }

    /// RON also asks for a comma where a number goes on with a fraction or a unit.
    fn missing_comma(&self) -> Mistake {
        if self.next_token() == "." {
            let span = self.last.start..self.next.end;
            return Mistake::new(span, "expected a whole number", help::FRACTION);
        }
        let touches_last = self.last.end == self.next.start;
        if touches_last && self.next_token().starts_with(char::is_alphabetic) {
            return self.expected("a comma", help::UNIT);
        }
        self.expected("a comma or a closing bracket", help::COMMA)
    }

    fn missing_name(&self) -> Mistake {
        if matches!(self.next_token(), ")" | "]") {
            return self.expected("a name", help::UNMATCHED_BRACKET);
        }
        self.expected("a name", help::NAME)
    }

    fn value_for_name(&self, value: &str) -> Mistake {
        let span = token::after(self.text, self.span.start);
        let message = format!("expected a name, found `{value}`");
        Mistake::new(span, message, help::NAME)
    }

    fn out_of_bounds(&self) -> Mistake {
        // RON's span starts after the sign.
        let before_sign = self.text[..self.span.start].trim_end_matches('-');
        let span = token::after(self.text, before_sign.len());
        let message = "this whole number is negative or too large";
        Mistake::new(span, message, help::OUT_OF_BOUNDS)
    }

    fn backslash(&self) -> Mistake {
        self.at_last("a backslash in text starts an escape", help::BACKSLASH)
    }

    fn too_deep(&self) -> Mistake {
        self.at_last("these values are nested too deeply", help::TOO_DEEP)
    }
}
