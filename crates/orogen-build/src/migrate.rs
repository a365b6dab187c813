//! `orogen migrate`: rewriting what recipes can no longer say, and accepting the ground that an
//! upgrade moves. It changes no output, so any kind of build can follow it.

mod outdated;

use std::collections::BTreeSet;

use orogen_recipe::Diagnostic;

use crate::error::{Error, TerrainError};
use crate::event::{Event, Observer, Summary};
use crate::identity::identity;
use crate::load::ParsedRecipe;
use crate::lock::Lock;
use crate::manifest::{Consent, Manifest, ManifestState};
use crate::options::Options;
use crate::pipeline::{self, RecipeFile};
use crate::rewrite::rewrite;
use crate::session::{Outcome, Session};
use crate::staging::{Commit, Staging};
use crate::status::BuildStatus;
use crate::terrain_context::TerrainContext;
use crate::upgrade::Upgrade;
use crate::{load, recipe_text, selection};
use outdated::{Outdated, RecipeGroup};

/// Rewrites the recipes of the named terrains, or of all, and lets the next build move their ground.
///
/// Those that it changed count as stale. A second run changes nothing.
pub fn migrate(options: &Options, observer: &dyn Observer) -> Result<Summary, Error> {
    Session::run(options, observer, migrate_all)
}

fn migrate_all(session: &Session) -> Result<Vec<Outcome>, Error> {
    let project = &session.project;
    let recipes = pipeline::recipes(project)?;
    let chosen = selection::choose(project, &recipes, &session.options.names)?;
    let mut lock = None;
    if project.out.exists() {
        lock = Some(session.lock(&project.out, session.cancel)?);
    }
    let mut migrator = Migrator {
        session,
        lock: lock.as_ref(),
        chosen: chosen.iter().map(|file| &*file.name).collect(),
        outdated: Outdated::find(project, &recipes),
        rewritten: BTreeSet::new(),
    };
    let mut outcomes = Vec::new();
    for file in chosen {
        let terrain = TerrainContext::new(session, &file.name);
        outcomes.push(terrain.conclude(migrator.migrate(&terrain, file)));
    }
    outcomes.retain(|&outcome| outcome != Outcome::Fresh);
    Ok(outcomes)
}

/// The error that says how a built terrain's ground would move, if its recipe needs migrating.
///
/// It changes nothing. Whatever else is wrong with the recipe is reported once it is migrated.
pub(crate) fn forecast(terrain: &TerrainContext, file: &RecipeFile) -> Option<Diagnostic> {
    let session = terrain.session;
    let old = recipe_text::read(&session.project, file).ok();
    let old = old.filter(|old| old.source().needs_migration())?;
    let manifest = manifest_of_other_build(terrain)?;
    let new = orogen_recipe::migrate(&old).ok()?.document;
    let parsed = ParsedRecipe::new(new.source().clone()).ok()?;
    let loaded = parsed
        .load(file, &session.shared.inputs, terrain.cancel())
        .ok()?;
    let upgrade = Upgrade::new(&terrain.folder, &manifest, &loaded);
    let movement = upgrade.movement(&terrain.evaluation()).ok()??;
    Some(old.source().locate(&upgrade.problem(movement)))
}

struct Migrator<'a> {
    session: &'a Session<'a>,
    /// That of the asset folder, if there is one.
    lock: Option<&'a Lock<'a>>,
    chosen: BTreeSet<&'a str>,
    outdated: Outdated<'a>,
    rewritten: BTreeSet<&'a str>,
}

impl<'a> Migrator<'a> {
    /// A terrain that needed nothing is `Fresh`.
    fn migrate(
        &mut self,
        terrain: &TerrainContext,
        file: &RecipeFile,
    ) -> Result<Outcome, TerrainError> {
        terrain.cancel().check()?;
        if let Some(group) = self.outdated.group_of(file)? {
            self.rewrite(&group)?;
            self.outdated.remove(&group);
            self.rewritten.extend(group.terrains);
        }
        load::parse(&self.session.project, file)?;
        let is_accepted = self.accept(terrain, file)?;
        if is_accepted || self.rewritten.contains(terrain.name) {
            return Ok(Outcome::Stale);
        }
        Ok(Outcome::Fresh)
    }

    fn rewrite(&self, group: &RecipeGroup) -> Result<(), TerrainError> {
        // First, so that a command that is killed midway lets no ground move.
        for name in &group.terrains {
            let terrain = TerrainContext::new(self.session, name);
            self.note(&terrain, Consent::Awaited)?;
        }
        let project = &self.session.project;
        rewrite(&group.rewrites)
            .map_err(|error| project.cannot("change", &error.path, error.cause))?;
        for note in &group.notes {
            self.session.observer.event(Event::Migrated {
                file: note.file.clone(),
                line: note.line,
                message: note.message.clone(),
            });
        }
        for name in group.terrains.difference(&self.chosen) {
            let message =
                format!("the recipe of `{name}` was rewritten too, since it shares a file");
            let help = format!("accept its new ground with `orogen migrate {name}`");
            let warning = Diagnostic::warning(message).with_help(help);
            TerrainContext::new(self.session, name).report([warning]);
        }
        Ok(())
    }

    /// Returns whether there was any movement to accept.
    fn accept(&self, terrain: &TerrainContext, file: &RecipeFile) -> Result<bool, TerrainError> {
        if manifest_of_other_build(terrain).is_none() {
            return Ok(false);
        }
        let status = BuildStatus::read(terrain, file)?;
        let Some(upgrade) = status.upgrade(terrain) else {
            return Ok(false);
        };
        let measured = upgrade.movement(&terrain.evaluation());
        let explain = |failure| load::locate(&status.loaded.source, failure);
        let Some(movement) = measured.map_err(explain)? else {
            return Ok(false);
        };
        self.note(terrain, Consent::Given(identity().into()))?;
        terrain.announce(Event::Accepted {
            terrain: terrain.name.into(),
            movement,
        });
        Ok(true)
    }

    /// It goes in the manifest, so that it outlives the cache and reaches a farm's machines.
    fn note(&self, terrain: &TerrainContext, consent: Consent) -> Result<(), Diagnostic> {
        let (Some(lock), Some(mut manifest)) = (self.lock, manifest_of_other_build(terrain)) else {
            return Ok(());
        };
        manifest.consent = Some(consent);
        let commit = Commit {
            manifest: Some(&manifest),
            written: &[],
            removed: &[],
        };
        let folder = &terrain.folder;
        let write = || {
            folder.check_links()?;
            Staging::new(lock, terrain.cancel())?.commit(folder, &commit)
        };
        write().map_err(|error| self.session.project.cannot("write to", &folder.path, error))
    }
}

fn manifest_of_other_build(terrain: &TerrainContext) -> Option<Box<Manifest>> {
    match terrain.folder.manifest() {
        ManifestState::Whole(manifest) if manifest.is_from_other_build() => Some(manifest),
        _ => None,
    }
}
