//! Whether a recipe's ground was edited, told by the hashes that another release recorded.
//!
//! In doubt it was not, so that an upgrade asks before it moves the ground.

use orogen_recipe::Recipe;
use orogen_validate::{PathSegment, Place};
use serde_json::Value;

use super::{FORMAT, Sources, differing, fields, hash};
use crate::inputs::{Inputs, is_texture};

/// It has the hashes of `FORMAT`, though its manifests do not say so.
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

/// The fields of a layer whose files shape no ground.
const LOOK_FIELDS: &[&str] = &["masonry", "surface"];

impl Sources {
    /// Whether the ground of `recipe` has surely been edited since `generator` recorded these.
    pub fn has_other_ground(&self, generator: &str, recipe: &Recipe, inputs: &Inputs) -> bool {
        let is_same_format = self.format == FORMAT || generator == FIRST_OF_FORMAT;
        if is_same_format && self.has_other_input(recipe, inputs) {
            return true;
        }
        let fields = fields(recipe);
        GROUND_FIELDS.iter().any(|&name| {
            let Some(old) = self.fields.get(name) else {
                return false;
            };
            let new = fields.get(name).unwrap_or(&Value::Null);
            let was_unset = ["null", "[]"].map(hash).contains(old);
            let is_comparable = is_same_format || was_unset || is_plain(new);
            is_comparable && !is_at_most_frozen(new.clone(), old)
        })
    }

    fn has_other_input(&self, recipe: &Recipe, inputs: &Inputs) -> bool {
        let mut others = recipe.inputs();
        others.retain(|input| !is_in_ground_field(&input.place) || is_texture(input));
        let mut others: Vec<String> = others.iter().map(|other| other.path.into()).collect();
        if let Recipe::Grid(grid) = recipe {
            others.extend(
                grid.models()
                    .into_iter()
                    .flat_map(|it| inputs.model_files(it)),
            );
        }
        let shapes_ground = |path: &str| others.iter().all(|other| other != path);
        let mut changed = differing(inputs.hashes(), &self.inputs);
        changed.any(|path| self.inputs.contains_key(path) && shapes_ground(path))
    }
}

fn is_in_ground_field(place: &Place) -> bool {
    match place.segments() {
        [_, _, PathSegment::Key(field), ..] if LOOK_FIELDS.contains(&&**field) => false,
        [PathSegment::Key(field), ..] => GROUND_FIELDS.contains(&&**field),
        _ => false,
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
fn is_at_most_frozen(mut value: Value, old: &str) -> bool {
    while hash(&value.to_string()) != old {
        let last = value.as_array_mut().and_then(Vec::pop);
        if last.is_none_or(|layer| layer.get("Keep").is_none()) {
            return false;
        }
    }
    true
}
