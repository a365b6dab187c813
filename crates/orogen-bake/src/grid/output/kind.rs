//! What every kind of output can do.

use std::iter::Sum;
use std::ops::Range;

use orogen_recipe::{Grid, Problem};
use orogen_work::{Cancelled, Evaluation, Fingerprint};

use crate::description::{Description, Entry};
use crate::grid::distant::DistantTile;
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::{Failure, Sink};
use crate::tile::Tile;

pub(in crate::grid) type Outputs = Vec<Box<dyn Output>>;

/// What the list of outputs knows of each.
#[derive(Clone, Copy)]
pub(in crate::grid) struct OutputKind {
    /// The outputs of this kind that a terrain's recipe asks for.
    pub(in crate::grid) wanted: fn(&Terrain, &Evaluation) -> Result<Outputs, Cancelled>,
    /// Their size for [all parts](Part::all), if it can be told before any ground is computed.
    pub(in crate::grid) estimate: Option<fn(&Grid, &[Part]) -> SizeEstimate>,
    /// Whether they [add to a tile](Output::add_to_tile) in memory.
    pub(in crate::grid) is_in_tile: bool,
}

/// The size of some outputs.
#[derive(Clone, Copy, Default)]
pub(crate) struct SizeEstimate {
    pub(crate) bytes: u64,
    /// Those of the ground's finest level of detail.
    pub(crate) triangles: u64,
    /// Whether they may well be smaller.
    pub(crate) is_upper_bound: bool,
}

impl SizeEstimate {
    pub(super) fn of_bytes(bytes: u64) -> Self {
        Self {
            bytes,
            ..Self::default()
        }
    }
}

impl Sum for SizeEstimate {
    fn sum<I: Iterator<Item = Self>>(estimates: I) -> Self {
        estimates.fold(Self::default(), |sum, estimate| Self {
            bytes: sum.bytes + estimate.bytes,
            triangles: sum.triangles + estimate.triangles,
            is_upper_bound: sum.is_upper_bound || estimate.is_upper_bound,
        })
    }
}

/// One kind of file, or of files that are made together.
pub(in crate::grid) trait Output: Send + Sync {
    fn scope(&self) -> Scope;

    /// The parts that its jobs cover, if an engine cannot take its scope's among [all](Part::all).
    fn own_parts(&self, _all: &[Part]) -> Option<Vec<Part>> {
        None
    }

    /// The names of its files, each after any that it refers to. With none, it has no job.
    fn files(&self, part: &Part) -> Vec<String>;

    /// How many samples of height it reads around its part, or `None` if it reads no heights.
    fn margin(&self) -> Option<u32>;

    /// Covers all that [`Self::write`] reads, apart from the heights and the part itself.
    fn fingerprint(&self, part: &Part) -> Fingerprint;

    /// Writes its files, and returns what the manifest says of them.
    fn write(&self, part: &Part, ground: Ground, sink: &dyn Sink) -> Result<Entry, Failure>;

    /// Adds what its files would hold to a tile in memory, if that has a place for it.
    fn add_to_tile(&self, _part: &Part, _ground: Ground, _tile: &mut Tile) -> Result<(), Failure> {
        Ok(())
    }

    /// Whether far tiles show anything of it.
    fn shows_from_afar(&self) -> bool {
        false
    }

    /// Covers what [`Self::add_to_distant`] reads and its files do not depend on.
    fn distant_fingerprint(&self, _part: &Part) -> Fingerprint {
        Fingerprint::default()
    }

    /// Adds what it shows from afar, unless its job has [left that](Ground::distant) there.
    fn add_to_distant(
        &self,
        _part: &Part,
        _ground: Ground,
        _distant: &mut DistantTile,
    ) -> Result<(), Cancelled> {
        Ok(())
    }

    /// A doubt that only the finished terrain raises.
    fn warning(&self, _description: &Description) -> Option<Problem> {
        None
    }
}

/// What one job of an output covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::grid) enum Scope {
    /// A tile, or the whole of a grid that has none.
    EachTile,
    Whole,
}

impl Scope {
    /// The indices of its jobs' parts, among [all](Part::all).
    pub(in crate::grid) fn indices(self, parts: &[Part]) -> Range<usize> {
        let whole = parts.len() - 1;
        match self {
            Self::EachTile if whole > 0 => 0..whole,
            Self::EachTile | Self::Whole => whole..parts.len(),
        }
    }

    pub(super) fn parts(self, parts: &[Part]) -> &[Part] {
        &parts[self.indices(parts)]
    }
}
