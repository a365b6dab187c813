//! The models that need no file. Each is one module, which adds its variations to an assembly.

mod boulder;
mod broadleaf;
mod bush;
mod cactus;
mod canvas;
mod conifer;
mod crown;
mod fence;
mod house;
mod materials;
mod noise;
mod palm;
mod pebbles;
mod random;
mod skeleton;
mod spray;
mod stone;
mod tuft;

use orogen_core::Rect;

use crate::assembly::Assembly;
use crate::encoded::EncodedModel;
use crate::source::ModelSource;

/// The footprint of each variation.
type VariationFootprints = [Rect; 3];

/// Makes a model, unless it is a file.
pub fn built_in(source: &ModelSource) -> Option<EncodedModel> {
    let assemble: fn(&mut Assembly, VariationFootprints) = match source {
        ModelSource::Conifer => conifer::assemble,
        ModelSource::Broadleaf => broadleaf::assemble,
        ModelSource::Palm => palm::assemble,
        ModelSource::Bush => bush::assemble,
        ModelSource::Cactus => cactus::assemble,
        ModelSource::Tuft => tuft::assemble,
        ModelSource::Boulder => boulder::assemble,
        ModelSource::Pebbles => pebbles::assemble,
        ModelSource::House => house::assemble,
        ModelSource::Fence => fence::assemble,
        ModelSource::File(_) => return None,
    };
    let footprints = [
        source.footprint(0)?,
        source.footprint(1)?,
        source.footprint(2)?,
    ];
    let mut assembly = Assembly::default();
    assemble(&mut assembly, footprints);
    Some(assembly.finish())
}
