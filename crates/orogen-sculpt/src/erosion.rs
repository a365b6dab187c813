//! Erosion at every scale, after Schott and others: each level of subdivision is eroded before the
//! next is made, so the coarse levels set the main valleys and the fine ones cut gullies into them.

mod drainage;
mod river;
mod talus;

use std::io;

use glam::Vec2;
use orogen_core::blur::blur;
use orogen_core::{Heights, Lattice, resample};
use orogen_displace::mask::{Mask, Scene};
use orogen_displace::{Random, unit};
use serde::{Deserialize, Serialize};

use drainage::Drainage;
use river::Rates;

/// Smaller grids have no room for a valley.
const FEWEST_CELLS: u32 = 16;
/// A level takes this many steps over its cells a side, within `STEPS`: fine levels cost most and have least to do.
const EFFORT: f32 = 3600.0;
const STEPS: (f32, f32) = (4.0, 16.0);
/// The bumps that water is routed over: their radius and size in cells, and the weight of those that stay put.
const BUMP_RADIUS: f32 = 2.5;
const BUMP_SIZE: f32 = 11.0;
const LASTING_BUMPS: f32 = 0.7;
/// The least and greatest radius in cells over which lost ground is given back, and the share that is.
const UPLIFT_RADIUS: (f32, f32) = (3.0, 9.0);
const UPLIFT: f32 = 0.7;
/// The depths in cells that the wear and deposit maps show as one half.
const HALF_WORN: f32 = 4.0;
const HALF_SETTLED: f32 = 0.15;
/// What the maps keep of each coarser level.
const MEMORY: f32 = 0.7;

/// How water and gravity wear the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Erosion {
    /// The last level that is eroded.
    pub level: u32,
    /// From 0 to 1. The default is 0.5.
    #[serde(default = "default_strength")]
    pub strength: f32,
    /// The slope above which rock slides, in degrees. The default is 42.
    #[serde(default = "default_talus")]
    pub talus: f32,
    /// The height at which rivers end. The ground below it is left alone.
    pub sea_level: Option<f32>,
    /// Where the rock resists: 1 is not eroded at all.
    pub hardness: Option<Mask>,
}

fn default_strength() -> f32 {
    0.5
}

fn default_talus() -> f32 {
    42.0
}

/// An eroded grid.
#[derive(Clone, Debug)]
pub struct Eroded {
    /// The heights.
    pub heights: Heights,
    /// A grid for each [`orogen_displace::mask::ErosionMap`].
    pub maps: [Heights; 3],
}

/// Subdivides a whole grid at a level, with the deposit map that should calm its new points.
pub type Refine<'a> = &'a dyn Fn(&Heights, u32, Option<&Heights>) -> Heights;

/// Subdivides and erodes `control` up to the erosion's level. `checkpoint` can stop it.
pub fn erode(
    erosion: &Erosion,
    control: &Heights,
    scene: &Scene,
    refine: Refine,
    checkpoint: &dyn Fn() -> io::Result<()>,
) -> io::Result<Eroded> {
    let mut state = Eroded {
        heights: control.clone(),
        maps: [(); 3].map(|()| Heights::filled(control.window(), 0.0)),
    };
    for level in 0..=erosion.level {
        if level > 0 {
            let heights = refine(&state.heights, level - 1, Some(&state.maps[2]));
            state = Eroded {
                maps: state
                    .maps
                    .map(|map| resample::whole(&map, heights.window().size())),
                heights,
            };
        }
        if state.heights.window().size().max_element() > FEWEST_CELLS {
            erode_level(erosion, &mut state, scene, checkpoint)?;
        }
    }
    Ok(state)
}

fn erode_level(
    erosion: &Erosion,
    Eroded { heights, maps }: &mut Eroded,
    scene: &Scene,
    checkpoint: &dyn Fn() -> io::Result<()>,
) -> io::Result<()> {
    let (whole, design) = (heights.window(), heights.clone());
    let lattice = Lattice {
        size: scene.size,
        samples: whole.size(),
    };
    let sea = erosion.sea_level.unwrap_or(f32::NEG_INFINITY);
    let mut softness = erosion.hardness.as_ref().map_or_else(
        || Heights::filled(whole, 0.0),
        |mask| mask.weigh(heights, lattice, whole, scene),
    );
    for (softness, &height) in softness.values_mut().iter_mut().zip(heights.values()) {
        *softness = if height > sea { 1.0 - *softness } else { 0.0 };
    }
    let rates = Rates::new(erosion, lattice, softness.values());
    let random = Random::new(scene.seed, &format!("erosion {}", whole.area()));
    let [mut worn, mut settled] = [(); 2].map(|()| Heights::filled(whole, 0.0));

    let steps = (EFFORT / (whole.area() as f32).sqrt()).clamp(STEPS.0, STEPS.1) as u32;
    for step in 0..steps {
        checkpoint()?;
        let drainage = Drainage::new(&ruffled(heights, lattice, &random, step), lattice, sea);
        let sediment = river::incise(heights, &drainage, rates, &mut worn);
        talus::slide(heights, lattice, rates);
        river::deposit(heights, &sediment, rates, &mut settled);
        if step + 1 < steps {
            uplift(heights, &design, softness.values());
        }
    }
    let drainage = Drainage::new(heights, lattice, sea);
    river::drain_hollows(heights, &drainage, rates, &mut settled);

    let [flow, wear, deposit] = maps;
    let most = libm::log2f(whole.area() as f32);
    flow.values_mut()
        .iter_mut()
        .zip(&drainage.areas)
        .for_each(|(flow, &area)| *flow = libm::log2f(area) / most);
    record(wear, &worn, HALF_WORN * rates.cell);
    record(deposit, &settled, HALF_SETTLED * rates.cell);
    Ok(())
}

/// The ground with bumps in proportion to its slope. Water finds other ways over them at each step,
/// and so cannot settle into the grid's lines.
fn ruffled(heights: &Heights, lattice: Lattice, random: &Random, step: u32) -> Heights {
    let (whole, spacing) = (heights.window(), lattice.spacing());
    let mut bumps = Heights::filled(whole, 0.0);

    random.for_each(u64::from(step) + 1, 0, bumps.values_mut(), |bump, word| {
        *bump = unit(word) - 0.5
    });
    random.for_each(0, 0, bumps.values_mut(), |bump, word| {
        *bump += LASTING_BUMPS * (unit(word) - 0.5)
    });
    let (bumps, size) = (
        blur(&bumps, whole, Vec2::splat(BUMP_RADIUS)),
        BUMP_SIZE * spacing.min_element(),
    );
    Heights::from_fn(whole, |at| {
        heights.at(at) + size * heights.gradient(at, spacing).length() * bumps.at(at)
    })
}

/// Gives back what the ground has lost on average, so that ridges rise as valleys sink and the design holds.
fn uplift(heights: &mut Heights, design: &Heights, softness: &[f32]) {
    let whole = heights.window();
    let lost = Heights::new(
        whole,
        design
            .values()
            .iter()
            .zip(heights.values())
            .map(|(design, height)| design - height)
            .collect(),
    );
    let lift = blur(
        &lost,
        whole,
        Vec2::splat((whole.end.max_element() as f32 / 8.0).clamp(UPLIFT_RADIUS.0, UPLIFT_RADIUS.1)),
    );

    for ((height, lift), softness) in heights
        .values_mut()
        .iter_mut()
        .zip(lift.values())
        .zip(softness)
    {
        *height += UPLIFT * softness * lift;
    }
}

/// Adds a level's metres to a map that runs from 0 to 1, and lets the coarser levels' fade.
fn record(map: &mut Heights, metres: &Heights, half: f32) {
    for (value, &metres) in map.values_mut().iter_mut().zip(metres.values()) {
        *value = 1.0 - (1.0 - MEMORY * value.clamp(0.0, 1.0)) * half / (half + metres);
    }
}
