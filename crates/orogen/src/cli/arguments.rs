//! The commands and their flags.

use clap::{Parser, Subcommand, ValueEnum};
use orogen_build::Engine;

use super::build::BuildRequest;
use super::diff::DiffRequest;
use super::exit::OnCtrlC;
use super::farm::FarmCommand;
use super::flags::{FolderFlags, Selection};
use super::freeze::FreezeRequest;
use super::lines::Verbosity;
use super::preview::PreviewRequest;
use super::reporter::MessageFormat;
use super::watch::WatchRequest;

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
    Build(BuildRequest),
    /// Build, then build again whenever a recipe or an input changes
    Watch(WatchRequest),
    /// Set up a pipeline folder in a game, and write or update the add-on for Godot
    Init {
        /// The game's engine [default: told from its files]
        #[arg(long)]
        engine: Option<EngineName>,
    },
    /// Draw a terrain to a PNG file
    Preview(PreviewRequest),
    /// Report how the ground differs between two recipes, or since a Git revision
    Diff(DiffRequest),
    /// Describe a height file, a mesh file or a recipe, without building
    Inspect {
        /// The file, or a terrain's name
        file: String,
        /// Print the whole recipe, with all that it extends
        #[arg(long)]
        resolved: bool,
        #[command(flatten)]
        folders: FolderFlags,
    },
    /// Hold an area at its present heights, whatever changes later
    Freeze(FreezeRequest),
    /// After an upgrade, rewrite outdated recipes and accept the new ground
    Migrate(Selection),
    /// Verify the shards of a build, and put their files in place
    Merge(Selection),
    /// Spread a build over a farm
    #[command(subcommand)]
    Farm(FarmCommand),
    /// Give a text editor the errors, completions and docs of recipes, as a language server
    Lsp {
        /// Some editors pass this; the standard streams are always used
        #[arg(long, hide = true)]
        stdio: bool,
    },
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

impl Command {
    pub(super) fn verbosity(&self) -> Verbosity {
        match self {
            Self::Build(request) => request.verbosity(),
            Self::Watch(request) => request.verbosity(),
            _ => Verbosity::Results,
        }
    }

    pub(super) fn on_ctrl_c(&self) -> OnCtrlC {
        match self {
            Self::Preview(_)
            | Self::Diff(_)
            | Self::Inspect { .. }
            | Self::Lsp { .. }
            | Self::Completions { .. } => OnCtrlC::Exit,
            Self::Build(_)
            | Self::Watch(_)
            | Self::Init { .. }
            | Self::Freeze(_)
            | Self::Migrate(_)
            | Self::Merge(_)
            | Self::Farm(_)
            | Self::Clean { .. } => OnCtrlC::Cancel,
        }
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
