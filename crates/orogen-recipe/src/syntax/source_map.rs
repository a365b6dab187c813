//! The way back from a merged text to the files that it is made of.

use std::ops::Range;
use std::sync::Arc;

/// Where each piece of a text is written, in files of the type `F`.
#[derive(Debug)]
pub(crate) struct SourceMap<F> {
    /// In order, with the first at the start of the text.
    pub(crate) mappings: Vec<SpanMapping<F>>,
}

#[derive(Debug)]
pub(crate) struct SpanMapping<F> {
    /// Where it starts in the merged text.
    pub(crate) start: usize,
    pub(crate) file: Arc<F>,
    /// What it stands for in its file.
    pub(crate) span: Range<usize>,
    /// Whether it has the same bytes, and is not a rewritten path.
    pub(crate) is_copy: bool,
}

impl<F> SourceMap<F> {
    /// The file in which a span of the merged text starts, and the span there.
    pub(super) fn origin(&self, span: Range<usize>) -> (&Arc<F>, Range<usize>) {
        let first = self.mapping_at(span.start);
        let start = first.in_file(span.start).unwrap_or(first.span.start);
        let mut last = self.mapping_at(span.end.saturating_sub(1).max(span.start));
        if !Arc::ptr_eq(&first.file, &last.file) || last.span.start < first.span.start {
            last = first;
        }
        let end = last.in_file(span.end).unwrap_or(last.span.end);
        (&first.file, start..end)
    }

    fn mapping_at(&self, offset: usize) -> &SpanMapping<F> {
        let started = self.mappings.partition_point(|it| it.start <= offset);
        &self.mappings[started - 1]
    }
}

impl<F> SpanMapping<F> {
    /// Where an offset of the merged text is in the file, unless the piece was rewritten.
    fn in_file(&self, offset: usize) -> Option<usize> {
        let within = (offset - self.start).min(self.span.len());
        self.is_copy.then_some(self.span.start + within)
    }
}
