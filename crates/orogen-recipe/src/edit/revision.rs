//! From changes to the whole recipe, to splices in the files that hold its values.

use std::ops::Range;

use orogen_texture::TextureFiles;
use orogen_validate::PathSegment;

use super::change::{Change, added_bracket, adds_up, below, show};
use super::difference::{Difference, is_same};
use super::layout::Item;
use super::node::{Node, Value, check_identifier};
use super::splice::{self, Splice, Splices};
use crate::diagnostic::Diagnostic;
use crate::reuse;
use crate::source::SourceFile;
use crate::syntax::SyntaxNode;

/// The changes that are made to one syntax tree, before the recipe is parsed again.
pub(super) struct Revision<'a> {
    source: &'a SourceFile,
    pub(super) splices: Splices,
    /// What these changes leave to do once the splices are made.
    pub(super) rest: Vec<Change>,
    /// The changes that depend on these, and follow the rest.
    pub(super) deferred: Vec<Change>,
    /// The lists that inheritance may rearrange, as they should end up. Old items are `None`.
    expected: Vec<(&'a [PathSegment], Vec<Option<&'a Node>>)>,
    /// Likewise the list, the new index and the text of each item that moves.
    moved: Vec<(&'a [PathSegment], usize, &'a str)>,
}

impl<'a> Revision<'a> {
    /// Takes each change that no earlier one affects. A run of insertions in one list is one.
    pub(super) fn of(source: &'a SourceFile, changes: &'a [Change]) -> Result<Self, Diagnostic> {
        let mut revision = Self {
            source,
            splices: Splices::new(),
            rest: Vec::new(),
            deferred: Vec::new(),
            expected: Vec::new(),
            moved: Vec::new(),
        };
        let mut scopes: Vec<&[PathSegment]> = Vec::new();
        for run in changes.chunk_by(Change::inserts_beside) {
            let mut scope = run[0].scope();
            if !scopes.iter().any(|earlier| scope.starts_with(earlier)) {
                scope = &scope[..follow(source, scope).1];
            }
            let builtin = builtin_item(source, &run[0]);
            if builtin.is_some() {
                scope = &[];
            }
            let overlaps = |it: &&[PathSegment]| scope.starts_with(it) || it.starts_with(scope);
            match &run[0] {
                _ if scopes.iter().any(overlaps) => revision.deferred.extend_from_slice(run),
                Change::Remove { path } if let (Some(item), [list, _]) = (builtin, &path[..]) => {
                    revision.rest.push(dropping(list, item));
                }
                change if let Some(item) = builtin => {
                    revision.copy_to_own(&change.path()[..1], item);
                    revision.deferred.extend_from_slice(run);
                }
                Change::Set { path, value } => revision.set(path, value)?,
                Change::Insert { path, .. } => revision.insert(path, run)?,
                Change::Remove { path } => revision.remove(path)?,
                Change::Move { path, to } => revision.move_item(path, *to)?,
            }
            scopes.push(scope);
        }
        match revision.splices.keys().find(|file| reuse::is_builtin(file)) {
            Some(part) => Err(unchangeable(part)),
            None => Ok(revision),
        }
    }

    /// Fails if inheritance did not leave the inserted or moved items where they were asked for.
    pub(super) fn check_outcome(&self, revised: &SourceFile) -> Result<(), Diagnostic> {
        for (list, to, text) in &self.moved {
            if items(revised, list)
                .get(*to)
                .is_none_or(|it| it.text() != *text)
            {
                return Err(keeps_its_place());
            }
        }
        for (path, expected) in &self.expected {
            let items = items(revised, path);
            if items.len() < expected.len() {
                let message = format!("`{}` inherits an item of that name already", show(path));
                return Err(Diagnostic::error(message).with_help("choose another name"));
            }
            let mut pairs = items.into_iter().zip(expected);
            if !pairs.all(|(item, new)| new.is_none_or(|new| is_same(item, new))) {
                return Err(among_inherited(path));
            }
        }
        Ok(())
    }

    fn set(&mut self, path: &[PathSegment], value: &Node) -> Result<(), Diagnostic> {
        let (found, depth) = follow(self.source, path);
        if depth < path.len() {
            return self.add_field(found, path, depth, value);
        }
        let difference = Difference::between(found, value, path);
        for (path, old, new) in difference.replacements {
            if path.is_empty() || adds_up(&path) {
                let message = "the recipe and its lists cannot become values of another kind";
                return Err(Diagnostic::error(message));
            }
            let old = old.origin();
            self.check_paths(old, &path, new)?;
            self.add(old, [splice::replace(old, &Item::plain(new))]);
        }
        self.rest.extend(difference.changes);
        for (path, list, indices) in difference.cuts {
            self.cut(&path, list, indices);
        }
        Ok(())
    }

    /// Takes items out of a list: at once, unless they may lie in several files.
    fn cut(&mut self, path: &[PathSegment], list: SyntaxNode, indices: Range<usize>) {
        if adds_up(path) {
            let paths = indices.rev().map(|it| below(path, PathSegment::Index(it)));
            self.rest.extend(paths.map(|path| Change::Remove { path }));
        } else {
            let list = list.origin();
            self.add(list, splice::remove(list, indices));
        }
    }

    /// Adds the segments of `path` from `depth` on to `holder`, which those before lead to.
    fn add_field(
        &mut self,
        holder: SyntaxNode,
        path: &[PathSegment],
        depth: usize,
        value: &Node,
    ) -> Result<(), Diagnostic> {
        if holder.is_none() {
            return self.set(&path[..depth], &with_parents(path, depth, value)?);
        }
        let PathSegment::Key(key) = &path[depth] else {
            return Err(not_found(&path[..=depth]));
        };
        let holder = holder.unwrapped();
        let value = with_parents(path, depth + 1, value)?;
        let item = match holder.bracket() {
            Some('{') => Item::keyed(key, &value),
            Some('(') if holder.children().all(|child| child.key().is_some()) => {
                check_identifier(key)?;
                Item::field(key, &value)
            }
            _ => return Err(not_found(&path[..=depth])),
        };
        if adds_up(&path[..depth]) {
            let alone = with_parents(&path[..=depth], depth, &value)?;
            self.append_to_own(&path[..depth], &[item], &alone);
        } else {
            let holder = holder.origin();
            self.check_paths(holder, &path[..=depth], &value)?;
            self.add(holder, splice::append(holder, &[item]));
        }
        Ok(())
    }

    fn insert(&mut self, path: &'a [PathSegment], run: &'a [Change]) -> Result<(), Diagnostic> {
        let old = items(self.source, path);
        let slots = inserted(old.len(), run)?;
        if adds_up(path) {
            self.expected.push((path, slots.clone()));
        }
        let alone = |new: &[Option<&Node>]| {
            Node::from(Value::List(
                new.iter().flatten().copied().cloned().collect(),
            ))
        };
        let Some(list) = find(self.source, path).filter(|list| !list.is_none()) else {
            return self.set(path, &alone(&slots));
        };
        if list.bracket() != Some('[') {
            return Err(Diagnostic::error(format!("`{}` is not a list", show(path))));
        }
        // What goes at the end comes first, since it may move the first item to a new line.
        let gaps = (0..=old.len()).rev().zip(slots.rsplit(Option::is_none));
        for (index, new) in gaps.filter(|(_, new)| !new.is_empty()) {
            let items = Vec::from_iter(new.iter().flatten().copied().map(Item::plain));
            let next = old.get(index).map(|next| next.origin());
            // A list that adds up is written in each of its files.
            let list = next.and_then(SyntaxNode::parent).unwrap_or(list.origin());
            match next {
                None if adds_up(path) => self.append_to_own(path, &items, &alone(new)),
                Some(_) if adds_up(path) && list.tree.file != self.source.own().file => {
                    return Err(among_inherited(path));
                }
                None | Some(_) => {
                    self.check_paths(list, &[], &alone(new))?;
                    self.add(list, splice::insert(list, next, &items));
                }
            }
        }
        Ok(())
    }

    /// Writes an inherited item of a top-level field into the recipe's own file, where it replaces
    /// the original by its name.
    fn copy_to_own(&mut self, field: &[PathSegment], item: SyntaxNode) {
        let copy = Node::from(Value::Verbatim(item.text().into()));
        let (item, alone) = match item.key() {
            Some(key) => (
                Item::keyed(&key, &copy),
                Value::Map(vec![(key.into(), copy.clone())]),
            ),
            None => (Item::plain(&copy), Value::List(vec![copy.clone()])),
        };
        self.append_to_own(field, &[item], &alone.into());
    }

    /// Adds to a top-level field of the recipe's own file. If that lacks it, it becomes `alone`.
    fn append_to_own(&mut self, field: &[PathSegment], items: &[Item], alone: &Node) {
        let root = root(self.source).origin();
        let splices = match root.child(&field[0]) {
            Some(list) => splice::append(list, items),
            None => splice::append(root, &[Item::field(&show(field), alone)]),
        };
        self.add(root, splices);
    }

    fn remove(&mut self, path: &[PathSegment]) -> Result<(), Diagnostic> {
        let Some((last, parents)) = path.split_last() else {
            return Err(Diagnostic::error("the recipe itself cannot be removed"));
        };
        let holder = find(self.source, parents).ok_or_else(|| not_found(parents))?;
        let merged = child(holder, last).ok_or_else(|| not_found(path))?;
        let node = merged.origin();
        let is_elsewhere = |item: SyntaxNode| item.origin().tree.file != node.tree.file;
        if adds_up(path) && merged.children().any(is_elsewhere) {
            let message = format!("`{}` has items in several files", show(path));
            return Err(Diagnostic::error(message).with_help("remove them one by one"));
        }
        self.add(node, splice::remove_one(node));
        Ok(())
    }

    fn move_item(&mut self, path: &'a [PathSegment], to: usize) -> Result<(), Diagnostic> {
        let Some((&PathSegment::Index(from), list)) = path.split_last() else {
            return Err(Diagnostic::error("only an item of a list can be moved"));
        };
        let all = items(self.source, list);
        let last = from.max(to);
        let passed = all.get(from.min(to)..=last);
        let passed = passed.ok_or_else(|| not_found(&below(list, PathSegment::Index(last))))?;
        let written = Vec::from_iter(passed.iter().map(|item| item.origin()));
        if written
            .iter()
            .any(|it| it.tree.file != written[0].tree.file)
        {
            let message = "an item cannot pass one that is written in another file";
            return Err(Diagnostic::error(message));
        }
        if !written.is_sorted_by_key(|it| it.start()) {
            return Err(keeps_its_place());
        }
        self.moved.push((list, to, all[from].text()));
        self.add(written[0], splice::rotate(&written, from < to));
        Ok(())
    }

    /// Notes splices in the file that holds `node`.
    fn add(&mut self, node: SyntaxNode, splices: impl IntoIterator<Item = Splice>) {
        let in_file = self.splices.entry(node.tree.file.clone()).or_default();
        in_file.extend(splices);
    }

    /// A path from the recipe's folder would name another file if it were written elsewhere.
    fn check_paths(
        &self,
        at: SyntaxNode,
        path: &[PathSegment],
        value: &Node,
    ) -> Result<(), Diagnostic> {
        let is_path = match path {
            [.., PathSegment::Key(holder), PathSegment::Key(key)]
                if matches!(&**holder, "surface" | "masonry") =>
            {
                TextureFiles::PATH_FIELDS.contains(&&**key)
            }
            [.., PathSegment::Key(key)] => key == "path",
            [.., PathSegment::Key(holder), PathSegment::Index(_)] => holder == "model",
            _ => false,
        };
        let names_a_file = is_path || value.names_a_file();
        if !names_a_file || reuse::is_beside(&at.tree.file, &self.source.own().file) {
            return Ok(());
        }
        let message = format!("the paths in `{}` start from another folder", at.tree.file);
        Err(Diagnostic::error(message).with_help("change this one in a text editor"))
    }
}

/// The item of a built-in part that a change would alter or remove. Each has a name.
fn builtin_item<'a>(source: &'a SourceFile, change: &Change) -> Option<SyntaxNode<'a>> {
    let path = change.path().get(..2).filter(|path| adds_up(&path[..1]))?;
    let item = child(find(source, &path[..1])?, &path[1])?;
    reuse::is_builtin(&item.origin().tree.file).then_some(item)
}

/// The change that leaves out an inherited item of a top-level list.
pub(super) fn dropping(list: &PathSegment, item: SyntaxNode) -> Change {
    let list = show(std::slice::from_ref(list));
    let name = reuse::name_of(item).unwrap_or_default();
    Change::Insert {
        path: vec![PathSegment::Key("drop".into())],
        index: None,
        value: Value::Text(format!("{list}.{name}")).into(),
    }
}

/// A list of `count` items, each as `None`, after a run of insertions.
fn inserted(count: usize, run: &[Change]) -> Result<Vec<Option<&Node>>, Diagnostic> {
    let mut slots = vec![None; count];
    for change in run {
        if let Change::Insert { path, index, value } = change {
            let (count, index) = (slots.len(), index.unwrap_or(slots.len()));
            if index > count {
                let list = show(path);
                let message = format!("`{list}` has {count} items, so none can go at {index}");
                return Err(Diagnostic::error(message));
            }
            slots.insert(index, Some(value));
        }
    }
    Ok(slots)
}

pub(super) fn root(source: &SourceFile) -> SyntaxNode<'_> {
    source.tree().root().expect("a document's syntax is sound")
}

/// The deepest value on a path that exists, and the number of segments to it.
fn follow<'a>(source: &'a SourceFile, path: &[PathSegment]) -> (SyntaxNode<'a>, usize) {
    let mut node = root(source);
    for (depth, segment) in path.iter().enumerate() {
        match child(node.unwrapped(), segment) {
            Some(child) => node = child,
            None => return (node, depth),
        }
    }
    (node, path.len())
}

/// A field cannot be reached by its index.
fn child<'a>(holder: SyntaxNode<'a>, segment: &PathSegment) -> Option<SyntaxNode<'a>> {
    let is_key = matches!(segment, PathSegment::Key(_));
    holder
        .child(segment)
        .filter(|it| it.key().is_some() == is_key)
}

pub(super) fn find<'a>(source: &'a SourceFile, path: &[PathSegment]) -> Option<SyntaxNode<'a>> {
    let (found, depth) = follow(source, path);
    (depth == path.len()).then(|| found.unwrapped())
}

pub(super) fn items<'a>(source: &'a SourceFile, path: &[PathSegment]) -> Vec<SyntaxNode<'a>> {
    find(source, path).map_or(Vec::new(), |list| list.children().collect())
}

/// `value` inside the fields that `path` names from `depth` on.
fn with_parents(path: &[PathSegment], depth: usize, value: &Node) -> Result<Node, Diagnostic> {
    let mut node = value.clone();
    for (level, segment) in path.iter().enumerate().skip(depth).rev() {
        let PathSegment::Key(key) = segment else {
            return Err(not_found(&path[..=level]));
        };
        let members = vec![(key.to_string(), node)];
        node = Node::from(match added_bracket(&path[..level]) {
            Some('{') => Value::Map(members),
            _ => Value::Fields(None, members),
        });
    }
    node.check()?;
    Ok(node)
}

fn not_found(path: &[PathSegment]) -> Diagnostic {
    Diagnostic::error(format!("the recipe has no `{}`", show(path)))
}

fn unchangeable(part: &str) -> Diagnostic {
    let error = Diagnostic::error(format!("`{part}` is built in, so it cannot be changed"));
    error.with_help("remove its items one by one, which names them in the recipe's `drop`")
}

fn keeps_its_place() -> Diagnostic {
    let error = Diagnostic::error("an item that replaces an inherited one keeps that one's place");
    error.with_help("move it in the terrain that it is inherited from")
}

fn among_inherited(path: &[PathSegment]) -> Diagnostic {
    let list = show(path);
    Diagnostic::error(format!(
        "a new item can only follow those that `{list}` inherits"
    ))
}
