//! A recipe keeps giving the same heights. These hashes only guard against drift: the other tests
//! say whether the heights are right. A new fixture adds a line; no line ever changes.

use crate::support::{bake, fixtures, heights};

#[test]
fn every_fixture_gives_the_heights_that_it_did_when_it_was_released() {
    let line = |(name, text): (String, String)| {
        let (mut hasher, baked) = (blake3::Hasher::new(), bake(&text));
        if baked.description.kind == "grid" {
            hasher.update(bytemuck::cast_slice(heights(&text).values()));
            baked
                .description
                .data
                .iter()
                .filter(|data| data.kind == "scatter")
                .for_each(|data| _ = hasher.update(&baked.files[&data.file]));
        } else {
            baked.description.tiles.iter().for_each(|tile| {
                _ = hasher.update(bytemuck::cast_slice(&baked.model(&tile.lods[0].file).positions))
            });
        }
        format!("{} {name}", &hasher.finalize().to_hex()[..32])
    };
    let found: Vec<String> = fixtures().into_iter().map(line).collect();
    assert!(
        include_str!("../../../../fixtures/heights.txt").lines().eq(&found),
        "the heights are now:\n{}",
        found.join("\n")
    );
}
