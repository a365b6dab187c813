//! From a recipe to the jobs that make its terrain.

use orogen_recipe::{Check, Place, Problem, Recipe};
use orogen_work::{Cancelled, Evaluation};

use crate::check::{failed_checks, skipped_checks};
use crate::description::{Description, Entry, FailedCheck};
use crate::grid::{GridJobs, GridPlan, Terrain, bounds, check_maps};
use crate::inputs::Inputs;
use crate::job::{Failure, Job, Sink};
use crate::kind::Kind;
use crate::mesh::MeshPlan;
use crate::movement::{self, BuiltFiles, Movement};
use crate::name::Name;
use crate::profile::ProfilePlan;

/// A terrain whose inputs are decoded, and whose whole-terrain work is still to do.
pub struct Plan<'a> {
    checks: &'a [Check],
    image_warnings: Vec<Problem>,
    planned: Planned<'a>,
}

enum Planned<'a> {
    Grid(Name, Box<GridPlan<'a>>),
    /// A kind of terrain that needs no whole-terrain work.
    Ready(Box<dyn Kind + 'a>),
}

/// A terrain, ready to be made job by job.
pub struct Prepared<'a> {
    evaluation: Evaluation<'a>,
    jobs: Vec<Job>,
    checks: &'a [Check],
    image_warnings: Vec<Problem>,
    kind: Box<dyn Kind + 'a>,
}

impl<'a> Plan<'a> {
    /// Plans a terrain whose file names start with `stem`.
    pub fn new(stem: &'a str, recipe: &'a Recipe, inputs: &'a Inputs) -> Result<Self, Problem> {
        let name = Name::of_terrain(stem);
        let (planned, image_warnings) = match recipe {
            Recipe::Grid(grid) => {
                let plan = GridPlan::new(grid, inputs)?;
                check_maps(grid, plan.lattice())?;
                (Planned::Grid(name, Box::new(plan)), Vec::new())
            }
            Recipe::Mesh(mesh) => {
                let (images, warnings) = inputs.images(recipe.inputs())?;
                let plan = MeshPlan::new(name, mesh, inputs, &images)?;
                (Planned::Ready(Box::new(plan)), warnings)
            }
            Recipe::Profile(profile) => {
                let (images, warnings) = inputs.images(recipe.inputs())?;
                let plan = ProfilePlan::new(name, profile, inputs, &images)?;
                (Planned::Ready(Box::new(plan)), warnings)
            }
        };
        Ok(Self {
            checks: recipe.checks(),
            image_warnings,
            planned,
        })
    }

    /// Does the work that needs the whole terrain, unless the store has it, and lists the
    /// jobs.
    pub fn prepare(self, evaluation: &Evaluation<'a>) -> Result<Prepared<'a>, Failure> {
        let kind = match self.planned {
            Planned::Grid(name, plan) => Box::new(GridJobs::new(
                name,
                Terrain::planned(*plan, evaluation)?,
                evaluation,
            )?),
            Planned::Ready(kind) => kind,
        };
        Ok(Prepared {
            evaluation: evaluation.clone(),
            jobs: kind.jobs(),
            checks: self.checks,
            image_warnings: self.image_warnings,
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
        let cancel = self.evaluation.cancel();
        let outcome = self.kind.run(jobs, sink, cancel, done);
        // A sink that is told to stop can only say so by failing to write.
        cancel.check()?;
        outcome
    }

    /// The terrain's description, from one entry for each job, with the checks that it fails.
    /// `bytes` gives the length of an output.
    pub fn describe(
        &self,
        entries: Vec<Entry>,
        bytes: &dyn Fn(&str) -> u64,
    ) -> Result<Description, Failure> {
        let mut description = self.kind.outline().with_entries(entries);
        if let Some(ground) = self.kind.ground() {
            description.bounds = bounds(ground, &description, &self.evaluation)?;
        }
        description.failed_checks = failed_checks(
            self.checks,
            &description,
            &*self.kind,
            &self.jobs,
            bytes,
            self.evaluation.cancel(),
        )?;
        Ok(description)
    }

    /// Those of `checks` that fail, if the terrain has only the outputs of these entries.
    pub(crate) fn measure(
        &self,
        checks: &[Check],
        entries: Vec<Entry>,
        bytes: &dyn Fn(&str) -> u64,
    ) -> Result<Vec<FailedCheck>, Cancelled> {
        let description = self.kind.outline().with_entries(entries);
        failed_checks(
            checks,
            &description,
            &*self.kind,
            &self.jobs,
            bytes,
            self.evaluation.cancel(),
        )
    }

    /// How its ground differs from that of a terrain that was built earlier, if it does.
    pub fn movement(&self, built: BuiltFiles) -> Result<Option<Movement>, Failure> {
        movement::measure(&*self.kind, built, self.evaluation.cancel())
    }

    /// The doubts that only the inputs or the finished terrain raise.
    pub fn warnings(&self, description: &Description) -> Result<Vec<Problem>, Failure> {
        let mut warnings = self.kind.warnings(description, &self.evaluation)?;
        warnings.extend_from_slice(&self.image_warnings);
        warnings.extend(skipped_checks(self.checks, &*self.kind));
        if self.jobs.is_empty() {
            warnings.push(Place::root().field("output").warning(
                "this recipe writes nothing but its manifest",
                "list a level in `lods`, or add `heightmaps: [R32]`",
            ));
        }
        Ok(warnings)
    }
}
