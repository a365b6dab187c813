//! Rocks that fill their footprints, and lie partly in the ground.

use glam::{Vec3, Vec3Swizzles};
use orogen_texture::smoothstep;

use super::VariationFootprints;
use super::materials::granite;
use super::random::RandomStream;
use super::stone::{FacetedStone, add_rounded_cube};
use crate::assembly::Assembly;
use crate::collider::shell;

/// Tints.
const MOSS: Vec3 = Vec3::new(0.62, 0.76, 0.42);
const DAMP: Vec3 = Vec3::new(0.55, 0.55, 0.48);
/// Metres.
const BURIED: f32 = 0.55;
const CELLS: u32 = 10;

struct Boulder {
    height: f32,
    facets: u32,
    sharpness: u32,
    /// From 0 to 1.
    moss: f32,
}

/// A worn one, an upright block and a slab.
const BOULDERS: [Boulder; 3] = [
    Boulder {
        height: 1.05,
        facets: 22,
        sharpness: 5,
        moss: 0.6,
    },
    Boulder {
        height: 1.45,
        facets: 14,
        sharpness: 6,
        moss: 0.0,
    },
    Boulder {
        height: 0.7,
        facets: 16,
        sharpness: 6,
        moss: 0.3,
    },
];

pub(super) fn assemble(assembly: &mut Assembly, footprints: VariationFootprints) {
    let granite = granite(assembly);
    for ((number, boulder), footprint) in (0..).zip(&BOULDERS).zip(footprints) {
        let random = &mut RandomStream::new("boulder", number);
        let stone = FacetedStone::new(boulder.facets, boulder.sharpness, random);
        let mut unscaled = granite.builder();
        add_rounded_cube(&mut unscaled, CELLS, 1.0, |at| [stone.point(at).0; 3]);
        let (min, max) = unscaled.finish().surface.bounds();
        let low = footprint.min.extend(-BURIED).xzy();
        let scale = (footprint.max.extend(boulder.height).xzy() - low) / (max - min);

        let shady_side = random.direction().with_y(0.8).normalize();
        let mut rock = granite.builder();
        add_rounded_cube(&mut rock, CELLS, granite.size, |at| {
            let (point, normal) = stone.point(at);
            let position = low + scale * (point - min);
            let moss = boulder.moss * smoothstep(0.5, 1.0, normal.dot(shady_side));
            let color = DAMP.lerp(
                Vec3::ONE.lerp(MOSS, moss),
                smoothstep(-0.1, 0.4, position.y),
            );
            [position, normal / scale, color]
        });
        let finest = vec![rock.finish()];
        let collider = shell(&finest);
        let lods = assembly.lods(finest, footprint);
        assembly.add_variation(lods, collider, footprint);
    }
}
