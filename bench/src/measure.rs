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
    Cost {
        seconds: start.elapsed().as_secs_f64(),
        megabytes: None,
    }
}

/// The first argument that makes this program run the rest and print what they took.
pub(crate) const RELAY: &str = "--measure";

/// A child's peak memory starts at its parent's, so a fresh copy of this program is the parent.
pub(crate) fn process(command: Command) -> Result<Cost> {
    let mut relay = Command::new(std::env::current_exe()?);
    relay
        .arg(RELAY)
        .arg(command.get_program())
        .args(command.get_args());
    let output = relay
        .current_dir(command.get_current_dir().unwrap_or(".".as_ref()))
        .output()?;
    ensure!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    let (seconds, megabytes) = serde_json::from_slice(&output.stdout)?;
    Ok(Cost { seconds, megabytes })
}

pub(crate) fn relay(mut words: impl Iterator<Item = String>) -> Result<()> {
    let (program, start) = (words.next().context("no command")?, Instant::now());
    let used = Command::new(program)
        .args(words)
        .stdout(Stdio::null())
        .spawn()?
        .wait4()?;
    ensure!(used.status.success(), "it ended with {}", used.status);
    println!(
        "[{}, {}]",
        start.elapsed().as_secs_f64(),
        used.rusage.maxrss as f64 / 1e6
    );
    Ok(())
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
        let memory = cost
            .megabytes
            .map(|peak| format!("{peak:7.0} MB"))
            .unwrap_or_default();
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
    println!(
        "  {} {what}: {found:.2} ({target})",
        if holds { "holds " } else { "MISSED" }
    );
}
