//! How a stream's width and bed vary along it: a trickle at its source, pools between riffles, and
//! a bar inside each bend.

use glam::Vec2;
use orogen_displace::{Octaves, Perlin, Random};
use orogen_mask::{fade, mix};

use super::line::smooth;
use super::section::Section;
use super::settings::THINNEST;

/// A spring has this share of its stream's width and depth, and grows over so many widths.
const SPRING_SHARE: f32 = 0.2;
const TRICKLE_LENGTH: f32 = 30.0;
/// The widths from a pool to the next riffle.
const POOL_LENGTH: f32 = 3.0;
/// The shares by which width and depth vary, for each unit of noise.
const WIDTH_VARIETY: f32 = 0.95;
const DEPTH_VARIETY: f32 = 1.2;
/// The bed leans fully in a bend with a radius of so many widths, if it is so many samples wide.
const TIGHT_BEND: f32 = 6.0;
const LEANING_SAMPLES: f32 = 5.0;
const FULL_LEAN: f32 = 0.8;
/// Where it meets the sea it is wider by this share, over its last so many widths.
const FLARE: f32 = 0.7;
const ESTUARY_LENGTH: f32 = 8.0;

/// How a stream begins and ends.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub(super) has_spring: bool,
    pub(super) meets_the_sea: bool,
}

/// Varies the `sections` of one stream, on samples `spacing` apart.
pub(super) fn vary(sections: &mut [Section], ends: Ends, spacing: f32, seed: u64) {
    let passed = widths_passed(sections);
    let length = passed[passed.len() - 1];
    let noise = pools(&passed, sections[0].station.at, seed);
    let bends = bends(sections);
    for (index, section) in sections.iter_mut().enumerate() {
        let mut size = 1.0;
        if ends.has_spring {
            let trickle = TRICKLE_LENGTH.min(length);
            size = mix(1.0, SPRING_SHARE, fade(passed[index], trickle));
        }
        let mut widening = 1.0 + WIDTH_VARIETY * noise[index];
        if ends.meets_the_sea {
            widening += FLARE * fade(length - passed[index], ESTUARY_LENGTH);
        }
        let width = (section.station.width * size * widening).max(THINNEST * spacing);
        let room = 1.0
            - fade(
                width / spacing - LEANING_SAMPLES / 2.0,
                LEANING_SAMPLES / 2.0,
            );
        section.station.width = width;
        section.depth *= size * (1.0 + DEPTH_VARIETY * noise[index]).max(0.4);
        section.lean = FULL_LEAN * room * (TIGHT_BEND * width * bends[index]).clamp(-1.0, 1.0);
    }
}

/// The way to each section, in the stream's own widths.
fn widths_passed(sections: &[Section]) -> Vec<f32> {
    let mut passed = vec![0.0];
    for ends in sections.windows(2) {
        let [start, end] = [ends[0].station, ends[1].station];
        passed.push(passed[passed.len() - 1] + start.at.distance(end.at) / end.width);
    }
    passed
}

/// Above 0 in pools, and below 0 on riffles. Streams are told apart by their `source`.
fn pools(passed: &[f32], source: Vec2, seed: u64) -> Vec<f32> {
    let octaves = Octaves {
        wavelength: 2.0 * POOL_LENGTH,
        count: 2,
        gain: 0.8,
    };
    let lanes = vec![source.element_sum() % 1024.0; passed.len()];
    let mut noise = vec![0.0; passed.len()];
    Perlin::new(&Random::new(seed, "pools"), octaves).fill(passed, &lanes, &mut noise);
    noise
}

/// The curvature at each section, positive where it turns from +X towards +Z.
fn bends(sections: &[Section]) -> Vec<f32> {
    let mut bends = vec![0.0; sections.len()];
    for (bend, three) in bends[1..].iter_mut().zip(sections.windows(3)) {
        let [before, after] =
            [0, 1].map(|first| three[first + 1].station.at - three[first].station.at);
        let turn = before
            .normalize_or_zero()
            .perp_dot(after.normalize_or_zero());
        *bend = turn / after.length().max(f32::MIN_POSITIVE);
    }
    smooth(&mut bends, 4);
    bends
}
