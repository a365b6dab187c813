//! The step before the shards, which does once what each of them would need.

use super::discard::discard_shards;
use super::surveys::survey_each;
use crate::error::{Error, TerrainError};
use crate::event::{Event, Observer, Summary};
use crate::jobs::Jobs;
use crate::options::Options;
use crate::session::{Outcome, Session};
use crate::survey::Survey;
use crate::terrain::Terrain;

/// Discards old shards, validates the recipes and puts their whole-terrain work in the cache.
pub fn prepare(options: &Options, observer: &dyn Observer) -> Result<Summary, Error> {
    Session::run(options, observer, |session| {
        discard_shards(session)?;
        survey_each(session, |terrain, _, survey| {
            let result = survey.and_then(|survey| prepare_terrain(terrain, &survey));
            terrain.conclude(result)
        })
    })
}

fn prepare_terrain(terrain: &Terrain, survey: &Survey) -> Result<Outcome, TerrainError> {
    if !survey.is_stale() {
        return Ok(Outcome::Fresh);
    }
    Jobs::prepare(terrain, survey, &terrain.evaluation())
        .map_err(|failure| terrain.explain(&survey.loaded.source, failure))?;
    terrain.announce(Event::Prepared {
        terrain: terrain.name.into(),
    });
    Ok(Outcome::Stale)
}
