//! The time from Ctrl-C to the end of the process, during each kind of long work.

use std::path::Path;
use std::process::{Child, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::measure::{Cost, at_most, report};
use crate::project::Project;
use crate::recipes::{HEIGHTS_ONLY, crossing_roads, mountain, unreachable_mesa, world};

/// The exit code of a build that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// A build that runs on for this long after Ctrl-C is killed.
const PATIENCE: Duration = Duration::from_secs(3);

pub(crate) fn latency(orogen: &Path) -> Result<()> {
    for work in long_work() {
        let slowest = slowest_stop(orogen, &work).context(work.name)?;
        at_most("milliseconds", slowest, 200.0);
    }
    Ok(())
}

struct Work {
    name: &'static str,
    recipe: String,
    /// When to interrupt, in seconds from the start of a build.
    moments: [f64; 3],
}

fn long_work() -> [Work; 5] {
    let weathered = format!("landscape: Alpine(), {HEIGHTS_ONLY}");
    [
        Work {
            name: "the range pass, 65537²",
            recipe: world(65537, "output: (tile: 1024, lods: [], heightmaps: [R16])"),
            moments: [0.2, 0.7, 1.5],
        },
        Work {
            name: "one adaptive mesh, 4097²",
            recipe: world(4097, "output: (lods: [MaxError(0.5)])"),
            moments: [0.2, 1.5, 4.0],
        },
        Work {
            name: "fitting 1,000 roads, 8193²",
            recipe: crossing_roads(8193, 1000),
            moments: [0.2, 0.7, 1.5],
        },
        Work {
            name: "a landscape, 4097²",
            recipe: mountain(7, 4097, &weathered),
            moments: [0.2, 0.7, 1.5],
        },
        Work {
            name: "a failing `Reachable`, 16385²",
            recipe: unreachable_mesa(16385),
            moments: [0.2, 1.2, 3.0],
        },
    ]
}

/// The most milliseconds that the work takes to stop at any of its moments.
fn slowest_stop(orogen: &Path, work: &Work) -> Result<f64> {
    let project = Project::new(orogen, &work.recipe)?;
    let mut stops = Vec::new();
    for moment in work.moments {
        let name = format!("{}, after {moment} s", work.name);
        let Some(cost) = interrupt(&project, moment)? else {
            println!("  {name}: it had ended");
            break;
        };
        report(&name, cost);
        stops.push(cost.milliseconds());
    }
    let slowest = stops.into_iter().reduce(f64::max);
    slowest.context("the build ended before it could be interrupted")
}

/// The time that a first build takes to stop, or `None` if it ends before `moment`.
fn interrupt(project: &Project, moment: f64) -> Result<Option<Cost>> {
    project.clean()?;
    let shell = Shell::new()?;
    let mut build = project
        .command(&["build"])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    sleep(Duration::from_secs_f64(moment));
    if build.try_wait()?.is_some() {
        return Ok(None);
    }
    let process = build.id().to_string();
    let start = Instant::now();
    cmd!(shell, "kill -INT {process}").quiet().run()?;
    let status = wait_or_kill(&mut build)?;
    let cost = Cost::since(start);
    match status {
        Some(status) => ensure!(status.code() == Some(INTERRUPTED), "it ended with {status}"),
        None => println!("  it did not stop, and was killed:"),
    }
    Ok(Some(cost))
}

/// How the build ended, or `None` if it had to be killed.
fn wait_or_kill(build: &mut Child) -> Result<Option<ExitStatus>> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(status) = build.try_wait()? {
            return Ok(Some(status));
        }
        sleep(Duration::from_millis(1));
    }
    build.kill()?;
    build.wait()?;
    Ok(None)
}
