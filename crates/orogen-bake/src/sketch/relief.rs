//! A rectangle of a grid, with all that lies on it.

use glam::{UVec2, Vec2, Vec3};
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_material::Palette;
use orogen_texture::to_linear;
use orogen_work::{Cancel, Cancelled};
use rayon::prelude::*;

use super::fitting::PreviewBuilder;
use super::request::{Focus, Request, square};
use crate::grid::Terrain;
use crate::job::Failure;
use crate::overlay::Overlay;
use crate::stride::Stride;
use crate::track::{Track, cropped, tracks};

/// A rectangle of a grid, whose samples and tracks are counted from its own corner.
#[derive(Clone, Debug)]
pub struct Relief {
    /// Where that corner lies in the world.
    pub origin: Vec2,
    /// Where the samples lie.
    pub lattice: Lattice,
    /// Their heights.
    pub heights: Heights,
    /// The recipe's materials.
    pub splat_layers: Vec<SplatLayer>,
    /// The weights of the mask that was asked for.
    pub overlay: Option<Heights>,
    /// Whether the cell to the south-east of each sample is a hole.
    pub is_open: Vec<bool>,
    /// The metres of water over each, or 0.
    pub depths: Heights,
    /// Its streams and roads.
    pub tracks: Vec<Track>,
}

/// A material, and where it lies.
#[derive(Clone, Debug)]
pub struct SplatLayer {
    /// In linear light.
    pub color: Vec3,
    /// Its share of each sample, out of 255.
    pub shares: Vec<u8>,
}

impl PreviewBuilder<'_> {
    /// The ground of a map.
    pub(super) fn relief(&self) -> Result<Relief, Failure> {
        let rect = match self.request.focus {
            Focus::Whole | Focus::Eye { .. } => Rect::EVERYWHERE,
            Focus::Around { center, radius } => square(center, radius),
        };
        let cells = self.request.cells;
        let grid = self.fit(rect, self.cells_for_routes(cells))?;
        let window = self.window(grid.lattice(), rect);
        Relief::new(&grid, window, cells, self.request, self.evaluation.cancel())
    }
}

impl Relief {
    /// The ground that it covers in the world.
    pub fn rect(&self) -> Rect {
        Rect {
            min: self.origin,
            max: self.origin + self.lattice.size,
        }
    }

    /// The samples of `window`, or every n-th if it has more than `cells` cells a side.
    fn new(
        grid: &Terrain,
        window: Window,
        cells: u32,
        request: &Request,
        cancel: Cancel,
    ) -> Result<Self, Failure> {
        let stride = Stride::fitting(grid.stack.lattice(), window, cells);
        let thinned = stride.lattice();
        let step = stride.step;
        let shown = Window {
            start: window.start / step,
            end: (window.end - 1) / step + 1,
        };
        let swept = stride.full(shown);
        let sweep = Sweep::new(grid, step, request)?;
        let bands: Vec<Window> = swept.bands(grid.stack.band_rows()).collect();
        let bands = bands.into_par_iter().map(|band| sweep.band(band, cancel));
        let bands = bands.collect::<Result<Vec<SweptBand>, _>>()?;

        let heights = Heights::new(shown, joined(&bands, |band| &band.heights));
        let weights = || Heights::new(shown, joined(&bands, |band| &band.weights)).rebased();
        Ok(Self {
            origin: thinned.position(shown.start),
            lattice: thinned.cropped(shown),
            depths: depths(grid, &heights, thinned).rebased(),
            heights: heights.rebased(),
            splat_layers: sweep.splat_layers(&bands),
            overlay: sweep.overlay.is_some().then(weights),
            is_open: joined(&bands, |band| &band.is_open),
            tracks: cropped(&tracks(grid), thinned.rect(shown)),
        })
    }
}

/// All that is read off the ground of a window, at every `step`-th sample.
struct Sweep<'a> {
    grid: &'a Terrain,
    step: u32,
    palette: Option<&'a Palette>,
    overlay: Option<Overlay>,
}

/// What some rows add to a relief.
struct SweptBand {
    heights: Vec<f32>,
    is_open: Vec<bool>,
    weights: Vec<f32>,
    /// For each material.
    shares: Vec<Vec<u8>>,
}

impl<'a> Sweep<'a> {
    fn new(grid: &'a Terrain, step: u32, request: &Request) -> Result<Self, Failure> {
        let overlay = request.mask.as_ref().map(|name| Overlay::named(grid, name));
        Ok(Self {
            grid,
            step,
            palette: grid.palette.as_ref(),
            overlay: overlay.transpose()?,
        })
    }

    /// How many samples around a band are read. Its last cells reach one further.
    fn margin(&self) -> u32 {
        let of_palette = self.palette.map(Palette::margin);
        let margins = of_palette
            .into_iter()
            .chain(self.overlay.as_ref().map(Overlay::margin));
        margins.fold(self.grid.holes.margin(), u32::max) + 1
    }

    fn band(&self, band: Window, cancel: Cancel) -> Result<SweptBand, Cancelled> {
        let Terrain { stack, holes, .. } = self.grid;
        let samples = stack.lattice().samples;
        let ground = stack.heights(band.grown(self.margin(), samples), cancel)?;
        let openings = holes.voids(&ground, band.grown(1, samples), cancel)?;
        let is_open = |at| openings.as_ref().is_some_and(|cells| cells.is_open(at));
        let is_kept = |at: &UVec2| at % self.step == UVec2::ZERO;
        let kept: Vec<UVec2> = band.samples().filter(is_kept).collect();

        let mut shares = Vec::new();
        if let Some(palette) = &self.palette {
            for all in palette.shares(&ground, band) {
                let byte = |&at: &UVec2| (255.0 * all[band.index(at)] + 0.5) as u8;
                shares.push(kept.iter().map(byte).collect());
            }
        }
        let mut weights = Vec::new();
        if let Some(overlay) = &self.overlay {
            let all = overlay.weights(&ground, band);
            weights.extend(kept.iter().map(|&at| all.at(at)));
        }
        Ok(SweptBand {
            heights: kept.iter().map(|&at| ground.at(at)).collect(),
            is_open: kept.iter().map(|&at| is_open(at)).collect(),
            weights,
            shares,
        })
    }

    fn splat_layers(&self, bands: &[SweptBand]) -> Vec<SplatLayer> {
        let materials = self.grid.material_colors.iter().enumerate();
        let splat_layers = materials.map(|(number, color)| SplatLayer {
            color: color.map(to_linear).into(),
            shares: joined(bands, |band| &band.shares[number]),
        });
        splat_layers.collect()
    }
}

fn joined<T: Copy>(bands: &[SweptBand], part: impl Fn(&SweptBand) -> &[T]) -> Vec<T> {
    bands.iter().map(part).collect::<Vec<_>>().concat()
}

/// The metres of water over each sample.
fn depths(terrain: &Terrain, heights: &Heights, lattice: Lattice) -> Heights {
    let window = heights.window();
    let water = terrain.water_near(Rect::EVERYWHERE);
    let samples = water.samples(heights, window, lattice);
    Heights::from_fn(window, |at| {
        let sample = samples[window.index(at)];
        if sample.wetness > 0.0 {
            sample.surface.level - heights.at(at)
        } else {
            0.0
        }
    })
}
