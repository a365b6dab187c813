//! The watcher: the time from a save to its assets, and its memory after many saves.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::measure::{Cost, at_most, race};
use crate::project::Project;
use crate::recipes::mountain;

pub(crate) fn latency(orogen: &Path) -> Result<()> {
    let watcher = RefCell::new(Watcher::start(orogen, 513)?);
    let save = || watcher.borrow_mut().save();
    let [save] = race(21, [("save to asset, 513²", &save)])?;
    at_most("milliseconds", save.milliseconds(), 200.0);
    Ok(())
}

pub(crate) fn endurance(orogen: &Path) -> Result<()> {
    let mut watcher = Watcher::start(orogen, 129)?;
    let early = watcher.peak_megabytes_over(200)?;
    watcher.peak_megabytes_over(600)?;
    let late = watcher.peak_megabytes_over(200)?;
    println!("  {early:.0} MB in the first 200 of 1,000 builds, and {late:.0} MB in the last");
    at_most("growth", late / early, 1.2);
    Ok(())
}

struct Watcher<'a> {
    project: Project<'a>,
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    samples: u32,
    seed: u32,
}

impl<'a> Watcher<'a> {
    fn start(orogen: &'a Path, samples: u32) -> Result<Self> {
        let seed = 0;
        let project = Project::new(orogen, &recipe(seed, samples))?;
        let mut child = project.command(&["watch"]).stdout(Stdio::piped()).spawn()?;
        let output = child.stdout.take().context("no output")?;
        Ok(Self {
            project,
            child,
            lines: BufReader::new(output).lines(),
            samples,
            seed,
        })
    }

    /// Waits until it is idle, then times one save.
    fn save(&mut self) -> Result<Cost> {
        self.wait_for("Watching")?;
        self.seed += 1;
        let start = Instant::now();
        self.project.save("t", &recipe(self.seed, self.samples))?;
        self.wait_for("Built")?;
        Ok(Cost::since(start))
    }

    fn wait_for(&mut self, word: &str) -> Result<()> {
        for line in &mut self.lines {
            if line?.contains(word) {
                return Ok(());
            }
        }
        bail!("the watcher stopped")
    }

    fn peak_megabytes_over(&mut self, saves: usize) -> Result<f64> {
        let shell = Shell::new()?;
        let process = self.child.id().to_string();
        let mut peak: f64 = 0.0;
        for _ in 0..saves {
            self.save()?;
            let resident = cmd!(shell, "ps -o rss= -p {process}").read()?;
            let kilobytes: f64 = resident.trim().parse()?;
            peak = peak.max(kilobytes / 1e3);
        }
        Ok(peak)
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn recipe(seed: u32, samples: u32) -> String {
    let fields = "displace: (amplitude: 60, falloff: Ratio(0.55)), output: (heightmaps: [R32])";
    mountain(seed, samples, fields)
}
