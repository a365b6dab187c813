//! A file taken apart into its fields and their items.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use ron::extensions::Extensions;
use ron::value::RawValue;

use super::file::File;
use super::path;
use crate::diagnostic::Diagnostic;
use crate::tokens::{Entry, Token, entries, tokens};
use crate::{spelling, syntax};

/// The kind of file that any recipe can extend, and that builds nothing by itself.
pub(crate) const PART: &str = "Part";
const KINDS: [&str; 4] = ["Grid", "Mesh", "Profile", PART];

/// A file whose syntax is sound.
pub(super) struct Document {
    pub(super) file: Arc<File>,
    /// Its folder, from that of the first recipe.
    pub(super) folder: String,
    /// The word before its first bracket.
    pub(super) kind: Range<usize>,
    /// Its outermost brackets, and all between them.
    pub(super) body: Range<usize>,
    pub(super) fields: Vec<Entry>,
}

/// A string, with the place where it is written.
pub(super) struct Written {
    pub(super) text: String,
    pub(super) span: Range<usize>,
}

/// The word that a recipe starts with, even if the rest does not parse.
pub(crate) fn kind(text: &str) -> Option<Range<usize>> {
    let is_kind = |token: &Token| token.depth == 0 && token.text.starts_with(char::is_alphabetic);
    Some(tokens(text, 0..text.len()).find(is_kind)?.span())
}

/// Whether a recipe has `extends` or `drop`, even if it does not parse.
pub(crate) fn inherits(text: &str) -> bool {
    let words = ["extends", "drop"];
    if !words.iter().any(|word| text.contains(word)) {
        return false;
    }
    tokens(text, 0..text.len()).any(|token| token.depth == 1 && words.contains(&token.text))
}

/// Fails unless the file is sound RON with a recipe's outer shape.
pub(crate) fn check_syntax(file: &File) -> Result<(), Diagnostic> {
    Document::parse(file.clone(), "").map(drop)
}

impl Document {
    pub(super) fn parse(file: File, folder: &str) -> Result<Self, Diagnostic> {
        let text = &*file.text;
        if let Err(error) = ron::from_str::<&RawValue>(text) {
            let mistake = syntax::explain(text, &error);
            return Err(file.error(mistake.span, &mistake.message, &mistake.help));
        }
        let Some((kind, body)) = kind_and_body(text) else {
            let help = "start the file with `Part(`, `Grid(`, `Mesh(` or `Profile(`";
            return Err(file.error(0..0, "this is neither a recipe nor a `Part`", help));
        };
        let document = Self {
            fields: entries(text, body.clone()),
            file: Arc::new(file),
            folder: folder.into(),
            kind,
            body,
        };
        document.check_kind()?;
        document.check_fields()?;
        Ok(document)
    }

    pub(super) fn text(&self, span: &Range<usize>) -> &str {
        &self.file.text[span.clone()]
    }

    /// The string at `span`, if it is one.
    pub(super) fn string(&self, span: &Range<usize>) -> Option<String> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(self.text(span)).ok()?
    }

    /// The strings in a field's list. A field that is left out has none.
    pub(super) fn strings(&self, field: &str, example: &str) -> Result<Vec<Written>, Diagnostic> {
        let Some(list) = self.find(&self.fields, field) else {
            return Ok(Vec::new());
        };
        let help = format!("write `{field}: [\"{example}\"]`");
        if !self.text(&list).starts_with('[') {
            return Err(self.error(&list, "expected a list", &help));
        }
        let mut strings = Vec::new();
        for Entry { value: span, .. } in self.entries(&list) {
            let Some(text) = self.string(&span) else {
                return Err(self.error(&span, "expected text", &help));
            };
            strings.push(Written { text, span });
        }
        Ok(strings)
    }

    /// What is directly inside the value at `span`.
    pub(super) fn entries(&self, span: &Range<usize>) -> Vec<Entry> {
        entries(&self.file.text, span.clone())
    }

    /// An item's key in a map, the mask that it is `Named` after, or else its `name` field.
    pub(super) fn name(&self, item: &Entry) -> Option<String> {
        if !item.key.is_empty() {
            return self.string(&item.key);
        }
        let fields = self.entries(&item.value);
        if self.text(&item.value).starts_with("Named") {
            return self.string(&fields.first()?.value);
        }
        self.string(&self.find(&fields, "name")?)
    }

    /// The input paths within `span`, as the first recipe would write them.
    pub(super) fn moved_paths(&self, span: &Range<usize>) -> Vec<Written> {
        let mut paths = Vec::new();
        if self.folder.is_empty() {
            return paths;
        }
        let mut before = ["", ""];
        for token in tokens(&self.file.text, span.clone()) {
            if before == ["path", ":"]
                && let Some(written) = self.string(&token.span())
            {
                paths.push(Written {
                    text: path::join(&self.folder, &written),
                    span: token.span(),
                });
            }
            before = [before[1], token.text];
        }
        paths
    }

    /// An error with the first line of `span` underlined.
    pub(super) fn error(&self, span: &Range<usize>, message: &str, help: &str) -> Diagnostic {
        let first_line = self.text(span).lines().next().unwrap_or_default();
        let span = span.start..span.start + first_line.len();
        self.file.error(span, message, help)
    }

    fn find(&self, fields: &[Entry], name: &str) -> Option<Range<usize>> {
        let field = fields.iter().find(|field| self.text(&field.key) == name)?;
        Some(field.value.clone())
    }

    fn check_kind(&self) -> Result<(), Diagnostic> {
        let kind = self.text(&self.kind);
        if KINDS.contains(&kind) {
            return Ok(());
        }
        let help = spelling::advice(kind, &KINDS);
        Err(self.error(&self.kind, &format!("unknown choice `{kind}`"), &help))
    }

    fn check_fields(&self) -> Result<(), Diagnostic> {
        let mut seen = HashSet::new();
        for field in &self.fields {
            let name = self.text(&field.key);
            if name.is_empty() {
                let help = "write the field's name and a colon before its value";
                return Err(self.error(&field.value, "expected a field's name", help));
            }
            if !seen.insert(name) {
                let message = format!("the field `{name}` is given twice");
                return Err(self.error(&field.key, &message, "remove one of them"));
            }
        }
        Ok(())
    }
}

/// The word that a recipe starts with, and its outermost brackets with all between them.
pub(crate) fn kind_and_body(text: &str) -> Option<(Range<usize>, Range<usize>)> {
    let kind = kind(text)?;
    let mut rest = tokens(text, kind.end..text.len());
    let opening = rest.next().filter(|token| token.text == "(")?;
    let closing = rest.find(|token| token.depth == 0)?;
    Some((kind, opening.start..closing.span().end))
}
