//! The names of pads and checks, what roads are made of, and the layers that shape no ground. They
//! are no part of a recipe's hashes, so that changing one is no edit of the ground, but the outputs
//! must follow them.

use orogen_recipe::Recipe;
use orogen_road::RoadLook;
use orogen_sculpt::layer::Layer;
use serde_json::{Value, json};

/// Each top-level field that has such names, with the list of them.
pub(super) fn listed_names(recipe: &Recipe) -> impl Iterator<Item = (&'static str, Value)> {
    let checks = recipe.checks().iter().map(|check| check.name().into());
    let mut fields = vec![("checks", checks.collect())];
    if let Recipe::Grid(grid) = recipe {
        fields.push(("shape", labels(&grid.shape)));
        fields.push(("layers", labels(&grid.layers)));
    }
    fields.retain(|(_, names)| !names.iter().all(Value::is_null));
    let as_json = |(field, names): (_, Vec<Value>)| (field, Value::from(names));
    fields.into_iter().map(as_json)
}

fn labels(layers: &[Layer]) -> Vec<Value> {
    let mut labels = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        match layer {
            Layer::Flatten(pad) => labels.push(pad.name().into()),
            Layer::Road(road) if road.look() != RoadLook::default() => {
                labels.push(json!([index, road.look()]));
            }
            _ if !layer.shapes_ground() => labels.push(json!([index, layer])),
            _ => {}
        }
    }
    labels
}
