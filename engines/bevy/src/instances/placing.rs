//! Places cover from a rule and a density map, as "Placing" in docs/spec/runtime.md specifies.

use bevy::math::{DVec2, I64Vec2};
use bevy::prelude::*;

use crate::content::Texels;
use crate::manifest::CoverRule;

/// A place between two texels is rounded down to one of so many steps.
const STEPS: i64 = 256;

pub(super) struct DensityMap<'a> {
    /// The column and row of its first texel among those of the whole world.
    pub(super) first: I64Vec2,
    pub(super) texels: &'a Texels,
}

/// One tuft or stone.
pub(super) struct CoverInstance {
    /// Its x and z in the terrain.
    pub(super) position: DVec2,
    /// Degrees about +Y.
    pub(super) rotation: f32,
    pub(super) scale: f32,
    pub(super) variation: u8,
    /// From 0 up to 1. The lower it is, the farther away it is drawn.
    pub(super) rank: f32,
}

/// The metres from the camera at which it has shrunk away.
pub(super) fn reach(range: f32, rank: f32) -> f32 {
    range / (1.0 + 3.0 * rank)
}

/// Those on `map` whose x and z are at least `min` and less than `max`, by rows of cells.
pub(super) fn cover_instances(
    rule: &CoverRule,
    map: &DensityMap,
    min: DVec2,
    max: DVec2,
) -> Vec<CoverInstance> {
    let [first, last] = [min, max].map(|corner| (corner / rule.cell).floor().as_uvec2());
    let cells =
        (first.y..=last.y).flat_map(|row| (first.x..=last.x).map(move |column| (column, row)));
    let standing = cells.filter_map(|(column, row)| {
        let a = hash(hash(rule.seed ^ column) ^ row);
        let within = uvec2(a & 0xffff, a >> 16).as_dvec2() / 65536.0;
        let position = (uvec2(column, row).as_dvec2() + within) * rule.cell;
        let b = hash(a);
        let is_inside = position.cmpge(min).all() && position.cmplt(max).all();
        if !is_inside || 255 * (b & 0xffff) >= map.density(position / DVec2::from(rule.texel)) {
            return None;
        }
        let c = hash(b);
        let [smallest, largest] = rule.scale;
        Some(CoverInstance {
            position,
            rotation: 360.0 * (c & 0xfff) as f32 / 4096.0,
            scale: smallest + (largest - smallest) * (c >> 12 & 0xfff) as f32 / 4096.0,
            variation: (((c >> 24) * u32::from(rule.variations)) >> 8) as u8,
            rank: (b >> 16) as f32 / 65536.0,
        })
    });
    standing.collect()
}

impl DensityMap<'_> {
    /// From 0 to 255 × 65536, at a place in texels. It is 0 in a closed patch, and off the map.
    fn density(&self, place: DVec2) -> u32 {
        let steps = (place * STEPS as f64).floor().as_i64vec2();
        let cell = steps / STEPS - self.first;
        if cell.min_element() < 0 || cell.cmpge(self.texels.size.as_i64vec2() - 1).any() {
            return 0;
        }
        let (cell, UVec2 { x: u, y: v }) = (cell.as_uvec2(), (steps % STEPS).as_uvec2());
        let [_, green, blue, _] = self.texels.at(cell);
        if u16::from_le_bytes([green, blue]) >> ((u >> 6) + 4 * (v >> 6)) & 1 == 0 {
            return 0;
        }
        let red = |x, y| u32::from(self.texels.at(cell + uvec2(x, y))[0]);
        let row = |y| red(0, y) * (256 - u) + red(1, y) * u;
        row(0) * (256 - v) + row(1) * v
    }
}

fn hash(mut word: u32) -> u32 {
    word = (word ^ word >> 16).wrapping_mul(0x21f0_aaad);
    word = (word ^ word >> 15).wrapping_mul(0x735a_2d97);
    word ^ word >> 15
}

#[cfg(test)]
mod tests {
    use serde::de::DeserializeOwned;
    use serde_json::Value;

    use super::*;

    fn read<T: DeserializeOwned>(value: &Value) -> T {
        T::deserialize(value).unwrap()
    }

    #[test]
    fn the_instances_are_those_of_the_reference() {
        let cases: Vec<Value> =
            serde_json::from_str(include_str!("../../../../fixtures/cover.json")).unwrap();
        assert!(!cases.is_empty());
        for case in cases {
            let (rule, map): (CoverRule, _) = (read(&case["rule"]), &case["map"]);
            let pixels: Vec<u8> = read(&map["pixels"]);
            let opaque = |&[red, green, blue]: &[u8; 3]| [red, green, blue, 255];
            let texels = Texels {
                size: uvec2(read(&map["width"]), read(&map["height"])),
                values: pixels.as_chunks().0.iter().map(opaque).collect(),
            };
            let first = I64Vec2::from_array(read(&map["first"]));
            let [min, max] = ["min", "max"].map(|end| DVec2::from_array(read(&case[end])));
            let found = cover_instances(
                &rule,
                &DensityMap {
                    first,
                    texels: &texels,
                },
                min,
                max,
            );

            let expected = case["instances"].as_array().unwrap();
            assert_eq!(found.len(), expected.len(), "{}", case["rule"]["name"]);
            for (placed, expected) in found.iter().zip(expected) {
                let position = DVec2::new(read(&expected["x"]), read(&expected["z"]));
                assert!(placed.position.abs_diff_eq(position, 1e-9));
                assert_eq!(placed.variation, read::<u8>(&expected["variation"]));
                let growth =
                    4.0 * (1.0 - read::<f32>(&case["distance"]) / reach(rule.range, placed.rank));
                let numbers = [
                    placed.rotation,
                    placed.scale,
                    placed.rank,
                    growth.clamp(0.0, 1.0),
                ];
                for (number, name) in numbers
                    .into_iter()
                    .zip(["rotation", "scale", "rank", "growth"])
                {
                    assert!(
                        (number - read::<f32>(&expected[name])).abs() < 1e-4,
                        "{name}"
                    );
                }
            }
        }
    }
}
