//! Simple shapes that stand for scattered things. Lengths are metres at a scale of 1.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::noise::{chance, noise};
use super::species::Species;
use crate::trace::ColoredMesh;

const BARK: Vec3 = Vec3::new(0.085, 0.063, 0.045);
const NEEDLES: Vec3 = Vec3::new(0.043, 0.08, 0.03);
const LEAVES: Vec3 = Vec3::new(0.085, 0.16, 0.035);
const BLADES: Vec3 = Vec3::new(0.2, 0.27, 0.07);
const GRANITE: Vec3 = Vec3::new(0.25, 0.24, 0.22);
const PLASTER: Vec3 = Vec3::new(0.72, 0.66, 0.55);
const TILES: Vec3 = Vec3::new(0.33, 0.085, 0.045);
const GLASS: Vec3 = Vec3::new(0.02, 0.03, 0.04);
const PAINT: Vec3 = Vec3::new(0.55, 0.3, 0.08);

/// The metres between patches of grass or pebbles, which overlap.
pub(super) const SOD: f32 = 0.7;

/// How much of a shape is modelled.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ModelDetail {
    /// Enough for a few pixels.
    Outline,
    /// With branches and leaves.
    Full,
}

/// A shape that stands on the origin, and goes on below it so that it meets a slope.
pub(super) fn model(species: Species, detail: ModelDetail) -> ColoredMesh {
    let mut model = ColoredMesh::default();
    match species {
        Species::Conifer => conifer(&mut model, detail),
        Species::Broadleaf => {
            stem(&mut model, Vec3::NEG_Y, Vec3::Y * 6.0, [0.36, 0.16], BARK);
            crown(&mut model, Vec3::Y * 6.6, Vec3::new(3.9, 3.6, 3.9), detail);
        }
        Species::Palm => palm(&mut model),
        Species::Bush => crown(&mut model, Vec3::Y * 0.5, Vec3::new(1.0, 0.8, 1.0), detail),
        Species::Cactus => cactus(&mut model),
        Species::Tuft => tuft(&mut model),
        Species::Rock => {
            let rings = if detail == ModelDetail::Full { 7 } else { 3 };
            let radii = Vec3::new(1.2, 0.8, 0.95);
            lump(&mut model, Vec3::Y * 0.2, radii, rings, GRANITE);
        }
        Species::House => house(&mut model),
        Species::Post => stem(&mut model, Vec3::NEG_Y, Vec3::Y * 1.6, [0.3, 0.25], PAINT),
    }
    model
}

/// A patch of grass, in shades that tint the ground's own colour.
pub(super) fn sod() -> ColoredMesh {
    const BLADES: u32 = 330;
    const DRY: Vec3 = Vec3::new(2.1, 1.45, 1.3);
    let mut model = ColoredMesh::default();
    for blade in 0..BLADES {
        let radius = 0.85 * SOD * (blade as f32 / BLADES as f32).sqrt();
        let scattered = 0.04 * jitter(2 * blade).with_y(0.0);
        let foot = radius * spiral(blade) + scattered;
        let lean = 0.13 * jitter(2 * blade + 1).with_y(0.0);
        let height = 0.17 + 0.2 * chance(blade + 7).powi(2);
        let across = 0.011 * outward(chance(blade + 99));
        let normal = (Vec3::Y + 3.0 * lean).normalize();
        let tint = Vec3::ONE.lerp(DRY, chance(blade + 999).powi(4));
        let shade = |at: Vec3| (normal, tint * (0.45 + 0.85 * at.y / height));
        let tip = foot + lean + height * Vec3::Y;
        model.add_shaded(&[foot - across, foot + across, tip], shade);
    }
    model
}

/// A patch of small stones, in shades that tint the ground's own colour.
pub(super) fn pebbles() -> ColoredMesh {
    let mut model = ColoredMesh::default();
    for stone in 0..14 {
        let center = SOD * jitter(stone).with_y(0.0);
        let radii = (0.012 + 0.05 * chance(stone + 50).powi(4)) * Vec3::new(1.3, 0.7, 1.0);
        let shade = Vec3::splat(0.7 + 0.5 * chance(stone + 70));
        lump(&mut model, center, radii, 3, shade);
    }
    model
}

/// The level unit vector at a share of a full turn.
fn outward(turn: f32) -> Vec3 {
    let Vec2 { x, y } = Vec2::from_angle(TAU * turn);
    Vec3::new(x, 0.0, -y)
}

/// The level unit vector of one of many things that stand the golden angle apart.
fn spiral(number: u32) -> Vec3 {
    outward(0.381_966 * number as f32)
}

/// A vector within the unit cube that depends only on `key`.
fn jitter(key: u32) -> Vec3 {
    2.0 * Vec3::from([0, 1, 2].map(|axis| chance(3 * key + axis + 1))) - 1.0
}

/// A closed, tapering tube with the given radii at its ends.
fn stem(model: &mut ColoredMesh, from: Vec3, to: Vec3, radii: [f32; 2], color: Vec3) {
    const SIDES: usize = 6;
    let (one, other) = (to - from).normalize().any_orthonormal_pair();
    let rim = |side: usize| {
        let Vec2 { x, y } = Vec2::from_angle(TAU * side as f32 / SIDES as f32);
        x * one + y * other
    };
    for side in 0..SIDES {
        let (left, right) = (rim(side), rim(side + 1));
        let foot = [from + radii[0] * left, from + radii[0] * right];
        let head = [to + radii[1] * right, to + radii[1] * left];
        if radii[1] > 0.0 {
            model.add_face(&[foot, head].concat(), color);
            model.add_face(&[head[1], head[0], to], color);
        } else {
            model.add_face(&[foot[0], foot[1], to], color);
        }
    }
}

/// A dented ellipsoid of flat faces.
fn lump(model: &mut ColoredMesh, center: Vec3, radii: Vec3, rings: u32, color: Vec3) {
    let sides = 2 * rings;
    let point = |ring: u32, side: u32| {
        let [down, out] = Vec2::from_angle(PI * ring as f32 / rings as f32).to_array();
        let unit = out * outward((side % sides) as f32 / sides as f32) - down * Vec3::Y;
        center + radii * unit * (1.0 + 0.3 * noise(1.7 * unit + center).value)
    };
    for ring in 0..rings {
        for side in 0..sides {
            let (low, high) = (point(ring, side), point(ring + 1, side + 1));
            if ring > 0 {
                model.add_face(&[low, point(ring, side + 1), high], color);
            }
            if ring + 1 < rings {
                model.add_face(&[low, high, point(ring + 1, side)], color);
            }
        }
    }
}

fn conifer(model: &mut ColoredMesh, detail: ModelDetail) {
    const HEIGHT: f32 = 13.0;
    const SKIRT: f32 = 1.1;
    const RADIUS: f32 = 2.7;
    const BRANCHES: u32 = 1500;
    let top = Vec3::Y * HEIGHT;
    if detail == ModelDetail::Outline {
        stem(model, Vec3::Y * 0.8, top, [RADIUS, 0.0], 0.85 * NEEDLES);
        return;
    }
    stem(model, Vec3::NEG_Y, top, [0.27, 0.0], BARK);
    let core_foot = Vec3::Y * (SKIRT + 0.5);
    stem(model, core_foot, top, [0.4 * RADIUS, 0.0], 0.5 * NEEDLES);
    for branch in 0..BRANCHES {
        // More branches grow low down, where there is more room.
        let below_top = ((branch as f32 + 2.0) / BRANCHES as f32).sqrt();
        let out = spiral(branch);
        let foot = Vec3::Y * (HEIGHT - (HEIGHT - SKIRT) * below_top);
        let boughs = 0.25 * noise(1.3 * foot + 1.5 * out).value;
        let reach = RADIUS * below_top * (0.55 + 0.5 * chance(branch) + boughs);
        let tip = foot + reach * out;
        let length = 0.2 + 0.4 * reach;
        let root = tip + length * (0.5 * Vec3::Y - out + 0.35 * jitter(branch));
        let across = 0.15 * length * out.cross(Vec3::Y);
        let middle = root.lerp(tip, 0.55) - Vec3::Y * 0.25 * length;
        let green = NEEDLES * (0.85 + 0.6 * chance(branch + BRANCHES));
        for side in [across, -across] {
            let normal = (out + 0.7 * Vec3::Y + 0.5 * side.normalize()).normalize();
            let shade = |at: Vec3| (normal, green * (1.2 - 0.5 * at.distance(tip) / length));
            model.add_shaded(&[root, middle + side, tip], shade);
        }
    }
}

/// Foliage that about fills an ellipsoid.
fn crown(model: &mut ColoredMesh, center: Vec3, radii: Vec3, detail: ModelDetail) {
    const BOUGHS: u32 = 16;
    const SPRAYS: u32 = 170;
    if detail == ModelDetail::Outline {
        lump(model, center, 0.95 * radii, 3, 0.85 * LEAVES);
        return;
    }
    for bough in 0..BOUGHS {
        let up = 1.0 - 1.7 * (bough as f32 + 0.5) / BOUGHS as f32;
        let way = (1.0 - up * up).sqrt() * spiral(bough) + up * Vec3::Y;
        let heart = center + radii * way * (0.5 + 0.22 * chance(bough));
        lump(model, heart, 0.27 * radii, 3, 0.5 * LEAVES);
        for key in SPRAYS * bough..SPRAYS * (bough + 1) {
            let out = jitter(4 * key).normalize();
            let at = heart + radii * out * (0.28 + 0.14 * chance(key));
            let corners = [1, 2, 3].map(|corner| at + 0.085 * radii * jitter(4 * key + corner));
            let normal = (out + way + 0.4 * Vec3::Y).normalize();
            let green = LEAVES * (0.85 + 0.6 * chance(key + 9));
            model.add_shaded(&corners, |_| (normal, green));
        }
    }
}

fn palm(model: &mut ColoredMesh) {
    const FRONDS: u32 = 16;
    const JOINTS: u32 = 5;
    let trunk = |share: f32| Vec3::new(1.3 * share * share, 9.5 * share - 0.5, 0.0);
    let shares = |joint: u32| [joint, joint + 1].map(|end| end as f32 / JOINTS as f32);
    for joint in 0..JOINTS {
        let [from, to] = shares(joint);
        let radii = [from, to].map(|share| 0.24 - 0.1 * share);
        stem(model, trunk(from), trunk(to), radii, 2.2 * BARK);
    }
    for frond in 0..FRONDS {
        let out = spiral(frond);
        let rise = 0.6 + 3.2 * frond as f32 / FRONDS as f32;
        let rib = |share: f32| trunk(1.0) + share * (3.4 * out + Vec3::Y * (rise - 2.9 * share));
        let green = LEAVES * (0.9 + 0.5 * chance(frond));
        for joint in 0..JOINTS {
            let [from, to] = shares(joint);
            for side in [out.cross(Vec3::Y), Vec3::Y.cross(out)] {
                let leaflet = rib(to) + (0.75 - 0.45 * from) * (side - 0.5 * Vec3::Y);
                let normal = (Vec3::Y + 0.5 * side + from * out).normalize();
                model.add_shaded(&[rib(from), rib(to), leaflet], |_| (normal, green));
            }
        }
    }
}

fn cactus(model: &mut ColoredMesh) {
    stem(model, Vec3::NEG_Y, Vec3::Y * 4.0, [0.3, 0.24], LEAVES);
    for elbow in [Vec3::new(0.8, 1.7, 0.0), Vec3::new(-0.75, 2.2, 0.2)] {
        stem(model, Vec3::Y * (elbow.y - 0.2), elbow, [0.18; 2], LEAVES);
        let (foot, tip) = (elbow - 0.15 * Vec3::Y, elbow + 1.2 * Vec3::Y);
        stem(model, foot, tip, [0.2, 0.16], LEAVES);
    }
}

fn tuft(model: &mut ColoredMesh) {
    for blade in 0..18 {
        let out = spiral(blade);
        let across = 0.02 * out.cross(Vec3::Y);
        let foot = 0.08 * out - 0.05 * Vec3::Y;
        let tip = (0.1 + 0.3 * chance(blade)) * out + (0.3 + 0.3 * chance(blade + 99)) * Vec3::Y;
        let normal = (Vec3::Y + 0.5 * out).normalize();
        let shade = |at: Vec3| (normal, BLADES * (0.7 + at.y));
        model.add_shaded(&[foot - across, foot + across, tip], shade);
    }
}

/// Nine metres by six, with its ridge along X.
fn house(model: &mut ColoredMesh) {
    const EAVES: f32 = 3.4;
    const RIDGE: f32 = 6.0;
    const FOOT: f32 = -3.0;
    for half_turn in [Vec3::ONE, Vec3::new(-1.0, 1.0, -1.0)] {
        let mut face = |corners: &[[f32; 3]], color| {
            let turned = corners.iter().map(|&at| Vec3::from(at) * half_turn);
            model.add_face(&turned.collect::<Vec<_>>(), color);
        };
        let front = |[left, right]: [f32; 2], [low, high]: [f32; 2], z| {
            [
                [left, low, z],
                [right, low, z],
                [right, high, z],
                [left, high, z],
            ]
        };
        let side = |[left, right]: [f32; 2], [low, high]: [f32; 2], x| {
            [
                [x, low, left],
                [x, low, right],
                [x, high, right],
                [x, high, left],
            ]
        };
        face(&front([-4.5, 4.5], [FOOT, EAVES], 3.0), PLASTER);
        face(&side([3.0, -3.0], [FOOT, EAVES], 4.5), PLASTER);
        face(
            &[[4.5, EAVES, 3.0], [4.5, EAVES, -3.0], [4.5, RIDGE, 0.0]],
            PLASTER,
        );
        let eaves = [[-5.0, EAVES - 0.4, 3.5], [5.0, EAVES - 0.4, 3.5]];
        face(
            &[eaves, [[5.0, RIDGE, 0.0], [-5.0, RIDGE, 0.0]]].concat(),
            TILES,
        );
        face(&front([-0.5, 0.5], [0.0, 2.1], 3.02), BARK);
        face(&side([0.6, -0.6], [1.2, 2.3], 4.52), GLASS);
        for left in [-3.3, 2.1] {
            face(&front([left, left + 1.2], [1.2, 2.3], 3.02), GLASS);
        }
    }
}
