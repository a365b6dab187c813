//! How much rain falls where. The wind brings it from the sea, drops it where it climbs, and is dry
//! behind a range.
//!
//! Distances are shares of the terrain, so an island has a wet and a dry side as a continent does.

use glam::{UVec2, Vec2};
use orogen_core::blur::blur;
use orogen_core::{Heights, Lattice};
use orogen_mask::{fade, mix};

/// A full range is so many times as tall as the root of the terrain's longer side, in metres.
const RANGE_HEIGHT: f32 = 7.0;
/// The humidity of air from the sea, from beyond an edge of land, and far inland.
const MARITIME: f32 = 0.7;
const USUAL: f32 = 0.55;
const CONTINENTAL: f32 = 0.35;
/// The shares of the terrain over which air dries over land, and takes up water over the sea.
const DRYING: f32 = 0.6;
const WETTING: f32 = 0.1;
/// The share of the terrain that a full range shades.
const SHADOW_LENGTH: f32 = 0.9;
/// The share of its rain that ground loses half a range under that shadow.
const SHADOW: f32 = 0.85;
/// The rain that ground gains where the air has just climbed a quarter of a range, and the share of
/// the terrain over which that is measured.
const UPSLOPE: f32 = 0.35;
const CLIMB_LENGTH: f32 = 0.08;
/// The degrees by which the wind veers to either side, which spreads a shadow.
const VEERING: f32 = 20.0;
/// The radius over which it is smoothed, as a share of the terrain.
const SMOOTHING: f32 = 0.04;
/// It is rounded to so many steps, so that a slight change of the ground changes little.
const STEPS: f32 = 256.0;

/// What the wind carries from one sample to the next.
#[derive(Clone, Copy)]
struct Air {
    humidity: f32,
    /// The height of the rain shadow's top.
    shadow: f32,
    /// The mean height of the ground that it has just crossed.
    crossed: f32,
}

/// The moisture from 0 to 1 at each sample of the `ground` of a whole terrain of this `size`.
/// `wind` is the direction in which it blows, in degrees from +X towards +Z.
pub fn moisture(ground: &Heights, size: Vec2, wind: f32, sea_level: Option<f32>) -> Heights {
    let whole = ground.window();
    let lattice = Lattice {
        size,
        samples: whole.size(),
    };
    let rains = [-VEERING, 0.0, VEERING].map(|turn| rain(ground, lattice, wind + turn, sea_level));
    let mean = Heights::from_fn(whole, |at| {
        ((rains[0].at(at) + rains[2].at(at)) + rains[1].at(at)) / 3.0
    });
    let radius = SMOOTHING * size.max_element() / lattice.spacing();
    let mut smooth = blur(&mean, whole, radius.min(whole.size().as_vec2()));
    for value in smooth.values_mut() {
        *value = (*value * STEPS).round() / STEPS;
    }
    smooth
}

/// What one steady `wind` brings.
fn rain(ground: &Heights, lattice: Lattice, wind: f32, sea_level: Option<f32>) -> Heights {
    let whole = ground.window();
    let extent = lattice.size.max_element();
    let range = RANGE_HEIGHT * extent.sqrt();
    let sea = sea_level.unwrap_or(f32::MIN);

    // Lines of samples are swept along the axis that the wind crosses most of them on.
    let blowing = Vec2::from_angle(wind.to_radians()) / lattice.spacing();
    let along = usize::from(blowing.y.abs() > blowing.x.abs());
    let across = 1 - along;
    let drift = blowing[across] / blowing[along].abs();
    let step = 1.0 / (blowing[along].abs() * extent);
    let mut lines: Vec<u32> = (0..whole.end[along]).collect();
    if blowing[along] < 0.0 {
        lines.reverse();
    }

    let mut rain = Heights::filled(whole, 0.0);
    let mut upwind: Vec<Air> = Vec::new();
    for line in lines {
        let mut airs = Vec::new();
        for place in 0..whole.end[across] {
            let mut at = UVec2::splat(place);
            at[along] = line;
            let is_sea = ground.at(at) < sea;
            let height = ground.at(at).max(sea) / range;
            let arriving = Air::between(&upwind, place as f32 - drift);
            let air = arriving.unwrap_or(Air::entering(height, is_sea));
            let air = air.over(height, is_sea, step);
            rain.values_mut()[whole.index(at)] = air.rain(height);
            airs.push(air);
        }
        upwind = airs;
    }
    rain
}

/// Heights are in ranges.
impl Air {
    fn entering(height: f32, is_sea: bool) -> Self {
        Self {
            humidity: if is_sea { MARITIME } else { USUAL },
            shadow: height,
            crossed: height,
        }
    }

    /// That at a fractional `place` of a line, unless this lies outside it.
    fn between(line: &[Self], place: f32) -> Option<Self> {
        if place < 0.0 {
            return None;
        }
        let low = line.get(place as usize)?;
        let high = line.get(place.ceil() as usize)?;
        let share = place.fract();
        Some(Self {
            humidity: mix(low.humidity, high.humidity, share),
            shadow: mix(low.shadow, high.shadow, share),
            crossed: mix(low.crossed, high.crossed, share),
        })
    }

    /// After a `step`, as a share of the terrain, onto ground of this `height`.
    fn over(self, height: f32, is_sea: bool, step: f32) -> Self {
        let towards = |from, to, length: f32| mix(from, to, (step / length).min(1.0));
        Self {
            humidity: if is_sea {
                towards(self.humidity, MARITIME, WETTING)
            } else {
                towards(self.humidity, CONTINENTAL, DRYING)
            },
            shadow: height.max(self.shadow - step / SHADOW_LENGTH),
            crossed: towards(self.crossed, height, CLIMB_LENGTH),
        }
    }

    fn rain(self, height: f32) -> f32 {
        let shade = 1.0 - fade(self.shadow - height, 0.5);
        let climb = 1.0 - fade(height - self.crossed, 0.25);
        ((self.humidity + UPSLOPE * climb) * (1.0 - SHADOW * shade)).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use orogen_core::Window;

    use super::*;

    /// The moisture west and east of a range that runs north to south.
    fn beside_a_range(wind: f32) -> [f32; 2] {
        let height = |at: UVec2| (600.0 - 50.0 * at.x.abs_diff(32) as f32).max(10.0);
        let ground = Heights::from_fn(Window::whole(UVec2::splat(65)), height);
        let map = moisture(&ground, Vec2::splat(8000.0), wind, None);
        [26, 38].map(|column| map.at(UVec2::new(column, 32)))
    }

    #[test]
    fn a_range_is_wet_where_the_wind_meets_it_and_dry_behind() {
        for wind in [0.0, 30.0, -50.0] {
            let [west, east] = beside_a_range(wind);
            assert!(west > 0.65 && east < 0.35, "{wind}: {west}, {east}");
        }
        let [west, east] = beside_a_range(0.0);
        assert_eq!(beside_a_range(180.0), [east, west]);
    }

    #[test]
    fn a_wind_along_a_range_favours_neither_side() {
        let [west, east] = beside_a_range(90.0);
        assert!((west - east).abs() < 0.01);
    }

    #[test]
    fn a_plain_dries_with_its_distance_from_the_sea() {
        let height = |at: UVec2| if at.x < 8 { -9.0 } else { 1.0 };
        let ground = Heights::from_fn(Window::whole(UVec2::splat(65)), height);
        let map = moisture(&ground, Vec2::splat(8000.0), 0.0, Some(0.0));
        // Three quarters of the terrain from the coast, by the exponential law.
        let expected = CONTINENTAL + (MARITIME - CONTINENTAL) * (-0.75 / DRYING).exp();
        assert!((map.at(UVec2::new(55, 32)) - expected).abs() < 0.02);
    }
}
