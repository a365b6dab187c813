//! What the field or the choice under the pointer means.

use super::{Spanned, holder_at};
use crate::source::SourceFile;
use crate::typed::TypedNode;

/// In Markdown.
pub fn hover(source: &SourceFile, offset: usize) -> Option<Spanned<String>> {
    let candidates = match holder_at(source, offset) {
        Some(holder) => holder.children().map(|(_, child)| child).collect(),
        None => vec![TypedNode::root(source.own().root()?)],
    };
    let is_there = |it: &TypedNode| (it.node.start()..it.node.end()).contains(&offset);
    let found = candidates.into_iter().find(is_there)?;
    let start = found.node.span().start;
    if let Some(variant) = found.variant().filter(|_| offset >= start) {
        let word = start..start + variant.name.len();
        return word.contains(&offset).then(|| (word, variant.doc.into()));
    }
    Some((found.node.key_span(), found.field?.explanation()))
}
