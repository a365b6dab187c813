//! A recipe keeps giving the same heights. These hashes only guard against drift: the other tests
//! say whether the heights are right. A new fixture adds a line; no line ever changes.

use crate::support::{Baked, bake, fixtures, heights, pixels, recipes_in};

const PINNED: &str = include_str!("../../../../fixtures/heights.txt");

#[test]
fn every_fixture_gives_the_heights_that_it_did_when_it_was_released() {
    let mut recipes = fixtures();
    recipes.extend(recipes_in("large"));
    let mut found = Vec::new();
    for (name, text) in recipes {
        let baked = bake(&text);
        found.push(line(ground_hash(&text, &baked), &name));
        found.extend(map_lines(&baked, &name));
    }
    let is_pinned = PINNED.lines().eq(&found);
    assert!(is_pinned, "the heights are now:\n{}", found.join("\n"));
}

fn line(hash: blake3::Hash, name: &str) -> String {
    format!("{} {name}", &hash.to_hex()[..32])
}

/// Covers a grid's heights and placements, or the vertices of another kind of terrain.
fn ground_hash(text: &str, baked: &Baked) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    if baked.description.kind == "grid" {
        hasher.update(bytemuck::cast_slice(heights(text).values()));
        for data in &baked.description.data {
            if data.kind == "scatter" {
                hasher.update(&baked.files[&data.file]);
            }
        }
    } else {
        for tile in &baked.description.tiles {
            let model = baked.model(&tile.lods[0].file);
            hasher.update(bytemuck::cast_slice(&model.positions));
        }
    }
    hasher.finalize()
}

fn map_lines(baked: &Baked, name: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for data in &baked.description.data {
        if matches!(&*data.kind, "flow" | "wear" | "deposit") {
            let hash = blake3::hash(&pixels(&baked.files[&data.file]));
            lines.push(line(hash, &format!("{name}/{}", data.kind)));
        }
    }
    lines
}
