//! A grid's solids, and what refers to them.

use orogen_mask::Context;
use orogen_sculpt::layer::Layer;
use orogen_solid::{Cave, Solid};
use orogen_validate::{Place, Validator, closest};

use crate::limits::SOLIDS;
use crate::schema::Grid;

pub(super) fn validate_solids(validator: &mut Validator, grid: &Grid, context: Context) {
    let list = Place::root().field("solids");
    validator.at_most(&list, grid.solids.len(), SOLIDS);
    let known = || grid.materials.iter().map(|material| &*material.name);
    validator.each(&list, &grid.solids, |validator, at, solid| {
        solid.validate(validator, at, context);
        for (field, name) in solid.material_names() {
            let help = match closest(name, known()) {
                Some(closest) => format!("did you mean `{closest}`?"),
                None => "name one of the recipe's `materials`".into(),
            };
            let message = format!("there is no material called `{name}`");
            validator.require(
                known().any(|it| it == name),
                &at.field(field),
                message,
                help,
            );
        }
    });
}

pub(super) fn validate_caves_of_placers(validator: &mut Validator, grid: &Grid) {
    let known = || caves(grid).filter_map(|cave| cave.name.as_deref());
    for (at, placer) in grid.placers() {
        let Some(name) = placer.cave.filter(|&name| known().all(|it| it != name)) else {
            continue;
        };
        let help = match closest(name, known()) {
            Some(closest) => format!("did you mean `{closest}`?"),
            None => "write the `name` of a `Cave` in `solids`".into(),
        };
        let message = format!("there is no cave called `{name}`");
        validator.report(at.field("cave").error(message, help));
    }
    if validator.is_clean() {
        validate_props_on_floors(validator, grid);
    }
}

fn validate_props_on_floors(validator: &mut Validator, grid: &Grid) {
    for (index, layer) in grid.layers.iter().enumerate() {
        let Layer::Prop(prop) = layer else { continue };
        let Some(name) = prop.placer().cave else {
            continue;
        };
        let named = caves(grid).filter(|cave| cave.name.as_deref() == Some(name));
        let misses: Option<Vec<_>> = named.map(|cave| cave.miss(prop.at.into())).collect();
        if let Some([nearest, ..]) = misses.as_deref() {
            let at = Place::root().field("layers").item(index).field("at");
            validator.report(at.error(
                format!("`{name}` has no floor here"),
                format!("move it towards ({:.1}, {:.1})", nearest.x, nearest.y),
            ));
        }
    }
}

fn caves(grid: &Grid) -> impl Iterator<Item = &Cave> {
    grid.solids.iter().filter_map(|solid| match solid {
        Solid::Cave(cave) => Some(cave),
        _ => None,
    })
}
