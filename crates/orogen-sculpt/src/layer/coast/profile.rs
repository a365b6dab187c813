//! The ground across a coast, by its distances from the cliff's foot and from the sand's edge.

use glam::Vec2;
use orogen_displace::{Octaves, Perlin, Random};
use orogen_mask::{fade, mix};

use super::CoastParams;
use super::shorelines::Shorelines;

/// Lengths on a rocky coast are shares of the cliff's height.
///
/// Coves and buttresses move the face so far, for each unit of noise.
const COVES: f32 = 2.0;
const BUTTRESSES: f32 = 0.35;
/// The face rises at this grade, and has a ledge at about every so much height.
const FACE_GRADE: f32 = 3.6;
const LEDGES: f32 = 0.37;
/// A stack stands where its noise passes this, and no farther than the next from the cliff.
const STACK_NOISE: f32 = 0.27;
const FARTHEST_STACK: f32 = 2.2;
const STACK_HEIGHT: f32 = 0.8;
/// Rubble lies so high at the foot, and reaches so far from it.
const RUBBLE_HEIGHT: f32 = 0.13;
const RUBBLE_REACH: f32 = 0.4;
/// The platform lies so high at the foot, and falls at the next grade.
const PLATFORM_HEIGHT: f32 = 0.008;
const PLATFORM_GRADE: f32 = 0.028;
const PLATFORM_ROUGHNESS: f32 = 0.06;

/// Lengths on a sandy coast are shares of the beach's width.
///
/// The sand rises to this height, or to the next in metres if that is less.
const BERM: f32 = 0.05;
const HIGHEST_BERM: f32 = 2.0;
/// The shelf falls at this grade for so far, and then ever more steeply.
const SHELF_GRADE: f32 = 0.035;
const SHELF_WIDTH: f32 = 2.5;
/// Cusps move the waterline so far, for each unit of noise.
const CUSPS: f32 = 0.12;

pub(super) struct Profile<'a> {
    params: CoastParams,
    lines: &'a Shorelines,
    /// Those of a [`Texture`], in its order.
    noises: [Perlin; 5],
}

/// The noises at a point.
#[derive(Clone, Copy)]
struct Texture {
    coves: f32,
    buttresses: f32,
    stacks: f32,
    blocks: f32,
    cusps: f32,
}

impl<'a> Profile<'a> {
    pub(super) fn new(params: CoastParams, lines: &'a Shorelines) -> Self {
        let noise = |purpose: &str, wavelength: f32, count| {
            let octaves = Octaves {
                wavelength: wavelength.max(orogen_validate::SHORTEST),
                count,
                gain: 0.5,
            };
            Perlin::new(&Random::new(params.seed, purpose), octaves)
        };
        let noises = [
            noise("coves", 2.6 * params.cliff, 3),
            noise("buttresses", 0.4 * params.cliff, 3),
            noise("stacks", 1.3 * params.cliff, 2),
            noise("rubble", 0.16 * params.cliff, 2),
            noise("cusps", 1.2 * params.beach, 3),
        ];
        Self {
            params,
            lines,
            noises,
        }
    }

    /// Changes the `heights` at `xs` and `z`.
    pub(super) fn shape_row(&self, xs: &[f32], z: f32, heights: &mut [f32]) {
        let zs = vec![z; xs.len()];
        let noises = self.noises.each_ref().map(|noise| {
            let mut values = vec![0.0; xs.len()];
            noise.fill(xs, &zs, &mut values);
            values
        });
        for (index, height) in heights.iter_mut().enumerate() {
            let [coves, buttresses, stacks, blocks, cusps] = noises.each_ref().map(|it| it[index]);
            let texture = Texture {
                coves,
                buttresses,
                stacks,
                blocks,
                cusps,
            };
            *height = self.shaped(Vec2::new(xs[index], z), *height, texture);
        }
    }

    fn shaped(&self, at: Vec2, height: f32, texture: Texture) -> f32 {
        let CoastParams {
            cliff,
            beach,
            sea_level,
            ..
        } = self.params;
        let place = at / self.lines.spacing;
        let [rock, sand] = [&self.lines.rock, &self.lines.sand].map(|map| map.interpolate(place));
        let reach = self.lines.reach;
        let weight = fade(rock.abs().min(sand.abs()) - 0.8 * reach, 0.15 * reach);
        let before = height - sea_level;
        let mut ground = before;
        if cliff > 0.0 {
            ground = cliff * cut(ground / cliff, rock / cliff, texture);
        }
        if beach > 0.0 {
            let beds = self.lines.outlets.iter().map(|outlet| outlet.bed(at));
            let top = beds.fold(
                sand_level(sand / beach, rock / beach, beach, texture),
                f32::min,
            );
            ground = ground.max(top);
        }
        if weight == 0.0 || (ground - before).abs() < 1e-4 {
            return height;
        }
        mix(height, sea_level + ground, weight)
    }
}

/// `ground` that lies so far `inland` of the cliff's line, once waves have cut it.
fn cut(ground: f32, inland: f32, texture: Texture) -> f32 {
    let mainland = inland + COVES * texture.coves;
    let too_far = (-mainland - FARTHEST_STACK).max(0.0) + (mainland + 0.6).max(0.0);
    let stack = 2.0 * (texture.stacks - STACK_NOISE) - 0.5 * too_far;
    let inland = mainland.max(stack) + BUTTRESSES * texture.buttresses;

    let reefs = PLATFORM_ROUGHNESS * (texture.buttresses + texture.stacks);
    let platform = PLATFORM_HEIGHT + PLATFORM_GRADE * mainland.min(0.0) + reefs;
    let heap =
        (1.0 + inland / RUBBLE_REACH).clamp(0.0, 1.0) * (0.7 - 2.0 * texture.coves).clamp(0.0, 1.3);
    let rubble = RUBBLE_HEIGHT * heap * (1.0 + 1.4 * texture.blocks);
    let face = ledged(FACE_GRADE * inland.max(0.0), 3.0 * texture.coves);
    // Far behind the face, no ground is too high.
    let behind = (inland - 0.6).max(0.0);
    // A stack is as old as the land behind it, and so stands taller than the slope that it was in.
    let is_stack = fade(-stack, 0.25) * fade(mainland + 0.5, 0.2) * fade(-ground, 0.05);
    let top = STACK_HEIGHT * (1.0 + 0.2 * mainland + texture.coves) + 0.3 * texture.buttresses;
    let ground = mix(ground, ground.max(top), is_stack);
    ground.min(platform + rubble.max(face) + 8.0 * behind * behind)
}

/// A `height` on a face, with ledges whose levels have some `shift`.
fn ledged(height: f32, shift: f32) -> f32 {
    let step = |height: f32| {
        let beds = height / LEDGES + shift;
        LEDGES * (beds.floor() + 1.0 - fade(beds - beds.floor() - 0.2, 0.6))
    };
    mix(height, step(height) - step(0.0), 0.7)
}

/// The metres over the sea up to which sand lies, so far `inland` of its edge and so far `behind`
/// the rock's.
fn sand_level(inland: f32, behind: f32, beach: f32, texture: Texture) -> f32 {
    let inland = inland + CUSPS * texture.cusps;
    if inland < 0.0 {
        let beyond = (-inland - SHELF_WIDTH).max(0.0);
        return beach * (SHELF_GRADE * inland - 0.12 * beyond * beyond);
    }
    let berm = (BERM * beach).min(HIGHEST_BERM);
    let rise = inland / (inland * inland + 0.7).sqrt();
    let ripples = 0.3 * texture.cusps * rise;
    let thinning = (behind - 1.0).max(0.0);
    berm * (rise + ripples) - 0.2 * beach * thinning * thinning
}
