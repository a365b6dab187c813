//! The pieces that lines of text are made of.

use clap::builder::styling::AnsiColor;
use indicatif::HumanCount;
use orogen_build::Reason;

/// The reasons that one line lists.
const MOST_REASONS: usize = 4;

/// A line with its verb set off in the margin.
pub(super) fn status(color: AnsiColor, verb: &str, text: &str) -> String {
    let style = color.on_default().bold();
    format!("{style}{verb:>10}{style:#} {text}")
}

pub(super) fn because(reasons: &[Reason]) -> String {
    let listed = reasons.iter().take(MOST_REASONS);
    let mut parts: Vec<String> = listed.map(Reason::to_string).collect();
    if reasons.len() > MOST_REASONS {
        parts.push(format!("and {} more", reasons.len() - MOST_REASONS));
    }
    parts.join("; ")
}

pub(super) fn count(number: u64, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", HumanCount(number))
}

pub(super) fn duration(seconds: f64) -> String {
    if seconds < 1.0 {
        format!("{:.0} ms", seconds * 1e3)
    } else {
        format!("{seconds:.2} s")
    }
}
