//! The flags that several commands have.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use orogen_build::{Folders, Options};

#[derive(Clone, Debug, Args)]
pub(super) struct Selection {
    /// Terrains, such as `north/pass`, or folders of them [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    folders: FolderFlags,
    /// The number of threads [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

#[derive(Clone, Debug, Args)]
pub(super) struct FolderFlags {
    /// The folder of recipes [default: pipeline]
    #[arg(long, value_name = "DIR")]
    pipeline: Option<PathBuf>,
    /// The asset folder [default: assets/terrain]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The cache, which is safe to delete [default: .orogen-cache]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
}

impl Selection {
    pub(super) fn options(self) -> Options {
        let mut options = Options::default();
        options.folders = self.folders.into();
        options.names = self.names;
        options.jobs = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        options
    }
}

impl From<FolderFlags> for Folders {
    fn from(flags: FolderFlags) -> Self {
        let mut folders = Self::default();
        folders.pipeline = flags.pipeline;
        folders.out = flags.out;
        folders.cache = flags.cache;
        folders
    }
}

/// Reads a flag's distance.
pub(super) fn metres(text: &str) -> Result<f32, &'static str> {
    match text.parse::<f32>() {
        Ok(metres) if metres.is_finite() && metres >= 0.0 => Ok(metres),
        _ => Err("write a number of metres, 0 or more"),
    }
}
