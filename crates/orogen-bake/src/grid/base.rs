//! A grid's heights before its layers: the control grid, eroded and subdivided.

use glam::{UVec2, Vec2};
use orogen_core::grid::{Run, Scheme, subdivide, support};
use orogen_core::{Heights, Lattice, Window};
use orogen_displace::Displacement;
use orogen_displace::mask::{ErosionMap, Mask, Row, Scene};
use orogen_recipe::Grid;
use orogen_sculpt::erosion::{Erosion, erode};

use crate::fingerprint::Fingerprint;
use crate::{Cancelled, Host};

/// The share of their roughness that valley floors lose.
const CALM: f32 = 0.9;

#[derive(Debug)]
pub(super) struct Base {
    control: Lattice,
    /// The control grid or the eroded one, and the levels that it has been through.
    start: (Heights, u32),
    levels: u32,
    scheme: Scheme,
    displacement: Option<Displacement>,
    mask: Option<Mask>,
    /// Covers what reaches every window.
    everywhere: Fingerprint,
}

impl Base {
    /// `rules` covers the images and courses that the recipe's displacement and erosion read.
    pub(super) fn new(
        recipe: &Grid,
        control: Heights,
        levels: u32,
        scene: &Scene,
        rules: Fingerprint,
    ) -> Self {
        let samples = control.window().size();
        Self {
            control: Lattice {
                size: scene.size,
                samples,
            },
            start: (control, 0),
            levels,
            scheme: recipe.scheme,
            displacement: recipe
                .displace
                .as_ref()
                .map(|displace| Displacement::new(displace, recipe.seed, &scene.images)),
            mask: recipe
                .displace
                .as_ref()
                .and_then(|displace| displace.mask.clone()),
            everywhere: rules.with(&(
                recipe.seed,
                recipe.size,
                samples.to_array(),
                recipe.scheme,
                &recipe.displace,
                &recipe.erosion,
            )),
        }
    }

    /// Replaces the control grid by the eroded one, and returns the erosion maps.
    pub(super) fn erode(
        &mut self,
        erosion: &Erosion,
        scene: &Scene,
        host: &dyn Host,
    ) -> Result<Vec<Heights>, Cancelled> {
        self.everywhere = self.everywhere.clone().with_heights(&self.start.0);
        let key = orogen_work::Fingerprint::new("erosion").with(&self.everywhere.finish());
        let bytes = host.remember(&key, &|| {
            let refine = |coarse: &Heights, level: u32, deposit: Option<&Heights>| {
                let displace =
                    |run, heights: &mut [f32]| self.displace(run, heights, scene, deposit);
                subdivide(
                    coarse,
                    level..level + 1,
                    self.scheme,
                    self.control.refined(level + 1).whole(),
                    &displace,
                )
            };
            let checkpoint = || {
                host.cancel()
                    .check()
                    .map_err(|_| std::io::ErrorKind::Other.into())
            };
            let eroded = erode(erosion, &self.start.0, scene, &refine, &checkpoint)
                .map_err(|_: std::io::Error| Cancelled)?;
            let grids: Vec<&[u8]> = [&eroded.heights]
                .into_iter()
                .chain(&eroded.maps)
                .map(|grid| bytemuck::cast_slice(grid.values()))
                .collect();
            Ok(grids.concat())
        })?;
        let whole = self.control.refined(erosion.level).whole();
        let grid = |bytes: &[u8]| {
            Heights::new(
                whole,
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .copied()
                    .map(f32::from_le_bytes)
                    .collect(),
            )
        };
        let mut grids: Vec<Heights> = bytes.chunks(4 * whole.area()).map(grid).collect();
        self.start = (grids.remove(0), erosion.level);
        Ok(grids)
    }

    pub(super) fn lattice(&self) -> Lattice {
        self.control.refined(self.levels)
    }

    pub(super) fn heights(&self, window: Window, scene: &Scene) -> Heights {
        let deposit = scene.erosion.get(ErosionMap::Deposit as usize);
        subdivide(
            &self.start.0,
            self.start.1..self.levels,
            self.scheme,
            window,
            &|run, heights| self.displace(run, heights, scene, deposit),
        )
    }

    /// Covers all that can reach the heights of `window`.
    pub(super) fn fingerprint(&self, window: Window) -> Fingerprint {
        let everywhere = self.everywhere.clone().with(&self.levels);
        match &self.start {
            (control, 0) => everywhere.with_heights(&control.crop(support(
                self.control.samples,
                self.levels,
                window,
            ))),
            _ => everywhere,
        }
    }

    fn displace(&self, run: Run, heights: &mut [f32], scene: &Scene, deposit: Option<&Heights>) {
        let Some(displacement) = &self.displacement else {
            return;
        };
        if self.mask.is_none() && deposit.is_none() {
            return displacement.displace_run(self.control, run, heights);
        }
        let (lattice, mut offsets) = (
            self.control.refined(run.level + 1),
            vec![0.0; heights.len()],
        );
        displacement.displace_run(self.control, run, &mut offsets);
        let samples = (0..heights.len() as u32).map(|i| run.first + UVec2::new(2 * i, 0));
        if let Some(mask) = &self.mask {
            let xs: Vec<f32> = samples.clone().map(|at| lattice.x(at.x)).collect();
            let weights = mask.weigh_row(
                Row {
                    xs: &xs,
                    z: lattice.z(run.first.y),
                    heights,
                    grid: None,
                },
                scene,
            );
            offsets
                .iter_mut()
                .zip(weights)
                .for_each(|(offset, weight)| *offset *= weight);
        }
        if let Some(deposit) = deposit {
            let scale: Vec2 = (deposit.window().size() - 1).as_vec2() / lattice.cells().as_vec2();
            offsets.iter_mut().zip(samples).for_each(|(offset, at)| {
                *offset *= 1.0 - CALM * deposit.interpolate(at.as_vec2() * scale)
            });
        }
        heights
            .iter_mut()
            .zip(offsets)
            .for_each(|(height, offset)| *height += offset);
    }
}
