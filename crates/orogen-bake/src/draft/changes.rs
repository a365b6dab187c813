//! The patch that covers all in which a fitted recipe differs from the baseline.

use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_material::Palette;
use orogen_stage::Stack;
use orogen_work::{Cancel, Cancelled};
use rayon::prelude::*;

use super::baseline::Baseline;
use super::colors::{Unchanged, paint};
use super::patch::Patch;
use super::refit::{Effort, Fitted};
use crate::grid::suspect_blocks;
use crate::thinning::Thinning;

/// A block has so many samples a side, or more to outweigh a wide margin, up to the largest.
const SMALLEST_BLOCK: u32 = 33;
const LARGEST_BLOCK: u32 = 1025;
/// The side of a block where all the ground is computed.
const FRESH_BLOCK: u32 = 513;
/// The unchanged samples around a change, with which a patch meets the ground at its own slope.
const RIM: u32 = 2;

pub(super) fn patch(
    baseline: &Baseline,
    new: &Fitted,
    effort: Effort,
    cancel: Cancel,
) -> Result<Option<Patch>, Cancelled> {
    let (lattice, region) = (new.stack.lattice(), new.stack.region());
    let is_comparable = baseline.has_samples_of(&new.stack);
    let changed = if is_comparable {
        changed_blocks(baseline.fitted(), new, cancel)?
    } else {
        vec![region]
    };
    let Some(hull) = changed.iter().copied().reduce(Window::union) else {
        return Ok(None);
    };

    let thinning = Thinning::new(lattice, region, hull, Patch::most_samples(effort));
    let thinned = thinning.lattice();
    let palette = new.palette(thinned);
    let margin = palette.as_ref().map_or(0, Palette::margin);
    let shown = thinning.thin(hull).grown(RIM + margin, thinned.samples);
    let shown = shown
        .intersection(thinning.region())
        .expect("a change lies in the region");
    let read = shown.grown(margin, thinned.samples);

    // Beyond the region, nothing has been compared.
    let is_compared = is_comparable && thinning.region().union(read) == thinning.region();
    let held = baseline.held().filter(|_| is_compared);
    let (mut heights, blocks) = match held {
        Some(held) => (thinning.pick(held, read), changed),
        None => {
            let side = UVec2::splat(block_side(&new.stack).max(FRESH_BLOCK));
            let blocks = thinning.full(read).blocks(side).collect();
            (Heights::filled(read, 0.0), blocks)
        }
    };
    paste_blocks(&mut heights, &new.stack, &blocks, thinning, cancel)?;

    let saved = baseline.fitted();
    let saved_palette = saved.palette(lattice);
    let unchanged = match (held, &saved_palette) {
        (Some(heights), Some(palette)) if thinning.step == 1 => Some(Unchanged {
            colors: baseline.colors(),
            palette,
            heights,
            except: &blocks,
        }),
        _ => None,
    };
    let colors = match &palette {
        Some(palette) => paint(palette, &heights, shown, unchanged.as_ref(), cancel)?,
        None => Vec::new(),
    };
    Ok(Some(Patch {
        is_rough: new.is_rough || (effort == Effort::Quick && thinning.step > 1),
        ..Patch::new(thinning, shown, &heights, colors)
    }))
}

/// Computes those of the thinned `heights` that lie in `blocks` of the full lattice.
fn paste_blocks(
    heights: &mut Heights,
    stack: &Stack,
    blocks: &[Window],
    thinning: Thinning,
    cancel: Cancel,
) -> Result<(), Cancelled> {
    let window = heights.window();
    let compute = |&block: &Window| {
        let part = thinning.thin(block).intersection(window)?;
        let ground = stack.heights(thinning.full(part), cancel);
        Some(ground.map(|ground| thinning.pick(&ground, part)))
    };
    let parts: Result<Vec<Heights>, _> = blocks.par_iter().filter_map(compute).collect();
    for part in parts? {
        heights.paste(&part);
    }
    Ok(())
}

/// The blocks outside which both have the same heights, and the same masks for their colours.
fn changed_blocks(old: &Fitted, new: &Fitted, cancel: Cancel) -> Result<Vec<Window>, Cancelled> {
    let lattice = new.stack.lattice();
    let [old_palette, new_palette] = [old, new].map(|fitted| fitted.palette(lattice));
    let is_same = |window| {
        let of_heights = |fitted: &Fitted| fitted.stack.fingerprint(window).finish();
        let of_colors = |palette: &Palette| palette.color_fingerprint(window).finish();
        of_heights(old) == of_heights(new)
            && old_palette.as_ref().map(of_colors) == new_palette.as_ref().map(of_colors)
    };
    suspect_blocks(new.stack.region(), block_side(&new.stack), &is_same, cancel)
}

fn block_side(stack: &Stack) -> u32 {
    (8 * stack.present_margin()).clamp(SMALLEST_BLOCK, LARGEST_BLOCK)
}
