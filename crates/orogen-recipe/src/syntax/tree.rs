//! A file's text, and the values in it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use orogen_validate::PathSegment;

use super::lexer::tokens;
use super::parser::{NodeData, parse};
use super::source_map::SourceMap;
use crate::diagnostic::{Diagnostic, Location};

/// One file, or several that are merged. Its nodes are spans of its text, so comments and layout
/// stay between them.
#[derive(Debug, Default)]
pub(crate) struct SyntaxTree {
    /// The name that diagnostics give the file.
    pub(crate) file: String,
    pub(crate) text: Arc<str>,
    /// Whether the text has replacement characters for bytes that could not be decoded.
    pub(super) is_malformed: bool,
    /// The files whose `extends` led here, from the first recipe on.
    pub(crate) extended_by: Vec<String>,
    /// Its folder, from that of the first recipe.
    pub(crate) folder: String,
    /// Only a merged text has one.
    source_map: Option<SourceMap<Self>>,
    /// A valid recipe that inherits nothing is built without them.
    nodes: OnceLock<Vec<NodeData>>,
}

impl SyntaxTree {
    pub(crate) fn new(file: impl Into<String>, text: impl Into<Arc<str>>) -> Arc<Self> {
        Arc::new(Self {
            file: file.into(),
            text: text.into(),
            ..Self::default()
        })
    }

    /// A byte-order mark tells the encoding, which is UTF-8 otherwise.
    pub(crate) fn decode(file: String, bytes: &[u8]) -> Arc<Self> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        Arc::new(Self {
            file,
            // RON wants a line break after a comment, also on the last line.
            text: format!("{}\n", text.trim_end()).into(),
            is_malformed,
            ..Self::default()
        })
    }

    pub(crate) fn merged(text: String, source_map: SourceMap<Self>) -> Arc<Self> {
        Arc::new(Self {
            text: text.into(),
            source_map: Some(source_map),
            ..Self::default()
        })
    }

    /// The same file, as the `extends` of `heir` finds it in `folder`.
    pub(crate) fn reached_from(&self, heir: &Self, folder: &str) -> Arc<Self> {
        Arc::new(Self {
            file: self.file.clone(),
            text: Arc::clone(&self.text),
            is_malformed: self.is_malformed,
            extended_by: [&heir.extended_by[..], std::slice::from_ref(&heir.file)].concat(),
            folder: folder.into(),
            ..Self::default()
        })
    }

    /// The value that starts with a word, such as `Grid(…)`, after any attributes.
    pub(crate) fn root(self: &Arc<Self>) -> Option<SyntaxNode<'_>> {
        let mut outermost = self.siblings(0..self.nodes().len());
        outermost.find(|node| node.text().starts_with(char::is_alphabetic))
    }

    /// A field of the root.
    pub(crate) fn field(self: &Arc<Self>, name: &str) -> Option<SyntaxNode<'_>> {
        self.root()?.field(name)
    }

    /// The last value that starts at or before an offset.
    pub(crate) fn node_at(self: &Arc<Self>, offset: usize) -> Option<SyntaxNode<'_>> {
        let nodes = self.nodes();
        let started = nodes.partition_point(|node| node.value.start <= offset);
        Some(self.node(started.checked_sub(1)?))
    }

    /// The values whose brackets are around an offset, innermost first.
    pub(crate) fn around(self: &Arc<Self>, offset: usize) -> impl Iterator<Item = SyntaxNode<'_>> {
        let ancestors = std::iter::successors(self.node_at(offset), |node| node.parent());
        ancestors.filter(move |node| node.inside().contains(&offset))
    }

    /// An error with the first line of `span` underlined, in the file that holds it.
    pub(crate) fn error(&self, span: Range<usize>, message: &str, help: &str) -> Diagnostic {
        if let Some(map) = &self.source_map {
            let (file, span) = map.origin(span);
            return file.error(span, message, help);
        }
        let first_line = self.text[span.clone()].lines().next().unwrap_or_default();
        let span = span.start..span.start + first_line.len();
        let mut location = Location::new(&self.file, &self.text, span);
        location.extended_by = self.extended_by.clone();
        Diagnostic {
            location: Some(Box::new(location)),
            ..Diagnostic::error(message).with_help(help)
        }
    }

    fn nodes(&self) -> &[NodeData] {
        self.nodes.get_or_init(|| parse(&self.text))
    }

    fn node(self: &Arc<Self>, index: usize) -> SyntaxNode<'_> {
        SyntaxNode { tree: self, index }
    }

    fn siblings(
        self: &Arc<Self>,
        mut indices: Range<usize>,
    ) -> impl Iterator<Item = SyntaxNode<'_>> {
        std::iter::from_fn(move || {
            let node = self.node(indices.next()?);
            indices.start = node.data().subtree_end;
            Some(node)
        })
    }
}

/// A value where it is written, with its key if it is a field or an entry of a map.
#[derive(Clone, Copy)]
pub(crate) struct SyntaxNode<'a> {
    pub(crate) tree: &'a Arc<SyntaxTree>,
    index: usize,
}

impl<'a> SyntaxNode<'a> {
    /// That of its value.
    pub(crate) fn span(self) -> Range<usize> {
        self.data().value.clone()
    }

    /// It is empty if there is no key.
    pub(crate) fn key_span(self) -> Range<usize> {
        self.data().key.clone()
    }

    /// That of the word before its bracket. It is empty if there is none.
    pub(crate) fn name_span(self) -> Range<usize> {
        let start = self.span().start;
        start..start + self.name().map_or(0, str::len)
    }

    /// The offset of its key, or else of its value.
    pub(crate) fn start(self) -> usize {
        self.data().key.start
    }

    pub(crate) fn end(self) -> usize {
        self.data().value.end
    }

    /// What lies between its brackets. It is empty if there are none.
    pub(crate) fn inside(self) -> Range<usize> {
        let opening = self.data().opening;
        opening.map_or(self.end()..self.end(), |it| it + 1..self.end() - 1)
    }

    /// Its value as it is written.
    pub(crate) fn text(self) -> &'a str {
        &self.tree.text[self.span()]
    }

    /// Its name as a field, or its key in a map.
    pub(crate) fn key(self) -> Option<Cow<'a, str>> {
        let key = &self.tree.text[self.key_span()];
        if key.ends_with(['"', '#']) {
            return Some(ron::from_str(key).map_or(key.into(), Cow::Owned));
        }
        (!key.is_empty()).then(|| key.trim_start_matches("r#").into())
    }

    /// The bracket that opens it.
    pub(crate) fn bracket(self) -> Option<char> {
        self.tree.text[self.data().opening?..].chars().next()
    }

    /// The word before its bracket.
    pub(crate) fn name(self) -> Option<&'a str> {
        let head = &self.tree.text[self.span().start..self.data().opening?];
        Some(&head[tokens(head, 0).next()?])
    }

    pub(crate) fn is_none(self) -> bool {
        self.text() == "None"
    }

    /// What it says, if it is a string.
    pub(crate) fn string(self) -> Option<String> {
        ron::from_str(self.unwrapped().text()).ok()
    }

    /// What it says, if it is a finite number.
    pub(crate) fn number(self) -> Option<f64> {
        self.float().filter(|number| number.is_finite())
    }

    /// The same, infinity and NaN included. Rust's parser does not take `1_000`, `0xff` or `5f32`.
    pub(crate) fn float(self) -> Option<f64> {
        let text = self.text();
        let by_ron = || match ron::from_str(text) {
            Ok(ron::Value::Number(number)) => Some(number.into_f64()),
            _ => None,
        };
        text.parse().ok().or_else(by_ron)
    }

    /// What is inside `Some(…)`, and any other value as it is.
    pub(crate) fn unwrapped(self) -> Self {
        let is_some = self.name() == Some("Some");
        is_some.then(|| self.only_item()).flatten().unwrap_or(self)
    }

    /// The values directly inside it.
    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        self.tree.siblings(self.index + 1..self.data().subtree_end)
    }

    /// Itself, and the values inside it at any depth.
    pub(crate) fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.data().subtree_end).map(|index| self.tree.node(index))
    }

    pub(crate) fn parent(self) -> Option<Self> {
        let before = &self.tree.nodes()[..self.index];
        let index = before.iter().rposition(|it| it.subtree_end > self.index)?;
        Some(self.tree.node(index))
    }

    pub(crate) fn field(self, name: &str) -> Option<Self> {
        self.children().find(|it| it.key().as_deref() == Some(name))
    }

    pub(crate) fn child(self, segment: &PathSegment) -> Option<Self> {
        match segment {
            PathSegment::Key(key) => self.field(key),
            PathSegment::Index(index) => self.children().nth(*index),
        }
    }

    /// What is inside it, if that is one value with no key.
    pub(crate) fn only_item(self) -> Option<Self> {
        let first = self.children().next()?;
        let is_alone = first.data().subtree_end == self.data().subtree_end;
        (is_alone && first.key().is_none()).then_some(first)
    }

    /// The same value in the file that holds it. A list that adds up is in the last of its files.
    pub(crate) fn origin(self) -> Self {
        let Some(map) = &self.tree.source_map else {
            return self;
        };
        let (file, span) = map.origin(self.span());
        file.node_at(span.start).expect("each value is a copy")
    }

    /// An error with its value underlined.
    pub(crate) fn error(self, message: &str, help: &str) -> Diagnostic {
        self.tree.error(self.span(), message, help)
    }

    fn data(self) -> &'a NodeData {
        &self.tree.nodes()[self.index]
    }
}
