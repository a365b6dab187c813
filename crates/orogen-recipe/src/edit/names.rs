//! The names of a recipe's items, and all that refers to them.

use std::collections::BTreeMap;
use std::ops::Range;

use orogen_schema::{Namespace, Type};
use orogen_validate::PathSegment;

use super::adoption::is_dropped_by;
use super::change::{Change, adds_up, show};
use super::document::{Document, RecipeText};
use super::layout::quoted;
use super::node::Value;
use super::revision::{dropping, find, items, root};
use super::splice::{self, Splice, Splices};
use crate::diagnostic::Diagnostic;
use crate::reuse::{is_builtin, name_of};
use crate::syntax::SyntaxNode;
use crate::typed::TypedNode;

/// What an item of a top-level list is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    list: String,
    /// Without one, only a variant of the recipe can refer to it.
    namespace: Option<Namespace>,
    text: String,
}

/// A part of a recipe that cannot stay as it is without some other item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependent {
    /// What would have to go: an item of a top-level list, or a field.
    pub path: Vec<PathSegment>,
    /// Such as "`oak` in `scatter`".
    pub description: String,
    /// Whether it is an item with a name, on which others may depend in turn.
    pub is_named: bool,
}

/// An item with its name.
struct Declaration<'a> {
    name: Name,
    item: SyntaxNode<'a>,
    /// From its list to it.
    segment: PathSegment,
    /// That of the string which names it.
    span: Range<usize>,
}

impl Name {
    fn is_meant_by(&self, typed: TypedNode) -> bool {
        let (Type::Text(text), Some(namespace)) = (typed.expected, self.namespace) else {
            return false;
        };
        text.refers_to.contains(&namespace) && typed.node.string().as_ref() == Some(&self.text)
    }

    fn list(&self) -> PathSegment {
        PathSegment::Key(self.list.clone().into())
    }
}

impl Document {
    /// The name of the item at a path, unless it has none or shares it with another.
    pub fn name_at(&self, path: &[PathSegment]) -> Option<Name> {
        let span = find(self.source(), path)?.span();
        let all = declarations(root(self.source()));
        let own = all.iter().find(|it| it.item.span() == span)?;
        let namesakes = all.iter().filter(|it| it.name == own.name);
        (namesakes.count() == 1).then(|| own.name.clone())
    }

    /// How many of its items have names.
    pub fn named_count(&self) -> usize {
        declarations(root(self.source())).len()
    }

    /// Whether an item of another kind, in the list of this one, has the name `new`.
    pub fn has_rival(&self, name: &Name, new: &str) -> bool {
        let all = declarations(root(self.source()));
        let kind = all
            .iter()
            .find(|it| it.name == *name)
            .map(|it| it.item.name());
        let mut namesakes = all
            .iter()
            .filter(|it| it.name.list == name.list && it.name.text == new);
        namesakes.any(|it| Some(it.item.name()) != kind)
    }

    /// The path of the item of this name.
    pub fn path_of(&self, name: &Name) -> Option<Vec<PathSegment>> {
        let mut all = declarations(root(self.source())).into_iter();
        Some(vec![name.list(), all.find(|it| it.name == *name)?.segment])
    }

    /// The file that holds the item of this name, which may be a built-in part.
    pub fn holder_of(&self, name: &Name) -> Option<String> {
        let mut all = declarations(root(self.source())).into_iter();
        let found = all.find(|it| it.name == *name)?;
        Some(found.item.origin().tree.file.clone())
    }

    /// All that refers to a name, in the order of the text. What is `Optional` can stay.
    pub fn dependents(&self, name: &Name) -> Vec<Dependent> {
        let mut found: Vec<Dependent> = Vec::new();
        // The values around the one that is visited, outermost first.
        let mut around: Vec<TypedNode> = Vec::new();
        TypedNode::root(root(self.source())).walk(&mut |path, typed| {
            around.truncate(path.len());
            around.push(typed);
            let is_optional = || around.iter().any(|it| it.node.name() == Some("Optional"));
            if name.is_meant_by(typed) && !is_optional() {
                found.push(dependent(path, &around));
            }
        });
        found.dedup();
        found
    }

    /// The same recipe, in which no built-in part refers to a name: its own file has those items.
    pub fn owning_references(&self, name: &Name) -> Result<Self, Diagnostic> {
        let mut copies = Vec::new();
        TypedNode::root(root(self.source())).walk(&mut |path, typed| {
            if name.is_meant_by(typed) && is_builtin(&typed.node.origin().tree.file) {
                let (path, value) = (path.to_vec(), Value::Text(name.text.clone()).into());
                copies.push(Change::Set { path, value });
            }
        });
        self.changed(&copies)
    }

    /// The same recipe, in which the item of this name owes nothing to a built-in part.
    pub fn owning(&self, name: &Name) -> Result<Self, Diagnostic> {
        let list = name.list();
        if !self.builtin_names(&list)?.contains(&name.text) {
            return Ok(self.clone());
        }
        let path = [list, PathSegment::Key(name.text.clone().into())];
        // A list has an order to keep, and a map has none.
        let Some(entry) = find(self.source(), &path) else {
            return self.adopting(&path[0]);
        };
        let value = Value::Verbatim(entry.text().into()).into();
        let drop = dropping(&path[0], entry);
        let path = path.into();
        self.changed_in_own_file(&[drop, Change::Set { path, value }])
    }

    /// The recipe without the item at a path, or any inherited one that it had replaced.
    pub fn without_item(&self, path: &[PathSegment]) -> Result<Self, Diagnostic> {
        let name = self.name_at(path);
        let rest = self.changed(&[Change::Remove { path: path.into() }])?;
        let all = declarations(root(rest.source()));
        match all.iter().find(|it| Some(&it.name) == name.as_ref()) {
            Some(uncovered) => rest.changed(&[dropping(&path[0], uncovered.item)]),
            None => Ok(rest.clone()),
        }
    }

    /// The recipe without any number of items of one top-level list, by their ascending indices.
    /// None is of a built-in part.
    pub fn without_items(&self, list: &PathSegment, indices: &[usize]) -> Result<Self, Diagnostic> {
        let all = items(self.source(), std::slice::from_ref(list));
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for item in indices.iter().map(|&index| all[index].origin()) {
            by_file
                .entry(item.tree.file.clone())
                .or_default()
                .push(item);
        }
        let cut = |(file, items): (String, Vec<SyntaxNode>)| (file, removal(&items));
        self.spliced(&by_file.into_iter().map(cut).collect())
    }

    /// Whether a built-in part that it extends has an item of this name, be it dropped.
    pub fn has_builtin(&self, name: &Name) -> bool {
        let files = self.lineage(self.source().own()).unwrap_or_default();
        let mut parts = files.iter().filter(|file| is_builtin(&file.file));
        parts.any(|part| part.root().is_some_and(|root| declares(root, name)))
    }
}

impl RecipeText {
    /// Whether it has an item of this name.
    pub fn declares(&self, name: &Name) -> bool {
        declares(root(&self.source()), name)
    }

    /// Whether it has an item that is called the same, in another list.
    pub fn has_namesake(&self, name: &Name) -> bool {
        let source = self.source();
        let mut all = declarations(root(&source)).into_iter();
        all.any(|it| it.name.text == name.text && it.name.list != name.list)
    }

    /// Gives its items of this name a new one.
    pub fn rename_items(&mut self, name: &Name, new: &str) -> Result<(), Diagnostic> {
        self.revise(|root| {
            let namesakes = declarations(root).into_iter().filter(|it| it.name == *name);
            namesakes
                .map(|it| Splice::new(it.span, quoted(new)))
                .collect()
        })
    }

    /// Makes all that refers to a name refer to another.
    pub fn redirect(&mut self, name: &Name, other: &str) -> Result<(), Diagnostic> {
        self.revise(|root| {
            let mut splices = Vec::new();
            TypedNode::root(root).walk(&mut |_, typed| {
                if name.is_meant_by(typed) {
                    splices.push(Splice::new(typed.node.span(), quoted(other)));
                }
            });
            splices
        })
    }

    /// Makes its `drop` name another item in place of this one, or else none. An entry without a
    /// list stays if it `has_namesake` in another.
    pub fn redirect_drop(
        &mut self,
        name: &Name,
        other: Option<&str>,
        has_namesake: bool,
    ) -> Result<(), Diagnostic> {
        self.revise(|root| {
            let entries = root
                .field("drop")
                .into_iter()
                .flat_map(SyntaxNode::children);
            let (mut splices, mut idle) = (Vec::new(), Vec::new());
            for (entry, text) in entries.filter_map(|entry| Some((entry, entry.string()?))) {
                let is_bare = text == name.text;
                let in_list = |other| quoted(&format!("{}.{other}", name.list));
                match other {
                    _ if !is_dropped_by(&text, &name.list, &name.text) => {}
                    Some(other) if is_bare && has_namesake => {
                        splices.push(Splice::add(entry.end(), format!(", {}", in_list(other))));
                    }
                    Some(other) if is_bare => {
                        splices.push(Splice::new(entry.span(), quoted(other)))
                    }
                    Some(other) => splices.push(Splice::new(entry.span(), in_list(other))),
                    None if is_bare && has_namesake => {}
                    None => idle.push(entry),
                }
            }
            splices.extend(removal(&idle));
            splices
        })
    }

    fn revise(
        &mut self,
        splices: impl FnOnce(SyntaxNode) -> Vec<Splice>,
    ) -> Result<(), Diagnostic> {
        let splices = splices(root(&self.source()));
        self.splice(&Splices::from([(self.name.clone(), splices)]))
    }
}

/// Takes out members of one list.
fn removal(members: &[SyntaxNode]) -> Vec<Splice> {
    let mut starts = Vec::from_iter(members.iter().map(|it| it.start()));
    starts.sort_unstable();
    let holder = members.first().and_then(|first| first.parent());
    holder.map_or(Vec::new(), |holder| splice::remove_some(holder, &starts))
}

/// The names that a file or a merged recipe has in some namespaces.
pub(crate) fn declared_names(root: SyntaxNode, namespaces: &[Namespace]) -> Vec<String> {
    let names = declarations(root).into_iter().map(|it| it.name);
    let is_wanted = |name: &Name| name.namespace.is_some_and(|it| namespaces.contains(&it));
    names.filter(is_wanted).map(|name| name.text).collect()
}

fn declares(root: SyntaxNode, name: &Name) -> bool {
    declarations(root).iter().any(|it| it.name == *name)
}

fn declarations(root: SyntaxNode<'_>) -> Vec<Declaration<'_>> {
    let fields = TypedNode::root(root).children();
    let lists = fields.filter(|(field, _)| adds_up(std::slice::from_ref(field)));
    let mut all = Vec::new();
    for (_, list) in lists {
        all.extend(list.children().filter_map(|item| declaration(list, item)));
    }
    all
}

fn declaration<'a>(
    list: TypedNode<'a>,
    (segment, item): (PathSegment, TypedNode<'a>),
) -> Option<Declaration<'a>> {
    let (namespace, text, span) = if let Type::Map { keys, .. } = list.expected {
        (Some(*keys), item.node.key()?.into(), item.node.key_span())
    } else {
        let mut fields = item.children().map(|(_, field)| field);
        let name = fields.find(|it| it.field.is_some_and(|field| field.name == "name"))?;
        match name.expected {
            Type::Text(text) if text.refers_to.is_empty() => {
                (text.declares, name.node.string()?, name.node.span())
            }
            _ => return None,
        }
    };
    let list = list.field?.name.into();
    let name = Name {
        list,
        namespace,
        text,
    };
    Some(Declaration {
        name,
        item: item.node,
        segment,
        span,
    })
}

/// What would have to go with a reference. `around` has the value at each length of its path.
fn dependent(path: &[PathSegment], around: &[TypedNode]) -> Dependent {
    let list = show(&path[..1]);
    let item = adds_up(&path[..1]).then(|| match name_of(around[2].node) {
        Some(name) => format!("`{name}` in `{list}`"),
        None => format!("an item of `{list}`"),
    });
    let reference = around[path.len()].expected;
    let is_dispensable = matches!(reference, Type::Text(text) if text.is_dispensable);
    if let Some(item) = item.as_ref().filter(|_| !is_dispensable) {
        return Dependent {
            path: path[..2].into(),
            description: item.clone(),
            is_named: name_of(around[2].node).is_some(),
        };
    }
    let is_mask = |it: &TypedNode| matches!(it.expected, Type::Choice { name: "Mask", .. });
    let path = &path[..around.iter().position(is_mask).unwrap_or(path.len())];
    let field = show(&path[path.len() - 1..]);
    Dependent {
        path: path.into(),
        description: format!("the `{field}` of {}", item.unwrap_or(format!("`{list}`"))),
        is_named: false,
    }
}
