//! What a text editor can show of a recipe while it is typed. The text need not parse.

mod completion;
mod hover;
mod problems;

use std::ops::Range;

use crate::source::SourceFile;
use crate::typed::TypedNode;
pub use completion::{Completion, CompletionKind, completions};
pub use hover::hover;
pub use problems::{problems, problems_of_settings};

/// Something, with the bytes of the file's text that it is about.
pub type Spanned<T> = (Range<usize>, T);

/// The innermost value whose brackets are around an offset, if the schema knows it.
fn holder_at(source: &SourceFile, offset: usize) -> Option<TypedNode<'_>> {
    let is_around = |typed: &TypedNode| {
        let inside = typed.node.inside();
        typed.node.bracket().is_some() && (inside.start..=inside.end).contains(&offset)
    };
    let mut holder = Some(TypedNode::root(source.own().root()?)).filter(is_around)?;
    while let Some(inner) = holder.children().map(|(_, it)| it).find(is_around) {
        holder = inner;
    }
    let is_in_unknown = holder
        .node
        .children()
        .any(|node| is_around(&TypedNode { node, ..holder }));
    (!is_in_unknown).then_some(holder)
}
