//! Files laid over each other.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::Arc;

use super::builder::TextBuilder;
use super::shape::strings;
use crate::diagnostic::Diagnostic;
use crate::spelling;
use crate::syntax::{SyntaxNode, SyntaxTree};

/// One recipe for a lineage of files.
pub(super) fn merge(files: &[Arc<SyntaxTree>]) -> Result<Arc<SyntaxTree>, Diagnostic> {
    let mut merged = Merged::default();
    let roots = Vec::from_iter(files.iter().filter_map(|file| file.root()));
    for root in &roots {
        for (name, written) in strings(root.tree, "drop", "name")? {
            merged.drop_items(&name, written)?;
        }
        for field in root.children() {
            merged.set(field)?;
        }
    }
    let recipe = roots.last().expect("the recipe itself is among them");
    Ok(merged.write(*recipe))
}

/// The bracket of a field that adds to the inherited one. Other fields replace it.
pub(crate) fn added_bracket(field: &str) -> Option<char> {
    match field {
        "layers" | "shape" | "solids" | "materials" | "scatter" | "cover" | "paint" | "checks"
        | "holes" => Some('['),
        "masks" => Some('{'),
        _ => None,
    }
}

#[derive(Default)]
struct Merged<'a> {
    fields: Vec<MergedField<'a>>,
    /// Where each field is in `fields`.
    positions: HashMap<String, usize>,
    /// Two parents may both drop an item of their common ancestor.
    dropped: BTreeSet<String>,
}

struct MergedField<'a> {
    name: String,
    /// As the last file that gives it has it.
    last: SyntaxNode<'a>,
    /// Its items from all files with their names, if they add up.
    items: Vec<(Option<String>, SyntaxNode<'a>)>,
}

impl<'a> Merged<'a> {
    fn set(&mut self, field: SyntaxNode<'a>) -> Result<(), Diagnostic> {
        let name = &*field.key().unwrap_or_default();
        if matches!(name, "extends" | "drop") {
            return Ok(());
        }
        let position = *self
            .positions
            .entry(name.into())
            .or_insert(self.fields.len());
        if position == self.fields.len() {
            self.fields.push(MergedField {
                name: name.into(),
                last: field,
                items: Vec::new(),
            });
        }
        self.fields[position].last = field;

        let Some(opening) = added_bracket(name) else {
            return Ok(());
        };
        if field.bracket() != Some(opening) {
            let closing = if opening == '[' { ']' } else { '}' };
            let help = format!("write `{name}: {opening}…{closing}`");
            return Err(field.error(&format!("expected `{opening}`"), &help));
        }
        self.fields[position].add_last_items();
        Ok(())
    }

    /// Removes the items called `name`, or with `list.name` those of one list.
    fn drop_items(&mut self, name: &str, written: SyntaxNode) -> Result<(), Diagnostic> {
        let mut is_known = self.dropped.contains(name);
        for field in &mut self.fields {
            let prefix = format!("{}.", field.name);
            let bare = name.strip_prefix(&prefix).unwrap_or(name);
            let count = field.items.len();
            field.items.retain(|(it, _)| it.as_deref() != Some(bare));
            if field.items.len() < count {
                is_known = true;
                self.dropped.insert(bare.into());
                self.dropped.insert(format!("{prefix}{bare}"));
            }
        }
        if is_known {
            return Ok(());
        }
        let message = format!("nothing inherited is named `{name}`");
        Err(written.error(&message, &self.advice(name)))
    }

    fn advice(&self, unknown: &str) -> String {
        let items = self.fields.iter().flat_map(|field| &field.items);
        let names: BTreeSet<&str> = items.filter_map(|(name, _)| name.as_deref()).collect();
        if names.is_empty() {
            return "give the item a `name` in a file that this one `extends`".into();
        }
        spelling::advice(unknown, &Vec::from_iter(names))
    }

    fn write(&self, recipe: SyntaxNode) -> Arc<SyntaxTree> {
        let mut text = TextBuilder::default();
        text.open(recipe, 0);
        for field in &self.fields {
            text.separate("\n    ");
            field.write(&mut text);
            text.separate(",");
        }
        text.separate("\n");
        text.close(recipe);
        text.separate("\n");
        text.finish()
    }
}

impl MergedField<'_> {
    /// Each inherited item is replaced at most once, so namesakes within one file all stay.
    fn add_last_items(&mut self) {
        let mut inherited: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (position, (name, _)) in self.items.iter().enumerate() {
            if let Some(name) = name {
                let namesakes = inherited.entry(name.clone()).or_default();
                namesakes.push_back(position);
            }
        }
        for item in self.last.children() {
            let name = name_of(item);
            let namesakes = name.as_ref().and_then(|name| inherited.get_mut(name));
            match namesakes.and_then(VecDeque::pop_front) {
                Some(position) => self.items[position] = (name, item),
                None => self.items.push((name, item)),
            }
        }
    }

    fn write(&self, text: &mut TextBuilder) {
        if added_bracket(&self.name).is_none() {
            return text.copy(self.last);
        }
        text.open(self.last, self.last.start());
        for &(_, item) in &self.items {
            text.separate("\n        ");
            text.copy(item);
            text.separate(",");
        }
        if !self.items.is_empty() {
            text.separate("\n    ");
        }
        text.close(self.last);
    }
}

/// An item's key in a map, the mask that it is `Named` after, or else its `name` field.
pub(crate) fn name_of(item: SyntaxNode) -> Option<String> {
    match (item.key(), item.name()) {
        (Some(key), _) => Some(key.into()),
        (None, Some("Named")) => item.only_item()?.string(),
        (None, _) => item.field("name")?.string(),
    }
}
