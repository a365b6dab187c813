//! Coarse versions of one terrain, for pictures.

use orogen_bake::sketch::{Sketch, sketch};
use orogen_bake::{Cancel, Host, Unattended};
use rayon::prelude::*;

use crate::cache::FolderCache;
use crate::survey::load_one;
use crate::{Error, Folders, Observer};

/// The terrain's name, and a sketch of it for each of `seeds`, or for its own if there are none.
pub fn sketches(
    folders: &Folders,
    terrain: &str,
    seeds: &[u64],
    cells: u32,
    observer: &dyn Observer,
) -> Result<(String, Vec<Sketch>), Error> {
    let (project, file, loaded) = load_one(folders, terrain)?;
    let is_cancelled = || observer.is_cancelled();
    let cache = FolderCache {
        folder: &project.cache,
        cancel: Cancel::when(&is_cancelled),
        is_forced: false,
    };
    let draw = |recipe, cache: &dyn Host| {
        sketch(&recipe, &loaded.inputs, cells, cache).map_err(|failure| loaded.error(failure))
    };
    let drawn = match seeds {
        [] => vec![draw(loaded.recipe.clone(), &cache)?],
        _ => seeds
            .par_iter()
            .map(|&seed| draw(loaded.recipe.clone().with_seed(seed), &Unattended))
            .collect::<Result<_, _>>()?,
    };
    Ok((file.name, drawn))
}
