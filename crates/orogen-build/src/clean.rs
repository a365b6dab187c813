//! Removal of what was built.

use std::collections::HashSet;

use orogen_recipe::Diagnostic;

use crate::manifest::{Found, Home, built_terrains};
use crate::session::{Fate, Session};
use crate::{Error, Event, Folders, Observer, Summary, farm, files, pipeline};

/// Removes the outputs of the named terrains, or of all the pipeline's. Other files in the asset folder stay.
pub fn clean(
    folders: &Folders,
    names: &[String],
    observer: &dyn Observer,
) -> Result<Summary, Error> {
    let session = Session::open(folders, observer)?;
    let project = &session.project;
    let recipes = pipeline::recipes(project)?;
    let lock = project
        .out
        .exists()
        .then(|| session.lock(&project.out))
        .transpose()?;
    let built = built_terrains(&project.out, |_| true);

    let mut known: Vec<&str> = recipes.iter().map(|recipe| &*recipe.name).collect();
    let removable = if names.is_empty() {
        orphans(&session, &known, &HashSet::new())
    } else {
        built.clone()
    };
    known.extend(removable.iter().map(String::as_str));
    let mut chosen = pipeline::select(project, &known, names)?;
    chosen.retain(|&name| built.iter().any(|built| built == name));
    let fates: Vec<Fate> = chosen
        .iter()
        .map(|terrain| remove(&session, terrain))
        .collect();
    if names.is_empty() && !recipes.is_empty() {
        farm::discard(project)?;
    }
    drop(lock);
    session.ledger.save();
    session.finish(&fates)
}

/// Removes the files that a terrain's manifest lists, and the manifest last. The caller holds the lock.
pub(crate) fn remove(session: &Session, terrain: &str) -> Fate {
    let home = Home::new(&session.project.out, terrain);
    if let Found::Whole(manifest) = home.manifest() {
        for name in manifest
            .files
            .into_iter()
            .map(|file| file.name)
            .chain([home.manifest_name()])
        {
            let path = home.folder.join(name);
            if let Err(error) = files::remove(&path) {
                return session.fail(
                    terrain,
                    vec![session.project.cannot("remove", &path, error)],
                );
            }
        }
        home.prune();
    }
    session.ledger.forget(terrain);
    session.observer.event(Event::Removed {
        terrain: terrain.into(),
    });
    Fate::Removed
}

/// The built terrains whose recipes have left this pipeline.
///
/// With a mistyped pipeline folder every terrain would look like one. So a terrain counts only if
/// the project pairs the two folders, or the ledger saw it in this pipeline, or there is no ledger
/// yet and the asset folder shares another terrain with the pipeline.
pub(crate) fn orphans(
    session: &Session,
    recipes: &[&str],
    spared: &HashSet<String>,
) -> Vec<String> {
    let project = &session.project;
    let has_recipe = |name: &str| recipes.binary_search(&name).is_ok();
    let unclaimed = built_terrains(&project.out, |name| {
        !has_recipe(name) && !spared.contains(name)
    });
    if unclaimed.is_empty() || project.is_paired {
        return unclaimed;
    }
    let (orphans, strangers): (Vec<String>, Vec<String>) = match session.ledger.terrains() {
        Some(known) => unclaimed
            .into_iter()
            .partition(|name| known.contains(&**name)),
        None if built_terrains(&project.out, has_recipe).is_empty() => (Vec::new(), unclaimed),
        None => (unclaimed, Vec::new()),
    };
    if let Some(first) = strangers.first() {
        let others = if strangers.len() > 1 {
            format!(" and {} more", strangers.len() - 1)
        } else {
            String::new()
        };
        let message = format!(
            "kept `{first}`{others} in `{}`, which this pipeline did not build",
            project.show(&project.out)
        );
        let help = "check `--pipeline`, or remove a terrain with `orogen clean NAME`";
        session.observer.event(Event::Diagnostic(
            Diagnostic::warning(message).with_help(help),
        ));
    }
    orphans
}
