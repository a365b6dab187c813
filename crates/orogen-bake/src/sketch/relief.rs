//! A rectangle of a grid, with all that lies on it.

use glam::{Quat, UVec2, Vec2, Vec3};
use orogen_core::{Heights, Lattice, Openings, Rect, Window};
use orogen_mask::KnownWeights;
use orogen_material::Palette;
use orogen_placement::{Placement, Scattering, fit_rules};
use orogen_texture::to_linear;
use orogen_work::{Cancel, Cancelled};
use rayon::prelude::*;

use super::request::Request;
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
    /// What its scatter rules place.
    pub instances: Vec<ScatterInstances>,
}

/// A material, and where it lies.
#[derive(Clone, Debug)]
pub struct SplatLayer {
    /// In linear light.
    pub color: Vec3,
    /// Its share of each sample, out of 255.
    pub shares: Vec<u8>,
}

/// All that one scatter rule places.
#[derive(Clone, Debug)]
pub struct ScatterInstances {
    /// The rule's name.
    pub name: String,
    /// Where each stands.
    pub placements: Vec<Pose>,
}

/// What a picture needs of a placement, of which it may have millions.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// In world coordinates.
    pub position: Vec3,
    /// Its turn and then its lean.
    pub rotation: Quat,
    /// Its size.
    pub scale: f32,
}

impl From<Placement> for Pose {
    fn from(placement: Placement) -> Self {
        let upright = || Quat::from_rotation_y(placement.rotation.to_radians());
        Self {
            position: placement.position.into(),
            rotation: placement.orientation.map_or_else(upright, Quat::from_array),
            scale: placement.scale,
        }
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
    pub(super) fn new(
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
        let sweep = Sweep::new(grid, swept, step, request)?;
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
            instances: sweep.instances(&bands),
        })
    }
}

/// All that is read off the ground of a window, at every `step`-th sample.
struct Sweep<'a> {
    grid: &'a Terrain,
    window: Window,
    step: u32,
    palette: Option<&'a Palette>,
    overlay: Option<Overlay>,
    rules: Vec<(&'a str, Scattering)>,
}

/// What some rows add to a relief.
struct SweptBand {
    heights: Vec<f32>,
    is_open: Vec<bool>,
    weights: Vec<f32>,
    /// For each material.
    shares: Vec<Vec<u8>>,
    /// For each rule.
    placements: Vec<Vec<Pose>>,
}

impl<'a> Sweep<'a> {
    fn new(
        grid: &'a Terrain,
        window: Window,
        step: u32,
        request: &Request,
    ) -> Result<Self, Failure> {
        let lattice = grid.stack.lattice();
        let scatter = &grid.recipe.scatter;
        let area = lattice.cropped(window).size.element_product();
        let rules = scatter.iter().zip(fit_rules(scatter, lattice, &grid.scene));
        let rules = rules
            .filter(|(rule, _)| rule.most_on(area) <= request.most_things as f32)
            .map(|(rule, fitted)| (rule.name.as_str(), fitted));
        let overlay = request.mask.as_ref().map(|name| Overlay::named(grid, name));
        Ok(Self {
            grid,
            window,
            step,
            palette: grid.palette.as_ref(),
            overlay: overlay.transpose()?,
            rules: rules.collect(),
        })
    }

    /// How many samples around a band are read. Its last cells reach one further.
    fn margin(&self) -> u32 {
        let of_rules = self.rules.iter().map(|(_, rule)| rule.margin());
        let margins = of_rules
            .chain(self.palette.map(Palette::margin))
            .chain(self.overlay.as_ref().map(Overlay::margin));
        margins.fold(self.grid.holes.margin(), u32::max) + 1
    }

    fn band(&self, band: Window, cancel: Cancel) -> Result<SweptBand, Cancelled> {
        let Terrain { stack, holes, .. } = self.grid;
        let samples = stack.lattice().samples;
        let ground = stack.heights(band.grown(self.margin(), samples), cancel)?;
        let openings = holes.openings(&ground, band.grown(1, samples), cancel)?;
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
            placements: self.place(band, &ground, openings.as_ref(), cancel)?,
        })
    }

    /// Each rule's placements, from a band's first row to that of the next band.
    fn place(
        &self,
        band: Window,
        ground: &Heights,
        openings: Option<&Openings>,
        cancel: Cancel,
    ) -> Result<Vec<Vec<Pose>>, Cancelled> {
        let end = (band.end + UVec2::Y).min(self.window.end);
        let window = Window { end, ..band };
        if window.size().y < 2 {
            return Ok(vec![Vec::new(); self.rules.len()]);
        }
        let spacing = self.grid.stack.lattice().spacing();
        let is_in_hole = |&Placement { position, .. }: &Placement| {
            let cell = (Vec2::new(position[0], position[2]) / spacing).as_uvec2();
            openings.is_some_and(|cells| cells.is_open(cell))
        };
        let known = KnownWeights::default();
        let mut all = Vec::new();
        for (_, rule) in &self.rules {
            let mut placements = rule.place(ground, window, &known, cancel)?;
            placements.retain(|placement| !is_in_hole(placement));
            all.push(placements.into_iter().map(Pose::from).collect());
        }
        Ok(all)
    }

    fn splat_layers(&self, bands: &[SweptBand]) -> Vec<SplatLayer> {
        let materials = self.grid.material_colors.iter().enumerate();
        let splat_layers = materials.map(|(number, color)| SplatLayer {
            color: color.map(to_linear).into(),
            shares: joined(bands, |band| &band.shares[number]),
        });
        splat_layers.collect()
    }

    fn instances(&self, bands: &[SweptBand]) -> Vec<ScatterInstances> {
        let rules = self.rules.iter().enumerate();
        let instances = rules.map(|(number, &(name, _))| ScatterInstances {
            name: name.into(),
            placements: joined(bands, |band| &band.placements[number]),
        });
        instances.collect()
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
