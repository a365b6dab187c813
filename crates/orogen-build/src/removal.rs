//! Which terrains have lost their recipes, and the removal of a terrain's outputs.

use orogen_recipe::Diagnostic;

use crate::error::TerrainError;
use crate::event::Event;
use crate::files;
use crate::lock::Lock;
use crate::pipeline::{self, RecipeFile};
use crate::session::{Outcome, Session};
use crate::terrain::Terrain;
use crate::terrain_folder::built_terrains;

/// Removes the files that a terrain's manifest lists, and the manifest last.
pub(crate) fn remove(terrain: &Terrain, _held: &Lock) -> Outcome {
    let result = terrain.change_files(|| remove_files(terrain));
    terrain.conclude(result.unwrap_or(Err(TerrainError::Cancelled)))
}

fn remove_files(terrain: &Terrain) -> Result<Outcome, TerrainError> {
    let session = terrain.session;
    if let Some(names) = terrain.folder.own_files() {
        for name in names {
            let path = terrain.folder.path.join(name);
            files::remove(&path).map_err(|error| session.project.cannot("remove", &path, error))?;
        }
        terrain.folder.remove_if_empty();
    }
    session.ledger.forget(terrain.name);
    terrain.announce(Event::Removed {
        terrain: terrain.name.into(),
    });
    Ok(Outcome::Removed)
}

/// The built terrains whose recipes have left this pipeline.
///
/// With a mistyped pipeline folder every terrain would look like one. So a terrain counts only if
/// the project pairs the two folders, or the ledger saw it in this pipeline, or there is no ledger
/// yet and the asset folder shares another terrain with the pipeline.
pub(crate) fn orphans(session: &Session, recipes: &[RecipeFile]) -> Vec<String> {
    let project = &session.project;
    let names = pipeline::names(recipes);
    let has_recipe = |name: &str| names.binary_search(&name).is_ok();
    let is_candidate = |name: &str| !has_recipe(name) && !session.claims.on(name).is_withdrawn();
    let candidates = built_terrains(&project.out, is_candidate);
    if candidates.is_empty() || project.is_paired {
        return candidates;
    }

    let seen = session.ledger.terrains();
    let is_shared = seen.is_none() && !built_terrains(&project.out, has_recipe).is_empty();
    let is_ours = |name: &String| match &seen {
        Some(seen) => seen.contains(name.as_str()),
        None => is_shared,
    };
    let (orphans, strangers): (Vec<_>, Vec<_>) = candidates.into_iter().partition(is_ours);
    warn_of_strangers(session, &strangers);
    orphans
}

fn warn_of_strangers(session: &Session, strangers: &[String]) {
    let kept = match strangers {
        [] => return,
        [only] => format!("`{only}`"),
        [first, others @ ..] => format!("`{first}` and {} more", others.len()),
    };
    let out = session.project.show(&session.project.out);
    let message = format!("kept {kept} in `{out}`, which this pipeline did not build");
    let help = "check `--pipeline`, or remove a terrain with `orogen clean NAME`";
    let warning = Diagnostic::warning(message).with_help(help);
    session.observer.event(Event::Diagnostic(warning));
}
