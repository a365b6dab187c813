//! What a terrain was built from.

mod ground_edit;
mod names;

use std::collections::BTreeMap;

use orogen_recipe::Recipe;
use orogen_sculpt::layer::Layer;
use orogen_work::Fingerprint;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::inputs::Inputs;

/// Raise it when a recipe that means the same gets other hashes, as when a layer gains a field.
const FORMAT: u32 = 1;

/// Everything that a terrain depends on, hashed part by part.
///
/// The comparison that finds a terrain stale also names the parts that differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sources {
    #[serde(default)]
    format: u32,
    /// Each top-level field of the recipe, with its defaults filled in.
    fields: BTreeMap<String, String>,
    /// For each such field that has any, the names in it that only the manifest shows.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    names: BTreeMap<String, String>,
    /// Each input file, by its path from the recipe.
    inputs: BTreeMap<String, String>,
}

/// A part of [`Sources`] that differs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SourceChange<'a> {
    /// A field of the recipe.
    Field(&'a str),
    /// The contents of an input file.
    Input(&'a str),
}

impl Sources {
    /// Hashes a recipe and its inputs.
    pub fn new(recipe: &Recipe, inputs: &Inputs) -> Self {
        let fields = fields(recipe).into_iter();
        Self {
            format: FORMAT,
            fields: fields
                .map(|(name, value)| (name, hash(&value.to_string())))
                .collect(),
            names: names::listed_names(recipe)
                .map(|(field, names)| (field.to_owned(), hash(&names.to_string())))
                .collect(),
            inputs: inputs.hashes().clone(),
        }
    }

    /// The parts that differ from `old`. An input that is gone counts only if no field changed, as
    /// when a sheet is removed.
    pub fn changes<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = SourceChange<'a>> {
        let mut changes = Vec::new();
        changes.extend(differing(&self.fields, &old.fields).map(SourceChange::Field));
        let is_unset = |field: &&String| !self.fields.contains_key(*field);
        let unset = old.fields.keys().filter(is_unset);
        changes.extend(unset.map(|field| SourceChange::Field(field)));
        for field in differing(&self.names, &old.names).chain(differing(&old.names, &self.names)) {
            if !changes.contains(&SourceChange::Field(field)) {
                changes.push(SourceChange::Field(field));
            }
        }
        if changes.is_empty() {
            let is_gone = |path: &&String| !self.inputs.contains_key(*path);
            let gone = old.inputs.keys().filter(is_gone);
            changes.extend(gone.map(|path| SourceChange::Input(path)));
        }
        changes.extend(differing(&self.inputs, &old.inputs).map(SourceChange::Input));
        changes.into_iter()
    }
}

/// The top-level fields, with their defaults filled in. Layers that shape no ground are left to
/// [`names`].
fn fields(recipe: &Recipe) -> Map<String, Value> {
    let json = serde_json::to_value(recipe).expect("recipe values have no maps with odd keys");
    // The one member is the kind of terrain, such as `Grid`.
    let mut kinds = members(json).into_values();
    let mut fields = kinds.next().map(members).unwrap_or_default();
    if let (Recipe::Grid(grid), Some(Value::Array(layers))) = (recipe, fields.get_mut("layers")) {
        let mut shapes_ground = grid.layers.iter().map(Layer::shapes_ground);
        layers.retain(|_| shapes_ground.next() == Some(true));
    }
    fields
}

fn members(value: Value) -> Map<String, Value> {
    match value {
        Value::Object(members) => members,
        _ => Map::new(),
    }
}

fn hash(json: &str) -> String {
    Fingerprint::default().with_bytes(json.as_bytes()).finish()
}

fn differing<'a>(
    new: &'a BTreeMap<String, String>,
    old: &'a BTreeMap<String, String>,
) -> impl Iterator<Item = &'a str> {
    let changed = new
        .iter()
        .filter(move |&(name, hash)| old.get(name) != Some(hash));
    changed.map(|(name, _)| name.as_str())
}
