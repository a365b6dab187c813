//! Which built terrains have lost their recipes.

use orogen_recipe::Diagnostic;

use crate::event::Event;
use crate::pipeline::{self, RecipeFile};
use crate::session::Session;
use crate::terrain_folder::{BuiltTerrain, Provenance, built_terrains};

/// The built terrains whose recipes have left this pipeline. It warns of those that only look so.
pub(crate) fn orphans(session: &Session, recipes: &[RecipeFile]) -> Vec<String> {
    let names = pipeline::names(recipes);
    let has_recipe = |name: &str| names.binary_search(&name).is_ok();
    let is_candidate = |name: &str| !has_recipe(name) && !session.claims.on(name).is_withdrawn();
    let mut candidates = Vec::new();
    for built in built_terrains(&session.project.out, is_candidate) {
        match doubt(&built) {
            Some(doubt) => warn_of_doubt(session, &built.name, &doubt),
            None => candidates.push(built.name),
        }
    }
    of_this_pipeline(session, candidates, has_recipe)
}

/// Why a folder may not be the one that Orogen built, as a clause that follows its name.
fn doubt(built: &BuiltTerrain) -> Option<String> {
    match &built.provenance {
        Provenance::Here => None,
        Provenance::CopyOf(original) => Some(format!("which is a copy of `{original}`")),
        Provenance::Unknown => {
            Some("which has no recipe, and whose manifest is damaged or names no terrain".into())
        }
    }
}

fn warn_of_doubt(session: &Session, name: &str, doubt: &str) {
    let folder = session.project.show(&session.project.out.join(name));
    let help = format!("move it out of the asset folder, or remove it with `orogen clean {name}`");
    let warning = Diagnostic::warning(format!("kept `{folder}`, {doubt}")).with_help(help);
    session.observer.event(Event::Diagnostic(warning));
}

/// With a mistyped pipeline folder every terrain would look like an orphan. So one counts only if
/// the project pairs the two folders, or the stat cache saw it in this pipeline, or there is no stat
/// cache yet and the asset folder shares another terrain with the pipeline.
fn of_this_pipeline(
    session: &Session,
    candidates: Vec<String>,
    has_recipe: impl Fn(&str) -> bool,
) -> Vec<String> {
    let project = &session.project;
    if candidates.is_empty() || project.is_paired {
        return candidates;
    }

    let seen = session.stat_cache.terrains();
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
