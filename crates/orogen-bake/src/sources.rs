//! What a terrain was built from.

use std::collections::BTreeMap;

use orogen_recipe::Recipe;
use orogen_validate::{PathSegment, Place};
use orogen_work::Fingerprint;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::inputs::Inputs;

/// Raise it when a recipe that means the same gets other hashes, as when a layer gains a field.
const FORMAT: u32 = 1;

/// It has this format's hashes, though its manifests do not say so.
const FIRST_OF_FORMAT: &str = "orogen 0.2.0";

/// The fields whose edits are meant to move ground. A named mask may as well be a material's.
const GROUND_FIELDS: &[&str] = &[
    "base",
    "control",
    "curve",
    "displace",
    "erosion",
    "landscape",
    "layers",
    "levels",
    "pin_border",
    "points",
    "scheme",
    "seed",
    "segments",
    "shape",
    "size",
    "stop",
    "water",
];

/// Everything that a terrain depends on, hashed part by part.
///
/// The comparison that finds a terrain stale also names the parts that differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sources {
    #[serde(default)]
    format: u32,
    /// Each top-level field of the recipe, with its defaults filled in.
    fields: BTreeMap<String, String>,
    /// Each input file, by its path from the recipe.
    inputs: BTreeMap<String, String>,
}

/// A part of [`Sources`] that differs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change<'a> {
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
            fields: fields.map(|(name, value)| (name, hash(&value))).collect(),
            inputs: inputs.hashes().clone(),
        }
    }

    /// Whether the ground of `recipe` has surely been edited since `generator` recorded these.
    ///
    /// Hashes of another format differ without an edit, except those of plain values.
    pub fn has_other_ground(&self, generator: &str, recipe: &Recipe, inputs: &Inputs) -> bool {
        let is_same_format = self.format == FORMAT || generator == FIRST_OF_FORMAT;
        let fields = fields(recipe);
        let is_edited = |&name: &&str| {
            let new = fields.get(name).unwrap_or(&Value::Null);
            let Some(old) = self.fields.get(name) else {
                return false;
            };
            let was_unset = [Value::Null, Value::Array(Vec::new())]
                .iter()
                .any(|none| hash(none) == *old);
            (is_same_format || was_unset || is_plain(new)) && !is_at_most_frozen(new, old)
        };
        GROUND_FIELDS.iter().any(is_edited)
            || is_same_format && self.has_other_input(recipe, inputs)
    }

    fn has_other_input(&self, recipe: &Recipe, inputs: &Inputs) -> bool {
        let is_ground = |place: &Place| match place.segments().first() {
            Some(PathSegment::Key(field)) => GROUND_FIELDS.contains(&&**field),
            _ => false,
        };
        let mut others = recipe.inputs();
        others.retain(|input| !is_ground(&input.place));
        let mut changed = differing(inputs.hashes(), &self.inputs);
        changed.any(|path| {
            self.inputs.contains_key(path) && others.iter().all(|other| other.path != path)
        })
    }

    /// The parts that differ from `old`. An input that is gone counts only if no field changed, as
    /// when a sheet is removed.
    pub fn changes<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = Change<'a>> {
        let mut changes = Vec::new();
        changes.extend(differing(&self.fields, &old.fields).map(Change::Field));
        let is_unset = |field: &&String| !self.fields.contains_key(*field);
        let unset = old.fields.keys().filter(is_unset);
        changes.extend(unset.map(|field| Change::Field(field)));
        if changes.is_empty() {
            let is_gone = |path: &&String| !self.inputs.contains_key(*path);
            let gone = old.inputs.keys().filter(is_gone);
            changes.extend(gone.map(|path| Change::Input(path)));
        }
        changes.extend(differing(&self.inputs, &old.inputs).map(Change::Input));
        changes.into_iter()
    }
}

/// The top-level fields, with their defaults filled in.
fn fields(recipe: &Recipe) -> Map<String, Value> {
    let json = serde_json::to_value(recipe).expect("recipe values have no maps with odd keys");
    // The one member is the kind of terrain, such as `Grid`.
    let mut kinds = members(json).into_values();
    kinds.next().map(members).unwrap_or_default()
}

fn members(value: Value) -> Map<String, Value> {
    match value {
        Value::Object(members) => members,
        _ => Map::new(),
    }
}

/// Whether it holds no struct, to which a release could have added a field.
fn is_plain(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(is_plain),
        Value::Object(variant) => {
            let is_plain_content = |content: &Value| !content.is_object() && is_plain(content);
            variant.len() == 1 && variant.values().all(is_plain_content)
        }
        _ => true,
    }
}

/// Whether it has the `old` hash, but for the layers that `orogen freeze` has put at its end.
fn is_at_most_frozen(value: &Value, old: &str) -> bool {
    let mut value = value.clone();
    while hash(&value) != old {
        let last = value.as_array_mut().and_then(Vec::pop);
        if last.is_none_or(|layer| layer.get("Keep").is_none()) {
            return false;
        }
    }
    true
}

fn hash(value: &Value) -> String {
    Fingerprint::default()
        .with_bytes(value.to_string().as_bytes())
        .finish()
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
