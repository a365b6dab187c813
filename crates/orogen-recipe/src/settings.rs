//! The project's settings.

use serde::Deserialize;

/// The contents of `orogen.ron`. Paths are relative to the pipeline folder.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// The asset folder.
    pub out: Option<String>,
    /// The cache folder.
    pub cache: Option<String>,
    /// The mebibytes that the cache is kept within.
    pub cache_mib: Option<u32>,
}
