//! The least that turns a written value into another.

use std::ops::Range;

use orogen_validate::PathSegment;

use super::change::{Change, below};
use super::layout::rounded;
use super::node::{Node, Value};
use crate::syntax::SyntaxNode;

#[derive(Default)]
pub(super) struct Difference<'a> {
    /// The values to replace whole, with their paths.
    pub(super) replacements: Vec<(Vec<PathSegment>, SyntaxNode<'a>, &'a Node)>,
    /// The lists that lose items, with their paths and the indices of those.
    pub(super) cuts: Vec<(Vec<PathSegment>, SyntaxNode<'a>, Range<usize>)>,
    /// The items to add and the fields to add and remove after that, in order.
    pub(super) changes: Vec<Change>,
}

impl<'a> Difference<'a> {
    pub(super) fn between(old: SyntaxNode<'a>, new: &'a Node, path: &[PathSegment]) -> Self {
        let mut difference = Self::default();
        difference.compare(old, new, path.to_vec());
        difference
    }

    fn compare(&mut self, wrapped: SyntaxNode<'a>, new: &'a Node, path: Vec<PathSegment>) {
        let old = wrapped.unwrapped();
        let members = Vec::from_iter(old.children());
        if !has_shape(old, &members, &new.value) {
            let is_none = matches!(&new.value, Value::Word(word) if word == "None");
            let replaced = if is_none { wrapped } else { old };
            self.replacements.push((path, replaced, new));
            return;
        }
        match &new.value {
            Value::Number(_) | Value::Text(_) | Value::Word(_) | Value::Verbatim(_) => {}
            Value::List(items) | Value::Tuple(_, items) => self.items(old, &members, items, &path),
            Value::Fields(_, fields) | Value::Map(fields) => self.fields(&members, fields, &path),
        }
    }

    /// Items are paired from the start, but for those at the end that have only moved.
    fn items(
        &mut self,
        list: SyntaxNode<'a>,
        mut old: &[SyntaxNode<'a>],
        mut new: &'a [Node],
        path: &[PathSegment],
    ) {
        while old.len() != new.len()
            && let ([old_rest @ .., old_last], [new_rest @ .., new_last]) = (old, new)
            && is_same(*old_last, new_last)
        {
            (old, new) = (old_rest, new_rest);
        }
        for (index, (old, new)) in old.iter().zip(new).enumerate() {
            self.compare(*old, new, below(path, PathSegment::Index(index)));
        }
        if new.len() < old.len() {
            let indices = new.len()..old.len();
            self.cuts.push((path.to_vec(), list, indices));
        }
        for (index, item) in new.iter().enumerate().skip(old.len()) {
            self.changes.push(Change::Insert {
                path: path.to_vec(),
                index: Some(index),
                value: item.clone(),
            });
        }
    }

    fn fields(&mut self, old: &[SyntaxNode<'a>], new: &'a [(String, Node)], path: &[PathSegment]) {
        for (key, value) in new {
            let path = below(path, PathSegment::Key(key.to_string().into()));
            match old.iter().find(|old| old.key().as_deref() == Some(key)) {
                Some(old) => self.compare(*old, value, path),
                None => self.changes.push(Change::Set {
                    path,
                    value: value.clone(),
                }),
            }
        }
        for key in old.iter().filter_map(|old| old.key()) {
            if new.iter().all(|(kept, _)| *kept != key) {
                let path = below(path, PathSegment::Key(key.to_string().into()));
                self.changes.push(Change::Remove { path });
            }
        }
    }
}

pub(super) fn is_same(old: SyntaxNode, new: &Node) -> bool {
    let difference = Difference::between(old, new, &[]);
    difference.replacements.is_empty()
        && difference.cuts.is_empty()
        && difference.changes.is_empty()
}

/// Whether all but the members agree.
fn has_shape(old: SyntaxNode, members: &[SyntaxNode], new: &Value) -> bool {
    let is_called =
        |name: &Option<String>| old.bracket() == Some('(') && old.name() == name.as_deref();
    let has_key = |member: &SyntaxNode| member.key().is_some();
    match new {
        Value::Number(number) => old.text() == rounded(*number) || old.number() == Some(*number),
        Value::Text(text) => old.string().as_ref() == Some(text),
        Value::Word(word) => old.text() == word,
        Value::Verbatim(text) => old.text().lines().eq(text.lines()),
        Value::List(_) => old.bracket() == Some('['),
        Value::Map(_) => old.bracket() == Some('{'),
        Value::Fields(name, _) => is_called(name) && members.iter().all(has_key),
        Value::Tuple(name, items) => {
            is_called(name) && members.len() == items.len() && !members.iter().any(has_key)
        }
    }
}
