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
    megabytes: Option<f64>,
}

impl Cost {
    pub(crate) fn of_time(seconds: f64) -> Self {
        Self {
            seconds,
            megabytes: None,
        }
    }

    pub(crate) fn since(start: Instant) -> Self {
        Self::of_time(start.elapsed().as_secs_f64())
    }

    pub(crate) fn milliseconds(self) -> f64 {
        1e3 * self.seconds
    }

    pub(crate) fn megabytes(self) -> Result<f64> {
        self.megabytes.context("only a whole process has a peak")
    }
}

/// A name, and one run under it.
pub(crate) type Contender<'a> = (&'a str, &'a dyn Fn() -> Result<Cost>);

/// Runs the contenders in turn, `rounds` times, and prints and returns each one's median run.
pub(crate) fn race<const N: usize>(rounds: usize, contenders: [Contender; N]) -> Result<[Cost; N]> {
    let mut runs: [Vec<Cost>; N] = std::array::from_fn(|_| Vec::new());
    for _ in 0..rounds {
        for (runs, (_, run)) in runs.iter_mut().zip(contenders) {
            runs.push(run()?);
        }
    }
    let medians = runs.map(median);
    for ((name, _), cost) in contenders.iter().zip(medians) {
        report(name, cost);
    }
    Ok(medians)
}

fn median(mut runs: Vec<Cost>) -> Cost {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs[runs.len() / 2]
}

/// Times work in this process.
pub(crate) fn call<T>(work: impl FnOnce() -> T) -> Cost {
    let start = Instant::now();
    std::hint::black_box(work());
    Cost::since(start)
}

/// Measures a command that must succeed.
pub(crate) fn process(command: Command) -> Result<Cost> {
    let ending = attempt(&command)?;
    ensure!(ending.code == 0, "{command:?}: {}", ending.errors);
    Ok(ending.cost)
}

/// How a process ended.
pub(crate) struct Ending {
    pub(crate) cost: Cost,
    pub(crate) code: i32,
    /// What it wrote to its standard error.
    pub(crate) errors: String,
}

/// The first argument that makes this program run the rest and print what they took.
pub(crate) const RELAY: &str = "--measure";

/// Measures a command that may fail.
///
/// A child's peak memory starts at its parent's, so a fresh copy of this program is the parent.
pub(crate) fn attempt(command: &Command) -> Result<Ending> {
    let folder = command.get_current_dir().unwrap_or(".".as_ref());
    let output = Command::new(std::env::current_exe()?)
        .arg(RELAY)
        .arg(command.get_program())
        .args(command.get_args())
        .current_dir(folder)
        .output()?;
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    ensure!(output.status.success(), "{command:?}: {errors}");
    let (seconds, megabytes, code) = serde_json::from_slice(&output.stdout)?;
    let cost = Cost { seconds, megabytes };
    Ok(Ending { cost, code, errors })
}

pub(crate) fn relay(words: &[String]) -> Result<()> {
    let (program, arguments) = words.split_first().context("no command")?;
    let start = Instant::now();
    let used = Command::new(program)
        .args(arguments)
        .stdout(Stdio::null())
        .spawn()?
        .wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    let megabytes = used.rusage.maxrss as f64 / 1e6;
    let status = used.status;
    let code = status
        .code()
        .with_context(|| format!("it ended with {status}"))?;
    println!("[{seconds}, {megabytes}, {code}]");
    Ok(())
}

pub(crate) fn report(name: &str, cost: Cost) {
    let memory = match cost.megabytes {
        Some(peak) => format!("{peak:7.0} MB"),
        None => String::new(),
    };
    println!("  {name:<44}{:9.1} ms{memory}", cost.milliseconds());
}

pub(crate) fn at_least(what: &str, found: f64, target: f64) {
    verdict(what, found, &format!("at least {target}"), found >= target);
}

pub(crate) fn at_most(what: &str, found: f64, target: f64) {
    verdict(what, found, &format!("at most {target}"), found <= target);
}

fn verdict(what: &str, found: f64, target: &str, holds: bool) {
    let word = if holds { "holds " } else { "MISSED" };
    println!("  {word} {what}: {found:.2} ({target})");
}
