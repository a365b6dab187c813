//! Coarse versions of one terrain, for pictures.

use orogen_bake::sketch::{Request, Sketch, sketch};
use orogen_recipe::Recipe;
use orogen_work::{Cancel, Forgetful, Host};
use rayon::prelude::*;

use crate::cache::Cache;
use crate::error::Error;
use crate::event::Observer;
use crate::host::FolderHost;
use crate::input_store::InputStore;
use crate::project::Folders;
use crate::{load, selection};

/// The terrain's name, and a sketch of it for each of `seeds`, or for its own if there are none.
pub fn sketches(
    folders: &Folders,
    terrain: &str,
    seeds: &[u64],
    request: &Request,
    observer: &dyn Observer,
) -> Result<(String, Vec<Sketch>), Error> {
    let is_cancelled = || observer.is_cancelled();
    let cancel = Cancel::when(&is_cancelled);
    let (project, file) = selection::one(folders, terrain)?;
    let parsed = load::parse(&project, &file)?;
    // With its inputs reserved, all the sketches share one decoding.
    let store = InputStore::default();
    let inputs = parsed.input_paths(&file);
    let _reservations: Vec<_> = inputs.iter().map(|path| store.reserve(path)).collect();
    let loaded = parsed.load(&file, &store, cancel)?;

    let draw = |recipe: &Recipe, host: &dyn Host| {
        sketch(recipe, &loaded.inputs, request, host)
            .map_err(|failure| load::locate(&loaded.source, failure))
    };
    let drawn = if seeds.is_empty() {
        let cache = Cache::new(&project.cache);
        let host = FolderHost::new(&file.name, &cache, observer, cancel);
        let drawn = draw(&loaded.recipe, &host)?;
        cache.prune(cancel);
        vec![drawn]
    } else {
        let draw_seed = |&seed: &u64| {
            let recipe = Recipe::clone(&loaded.recipe).with_seed(seed);
            // Seeds that are only tried out would crowd real results out of the cache.
            draw(&recipe, &Forgetful(cancel))
        };
        seeds.par_iter().map(draw_seed).collect::<Result<_, _>>()?
    };
    Ok((file.name, drawn))
}
