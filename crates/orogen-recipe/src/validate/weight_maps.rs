//! Validation of the materials' names that become the names of files.

use orogen_export::weights::{WeightMap, safe_name};
use orogen_validate::{Place, Validator};

use crate::limits::MATERIALS;
use crate::schema::Grid;

/// The most bytes of a material's name in a file's.
const LONGEST_NAME: usize = 64;

pub(super) fn validate_file_names(validator: &mut Validator, grid: &Grid) {
    if !grid.output.weight_maps.contains(&WeightMap::Unreal) {
        return;
    }
    let materials = &grid.materials[..grid.materials.len().min(MATERIALS)];
    for (index, material) in materials.iter().enumerate() {
        let at = Place::root().field("materials").item(index).field("name");
        let name = folded(&material.name);
        validator.require(
            (1..=LONGEST_NAME).contains(&name.len()),
            &at,
            "this name does not fit in the name of Unreal's weight map",
            format!("write a name of 1 to {LONGEST_NAME} bytes"),
        );
        validator.require(
            !ends_like_a_tile(&name),
            &at,
            "Unreal would take this material's weight map for a tile",
            "write a name that does not end like `x0_y0`",
        );
        let clash = materials[..index]
            .iter()
            .find(|other| other.name != material.name && folded(&other.name) == name);
        if let Some(other) = clash {
            let message = format!("this material and {:?} would share a file", other.name);
            let help = "write names that differ in more than case and punctuation";
            validator.report(at.error(message, help));
        }
    }
}

/// A name as Windows and macOS compare it.
fn folded(material: &str) -> String {
    safe_name(material).to_lowercase()
}

fn ends_like_a_tile(name: &str) -> bool {
    let mut words = name.rsplit('_');
    let mut is_numbered = |axis: char| {
        let number = words.next().and_then(|word| word.strip_prefix(axis));
        number.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    is_numbered('y') && is_numbered('x')
}
