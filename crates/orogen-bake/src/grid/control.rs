//! The control grid of each source.

use orogen_core::{Heights, Window};
use orogen_displace::{Random, unit};
use orogen_recipe::{Control, Grid, Place, Problem};

use crate::Inputs;

pub(super) fn heights(recipe: &Grid, inputs: &Inputs) -> Result<Heights, Problem> {
    Ok(match &recipe.control {
        Control::Heights(rows) => Heights::from_rows(rows),
        &Control::Random { points, range: (low, high) } => {
            let random = Random::new(recipe.seed, "control");
            let mut heights = Heights::filled(Window::whole(points.into()), low);
            for (row, values) in (0..).zip(heights.values_mut().chunks_mut(points.0 as usize)) {
                random
                    .for_each(row, 0, values, |height, word| *height += (high - low) * unit(word));
            }
            heights
        }
        Control::File(file) => {
            let place = Place::root().field("control").field("path");
            inputs.decode(&file.path, &place, |bytes| orogen_import::heights::read(file, bytes))?
        }
    })
}
