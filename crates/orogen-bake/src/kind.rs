//! What differs between the kinds of recipe.

use glam::{Vec2, Vec3};
use orogen_check::Navigable;
use orogen_mask::{Holes, Waters};
use orogen_recipe::Problem;
use orogen_stage::Stack;
use orogen_work::{Cancel, Evaluation};
use rayon::prelude::*;

use crate::description::{Description, Entry};
use crate::job::{Failure, Job, Sink};

/// Takes the index of a finished job, and what it adds to the description.
pub(crate) type Done<'a> = &'a (dyn Fn(usize, Entry) + Sync);

/// One terrain, whose whole-terrain work is done.
pub(crate) trait Kind: Sync {
    fn jobs(&self) -> Vec<Job>;

    /// Writes the files of the jobs with these indices.
    fn run(
        &self,
        jobs: &[usize],
        sink: &dyn Sink,
        cancel: Cancel,
        done: Done,
    ) -> Result<(), Failure>;

    /// The part of the description that no job supplies.
    fn outline(&self) -> Description;

    /// Its heights, if it is a grid.
    fn ground(&self) -> Option<&Stack> {
        None
    }

    /// Where those heights have no ground.
    fn holes(&self) -> Option<&Holes> {
        None
    }

    /// Its water, if it is a grid whose recipe has any.
    fn waters(&self) -> Option<&Waters> {
        None
    }

    /// Its navmesh, if it has one and a check walks on that.
    fn navmesh(&self) -> Option<&dyn Navigable> {
        None
    }

    /// The points of its surface, if it is a profile.
    fn polyline(&self) -> Option<&[Vec2]> {
        None
    }

    /// Its vertices, if it is a mesh.
    fn vertices(&self, _cancel: Cancel) -> Result<Vec<Vec3>, Failure> {
        Ok(Vec::new())
    }

    /// The doubts that only the inputs or the finished terrain raise.
    fn warnings(
        &self,
        description: &Description,
        evaluation: &Evaluation,
    ) -> Result<Vec<Problem>, Failure>;
}

/// Runs jobs that share no work. One job a thread bounds memory.
pub(crate) fn run_each(
    jobs: &[usize],
    cancel: Cancel,
    done: Done,
    run: impl Fn(usize) -> Result<Entry, Failure> + Sync,
) -> Result<(), Failure> {
    jobs.iter().par_bridge().try_for_each(|&job| {
        cancel.check()?;
        done(job, run(job)?);
        Ok(())
    })
}
