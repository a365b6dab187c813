//! A height depends on the recipe and its position, and on nothing else.

use std::sync::LazyLock;

use orogen_bake::Field;
use orogen_core::{Heights, Window};
use proptest::prelude::*;

use crate::support::{bake, field, fixtures, seeded};

static GRIDS: LazyLock<Vec<(String, Field, Heights)>> = LazyLock::new(|| {
    let grids = fixtures()
        .into_iter()
        .filter(|(_, text)| text.contains("Grid("));
    let whole = |(name, text): (String, String)| {
        let field = field(&text);
        let heights = field.heights(field.lattice().whole());
        (name, field, heights)
    };
    grids.map(whole).collect()
});

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_window_equals_that_part_of_the_whole(corners: [[u32; 2]; 2]) {
        for (name, field, whole) in &*GRIDS {
            let [a, b] = corners.map(|corner| glam::UVec2::from(corner) % field.lattice().samples);
            let window = Window { start: a.min(b), end: a.max(b) + 1 };
            let bits = |heights: Heights| heights.values().iter().map(|value| value.to_bits()).collect::<Vec<_>>();
            prop_assert!(bits(field.heights(window)) == bits(whole.crop(window)), "{name}, {window:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn bytes_depend_neither_on_threads_nor_on_vector_instructions(seed: u32, threads in 2..9usize) {
        let pool = rayon::ThreadPoolBuilder::new;
        let plain = pool().num_threads(1).start_handler(|_| orogen_core::simd::restrict_to_baseline()).build().unwrap();
        let fast = pool().num_threads(threads).build().unwrap();
        for (name, text) in fixtures() {
            let text = text.replace("seed: 1,", &format!("seed: {seed},"));
            prop_assert!(plain.install(|| bake(&text)) == fast.install(|| bake(&text)), "{name}");
        }
    }
}
