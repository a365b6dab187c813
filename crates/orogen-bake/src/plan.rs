//! The jobs that make one terrain.

use orogen_recipe::{Check, Place, Problem, Recipe};
use orogen_work::{Cancel, Cancelled, Host};
use rayon::prelude::*;

use crate::check::Subject;
use crate::description::{Description, Entry};
use crate::grid::GridPlan;
use crate::mesh::MeshPlan;
use crate::profile::ProfilePlan;
use crate::{Failure, Field, Inputs, Job, Sink};

/// A terrain whose whole-terrain work is still to do.
pub struct Plan<'a> {
    stem: &'a str,
    recipe: &'a Recipe,
    inputs: &'a Inputs,
}

/// A terrain, ready to be made job by job.
pub struct Prepared<'a> {
    host: &'a dyn Host,
    jobs: Vec<Job>,
    checks: &'a [Check],
    kind: Box<dyn Kind + 'a>,
}

/// What differs between the kinds of recipe.
pub(crate) trait Kind: Sync {
    fn jobs(&self) -> Vec<Job>;

    fn run(&self, job: usize, sink: &dyn Sink, cancel: Cancel) -> Result<Entry, Failure>;

    /// The part of the description that no job supplies.
    fn outline(&self) -> Description;

    fn field(&self) -> Option<&Field> {
        None
    }

    fn warnings(&self, _description: &Description) -> Vec<Problem> {
        Vec::new()
    }
}

impl<'a> Plan<'a> {
    /// Plans a terrain whose file names start with `stem`.
    pub fn new(stem: &'a str, recipe: &'a Recipe, inputs: &'a Inputs) -> Result<Self, Problem> {
        Ok(Self {
            stem,
            recipe,
            inputs,
        })
    }

    /// Does the work that needs the whole terrain, and lists the jobs.
    pub fn prepare(self, host: &'a dyn Host) -> Result<Prepared<'a>, Failure> {
        let Self {
            stem,
            recipe,
            inputs,
        } = self;
        let images = inputs.images(recipe)?;
        let kind: Box<dyn Kind> = match recipe {
            Recipe::Grid(grid) => Box::new(GridPlan::new(
                stem,
                grid,
                Field::new(grid, inputs, images, host)?,
            )),
            Recipe::Profile(profile) => Box::new(ProfilePlan::new(stem, profile, inputs, &images)?),
            Recipe::Mesh(mesh) => Box::new(MeshPlan::new(stem, mesh, inputs, &images)?),
        };
        Ok(Prepared {
            host,
            jobs: kind.jobs(),
            checks: recipe.checks(),
            kind,
        })
    }
}

impl Prepared<'_> {
    /// The jobs, in the manifest's order.
    pub fn jobs(&self) -> &[Job] {
        &self.jobs
    }

    /// Writes the files of the jobs with these indices, in parallel, and tells `done` of each.
    pub fn run(
        &self,
        jobs: &[usize],
        sink: &dyn Sink,
        done: &(dyn Fn(usize, Entry) + Sync),
    ) -> Result<(), Failure> {
        let cancel = self.host.cancel();
        // One job a thread bounds memory. The last jobs cover the whole terrain, so they start first.
        jobs.iter().rev().par_bridge().try_for_each(|&job| {
            cancel.check()?;
            done(job, self.kind.run(job, sink, cancel)?);
            Ok(())
        })
    }

    /// The terrain's description, from one entry for each job, with the checks that it fails.
    /// `bytes` gives the length of an output.
    pub fn describe(
        &self,
        entries: Vec<Entry>,
        bytes: &dyn Fn(&str) -> u64,
    ) -> Result<Description, Failure> {
        let description = self.kind.outline().with_entries(entries);
        let failed_checks = Subject {
            field: self.kind.field(),
            description: &description,
            bytes,
            cancel: self.host.cancel(),
        }
        .failures(self.checks)?;
        Ok(Description {
            failed_checks,
            ..description
        })
    }

    /// The doubts that only the inputs or the finished terrain raise.
    pub fn warnings(&self, description: &Description) -> Result<Vec<Problem>, Cancelled> {
        self.host.cancel().check()?;
        let help = "list a level in `lods`, or add `heightmaps: [R32]`";
        let idle = self.jobs.is_empty().then(|| {
            Place::root()
                .field("output")
                .warning("this recipe writes nothing but its manifest", help)
        });
        Ok(self
            .kind
            .warnings(description)
            .into_iter()
            .chain(idle)
            .collect())
    }
}
