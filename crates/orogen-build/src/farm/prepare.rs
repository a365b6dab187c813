//! The step before the shards, which does once what each of them would need.

use super::discard::discard_shards;
use super::statuses::with_each_status;
use crate::error::{Error, TerrainError};
use crate::event::{Event, Observer, Summary};
use crate::jobs::Jobs;
use crate::options::Options;
use crate::session::{Outcome, Session};
use crate::status::BuildStatus;
use crate::terrain_context::TerrainContext;

/// Discards old shards, validates the recipes and puts their whole-terrain work in the cache.
pub fn prepare(options: &Options, observer: &dyn Observer) -> Result<Summary, Error> {
    Session::run(options, observer, |session| {
        discard_shards(session)?;
        with_each_status(session, |terrain, _, status| {
            let result = status.and_then(|status| prepare_terrain(terrain, &status));
            terrain.conclude(result)
        })
    })
}

fn prepare_terrain(
    terrain: &TerrainContext,
    status: &BuildStatus,
) -> Result<Outcome, TerrainError> {
    if !status.is_stale() {
        return Ok(Outcome::Fresh);
    }
    Jobs::prepare(terrain, status, &terrain.evaluation(), &|_| true)
        .map_err(|failure| terrain.explain(&status.loaded.source, failure))?;
    terrain.announce(Event::Prepared {
        terrain: terrain.name.into(),
    });
    Ok(Outcome::Stale)
}
