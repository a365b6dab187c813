//! Hashes of what outputs depend on.

use std::collections::BTreeMap;

use orogen_core::Heights;
use orogen_export::GENERATOR;
use orogen_recipe::Recipe;
use serde::{Deserialize, Serialize};

use crate::Inputs;

/// A hash under construction. Values go in by meaning, so their spelling in a recipe cannot matter.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fingerprint(blake3::Hasher);

impl Fingerprint {
    /// The start of every job's fingerprint.
    pub(crate) fn generator() -> Self {
        Self::default().with(&GENERATOR)
    }

    pub(crate) fn with(self, value: &impl Serialize) -> Self {
        self.with_bytes(
            &serde_json::to_vec(value).expect("recipe values have no maps with odd keys"),
        )
    }

    pub(crate) fn with_heights(self, heights: &Heights) -> Self {
        let window = heights.window();
        self.with(&[window.start.to_array(), window.end.to_array()])
            .with_bytes(bytemuck::cast_slice(heights.values()))
    }

    pub(crate) fn with_bytes(mut self, bytes: &[u8]) -> Self {
        self.0
            .update(&(bytes.len() as u64).to_le_bytes())
            .update(bytes);
        self
    }

    /// 128 bits, in hexadecimal.
    pub(crate) fn finish(&self) -> String {
        self.0.finalize().to_hex()[..32].to_owned()
    }
}

/// Everything that a terrain depends on, hashed part by part.
///
/// The comparison that finds a terrain stale also names the parts that differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sources {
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
        let value = serde_json::to_value(recipe).expect("recipe values have no maps with odd keys");
        let variant = value.as_object().into_iter().flatten();
        let fields = variant
            .filter_map(|(_, fields)| fields.as_object())
            .flatten();
        let hash = |(name, value): (&String, _)| {
            (name.clone(), Fingerprint::default().with(value).finish())
        };
        Self {
            fields: fields.map(hash).collect(),
            inputs: inputs.hashes().clone(),
        }
    }

    /// The parts that differ from `old`. A part that is gone always comes with a field that changed.
    pub fn changes<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = Change<'a>> {
        let differing = |new: &'a BTreeMap<String, String>, old: &'a BTreeMap<String, String>| {
            new.iter()
                .filter(move |&(name, hash)| old.get(name) != Some(hash))
                .map(|(name, _)| name.as_str())
        };
        let fields = differing(&self.fields, &old.fields).map(Change::Field);
        fields.chain(differing(&self.inputs, &old.inputs).map(Change::Input))
    }
}
