//! The colours of a patch.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_material::{Palette, to_srgb};
use orogen_work::{Cancel, Cancelled};
use rayon::prelude::*;

/// The samples a side of a square that is painted at a time.
const SIDE: u32 = 48;

/// In sRGB, first row first.
pub(super) type Colors = Vec<[u8; 3]>;

/// The squares of a baseline that drafts have shown. Most of a long road's patch is such ground.
#[derive(Debug, Default)]
pub(super) struct SavedColors(Mutex<HashMap<UVec2, Arc<Colors>>>);

/// What a patch may take from its baseline.
pub(super) struct Unchanged<'a> {
    pub(super) colors: &'a SavedColors,
    pub(super) palette: &'a Palette,
    /// The whole grid's.
    pub(super) heights: &'a Heights,
    /// The blocks outside which the draft has the same heights and masks.
    pub(super) except: &'a [Window],
}

/// `heights` must reach the palette's margin beyond `shown`, where the grid does.
pub(super) fn paint(
    palette: &Palette,
    heights: &Heights,
    shown: Window,
    unchanged: Option<&Unchanged>,
    cancel: Cancel,
) -> Result<Colors, Cancelled> {
    let paint_square = |square: Window| {
        cancel.check()?;
        let saved = unchanged.and_then(|unchanged| unchanged.square(square.start));
        Ok(saved.unwrap_or_else(|| {
            let part = square.intersection(shown).expect("each square is shown");
            (part, Arc::new(to_srgb(&palette.colors(heights, part))))
        }))
    };
    let aligned = Window {
        start: shown.start / SIDE * SIDE,
        ..shown
    };
    let squares: Vec<Window> = aligned.blocks(UVec2::splat(SIDE)).collect();
    let painted: Result<Vec<_>, _> = squares.into_par_iter().map(paint_square).collect();

    let mut colors = vec![[0; 3]; shown.area()];
    for (window, values) in painted? {
        let part = window.intersection(shown).expect("each square is shown");
        let width = part.size().x as usize;
        for row in part.rows() {
            let first = UVec2::new(part.start.x, row);
            let values = &values[window.index(first)..][..width];
            colors[shown.index(first)..][..width].copy_from_slice(values);
        }
    }
    Ok(colors)
}

impl Unchanged<'_> {
    /// The square at `start` with its saved colours, unless a change can reach it.
    fn square(&self, start: UVec2) -> Option<(Window, Arc<Colors>)> {
        let whole = self.heights.window();
        let square = Window::square(start, SIDE).intersection(whole)?;
        let read = square.grown(self.palette.margin(), whole.end);
        let reaches = |block: &Window| block.intersection(read).is_some();
        if self.except.iter().any(reaches) {
            return None;
        }
        let known = self.colors.squares().get(&start).cloned();
        let colors = known.unwrap_or_else(|| {
            let colors = Arc::new(to_srgb(&self.palette.colors(self.heights, square)));
            self.colors.squares().insert(start, Arc::clone(&colors));
            colors
        });
        Some((square, colors))
    }
}

impl SavedColors {
    fn squares(&self) -> MutexGuard<'_, HashMap<UVec2, Arc<Colors>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
