//! Coarse versions of one terrain, for pictures.

use orogen_bake::sketch::{Request, Sketch, sketch};
use orogen_recipe::Recipe;
use orogen_work::{Cancel, Evaluation, Store};
use rayon::prelude::*;

use crate::cache;
use crate::error::Error;
use crate::event::Observer;
use crate::input_store::InputStore;
use crate::progress;
use crate::project::Folders;
use crate::{load, selection};

/// The terrain's name, and a sketch of it for each of `seeds`, or else one for `seed` or its own.
pub fn sketches(
    folders: &Folders,
    terrain: &str,
    seed: Option<u64>,
    seeds: &[u64],
    request: &Request,
    observer: &dyn Observer,
) -> Result<(String, Vec<Sketch>), Error> {
    let is_cancelled = || observer.is_cancelled();
    let cancel = Cancel::when(&is_cancelled);
    let (project, file) = selection::one(folders, terrain)?;
    let parsed = load::parse(&project, &file)?.with_seed(seed);
    // With its inputs reserved, all the sketches share one decoding.
    let input_store = InputStore::default();
    let inputs = parsed.input_paths(&file);
    let _reservations: Vec<_> = inputs
        .iter()
        .map(|path| input_store.reserve(path))
        .collect();
    let loaded = parsed.load(&file, &input_store, cancel)?;

    let draw = |recipe: &Recipe, evaluation: &Evaluation| {
        sketch(recipe, &loaded.inputs, request, evaluation)
            .map_err(|failure| load::locate(&loaded.source, failure))
    };
    let drawn = if seeds.is_empty() {
        let store = cache::store(&project);
        let evaluation = progress::observed(&file.name, &store, observer, cancel);
        let drawn = draw(&loaded.recipe, &evaluation)?;
        store.prune(cancel);
        vec![drawn]
    } else {
        // Seeds that are only tried out would crowd real results out of the cache folder.
        let store = Store::default();
        let draw_seed = |&seed: &u64| {
            let recipe = Recipe::clone(&loaded.recipe).with_seed(seed);
            draw(&recipe, &Evaluation::new(&store, cancel))
        };
        seeds.par_iter().map(draw_seed).collect::<Result<_, _>>()?
    };
    Ok((file.name, drawn))
}
