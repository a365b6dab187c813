//! The order of terrains, which lets those with an input in common share one copy of it.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use crate::error::{Error, TerrainError};
use crate::input_store::{self, Reservation};
use crate::load;
use crate::pipeline::{self, RecipeFile};
use crate::session::Session;
use crate::survey::Survey;
use crate::terrain::Terrain;

/// Terrains that share a file of this many bytes take turns, so that together they need little
/// more memory than one. Each still uses every thread.
const LARGE_INPUT: u64 = 16 << 20;

/// A terrain that waits for its turn.
pub(crate) struct Queued<'a> {
    pub(crate) terrain: Terrain<'a>,
    pub(crate) file: &'a RecipeFile,
    /// Its height file, or else the first file that it names.
    main_input: Option<PathBuf>,
    reservations: Vec<Arc<Reservation>>,
}

impl<'a> Queued<'a> {
    pub(crate) fn new(terrain: Terrain<'a>, file: &'a RecipeFile, inputs: &[PathBuf]) -> Self {
        let store = &terrain.session.shared.inputs;
        Self {
            main_input: inputs.first().map(|path| input_store::identity(path)),
            reservations: inputs.iter().map(|path| store.reserve(path)).collect(),
            terrain,
            file,
        }
    }

    pub(crate) fn has_inputs(&self) -> bool {
        self.main_input.is_some()
    }

    /// Surveys the terrain for the last time. From then on only the survey holds its inputs.
    pub(crate) fn final_survey(&mut self) -> Result<Survey, TerrainError> {
        let survey = Survey::take(&self.terrain, self.file);
        self.reservations.clear();
        survey
    }

    fn shares_large_input(&self, other: &Self) -> bool {
        let Some(path) = &self.main_input else {
            return false;
        };
        self.main_input == other.main_input
            && fs::metadata(path).is_ok_and(|metadata| metadata.len() >= LARGE_INPUT)
    }
}

/// Calls `work` for each terrain, in parallel, and returns the results in any order.
pub(crate) fn run<'a, T: Send>(
    mut queue: Vec<Queued<'a>>,
    work: impl Fn(Queued<'a>) -> T + Sync,
) -> Vec<T> {
    queue.sort_by(|a, b| a.main_input.cmp(&b.main_input));
    let mut sequences: Vec<Vec<Queued>> = Vec::new();
    for queued in queue {
        match sequences.last_mut() {
            Some(sequence) if sequence[0].shares_large_input(&queued) => sequence.push(queued),
            _ => sequences.push(vec![queued]),
        }
    }
    // A bridge hands its items out in order, one for each thread.
    let sequences = sequences.into_iter().par_bridge();
    sequences
        .flat_map_iter(|sequence| sequence.into_iter().map(&work))
        .collect()
}

/// Calls `work` with the survey of each terrain that the command names.
pub(crate) fn survey_each<T: Send>(
    session: &Session,
    work: impl Fn(&Terrain, &RecipeFile, Result<Survey, TerrainError>) -> T + Sync,
) -> Result<Vec<T>, Error> {
    let recipes = pipeline::recipes(&session.project)?;
    let chosen = pipeline::choose(&session.project, &recipes, &session.options.names)?;
    let queue = chosen
        .into_par_iter()
        .map(|file| enqueue(session, file))
        .collect();
    Ok(run(queue, |mut queued| {
        let survey = queued.final_survey();
        work(&queued.terrain, queued.file, survey)
    }))
}

fn enqueue<'a>(session: &'a Session, file: &'a RecipeFile) -> Queued<'a> {
    let mut inputs = Vec::new();
    // The survey reports what is wrong with a recipe.
    if session.cancel.check().is_ok()
        && let Ok(parsed) = load::parse(&session.project, file)
    {
        inputs = parsed.input_paths(file);
    }
    Queued::new(Terrain::new(session, &file.name), file, &inputs)
}
