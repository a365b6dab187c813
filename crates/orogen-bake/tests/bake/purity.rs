//! A height depends on the recipe and its position, and on nothing else.

use std::sync::LazyLock;

use glam::UVec2;
use orogen_bake::Terrain;
use orogen_core::{Heights, Window, simd};
use proptest::prelude::*;
use rayon::ThreadPoolBuilder;

use crate::support::{bake, field, fixtures, seeded, window_of};

struct Grid {
    name: String,
    field: Terrain,
    whole: Heights,
}

static GRIDS: LazyLock<Vec<Grid>> = LazyLock::new(|| {
    let mut grids = Vec::new();
    for (name, text) in fixtures() {
        if text.contains("Grid(") {
            let field = field(&text);
            let whole = window_of(&field, field.lattice().whole());
            grids.push(Grid { name, field, whole });
        }
    }
    grids
});

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_window_equals_that_part_of_the_whole(corners: [[u32; 2]; 2]) {
        for grid in &*GRIDS {
            check_window(grid, corners);
        }
    }
}

fn check_window(grid: &Grid, corners: [[u32; 2]; 2]) {
    let samples = grid.field.lattice().samples;
    let [a, b] = corners.map(|corner| UVec2::from(corner) % samples);
    let window = Window {
        start: a.min(b),
        end: a.max(b) + 1,
    };
    let alone = bits(&window_of(&grid.field, window));
    let cropped = bits(&grid.whole.crop(window));
    assert!(alone == cropped, "{}, {window:?}", grid.name);
}

fn bits(heights: &Heights) -> Vec<u32> {
    heights.values().iter().copied().map(f32::to_bits).collect()
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn bytes_depend_neither_on_threads_nor_on_vector_instructions(seed: u32, threads in 2..9usize) {
        check_against_one_plain_thread(seed, threads);
    }
}

fn check_against_one_plain_thread(seed: u32, threads: usize) {
    let plain_pool = ThreadPoolBuilder::new()
        .num_threads(1)
        .start_handler(|_| simd::restrict_to_baseline())
        .build()
        .unwrap();
    let fast_pool = ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap();
    for (name, text) in fixtures() {
        let text = text.replace("seed: 1,", &format!("seed: {seed},"));
        let plain = plain_pool.install(|| bake(&text));
        let fast = fast_pool.install(|| bake(&text));
        assert!(plain == fast, "{name}");
    }
}
