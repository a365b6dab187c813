//! The lines of text for a comparison.

use clap::builder::styling::AnsiColor::{Cyan, Green, Red, Yellow};
use indicatif::HumanCount;
use orogen_build::{CoverChange, Diff, MaterialChange, PlacementChange, SurfaceChange};

use super::text::{count, shortened, status};

/// The tiles that a line names.
const MOST_TILES: usize = 8;

pub(super) fn text(diff: &Diff) -> String {
    let mut lines = vec![status(Green, "Compared", &subject(diff))];
    let contents = contents(diff);
    match largest(diff) {
        Some(largest) => {
            lines.push(status(Yellow, "Largest", &largest));
            lines.push(status(Cyan, "Moved", &moved(diff)));
            lines.push(status(Cyan, "Volume", &volume(diff)));
        }
        None if contents.is_empty() => lines.push(status(Green, "Same", "no ground moved")),
        None => lines.push(status(Green, "Heights", "no ground moved")),
    }
    if !diff.tiles.is_empty() {
        lines.push(status(Cyan, "Tiles", &tiles(diff)));
    }
    for (heading, text) in &contents {
        lines.push(status(Yellow, heading, text));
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

/// A heading and a text for each change of what lies in and on the ground.
pub(super) fn contents(diff: &Diff) -> Vec<(&'static str, String)> {
    let surfaces = [
        ("Holes", diff.holes, ["opened", "closed"]),
        ("Rock", diff.rock, ["added", "removed"]),
        ("Water", diff.water, ["flooded", "drained"]),
        ("Roads", diff.roads, ["added", "removed"]),
    ];
    let mut rows = Vec::new();
    for (heading, change, verbs) in surfaces {
        rows.extend(change.map(|change| (heading, surface(diff, change, verbs))));
    }
    rows.extend(diff.materials.iter().map(|it| ("Material", material(it))));
    rows.extend(
        diff.placements
            .iter()
            .map(|it| ("Placements", placements(it))),
    );
    rows.extend(diff.cover.iter().map(|it| ("Cover", cover(it))));
    rows
}

fn surface(diff: &Diff, change: SurfaceChange, [added, removed]: [&str; 2]) -> String {
    let mut parts = areas(&[
        (change.added, added),
        (change.removed, removed),
        (change.moved, "moved"),
    ]);
    if change.largest > 0.0 {
        parts.push(format!("by up to {}", metres(change.largest)));
    }
    parts.push(format!("at {}", point(diff, change.at)));
    parts.join(", ")
}

fn material(change: &MaterialChange) -> String {
    let mut parts = areas(&[(change.added, "gained"), (change.removed, "lost")]);
    if change.is_redefined {
        parts.push("its entry in the list changed".into());
    }
    format!("{}: {}", change.name, parts.join(", "))
}

fn placements(change: &PlacementChange) -> String {
    let [added, removed, moved] = [change.added, change.removed, change.moved].map(HumanCount);
    let mut line = format!(
        "{}: {added} added, {removed} removed, {moved} moved",
        change.name
    );
    if change.is_remodelled {
        line += "; its model changed";
    }
    line
}

fn cover(change: &CoverChange) -> String {
    let mut parts = areas(&[(change.added, "gained"), (change.removed, "lost")]);
    if change.is_redefined {
        parts.push("its rule changed".into());
    }
    format!("{}: {}", change.name, parts.join(", "))
}

/// Each area that is not 0, with what became of it.
fn areas(areas: &[(f64, &str)]) -> Vec<String> {
    let areas = areas.iter().filter(|&&(area, _)| area > 0.0);
    let text = |&(area, verb): &(f64, &str)| format!("{} m² {verb}", amount(area));
    areas.map(text).collect()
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
fn place(diff: &Diff) -> Option<String> {
    Some(point(diff, diff.at?))
}

pub(super) fn point(diff: &Diff, [x, z]: [f32; 2]) -> String {
    if diff.kind == "profile" {
        return format!("x = {x:.1}");
    }
    format!("({x:.1}, {z:.1})")
}
