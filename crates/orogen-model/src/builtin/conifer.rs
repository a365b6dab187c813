//! Spruces: whorls of drooping boughs on a straight trunk.

use glam::{Quat, Vec2, Vec3};
use orogen_core::Rect;
use orogen_texture::smoothstep;

use super::VariationFootprints;
use super::canvas::{CutoutCanvas, bearing};
use super::materials::bark;
use super::random::{GOLDEN_TURN, RandomStream};
use super::skeleton::{ROOT_DEPTH, flare};
use super::spray::Spray;
use crate::assembly::Assembly;
use crate::builder::{MeshBuilder, TubeRing, outward};
use crate::collider::column;

const BARK: Vec3 = Vec3::new(0.125, 0.088, 0.062);
const OLD_NEEDLES: Vec3 = Vec3::new(0.04, 0.088, 0.034);
const NEW_NEEDLES: Vec3 = Vec3::new(0.115, 0.195, 0.055);
const CUTOFF: f32 = 0.42;
/// Metres, along the trunk and along a bough.
const WHORL_SPACING: f32 = 0.56;
const SPRAY_SPACING: f32 = 0.5;

struct Spruce {
    height: f32,
    /// The height of its lowest living boughs.
    skirt: f32,
    /// The length of its longest.
    radius: f32,
    /// How far a low bough falls for each metre of its length.
    droop: f32,
    /// The share by which boughs differ in length.
    raggedness: f32,
    tint: Vec3,
}

/// A full one from open ground, a slender one, and an old one whose low boughs have died.
const SPRUCES: [Spruce; 3] = [
    Spruce {
        height: 13.0,
        skirt: 1.9,
        radius: 2.8,
        droop: 0.42,
        raggedness: 0.16,
        tint: Vec3::new(0.92, 1.0, 0.85),
    },
    Spruce {
        height: 15.0,
        skirt: 2.2,
        radius: 2.1,
        droop: 0.6,
        raggedness: 0.2,
        tint: Vec3::new(0.8, 0.9, 1.0),
    },
    Spruce {
        height: 14.0,
        skirt: 4.6,
        radius: 2.9,
        droop: 0.3,
        raggedness: 0.34,
        tint: Vec3::new(1.0, 0.95, 0.8),
    },
];

pub(super) fn assemble(assembly: &mut Assembly, footprints: VariationFootprints) {
    let bark = bark(assembly, BARK);
    let needles = needles().add_to(assembly, "needles", CUTOFF);
    for ((number, spruce), footprint) in (0..).zip(&SPRUCES).zip(footprints) {
        let random = &mut RandomStream::new("conifer", number);
        let mut wood = bark.builder();
        let mut cards = MeshBuilder::new(needles);
        spruce.add_trunk(&mut wood, footprint);
        spruce.add_dead_boughs(&mut wood, random);
        spruce.add_crown(&mut wood, &mut cards, random);
        let lods = assembly.lods(vec![wood.finish(), cards.finish_cards()], footprint);
        let collider = column(footprint, -ROOT_DEPTH, 0.6 * spruce.height);
        assembly.add_variation(lods, collider, footprint);
    }
}

impl Spruce {
    fn add_trunk(&self, wood: &mut MeshBuilder, footprint: Rect) {
        let top = self.height - 0.5;
        let ring = |height: f32| TubeRing {
            center: height * Vec3::Y,
            radius: 0.015 + 0.85 * footprint.max.x * flare(height) * (1.0 - height / top),
            color: Vec3::splat(1.0 - 0.55 * smoothstep(-1.0, 1.0, height - self.skirt)),
        };
        let heights = [
            -ROOT_DEPTH,
            0.0,
            0.25,
            0.8,
            self.skirt - 0.5,
            self.skirt + 1.0,
            top,
        ];
        wood.tube(&heights.map(ring), 9, 2.0);
    }

    fn add_dead_boughs(&self, wood: &mut MeshBuilder, random: &mut RandomStream) {
        const LOWEST: f32 = 1.5;
        const SPACING: f32 = 0.22;
        for number in 0..((self.skirt - LOWEST) / SPACING) as u32 {
            let foot = (LOWEST + SPACING * number as f32) * Vec3::Y;
            let out = outward(GOLDEN_TURN * number as f32) * random.between(0.5, 1.5);
            let middle = foot + 0.55 * out + random.jitter(0.06);
            let tip = foot + out + out.length() * random.between(-0.35, 0.0) * Vec3::Y;
            add_bough_wood(wood, [foot, middle, tip], 0.8);
        }
    }

    fn add_crown(
        &self,
        wood: &mut MeshBuilder,
        cards: &mut MeshBuilder,
        random: &mut RandomStream,
    ) {
        let mut height = self.skirt;
        while height < self.height - 0.9 {
            let share = self.share_at(height);
            let boughs = if share < 0.75 { 6 } else { 5 };
            let start = random.between(0.0, 1.0);
            for number in 0..boughs {
                let out = outward(start + (number as f32 + random.within(0.25)) / boughs as f32);
                let foot = (height + random.within(0.14)) * Vec3::Y;
                self.add_bough(wood, cards, foot, out, random);
            }
            height += WHORL_SPACING * (1.15 - 0.5 * share);
        }
        for turn in [0.0, 0.33, 0.67] {
            let foot = (self.height - 1.3) * Vec3::Y;
            let mut leader = Spray::new(foot, 1.3 * Vec3::Y, outward(turn));
            leader.across *= 0.3;
            leader.add_to(cards, |at| self.shading(at, Vec3::Y, 1.0));
        }
    }

    /// It falls from the trunk and turns up at its tip. Sprays hang to both its sides.
    fn add_bough(
        &self,
        wood: &mut MeshBuilder,
        cards: &mut MeshBuilder,
        foot: Vec3,
        out: Vec3,
        random: &mut RandomStream,
    ) {
        let share = self.share_at(foot.y);
        let reach = self.reach_at(foot.y) * (1.0 + random.within(self.raggedness));
        let slope = 0.75 * share * share - self.droop * (1.5 - 1.1 * share) + random.within(0.08);
        let point = |at: f32| foot + at * reach * (out + (slope + 0.28 * at) * Vec3::Y);
        if share < 0.3 {
            add_bough_wood(wood, [0.0, 0.4, 0.8].map(point), 0.5);
        }
        let shade = random.between(0.8, 1.0);
        let mut add = |foot: Vec3, along: Vec3, roll: f32, width: f32| {
            let facing = Quat::from_axis_angle(along.normalize(), roll) * Vec3::Y;
            let mut spray = Spray::new(foot, along, facing);
            spray.across *= width;
            spray.add_to(cards, |at| self.shading(at, facing, shade));
        };
        let tip_length = reach.min(1.15);
        let tip_foot = point(1.0 - tip_length / reach);
        for roll in [-0.75, 0.75] {
            add(
                tip_foot,
                point(1.0) - tip_foot,
                roll + random.within(0.3),
                0.8,
            );
        }
        let pairs = ((reach - 0.6) / SPRAY_SPACING) as u32;
        for pair in 0..pairs {
            for side in [-1.0, 1.0] {
                let at = 1.0 - (1.0 + SPRAY_SPACING * pair as f32 + random.within(0.12)) / reach;
                let sideways = side * random.between(0.5, 0.9) * out.cross(Vec3::Y);
                let way =
                    0.75 * out + sideways + (0.4 * slope - random.between(0.2, 0.95)) * Vec3::Y;
                let along = random.between(0.95, 1.25) * way.normalize();
                add(point(at), along, side * random.between(0.1, 0.9), 0.85);
            }
        }
    }

    /// From 0 at the skirt to 1 at the top.
    fn share_at(&self, height: f32) -> f32 {
        ((height - self.skirt) / (self.height - self.skirt)).clamp(0.0, 1.0)
    }

    fn reach_at(&self, height: f32) -> f32 {
        let share = self.share_at(height);
        let shaded = 0.8 + 0.2 * smoothstep(0.0, 0.12, share);
        0.16 + self.radius * (1.0 - share) * (1.05 + 0.1 * share) * shaded
    }

    /// The normal of the cone, and less light the deeper inside it and the lower down.
    fn shading(&self, at: Vec3, facing: Vec3, shade: f32) -> (Vec3, Vec3) {
        let (out, distance) = at.with_y(0.0).normalize_and_length();
        let exposure = smoothstep(0.1, 1.0, distance / self.reach_at(at.y + 0.5));
        let share = self.share_at(at.y);
        let light = (0.34 + 0.66 * exposure.max(share * share * share)) * (0.8 + 0.2 * share);
        let normal = out * f32::from(distance > 0.0) + 0.55 * Vec3::Y + 0.45 * facing;
        (normal, self.tint * light * shade)
    }
}

fn add_bough_wood(wood: &mut MeshBuilder, points: [Vec3; 3], shade: f32) {
    let ring = |(center, radius)| TubeRing {
        center,
        radius,
        color: Vec3::splat(shade),
    };
    let rings = points.into_iter().zip([0.035, 0.022, 0.006]).map(ring);
    wood.tube(&Vec::from_iter(rings), 3, 1.0);
}

/// A flat spray: a twig with side shoots, which have their own.
fn needles() -> CutoutCanvas {
    const SHOOTS: u32 = 9;
    let random = &mut RandomStream::new("needles", 0);
    let mut canvas = CutoutCanvas::new(256, 256);
    let foot = Vec2::new(128.0, 2.0);
    for number in 0..SHOOTS {
        for side in [-1.0, 1.0] {
            let share = (number as f32 + random.between(0.0, 0.7)) / SHOOTS as f32;
            let start = foot + 215.0 * share * Vec2::Y;
            let fullness = (1.0 - share) * smoothstep(-0.3, 0.25, share);
            let length = (22.0 + 165.0 * fullness) * random.between(0.65, 1.0);
            let angle = side * (52.0 - 12.0 * share + random.within(5.0));
            let way = bearing(angle);
            let forks = (length / 15.0) as u32;
            for fork in 1..forks {
                let at = fork as f32 / forks as f32;
                let turn = if fork % 2 == 0 { 40.0 } else { -40.0 };
                let along = (12.0 + 0.24 * length * (1.0 - at)) * bearing(angle + turn);
                paint_shoot(
                    &mut canvas,
                    start + at * length * way,
                    along,
                    0.6 * at,
                    random,
                );
            }
            paint_shoot(&mut canvas, start, length * way, 0.0, random);
        }
    }
    paint_shoot(&mut canvas, foot, 242.0 * Vec2::Y, 0.0, random);
    canvas.stroke([foot, foot + 150.0 * Vec2::Y], [1.6, 0.4], [0.6 * BARK; 2]);
    canvas
}

/// `youth` is from 0 to 1 at its start. Its tip is new.
fn paint_shoot(
    canvas: &mut CutoutCanvas,
    start: Vec2,
    along: Vec2,
    youth: f32,
    random: &mut RandomStream,
) {
    const NEEDLE_SPACING: f32 = 2.2;
    let green = |share: f32| OLD_NEEDLES.lerp(NEW_NEEDLES, youth + (1.0 - youth) * share * share);
    let core = [0.6 * green(0.0), 0.7 * green(1.0)];
    canvas.stroke([start, start + along], [2.2, 1.6], core);
    let (way, length) = along.normalize_and_length();
    let count = (length / NEEDLE_SPACING) as u32;
    for number in 0..=count {
        let share = number as f32 / count as f32;
        for side in [-1.0, 1.0] {
            let foot = start + share * along;
            let tip = foot + 4.0 * way + side * random.between(2.5, 5.5) * way.perp();
            let color = green(share) * random.between(0.75, 1.25);
            canvas.stroke([foot, tip], [0.7, 0.45], [0.8 * color, 1.15 * color]);
        }
    }
}
