//! What `orogen diff --limit` does not let pass.

use orogen_build::{Diff, SurfaceChange};
use orogen_recipe::Diagnostic;

use super::changes::{metres, point};

/// An error for each kind of change that passes a `limit` in metres.
pub(super) fn breaches(diff: &Diff, limit: f32) -> Vec<Diagnostic> {
    let name = &diff.new;
    let mut messages = Vec::new();
    if let Some(at) = diff.at.filter(|_| diff.largest > limit) {
        let (distance, place) = (metres(diff.largest), point(diff, at));
        messages.push(format!(
            "the ground of `{name}` moved {distance} at {place}"
        ));
    }
    // What has no height cannot be held to one, so only a limit of 0 forbids its change.
    let forbids_all = limit == 0.0;
    let is_over = |change: &SurfaceChange| forbids_all || change.largest > limit;
    let surfaces = [
        ("holes", diff.holes),
        ("rock", diff.rock.filter(is_over)),
        ("water", diff.water.filter(is_over)),
        ("roads", diff.roads.filter(is_over)),
    ];
    for (noun, change) in surfaces {
        let Some(change) = change else { continue };
        let place = point(diff, change.at);
        messages.push(if change.largest > 0.0 {
            let distance = metres(change.largest);
            format!("the {noun} of `{name}` moved {distance} at {place}")
        } else {
            format!("the {noun} of `{name}` changed at {place}")
        });
    }
    if forbids_all && !diff.materials.is_empty() {
        messages.push(format!("the materials of `{name}` changed"));
    }
    if forbids_all && !diff.placements.is_empty() {
        messages.push(format!("the placements of `{name}` changed"));
    }
    if forbids_all && !diff.cover.is_empty() {
        messages.push(format!("the cover of `{name}` changed"));
    }
    let error = |message| Diagnostic::error(format!("{message}, and the limit is {limit} m"));
    messages.into_iter().map(error).collect()
}
