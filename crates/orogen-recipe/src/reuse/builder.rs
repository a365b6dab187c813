//! A text made of pieces of files.

use std::ops::Range;
use std::sync::Arc;

use orogen_texture::TextureFiles;

use super::path;
use crate::syntax::{SourceMap, SpanMapping, SyntaxNode, SyntaxTree};

/// A merged text and its map, while they are written.
#[derive(Default)]
pub(super) struct TextBuilder {
    text: String,
    mappings: Vec<SpanMapping<SyntaxTree>>,
}

impl TextBuilder {
    /// Adds a value and its key, with the paths of inputs as the first recipe would write them.
    pub(super) fn copy(&mut self, node: SyntaxNode) {
        let file = node.tree;
        let mut start = node.start();
        let must_move = |it: &SyntaxNode| !file.folder.is_empty() && is_path(*it);
        for path in node.descendants().filter(must_move) {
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

    pub(super) fn finish(self) -> Arc<SyntaxTree> {
        let mappings = self.mappings;
        SyntaxTree::merged(self.text, SourceMap { mappings })
    }

    fn add(&mut self, file: &Arc<SyntaxTree>, span: Range<usize>, rewritten: Option<&str>) {
        let start = self.text.len();
        self.text += rewritten.unwrap_or(&file.text[span.clone()]);
        self.mappings.push(SpanMapping {
            start,
            file: Arc::clone(file),
            span,
            is_copy: rewritten.is_none(),
        });
    }
}

/// Whether a value is the path of an input.
fn is_path(node: SyntaxNode) -> bool {
    let is_in = |name| node.parent().and_then(SyntaxNode::name) == Some(name);
    match node.key().as_deref() {
        Some("path") => true,
        Some(key) => {
            TextureFiles::PATH_FIELDS.contains(&key) && node.string().is_some() && is_in("Files")
        }
        None => node.text().ends_with(['"', '#']) && is_in("File"),
    }
}
