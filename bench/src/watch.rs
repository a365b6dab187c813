//! The time from saving a recipe to its assets being in place.

use std::cell::{Cell, RefCell};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result};

use crate::measure::{at_most, call, race};
use crate::project::{MOUNTAIN, Project};

pub(crate) fn latency(orogen: &Path) -> Result<()> {
    let recipe = |amplitude: u32| {
        format!(
            "Grid({MOUNTAIN}, levels: 7, displace: (amplitude: {amplitude}, falloff: Ratio(0.55)), output: (heightmaps: [R32]))"
        )
    };
    let project = Project::new(orogen, &recipe(60))?;
    let mut watcher = project.command(&["watch"]).stdout(Stdio::piped()).spawn()?;
    let lines = RefCell::new(BufReader::new(watcher.stdout.take().context("no output")?).lines());
    let wait_for = |word: &str| {
        lines
            .borrow_mut()
            .by_ref()
            .map_while(Result::ok)
            .find(|line| line.contains(word))
            .context("the watcher stopped")
    };
    let amplitude = Cell::new(60);
    let save = || {
        wait_for("Watching")?;
        amplitude.set(amplitude.get() + 1);
        let mut outcome = Ok(String::new());
        let cost = call(|| {
            outcome = project.save("t", &recipe(amplitude.get())).and_then(|()| wait_for("Built"))
        });
        outcome.and(Ok(cost))
    };
    let measured = race(21, [("save to asset, 513²", &save)]);
    watcher.kill()?;
    watcher.wait()?;
    at_most("milliseconds", 1e3 * measured?[0].seconds, 200.0);
    Ok(())
}
