//! Saguaros: ribbed columns with arms.

use glam::{Vec2, Vec3};
use orogen_texture::smoothstep;

use super::VariationFootprints;
use super::materials::{Swatch, TilingMaterial};
use super::noise::TilingNoise;
use super::random::RandomStream;
use crate::assembly::Assembly;
use crate::builder::{MeshBuilder, TubeRing, outward};
use crate::collider::column;

const SKIN: Vec3 = Vec3::new(0.135, 0.215, 0.075);
const SPINES: Vec3 = Vec3::new(0.5, 0.46, 0.3);
/// The tint of the corky foot.
const CORK: Vec3 = Vec3::new(1.0, 0.75, 0.8);
const ROOT_DEPTH: f32 = 0.5;
const SIDES: u32 = 12;

struct Arm {
    /// A share of a full turn.
    turn: f32,
    /// The heights at which it starts and ends.
    heights: [f32; 2],
    /// Metres from the column's axis to its own.
    reach: f32,
}

const fn arm(turn: f32, heights: [f32; 2], reach: f32) -> Arm {
    Arm {
        turn,
        heights,
        reach,
    }
}

/// Each one's height and arms.
const CACTI: [(f32, &[Arm]); 3] = [
    (
        4.0,
        &[arm(0.0, [1.5, 3.1], 0.8), arm(0.47, [2.0, 3.45], 0.75)],
    ),
    (2.8, &[arm(0.55, [1.3, 2.1], 0.6)]),
    (
        5.2,
        &[
            arm(0.05, [1.7, 3.7], 0.95),
            arm(0.3, [2.5, 3.6], 0.7),
            arm(0.52, [2.1, 4.4], 0.85),
            arm(0.78, [2.8, 4.1], 0.7),
        ],
    ),
];

pub(super) fn assemble(assembly: &mut Assembly, footprints: VariationFootprints) {
    let ribs = ribs(assembly);
    for ((height, arms), footprint) in CACTI.into_iter().zip(footprints) {
        let radius = footprint.max.x;
        let mut skin = ribs.builder();
        let swelling = [
            (-ROOT_DEPTH, 0.88),
            (0.1, 0.88),
            (0.7, 0.98),
            (0.45 * height, 1.05),
        ];
        let stem = swelling.map(|(height, share)| (height * Vec3::Y, share * radius));
        add_stem(&mut skin, &stem, height * Vec3::Y, 0.88 * radius);
        for arm in arms {
            arm.add_to(&mut skin, 0.68 * radius);
        }
        let lods = assembly.lods(vec![skin.finish()], footprint);
        assembly.add_variation(lods, column(footprint, -ROOT_DEPTH, height), footprint);
    }
}

impl Arm {
    /// It leaves the column level, and turns up.
    fn add_to(&self, skin: &mut MeshBuilder, radius: f32) {
        let [start, top] = self.heights;
        let out = self.reach * outward(self.turn);
        let section = |(across, up, share): (f32, f32, f32)| {
            (
                across * out + (start + up * self.reach) * Vec3::Y,
                share * radius,
            )
        };
        let elbow = [
            (0.15, 0.0, 0.6),
            (0.5, 0.03, 0.8),
            (0.77, 0.17, 0.93),
            (0.94, 0.43, 1.0),
            (1.0, 0.75, 1.0),
        ];
        add_stem(
            skin,
            &elbow.map(section),
            out + top * Vec3::Y,
            0.92 * radius,
        );
    }
}

/// A tube through centres with radii, which ends in a dome of `radius` at `tip`.
fn add_stem(skin: &mut MeshBuilder, sections: &[(Vec3, f32)], tip: Vec3, radius: f32) {
    let dome = [0.0_f32, 30.0, 60.0, 88.0].map(|degrees| {
        let Vec2 { x, y } = radius * Vec2::from_angle(degrees.to_radians());
        (tip + (y - radius) * Vec3::Y, x)
    });
    let ring = |&(center, radius): &(Vec3, f32)| TubeRing {
        center,
        radius,
        color: CORK.lerp(Vec3::ONE, smoothstep(0.0, 0.8, center.y)),
    };
    let rings: Vec<TubeRing> = sections.iter().chain(&dome).map(ring).collect();
    skin.tube(&rings, SIDES, 4.0);
}

fn ribs(assembly: &mut Assembly) -> TilingMaterial {
    /// Ribs across the image, and clusters of spines down each.
    const CELLS: Vec2 = Vec2::new(4.0, 8.0);
    let random = &mut RandomStream::new("cactus", 0);
    let [mottle, bristles] = [8, 64].map(|cells| TilingNoise::new(cells, cells, random));
    let swatch = Swatch {
        name: "skin",
        side: 128,
        size: 0.45,
        roughness: 0.75,
        relief: Some(0.035),
    };
    swatch.add_to(assembly, |uv| {
        let offset = (uv * CELLS).fract() - 0.5;
        let rib = 1.0 - 4.0 * offset.x * offset.x;
        let cluster = (offset * Vec2::new(2.0, 1.0)).length() + 0.1 * bristles.at(uv);
        let skin = SKIN * (0.45 + 0.65 * rib) * (1.0 + 0.1 * mottle.at(uv));
        (
            skin.lerp(SPINES, 0.8 * smoothstep(0.22, 0.08, cluster)),
            rib,
        )
    })
}
