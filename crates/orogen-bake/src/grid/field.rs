//! A grid's heights as a pure function of position.

use glam::Vec3;
use orogen_core::grid::{Run, Scheme, subdivide, support};
use orogen_core::{Heights, Images, Lattice, Window};
use orogen_displace::Displacement;
use orogen_recipe::{Grid, Place, Problem, Recipe, limits};

use super::control;
use crate::Inputs;
use crate::description::Bounds;
use crate::fingerprint::Fingerprint;

/// The heights of a `Grid` recipe, any window of which can be computed alone.
#[derive(Debug)]
pub struct Field {
    control: Heights,
    control_lattice: Lattice,
    levels: u32,
    scheme: Scheme,
    displacement: Option<Displacement>,
    /// Covers what reaches every window.
    everywhere: Fingerprint,
    pub(super) warning: Option<Problem>,
}

impl Field {
    /// The rows to hold at a time of a grid that may not fit in memory.
    pub const BAND_ROWS: u32 = 192;

    /// The heights of a recipe, which must be a `Grid`.
    pub fn of(recipe: &Recipe, inputs: &Inputs) -> Result<Self, Problem> {
        match recipe {
            Recipe::Grid(grid) => Self::new(grid, inputs, &inputs.images(recipe)?),
            _ => {
                Err(Place::root()
                    .error("this terrain is not a height field", "choose a `Grid` recipe"))
            }
        }
    }

    pub(crate) fn new(recipe: &Grid, inputs: &Inputs, images: &Images) -> Result<Self, Problem> {
        let (control, warning) = control::heights(recipe, inputs, images)?;
        let samples = control.window().size();
        let levels = limits::grid_levels(recipe, samples.into())?;
        let rules =
            (recipe.seed, recipe.size, samples.to_array(), levels, recipe.scheme, &recipe.displace);
        Ok(Self {
            control,
            warning,
            control_lattice: Lattice { size: recipe.size.into(), samples },
            levels,
            scheme: recipe.scheme,
            displacement: recipe
                .displace
                .as_ref()
                .map(|displace| Displacement::new(displace, recipe.seed, images)),
            everywhere: images
                .values()
                .fold(Fingerprint::generator().with(&rules), Fingerprint::with_heights),
        })
    }

    /// Where the samples lie.
    pub fn lattice(&self) -> Lattice {
        self.control_lattice.refined(self.levels)
    }

    /// The heights of a window of the lattice, equal to that part of the whole bit for bit.
    pub fn heights(&self, window: Window) -> Heights {
        let displace = |run: Run, heights: &mut [f32]| {
            if let Some(displacement) = &self.displacement {
                displacement.displace_run(self.control_lattice, run, heights);
            }
        };
        subdivide(&self.control, 0..self.levels, self.scheme, window, &displace)
    }

    /// Covers all that can reach the heights of `window`.
    pub(crate) fn fingerprint(&self, window: Window) -> Fingerprint {
        let reach = support(self.control_lattice.samples, self.levels, window);
        let place = [window.start.to_array(), window.end.to_array()];
        self.everywhere.clone().with(&place).with_heights(&self.control.crop(reach))
    }

    /// The box around a window whose heights span `range`.
    pub(crate) fn bounds(&self, window: Window, (low, high): (f32, f32)) -> Bounds {
        let [min, max] =
            [window.start, window.end - 1].map(|corner| self.lattice().position(corner));
        Bounds::new((Vec3::new(min.x, low, min.y), Vec3::new(max.x, high, max.y)))
    }
}
