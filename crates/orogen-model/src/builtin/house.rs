//! Cottages with a gabled roof on a stone plinth, and a door towards +Z.

mod design;
mod fabric;
mod roof;
mod shell;
mod walls;

use glam::{Affine3A, Quat, Vec3Swizzles};
use orogen_core::Surface;

use super::VariationFootprints;
use crate::assembly::Assembly;
use crate::collider::prism;
use crate::model::ModelLod;
use design::{DESIGNS, PLINTH_DEPTH};
use fabric::Fabrics;
use shell::{HouseDetail, HouseShell};

/// Each level, with its error in metres.
const LEVELS: [(HouseDetail, f32); 4] = [
    (HouseDetail::Full, 0.0),
    (HouseDetail::Flat, 0.1),
    (HouseDetail::Openings, 0.3),
    (HouseDetail::Mass, 1.5),
];

pub(super) fn assemble(assembly: &mut Assembly, footprints: VariationFootprints) {
    let fabrics = Fabrics::add_to(assembly);
    for (design, footprint) in DESIGNS.iter().zip(footprints) {
        let fabrics = fabrics.of(design, assembly);
        let level = |(detail, error)| {
            let mut house = HouseShell::new(design, footprint, detail, fabrics);
            house.add_walls();
            house.add_roof();
            ModelLod::new(house.finish(), error)
        };
        let house = HouseShell::new(design, footprint, HouseDetail::Mass, fabrics);
        assembly.add_variation(LEVELS.map(level).into(), collider(&house), footprint);
    }
}

/// The outline of a gable, drawn out along the ridge.
fn collider(house: &HouseShell) -> Surface {
    let [length, depth] = house.footprint.to_array();
    let eaves = house.design.eaves;
    let gable = [
        [-depth, -PLINTH_DEPTH],
        [-depth, eaves],
        [0.0, house.ridge()],
        [depth, eaves],
        [depth, -PLINTH_DEPTH],
    ];
    let mut collider = prism(&gable.map(Into::into), -length, length);
    let frame = Affine3A::from_quat(Quat::from_rotation_y(house.turn()));
    for position in &mut collider.positions {
        *position = frame.transform_point3(position.yzx());
    }
    collider
}
