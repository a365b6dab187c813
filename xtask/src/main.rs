//! The project's chores. `build-terrain` and `watch` are the `orogen` binary's own code.

mod conformance;
mod engines;
mod farms;
mod gallery;
mod install;
mod platforms;
mod real;
mod reference;
mod tools;
mod workspace;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

/// The `orogen` binary's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// `orogen build`, optimised
    #[command(disable_help_flag = true)]
    BuildTerrain(Passed),
    /// `orogen watch`, optimised
    #[command(disable_help_flag = true)]
    Watch(Passed),
    /// Check the examples with the Khronos validator and three.js, from npm, and the live view in
    /// Chromium
    Conformance {
        /// A folder of other tools' files to check the readers on, with `recipes` beside it
        real: Option<PathBuf>,
        /// The `orogen` binary to check [default: an optimised build of this checkout]
        #[arg(long, value_name = "BINARY")]
        orogen: Option<PathBuf>,
        /// The number of random recipes whose ground, water, roads and placements must fit
        #[arg(long, value_name = "COUNT", default_value_t = 12)]
        seeds: u32,
    },
    /// Install from packages and from Git, and use the result outside the checkout
    Install,
    /// Test the runtimes, and Blender's import; installs them, as root on Debian
    Engines {
        /// The engines to test [default: all]
        engines: Vec<engines::Engine>,
        /// The `orogen` binary to test with [default: an optimised build of this checkout]
        #[arg(long, value_name = "BINARY")]
        orogen: Option<PathBuf>,
        /// The recipe to draw [default: engines/proof/village.ron]
        #[arg(long, value_name = "RECIPE")]
        village: Option<PathBuf>,
    },
    /// Run a build on Slurm and with Open Job Description; needs root on Debian
    Farms,
    /// Type-check for Windows and macOS; needs micromamba
    CrossCheck,
    /// Check the pinned heights and the fixtures' bytes on emulated ARM; needs micromamba, and
    /// root on Debian
    Arm,
    /// Remake the pictures in `docs/images`; the editor's needs Node and Chromium
    Gallery {
        /// The `orogen` binary that draws them [default: an optimised build of this checkout]
        orogen: Option<PathBuf>,
        /// The pictures to draw [default: all]
        #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
        only: Vec<String>,
    },
    /// Write `docs/reference.md` from the schema
    Reference,
    /// Measure speed and memory beside the peers, which it installs
    Bench {
        /// The benchmarks to run [default: all]
        names: Vec<String>,
    },
}

#[derive(clap::Args)]
struct Passed {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

fn main() -> Result<ExitCode> {
    let shell = Shell::new()?;
    shell.change_dir(workspace::root());
    match Task::parse() {
        Task::BuildTerrain(passed) => return Ok(forward("build", passed)),
        Task::Watch(passed) => return Ok(forward("watch", passed)),
        Task::Conformance {
            real,
            orogen,
            seeds,
        } => conformance::run(&shell, orogen, real.as_deref(), seeds)?,
        Task::Install => install::run(&shell)?,
        Task::Engines {
            engines,
            orogen,
            village,
        } => engines::run(&shell, &engines, orogen, village)?,
        Task::Farms => farms::run(&shell)?,
        Task::CrossCheck => platforms::check(&shell)?,
        Task::Arm => platforms::arm(&shell)?,
        Task::Gallery { orogen, only } => gallery::run(&shell, orogen, &only)?,
        Task::Reference => shell.write_file(reference::PAGE, reference::text())?,
        Task::Bench { names } => bench(&shell, &names)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn forward(command: &str, passed: Passed) -> ExitCode {
    let mut words: Vec<OsString> = vec!["orogen".into(), command.into()];
    words.extend(passed.arguments);
    orogen::cli::run(words)
}

fn bench(shell: &Shell, names: &[String]) -> Result<()> {
    let orogen = workspace::binary(shell)?;
    cmd!(shell, "cargo run --release --package orogen-bench --")
        .arg(orogen)
        .args(names)
        .run()?;
    Ok(())
}
