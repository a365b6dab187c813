//! The text of an inspection.

use clap::builder::styling::AnsiColor;
use indicatif::{DecimalBytes, HumanCount};

use super::lines::status;
use crate::Inspection;

pub(super) fn text(found: &Inspection) -> String {
    let metres = |pair: [f64; 2]| {
        let [x, z] = pair.map(|length| (1e3 * length).round() / 1e3);
        format!("{x} × {z} m")
    };
    let bound = found
        .bound
        .map(|words| format!("{words} "))
        .unwrap_or_default();
    let facts = [
        (
            "Resolution",
            found
                .resolution
                .map(|[columns, rows]| format!("{columns} × {rows} samples")),
        ),
        ("Spacing", found.spacing.map(metres)),
        ("Size", found.size.map(metres)),
        (
            "Range",
            found.range.map(|[low, high]| format!("{low} to {high}")),
        ),
        ("Nodata", found.nodata.map(|cells| format!("{cells} cells"))),
        ("Levels", found.levels.map(|levels| levels.to_string())),
        (
            "Tiles",
            found.tiles.map(|tiles| HumanCount(tiles).to_string()),
        ),
        (
            "Triangles",
            found
                .triangles
                .map(|triangles| format!("{bound}{}", HumanCount(triangles))),
        ),
        (
            "Bytes",
            found
                .bytes
                .map(|bytes| format!("{bound}{}", DecimalBytes(bytes))),
        ),
    ];
    let lines = facts
        .into_iter()
        .filter_map(|(name, value)| Some(status(AnsiColor::Cyan, name, &value?)));
    let recipe = found
        .recipe
        .iter()
        .map(|recipe| format!("\n// A recipe to start from:\n{recipe}"));
    lines.chain(recipe).collect::<Vec<_>>().join("\n")
}
