//! Documents laid over each other.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ops::Range;

use super::document::{Document, Written};
use super::patchwork::Patchwork;
use crate::diagnostic::Diagnostic;
use crate::spelling;
use crate::tokens::Entry;

/// One text for `documents`, of which the last is the recipe and the others are its ancestors.
pub(super) fn merge(documents: &[Document]) -> Result<Patchwork, Diagnostic> {
    let mut merged = Merged::default();
    for document in documents {
        for name in document.strings("drop", "name")? {
            merged.drop_items(document, name)?;
        }
        for entry in &document.fields {
            merged.set(document, entry)?;
        }
    }
    let recipe = documents.last().expect("the recipe itself is among them");
    Ok(merged.write(recipe))
}

/// The brackets of a field that adds to the inherited one. Other fields replace it.
pub(crate) fn brackets(field: &str) -> Option<[char; 2]> {
    match field {
        "layers" | "shape" | "materials" | "scatter" | "checks" | "holes" => Some(['[', ']']),
        "masks" => Some(['{', '}']),
        _ => None,
    }
}

#[derive(Default)]
struct Merged<'a> {
    fields: Vec<Field<'a>>,
    /// Where each field is in `fields`.
    positions: HashMap<&'a str, usize>,
    /// Two parents may both drop an item of their common ancestor.
    dropped: BTreeSet<String>,
}

struct Field<'a> {
    /// The last document that gives it.
    document: &'a Document,
    entry: &'a Entry,
    /// Its items from all documents, if they add up.
    items: Vec<Item<'a>>,
}

struct Item<'a> {
    document: &'a Document,
    span: Range<usize>,
    name: Option<String>,
}

impl<'a> Merged<'a> {
    fn set(&mut self, document: &'a Document, entry: &'a Entry) -> Result<(), Diagnostic> {
        let name = document.text(&entry.key);
        if matches!(name, "extends" | "drop") {
            return Ok(());
        }
        let position = *self.positions.entry(name).or_insert(self.fields.len());
        if position == self.fields.len() {
            self.fields.push(Field {
                document,
                entry,
                items: Vec::new(),
            });
        }
        let field = &mut self.fields[position];
        field.document = document;
        field.entry = entry;

        let Some([opening, closing]) = brackets(name) else {
            return Ok(());
        };
        if !document.text(&entry.value).starts_with(opening) {
            let help = format!("write `{name}: {opening}…{closing}`");
            return Err(document.error(&entry.value, &format!("expected `{opening}`"), &help));
        }
        field.add_own_items();
        Ok(())
    }

    /// Removes the items called `name`, or with `list.name` those of one list.
    fn drop_items(&mut self, document: &Document, name: Written) -> Result<(), Diagnostic> {
        let mut is_known = self.dropped.contains(&name.text);
        for field in &mut self.fields {
            let prefix = format!("{}.", field.name());
            let bare = name.text.strip_prefix(&prefix).unwrap_or(&name.text);
            let count = field.items.len();
            let stays = |item: &Item| item.name.as_deref() != Some(bare);
            field.items.retain(stays);
            if field.items.len() < count {
                is_known = true;
                self.dropped.insert(bare.into());
                self.dropped.insert(format!("{prefix}{bare}"));
            }
        }
        if is_known {
            return Ok(());
        }
        let message = format!("nothing inherited is named `{}`", name.text);
        Err(document.error(&name.span, &message, &self.advice(&name.text)))
    }

    fn advice(&self, unknown: &str) -> String {
        let items = self.fields.iter().flat_map(|field| &field.items);
        let names: BTreeSet<&str> = items.filter_map(|item| item.name.as_deref()).collect();
        if names.is_empty() {
            return "give the item a `name` in a file that this one `extends`".into();
        }
        spelling::advice(unknown, &Vec::from_iter(names))
    }

    fn write(&self, recipe: &Document) -> Patchwork {
        let mut whole = Patchwork::default();
        whole.copy(recipe, 0..recipe.body.start + 1);
        for field in &self.fields {
            whole.separate("\n    ");
            field.write(&mut whole);
            whole.separate(",");
        }
        whole.separate("\n");
        whole.copy(recipe, recipe.body.end - 1..recipe.body.end);
        whole.separate("\n");
        whole
    }
}

impl<'a> Field<'a> {
    fn name(&self) -> &'a str {
        self.document.text(&self.entry.key)
    }

    /// Each inherited item is replaced at most once, so namesakes within one file all stay.
    fn add_own_items(&mut self) {
        let mut inherited: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (position, item) in self.items.iter().enumerate() {
            if let Some(name) = &item.name {
                let namesakes = inherited.entry(name.clone()).or_default();
                namesakes.push_back(position);
            }
        }
        for entry in self.document.entries(&self.entry.value) {
            let item = Item {
                document: self.document,
                span: entry.key.start..entry.value.end,
                name: self.document.name(&entry),
            };
            let namesakes = item.name.as_ref().and_then(|name| inherited.get_mut(name));
            match namesakes.and_then(VecDeque::pop_front) {
                Some(position) => self.items[position] = item,
                None => self.items.push(item),
            }
        }
    }

    fn write(&self, whole: &mut Patchwork) {
        let Entry { key, value } = self.entry;
        if brackets(self.name()).is_none() {
            whole.copy(self.document, key.start..value.end);
            return;
        }
        whole.copy(self.document, key.start..value.start + 1);
        for item in &self.items {
            whole.separate("\n        ");
            whole.copy(item.document, item.span.clone());
            whole.separate(",");
        }
        if !self.items.is_empty() {
            whole.separate("\n    ");
        }
        whole.copy(self.document, value.end - 1..value.end);
    }
}
