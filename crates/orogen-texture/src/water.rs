//! The colour of water, from its depth, its speed and its slope alone, so that a shader needs no
//! depth buffer. This is the reference for "Water" in `docs/spec/runtime.md`.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::noise::smoothstep;

/// The base colour of the water's glTF material, which its vertex colours darken. A viewer that
/// ignores those shows this.
pub const WATER_COLOR: Vec3 = Vec3::new(0.36, 0.54, 0.64);

/// The colour of water too deep for its bed to show. All colours are in linear light.
const DEEPS: Vec3 = Vec3::new(0.005, 0.034, 0.062);
/// One opacity cannot let more green through than red, so the rest comes from a bed of this colour.
const BED: Vec3 = Vec3::new(0.42, 0.42, 0.38);
const FOAM: Vec3 = Vec3::new(0.7, 0.78, 0.82);
/// The share of the bed's light that the thinnest water lets through.
const TRANSMISSION: Vec3 = Vec3::new(0.55, 0.63, 0.64);
/// How fast that share falls, for each metre of depth.
const ABSORPTION: Vec3 = Vec3::new(0.62, 0.24, 0.21);
/// The metres of depth over which water fades in.
const EDGE_DEPTH: f32 = 0.04;
/// The metres of depth at which the foam along a shore ends.
const SURF_DEPTH: f32 = 0.14;
/// Water breaks where it outruns its own waves, whose speed follows from these m/s² and its depth.
/// Thinner water counts as so many metres deep.
const GRAVITY: f32 = 9.8;
const SHALLOWEST_RAPIDS: f32 = 0.5;

/// The seconds for which the flow carries ripples, before fresh ones have replaced them.
const FLOW_PERIOD: f32 = 1.5;
/// The slope of the ripples of still water, and what each m/s adds.
const CALM_TILT: f32 = 0.02;
const FLOW_TILT: f32 = 0.025;
const WATER_ROUGHNESS: f32 = 0.06;
/// What ripples that are too small to draw add to that.
const RIPPLE_ROUGHNESS: f32 = 0.14;
const FOAM_ROUGHNESS: f32 = 0.8;

/// One size of ripple.
struct Octave {
    /// In metres.
    wavelength: f32,
    /// The unit vector along which it travels.
    heading: Vec2,
    /// The wavelengths that it travels in a second.
    rate: f32,
    /// Its share in the pattern of foam.
    lace: f32,
}

const OCTAVES: [Octave; 5] = [
    Octave::new(13.0, Vec2::new(0.6, 0.8), 0.08, 0.15),
    Octave::new(4.7, Vec2::new(-0.28, 0.96), 0.14, 0.35),
    Octave::new(1.7, Vec2::new(0.96, 0.28), 0.22, 0.5),
    Octave::new(0.6, Vec2::new(-0.8, -0.6), 0.36, 0.55),
    Octave::new(0.2, Vec2::new(0.28, -0.96), 0.6, 0.5),
];

impl Octave {
    const fn new(wavelength: f32, heading: Vec2, rate: f32, lace: f32) -> Self {
        Self {
            wavelength,
            heading,
            rate,
            lace,
        }
    }
}

/// A point on the water's mesh, with the attributes that are interpolated there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaterPoint {
    /// In the world.
    pub position: Vec3,
    /// A unit vector.
    pub normal: Vec3,
    /// The way that it runs, as a unit (x, z) or zero. It is shorter between vertices that differ.
    pub flow: Vec2,
    /// In metres a second.
    pub speed: f32,
    /// The metres down to the ground.
    pub depth: f32,
    /// The metres that a pixel spans.
    pub footprint: f32,
    /// In seconds.
    pub time: f32,
}

/// Water before it is lit. The viewer adds the light and the sky's reflection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadedWater {
    /// In linear light, and not multiplied by the opacity.
    pub albedo: Vec3,
    /// The share of the bed that it hides.
    pub opacity: f32,
    /// With ripples.
    pub normal: Vec3,
    /// As glTF has it.
    pub roughness: f32,
    /// The share that is foam, which mirrors nothing.
    pub foam: f32,
}

impl ShadedWater {
    /// The same water where no ground lies under it, as past the terrain's border.
    #[must_use]
    pub fn without_bed(self) -> Self {
        Self {
            albedo: BED.lerp(self.albedo, self.opacity),
            opacity: 1.0,
            ..self
        }
    }
}

/// Shades the water at a point.
pub fn shade_water(point: &WaterPoint) -> ShadedWater {
    let ripples = flowing_ripples(point);
    let tilt = (CALM_TILT + FLOW_TILT * point.speed) * ripples.slope;
    let cover = foam_cover(point);
    let foam = (cover + 3.0 * cover * (1.0 - cover) * ripples.lace).clamp(0.0, 1.0);

    let through = TRANSMISSION * (-point.depth.max(0.0) * ABSORPTION).map(libm::expf);
    let body = DEEPS * (1.0 - through) + BED * (through - through.x);
    let opacity = 1.0 - through.x * (1.0 - foam);
    let roughness = WATER_ROUGHNESS + RIPPLE_ROUGHNESS * smoothstep(0.0, 4.0, point.footprint);
    ShadedWater {
        albedo: body.lerp(FOAM, foam) / opacity,
        opacity: opacity * smoothstep(0.0, EDGE_DEPTH, point.depth),
        normal: (point.normal - Vec3::new(tilt.x, 0.0, tilt.y)).normalize(),
        roughness: roughness + foam * (FOAM_ROUGHNESS - roughness),
        foam,
    }
}

/// The share of the water around a point that foam covers.
fn foam_cover(point: &WaterPoint) -> f32 {
    let is_near = 1.0 - smoothstep(0.5, 4.0, point.footprint);
    let surf = 0.5 * is_near * (1.0 - smoothstep(0.0, SURF_DEPTH, point.depth));
    let steepness = smoothstep(0.04, 0.45, point.normal.xz().length());
    let falls = 0.7 * steepness * smoothstep(0.1, 0.8, point.speed);
    let froude = point.speed / (GRAVITY * point.depth.max(SHALLOWEST_RAPIDS)).sqrt();
    let rapids = 0.25 * smoothstep(0.6, 1.4, froude);
    surf.max(falls).max(rapids)
}

#[derive(Default)]
struct Ripples {
    slope: Vec2,
    /// The pattern of foam, around 0.
    lace: f32,
}

/// Two sets of ripples take turns, since one that the flow carried for ever would be torn apart.
fn flowing_ripples(point: &WaterPoint) -> Ripples {
    let velocity = point.flow * point.speed * point.normal.y;
    let mut sum = Ripples::default();
    for turn in [0.0, 0.5] {
        let phase = (point.time / FLOW_PERIOD + turn + 0.25).rem_euclid(1.0);
        let weight = 1.0 - (2.0 * phase - 1.0).abs();
        let carried = velocity * (phase - 0.5) * FLOW_PERIOD;
        let ripples = ripples(point.position.xz() - carried, point);
        sum.slope += weight * ripples.slope;
        sum.lace += weight * ripples.lace;
    }
    sum
}

fn ripples(at: Vec2, point: &WaterPoint) -> Ripples {
    let mut sum = Ripples::default();
    for octave in &OCTAVES {
        let shown = 1.0 - smoothstep(0.25, 0.75, point.footprint / octave.wavelength);
        if shown == 0.0 {
            break;
        }
        // Crests are longer than they are wide.
        let (along, across) = (octave.heading, 0.6 * octave.heading.perp());
        let place = Vec2::new(at.dot(along), at.dot(across)) / octave.wavelength;
        let (value, slope) = noise(place - Vec2::X * octave.rate * point.time);
        sum.slope += shown * (slope.x * along + slope.y * across);
        sum.lace += shown * octave.lace * value;
    }
    sum
}

/// Value noise from -1 to 1, and its gradient.
fn noise(at: Vec2) -> (f32, Vec2) {
    let cell = at.floor();
    let within = at - cell;
    let eased = within * within * (3.0 - 2.0 * within);
    let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
    let [a, b, c, d] = corners.map(|corner| hash(cell.as_ivec2().wrapping_add(corner)));
    let twist = a - b - c + d;
    let rises = Vec2::new(b - a + twist * eased.y, c - a + twist * eased.x);
    let value = a + rises.x * eased.x + (c - a) * eased.y;
    (value, 6.0 * within * (1.0 - within) * rises)
}

/// From -1 to 1.
fn hash(cell: IVec2) -> f32 {
    let [x, y] = cell.as_uvec2().to_array();
    let mixed = x.wrapping_mul(0x1b87_3593) ^ y.wrapping_mul(0x5bd1_e995);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
    let mixed = (mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39);
    (mixed >> 8) as f32 / (1 << 23) as f32 - 1.0
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAKE: WaterPoint = WaterPoint {
        position: Vec3::new(31.7, 5.0, -12.3),
        normal: Vec3::Y,
        flow: Vec2::ZERO,
        speed: 0.0,
        depth: 2.0,
        footprint: 0.02,
        time: 0.0,
    };

    fn at_depth(depth: f32) -> ShadedWater {
        shade_water(&WaterPoint { depth, ..LAKE })
    }

    fn mean_foam(point: WaterPoint) -> f32 {
        let foam = |step: u16| {
            let position = point.position + Vec3::new(0.37, 0.0, 0.11) * f32::from(step);
            shade_water(&WaterPoint { position, ..point }).foam
        };
        (0..1000).map(foam).sum::<f32>() / 1000.0
    }

    #[test]
    fn water_is_clear_at_its_edge_turquoise_in_the_shallows_and_dark_in_the_deep() {
        assert_eq!(at_depth(-0.1).opacity, 0.0);
        let opacities = [0.2, 1.0, 3.0, 10.0].map(|depth| at_depth(depth).opacity);
        assert!(opacities.is_sorted() && opacities[0] < 0.6 && opacities[3] > 0.99);
        let shallows = at_depth(2.0).albedo;
        assert!(shallows.y > 10.0 * shallows.x && shallows.y > 3.0 * DEEPS.y);
        assert!(at_depth(40.0).albedo.distance(DEEPS) < 0.001);
    }

    #[test]
    fn foam_lines_the_shore_and_covers_a_fall() {
        assert_eq!(mean_foam(LAKE), 0.0);
        let shore = WaterPoint {
            depth: 0.04,
            ..LAKE
        };
        assert!(mean_foam(shore) > 0.3);
        let fall = WaterPoint {
            normal: Vec3::new(0.6, 0.8, 0.0),
            flow: Vec2::X,
            speed: 2.0,
            ..LAKE
        };
        for footprint in [0.02, 100.0] {
            assert!((mean_foam(WaterPoint { footprint, ..fall }) - 0.7).abs() < 0.06);
        }
    }

    #[test]
    fn fast_water_is_white_only_where_it_is_shallow() {
        let river = |depth| WaterPoint {
            flow: Vec2::X,
            speed: 3.5,
            depth,
            ..LAKE
        };
        assert!(mean_foam(river(0.6)) > 0.2);
        assert_eq!(mean_foam(river(4.0)), 0.0);
    }

    #[test]
    fn ripples_too_small_for_a_pixel_turn_into_roughness() {
        let far = shade_water(&WaterPoint {
            footprint: 20.0,
            ..LAKE
        });
        assert_eq!(far.normal, Vec3::Y);
        assert_ne!(shade_water(&LAKE).normal, Vec3::Y);
        assert!(far.roughness > shade_water(&LAKE).roughness);
    }

    #[test]
    fn ripples_move_downstream() {
        let lace = |x: f32, time: f32| {
            let point = WaterPoint {
                position: Vec3::new(x, 0.0, 3.0),
                flow: Vec2::X,
                speed: 3.0,
                time,
                ..LAKE
            };
            flowing_ripples(&point).lace
        };
        let change = |moved: f32| -> f32 {
            let xs = (0..200_u8).map(f32::from);
            xs.map(|x| (lace(x + moved, 0.1) - lace(x, 0.0)).abs())
                .sum()
        };
        assert!(2.0 * change(0.3) < change(0.0).min(change(-0.3)));
    }

    #[test]
    fn the_gradient_of_the_noise_is_its_slope() {
        let at = Vec2::new(-3.3, 7.6);
        let slope = |step: Vec2| (noise(at + 0.01 * step).0 - noise(at - 0.01 * step).0) / 0.02;
        assert!(
            noise(at)
                .1
                .distance(Vec2::new(slope(Vec2::X), slope(Vec2::Y)))
                < 0.01
        );
    }
}
