//! What `inspect` finds.

use orogen_import::heights::Choice;
use serde::Serialize;

/// Facts about an input file or a recipe. Each is `None` where it does not apply.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Inspection {
    /// The columns and rows of samples.
    pub resolution: Option<[u32; 2]>,
    /// The metres between samples, along X and Z.
    pub spacing: Option<[f64; 2]>,
    /// The metres along X and Z.
    pub size: Option<[f64; 2]>,
    /// The lowest and the highest stored value or Y.
    pub range: Option<[f32; 2]>,
    /// The number of cells without data.
    pub nodata: Option<usize>,
    /// The ways to read a file that needs a `channel` or a `layer`. The other facts are those of
    /// the first, which is the likeliest.
    pub choices: Option<Vec<Choice>>,
    /// What was converted in a file, and what is doubtful about it.
    pub notes: Option<Vec<String>>,
    /// The number of subdivisions.
    pub levels: Option<u32>,
    /// The number of tiles or chunks.
    pub tiles: Option<u64>,
    /// The triangles of the first level of detail.
    pub triangles: Option<u64>,
    /// About how many bytes the meshes, heightmaps and hole maps take, uncompressed.
    pub bytes: Option<u64>,
    /// `at most` or `at least`, where only a build can tell the exact triangles and bytes.
    pub bound: Option<&'static str>,
    /// A recipe to start from.
    pub recipe: Option<String>,
    /// The style of landscape that is like a height file, or the one that each `Like` of a recipe
    /// stands for, as a recipe writes it.
    pub styles: Option<Vec<String>>,
}
