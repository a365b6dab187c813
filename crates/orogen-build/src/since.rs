//! Compares a project's terrains with those of a Git revision. It writes only to the cache.

use std::collections::BTreeMap;
use std::path::PathBuf;

use orogen_bake::Sources;
use orogen_bake::diff::Diff;
use orogen_recipe::Recipe;
use orogen_work::Cancel;

use crate::checkout::Checkout;
use crate::diff::{Comparison, compare};
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::input_store::InputStore;
use crate::pipeline::RecipeFile;
use crate::project::{Folders, Project};
use crate::{load, pipeline, selection};

/// What has become of a terrain since a revision.
#[derive(Clone, Debug)]
pub enum DiffOutcome {
    /// The revision lacks it.
    Added,
    /// Only the revision has it.
    Deleted,
    /// Its recipe and inputs mean what they did, so nothing was computed.
    Unchanged,
    /// Its two versions were compared.
    Compared(Box<Comparison>),
    /// One of its versions has an error, which has been reported.
    Failed,
}

/// The outcome of each terrain that `names` select, or of all. Each is also reported as an event.
/// With `sketch_cells`, those that are compared are sketched.
pub fn diff_since(
    folders: &Folders,
    revision: &str,
    names: &[String],
    sketch_cells: Option<u32>,
    observer: &dyn Observer,
) -> Result<Vec<(String, DiffOutcome)>, Error> {
    let project = folders.project()?;
    let checkout = Checkout::open(&project, revision, observer)?;
    let present = pipeline::recipes(&project)?;
    let paths = terrain_paths(&checkout, &present)?;
    let known: Vec<&str> = paths.keys().map(String::as_str).collect();
    let chosen = selection::select(&project, &known, names)?;
    let review = Review {
        project: &project,
        checkout: &checkout,
        revision,
        sketch_cells,
        skips_unchanged: chosen.len() > 1,
        observer,
    };

    let mut outcomes = Vec::new();
    for name in chosen {
        let outcome = match present.iter().find(|file| file.name == name) {
            Some(file) => review.outcome(file),
            None => Ok(DiffOutcome::Deleted),
        };
        let outcome = review.report(name, outcome)?;
        outcomes.push((name.to_owned(), outcome));
    }
    Ok(outcomes)
}

/// The recipe of each terrain that is there now, or was then.
fn terrain_paths(
    checkout: &Checkout,
    present: &[RecipeFile],
) -> Result<BTreeMap<String, PathBuf>, Error> {
    let mut paths = BTreeMap::new();
    for file in present {
        paths.insert(file.name.clone(), file.path.clone());
    }
    for (name, path) in checkout.recipe_files()? {
        if !paths.contains_key(&name) && checkout.source(&path).map_err(Error::Failed)?.is_some() {
            paths.insert(name, path);
        }
    }
    Ok(paths)
}

struct Review<'a> {
    project: &'a Project,
    checkout: &'a Checkout<'a>,
    revision: &'a str,
    sketch_cells: Option<u32>,
    /// A terrain that is asked for alone gets all its figures and its picture either way.
    skips_unchanged: bool,
    observer: &'a dyn Observer,
}

impl Review<'_> {
    fn outcome(&self, file: &RecipeFile) -> Result<DiffOutcome, Error> {
        let is_cancelled = || self.observer.is_cancelled();
        let cancel = Cancel::when(&is_cancelled);
        let parsed = load::parse(self.project, file)?;
        let Some(old) = self.checkout.source(&file.path).map_err(Error::Failed)? else {
            return Ok(DiffOutcome::Added);
        };
        let new = parsed.load(file, &InputStore::default(), cancel)?;
        let old = self.checkout.load(&file.path, old)?;

        let old_sources = Sources::new(&old.recipe, &old.inputs);
        if self.skips_unchanged && old_sources == Sources::new(&new.recipe, &new.inputs) {
            let mut diff = Diff::default();
            diff.kind = kind(&new.recipe).into();
            self.announce(&file.name, &mut diff);
            return Ok(DiffOutcome::Unchanged);
        }
        let mut comparison = compare(
            self.project,
            &file.name,
            [&old, &new],
            self.sketch_cells,
            self.observer,
        )?;
        self.announce(&file.name, &mut comparison.diff);
        Ok(DiffOutcome::Compared(Box::new(comparison)))
    }

    fn announce(&self, terrain: &str, diff: &mut Diff) {
        diff.old = format!("{}:{terrain}", self.revision);
        diff.new = terrain.into();
        self.observer.event(Event::Diff(Box::new(diff.clone())));
    }

    /// Reports an outcome that has no figures. One terrain's error does not stop the others.
    fn report(
        &self,
        terrain: &str,
        outcome: Result<DiffOutcome, Error>,
    ) -> Result<DiffOutcome, Error> {
        let terrain = terrain.to_owned();
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(Error::Failed(mut error) | Error::Usage(mut error)) => {
                error.terrain = Some(terrain.clone());
                self.observer.event(Event::Diagnostic(error));
                DiffOutcome::Failed
            }
            Err(Error::Cancelled) => return Err(Error::Cancelled),
        };
        match outcome {
            DiffOutcome::Added => self.observer.event(Event::Added { terrain }),
            DiffOutcome::Deleted => self.observer.event(Event::Deleted { terrain }),
            DiffOutcome::Failed => self.observer.event(Event::Failed { terrain }),
            DiffOutcome::Unchanged | DiffOutcome::Compared(_) => {}
        }
        Ok(outcome)
    }
}

fn kind(recipe: &Recipe) -> &'static str {
    match recipe {
        Recipe::Grid(_) => "grid",
        Recipe::Mesh(_) => "mesh",
        Recipe::Profile(_) => "profile",
    }
}
