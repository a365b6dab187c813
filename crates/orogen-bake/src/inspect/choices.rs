//! Reading a file that may need a `channel` or a `layer`.

use orogen_import::Fault;
use orogen_import::heights::{Choice, HeightFile, Raster};

/// The values that a file most likely means. If it needs a choice, they are those of the first of
/// the choices that come with them.
pub(super) fn likeliest(
    file: &HeightFile,
    decode: impl Fn(&HeightFile) -> Result<Raster, Fault>,
    list_choices: impl FnOnce() -> Vec<Choice>,
) -> Result<(Raster, Option<Vec<Choice>>), Fault> {
    let plain = decode(file);
    if plain.as_ref().is_ok_and(has_relief) {
        return Ok((plain?, None));
    }
    let choices = list_choices();
    let is_better = |choice: &&Choice| plain.is_err() || choice.range[0] < choice.range[1];
    let Some(first) = choices.first().filter(is_better) else {
        return Ok((plain?, None));
    };
    let chosen = HeightFile {
        channel: first.channel,
        band: first.band,
        layer: first.layer.clone(),
        ..file.clone()
    };
    Ok((decode(&chosen)?, Some(choices)))
}

fn has_relief(raster: &Raster) -> bool {
    let mut known = raster
        .values
        .values()
        .iter()
        .filter(|value| !value.is_nan());
    let first = known.next();
    known.any(|value| Some(value) != first)
}
