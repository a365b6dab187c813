//! The text of an inspection.

use clap::builder::styling::AnsiColor;
use indicatif::{DecimalBytes, HumanCount};
use orogen_build::Inspection;

use super::text::status;

pub(super) fn text(found: &Inspection) -> String {
    let mut lines = Vec::new();
    for (name, value) in facts(found) {
        lines.push(status(AnsiColor::Cyan, name, &value));
    }
    if let Some(recipe) = &found.recipe {
        lines.push(format!("\n// A recipe to start from:\n{recipe}"));
    }
    // As comments, so that all from the recipe on can still be saved as one.
    for style in found.styles.iter().flatten() {
        lines.push(format!(
            "\n// A fitted style, to paste as a `landscape`:\n// {style}"
        ));
    }
    lines.join("\n")
}

/// The name and the value of each.
fn facts(found: &Inspection) -> Vec<(&'static str, String)> {
    let mut facts = Vec::new();
    let mut add = |name, value: String| facts.push((name, value));
    let with_bound = |value: String| match found.bound {
        Some(bound) => format!("{bound} {value}"),
        None => value,
    };
    if let Some([columns, rows]) = found.resolution {
        add("Resolution", format!("{columns} × {rows} samples"));
    }
    if let Some(spacing) = found.spacing {
        add("Spacing", metres(spacing));
    }
    if let Some(size) = found.size {
        add("Size", metres(size));
    }
    if let Some([low, high]) = found.range {
        add("Range", format!("{low} to {high}"));
    }
    if let Some(cells) = found.nodata {
        add("Nodata", format!("{cells} cells"));
    }
    for choice in found.choices.iter().flatten() {
        let [low, high] = choice.range;
        let field = choice.field();
        add("Choice", format!("`{field}` gives {low} to {high}"));
    }
    for note in found.notes.iter().flatten() {
        add("Note", note.clone());
    }
    if let Some(levels) = found.levels {
        add("Levels", levels.to_string());
    }
    if let Some(tiles) = found.tiles {
        add("Tiles", HumanCount(tiles).to_string());
    }
    if let Some(triangles) = found.triangles {
        add("Triangles", with_bound(HumanCount(triangles).to_string()));
    }
    if let Some(bytes) = found.bytes {
        add("Bytes", with_bound(DecimalBytes(bytes).to_string()));
    }
    facts
}

/// Two lengths, to the millimetre.
fn metres(lengths: [f64; 2]) -> String {
    let [x, z] = lengths.map(|length| (1e3 * length).round() / 1e3);
    format!("{x} × {z} m")
}
