//! Coconut palms: a bent, ringed trunk under arching fronds.

use glam::{Quat, UVec2, Vec2, Vec3};
use orogen_texture::smoothstep;

use super::VariationFootprints;
use super::canvas::{CutoutCanvas, bearing};
use super::materials::{Swatch, TilingMaterial};
use super::noise::TilingNoise;
use super::random::{GOLDEN_TURN, RandomStream};
use super::skeleton::{ROOT_DEPTH, flare};
use crate::assembly::Assembly;
use crate::builder::{MeshBuilder, SheetVertex, TubeRing, outward};
use crate::collider::column;
use crate::model::ModelLod;

const TRUNK: Vec3 = Vec3::new(0.3, 0.245, 0.18);
const DARK_LEAFLET: Vec3 = Vec3::new(0.07, 0.15, 0.025);
const LIGHT_LEAFLET: Vec3 = Vec3::new(0.19, 0.28, 0.05);
const MIDRIB: Vec3 = Vec3::new(0.3, 0.33, 0.08);
/// Tints.
const WITHERED: Vec3 = Vec3::new(1.0, 0.6, 0.7);
const HUSK: Vec3 = Vec3::new(0.55, 0.6, 0.2);
const CUTOFF: f32 = 0.4;

/// Each level's error in metres, and the segments along its fronds and its trunk.
const LEVELS: [(f32, u32); 2] = [(0.0, 8), (0.12, 3)];

struct Palm {
    /// The top of its trunk.
    head: Vec3,
    fronds: u32,
    frond_length: f32,
    /// The degrees by which a frond bends down from its foot to its tip.
    arch: f32,
}

const PALMS: [Palm; 3] = [
    Palm {
        head: Vec3::new(1.2, 9.0, 0.0),
        fronds: 24,
        frond_length: 4.2,
        arch: 72.0,
    },
    Palm {
        head: Vec3::new(-1.1, 11.0, 1.7),
        fronds: 20,
        frond_length: 3.9,
        arch: 88.0,
    },
    Palm {
        head: Vec3::new(0.2, 6.0, -0.3),
        fronds: 28,
        frond_length: 4.5,
        arch: 60.0,
    },
];

pub(super) fn assemble(assembly: &mut Assembly, footprints: VariationFootprints) {
    let rings = rings(assembly);
    let leaflets = frond().add_to(assembly, "fronds", CUTOFF);
    for ((number, palm), footprint) in (0..).zip(&PALMS).zip(footprints) {
        let level = |(error, segments)| {
            let random = &mut RandomStream::new("palm", number);
            let mut wood = rings.builder();
            palm.add_trunk(&mut wood, footprint.max.x, segments);
            if error == 0.0 {
                palm.add_coconuts(&mut wood);
            }
            let mut cards = MeshBuilder::new(leaflets);
            for frond in 0..palm.fronds {
                palm.add_frond(&mut cards, frond, segments, random);
            }
            ModelLod::new(vec![wood.finish(), cards.finish_cards()], error)
        };
        let lods = assembly.with_far_stand_in(LEVELS.map(level).into(), footprint);
        let mut collider = column(footprint, -ROOT_DEPTH, 0.5 * palm.head.y);
        for position in &mut collider.positions {
            *position += palm.axis_at(position.y).with_y(0.0);
        }
        assembly.add_variation(lods, collider, footprint);
    }
}

impl Palm {
    fn axis_at(&self, height: f32) -> Vec3 {
        let share = (height / self.head.y).max(0.0);
        (self.head * share * share * (1.7 - 0.7 * share)).with_y(height)
    }

    fn add_trunk(&self, wood: &mut MeshBuilder, radius: f32, segments: u32) {
        let ring = |height: f32| TubeRing {
            center: self.axis_at(height),
            radius: radius * flare(height) * (0.85 - 0.3 * height / self.head.y),
            color: Vec3::splat(1.0 - 0.5 * smoothstep(-1.5, 0.0, height - self.head.y)),
        };
        let above = |step: u32| 0.8 + (self.head.y - 0.8) * step as f32 / segments as f32;
        let heights = [-ROOT_DEPTH, 0.1]
            .into_iter()
            .chain((0..=segments).map(above));
        wood.tube(&Vec::from_iter(heights.map(ring)), segments.max(5), 1.0);
    }

    fn add_coconuts(&self, wood: &mut MeshBuilder) {
        const PROFILE: [(f32, f32); 5] = [
            (-0.15, 0.005),
            (-0.1, 0.09),
            (0.0, 0.125),
            (0.1, 0.09),
            (0.14, 0.005),
        ];
        for number in 0..6 {
            let drop = 0.3 + 0.05 * number as f32;
            let center = self.head + 0.24 * outward(GOLDEN_TURN * number as f32) - drop * Vec3::Y;
            let ring = |(rise, radius)| TubeRing {
                center: center + rise * Vec3::Y,
                radius,
                color: HUSK,
            };
            wood.tube(&PROFILE.map(ring), 6, 1.0);
        }
    }

    /// The youngest stands up and the oldest hangs. Leaflets droop to both sides of the midrib.
    fn add_frond(
        &self,
        cards: &mut MeshBuilder,
        number: u32,
        segments: u32,
        random: &mut RandomStream,
    ) {
        let age = number as f32 / (self.fronds - 1) as f32;
        let out = outward(GOLDEN_TURN * number as f32 + random.within(0.03));
        let length = self.frond_length
            * random.between(0.88, 1.05)
            * (0.8 + 0.2 * smoothstep(0.0, 0.3, age));
        let rise = 82.0 - 108.0 * age + random.within(6.0);
        let arch = self.arch * (1.0 - 0.35 * age) * random.between(0.85, 1.15);
        let twist = random.within(0.6);
        let tint = Vec3::new(0.85, 0.95, 1.0).lerp(WITHERED, smoothstep(0.85, 1.0, age));
        let heading = |share: f32| {
            let [level, up] =
                Vec2::from_angle((rise - arch * share * (0.4 + 0.6 * share)).to_radians())
                    .to_array();
            level * out + up * Vec3::Y
        };
        let step =
            |row: u32| length / segments as f32 * heading((row as f32 + 0.5) / segments as f32);
        cards.sheet(UVec2::new(2, segments), |at| {
            let share = at.y as f32 / segments as f32;
            let midrib = self.head + (0..at.y).map(step).sum::<Vec3>();
            let right = Quat::from_axis_angle(heading(share), twist * share) * out.cross(Vec3::Y);
            let top = right.cross(heading(share));
            let side = at.x as f32 - 1.0;
            let droop = (0.2 + 0.35 * age) * side.abs();
            SheetVertex {
                position: midrib + 0.17 * length * (side * right - droop * top),
                normal: 0.6 * top + 0.35 * side * right + 0.6 * Vec3::Y + 0.4 * share * out,
                uv: Vec2::new(0.5 * at.x as f32, 1.0 - share),
                color: tint * (0.55 + 0.45 * smoothstep(0.0, 0.5, share)) * (1.0 - 0.2 * age),
            }
        });
    }
}

/// The scars that fallen fronds leave.
fn rings(assembly: &mut Assembly) -> TilingMaterial {
    const RINGS: f32 = 8.0;
    let random = &mut RandomStream::new("palm trunk", 0);
    let [wander, fibres, stains] =
        [(4, 8), (64, 16), (8, 8)].map(|(columns, rows)| TilingNoise::new(columns, rows, random));
    let swatch = Swatch {
        name: "trunk",
        side: 128,
        size: 1.1,
        roughness: 0.95,
        relief: Some(0.014),
    };
    swatch.add_to(assembly, |uv| {
        let phase = (RINGS * uv.y + 1.0 + 0.2 * wander.at(uv)).fract();
        let ring = smoothstep(0.0, 0.15, phase) * smoothstep(1.0, 0.7, phase);
        let shade = (0.6 + 0.4 * ring) * (1.0 + 0.2 * fibres.at(uv) + 0.15 * stains.at(uv));
        (TRUNK * shade, ring + 0.25 * fibres.at(uv))
    })
}

fn frond() -> CutoutCanvas {
    const LEAFLETS: u32 = 44;
    let random = &mut RandomStream::new("frond", 0);
    let mut canvas = CutoutCanvas::new(192, 512);
    let foot = Vec2::new(96.0, 0.0);
    for number in 0..LEAFLETS {
        for side in [-1.0, 1.0] {
            let share = (number as f32 + random.between(0.0, 0.5)) / LEAFLETS as f32;
            let start = foot + (50.0 + 410.0 * share) * Vec2::Y;
            let fullness = smoothstep(-0.3, 0.2, share) * (1.0 - 0.52 * share * share);
            let way = bearing(side * (60.0 - 45.0 * share * share * share + random.within(4.0)));
            let tip = start + 106.0 * fullness * random.between(0.9, 1.0) * way;
            let green = DARK_LEAFLET.lerp(LIGHT_LEAFLET, random.between(0.1, 0.9));
            canvas.leaf([start - 8.0 * way, tip], 7.5, green);
        }
    }
    canvas.stroke([foot, foot + 470.0 * Vec2::Y], [5.0, 1.0], [MIDRIB; 2]);
    canvas
}
