//! From a change to the whole recipe, to splices in the files that hold its values.

use std::collections::BTreeMap;
use std::ops::Range;

use super::change::{Change, Step, show};
use super::difference::{Difference, is_same};
use super::layout::{Item, step_of};
use super::node::{Node, Value, check_identifier};
use super::passage::{Brackets, Member, Passage};
use super::splice::{self, Splice};
use crate::diagnostic::Diagnostic;
use crate::reuse::{self, File};
use crate::source::SourceFile;

/// What one change comes to.
#[derive(Default)]
pub(super) struct Revision {
    /// For each file, by name.
    pub(super) splices: BTreeMap<String, Vec<Splice>>,
    /// What is left to do once those are made.
    pub(super) rest: Vec<Change>,
}

impl Revision {
    pub(super) fn of(source: &SourceFile, change: &Change) -> Result<Self, Diagnostic> {
        change.check()?;
        let recipe = Whole { source };
        match change {
            Change::Set { path, value } => recipe.set(path, value),
            Change::Insert { path, index, value } => recipe.insert(path, *index, value),
            Change::Remove { path } => recipe.remove(path),
        }
    }

    fn in_file(file: &File, splices: Vec<Splice>) -> Self {
        Self {
            splices: BTreeMap::from([(file.name.clone(), splices)]),
            rest: Vec::new(),
        }
    }
}

/// Fails if inheritance did not leave an inserted item where it was asked for.
pub(super) fn check_outcome(
    old: &SourceFile,
    new: &SourceFile,
    change: &Change,
) -> Result<(), Diagnostic> {
    let Change::Insert { path, index, value } = change else {
        return Ok(());
    };
    if !adds_up(path) {
        return Ok(());
    }
    let count = Whole { source: old }.items(path).len();
    let items = Whole { source: new }.items(path);
    if items.len() == count {
        let message = format!("`{}` inherits an item of that name already", show(path));
        return Err(Diagnostic::error(message).with_help("choose another name"));
    }
    let item = items.get(index.unwrap_or(count));
    if item.is_some_and(|item| is_same(&item.value, value)) {
        return Ok(());
    }
    Err(among_inherited(path))
}

/// A recipe with all that it inherits.
struct Whole<'a> {
    source: &'a SourceFile,
}

impl<'a> Whole<'a> {
    fn set(&self, path: &[Step], value: &Node) -> Result<Revision, Diagnostic> {
        let (found, depth) = self.follow(path);
        if depth < path.len() {
            return self.add_field(&found, path, depth, value);
        }
        let difference = Difference::between(&found, value, path);
        let mut revision = Revision::default();
        let mut steps = BTreeMap::new();
        for (path, old, new) in &difference.replacements {
            if path.is_empty() || adds_up(path) {
                let message = "the recipe and its lists cannot become values of another kind";
                return Err(Diagnostic::error(message));
            }
            let (file, old) = self.in_its_file(old);
            self.check_paths(file, path, new)?;
            let step = steps.entry(&file.name);
            let step = step.or_insert_with(|| step_of(&file.text));
            let splices = revision.splices.entry(file.name.clone()).or_default();
            splices.push(splice::replace(&old, &Item::plain(new), step));
        }
        revision.rest = difference.changes;
        for (path, list, indices) in difference.cuts {
            self.cut(&mut revision, &path, &list, indices);
        }
        Ok(revision)
    }

    /// Takes items out of a list: at once, unless they may lie in several files.
    fn cut(&self, revision: &mut Revision, path: &[Step], list: &Passage, indices: Range<usize>) {
        if adds_up(path) {
            for index in indices.rev() {
                let path = [path, &[Step::Index(index)]].concat();
                revision.rest.push(Change::Remove { path });
            }
            return;
        }
        let (file, list) = self.in_its_file(list);
        let splices = revision.splices.entry(file.name.clone()).or_default();
        splices.extend(splice::remove(&list, indices));
    }

    /// Adds the steps of `path` from `depth` on to `holder`, which those before lead to.
    fn add_field(
        &self,
        holder: &Passage<'a>,
        path: &[Step],
        depth: usize,
        value: &Node,
    ) -> Result<Revision, Diagnostic> {
        if holder.is_none() {
            return self.set(&path[..depth], &with_parents(path, depth, value)?);
        }
        let missing = || not_found(&path[..=depth]);
        let Step::Key(key) = &path[depth] else {
            return Err(missing());
        };
        if depth == 0 && matches!(key.as_str(), "extends" | "drop") {
            let message = format!("`{key}` can only be changed in a text editor");
            return Err(Diagnostic::error(message));
        }
        let holder = holder.unwrapped();
        let has_fields = holder.members().iter().all(|member| member.key.is_some());
        let value = with_parents(path, depth + 1, value)?;
        let item = match holder.brackets() {
            Some(Brackets::Curly) => Item::keyed(key, &value),
            Some(Brackets::Round) if has_fields => {
                check_identifier(key)?;
                Item::field(key, &value)
            }
            Some(Brackets::Round | Brackets::Square) | None => return Err(missing()),
        };
        if adds_up(&path[..depth]) {
            let alone = with_parents(&path[..=depth], depth, &value)?;
            return Ok(self.add_to_own(&path[0], None, &item, &alone));
        }
        let (file, holder) = self.in_its_file(&holder);
        self.check_paths(file, &path[..=depth], &value)?;
        Ok(Revision::in_file(file, splice::append(&holder, &item)))
    }

    fn insert(
        &self,
        path: &[Step],
        index: Option<usize>,
        value: &Node,
    ) -> Result<Revision, Diagnostic> {
        let items = self.items(path);
        let index = index.unwrap_or(items.len());
        if index > items.len() {
            let (list, count) = (show(path), items.len());
            let message = format!("`{list}` has {count} items, so none can go at {index}");
            return Err(Diagnostic::error(message));
        }
        let alone = Node::from(Value::List(vec![value.clone()]));
        let Some(list) = self.find(path).filter(|list| !list.is_none()) else {
            return self.set(path, &alone);
        };
        if list.brackets() != Some(Brackets::Square) {
            return Err(Diagnostic::error(format!("`{}` is not a list", show(path))));
        }
        let item = Item::plain(value);
        if adds_up(path) {
            let next = items.get(index).map(|next| self.in_its_file(&next.value));
            if next.as_ref().is_some_and(|(file, _)| !self.is_own(file)) {
                return Err(among_inherited(path));
            }
            let next = next.map(|(_, next)| next.span.start);
            return Ok(self.add_to_own(&path[0], next, &item, &alone));
        }
        let (file, list) = self.in_its_file(&list);
        self.check_paths(file, &[], value)?;
        Ok(Revision::in_file(file, splice::insert(&list, index, &item)))
    }

    /// Adds to a top-level `field` of the recipe's own file, before the item at the offset `next`.
    /// If the file lacks that field, it becomes `alone`.
    fn add_to_own(&self, field: &Step, next: Option<usize>, item: &Item, alone: &Node) -> Revision {
        let file = self.source.file();
        let root = Passage::root(&file.text);
        let Some(Member { value: list, .. }) = root.find(field) else {
            let name = show(std::slice::from_ref(field));
            return Revision::in_file(file, splice::append(&root, &Item::field(&name, alone)));
        };
        let splices = match next {
            Some(next) => splice::insert(&list, list.index_at(next), item),
            None => splice::append(&list, item),
        };
        Revision::in_file(file, splices)
    }

    fn remove(&self, path: &[Step]) -> Result<Revision, Diagnostic> {
        let Some((last, parents)) = path.split_last() else {
            return Err(Diagnostic::error("the recipe itself cannot be removed"));
        };
        let holder = self.find(parents).ok_or_else(|| not_found(parents))?;
        let member = holder.find(last).ok_or_else(|| not_found(path))?;
        let (file, span) = self.source.origin(member.span);
        let is_elsewhere = |item: &Member| self.in_its_file(&item.value).0.name != file.name;
        if adds_up(path) && self.items(path).iter().any(is_elsewhere) {
            let message = format!("`{}` has items in several files", show(path));
            return Err(Diagnostic::error(message).with_help("remove them one by one"));
        }
        // The recipe and the lists that add up have a holder in each file.
        let root = Passage::root(&file.text);
        let holder = match parents {
            [] => root,
            [field] if adds_up(parents) => root.find(field).ok_or_else(|| not_found(path))?.value,
            _ => self.in_its_file(&holder).1,
        };
        let index = holder.index_at(span.start);
        let splices = splice::remove(&holder, index..index + 1);
        Ok(Revision::in_file(file, splices))
    }

    /// The deepest value on a path that exists, and the number of steps to it.
    fn follow(&self, path: &[Step]) -> (Passage<'a>, usize) {
        let mut passage = Passage::root(self.source.text());
        for (depth, step) in path.iter().enumerate() {
            match passage.unwrapped().find(step) {
                Some(member) => passage = member.value,
                None => return (passage, depth),
            }
        }
        (passage, path.len())
    }

    fn find(&self, path: &[Step]) -> Option<Passage<'a>> {
        let (found, depth) = self.follow(path);
        (depth == path.len()).then(|| found.unwrapped())
    }

    fn items(&self, path: &[Step]) -> Vec<Member<'a>> {
        self.find(path).map_or(Vec::new(), |list| list.members())
    }

    fn in_its_file(&self, passage: &Passage) -> (&'a File, Passage<'a>) {
        let (file, span) = self.source.origin(passage.span.clone());
        let text = &*file.text;
        (file, Passage { text, span })
    }

    fn is_own(&self, file: &File) -> bool {
        file.name == self.source.file().name
    }

    /// A path from the recipe's folder would name another file if it were written elsewhere.
    fn check_paths(&self, file: &File, path: &[Step], value: &Node) -> Result<(), Diagnostic> {
        let is_path = matches!(path.last(), Some(Step::Key(key)) if key == "path");
        let names_a_file = is_path || value.names_a_file();
        if !names_a_file || reuse::is_beside(&file.name, &self.source.file().name) {
            return Ok(());
        }
        let message = format!("the paths in `{}` start from another folder", file.name);
        Err(Diagnostic::error(message).with_help("change this one in a text editor"))
    }
}

/// `value` inside the fields that `path` names from `depth` on.
fn with_parents(path: &[Step], depth: usize, value: &Node) -> Result<Node, Diagnostic> {
    let mut node = value.clone();
    for (level, step) in path.iter().enumerate().skip(depth).rev() {
        let Step::Key(key) = step else {
            return Err(not_found(&path[..=level]));
        };
        let members = vec![(key.clone(), node)];
        node = Node::from(match added_brackets(&path[..level]) {
            Some(['{', _]) => Value::Map(members),
            _ => Value::Fields(None, members),
        });
    }
    node.check()?;
    Ok(node)
}

/// Whether the path is that of a top-level field whose items add to the inherited ones.
fn adds_up(path: &[Step]) -> bool {
    added_brackets(path).is_some()
}

fn added_brackets(path: &[Step]) -> Option<[char; 2]> {
    match path {
        [Step::Key(field)] => reuse::brackets(field),
        _ => None,
    }
}

fn not_found(path: &[Step]) -> Diagnostic {
    Diagnostic::error(format!("the recipe has no `{}`", show(path)))
}

fn among_inherited(path: &[Step]) -> Diagnostic {
    let list = show(path);
    Diagnostic::error(format!(
        "a new item can only follow those that `{list}` inherits"
    ))
}
