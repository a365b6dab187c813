//! Orogen's speed and memory beside its peers'. `cargo xtask bench` runs this.

mod counts;
mod diff;
mod drag;
mod kernels;
mod landscape;
mod measure;
mod memory;
mod meshing;
mod peers;
mod project;
mod recipes;
mod region;
mod roads;
mod sculpting;
mod shards;
mod stopping;
mod survey;
mod tiles;
mod watch;
mod watcher;
mod water;

use std::path::Path;

use anyhow::{Context, Result, ensure};

/// The `orogen` binary's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Takes the path of the `orogen` binary.
type Benchmark = fn(&Path) -> Result<()>;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("subdivision", kernels::subdivision),
    ("noise", kernels::noise),
    ("tiles", tiles::full_resolution),
    ("idle", tiles::idle),
    ("threads", tiles::threads),
    ("scale", tiles::scale),
    ("region", region::region),
    ("diff", diff::local_edit),
    ("adaptive", meshing::adaptive),
    ("triangles", meshing::triangles),
    ("landscape", landscape::landscape),
    ("erosion", sculpting::erosion),
    ("water", water::water),
    ("edit", sculpting::edit),
    ("drag", drag::drag),
    ("watch", watch::latency),
    ("endurance", watch::endurance),
    ("roads", roads::growth),
    ("road-edit", roads::edit),
    ("route", roads::route),
    ("pads", counts::pads),
    ("polygon", counts::polygon),
    ("slopes", counts::slopes),
    ("materials", counts::materials),
    ("river", memory::river),
    ("smooth", memory::smooth),
    ("reachable", memory::reachable),
    ("crops", memory::crops),
    ("tiff-crop", survey::crop),
    ("shards", shards::height_range),
    ("stopping", stopping::latency),
];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (first, rest) = arguments
        .split_first()
        .context("give the path of the `orogen` binary")?;
    if first == measure::RELAY {
        return measure::relay(rest);
    }
    run(Path::new(first), rest)
}

/// Runs the chosen benchmarks, or all if none is chosen.
fn run(orogen: &Path, chosen: &[String]) -> Result<()> {
    let known: Vec<&str> = BENCHMARKS.iter().map(|&(name, _)| name).collect();
    for name in chosen {
        let is_known = known.contains(&name.as_str());
        ensure!(is_known, "choose from {}", known.join(", "));
    }
    for (name, benchmark) in BENCHMARKS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            println!("{name}");
            benchmark(orogen).context(*name)?;
        }
    }
    Ok(())
}
