//! Removal of what was built.

use crate::error::Error;
use crate::event::{Observer, Summary};
use crate::options::Options;
use crate::orphans::orphans;
use crate::pipeline::{self, RecipeFile};
use crate::project::Folders;
use crate::session::{Outcome, Session};
use crate::terrain_context::TerrainContext;
use crate::terrain_folder::{Provenance, built_terrains};
use crate::{farm, removal, selection};

/// Removes the outputs of the named terrains, or of all the pipeline's.
/// Other files in the asset folder stay.
pub fn clean(
    folders: &Folders,
    names: &[String],
    observer: &dyn Observer,
) -> Result<Summary, Error> {
    let options = Options {
        folders: folders.clone(),
        names: names.to_vec(),
        ..Options::default()
    };
    Session::run(&options, observer, remove_all)
}

fn remove_all(session: &Session) -> Result<Vec<Outcome>, Error> {
    let project = &session.project;
    let recipes = pipeline::recipes(project)?;
    let mut lock = None;
    if project.out.exists() {
        lock = Some(session.lock(&project.out, session.cancel)?);
    }
    let chosen = choose_built(session, &recipes)?;

    let mut outcomes = Vec::new();
    if let Some(lock) = &lock {
        for name in &chosen {
            outcomes.push(removal::remove(&TerrainContext::new(session, name), lock));
        }
        if session.options.names.is_empty() && !recipes.is_empty() {
            farm::discard_shards(session)?;
        }
    }
    session.save();
    Ok(outcomes)
}

/// A terrain that another pipeline built is chosen only by name, and a copy only by its own name.
fn choose_built(session: &Session, recipes: &[RecipeFile]) -> Result<Vec<String>, Error> {
    let words = &session.options.names;
    let built = built_terrains(&session.project.out, |_| true);
    let mut others = Vec::new();
    if words.is_empty() {
        others = orphans(session, recipes);
    } else {
        for terrain in &built {
            let is_copy = matches!(terrain.provenance, Provenance::CopyOf(_));
            if !is_copy || words.contains(&terrain.name) {
                others.push(terrain.name.clone());
            }
        }
    }
    let mut known = pipeline::names(recipes);
    known.extend(others.iter().map(String::as_str));
    let chosen = selection::select(&session.project, &known, words)?;
    let names = built.into_iter().map(|terrain| terrain.name);
    Ok(names
        .filter(|name| chosen.contains(name.as_str()))
        .collect())
}
