//! The checkout, and the binary that it builds.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask lies in the workspace")
}

/// Builds the optimised `orogen` binary and returns its path.
pub(crate) fn binary(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo build --release --locked --package orogen").run()?;
    let name = format!("orogen{}", env::consts::EXE_SUFFIX);
    Ok(env::current_exe()?.with_file_name(name))
}

/// The binary that the command line names, or else the optimised one.
pub(crate) fn given_or_built_binary(shell: &Shell, given: Option<PathBuf>) -> Result<PathBuf> {
    match given {
        Some(path) => Ok(std::path::absolute(path)?),
        None => binary(shell),
    }
}
