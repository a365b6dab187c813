//! Spans of posts and rails. Each ends in half a post, so that two make a whole one.

use glam::{Vec2, Vec3};
use orogen_core::Rect;

use super::VariationFootprints;
use super::materials::timber;
use super::random::RandomStream;
use crate::assembly::Assembly;
use crate::builder::Beam;
use crate::collider::block;
use crate::model::ModelLod;

const WEATHERED: Vec3 = Vec3::new(0.3, 0.225, 0.155);
/// A tint of it.
const GREYED: Vec3 = Vec3::new(0.8, 0.86, 0.95);
/// Metres.
const HEIGHT: f32 = 1.2;
const POST_DEPTH: f32 = 0.5;
const TOP_RAIL: f32 = 1.0;
const BOTTOM_RAIL: f32 = 0.32;
const RAIL_SECTION: Vec2 = Vec2::new(0.11, 0.04);
/// The error of the far level, whose pieces are flat.
const FLAT_ERROR: f32 = 0.07;

/// What each has between its two rails: the ends of boards, as a share of half the span and a height.
const INFILLS: [&[[[f32; 2]; 2]]; 3] = [
    &[[[-1.0, 0.66], [1.0, 0.66]]],
    &[[[-0.96, 0.36], [0.96, 0.96]], [[-0.96, 0.96], [0.96, 0.36]]],
    &[[[-1.0, 0.66], [1.0, 0.63]], [[0.02, 0.12], [-0.01, 1.12]]],
];

pub(super) fn assemble(assembly: &mut Assembly, footprints: VariationFootprints) {
    let timber = timber(assembly).tinted(assembly, "weathered timber", WEATHERED);
    for ((number, infill), footprint) in (0..).zip(INFILLS).zip(footprints) {
        let beams = beams(infill, footprint, &mut RandomStream::new("fence", number));
        let (mut solid, mut flat) = (timber.builder(), timber.builder());
        for beam in beams {
            solid.beam(beam);
            for facing in [Vec3::Z, Vec3::NEG_Z] {
                flat.beam_front(Beam { facing, ..beam });
            }
        }
        let lods = vec![
            ModelLod::new(vec![solid.finish()], 0.0),
            ModelLod::new(vec![flat.finish()], FLAT_ERROR),
        ];
        assembly.add_variation(lods, block(footprint, -POST_DEPTH, HEIGHT), footprint);
    }
}

fn beams(infill: &[[[f32; 2]; 2]], footprint: Rect, random: &mut RandomStream) -> Vec<Beam> {
    let [half_span, half_post] = footprint.max.to_array();
    let post = |side: f32| Beam {
        ends: [-POST_DEPTH, HEIGHT]
            .map(|y| Vec3::new(side * (half_span - 0.5 * half_post), y, 0.0)),
        facing: Vec3::Z,
        width: half_post,
        depth: 2.0 * half_post,
        color: Vec3::splat(0.75),
    };
    let mut beams = vec![post(-1.0), post(1.0)];
    let rails = [TOP_RAIL, BOTTOM_RAIL].map(|height| [[-1.0, height], [1.0, height]]);
    // Boards that cross lie before and behind the rails.
    let offsets = [0.0, 0.0, 0.03, -0.03];
    for (board, z) in rails.iter().chain(infill).zip(offsets) {
        beams.push(Beam {
            ends: board.map(|[share, y]| Vec3::new(share * (half_span - 0.5 * half_post), y, z)),
            facing: Vec3::Z,
            width: RAIL_SECTION.x * random.between(0.85, 1.1),
            depth: RAIL_SECTION.y,
            color: Vec3::ONE.lerp(GREYED, random.between(0.0, 1.0)),
        });
    }
    beams
}
