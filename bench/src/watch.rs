//! The watcher: the time from a save to its assets, and its memory after many saves.

use std::cell::{Cell, RefCell};
use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::measure::{Cost, at_most, call, race};
use crate::project::{MOUNTAIN, Project};

pub(crate) fn latency(orogen: &Path) -> Result<()> {
    let watcher = Watcher::start(orogen, 7)?;
    let [save] = race(21, [("save to asset, 513²", &|| watcher.save())])?;
    at_most("milliseconds", 1e3 * save.seconds, 200.0);
    Ok(())
}

pub(crate) fn endurance(orogen: &Path) -> Result<()> {
    let (watcher, shell) = (Watcher::start(orogen, 5)?, Shell::new()?);
    let process = watcher.child.id().to_string();
    let peak_over = |saves: usize| {
        let megabytes = |_| -> Result<f64> {
            watcher.save().and_then(|_| {
                Ok(cmd!(shell, "ps -o rss= -p {process}")
                    .read()?
                    .trim()
                    .parse::<f64>()?
                    / 1e3)
            })
        };
        (0..saves)
            .map(megabytes)
            .try_fold(0.0, |peak, now| anyhow::Ok(now?.max(peak)))
    };
    let (early, _, late) = (peak_over(200)?, peak_over(600)?, peak_over(200)?);
    println!("  {early:.0} MB in the first 200 of 1,000 builds, and {late:.0} MB in the last");
    at_most("growth", late / early, 1.2);
    Ok(())
}

struct Watcher<'a> {
    project: Project<'a>,
    child: Child,
    lines: RefCell<Lines<BufReader<ChildStdout>>>,
    levels: u32,
    seed: Cell<u32>,
}

impl<'a> Watcher<'a> {
    fn start(orogen: &'a Path, levels: u32) -> Result<Self> {
        let project = Project::new(orogen, &recipe(levels, 0))?;
        let mut child = project.command(&["watch"]).stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(child.stdout.take().context("no output")?)
            .lines()
            .into();
        Ok(Self {
            project,
            child,
            lines,
            levels,
            seed: Cell::new(0),
        })
    }

    /// Waits until it is idle, then times one save.
    fn save(&self) -> Result<Cost> {
        self.wait_for("Watching")?;
        self.seed.update(|seed| seed + 1);
        let mut outcome = Ok(());
        let cost = call(|| {
            outcome = self
                .project
                .save("t", &recipe(self.levels, self.seed.get()))
                .and_then(|()| self.wait_for("Built"))
        });
        outcome.and(Ok(cost))
    }

    fn wait_for(&self, word: &str) -> Result<()> {
        self.lines
            .borrow_mut()
            .by_ref()
            .map_while(Result::ok)
            .find(|line| line.contains(word))
            .map(drop)
            .context("the watcher stopped")
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn recipe(levels: u32, seed: u32) -> String {
    let shape = MOUNTAIN.replace("seed: 7", &format!("seed: {seed}"));
    format!(
        "Grid({shape}, levels: {levels}, displace: (amplitude: 60, falloff: Ratio(0.55)), output: (heightmaps: [R32]))"
    )
}
