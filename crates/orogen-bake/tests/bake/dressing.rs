//! The built-in parts suit any terrain.

use orogen_bake::{Cancel, Evaluation, TileOutputs};
use orogen_recipe::Recipe;
use orogen_recipe::limits::grid_levels;

use crate::support::{field, load};

const PARTS: [&str; 4] = ["alpine", "desert", "temperate", "tropical"];

fn dressed(part: &str, fields: &str) -> String {
    format!(r#"Grid(extends: ["builtin:{part}"], {fields})"#)
}

#[test]
fn they_are_within_the_limits_of_a_fine_arena_and_of_an_untiled_range() {
    for part in PARTS {
        for (side, levels) in [(256, 12), (8192, 11)] {
            let control = "control: Heights([[0, 0], [0, 0]])";
            let fields = format!("size: ({side}, {side}), {control}, levels: {levels}");
            let (Recipe::Grid(grid), _) = load(&dressed(part, &fields)) else {
                panic!("it is a grid");
            };
            assert_eq!(grid_levels(&grid, (2, 2)), Ok(levels));
        }
    }
}

#[test]
fn an_arena_without_water_gets_plants_rocks_and_cover_but_no_shore() {
    let arena = "size: (256, 256), control: Heights([[0, 0, 9], [0, 0, 30], [0, 0, 4]]), levels: 6";
    for part in PARTS {
        let terrain = field(&dressed(part, arena));
        let evaluation = Evaluation::default();
        assert_eq!(terrain.warnings(&evaluation).unwrap(), []);
        let outputs = TileOutputs::new(&terrain, &evaluation).unwrap();
        let tile = outputs
            .tile(&terrain, [0, 0].into(), Cancel::NEVER)
            .unwrap();
        let placed = tile.placements.values().filter(|all| !all.is_empty());
        assert!(placed.count() >= 3, "{part}");
        let texels = tile.cover.values().flat_map(|map| &map.texels);
        assert!(texels.filter(|texel| texel[0] > 0).count() > 2000, "{part}");

        let without_shore = format!(r#"{arena}, masks: {{"shore": Value(0), "beach": Value(0)}}"#);
        let terrain = field(&dressed(part, &without_shore));
        let outputs = TileOutputs::new(&terrain, &evaluation).unwrap();
        let same = outputs
            .tile(&terrain, [0, 0].into(), Cancel::NEVER)
            .unwrap();
        assert!(same.splat_maps == tile.splat_maps, "{part}");
    }
}
