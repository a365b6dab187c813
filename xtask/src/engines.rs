//! Orogen's files in real engines, without a graphics card.
//!
//! Each runtime runs its own tests, drives a character along the roads of one level, and draws
//! another. Its pictures are then compared with those of `orogen preview`.

mod bevy;
mod blender;
mod godot;
mod likeness;
mod proof;
mod web;

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use xshell::Shell;

use crate::workspace;
use proof::Proof;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Engine {
    Bevy,
    Blender,
    Godot,
    Web,
}

/// Tests these `engines`, or without any, all of them.
pub(crate) fn run(
    shell: &Shell,
    engines: &[Engine],
    orogen: Option<PathBuf>,
    village: Option<PathBuf>,
) -> Result<()> {
    let orogen = workspace::given_or_built_binary(shell, orogen)?;
    let proof = Proof::build(shell, orogen, village)?;
    likeness::check_control(&proof)?;
    let engines = match engines {
        [] => Engine::value_variants(),
        chosen => chosen,
    };
    for engine in engines {
        match engine {
            Engine::Bevy => bevy::run(shell, &proof)?,
            Engine::Blender => blender::run(shell, &proof)?,
            Engine::Godot => godot::run(shell, &proof)?,
            Engine::Web => web::run(shell, &proof)?,
        }
    }
    Ok(())
}

fn engine_file(name: &str) -> PathBuf {
    workspace::root().join("engines").join(name)
}
