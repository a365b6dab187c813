//! The patch that covers all in which one terrain differs from another.

use orogen_core::Window;
use orogen_material::Palette;
use orogen_work::{Cancel, Cancelled, Evaluation};

use super::colors::{paint, palette};
use super::patch::{Effort, GroundPatch};
use crate::grid::{Terrain, changed_hull};
use crate::stride::Stride;

/// A change is found to within so many samples.
const PRECISION: u32 = 33;

/// The unchanged samples around a change, with which a patch meets the ground at its own slope.
const RIM: u32 = 2;

pub(super) fn patch(
    old: &Terrain,
    new: &Terrain,
    effort: Effort,
    evaluation: &Evaluation,
) -> Result<Option<GroundPatch>, Cancelled> {
    let cancel = evaluation.cancel();
    let Some(changed) = changed_window(old, new, cancel)? else {
        return Ok(None);
    };
    let stride = Stride::new(new.lattice(), new.window(), changed, effort.most_samples());
    let thinned = stride.lattice();
    let palette = palette(new, thinned);
    let margin = palette.as_ref().map_or(0, Palette::margin);
    let shown = stride.thin(changed).grown(RIM + margin, thinned.samples);
    let shown = shown.intersection(stride.region());
    let shown = shown.expect("a change lies in the region");

    let read = shown.grown(margin, thinned.samples);
    let heights = stride.read(read, new.stack.margin(), |window| {
        new.heights(window, cancel)
    })?;
    let colors = paint(palette.as_ref(), &heights, shown, evaluation)?;
    let is_thinned_for_speed = effort == Effort::Quick && stride.step > 1;
    Ok(Some(GroundPatch {
        is_rough: evaluation.has_approximated() || is_thinned_for_speed,
        ..GroundPatch::new(stride, shown, &heights, colors)
    }))
}

/// A window outside which both have the same heights, and the same masks for their colours.
fn changed_window(
    old: &Terrain,
    new: &Terrain,
    cancel: Cancel,
) -> Result<Option<Window>, Cancelled> {
    let (lattice, region) = (new.lattice(), new.window());
    if (old.lattice(), old.window()) != (lattice, region) {
        return Ok(Some(region));
    }
    let [old_palette, new_palette] = [old, new].map(|terrain| palette(terrain, lattice));
    let is_same = |window| {
        let of_heights = |terrain: &Terrain| terrain.stack.fingerprint(window).finish();
        let of_colors = |palette: &Palette| palette.color_fingerprint(window).finish();
        of_heights(old) == of_heights(new)
            && old_palette.as_ref().map(of_colors) == new_palette.as_ref().map(of_colors)
    };
    changed_hull(region, PRECISION, &is_same, cancel)
}
