//! The ground that is flooded or drained, and the water that rises or sinks.

use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_mask::NearbyWater;
use orogen_work::{Cancel, Cancelled, Fingerprint};

use super::change::SurfaceChange;
use super::overlap::{Overlap, ground_fingerprint};
use crate::grid::Terrain;

pub(super) fn compare(
    overlap: &Overlap,
    cancel: Cancel,
) -> Result<Option<SurfaceChange>, Cancelled> {
    overlap.total_change(fingerprint, |block| measure(overlap, block, cancel), cancel)
}

fn fingerprint(grid: &Terrain, window: Window) -> Option<Fingerprint> {
    let water = water_in(grid, window)?;
    Some(ground_fingerprint(grid, window, 0).with(&water))
}

/// What the water's meshes may show in `window`.
fn water_in(grid: &Terrain, window: Window) -> Option<NearbyWater> {
    let water = grid.scene.water.as_ref()?.on(window, grid.lattice());
    (!water.is_empty()).then_some(water)
}

fn measure(
    overlap: &Overlap,
    block: Window,
    cancel: Cancel,
) -> Result<Option<SurfaceChange>, Cancelled> {
    let old = Flooding::new(overlap, overlap.old, block, cancel)?;
    let new = Flooding::new(overlap, overlap.new, block, cancel)?;
    let change = |sample: UVec2| {
        let at = overlap.lattice.position(sample);
        let area = overlap.sample_area(sample);
        let (before, after) = (old.level(sample), new.level(sample));
        let mut change = SurfaceChange::of_piece(at, area, before, after)?;
        if before.is_none() || after.is_none() {
            change.largest = old.depths.at(sample).max(new.depths.at(sample));
        }
        Some(change)
    };
    Ok(SurfaceChange::total(block.samples().map(change)))
}

/// One version's water in a block.
struct Flooding {
    /// 0 where it is dry.
    depths: Heights,
    /// The water's surface, or else the ground.
    tops: Heights,
}

impl Flooding {
    fn new(
        overlap: &Overlap,
        grid: &Terrain,
        block: Window,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let window = overlap.samples_under(grid, block);
        let ground = grid.heights(window, cancel)?;
        let mut tops = ground.clone();
        if let Some(water) = water_in(grid, window) {
            let samples = water.samples(&ground, window, grid.lattice());
            for (top, sample) in tops.values_mut().iter_mut().zip(samples) {
                if sample.wetness > 0.0 {
                    *top = sample.surface.level;
                }
            }
        }
        let depths = Heights::from_fn(window, |sample| tops.at(sample) - ground.at(sample));
        Ok(Self {
            depths: overlap.resampled(grid, depths, block),
            tops: overlap.resampled(grid, tops, block),
        })
    }

    fn level(&self, sample: UVec2) -> Option<f32> {
        (self.depths.at(sample) > 0.0).then(|| self.tops.at(sample))
    }
}
