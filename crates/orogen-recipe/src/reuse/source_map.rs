//! A text made of pieces of files, and the way back from it to them.

use std::ops::Range;
use std::sync::Arc;

use super::path;
use crate::syntax::{SyntaxNode, SyntaxTree};

/// Where each piece of a merged recipe is written.
#[derive(Debug, Default)]
pub(crate) struct SourceMap {
    /// In order, with the first at the start of the text.
    mappings: Vec<SpanMapping>,
}

#[derive(Debug)]
struct SpanMapping {
    /// Where it starts in the merged text.
    start: usize,
    file: Arc<SyntaxTree>,
    /// What it stands for in its file.
    span: Range<usize>,
    /// Whether it has the same bytes, and is not a rewritten path.
    is_copy: bool,
}

impl SourceMap {
    /// The file in which a span of the merged text starts, and the span there.
    pub(crate) fn origin(&self, span: Range<usize>) -> (&Arc<SyntaxTree>, Range<usize>) {
        let first = self.mapping_at(span.start);
        let start = first.in_file(span.start).unwrap_or(first.span.start);
        let mut last = self.mapping_at(span.end.saturating_sub(1).max(span.start));
        if !Arc::ptr_eq(&first.file, &last.file) || last.span.start < first.span.start {
            last = first;
        }
        let end = last.in_file(span.end).unwrap_or(last.span.end);
        (&first.file, start..end)
    }

    fn mapping_at(&self, offset: usize) -> &SpanMapping {
        let started = self.mappings.partition_point(|it| it.start <= offset);
        &self.mappings[started - 1]
    }
}

impl SpanMapping {
    /// Where an offset of the merged text is in the file, unless the piece was rewritten.
    fn in_file(&self, offset: usize) -> Option<usize> {
        let within = (offset - self.start).min(self.span.len());
        self.is_copy.then_some(self.span.start + within)
    }
}

/// A merged text and its map, while they are written.
#[derive(Default)]
pub(super) struct TextBuilder {
    text: String,
    map: SourceMap,
}

impl TextBuilder {
    /// Adds a value and its key, with the paths of inputs as the first recipe would write them.
    pub(super) fn copy(&mut self, node: SyntaxNode) {
        let file = node.tree;
        let mut start = node.start();
        let is_path =
            |it: &SyntaxNode| !file.folder.is_empty() && it.key().as_deref() == Some("path");
        for path in node.descendants().filter(is_path) {
            let Some(written) = path.string() else {
                continue;
            };
            let moved = ron::to_string(&path::join(&file.folder, &written));
            let moved = moved.expect("RON can write any string");
            let span = path.unwrapped().span();
            self.add(file, start..span.start, None);
            start = span.end;
            self.add(file, span, Some(&moved));
        }
        self.add(file, start..node.end(), None);
    }

    /// Adds the text from `start` up to what is inside a value's brackets.
    pub(super) fn open(&mut self, node: SyntaxNode, start: usize) {
        self.add(node.tree, start..node.inside().start, None);
    }

    /// Adds a value's closing bracket.
    pub(super) fn close(&mut self, node: SyntaxNode) {
        self.add(node.tree, node.inside().end..node.end(), None);
    }

    /// Adds commas and white space, which count as the end of the piece before them.
    pub(super) fn separate(&mut self, separator: &str) {
        self.text += separator;
    }

    pub(super) fn finish(self, file: &str) -> (Arc<SyntaxTree>, SourceMap) {
        (SyntaxTree::new(file, self.text), self.map)
    }

    fn add(&mut self, file: &Arc<SyntaxTree>, span: Range<usize>, rewritten: Option<&str>) {
        let start = self.text.len();
        self.text += rewritten.unwrap_or(&file.text[span.clone()]);
        self.map.mappings.push(SpanMapping {
            start,
            file: Arc::clone(file),
            span,
            is_copy: rewritten.is_none(),
        });
    }
}
