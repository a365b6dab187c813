//! The patch that covers all in which one terrain differs from another.

use orogen_core::{Heights, Window};
use orogen_material::Palette;
use orogen_work::{Cancel, Cancelled, Evaluation};
use rayon::prelude::*;

use super::colors::{paint, palette};
use super::patch::{Effort, GroundPatch};
use crate::grid::{Terrain, suspect_blocks};
use crate::stride::Stride;

/// A block has so many samples a side, or more to outweigh a wide margin, up to the largest.
const SMALLEST_BLOCK: u32 = 33;
const LARGEST_BLOCK: u32 = 1025;

/// The unchanged samples around a change, with which a patch meets the ground at its own slope.
const RIM: u32 = 2;

/// `old` has the same samples. Without it, all has changed.
pub(super) fn patch(
    old: Option<&Terrain>,
    new: &Terrain,
    effort: Effort,
    evaluation: &Evaluation,
) -> Result<Option<GroundPatch>, Cancelled> {
    let cancel = evaluation.cancel();
    let blocks = match old {
        Some(old) => changed_blocks(old, new, cancel)?,
        None => vec![new.window()],
    };
    let Some(changed) = blocks.iter().copied().reduce(Window::union) else {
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
    // Beyond the region, nothing has been compared.
    let is_compared = stride.region().union(read) == stride.region();
    let heights = match old.filter(|old| is_compared && old.stack.is_cached()) {
        Some(old) => {
            let mut heights = read_thinned(old, read, stride, cancel)?;
            let parts = blocks
                .par_iter()
                .filter_map(|&block| stride.thin(block).intersection(read));
            let parts = parts.map(|part| read_thinned(new, part, stride, cancel));
            for part in parts.collect::<Result<Vec<_>, _>>()? {
                heights.paste(&part);
            }
            heights
        }
        None => read_thinned(new, read, stride, cancel)?,
    };
    let colors = paint(palette.as_ref(), &heights, shown, evaluation)?;
    let is_thinned_for_speed = effort == Effort::Quick && stride.step > 1;
    Ok(Some(GroundPatch {
        is_rough: evaluation.has_approximated() || is_thinned_for_speed,
        ..GroundPatch::new(stride, shown, &heights, colors)
    }))
}

fn read_thinned(
    terrain: &Terrain,
    thinned: Window,
    stride: Stride,
    cancel: Cancel,
) -> Result<Heights, Cancelled> {
    stride.read(thinned, terrain.stack.margin(), |window| {
        terrain.heights(window, cancel)
    })
}

/// The blocks outside which both have the same heights, and the same masks for their colours.
fn changed_blocks(old: &Terrain, new: &Terrain, cancel: Cancel) -> Result<Vec<Window>, Cancelled> {
    let lattice = new.lattice();
    let [old_palette, new_palette] = [old, new].map(|terrain| palette(terrain, lattice));
    let is_same = |window| {
        let of_heights = |terrain: &Terrain| terrain.stack.fingerprint(window).finish();
        let of_colors = |palette: &Palette| palette.color_fingerprint(window).finish();
        of_heights(old) == of_heights(new)
            && old_palette.as_ref().map(of_colors) == new_palette.as_ref().map(of_colors)
    };
    let side = (8 * new.stack.margin()).clamp(SMALLEST_BLOCK, LARGEST_BLOCK);
    suspect_blocks(new.window(), side, &is_same, cancel)
}
