//! The `Talus` layer.
//!
//! Scree is a union of true cones. Their tips lie at random places that are fixed in metres, inside
//! the steep rock, and each is low enough for its cone to meet the ground within reach.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Rect};
use orogen_displace::{Octaves, Perlin, Random, unit};
use orogen_mask::{Mask, fade, mix};
use orogen_schema::Describe;
use orogen_stage::{Edit, Fit, FitError, Site, Stage};
use orogen_validate::Label;
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::probe::Probe;

/// The tips along a line as long as the reach.
const TIPS_PER_REACH: f32 = 10.0;
/// The random words of a tip: two for its place, and one for its supply.
const WORDS: u64 = 3;
/// The ground around a tip is read in so many directions, at these shares of the reach.
const DIRECTIONS: u16 = 16;
const NEAREST_RING: f32 = 0.15;
const MIDDLE_RINGS: [f32; 3] = [0.3, 0.5, 0.75];
/// The least and the greatest share of a face that a cone buries.
const SUPPLY: (f32, f32) = (0.4, 0.9);
/// The last share of the reach, in which a cone that has not met the ground thins out.
const HEM: f32 = 0.15;
/// Scree thinner than this share of the tallest cone curves into the ground.
const TOE: f32 = 0.14;
/// The share of the tallest cone by which a noise of 1 thickens it.
const LUMPS: f32 = 0.05;
/// The share by which a noise of 1 steepens one ray of a cone, which makes a rill.
const RILLS: f32 = 0.1;
/// The rills' wavelength, in radians around the tip.
const RILL_ANGLE: f32 = 0.3;

/// Heaps scree under whatever is steeper than it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Talus {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// The most metres that it spreads.
    #[schema(length())]
    reach: f32,
    /// The degrees at which it rests.
    #[serde(default = "default_angle")]
    #[schema(degrees(1.0..=80.0))]
    angle: f32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

fn default_angle() -> f32 {
    34.0
}

impl Stage for Talus {
    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let direction = |index| Vec2::from_angle(TAU * f32::from(index) / f32::from(DIRECTIONS));
        let spacing = site.ground.lattice().spacing().max_element();
        let lumps = Octaves {
            wavelength: 0.4 * self.reach,
            count: 4,
            gain: 0.5,
        };
        let rills = Octaves {
            wavelength: RILL_ANGLE,
            count: 3,
            gain: 0.45,
        };
        Ok(Fit::new(Scree {
            reach: self.reach,
            grade: libm::tanf(self.angle.to_radians()),
            pitch: (self.reach / TIPS_PER_REACH).max(spacing),
            directions: (0..DIRECTIONS).map(direction).collect(),
            random: Random::new(site.scene.seed, "talus"),
            lumps: Perlin::new(&Random::new(site.scene.seed, "talus lumps"), lumps),
            rills: Perlin::new(&Random::new(site.scene.seed, "talus rills"), rills),
        }))
    }

    fn margin(&self, spacing: Vec2) -> u32 {
        // A sample feels the tips within reach, and each of those reads as far again.
        Probe::margin(2.0 * self.reach, spacing)
    }

    fn margin_limit(&self, most: u32) -> (&'static str, u32) {
        ("reach", Probe::span(most) / 2)
    }
}

#[derive(Debug, Serialize)]
struct Scree {
    reach: f32,
    /// The metres that it falls for each metre.
    grade: f32,
    /// The side of the squares that hold one tip each. Tips closer than samples would not show.
    pitch: f32,
    directions: Vec<Vec2>,
    random: Random,
    lumps: Perlin,
    rills: Perlin,
}

impl Edit for Scree {
    fn apply(&self, heights: &mut Heights, below: &Heights, lattice: Lattice) {
        let probe = Probe {
            ground: below,
            spacing: lattice.spacing(),
        };
        let axes = lattice.axes(heights.window());
        let felt = lattice.rect(heights.window()).grown(self.reach);
        let first = (felt.min / self.pitch).as_uvec2();
        let last = (felt.max.min(lattice.size) / self.pitch).as_uvec2();
        for row in first.y..=last.y {
            let mut rng = self.random.at(row.into(), WORDS * u64::from(first.x));
            for column in first.x..=last.x {
                let [x, z, luck] = [(); WORDS as usize].map(|()| unit(rng.next_u32()));
                let at = (UVec2::new(column, row).as_vec2() + Vec2::new(x, z)) * self.pitch;
                if let Some(height) = self.tip_height(probe, at, luck) {
                    self.heap(
                        ScreeCone { at, height, luck },
                        heights,
                        below,
                        lattice,
                        &axes,
                    );
                }
            }
        }
        self.settle(heights, below, &axes);
    }
}

#[derive(Clone, Copy)]
struct ScreeCone {
    at: Vec2,
    height: f32,
    /// From 0 to 1.
    luck: f32,
}

impl Scree {
    /// `None` where the ground is too gentle to shed rock.
    fn tip_height(&self, probe: Probe, at: Vec2, luck: f32) -> Option<f32> {
        let ground = probe.height(at);
        let nearest = self.landing(probe, at, NEAREST_RING);
        if nearest >= ground {
            return None;
        }
        let farthest = self.landing(probe, at, 1.0);
        let mut buried = nearest.min(farthest);
        for share in MIDDLE_RINGS {
            buried = buried.min(self.landing(probe, at, share));
        }
        // Few chutes carry much, so that single cones stand out from the apron.
        let supply = mix(SUPPLY.0, SUPPLY.1, luck * luck * luck);
        Some(mix(buried, ground.min(farthest), supply))
    }

    /// The highest tip whose cone is under the ground all around, at a share of the reach.
    fn landing(&self, probe: Probe, at: Vec2, share: f32) -> f32 {
        let radius = share * self.reach;
        let mut lowest = f32::INFINITY;
        for &direction in &self.directions {
            lowest = lowest.min(probe.height(at + radius * direction));
        }
        lowest + self.grade * radius
    }

    /// Roughens the cones, and eases their feet into the ground.
    fn settle(&self, heights: &mut Heights, below: &Heights, (xs, zs): &(Vec<f32>, Vec<f32>)) {
        let window = heights.window();
        let tallest = self.grade * self.reach;
        let toe = TOE * tallest;
        let mut lumps = vec![0.0; xs.len()];
        for ((row, heights), &z) in heights.rows_mut().zip(zs) {
            self.lumps.fill(xs, &vec![z; xs.len()], &mut lumps);
            let grounds = below.row_within(row, window);
            for ((height, &ground), lump) in heights.iter_mut().zip(grounds).zip(&lumps) {
                let heaped = *height - ground;
                if heaped > 0.0 {
                    let thin = heaped.min(toe);
                    let eased = heaped - thin + thin * thin / (2.0 * toe);
                    let roughness = LUMPS * tallest * (thin / toe) * (thin / toe);
                    *height = ground + eased + roughness * lump;
                }
            }
        }
    }

    /// Never negative, so a cone whose smooth form is hidden can be skipped.
    fn rill_depth(&self, tip: ScreeCone, at: Vec2) -> f32 {
        let ray = at - tip.at;
        let distance = ray.length();
        // Each cone has a pattern of its own, which changes slowly downhill.
        let own = 50.0 * tip.luck + 0.4 * distance / self.reach;
        let noise = self.rills.in_space(ray.normalize_or_zero().extend(own));
        RILLS * self.grade * distance * noise.abs()
    }

    fn heap(
        &self,
        tip: ScreeCone,
        heights: &mut Heights,
        below: &Heights,
        lattice: Lattice,
        (xs, zs): &(Vec<f32>, Vec<f32>),
    ) {
        let window = heights.window();
        let around = lattice.window(Rect::around([tip.at]).grown(self.reach));
        let Some(part) = around.intersection(window) else {
            return;
        };
        let xs = &xs[(part.start.x - window.start.x) as usize..];
        for row in part.rows() {
            let z = zs[(row - window.start.y) as usize];
            let first = window.index(part.start.with_y(row));
            let heaped = &mut heights.values_mut()[first..][..part.width()];
            let grounds = below.row_within(row, part);
            for ((height, &ground), &x) in heaped.iter_mut().zip(grounds).zip(xs) {
                let distance = tip.at.distance(Vec2::new(x, z));
                let cone = tip.height - self.grade * distance;
                if cone > *height && distance < self.reach {
                    let cone = cone - self.rill_depth(tip, Vec2::new(x, z));
                    let kept = fade(distance - (1.0 - HEM) * self.reach, HEM * self.reach);
                    *height = height.max(mix(ground, cone, kept).min(cone));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use crate::testing::{LATTICE, assert_seamless, heights, on_level_ground};

    const TOWER: &str = "Raise(height: 60, mask: Circle(center: (64, 64), radius: 25))";

    #[test]
    fn scree_rests_at_its_angle_all_around_a_tower_and_within_reach() {
        let bare = on_level_ground(TOWER);
        let heaped = on_level_ground(&format!("{TOWER}, Talus(reach: 30, angle: 30)"));
        let mut angles = Vec::new();
        for at in LATTICE.whole().samples() {
            let out = at.as_vec2().distance(Vec2::splat(64.0)) - 25.0;
            if !(0.0..31.0).contains(&out) {
                assert_eq!(heaped.at(at), bare.at(at));
            } else if (2.0..6.0).contains(&out) {
                let rise = heaped.gradient(at, Vec2::ONE).length();
                angles.push(libm::atanf(rise).to_degrees());
            }
        }
        angles.sort_by(f32::total_cmp);
        let [low, median, high] = [1, 5, 9].map(|tenths| angles[angles.len() * tenths / 10]);
        assert!((median - 30.0).abs() < 1.0, "{median}");
        assert!(low > 25.0 && high < 33.0, "{low} {high}");
    }

    #[test]
    fn even_slopes_gather_none_whether_gentler_or_steeper() {
        assert_eq!(heights("Talus(reach: 20, angle: 30)"), heights(""));
        let steeper = heights("Talus(reach: 20, angle: 20)");
        for x in 45..100 {
            assert!((steeper.at([x, 64].into()) - x as f32 / 2.0).abs() < 0.01);
        }
    }

    #[test]
    fn windows_agree() {
        assert_seamless("Noise(wavelength: 30, amplitude: 25), Talus(reach: 13.5)");
    }
}
