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
    shortened(reasons, MOST_REASONS, Reason::to_string).join("; ")
}

/// The texts of at `most` so many items, and then the number of those that are left out.
pub(super) fn shortened<T>(items: &[T], most: usize, text: impl Fn(&T) -> String) -> Vec<String> {
    let mut texts: Vec<String> = items.iter().take(most).map(text).collect();
    if items.len() > most {
        texts.push(format!("and {} more", items.len() - most));
    }
    texts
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
