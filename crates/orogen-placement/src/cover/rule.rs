//! The reference for "Cover" in `docs/spec/runtime.md`: from a rule and a density map to instances.
//!
//! Each cell of a grid over the whole world has one candidate, at a place that its hash chooses.
//! Whether it stands is settled in integers, so every runtime keeps the same ones.

use glam::{DVec2, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::density_map::{DensityMap, STEPS};

/// The instance of the highest rank is drawn within so small a part of the range.
const THINNING: f32 = 4.0;
/// The last share of its reach, in which an instance shrinks to nothing.
const SHRINKING: f32 = 0.25;
/// The weights of linear red, green and blue in luminance.
const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
/// Between these luminances, a colour begins to count as a flower's, which keeps its hue.
const BLOSSOM: [f32; 2] = [0.3, 0.5];
/// Darker ground counts as this, so that nothing is divided by 0.
const DARKEST: f32 = 1e-4;

/// An entry of the manifest's `cover`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CoverRule {
    /// The recipe's name for it.
    pub name: String,
    /// The name of its model.
    pub model: String,
    /// How many variations that has.
    pub variations: u8,
    /// Chooses the pattern.
    pub seed: u32,
    /// The metres along a side of the square that holds one candidate.
    pub cell: f64,
    /// The metres between the texels of its density maps, along X and Z.
    pub texel: [f64; 2],
    /// The smallest and the largest scale.
    pub scale: [f32; 2],
    /// From 0 to 1, how far each leans with the ground.
    pub align: f32,
    /// The metres from the camera past which none is drawn.
    pub range: f32,
    /// From 0 to 1, how much of the ground's colour each takes.
    pub ground_color: f32,
}

/// One tuft or stone. It stands on the ground that is shown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CoverInstance {
    /// Its X and Z in the world.
    pub position: [f64; 2],
    /// Degrees about +Y.
    pub rotation: f32,
    /// Its size, near the camera.
    pub scale: f32,
    /// Which of its model's variations it is.
    pub variation: u8,
    /// From 0 up to 1. The lower it is, the farther away it is drawn.
    pub rank: f32,
}

impl CoverRule {
    /// Those on a tile's `map` whose X and Z are at least `min` and less than `max`, by rows of cells.
    pub fn instances(&self, map: &DensityMap, min: [f64; 2], max: [f64; 2]) -> Vec<CoverInstance> {
        let (min, max) = (DVec2::from(min), DVec2::from(max));
        let (samples, texel) = (map.window(), DVec2::from(self.texel));
        // A texel to spare on each side leaves it to the map to tell which are its own.
        let from = min.max((samples.start.as_dvec2() - 1.0) * texel);
        let to = max.min(samples.end.as_dvec2() * texel);
        let [first, last] = [from, to].map(|corner| (corner / self.cell).as_uvec2());
        let is_inside = |instance: &CoverInstance| {
            let at = DVec2::from(instance.position);
            at.cmpge(min).all() && at.cmplt(max).all()
        };
        let mut instances = Vec::new();
        for row in first.y..=last.y {
            let kept = (first.x..=last.x).filter_map(|column| self.instance(map, column, row));
            instances.extend(kept.filter(is_inside));
        }
        instances
    }

    /// From 0 to 1, the factor on the scale of an instance at `distance` metres from the camera.
    pub fn growth(&self, instance: &CoverInstance, distance: f32) -> f32 {
        let reach = self.range / (1.0 + (THINNING - 1.0) * instance.rank);
        ((1.0 - distance / reach) / SHRINKING).clamp(0.0, 1.0)
    }

    /// The rotation and then the lean of an instance on ground with this unit normal, as the x, y, z
    /// and w of a quaternion.
    pub fn orientation(&self, instance: &CoverInstance, ground_normal: [f32; 3]) -> [f32; 4] {
        let up = Vec3::Y.lerp(ground_normal.into(), self.align);
        let lean = Quat::from_rotation_arc(Vec3::Y, up.normalize_or(Vec3::Y));
        (lean * Quat::from_rotation_y(instance.rotation.to_radians())).to_array()
    }

    /// The colour of a point of an instance at `distance` metres, from its model's `own` and that of
    /// the `ground` at its foot. All are linear.
    pub fn color(&self, own: [f32; 3], ground: [f32; 3], distance: f32) -> [f32; 3] {
        let (own, ground) = (Vec3::from(own), Vec3::from(ground));
        let contrast = (own.dot(LUMINANCE) / ground.dot(LUMINANCE).max(DARKEST)).sqrt();
        let [dim, bright] = BLOSSOM;
        let blossom = ((own.dot(LUMINANCE) - dim) / (bright - dim)).clamp(0.0, 1.0);
        let near = (ground * contrast).lerp(own, blossom);
        let tinted = near.lerp(ground, self.fade(distance));
        own.lerp(tinted, self.ground_color).into()
    }

    /// The unit normal with which that point is lit, from its `own` and that of the `ground`.
    pub fn normal(&self, own: [f32; 3], ground: [f32; 3], distance: f32) -> [f32; 3] {
        let share = self.ground_color * self.fade(distance);
        let mixed = Vec3::from(own).lerp(ground.into(), share);
        mixed.normalize_or(ground.into()).into()
    }

    fn fade(&self, distance: f32) -> f32 {
        (distance / self.range).min(1.0)
    }

    /// The candidate of a cell, if the map keeps it.
    fn instance(&self, map: &DensityMap, column: u32, row: u32) -> Option<CoverInstance> {
        let jitter = hash(hash(self.seed ^ column) ^ row);
        let within = DVec2::new((jitter & 0xffff).into(), (jitter >> 16).into()) / 65536.0;
        let position = (DVec2::new(column.into(), row.into()) + within) * self.cell;

        let lots = hash(jitter);
        let place = (position / DVec2::from(self.texel) * f64::from(STEPS)).floor();
        if 255 * (lots & 0xffff) >= map.density(place.as_i64vec2()) {
            return None;
        }

        let looks = hash(lots);
        let [smallest, largest] = self.scale;
        let size = (looks >> 12 & 0xfff) as f32 / 4096.0;
        Some(CoverInstance {
            position: position.into(),
            rotation: 360.0 * (looks & 0xfff) as f32 / 4096.0,
            scale: smallest + (largest - smallest) * size,
            variation: (((looks >> 24) * u32::from(self.variations)) >> 8) as u8,
            rank: (lots >> 16) as f32 / 65536.0,
        })
    }
}

/// Two rounds of xorshift and multiply. The factors are under 2³¹, so the products also fit the
/// signed 64-bit integers of GDScript.
fn hash(mut word: u32) -> u32 {
    word = (word ^ word >> 16).wrapping_mul(0x21f0_aaad);
    word = (word ^ word >> 15).wrapping_mul(0x735a_2d97);
    word ^ word >> 15
}

#[cfg(test)]
mod tests {
    use super::*;

    const EVERYWHERE: [[f64; 2]; 2] = [[f64::MIN; 2], [f64::MAX; 2]];

    /// Four on a square metre, with texels 4 m apart.
    fn rule() -> CoverRule {
        CoverRule {
            name: "grass".into(),
            model: "tuft".into(),
            variations: 3,
            seed: 7,
            cell: 0.5,
            texel: [4.0; 2],
            scale: [0.8, 1.2],
            align: 1.0,
            range: 80.0,
            ground_color: 1.0,
        }
    }

    /// A square of 100 m with one texel throughout.
    fn map(first: u32, texel: [u8; 3]) -> DensityMap {
        DensityMap {
            first: [first; 2],
            resolution: [26; 2],
            texels: vec![texel; 26 * 26],
        }
    }

    fn all_on(map: &DensityMap) -> Vec<CoverInstance> {
        rule().instances(map, EVERYWHERE[0], EVERYWHERE[1])
    }

    #[test]
    fn the_density_is_the_share_of_cells_that_hold_one() {
        for first in [0, 16_250] {
            assert_eq!(all_on(&map(first, [255; 3])).len(), 40_000);
            assert_eq!(all_on(&map(first, [0, 255, 255])).len(), 0);
            let fifth = all_on(&map(first, [51, 255, 255])).len();
            assert!(fifth.abs_diff(8000) < 300, "{fifth}");
        }
    }

    #[test]
    fn green_opens_the_northern_patches_from_the_west() {
        let instances = all_on(&map(0, [255, 0b0010_0000, 0]));
        assert_eq!(instances.len(), 40_000 / 16);
        for instance in instances {
            assert_eq!(instance.position.map(|at| (at % 4.0).floor()), [1.0, 1.0]);
        }
    }

    #[test]
    fn jitter_rank_turn_and_scale_are_even_and_independent() {
        let shares = |it: &CoverInstance| {
            let [x, z] = it.position.map(|at| (2.0 * at).fract() as f32);
            [x, z, it.rank, it.rotation / 360.0, (it.scale - 0.8) / 0.4]
        };
        let all = Vec::from_iter(all_on(&map(16_250, [255; 3])).iter().map(shares));
        // Against each other, and against the neighbours to the east and the south.
        for (one, other, apart) in (0..25).flat_map(|n| [0, 1, 200].map(|it| (n / 5, n % 5, it))) {
            let pairs = all.iter().zip(&all[apart..]);
            let both_low = pairs
                .filter(|(a, b)| a[one] < 0.5 && b[other] < 0.5)
                .count();
            let is_itself = (one, apart) == (other, 0);
            let expected = (all.len() - apart) / if is_itself { 2 } else { 4 };
            assert!(both_low.abs_diff(expected) < 450, "{one} {other} {apart}");
        }
    }

    #[test]
    fn all_are_whole_near_the_camera_and_none_is_left_at_the_range() {
        let rule = rule();
        let instances = all_on(&map(0, [255; 3]));
        let drawn = |distance| {
            let growths = instances.iter().map(|it| rule.growth(it, distance));
            growths.filter(|&growth| growth > 0.0).count()
        };
        assert!(instances.iter().all(|it| rule.growth(it, 15.0) == 1.0));
        assert!(drawn(40.0).abs_diff(40_000 / 3) < 400);
        assert_eq!(drawn(80.0), 0);
    }

    #[test]
    fn at_its_range_cover_looks_like_the_ground() {
        let (own, ground) = ([0.1, 0.4, 0.0], [0.25, 0.125, 0.5]);
        assert_eq!(rule().color(own, ground, 80.0), ground);
        assert_eq!(
            rule().normal([1.0, 0.0, 0.0], [0.0, 1.0, 0.0], 80.0),
            [0.0, 1.0, 0.0]
        );
        let untinted = CoverRule {
            ground_color: 0.0,
            ..rule()
        };
        assert_eq!(untinted.color(own, ground, 80.0), own);
    }

    #[test]
    fn near_the_camera_blades_take_the_grounds_hue_and_flowers_keep_theirs() {
        let ground = Vec3::new(0.4, 0.2, 0.1);
        let color = |own| Vec3::from(rule().color(own, ground.into(), 0.0));
        let hue = color([0.1, 0.2, 0.05]).normalize();
        assert!(hue.abs_diff_eq(ground.normalize(), 1e-6));
        assert!(color([0.8; 3]).abs_diff_eq(Vec3::splat(0.8), 1e-6));
    }

    #[test]
    fn an_aligned_instance_stands_along_the_normal() {
        let normal = Vec3::new(0.6, 0.8, 0.0);
        let instance = all_on(&map(0, [255; 3]))[0];
        let orientation = Quat::from_array(rule().orientation(&instance, normal.into()));
        assert!((orientation * Vec3::Y).abs_diff_eq(normal, 1e-6));
    }
}
