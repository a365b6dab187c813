//! A few small stones, half sunk.

use glam::{Affine3A, Quat, Vec3};
use orogen_core::Surface;

use super::VariationFootprints;
use super::materials::granite;
use super::random::{GOLDEN_TURN, RandomStream};
use super::stone::{FacetedStone, add_rounded_cube};
use crate::assembly::Assembly;
use crate::builder::outward;
use crate::model::ModelLod;

const TINTS: [Vec3; 3] = [
    Vec3::ONE,
    Vec3::new(1.0, 0.88, 0.74),
    Vec3::new(0.68, 0.7, 0.74),
];
/// Each one's stones, by their radii in metres, largest first.
const PATCHES: [&[f32]; 3] = [
    &[0.07, 0.05, 0.04, 0.03, 0.025, 0.02],
    &[0.1, 0.035, 0.03, 0.02],
    &[0.045, 0.04, 0.035, 0.03, 0.03, 0.025, 0.02, 0.018],
];
/// Each level's error in metres, the most stones that it has, and the radius from which one is round.
const LEVELS: [(f32, usize, f32); 3] = [(0.0, 8, 0.035), (0.015, 5, 1.0), (0.04, 2, 1.0)];

pub(super) fn assemble(assembly: &mut Assembly, footprints: VariationFootprints) {
    let granite = granite(assembly);
    for ((patch, radii), footprint) in (0..).zip(PATCHES).zip(footprints) {
        let level = |(error, stones, round)| {
            let random = &mut RandomStream::new("pebbles", patch);
            let mut rock = granite.builder();
            for (number, &radius) in radii.iter().enumerate().take(stones) {
                let share = ((number as f32 + 0.4) / radii.len() as f32).sqrt();
                let out = outward(GOLDEN_TURN * number as f32 + random.within(0.1));
                let center = share * (footprint.max.x - 2.0 * radius) * out;
                let turn = Quat::from_rotation_y(random.within(3.0));
                rock.frame = Affine3A::from_rotation_translation(turn, center);

                let stone = FacetedStone::new(5, 3, random);
                let scale = radius * Vec3::new(1.3, random.between(0.6, 0.9), 1.0);
                let cells = if radius >= round { 2 } else { 1 };
                add_rounded_cube(&mut rock, cells, 0.5 * granite.size, |at| {
                    let (point, normal) = stone.point(at);
                    let light = (0.85 + 0.3 * point.y).min(1.0);
                    let position = scale * (point + 0.25 * Vec3::Y);
                    [
                        position,
                        normal / scale,
                        light * TINTS[number % TINTS.len()],
                    ]
                });
            }
            ModelLod::new(vec![rock.finish()], error)
        };
        assembly.add_variation(LEVELS.map(level).into(), Surface::default(), footprint);
    }
}
