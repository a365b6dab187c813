//! The lines of text for a comparison.

use clap::builder::styling::AnsiColor::{Cyan, Green, Red, Yellow};
use indicatif::HumanCount;
use orogen_build::Diff;

use super::text::{count, shortened, status};

/// The tiles that a line names.
const MOST_TILES: usize = 8;

pub(super) fn text(diff: &Diff) -> String {
    let mut lines = vec![status(Green, "Compared", &subject(diff))];
    match largest(diff) {
        Some(largest) => {
            lines.push(status(Yellow, "Largest", &largest));
            lines.push(status(Cyan, "Moved", &moved(diff)));
            lines.push(status(Cyan, "Volume", &volume(diff)));
        }
        None => lines.push(status(Green, "Same", "no ground moved")),
    }
    if !diff.tiles.is_empty() {
        lines.push(status(Cyan, "Tiles", &tiles(diff)));
    }
    for check in &diff.newly_failing {
        let text = format!("a check begins to fail: {}", check.message);
        lines.push(status(Red, "Fails", &text));
    }
    for check in &diff.no_longer_failing {
        let text = format!("a check ceases to fail; before, {}", check.message);
        lines.push(status(Green, "Mended", &text));
    }
    lines.join("\n")
}

fn subject(diff: &Diff) -> String {
    let names = format!("{} with {}", diff.old, diff.new);
    if !diff.is_partial {
        return names;
    }
    let [from, to] = diff.compared.map(|corner| point(diff, corner));
    format!("{names}, where both have ground: from {from} to {to}")
}

pub(super) fn largest(diff: &Diff) -> Option<String> {
    let direction = if diff.rise.abs() < diff.largest {
        "away"
    } else if diff.rise > 0.0 {
        "up"
    } else {
        "down"
    };
    let distance = metres(diff.largest);
    Some(format!("{distance} {direction}, at {}", place(diff)?))
}

pub(super) fn moved(diff: &Diff) -> String {
    let percent = 100.0 * diff.moved;
    if percent > 0.0 && percent < 0.01 {
        return "under 0.01% of the ground".into();
    }
    format!("{percent:.2}% of the ground")
}

pub(super) fn volume(diff: &Diff) -> String {
    let unit = if diff.kind == "profile" { "m²" } else { "m³" };
    let [raised, lowered] = [diff.raised, diff.lowered].map(amount);
    format!("{raised} {unit} raised, {lowered} {unit} lowered")
}

fn amount(volume: f64) -> String {
    if volume > 0.0 && volume < 10.0 {
        return format!("{volume:.2}");
    }
    HumanCount(volume.round() as u64).to_string()
}

pub(super) fn tiles(diff: &Diff) -> String {
    let names = shortened(&diff.tiles, MOST_TILES, |[x, z]| format!("({x}, {z})"));
    let total = count(diff.total_tiles as u64, "tile");
    format!("{} of {total}: {}", diff.tiles.len(), names.join(", "))
}

pub(super) fn metres(length: f32) -> String {
    if length > 0.0 && length < 0.01 {
        return format!("{length:.1e} m");
    }
    format!("{length:.2} m")
}

/// The place of the largest change.
pub(super) fn place(diff: &Diff) -> Option<String> {
    Some(point(diff, diff.at?))
}

fn point(diff: &Diff, [x, z]: [f32; 2]) -> String {
    if diff.kind == "profile" {
        return format!("x = {x:.1}");
    }
    format!("({x:.1}, {z:.1})")
}
