//! Clumps of grass: a few leaning cards.
//!
//! Their normals point up, so they take the light of the ground that they stand on.

use glam::{UVec2, Vec2, Vec3};
use orogen_core::Surface;

use super::VariationFootprints;
use super::canvas::{CutoutCanvas, bearing};
use super::random::RandomStream;
use crate::assembly::Assembly;
use crate::builder::{MeshBuilder, SheetVertex, outward};
use crate::model::ModelLod;

/// The colour of a meadow, (96, 124, 62) in sRGB.
const MEADOW: Vec3 = Vec3::new(0.117, 0.202, 0.048);
/// Tints of it.
const LUSH: Vec3 = Vec3::new(0.85, 1.0, 0.85);
const DRY: Vec3 = Vec3::new(1.9, 1.35, 1.6);
const SEEDS: Vec3 = Vec3::new(0.3, 0.3, 0.12);
const PETALS: [Vec3; 2] = [Vec3::new(0.8, 0.8, 0.72), Vec3::new(0.8, 0.6, 0.04)];
const CUTOFF: f32 = 0.35;

/// The image has a row of pictures, each so many texels wide and high.
const PICTURE: UVec2 = UVec2::new(256, 128);
const PICTURES: u32 = 4;
const SEEDING: u32 = 2;
const FLOWERING: u32 = 3;

/// Metres.
const CARD_WIDTH: f32 = 0.8;
const ROOT_DEPTH: f32 = 0.04;

/// Each one's height in metres, and the picture on each of its cards.
const TUFTS: [(f32, [u32; 4]); 3] = [
    (0.3, [0, 1, 0, 1]),
    (0.46, [1, SEEDING, 0, SEEDING]),
    (0.37, [FLOWERING, 0, 1, 0]),
];
/// Each level's error in metres, and its cards.
const LEVELS: [(f32, usize); 2] = [(0.0, 4), (0.05, 2)];
/// Shares of a turn. The first two cross.
const CARD_TURNS: [f32; 4] = [0.0, 0.27, 0.6, 0.83];

pub(super) fn assemble(assembly: &mut Assembly, footprints: VariationFootprints) {
    let blades = blades().add_to(assembly, "grass", CUTOFF);
    for ((number, (height, pictures)), footprint) in (0..).zip(TUFTS).zip(footprints) {
        let level = |(error, count)| {
            let random = &mut RandomStream::new("tuft", number);
            let mut cards = MeshBuilder::new(blades);
            for (turn, picture) in CARD_TURNS.into_iter().zip(pictures).take(count) {
                add_card(&mut cards, outward(turn), height, picture, random);
            }
            ModelLod::new(vec![cards.finish_cards()], error)
        };
        assembly.add_variation(LEVELS.map(level).into(), Surface::default(), footprint);
    }
}

/// It leans `out`, so that it shows from above too.
fn add_card(
    cards: &mut MeshBuilder,
    out: Vec3,
    height: f32,
    picture: u32,
    random: &mut RandomStream,
) {
    let across = CARD_WIDTH * Vec3::Y.cross(out);
    let foot =
        random.between(0.0, 0.12) * out + random.within(0.08) * across - ROOT_DEPTH * Vec3::Y;
    let up = (height + ROOT_DEPTH) * (Vec3::Y + random.between(0.3, 0.6) * out);
    cards.sheet(UVec2::ONE, |corner| {
        let Vec2 { x, y } = corner.as_vec2();
        SheetVertex {
            position: foot + (x - 0.5) * across + y * up,
            normal: Vec3::Y,
            uv: Vec2::new((picture as f32 + x) / PICTURES as f32, 1.0 - y),
            color: Vec3::ONE,
        }
    });
}

fn blades() -> CutoutCanvas {
    const BLADES: u32 = 130;
    let mut canvas = CutoutCanvas::new(PICTURES * PICTURE.x, PICTURE.y);
    for picture in 0..PICTURES {
        let random = &mut RandomStream::new("blades", picture.into());
        let middle = (picture as f32 + 0.5) * PICTURE.x as f32;
        let tallest = if picture < SEEDING { 124.0 } else { 100.0 };
        for number in 0..BLADES {
            let side = random.within(1.0);
            let length = tallest * random.between(0.4, 1.0) * (1.0 - 0.45 * side * side);
            let lean = 10.0 * side + random.within(20.0);
            let dryness = random.between(0.0, 1.0);
            // Those in front are lighter.
            let shade = 0.8 + 0.25 * number as f32 / BLADES as f32 + random.within(0.22);
            let color = MEADOW * LUSH.lerp(DRY, dryness * dryness * dryness * dryness) * shade;
            paint_blade(&mut canvas, middle + 88.0 * side, lean, length, 1.7, color);
        }
        for number in 0..if picture < SEEDING { 0 } else { 7 } {
            let (foot, lean) = (middle + random.within(75.0), random.within(9.0));
            let length = random.between(80.0, 108.0);
            let tip = paint_blade(&mut canvas, foot, lean, length, 1.0, 1.1 * MEADOW);
            if picture == SEEDING {
                canvas.leaf(
                    [tip - 3.0 * Vec2::Y, tip + 18.0 * bearing(2.5 * lean)],
                    4.0,
                    SEEDS,
                );
            } else if number < 4 {
                let sides = [tip - Vec2::X, tip + Vec2::X];
                canvas.stroke(sides, [2.4; 2], [PETALS[number % 2]; 2]);
            }
        }
    }
    canvas
}

/// A blade that bends over as it rises and lightens. It returns its tip.
fn paint_blade(
    canvas: &mut CutoutCanvas,
    foot: f32,
    lean: f32,
    length: f32,
    radius: f32,
    color: Vec3,
) -> Vec2 {
    const SEGMENTS: u32 = 6;
    let mut point = Vec2::new(foot, 0.0);
    for segment in 0..SEGMENTS {
        let shares = [segment, segment + 1].map(|end| end as f32 / SEGMENTS as f32);
        let next =
            point + length / SEGMENTS as f32 * bearing(lean * (0.3 + 1.9 * shares[0] * shares[1]));
        let radii = shares.map(|share| 0.3 + (radius - 0.3) * (1.0 - share * share));
        let colors = shares.map(|share| color * (0.72 + 0.68 * share));
        canvas.stroke([point, next], radii, colors);
        point = next;
    }
    point
}
