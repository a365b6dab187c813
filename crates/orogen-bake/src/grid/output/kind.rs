//! What every kind of output can do.

use orogen_recipe::Problem;
use orogen_work::Fingerprint;

use crate::description::{Description, Entry};
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::job::{Failure, Sink};

pub(in crate::grid) type Outputs = Vec<Box<dyn Output>>;

/// One kind of file, or of files that are made together.
pub(in crate::grid) trait Output: Send + Sync {
    fn scope(&self) -> Scope;

    /// The names of its files, each after any that it refers to. With none, it has no job.
    fn files(&self, part: &Part) -> Vec<String>;

    /// How many samples of height it reads around its part, or `None` if it reads no heights.
    fn margin(&self) -> Option<u32>;

    /// Covers all that [`Self::write`] reads, apart from the heights and the part itself.
    fn fingerprint(&self, part: &Part) -> Fingerprint;

    /// Writes its files, and returns what the manifest says of them.
    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure>;

    /// A doubt that only the finished terrain raises.
    fn warning(&self, _description: &Description) -> Option<Problem> {
        None
    }
}

/// What one job of an output covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::grid) enum Scope {
    /// A tile, or the whole of a grid that has none.
    EachTile,
    Whole,
}
