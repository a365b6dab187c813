//! `erosion` as the nearest `landscape`.
//!
//! `Mountains()` moves the ground about as far as the default erosion did. The constants here make
//! other strengths and talus angles change that distance, and the slopes, as they used to.

use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::edit::{Splice, remove_one, spliced};
use crate::syntax::{SyntaxNode, SyntaxTree};
use crate::version;

const DEFAULT_STRENGTH: f64 = 0.5;
const DEFAULT_TALUS: f64 = 42.0;
/// That of `Mountains()`, in degrees.
const DEFAULT_STEEPNESS: f64 = 25.0;
/// The degrees that each unit of strength above the default adds.
const STEEPNESS_PER_STRENGTH: f64 = 40.0;
/// Weaker erosion becomes hardness. That acts at every level, so a little of it goes far.
const SOFTNESS_EXPONENT: f64 = 0.2;

/// The field of the last file in a lineage that has to go, now that one field does for both.
pub(super) fn redundant(lineage: &[Arc<SyntaxTree>]) -> Option<SyntaxNode<'_>> {
    let file = lineage.last()?;
    match (file.field("landscape"), version::erosion(file)) {
        (Some(landscape), Some(erosion)) if landscape.is_none() && !erosion.is_none() => {
            Some(landscape)
        }
        (Some(_), Some(erosion)) => Some(erosion),
        // Neither field's `None` turned off the other.
        (Some(only), None) | (None, Some(only)) => {
            (only.is_none() && in_force(lineage).is_some()).then_some(only)
        }
        (None, None) => None,
    }
}

/// A file's text without the `redundant` field, and with a `landscape` for any `erosion`.
pub(super) fn rewrite(text: &str, redundant: Option<&str>) -> String {
    let mut file = SyntaxTree::new("", text);
    let revise =
        |file: &SyntaxTree, splices: &[Splice]| SyntaxTree::new("", spliced(&file.text, splices));
    if let Some(field) = redundant.and_then(|name| file.field(name)) {
        file = revise(&file, &remove_one(field));
    }
    if let Some(erosion) = version::erosion(&file) {
        file = revise(&file, &as_landscape(erosion));
        while let Some(field) = leftover(&file) {
            file = revise(&file, &remove_one(field));
        }
    }
    file.text.to_string()
}

/// Fails unless the same file weathers the ground before and after. Some other may, if it turns off
/// one of the two fields and knows nothing of the file that gives the other.
pub(super) fn check_outcome(
    old: &[Arc<SyntaxTree>],
    new: &[Arc<SyntaxTree>],
) -> Result<(), Diagnostic> {
    let Some(old) = in_force(old) else {
        return Ok(());
    };
    if in_force(new).is_some_and(|new| new.tree.file == old.tree.file) {
        return Ok(());
    }
    let message =
        "a later file would replace this, now that `erosion` and `landscape` are one field";
    let help =
        "give the terrain's own recipe the `landscape` that it should have, and migrate again";
    Err(old.error(message, help))
}

/// The value that weathers the ground.
fn in_force(lineage: &[Arc<SyntaxTree>]) -> Option<SyntaxNode<'_>> {
    let last = |name| lineage.iter().rev().find_map(|file| file.field(name));
    let mut fields = ["landscape", "erosion"].into_iter().filter_map(last);
    fields.find(|field| !field.is_none())
}

fn as_landscape(erosion: SyntaxNode) -> Vec<Splice> {
    let mut splices = vec![Splice::new(erosion.key_span(), "landscape")];
    let fields = erosion.unwrapped();
    if fields.bracket() == Some('(') {
        splices.push(Splice::new(fields.name_span(), "Mountains"));
        splices.extend(steepness(fields).into_iter().flatten());
        splices.extend(hardness(fields).into_iter().flatten());
    }
    splices
}

/// It takes the place of `talus`, or else of a `strength` above the default.
fn steepness(fields: SyntaxNode) -> Option<[Splice; 2]> {
    let number = |name| fields.field(name)?.number();
    let excess = number("strength")
        .map_or(0.0, |it| it - DEFAULT_STRENGTH)
        .max(0.0);
    let (place, talus) = match fields.field("talus") {
        Some(talus) => (talus, talus.number()?),
        None if excess > 0.0 => (fields.field("strength")?, DEFAULT_TALUS),
        None => return None,
    };
    let degrees = DEFAULT_STEEPNESS * talus / DEFAULT_TALUS + STEEPNESS_PER_STRENGTH * excess;
    let degrees = degrees.clamp(1.0, 70.0);
    Some(replace(place, "steepness", format!("{degrees:.0}")))
}

/// A `strength` below the default joins the mask of `hardness`, or else becomes it.
fn hardness(fields: SyntaxNode) -> Option<[Splice; 2]> {
    let strength = fields.field("strength")?;
    let share = (strength.number()? / DEFAULT_STRENGTH).max(0.0);
    let hundredths = (100.0 - 100.0 * libm::pow(share, SOFTNESS_EXPONENT)).round();
    if hundredths <= 0.0 {
        return None;
    }
    let value = format!("Value({})", hundredths / 100.0);
    let mask = fields.field("hardness").filter(|mask| !mask.is_none());
    Some(match mask.map(SyntaxNode::unwrapped) {
        Some(mask) => [
            Splice::add(mask.span().start, "Any(["),
            Splice::add(mask.end(), format!(", {value}])")),
        ],
        None => replace(strength, "hardness", value),
    })
}

fn replace(field: SyntaxNode, key: &str, value: String) -> [Splice; 2] {
    [
        Splice::new(field.key_span(), key),
        Splice::new(field.span(), value),
    ]
}

/// A field that the new `landscape` has no use for. What was never valid stays, to be reported.
fn leftover(file: &Arc<SyntaxTree>) -> Option<SyntaxNode<'_>> {
    let mut fields = file.field("landscape")?.unwrapped().children();
    fields.find(|field| match field.key().as_deref() {
        Some("level" | "strength") => field.number().is_some(),
        Some("hardness") => field.is_none(),
        _ => false,
    })
}
