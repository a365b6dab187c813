//! The speed of running water, by Manning's formula.
//!
//! A steep bed is rougher than a gentle one, as in Jarrett's formula, so a torrent runs at a few
//! metres a second. Speeds are then smoothed, and fall to 0 where a stream meets still water.

use glam::{UVec2, Vec2};
use orogen_core::Window;

use super::sheet::Sheet;

/// The samples on each side over which a speed is smoothed.
pub(super) const RADIUS: u32 = 2;
/// Manning's n for a lowland stream.
const SMOOTHEST: f32 = 0.035;
/// That for a steep one is this factor times this power of the slope.
const ROUGHNESS_FACTOR: f32 = 0.32;
const ROUGHNESS_POWER: f32 = 0.38;
/// A level stretch of a stream runs as it would down the first of these slopes.
const SLOPES: [f32; 2] = [0.0003, 2.0];

/// The metres a second at each sample of `window`, which lies [`RADIUS`] inside the sheet's.
pub(super) fn speeds(sheet: &Sheet, window: Window) -> Vec<f32> {
    let is_running = |at| sheet.covers(at) && sheet.sample(at).surface.flow != Vec2::ZERO;
    let mut local = vec![0.0; sheet.window.area()];
    for at in sheet.window.samples().filter(|&at| is_running(at)) {
        local[sheet.window.index(at)] = manning(sheet.depth(at).max(0.0), slope(sheet, at));
    }
    let smoothed = |at: UVec2| {
        let around = Window::square(at, 1).grown(RADIUS, sheet.lattice.samples);
        let [mut sum, mut running, mut wet] = [0.0; 3];
        for other in around.samples().filter(|&other| sheet.covers(other)) {
            let steps = (at.max(other) - at.min(other)).max_element();
            let weight = (RADIUS + 1 - steps) as f32;
            wet += weight;
            if is_running(other) {
                sum += weight * local[sheet.window.index(other)];
                running += weight;
            }
        }
        // Half of the water around the last sample of a stream is still.
        sum / running * (2.0 * running / wet - 1.0).max(0.0)
    };
    let speed = |at| if is_running(at) { smoothed(at) } else { 0.0 };
    window.samples().map(speed).collect()
}

/// The metres a second of water of this `depth`, which falls by `slope` for each metre.
pub(in crate::grid::output) fn manning(depth: f32, slope: f32) -> f32 {
    let slope = slope.clamp(SLOPES[0], SLOPES[1]);
    let roughness = SMOOTHEST.max(ROUGHNESS_FACTOR * libm::powf(slope, ROUGHNESS_POWER));
    libm::cbrtf(depth * depth) * slope.sqrt() / roughness
}

/// The fall for each metre along the flow, fitted to the water around a sample.
fn slope(sheet: &Sheet, at: UVec2) -> f32 {
    let surface = sheet.sample(at).surface;
    let around = Window::square(at, 1).grown(1, sheet.lattice.samples);
    let [mut falls, mut runs] = [0.0, f32::MIN_POSITIVE];
    for other in around.samples().filter(|&other| sheet.covers(other)) {
        let offset = (other.as_ivec2() - at.as_ivec2()).as_vec2() * sheet.lattice.spacing();
        let run = offset.dot(surface.flow);
        falls += run * (surface.level - sheet.sample(other).surface.level);
        runs += run * run;
    }
    falls / runs
}
