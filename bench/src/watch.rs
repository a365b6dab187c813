//! The watcher: the time from a save to its assets, and its memory after many saves.

use std::cell::{Cell, RefCell};
use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::measure::{at_most, race};
use crate::project::Project;
use crate::recipes::mountain;
use crate::watcher::Watcher;

pub(crate) fn latency(orogen: &Path) -> Result<()> {
    let project = Project::new(orogen, &recipe(0, 513))?;
    let watcher = RefCell::new(Watcher::start(&project, &[])?);
    let seed = Cell::new(0);
    let save = || {
        seed.update(|seed| seed + 1);
        watcher.borrow_mut().save(&recipe(seed.get(), 513))
    };
    let [save] = race(21, [("save to asset, 513²", &save)])?;
    at_most("milliseconds", save.milliseconds(), 200.0);
    Ok(())
}

pub(crate) fn endurance(orogen: &Path) -> Result<()> {
    let project = Project::new(orogen, &recipe(0, 129))?;
    let mut watcher = Watcher::start(&project, &[])?;
    let mut megabytes = Vec::new();
    for seed in 1..=1000 {
        watcher.save(&recipe(seed, 129))?;
        megabytes.push(resident_megabytes(watcher.process_id())?);
    }
    let peak = |values: &[f64]| values.iter().copied().fold(0.0, f64::max);
    let early = peak(&megabytes[..200]);
    let late = peak(&megabytes[800..]);
    println!("  {early:.0} MB in the first 200 of 1,000 builds, and {late:.0} MB in the last");
    at_most("growth", late / early, 1.2);
    Ok(())
}

fn resident_megabytes(process: u32) -> Result<f64> {
    let shell = Shell::new()?;
    let process = process.to_string();
    let resident = cmd!(shell, "ps -o rss= -p {process}").read()?;
    let kilobytes: f64 = resident.trim().parse()?;
    Ok(kilobytes / 1e3)
}

fn recipe(seed: u32, samples: u32) -> String {
    let fields = "displace: (amplitude: 60, falloff: Ratio(0.55)), output: (heightmaps: [R32])";
    mountain(seed, samples, fields)
}
