//! Trees with a forked trunk under a crown of leaves.

use glam::Vec3;
use orogen_texture::smoothstep;

use super::VariationFootprints;
use super::crown::{Crown, LEAF_CUTOFF, leaves};
use super::materials::bark;
use super::random::RandomStream;
use super::skeleton::{ROOT_DEPTH, Skeleton};
use crate::assembly::Assembly;
use crate::builder::MeshBuilder;
use crate::collider::column;

const BARK: Vec3 = Vec3::new(0.135, 0.108, 0.08);
/// Texels.
const LEAF_LENGTH: f32 = 27.0;

/// Where each trunk forks, and its crown: a round oak, a tall lime and a low, spreading one.
const TREES: [(Vec3, Crown); 3] = [
    (
        Vec3::new(0.08, 2.6, 0.0),
        Crown {
            center: Vec3::new(0.0, 6.2, 0.0),
            radii: Vec3::new(4.2, 3.9, 4.2),
            underside: -0.75,
            lobes: 34,
            lobe_radius: 1.25,
            sprays_in_lobe: 19,
            spray_length: 1.3,
            tint: Vec3::new(0.88, 0.94, 0.9),
        },
    ),
    (
        Vec3::new(-0.05, 2.9, 0.06),
        Crown {
            center: Vec3::new(0.0, 7.3, 0.0),
            radii: Vec3::new(3.1, 4.9, 3.1),
            underside: -0.9,
            lobes: 34,
            lobe_radius: 1.1,
            sprays_in_lobe: 18,
            spray_length: 1.2,
            tint: Vec3::new(1.0, 1.0, 0.8),
        },
    ),
    (
        Vec3::new(0.15, 2.0, -0.08),
        Crown {
            center: Vec3::new(0.3, 5.1, 0.0),
            radii: Vec3::new(5.0, 3.3, 4.4),
            underside: -0.5,
            lobes: 34,
            lobe_radius: 1.25,
            sprays_in_lobe: 19,
            spray_length: 1.3,
            tint: Vec3::new(0.82, 0.88, 0.95),
        },
    ),
];

pub(super) fn assemble(assembly: &mut Assembly, footprints: VariationFootprints) {
    let bark = bark(assembly, BARK);
    let leaves = leaves(LEAF_LENGTH).add_to(assembly, "leaves", LEAF_CUTOFF);
    for ((number, (fork, crown)), footprint) in (0..).zip(&TREES).zip(footprints) {
        let random = &mut RandomStream::new("broadleaf", number);
        let [root, foot, ankle, knee] = [-ROOT_DEPTH, 0.0, 0.3, 0.9].map(|it| it * Vec3::Y);
        let mut skeleton =
            Skeleton::new(&[root, foot, ankle, knee, fork.with_y(fork.y - 0.7), *fork]);
        let mut cards = MeshBuilder::new(leaves);
        crown.grow(&mut skeleton, &mut cards, random);

        let mut wood = bark.builder();
        let shade = |at: Vec3| Vec3::splat(1.0 - 0.45 * smoothstep(1.0, 5.0, at.y));
        skeleton.add_to(&mut wood, 0.88 * footprint.max.x, shade);
        let lods = assembly.lods(vec![wood.finish(), cards.finish_cards()], footprint);
        let collider = column(footprint, -ROOT_DEPTH, crown.center.y);
        assembly.add_variation(lods, collider, footprint);
    }
}
