//! Timing, and the lines that report it.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// What one run took.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub(crate) seconds: f64,
    /// The peak resident memory, for a whole process.
    pub(crate) megabytes: Option<f64>,
}

/// A name, and one run under it.
pub(crate) type Contender<'a> = (&'a str, &'a dyn Fn() -> Result<Cost>);

pub(crate) fn call<T>(work: impl FnOnce() -> T) -> Cost {
    let start = Instant::now();
    std::hint::black_box(work());
    Cost { seconds: start.elapsed().as_secs_f64(), megabytes: None }
}

pub(crate) fn process(command: impl Into<Command>) -> Result<Cost> {
    let (mut command, start) = (command.into(), Instant::now());
    let child = command.stdout(Stdio::null()).spawn();
    let used = child.with_context(|| format!("cannot start {command:?}"))?.wait4()?;
    ensure!(used.status.success(), "{command:?} failed");
    Ok(Cost {
        seconds: start.elapsed().as_secs_f64(),
        megabytes: Some(used.rusage.maxrss as f64 / 1e6),
    })
}

/// Runs the contenders in turn, `rounds` times, and prints and returns each one's median run.
pub(crate) fn race<const N: usize>(rounds: usize, contenders: [Contender; N]) -> Result<[Cost; N]> {
    let mut runs = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (runs, (_, run)) in runs.iter_mut().zip(contenders) {
            runs.push(run()?);
        }
    }
    let medians = runs.map(|mut runs| {
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        runs[rounds / 2]
    });
    for ((name, _), cost) in contenders.iter().zip(medians) {
        let memory = cost.megabytes.map(|peak| format!("{peak:7.0} MB")).unwrap_or_default();
        println!("  {name:<44}{:9.1} ms{memory}", 1e3 * cost.seconds);
    }
    Ok(medians)
}

pub(crate) fn at_least(what: &str, found: f64, target: f64) {
    verdict(what, found, &format!("at least {target}"), found >= target);
}

pub(crate) fn at_most(what: &str, found: f64, target: f64) {
    verdict(what, found, &format!("at most {target}"), found <= target);
}

fn verdict(what: &str, found: f64, target: &str, holds: bool) {
    println!("  {} {what}: {found:.2} ({target})", if holds { "holds " } else { "MISSED" });
}
