//! Shrubs whose leaves reach the ground.

use glam::Vec3;

use super::VariationFootprints;
use super::crown::{Crown, LEAF_CUTOFF, leaves};
use super::random::RandomStream;
use super::skeleton::Skeleton;
use crate::assembly::Assembly;
use crate::builder::MeshBuilder;
use crate::collider::column;
use crate::model::ModelMaterial;

const STEMS: Vec3 = Vec3::new(0.075, 0.055, 0.038);
/// Texels.
const LEAF_LENGTH: f32 = 24.0;
/// Metres.
const STEM_RADIUS: f32 = 0.035;
const ROOT_DEPTH: f32 = 0.3;

/// A round one, a tall one and a low, wide one.
const BUSHES: [Crown; 3] = [
    Crown {
        center: Vec3::new(0.0, 0.45, 0.0),
        radii: Vec3::new(1.0, 0.9, 1.0),
        underside: -0.45,
        lobes: 15,
        lobe_radius: 0.36,
        sprays_in_lobe: 11,
        spray_length: 0.55,
        tint: Vec3::new(0.85, 0.95, 0.95),
    },
    Crown {
        center: Vec3::new(0.0, 0.8, 0.0),
        radii: Vec3::new(0.8, 1.15, 0.75),
        underside: -0.75,
        lobes: 16,
        lobe_radius: 0.33,
        sprays_in_lobe: 10,
        spray_length: 0.55,
        tint: Vec3::new(0.76, 0.84, 0.95),
    },
    Crown {
        center: Vec3::new(0.0, 0.25, 0.0),
        radii: Vec3::new(1.35, 0.72, 1.05),
        underside: -0.2,
        lobes: 16,
        lobe_radius: 0.34,
        sprays_in_lobe: 10,
        spray_length: 0.52,
        tint: Vec3::new(1.0, 0.94, 0.8),
    },
];

pub(super) fn assemble(assembly: &mut Assembly, footprints: VariationFootprints) {
    let stems = assembly.add_material(ModelMaterial::matt("stems"), None);
    let leaves = leaves(LEAF_LENGTH).add_to(assembly, "leaves", LEAF_CUTOFF);
    for ((number, crown), footprint) in (0..).zip(&BUSHES).zip(footprints) {
        let random = &mut RandomStream::new("bush", number);
        let mut skeleton = Skeleton::new(&[-ROOT_DEPTH * Vec3::Y, -0.05 * Vec3::Y]);
        let mut cards = MeshBuilder::new(leaves);
        crown.grow(&mut skeleton, &mut cards, random);

        let mut wood = MeshBuilder::new(stems);
        skeleton.add_to(&mut wood, STEM_RADIUS, |_| STEMS);
        let lods = assembly.lods(vec![wood.finish(), cards.finish_cards()], footprint);
        let top = crown.center.y + 0.6 * crown.radii.y;
        assembly.add_variation(lods, column(footprint, -ROOT_DEPTH, top), footprint);
    }
}
