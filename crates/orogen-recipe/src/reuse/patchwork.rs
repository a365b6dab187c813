//! A text made of pieces of files, which remembers where each came from.

use std::ops::Range;
use std::sync::Arc;

use super::document::Document;
use super::file::File;

/// The text of a whole recipe.
#[derive(Debug, Default)]
pub(crate) struct Patchwork {
    text: String,
    /// In order, with the first at the start of the text.
    patches: Vec<Patch>,
}

#[derive(Debug)]
struct Patch {
    /// Where it starts in the whole text.
    start: usize,
    file: Arc<File>,
    /// What it stands for in its file.
    span: Range<usize>,
    /// Whether it has the same bytes, and is not a rewritten path.
    is_copy: bool,
}

impl Patchwork {
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The file in which a span of the text starts, and the span there.
    pub(crate) fn origin(&self, span: Range<usize>) -> (&File, Range<usize>) {
        let first = self.patch_at(span.start);
        let start = first.in_file(span.start).unwrap_or(first.span.start);
        let mut last = self.patch_at(span.end.saturating_sub(1).max(span.start));
        if !Arc::ptr_eq(&first.file, &last.file) || last.span.start < first.span.start {
            last = first;
        }
        let end = last.in_file(span.end).unwrap_or(last.span.end);
        (&first.file, start..end)
    }

    /// The files from which a span of the text is made. One may come several times.
    pub(crate) fn files(&self, span: Range<usize>) -> impl Iterator<Item = &File> {
        let first = self.patch_at(span.start);
        let is_inside = move |patch: &&Patch| span.contains(&patch.start);
        let patches = self.patches.iter().filter(is_inside);
        std::iter::once(first)
            .chain(patches)
            .map(|patch| &*patch.file)
    }

    /// Adds a span of a document, with its input paths rewritten.
    pub(super) fn copy(&mut self, document: &Document, span: Range<usize>) {
        let mut start = span.start;
        for path in document.moved_paths(&span) {
            self.add(document, start..path.span.start, None);
            start = path.span.end;
            let quoted = ron::to_string(&path.text).expect("any string can be written");
            self.add(document, path.span, Some(&quoted));
        }
        self.add(document, start..span.end, None);
    }

    /// Adds commas and white space, which count as the end of the patch before them.
    pub(super) fn separate(&mut self, separator: &str) {
        self.text.push_str(separator);
    }

    fn add(&mut self, document: &Document, span: Range<usize>, rewritten: Option<&str>) {
        let start = self.text.len();
        self.text
            .push_str(rewritten.unwrap_or(document.text(&span)));
        self.patches.push(Patch {
            start,
            file: Arc::clone(&document.file),
            span,
            is_copy: rewritten.is_none(),
        });
    }

    fn patch_at(&self, offset: usize) -> &Patch {
        let started = self.patches.partition_point(|patch| patch.start <= offset);
        &self.patches[started - 1]
    }
}

impl Patch {
    /// Where an offset of the whole text is in the file, unless the patch was rewritten.
    fn in_file(&self, offset: usize) -> Option<usize> {
        let within = (offset - self.start).min(self.span.len());
        self.is_copy.then_some(self.span.start + within)
    }
}
