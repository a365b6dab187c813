//! Chooses a level for each tile, by its error on screen and within a budget.
//!
//! Tiles get their cheapest level, nearest first, for as long as the budget lasts. What is left
//! goes step by step to the tile that looks worst.

use std::collections::BinaryHeap;

use bevy::math::FloatOrd;

/// A tile that could be shown.
pub(crate) struct Candidate {
    /// How large a metre of error looks at the tile's nearest point.
    pub(crate) pixels_per_metre: f32,
    /// What the tile takes beside its level.
    pub(crate) fixed_bytes: u64,
    /// At least one, in any order.
    pub(crate) levels: Vec<Offer>,
}

#[derive(Clone, Copy)]
pub(crate) struct Offer {
    /// In metres.
    pub(crate) error: f32,
    pub(crate) bytes: u64,
}

/// The index of a level for each of the first `tiles`, which come nearest first. The others do not
/// fit in `budget`.
pub(crate) fn choose(tiles: &[Candidate], pixel_error: f32, budget: u64) -> Vec<usize> {
    let mut left = budget;
    let mut chosen = Vec::new();
    for tile in tiles {
        let Some(level) = tile.cheapest_below(f32::INFINITY) else {
            break;
        };
        let Some(rest) = left.checked_sub(tile.fixed_bytes + tile.levels[level].bytes) else {
            break;
        };
        left = rest;
        chosen.push(level);
    }

    let rank = |index: usize, level| (FloatOrd(tiles[index].pixels(level)), index);
    let ranks = chosen.iter().enumerate();
    let mut worst: BinaryHeap<_> = ranks.map(|(index, &level)| rank(index, level)).collect();
    while let Some((FloatOrd(pixels), index)) = worst.pop() {
        if pixels <= pixel_error {
            break;
        }
        let tile = &tiles[index];
        let present = tile.levels[chosen[index]];
        let Some(finer) = tile.cheapest_below(present.error) else {
            continue;
        };
        let more = tile.levels[finer].bytes.saturating_sub(present.bytes);
        if more <= left {
            left -= more;
            chosen[index] = finer;
            worst.push(rank(index, finer));
        }
    }
    chosen
}

impl Candidate {
    fn pixels(&self, level: usize) -> f32 {
        self.levels[level].error * self.pixels_per_metre
    }

    fn cheapest_below(&self, error: f32) -> Option<usize> {
        (0..self.levels.len())
            .filter(|&level| self.levels[level].error < error)
            .min_by_key(|&level| self.levels[level].bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLENTY: u64 = u64::MAX;

    fn tile_with(pixels_per_metre: f32, levels: &[(f32, u64)]) -> Candidate {
        let offer = |&(error, bytes)| Offer { error, bytes };
        Candidate {
            pixels_per_metre,
            fixed_bytes: 5,
            levels: levels.iter().map(offer).collect(),
        }
    }

    fn tiles<const N: usize>(pixels_per_metre: [f32; N]) -> [Candidate; N] {
        pixels_per_metre.map(|pixels| tile_with(pixels, &[(0.0, 1000), (1.0, 100), (4.0, 10)]))
    }

    #[test]
    fn each_tile_gets_the_cheapest_level_that_looks_good_enough() {
        let tiles = tiles([100.0, 2.1, 2.0, 0.6, 0.5]);
        assert_eq!(choose(&tiles, 2.0, PLENTY), [0, 0, 1, 1, 2]);
    }

    #[test]
    fn a_tight_budget_goes_to_the_tile_that_looks_worst() {
        let tiles = tiles([100.0, 50.0]);
        assert_eq!(choose(&tiles, 2.0, 105 + 15), [1, 2]);
        assert_eq!(choose(&tiles, 2.0, 1005 + 104), [1, 1]);
        assert_eq!(choose(&tiles, 2.0, 1005 + 105), [0, 1]);
    }

    #[test]
    fn the_farthest_tiles_go_when_even_the_cheapest_levels_do_not_fit() {
        let tiles = tiles([100.0, 50.0, 1.0]);
        assert_eq!(choose(&tiles, 2.0, 44), [2, 2]);
        assert!(choose(&tiles, 2.0, 14).is_empty());
    }

    #[test]
    fn a_level_that_is_dearer_and_no_better_is_never_taken() {
        let levels = [(2.0, 500), (4.0, 10), (1.0, 100)];
        assert_eq!(choose(&[tile_with(1.0, &levels)], 2.0, PLENTY), [2]);
    }

    #[test]
    fn the_finest_level_stands_when_none_is_good_enough() {
        let levels = [(0.5, 100), (4.0, 10)];
        assert_eq!(choose(&[tile_with(1000.0, &levels)], 2.0, PLENTY), [0]);
    }

    #[test]
    fn no_budget_is_exceeded() {
        let tiles = tiles([100.0, 30.0, 3.0, 1.0, 0.1]);
        for budget in 0..4000 {
            let chosen = tiles.iter().zip(choose(&tiles, 2.0, budget));
            let bytes = chosen.map(|(tile, level)| tile.fixed_bytes + tile.levels[level].bytes);
            assert!(bytes.sum::<u64>() <= budget);
        }
    }
}
