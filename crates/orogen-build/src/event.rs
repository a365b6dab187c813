//! What a build reports. These are also the messages of `--message-format json`.

use std::fmt;

use orogen_bake::diff::Diff;
use orogen_bake::inspect::Inspection;
use orogen_bake::movement::Movement;
use orogen_recipe::Diagnostic;
use serde::Serialize;

/// Follows a build, from any of its threads. A closure that takes an [`Event`] is one.
pub trait Observer: Sync {
    /// Takes a report.
    fn event(&self, event: Event);

    /// Whether to stop. It is asked often, and terrains that are not finished stay as they were.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl<F: Fn(Event) + Sync> Observer for F {
    fn event(&self, event: Event) {
        self(event);
    }
}

/// Something that happened. `terrain` is a recipe's path in the pipeline folder, without `.ron`.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Event {
    /// An error or a warning.
    Diagnostic(Diagnostic),
    /// A terrain's outputs are current.
    #[non_exhaustive]
    Fresh { terrain: String },
    /// A terrain's outputs are not current, for these reasons.
    #[non_exhaustive]
    Stale {
        terrain: String,
        reasons: Vec<Reason>,
    },
    /// `done` of the `total` jobs of a terrain's build are finished. The first report is 0 of 1.
    #[non_exhaustive]
    Progress {
        terrain: String,
        done: usize,
        total: usize,
    },
    /// `done` of the `total` steps of a `task` are finished: work on a whole terrain, such as its
    /// a landscape, that its jobs wait for.
    #[non_exhaustive]
    Task {
        terrain: String,
        task: String,
        done: usize,
        total: usize,
    },
    /// A terrain's new outputs are in place. `written` and `removed` name the files that changed,
    /// `computed` counts those that had to be made to know it, and `files` and `bytes` count all.
    #[non_exhaustive]
    Built {
        terrain: String,
        written: Vec<String>,
        removed: Vec<String>,
        computed: usize,
        files: usize,
        bytes: u64,
        triangles: u64,
        seconds: f64,
    },
    /// A heightmap for an engine was written, and its import dialog needs these settings.
    #[non_exhaustive]
    Import {
        terrain: String,
        file: String,
        settings: String,
    },
    /// The figures of each road of a terrain that was built, in the recipe's order.
    #[non_exhaustive]
    Roads {
        terrain: String,
        roads: Vec<RoadFigures>,
    },
    /// A stale terrain is ready for its shards.
    #[non_exhaustive]
    Prepared { terrain: String },
    /// A shard has made its share of a terrain.
    #[non_exhaustive]
    Sharded {
        terrain: String,
        files: usize,
        bytes: u64,
        seconds: f64,
    },
    /// A terrain could not be built, and keeps its last good outputs.
    #[non_exhaustive]
    Failed { terrain: String },
    /// A terrain's outputs were removed.
    #[non_exhaustive]
    Removed { terrain: String },
    /// What `inspect` found.
    Inspected(Box<Inspection>),
    /// What changed between two versions of a terrain, if anything.
    Diff(Box<Diff>),
    /// A terrain is not in the revision that it was to be compared with.
    #[non_exhaustive]
    Added { terrain: String },
    /// A terrain is only in that revision.
    #[non_exhaustive]
    Deleted { terrain: String },
    /// A file was written that is not an asset: a picture, a job or a part of a new project.
    #[non_exhaustive]
    Wrote { file: String },
    /// The file `recipe` has gained a `Keep` of the name `layer`.
    #[non_exhaustive]
    Frozen {
        terrain: String,
        layer: String,
        recipe: String,
    },
    /// `migrate` has rewritten the field that was at this `line` of a recipe's `file`.
    #[non_exhaustive]
    Migrated {
        file: String,
        line: usize,
        message: String,
    },
    /// `migrate` has allowed the next build to move a terrain's ground.
    #[non_exhaustive]
    Accepted {
        terrain: String,
        #[serde(flatten)]
        movement: Movement,
    },
    /// A file that `init` would have written is there already, and stays as it is.
    #[non_exhaustive]
    Kept { file: String },
    /// What the user may do after `init`.
    #[non_exhaustive]
    Next { step: String },
    /// The live view is at this address.
    #[non_exhaustive]
    Serving { url: String },
    /// Another process is writing to the asset folder.
    Waiting,
    /// A build is over.
    Finished(Summary),
    /// The watcher is idle until a file changes.
    Watching,
}

/// What a road came to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RoadFigures {
    /// The recipe's name for it.
    pub name: Option<String>,
    /// Metres.
    pub length: f32,
    /// Degrees.
    pub steepest_grade: f32,
    /// The least radius in metres, or `None` if it is straight.
    pub tightest_bend: Option<f32>,
    /// The cubic metres of ground that it removes.
    pub cut: f32,
    /// The cubic metres that it adds.
    pub fill: f32,
}

/// Why a terrain is stale.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "reason", content = "subject", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The build was forced.
    Forced,
    /// It has no manifest.
    New,
    /// It was built by this other version, or by another build of this one.
    Generator(String),
    /// This field of its recipe changed.
    Field(String),
    /// A field changed that its recipe takes, wholly or in part, from files that it extends.
    #[non_exhaustive]
    Inherited {
        /// The field's name.
        field: String,
        /// Those files. The change is in one of them, or in the recipe.
        from: Vec<String>,
    },
    /// This input file changed.
    Input(String),
    /// This output is missing.
    Missing(String),
    /// This output is not as it was written.
    Damaged(String),
    /// This output is a Git LFS pointer, whose file has not been fetched.
    LfsPointer(String),
    /// Its recipe is gone.
    NoRecipe,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Forced => write!(f, "the build was forced"),
            Self::New => write!(f, "it has not been built"),
            Self::Generator(generator) => write!(f, "it was built by {generator}"),
            Self::Field(field) => write!(f, "`{field}` changed in its recipe"),
            Self::Inherited { field, from } => {
                let from = from.join("`, `");
                write!(f, "`{field}` changed, which it inherits from `{from}`")
            }
            Self::Input(path) => write!(f, "its input `{path}` changed"),
            Self::Missing(file) => write!(f, "`{file}` is missing"),
            Self::Damaged(file) => write!(f, "`{file}` is damaged"),
            Self::LfsPointer(file) => write!(f, "`{file}` is a Git LFS pointer"),
            Self::NoRecipe => write!(f, "its recipe is gone"),
        }
    }
}

/// How many terrains had each outcome.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Built now.
    pub built: usize,
    /// Current already.
    pub fresh: usize,
    /// Not current, and left so because the build only checked, prepared or migrated it.
    pub stale: usize,
    /// Not built because of an error.
    pub failed: usize,
    /// The number of checks that terrains fail. Those terrains count as built or current too.
    pub failed_checks: usize,
    /// Removed.
    pub removed: usize,
    /// The time taken.
    pub seconds: f64,
}

impl Summary {
    /// Whether no terrain and no check failed.
    pub fn is_success(&self) -> bool {
        self.failed == 0 && self.failed_checks == 0
    }
}

/// The event for a file that is not an asset.
pub fn wrote(file: &std::path::Path) -> Event {
    Event::Wrote {
        file: file.display().to_string(),
    }
}

/// The event for the live view's address.
pub fn serving(url: String) -> Event {
    Event::Serving { url }
}
