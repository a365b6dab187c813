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
mod showcase;
mod solids;
mod stopping;
mod survey;
mod tiles;
mod watch;
mod watcher;
mod water;

use std::path::Path;

use anyhow::{Context, Result};

/// The `orogen` binary's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Takes the path of the `orogen` binary.
type Benchmark = fn(&Path) -> Result<()>;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("subdivision", kernels::subdivision),
    ("noise", kernels::noise),
    ("tiles", tiles::beside_the_bytes),
    ("tile-peers", tiles::beside_the_peers),
    ("idle", tiles::idle),
    ("threads", tiles::threads),
    ("scale", tiles::scale),
    ("region", region::region),
    ("diff", diff::local_edit),
    ("adaptive", meshing::adaptive),
    ("triangles", meshing::triangles),
    ("landscape", landscape::landscape),
    ("landscape-tiles", landscape::memory),
    ("water", water::water),
    ("edit", sculpting::edit),
    ("edit-scale", sculpting::scale),
    ("showcase", showcase::showcase),
    ("library", showcase::library),
    ("download", showcase::download),
    ("cave", solids::cave),
    ("drag", drag::drag),
    ("watch", watch::latency),
    ("endurance", watch::endurance),
    ("roads", roads::growth),
    ("earthworks", roads::earthworks),
    ("road-edit", roads::edit),
    ("route", roads::route),
    ("pads", counts::pads),
    ("paint", counts::paint),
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

/// These take minutes each or need another binary, so they run only when they are named.
const LONG_BENCHMARKS: &[(&str, Benchmark)] = &[
    ("crags", solids::crags),
    ("world", landscape::world),
    ("baseline", showcase::baseline),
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

/// Runs the chosen benchmarks, or all but the long ones if none is chosen.
fn run(orogen: &Path, chosen: &[String]) -> Result<()> {
    let benchmarks = match chosen {
        [] => BENCHMARKS.to_vec(),
        _ => chosen
            .iter()
            .map(|name| find(name))
            .collect::<Result<_>>()?,
    };
    for (name, benchmark) in benchmarks {
        println!("{name}");
        benchmark(orogen).context(name)?;
    }
    Ok(())
}

fn find(wanted: &str) -> Result<(&'static str, Benchmark)> {
    let all = || BENCHMARKS.iter().chain(LONG_BENCHMARKS).copied();
    let names: Vec<&str> = all().map(|(name, _)| name).collect();
    let found = all().find(|&(name, _)| name == wanted);
    found.with_context(|| format!("choose from {}", names.join(", ")))
}
