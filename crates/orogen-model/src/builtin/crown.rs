//! Leaves in rounded lobes, which together fill an ellipsoid.

use glam::{Vec2, Vec3};
use orogen_texture::smoothstep;

use super::canvas::{CutoutCanvas, bearing};
use super::random::{GOLDEN_TURN, RandomStream};
use super::skeleton::Skeleton;
use super::spray::Spray;
use crate::builder::{MeshBuilder, outward};

/// For the material of [`leaves`].
pub(super) const LEAF_CUTOFF: f32 = 0.38;

const TWIG: Vec3 = Vec3::new(0.07, 0.052, 0.03);
const DARK_LEAF: Vec3 = Vec3::new(0.062, 0.135, 0.028);
const LIGHT_LEAF: Vec3 = Vec3::new(0.17, 0.27, 0.05);

pub(super) struct Crown {
    pub(super) center: Vec3,
    pub(super) radii: Vec3,
    /// How far down its lobes reach, from -1 at the ellipsoid's bottom to 0 at its middle.
    pub(super) underside: f32,
    pub(super) lobes: u32,
    /// Metres.
    pub(super) lobe_radius: f32,
    pub(super) sprays_in_lobe: u32,
    /// Metres.
    pub(super) spray_length: f32,
    pub(super) tint: Vec3,
}

impl Crown {
    /// Adds its sprays, and a branch to each lobe.
    pub(super) fn grow(
        &self,
        skeleton: &mut Skeleton,
        cards: &mut MeshBuilder,
        random: &mut RandomStream,
    ) {
        let mut hearts: Vec<Vec3> = (0..self.lobes).map(|it| self.heart(it, random)).collect();
        // The far lobes get limbs, from which the near ones can branch.
        hearts.sort_by(|one, other| other.length().total_cmp(&one.length()));
        for heart in hearts {
            skeleton.reach(heart, random);
            self.add_lobe(heart, cards, random);
        }
    }

    /// The share of the sky's light that reaches a point.
    pub(super) fn light_at(&self, point: Vec3) -> f32 {
        let offset = (point - self.center) / self.radii;
        let outside = smoothstep(0.35, 1.0, offset.length());
        (0.45 + 0.55 * outside) * (0.8 + 0.2 * smoothstep(-0.9, 0.5, offset.y))
    }

    fn heart(&self, number: u32, random: &mut RandomStream) -> Vec3 {
        let share = (number as f32 + 0.5) / self.lobes as f32;
        let up = 1.0 + share * (self.underside - 1.0);
        let out = outward(GOLDEN_TURN * number as f32 + random.within(0.04));
        let way = (1.0 - up * up).sqrt() * out + up * Vec3::Y;
        let depth = if number % 6 == 5 { 0.45 } else { 1.0 };
        let room = self.radii - self.lobe_radius;
        self.center + room * way * depth * random.between(0.78, 1.12)
    }

    fn add_lobe(&self, heart: Vec3, cards: &mut MeshBuilder, random: &mut RandomStream) {
        const FLATTENING: Vec3 = Vec3::new(1.0, 0.72, 1.0);
        let away = (heart - self.center).normalize();
        let radius = self.lobe_radius * random.between(0.8, 1.15);
        let warmth = random.between(0.0, 1.0);
        let tint = self.tint * Vec3::new(0.8 + 0.2 * warmth, 0.9 + 0.1 * warmth, 1.0);
        for _ in 0..self.sprays_in_lobe {
            let out = (random.direction() + 0.45 * away + 0.25 * Vec3::Y).normalize();
            let middle = heart + radius * random.between(0.45, 0.9) * FLATTENING * out;
            let facing = (out + 0.35 * Vec3::Y + 0.7 * random.direction()).normalize();
            let way = 0.7 * out + random.direction() - 0.2 * Vec3::Y;
            let way = way.reject_from_normalized(facing).normalize_or(Vec3::Y);
            let along = self.spray_length * random.between(0.85, 1.15) * way;
            let shade = random.between(0.85, 1.0);
            Spray::new(middle - 0.5 * along, along, facing).add_to(cards, |at| {
                let from_heart = (at - heart) / radius;
                let from_center = ((at - self.center) / self.radii).normalize();
                let normal = 0.6 * from_heart + 0.7 * from_center + 0.25 * facing + 0.45 * Vec3::Y;
                let in_lobe = 0.68 + 0.32 * smoothstep(-0.7, 0.5, from_heart.y);
                (normal, tint * shade * in_lobe * self.light_at(at))
            });
        }
    }
}

/// A twig with side shoots, whose leaves are so many texels long.
pub(super) fn leaves(leaf_length: f32) -> CutoutCanvas {
    const SHOOTS: u32 = 9;
    let random = &mut RandomStream::new("leaves", 0);
    let mut canvas = CutoutCanvas::new(256, 256);
    let foot = Vec2::new(128.0, 2.0);
    let middle = Vec2::new(128.0, 134.0);
    let mut shoots = Vec::new();
    for number in 0..SHOOTS {
        let fan = 2.0 * number as f32 / (SHOOTS - 1) as f32 - 1.0;
        let reach = (124.0 - leaf_length) * random.between(0.82, 1.0);
        let tip = middle + reach * bearing(135.0 * fan + random.within(7.0));
        let start = foot + (12.0 + 125.0 * (1.0 - fan.abs())) * Vec2::Y;
        canvas.stroke([start, tip], [1.0, 0.5], [TWIG; 2]);
        shoots.push([start, tip]);
    }
    canvas.stroke([foot, middle], [1.8, 1.0], [TWIG; 2]);
    // The leaves behind are in the shade of those in front.
    for shade in [0.62, 1.0] {
        for &[start, tip] in &shoots {
            let (way, length) = (tip - start).normalize_and_length();
            let count = (2.1 * length / leaf_length) as u32;
            for number in 1..=count {
                let share = number as f32 / count as f32;
                let side = if number % 2 == 0 { 1.0 } else { -1.0 };
                let spread = if number == count { 15.0 } else { 55.0 };
                let turn = (side * spread + random.within(40.0)).to_radians();
                let stalk = start.lerp(tip, share) + random.within(3.0) * way.perp();
                let along =
                    leaf_length * random.between(0.75, 1.0) * Vec2::from_angle(turn).rotate(way);
                let green = DARK_LEAF.lerp(LIGHT_LEAF, random.between(0.0, 0.6) + 0.4 * share);
                canvas.leaf([stalk, stalk + along], 0.6 * along.length(), shade * green);
            }
        }
    }
    canvas
}
