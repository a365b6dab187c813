//! The colours of a patch.

use glam::UVec2;
use orogen_core::{Heights, Lattice, Window};
use orogen_material::Palette;
use orogen_texture::to_srgb;
use orogen_work::{Cancelled, Evaluation, Hashed, Query};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::grid::Terrain;

/// The samples a side of a square that is painted at a time.
const SIDE: u32 = 64;

/// In sRGB, first row first.
pub(super) type Colors = Vec<[u8; 3]>;

/// A terrain's materials on `lattice`, if they colour its meshes.
pub(super) fn palette(terrain: &Terrain, lattice: Lattice) -> Option<Palette> {
    let Terrain { recipe, scene, .. } = terrain;
    let fit = || Palette::new(&recipe.materials, &terrain.material_colors, lattice, scene);
    recipe.is_painted().then(fit)
}

/// None without a palette. `heights` must reach its margin beyond `shown`, where the grid does.
pub(super) fn paint(
    palette: Option<&Palette>,
    heights: &Heights,
    shown: Window,
    evaluation: &Evaluation,
) -> Result<Colors, Cancelled> {
    let Some(palette) = palette else {
        return Ok(Vec::new());
    };
    let paint_square = |square: Window| {
        let window = square.intersection(shown).expect("each square is shown");
        let read = window.grown(palette.margin(), heights.window().end);
        let square = PaintedSquare {
            palette: Hashed::derived(palette, &palette.color_fingerprint(window)),
            heights: heights.crop(read),
            window,
        };
        Ok((window, evaluation.query(&square)?))
    };
    let aligned = Window {
        start: shown.start / SIDE * SIDE,
        ..shown
    };
    let squares: Vec<Window> = aligned.blocks(UVec2::splat(SIDE)).collect();
    let painted: Result<Vec<_>, _> = squares.into_par_iter().map(paint_square).collect();

    let mut colors = vec![[0; 3]; shown.area()];
    for (window, square) in painted? {
        for (row, values) in window.rows().zip(square.0.chunks(window.width())) {
            let first = shown.index(window.start.with_y(row));
            colors[first..][..values.len()].copy_from_slice(values);
        }
    }
    Ok(colors)
}

/// Most squares of a long road's patch are the same in every draft.
#[derive(Serialize)]
struct PaintedSquare<'a> {
    palette: Hashed<&'a Palette>,
    heights: Heights,
    window: Window,
}

#[derive(Serialize, Deserialize)]
struct SquareColors(#[serde(with = "orogen_core::as_bytes")] Colors);

impl Query for PaintedSquare<'_> {
    type Output = SquareColors;

    fn run(&self, _evaluation: &Evaluation) -> Result<SquareColors, Cancelled> {
        let colors = self.palette.colors(&self.heights, self.window);
        Ok(SquareColors(to_srgb(&colors)))
    }

    fn is_quick(&self) -> bool {
        true
    }
}
