//! Compares two recipes. It writes to the cache and nowhere else.

use orogen_bake::diff::{self, Diff, Heat, Version};
use orogen_bake::sketch::{Request, Sketch, sketch};
use orogen_recipe::{Recipe, Region};
use orogen_work::{Cancel, Evaluation};

use crate::cache;
use crate::error::{Error, TerrainError};
use crate::event::Observer;
use crate::input_store::InputStore;
use crate::load::{self, LoadedRecipe};
use crate::progress;
use crate::project::{Folders, Project};
use crate::selection;

/// The figures of a comparison, and what its picture shows.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The figures.
    pub diff: Diff,
    /// Where the ground moved.
    pub heat: Heat,
    /// The old version and the new, if they were asked for.
    pub sketches: Option<[Sketch; 2]>,
}

/// Compares two terrains, each named or given by its path. With `sketch_cells`, it also sketches
/// both with about so many cells a side.
pub fn diff(
    folders: &Folders,
    old: &str,
    new: &str,
    sketch_cells: Option<u32>,
    observer: &dyn Observer,
) -> Result<Comparison, Error> {
    let is_cancelled = || observer.is_cancelled();
    let cancel = Cancel::when(&is_cancelled);
    let (_, old_file) = selection::one(folders, old)?;
    let (project, new_file) = selection::one(folders, new)?;
    let old_parsed = load::parse(&project, &old_file)?;
    let new_parsed = load::parse(&project, &new_file)?;

    // With their inputs reserved, the two share each file that both name.
    let store = InputStore::default();
    let mut inputs = old_parsed.input_paths(&old_file);
    inputs.extend(new_parsed.input_paths(&new_file));
    let _reservations: Vec<_> = inputs.iter().map(|path| store.reserve(path)).collect();
    let old_loaded = old_parsed.load(&old_file, &store, cancel)?;
    let new_loaded = new_parsed.load(&new_file, &store, cancel)?;

    let versions = [&old_loaded, &new_loaded];
    let mut comparison = compare(&project, &new_file.name, versions, sketch_cells, observer)?;
    comparison.diff.old = old.into();
    comparison.diff.new = new.into();
    Ok(comparison)
}

/// Compares the old and the new version of a `terrain`. The report gives both that name.
pub(crate) fn compare(
    project: &Project,
    terrain: &str,
    [old, new]: [&LoadedRecipe; 2],
    sketch_cells: Option<u32>,
    observer: &dyn Observer,
) -> Result<Comparison, Error> {
    let is_cancelled = || observer.is_cancelled();
    let cancel = Cancel::when(&is_cancelled);
    let store = cache::store(project);
    let evaluation = progress::observed(terrain, &store, observer, cancel);

    let stem = terrain.rsplit('/').next().unwrap_or(terrain);
    let old_version = fit(stem, old, &evaluation)?;
    let new_version = fit(stem, new, &evaluation)?;
    let (mut diff, heat) = diff::compare(&old_version, &new_version, &evaluation)
        .map_err(|failure| load::locate(&new.source, failure))?;
    diff.old = terrain.into();
    diff.new = terrain.into();
    let sketches = match sketch_cells {
        Some(cells) => Some([
            draw(old, &diff, cells, &evaluation)?,
            draw(new, &diff, cells, &evaluation)?,
        ]),
        None => None,
    };
    store.prune(cancel);
    Ok(Comparison {
        diff,
        heat,
        sketches,
    })
}

fn fit<'a>(
    stem: &'a str,
    loaded: &'a LoadedRecipe,
    evaluation: &'a Evaluation<'a>,
) -> Result<Version<'a>, TerrainError> {
    Version::new(stem, &loaded.recipe, &loaded.inputs, evaluation)
        .map_err(|failure| load::locate(&loaded.source, failure))
}

/// Of a grid, only the compared ground is drawn, so that the panels show the same place.
fn draw(
    loaded: &LoadedRecipe,
    diff: &Diff,
    cells: u32,
    evaluation: &Evaluation,
) -> Result<Sketch, TerrainError> {
    let mut recipe = Recipe::clone(&loaded.recipe);
    if diff.is_partial
        && let Recipe::Grid(grid) = &mut recipe
    {
        let [[west, north], [east, south]] = diff.compared;
        grid.region = Some(Region {
            from: (west, north),
            size: (east - west, south - north),
        });
    }
    sketch(&recipe, &loaded.inputs, &Request::map(cells), evaluation)
        .map_err(|failure| load::locate(&loaded.source, failure))
}
