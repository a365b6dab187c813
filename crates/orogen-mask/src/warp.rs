//! Bends the plane, so that a drawn edge gains bays and promontories.
//!
//! The bend is a chain of shears: each slides lines along themselves, by a noise across them. A
//! shear is undone exactly and keeps areas, so an edge never crosses itself and can be traced.

use glam::Vec2;
use orogen_displace::{Octaves, Perlin, Random};
use serde::Serialize;

const OCTAVES: u8 = 7;
const BROAD_OCTAVES: u8 = 2;
const SHEARS_PER_OCTAVE: u8 = 3;

/// The lattice spacing of the first octave, for each metre of `warp`.
const WAVELENGTH: f32 = 2.4;

/// The farthest that a shear of the first octave slides, for each metre of `warp`.
const SLIDE: f32 = 0.6;

/// Each octave's slide over the last's.
const GAIN: f32 = 0.42;

/// Odd, so that each seed has other shears, and large, so that none shares a neighbour's.
const SEED_STRIDE: u64 = 257;

/// Keeps the frequencies of a tiny warp finite.
const SHORTEST_WAVELENGTH: f32 = 0.001;

/// The golden angle of half a turn, with which no two shears run alike.
const DEGREES_BETWEEN_SHEARS: f32 = 68.754;

/// A bend of the whole plane. It depends only on its size and a seed, so areas that share an edge
/// and a `warp` still share it.
#[derive(Debug, Serialize)]
pub(crate) struct Warp {
    /// In the order in which they bend.
    shears: Vec<Shear>,
}

impl Warp {
    /// The bend that moves an edge by up to about so many metres, or `None` for 0.
    pub(crate) fn new(metres: f32, seed: u64) -> Option<Self> {
        if metres == 0.0 {
            return None;
        }
        let mut wavelength = (WAVELENGTH * metres).max(SHORTEST_WAVELENGTH);
        let mut slide = SLIDE * metres;
        let mut shears = Vec::new();
        for octave in 0..OCTAVES {
            for number in 0..SHEARS_PER_OCTAVE {
                let number = octave * SHEARS_PER_OCTAVE + number;
                shears.push(Shear::new(number, wavelength, slide, seed));
            }
            wavelength /= 2.0;
            slide *= GAIN;
        }
        // The broad shears go first, as they would comb finer bays into strands. The finest go
        // next, so that the middling ones hide their straight lines.
        shears[usize::from(BROAD_OCTAVES * SHEARS_PER_OCTAVE)..].reverse();
        Some(Self { shears })
    }

    /// No point moves farther along X or along Z.
    pub(crate) fn reach(&self) -> f32 {
        let slides = self.shears.iter().map(|shear| shear.slide.abs());
        slides.sum::<Vec2>().max_element()
    }

    /// Moves drawn points to where they lie on the ground.
    pub(crate) fn bend(&self, points: &mut [Vec2]) {
        for shear in &self.shears {
            shear.apply(points, 1.0);
        }
    }

    /// Moves points of the ground to where they were drawn.
    pub(crate) fn straighten(&self, points: &mut [Vec2]) {
        for shear in self.shears.iter().rev() {
            shear.apply(points, -1.0);
        }
    }

    /// A closed line after bending, with points about `step` metres apart. It gains at most `most`.
    pub(crate) fn trace(&self, corners: &[Vec2], step: f32, most: f32) -> Vec<Vec2> {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let length: f32 = sides.clone().map(|(start, end)| start.distance(*end)).sum();
        let step = step.max(length / most);
        let mut points = Vec::new();
        for (&start, &end) in sides {
            let count = (start.distance(end) / step).ceil().max(1.0);
            for number in 0..count as u32 {
                points.push(start + (end - start) * (number as f32 / count));
            }
        }
        self.bend(&mut points);
        points
    }
}

#[derive(Debug, Serialize)]
struct Shear {
    /// The farthest that it moves a point.
    slide: Vec2,
    /// The unit vector at a right angle to that, along which the noise varies.
    across: Vec2,
    noise: Perlin,
}

impl Shear {
    fn new(number: u8, wavelength: f32, slide: f32, seed: u64) -> Self {
        let degrees = DEGREES_BETWEEN_SHEARS * f32::from(number);
        let along = Vec2::from_angle(degrees.to_radians());
        let octaves = Octaves {
            wavelength,
            count: 1,
            gain: 1.0,
        };
        let random = Random::new(
            seed.wrapping_mul(SEED_STRIDE).wrapping_add(number.into()),
            "area warp",
        );
        Self {
            slide: slide * along,
            across: along.perp(),
            noise: Perlin::new(&random, octaves),
        }
    }

    /// Slides points forwards for a `sign` of 1, and back for -1.
    fn apply(&self, points: &mut [Vec2], sign: f32) {
        let lines: Vec<f32> = points.iter().map(|point| point.dot(self.across)).collect();
        let zeros = vec![0.0; points.len()];
        let mut shares = vec![0.0; points.len()];
        self.noise
            .fill_shaped(&lines, &zeros, &mut shares, fill_the_range);
        for (point, share) in points.iter_mut().zip(shares) {
            *point += sign * share * self.slide;
        }
    }
}

/// Perlin noise seldom passes 0.4. This spreads it towards ±1, which it never passes.
#[inline(always)]
fn fill_the_range(noise: f32) -> f32 {
    let spread = 3.0 * noise;
    spread / (1.0 + spread * spread).sqrt()
}

#[cfg(test)]
mod tests {
    use crate::testing::{scene, weight_at, weights};
    use crate::{Area, Weigh};

    fn area(text: &str) -> Area {
        crate::testing::parse(text)
    }

    #[test]
    fn a_circle_gains_bays_and_promontories_of_about_the_warp_and_keeps_its_area() {
        let outline = area("Circle(center: (0, 0), radius: 2000, warp: 100)").outline();
        let strays = outline.iter().map(|point| point.length() - 2000.0);
        let deepest_bay = -strays.clone().fold(0.0, f32::min);
        let longest_promontory = strays.fold(0.0, f32::max);
        for metres in [deepest_bay, longest_promontory] {
            assert!((70.0..160.0).contains(&metres), "{metres}");
        }
        let sides = outline.iter().zip(outline.iter().cycle().skip(1));
        let enclosed: f32 = sides.map(|(start, end)| start.perp_dot(*end) / 2.0).sum();
        let share = enclosed / (std::f32::consts::PI * 2000.0 * 2000.0);
        assert!((share - 1.0).abs() < 0.01, "{share}");
    }

    #[test]
    fn the_trace_lies_where_the_weight_begins_to_fall() {
        let circle = area("Circle(center: (90, -40), radius: 60, warp: 20)");
        let smaller = area("Circle(center: (90, -40), radius: 59.95, warp: 20)").region();
        let larger = area("Circle(center: (90, -40), radius: 60.05, warp: 20)").region();
        for point in circle.trace(1.0).unwrap().into_iter().step_by(7) {
            assert!(larger.covers(point) && !smaller.covers(point), "{point}");
        }
    }

    #[test]
    fn the_reach_holds_the_outer_edge_of_the_blend() {
        let soft = area("Circle(center: (0, 0), radius: 500, blend: 400, warp: 70)");
        let reach = soft.region().reach();
        for point in area("Circle(center: (0, 0), radius: 900, warp: 70)").outline() {
            assert_eq!(point.clamp(reach.min, reach.max), point);
        }
    }

    #[test]
    fn areas_that_share_a_side_still_share_it() {
        let west = "Rectangle(center: (-34, 16), size: (100, 100), warp: 5)";
        let east = "Polygon(points: [(16, -34), (116, -34), (116, 66), (16, 66)], warp: 5)";
        let [west, east] = [west, east].map(|mask| weights(mask, &scene(), |_| 0.0));
        for at in west.window().samples() {
            assert_eq!(west.at(at) + east.at(at), 1.0, "{at}");
        }
        let is_moved = |at: glam::UVec2| at.x != 16 && west.at(at) != f32::from(at.x < 16);
        assert!(west.window().samples().any(is_moved));
    }

    #[test]
    fn a_mask_follows_the_seed_of_its_recipe_unless_it_has_its_own() {
        let under = |seed, own: &str| {
            let circle = format!("Circle(center: (16, 16), radius: 10, warp: 5, {own})");
            weights(&circle, &crate::Scene { seed, ..scene() }, |_| 0.0)
        };
        assert!(under(1, "") != under(2, ""));
        assert!(under(1, "seed: 2") == under(2, ""));
    }

    #[test]
    fn a_tiny_warp_moves_nothing() {
        let circle = "Circle(center: (10, 10), radius: 3, blend: 4, warp: 1e-38)";
        assert_eq!(weight_at(circle, [13, 14], |_| 0.0), 0.5);
    }
}
