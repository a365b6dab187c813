//! The jobs that make one terrain.

use orogen_recipe::{Check, Place, Problem, Recipe};

use crate::check::Subject;
use crate::description::{Description, Entry};
use crate::grid::GridPlan;
use crate::mesh::MeshPlan;
use crate::profile::ProfilePlan;
use crate::{Cache, Failure, Field, Inputs, Job, Sink};

/// A terrain, ready to be made job by job, in any order and on any threads.
pub struct Plan<'a> {
    jobs: Vec<Job>,
    checks: &'a [Check],
    kind: Box<dyn Kind + 'a>,
}

/// What differs between the kinds of recipe.
pub(crate) trait Kind: Sync {
    fn jobs(&self) -> Vec<Job>;

    fn run(&self, job: usize, sink: &dyn Sink) -> Result<Entry, Failure>;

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
    /// Decodes the inputs and lists the jobs. File names start with `stem`.
    pub fn new(
        stem: &'a str,
        recipe: &'a Recipe,
        inputs: &Inputs,
        cache: &dyn Cache,
    ) -> Result<Self, Failure> {
        let images = inputs.images(recipe)?;
        let kind: Box<dyn Kind> = match recipe {
            Recipe::Grid(grid) => Box::new(GridPlan::new(
                stem,
                grid,
                Field::new(grid, inputs, images, cache)?,
            )),
            Recipe::Profile(profile) => Box::new(ProfilePlan::new(stem, profile, inputs, &images)?),
            Recipe::Mesh(mesh) => Box::new(MeshPlan::new(stem, mesh, inputs, &images)?),
        };
        Ok(Self {
            jobs: kind.jobs(),
            checks: recipe.checks(),
            kind,
        })
    }

    /// The jobs, in the manifest's order.
    pub fn jobs(&self) -> &[Job] {
        &self.jobs
    }

    /// Writes the files of the job with this index.
    pub fn run(&self, job: usize, sink: &dyn Sink) -> Result<Entry, Failure> {
        sink.checkpoint()?;
        self.kind.run(job, sink)
    }

    /// The terrain's description, from one entry for each job, with the checks that it fails.
    /// `bytes` gives the length of an output.
    pub fn describe(
        &self,
        entries: Vec<Entry>,
        bytes: &dyn Fn(&str) -> u64,
        sink: &dyn Sink,
    ) -> Result<Description, Failure> {
        let description = self.kind.outline().with_entries(entries);
        let failed_checks = Subject {
            field: self.kind.field(),
            description: &description,
            bytes,
            sink,
        }
        .failures(self.checks)?;
        Ok(Description {
            failed_checks,
            ..description
        })
    }

    /// The doubts that only the inputs or the finished terrain raise.
    pub fn warnings(&self, description: &Description) -> Vec<Problem> {
        let help = "list a level in `lods`, or add `heightmaps: [R32]`";
        let idle = self.jobs.is_empty().then(|| {
            Place::root()
                .field("output")
                .warning("this recipe writes nothing but its manifest", help)
        });
        self.kind
            .warnings(description)
            .into_iter()
            .chain(idle)
            .collect()
    }
}
