//! The commands and their flags.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use orogen_build::Engine;
use orogen_build::farm::Shard;

use super::lines::Detail;
use crate::{Folders, Options};

/// A terrain compiler for games: RON recipes in, glTF out.
#[derive(Debug, Parser)]
#[command(name = "orogen", version)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Command,
    /// How to report
    #[arg(
        long,
        global = true,
        value_name = "FORMAT",
        default_value = "human",
        display_order = 100
    )]
    pub(super) message_format: MessageFormat,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(super) enum MessageFormat {
    /// Lines of text, and progress bars on a terminal
    Human,
    /// One object a line
    Json,
    /// Lines of text, and annotations for GitHub Actions
    Github,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(super) enum EngineName {
    Bevy,
    Godot,
    Unity,
    Unreal,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Bring the asset folder up to date with the recipes
    Build {
        #[command(flatten)]
        selection: Selection,
        /// Compute everything again, even what is current
        #[arg(long, conflicts_with_all = ["check", "dry_run"])]
        force: bool,
        /// Write nothing, and exit 1 if anything is stale
        #[arg(long)]
        check: bool,
        /// Write nothing, and list what is stale
        #[arg(long)]
        dry_run: bool,
        /// Make one share of the work, for `merge` to put in place
        #[arg(long, value_name = "I/N", conflicts_with_all = ["check", "dry_run"])]
        shard: Option<Shard>,
        /// Say why each terrain is built or left alone
        #[arg(long)]
        explain: bool,
    },
    /// Build, then build again whenever a recipe or an input changes
    Watch {
        #[command(flatten)]
        selection: Selection,
        /// Look for changes at intervals, as network drives need
        #[arg(long)]
        poll: bool,
        /// Show the terrains in a browser, live
        #[arg(long)]
        serve: bool,
        /// The live view's port, or 0 for any
        #[arg(long, default_value_t = 7417, requires = "serve")]
        port: u16,
        /// Say why each terrain is built or left alone
        #[arg(long)]
        explain: bool,
    },
    /// Set up a pipeline folder in a game, overwriting nothing
    Init {
        /// The game's engine [default: told from its files]
        #[arg(long)]
        engine: Option<EngineName>,
    },
    /// Draw a terrain to a PNG file
    Preview(super::preview::Request),
    /// Describe a height file, a mesh file or a recipe, without building
    Inspect {
        /// The file, or a terrain's name
        file: String,
        #[command(flatten)]
        folders: FolderFlags,
    },
    /// Verify the shards of a build, and put their files in place
    Merge(Selection),
    /// Spread a build over a farm
    #[command(subcommand)]
    Farm(super::farm::Step),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Remove the files that Orogen wrote, and no others
    Clean {
        /// The terrains to remove [default: all]
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        #[command(flatten)]
        folders: FolderFlags,
    },
}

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

impl Command {
    pub(super) fn detail(&self) -> Detail {
        match *self {
            Self::Build { explain: true, .. } | Self::Watch { explain: true, .. } => {
                Detail::Everything
            }
            Self::Build { check, dry_run, .. } if check || dry_run => Detail::Reasons,
            _ => Detail::Results,
        }
    }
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
    fn from(
        FolderFlags {
            pipeline,
            out,
            cache,
        }: FolderFlags,
    ) -> Self {
        let mut folders = Self::default();
        (folders.pipeline, folders.out, folders.cache) = (pipeline, out, cache);
        folders
    }
}

impl From<EngineName> for Engine {
    fn from(name: EngineName) -> Self {
        match name {
            EngineName::Bevy => Self::Bevy,
            EngineName::Godot => Self::Godot,
            EngineName::Unity => Self::Unity,
            EngineName::Unreal => Self::Unreal,
        }
    }
}
