//! What can be written at the cursor.

use std::io;
use std::ops::Range;

use orogen_schema::{Field, Text, Type};

use super::{Spanned, holder_at};
use crate::edit::declared_names;
use crate::reuse::builtin_parts;
use crate::source::SourceFile;
use crate::syntax::{SyntaxNode, comments, tokens};
use crate::typed::{TypedNode, schema};

/// One thing that can be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// Its text.
    pub text: String,
    /// What it is.
    pub kind: CompletionKind,
    /// What it means, in Markdown.
    pub doc: String,
}

/// What a completion is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    /// A field's name, which a colon follows.
    Field,
    /// One alternative of a choice, or of a flag.
    Variant,
    /// A string that names something.
    Name,
}

/// All that can take the place of the word before an offset. `read` gives what the file extends.
pub fn completions(
    source: &SourceFile,
    offset: usize,
    read: impl FnMut(&str) -> io::Result<SourceFile>,
) -> Option<Spanned<Vec<Completion>>> {
    let text = &*source.own().text;
    // The white space at the end of a file is no part of its text.
    let cursor = offset.min(text.len() - 1);
    if comments(text, 0..text.len()).any(|it| it.start < cursor && cursor <= it.end) {
        return None;
    }
    let mut before = Vec::from_iter(tokens(text, 0).take_while(|it| it.start < cursor));
    let is_word = |it: &mut Range<usize>| it.end >= offset && is_word(&text[it.clone()]);
    let word = before.pop_if(is_word);
    let word = word.map_or(offset..offset, |word| typed_part(text, word, offset));
    let last_two = before[before.len().saturating_sub(2)..].iter();
    let last_two = Vec::from_iter(last_two.map(|token| &text[token.clone()]));
    let Some(holder) = holder_at(source, cursor) else {
        return before.is_empty().then(|| (word, variants(&schema().root)));
    };
    let field = |name| holder.fields().iter().find(|field| field.name == name);
    let (expected, field) = match last_two[..] {
        [name, ":"] if holder.node.bracket() == Some('(') => (&field(name)?.value, field(name)),
        _ if !holder.fields().is_empty() => return Some((word.clone(), fields(holder, &word))),
        [_, "{" | ","] if holder.node.bracket() == Some('{') => return None,
        _ => {
            let earlier = holder.node.children().filter(|it| it.end() < word.start);
            (holder.item_type(earlier.count())?, holder.field)
        }
    };
    let found = match expected {
        Type::Flag => ["true", "false"]
            .map(|it| plain(it, CompletionKind::Variant))
            .into(),
        Type::Text(_) if field.is_some_and(|it| it.name == "extends") => quoted(builtin_parts()),
        Type::Text(text) => quoted(names(source, text, read)),
        _ => variants(expected),
    };
    Some((word, found))
}

fn is_word(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphanumeric() || first == '"')
}

/// A string that is not closed yet runs on to the next quotation mark, but ends at the cursor.
fn typed_part(text: &str, token: Range<usize>, offset: usize) -> Range<usize> {
    let is_runaway = text[offset.min(token.end)..token.end].contains([',', ')', '\n']);
    token.start..if is_runaway { offset } else { token.end }
}

/// Those that are not written yet, but for the `word` under the cursor.
fn fields(holder: TypedNode, word: &Range<usize>) -> Vec<Completion> {
    let is_free = |field: &&Field| {
        let written = holder.node.field(field.name);
        written.is_none_or(|written| written.key_span() == *word)
    };
    let completion = |field: &Field| Completion {
        doc: field.explanation(),
        ..plain(field.name, CompletionKind::Field)
    };
    holder
        .fields()
        .iter()
        .filter(is_free)
        .map(completion)
        .collect()
}

fn variants(of: &Type) -> Vec<Completion> {
    let all = schema().variants(of).iter();
    Vec::from_iter(all.map(|variant| Completion {
        doc: variant.doc.into(),
        ..plain(variant.name, CompletionKind::Variant)
    }))
}

/// Its parents are merged without it, since it may not parse.
fn names(
    source: &SourceFile,
    expected: &Text,
    read: impl FnMut(&str) -> io::Result<SourceFile>,
) -> Vec<String> {
    let parents = source.own().field("extends").map_or("[]", SyntaxNode::text);
    let heir = format!("Part(extends: {parents})");
    let inherited = SourceFile::new("", heir.as_bytes()).resolve(read);
    let roots = [inherited.tree(), source.own()].map(|tree| tree.root());
    let declared = |root| declared_names(root, expected.refers_to);
    let mut names = Vec::from_iter(roots.into_iter().flatten().flat_map(declared));
    names.sort();
    names.dedup();
    names
}

fn quoted(names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Completion> {
    let spelt = |name: &str| ron::to_string(name).expect("RON can write any string");
    let names = names.into_iter();
    Vec::from_iter(names.map(|name| plain(&spelt(name.as_ref()), CompletionKind::Name)))
}

fn plain(text: &str, kind: CompletionKind) -> Completion {
    Completion {
        text: text.into(),
        kind,
        doc: String::new(),
    }
}
