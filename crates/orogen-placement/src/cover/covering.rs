//! A fitted rule of cover, which makes density maps.
//!
//! The mask is known only at the samples, and fades between them. What must have a sharp edge,
//! however far apart those are, closes the patches of a cell instead: roads, props, water and holes.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Openings, Window};
use orogen_mask::{KnownWeights, WaterSample, Waters, Weights, is_all_zero};
use orogen_stage::in_bands;
use orogen_work::{Cancel, Cancelled, Fingerprint};

use super::density_map::{DensityMap, PATCHES, patch_bit};
use crate::obstacles::{NearbyObstacles, Obstacles};

/// A weight is rounded to one of so many equal steps, since finer ones would not be seen and take
/// several times the bytes.
const DENSITY_STEPS: f32 = 20.0;
/// The metres that the origin of an instance keeps from a road or a prop: half a tuft's footprint.
const VERGE: f32 = 0.25;
const ALL_PATCHES: u16 = u16::MAX;

/// A rule of cover, fitted to its terrain.
#[derive(Clone, Debug)]
pub struct Covering {
    pub(super) lattice: Lattice,
    pub(super) mask: Option<Weights>,
    /// The samples that the mask reads around a point.
    pub(super) mask_margin: u32,
    pub(super) waters: Arc<Waters>,
    /// Whether the mask decides what grows in the water. Otherwise nothing does.
    pub(super) reads_water: bool,
    pub(super) obstacles: Obstacles,
}

impl Covering {
    /// How many samples around a window it reads.
    pub fn margin(&self) -> u32 {
        self.mask_margin.max(1) + 1
    }

    /// The corners of all cells that touch a window. Its texels depend on those cells, so they
    /// equal its neighbours' along their sides.
    pub fn samples_around(window: Window, lattice: Lattice) -> Window {
        window.grown(1, lattice.samples)
    }

    /// Covers all that [`Self::map`] reads, apart from the heights and the holes.
    pub fn fingerprint(&self, window: Window) -> Fingerprint {
        let samples = Self::samples_around(window, self.lattice);
        let rect = self.lattice.rect(samples);
        let mask = self.mask.as_ref().map(|mask| mask.near(rect));
        Fingerprint::default()
            .with(&(mask, self.obstacles_on(samples)))
            .with(&(self.waters.on(samples, self.lattice), self.reads_water))
    }

    /// The map of a window. `heights` must reach [`Self::margin`] further, where the grid does, and
    /// `holes` must be those of [`Self::samples_around`] it. Rules on the same ground share `known`.
    pub fn map(
        &self,
        heights: &Heights,
        window: Window,
        holes: Option<&Openings>,
        known: &KnownWeights,
        cancel: Cancel,
    ) -> Result<DensityMap, Cancelled> {
        let samples = Self::samples_around(window, self.lattice);
        let densities = self.densities(heights, samples, known, cancel)?;
        let open = self.open_patches(heights, &densities, holes, cancel)?;
        let texel = |sample: UVec2| {
            // A density that nothing reads, as under the sea, would only cost bytes.
            let cells = Window {
                start: sample.saturating_sub(UVec2::ONE),
                end: sample + 1,
            };
            let is_read = cells.samples().any(|cell| open[samples.index(cell)] != 0);
            let density = if is_read { densities.at(sample) } else { 0.0 };
            DensityMap::texel(density as u8, open[samples.index(sample)])
        };
        Ok(DensityMap {
            first: window.start.into(),
            resolution: window.size().into(),
            texels: window.samples().map(texel).collect(),
        })
    }

    /// Whole numbers from 0 to 255.
    fn densities(
        &self,
        heights: &Heights,
        samples: Window,
        known: &KnownWeights,
        cancel: Cancel,
    ) -> Result<Heights, Cancelled> {
        let Some(mask) = &self.mask else {
            return Ok(Heights::filled(samples, 255.0));
        };
        in_bands(samples, cancel, |band| {
            let mut weights = mask.of_window_sharing(heights, self.lattice, band, known);
            for weight in weights.values_mut() {
                let step = (*weight * DENSITY_STEPS + 0.5) as u8;
                *weight = ((f32::from(step) * 255.0 / DENSITY_STEPS + 0.5) as u8).into();
            }
            weights
        })
    }

    /// For each sample of `densities`, the patches of its cell in which cover may stand.
    fn open_patches(
        &self,
        heights: &Heights,
        densities: &Heights,
        holes: Option<&Openings>,
        cancel: Cancel,
    ) -> Result<Vec<u16>, Cancelled> {
        let samples = densities.window();
        let mut open = vec![0; samples.area()];
        if is_all_zero(densities.values()) {
            return Ok(open);
        }
        let water = self.waters.on(samples, self.lattice);
        let is_wet = !water.leaves_dry(heights, samples);
        let water = is_wet.then(|| water.samples(heights, samples, self.lattice));
        let obstacles = self.obstacles_on(samples);
        for row in samples.cells().bands(1) {
            cancel.check()?;
            for cell in row.samples() {
                let is_bare = corners(cell).all(|corner| densities.at(corner) == 0.0);
                if !is_bare && !holes.is_some_and(|holes| holes.is_open(cell)) {
                    let waterline = |water: &Vec<_>| self.waterline(cell, water, densities);
                    let waterline = water.as_ref().and_then(waterline);
                    let dry = waterline.map_or(ALL_PATCHES, |it| dry_patches(cell, heights, it));
                    open[samples.index(cell)] = dry & self.clear_patches(cell, &obstacles);
                }
            }
        }
        Ok(open)
    }

    /// The height under which water keeps cover from a cell, if any does. `water` has a value for
    /// each sample of `densities`.
    fn waterline(&self, cell: UVec2, water: &[WaterSample], densities: &Heights) -> Option<f32> {
        let water_at = |corner| water[densities.window().index(corner)];
        let forbids = |corner| {
            let is_asked_for = self.reads_water && densities.at(corner) > 0.0;
            water_at(corner).wetness > -WaterSample::TUCK && !is_asked_for
        };
        if !corners(cell).any(forbids) {
            return None;
        }
        // A stream's surface slopes up to its level at a dry corner too.
        let is_running = |corner| water_at(corner).surface.flow != Vec2::ZERO;
        let counted = corners(cell).filter(|&corner| forbids(corner) || is_running(corner));
        let levels = counted.map(|corner| water_at(corner).surface.level);
        Some(levels.reduce(f32::max)? + WaterSample::TUCK)
    }

    /// Those of a cell that lie wholly beside the roads and props.
    fn clear_patches(&self, cell: UVec2, obstacles: &NearbyObstacles) -> u16 {
        let spacing = self.lattice.spacing();
        let is_clear = |corner: Vec2, size: Vec2| {
            obstacles.distance(corner + size / 2.0) > size.length() / 2.0 + VERGE
        };
        let corner = self.lattice.position(cell);
        if obstacles.is_empty() || is_clear(corner, spacing) {
            return ALL_PATCHES;
        }
        let size = spacing / PATCHES as f32;
        patches_where(|patch| is_clear(corner + patch.as_vec2() * size, size))
    }

    fn obstacles_on(&self, samples: Window) -> NearbyObstacles {
        let reach = self.lattice.spacing().length() + VERGE;
        self.obstacles.near(self.lattice.rect(samples), reach)
    }
}

/// Those of a cell that lie wholly above a waterline.
fn dry_patches(cell: UVec2, ground: &Heights, waterline: f32) -> u16 {
    // The ground of a patch is lowest at one of its corners.
    let place = |corner: UVec2| cell.as_vec2() + corner.as_vec2() / PATCHES as f32;
    let is_dry = |corner| ground.on_surface(place(corner)) >= waterline;
    patches_where(|patch| corners(patch).all(is_dry))
}

fn corners(cell: UVec2) -> impl Iterator<Item = UVec2> {
    Window::square(cell, 2).samples()
}

/// The bits of the patches, by their column and row, for which something holds.
fn patches_where(holds: impl Fn(UVec2) -> bool) -> u16 {
    let patches = Window::square(UVec2::ZERO, PATCHES).samples();
    patches.filter(|&patch| holds(patch)).map(patch_bit).sum()
}
