//! Orogen's speed and memory beside its peers'. `cargo xtask bench` runs this.

mod kernels;
mod measure;
mod meshing;
mod peers;
mod project;
mod sculpting;
mod tiles;
mod watch;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// The `orogen` binary's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Benchmark = fn(&Path) -> Result<()>;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("subdivision", kernels::subdivision),
    ("noise", kernels::noise),
    ("tiles", tiles::full_resolution),
    ("idle", tiles::idle),
    ("threads", tiles::threads),
    ("scale", tiles::scale),
    ("adaptive", meshing::adaptive),
    ("triangles", meshing::triangles),
    ("erosion", sculpting::erosion),
    ("edit", sculpting::edit),
    ("watch", watch::latency),
    ("endurance", watch::endurance),
];

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let orogen = PathBuf::from(
        arguments
            .next()
            .context("give the path of the `orogen` binary")?,
    );
    if orogen.as_os_str() == measure::RELAY {
        return measure::relay(arguments);
    }
    let chosen: Vec<String> = arguments.collect();
    let known: Vec<&str> = BENCHMARKS.iter().map(|&(name, _)| name).collect();
    ensure!(
        chosen.iter().all(|name| known.contains(&&**name)),
        "choose from {}",
        known.join(", ")
    );
    for (name, run) in BENCHMARKS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            println!("{name}");
            run(&orogen).context(*name)?;
        }
    }
    Ok(())
}
