//! Scatter beside roads and props, and at the edge of a wood.

use std::ops::Range;

use glam::Vec2;

use super::{Item, assert_refused, items, placed, plain, top};
use crate::support::{assert_near, bake};

#[test]
fn scatter_keeps_off_a_road_unless_its_mask_asks_for_the_road_itself() {
    for (mask, is_on_road) in [
        ("Value(1)", false),
        ("Road(within: 50)", false),
        ("Not(Road(blend: 1))", false),
        (r#"Any([Value(1), Road(name: "lane")])"#, false),
        ("Road()", true),
        (
            r#"All([Road(name: "street", within: 1), Value(0.5)])"#,
            true,
        ),
    ] {
        let baked = bake(&plain(&format!(
            r#"layers: [
                Road(name: "street", points: [(0, 64), (128, 64)], width: 6, mesh: true),
                Road(name: "lane", points: [(0, 20), (128, 20)], width: 6),
            ],
            scatter: [(name: "a", density: 900, mask: {mask})]"#
        )));
        let mut found = items(&baked, "a");
        assert!(!found.is_empty());
        found.retain(|it| (it.position.z - 64.0).abs() < 3.0);
        assert_eq!(!found.is_empty(), is_on_road, "{mask}");
        let road = top(&baked, "_roads.glb");
        for item in found {
            assert_near(item.position.y, road(item.at()), 1e-3);
        }
    }
}

#[test]
fn trees_grow_over_a_tunnel_and_clear_of_a_house() {
    let trees = placed(
        &plain(
            r#"layers: [
                Raise(height: 20, mask: Rectangle(center: (64, 64), size: (30, 600), blend: 4)),
                Road(points: [(8, 64), (120, 64)], width: 6, max_slope: 0, tunnel_below: 7,
                    pins: [(at: (8, 64), height: 10)]),
                Prop(name: "house", size: (10, 8), at: (32, 32)),
            ],
            scatter: [(name: "a", model: Conifer, density: 4000)],
            output: (tile: 32, lods: [])"#,
        ),
        "a",
    );
    assert!(
        trees
            .iter()
            .any(|it| it.at().distance(Vec2::splat(64.0)) < 3.0)
    );
    let to_walls = |tree: &Item| ((tree.at() - 32.0).abs() - Vec2::new(5.0, 4.0)).max(Vec2::ZERO);
    let nearest = trees
        .iter()
        .map(|it| to_walls(it).length())
        .fold(99.0, f32::min);
    assert!((1.0..2.0).contains(&nearest), "{nearest}");
    for variation in 0..3 {
        let count = trees.iter().filter(|it| it.variation == variation).count();
        assert_near(count as f32 / trees.len() as f32, 1.0 / 3.0, 0.03);
    }
}

/// A wood west of x = 256, on a square of 512 m.
fn wood(more: &str, output: &str) -> String {
    format!(
        r#"Grid(size: (512, 512), control: Heights([[0, 512], [0, 512]]), levels: 8,
            scatter: [
                (name: "tree", density: 600, scale: (1, 2), mask: Height(below: 256), {more}),
                (name: "bush", density: 900, edge_of: "tree"),
            ],
            output: (lods: [], {output}))"#
    )
}

/// The number on a hectare, and the mean scale, between two lines from north to south.
fn census(all: &[Item], xs: Range<f32>) -> (f32, f32) {
    let scales = all.iter().filter(|it| xs.contains(&it.position.x));
    let scales: Vec<f32> = scales.map(|it| it.scale).collect();
    let count = scales.len() as f32;
    let hectares = (xs.end - xs.start) * 512.0 / 1e4;
    (count / hectares, scales.iter().sum::<f32>() / count)
}

#[test]
fn a_wood_is_denser_and_taller_inside_with_scrub_at_its_edge() {
    let baked = bake(&wood("", ""));
    let [trees, bushes] = ["tree", "bush"].map(|name| items(&baked, name));
    assert!(trees.iter().all(|it| (1.0..=2.0).contains(&it.scale)));
    let (inside, edge) = (census(&trees, 0.0..240.0), census(&trees, 254.0..257.0));
    assert_near(inside.0 / 600.0, 1.0, 0.03);
    assert_near(inside.1, 1.5, 0.02);
    assert!(edge.0 < 0.75 * inside.0 && edge.1 < 1.3, "{edge:?}");
    assert!(bushes.iter().all(|it| (it.position.x - 257.0).abs() < 7.0));
    assert!(census(&bushes, 257.0..259.0).0 > 600.0);
}

#[test]
fn a_wood_and_its_scrub_are_the_same_in_any_tiling() {
    let [whole, tiled] = ["", "tile: 37"].map(|tile| bake(&wood("clump: (size: 60)", tile)));
    for name in ["tree", "bush"] {
        assert!(items(&whole, name).len() > 500);
        assert!(items(&whole, name) == items(&tiled, name));
    }
}

#[test]
fn scrub_needs_a_wood_with_an_edge() {
    for (name, words) in [
        ("tre", "did you mean `tree`?"),
        ("tree", "has no edge"),
        ("bush", "is an edge itself"),
    ] {
        let bush = format!(r#"(name: "bush", density: 9, edge_of: "{name}")"#);
        let rules = format!(r#"scatter: [(name: "tree", density: 9), {bush}]"#);
        assert_refused(&plain(&rules), words);
    }
}
