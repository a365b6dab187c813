//! The placements of far tiles.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};
use orogen_bake::description::FarTileEntry;

use super::{colors, far_tile, height_on, mean, top_faces};
use crate::support::{Baked, assert_near, bake};

/// 4 by 4 tiles of 512 m, on pale hills with a forest of some `density`.
fn forest(density: u32) -> Baked {
    bake(&format!(
        r#"Grid(size: (2048, 2048), control: Random(points: (3, 3), range: (0, 90)), levels: 8,
            displace: (amplitude: 20), materials: [(name: "chalk", color: (200, 200, 200))],
            layers: [Prop(name: "inn", model: House, at: (300, 300), scale: 1.5),
                Prop(name: "spawn", at: (320, 300))],
            scatter: [
                (name: "fir", model: Conifer, density: {density}, scale: (1.5, 2)),
                (name: "pebble", model: Pebbles, density: 3),
            ],
            output: (tile: 128, lods: [MaxError(1)], far_tiles: true, placements: Binary))"#
    ))
}

/// The positions of a binary file's lists, which have no orientations.
fn positions(file: &[u8]) -> BTreeMap<String, Vec<Vec3>> {
    let words = file.as_chunks::<4>().0;
    let number = |at: usize| u32::from_le_bytes(words[at]) as usize;
    let point = |at: usize| Vec3::from([0, 1, 2].map(|it| f32::from_le_bytes(words[at + it])));
    assert_eq!((&words[0], number(3)), (b"OPLC", 0));
    let (mut at, mut lists) = (7, BTreeMap::new());
    for _ in 0..number(2) {
        let name = String::from_utf8(file[4 * at + 4..][..number(at)].into()).unwrap();
        at += 1 + name.len().div_ceil(4);
        let count = number(at);
        assert_eq!(number(at + 1), 0);
        let list = (0..count).map(|it| point(4) + point(at + 4 + 3 * it));
        lists.insert(name, list.collect());
        at += 4 + 3 * count + 2 * count.div_ceil(2) + count.div_ceil(4);
    }
    lists
}

fn placed(baked: &Baked, tile: &FarTileEntry) -> BTreeMap<String, Vec<Vec3>> {
    positions(&baked.files[tile.placements.as_ref().unwrap()])
}

#[test]
fn a_far_tile_keeps_a_bounded_share_of_its_children_s_placements_on_its_own_ground() {
    let baked = forest(40);
    let [child, root] = [1, 2].map(|level| far_tile(&baked, level, 0, 0));
    let own = positions(&baked.files["t_x0_z0_scatter.bin"]);
    let levels = [own, placed(&baked, child), placed(&baked, root)];
    for (pair, side) in levels.windows(2).zip([512.0, 1024.0]) {
        assert!(pair[1].keys().eq(["fir", "inn"]));
        assert_eq!(pair[1]["fir"].len() + pair[1]["inn"].len(), 1536);
        let inside = pair[1]["fir"]
            .iter()
            .filter(|it| it.xz().max_element() < side);
        // The wood thins evenly.
        assert_near(inside.clone().count() as f32, 1536.0 / 4.0, 80.0);
        for tree in inside {
            assert!(pair[0]["fir"].iter().any(|it| it.xz() == tree.xz()));
        }
    }

    let ground = top_faces(&baked, &root.mesh.file);
    for tree in &levels[2]["fir"] {
        assert_near(tree.y, height_on(&ground, tree.xz()).unwrap() as f32, 0.01);
    }
}

#[test]
fn the_ground_takes_the_colour_of_just_the_trees_that_are_left_out() {
    let red = |baked: &Baked, level| {
        let file = far_tile(baked, level, 0, 0).color.as_ref().unwrap();
        mean(&colors(baked, file)).x
    };
    let bare = orogen_texture::to_linear(200);
    assert_near(red(&forest(2), 1), bare, 0.01);

    // Light that passes crowns which are strewn at random falls off exponentially with their number.
    let baked = forest(40);
    let all = positions(&baked.files["t_x0_z0_scatter.bin"])["fir"].len() as f32;
    let [near, far] = [1, 2].map(|level| -(red(&baked, level) / bare).ln());
    let left_out = [4.0, 16.0].map(|tiles| all - 1535.0 / tiles);
    assert!(near > 0.2, "{near}");
    assert_near(far / near, left_out[1] / left_out[0], 0.25);
}
