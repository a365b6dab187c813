//! A grid's heights as a pure function of position, and the fingerprint of any part of it.

use std::collections::BTreeMap;

use glam::Vec3;
use orogen_core::{Heights, Images, Lattice, Rect, Window};
use orogen_displace::mask::{Mask, Scene};
use orogen_displace::{Offset, Waveform};
use orogen_recipe::{Grid, Place, Problem, Recipe, limits};
use orogen_sculpt::layer::{Layer, Placed, Stack};

use super::base::Base;
use super::control;
use crate::description::Bounds;
use crate::fingerprint::Fingerprint;
use crate::{Failure, Host, Inputs};

/// The most control points that a manifest lists.
const MOST_LISTED: usize = 33 * 33;

/// The heights of a `Grid` recipe, any window of which can be computed alone.
#[derive(Debug)]
pub struct Field {
    base: Base,
    pub(super) stack: Stack,
    pub(super) scene: Scene,
    /// The hash of each input file.
    hashes: BTreeMap<String, String>,
    /// The control points, unless there are too many to show.
    pub(super) control_points: Vec<[f32; 3]>,
    pub(super) warning: Option<Problem>,
}

impl Field {
    /// The rows to hold at a time of a grid that may not fit in memory.
    pub const BAND_ROWS: u32 = 192;

    /// The heights of a recipe, which must be a `Grid`.
    pub fn of(recipe: &Recipe, inputs: &Inputs, host: &dyn Host) -> Result<Self, Failure> {
        match recipe {
            Recipe::Grid(grid) => Self::new(grid, inputs, inputs.images(recipe)?, host),
            _ => Err(Place::root()
                .error(
                    "this terrain is not a height field",
                    "choose a `Grid` recipe",
                )
                .into()),
        }
    }

    pub(crate) fn new(
        recipe: &Grid,
        inputs: &Inputs,
        images: Images,
        host: &dyn Host,
    ) -> Result<Self, Failure> {
        let mut scene = control::scene(recipe, images);
        let (control, warning) = control::heights(recipe, inputs, &scene)?;
        let lattice = Lattice {
            size: scene.size,
            samples: control.window().size(),
        };
        let levels = limits::grid_levels(recipe, lattice.samples.into())?;
        let listed = control
            .window()
            .samples()
            .take(if control.window().area() > MOST_LISTED {
                0
            } else {
                MOST_LISTED
            });
        let control_points = listed
            .map(|at| [lattice.x(at.x), control.at(at), lattice.z(at.y)])
            .collect();

        let hashes = inputs.hashes().clone();
        let waveform = recipe
            .displace
            .iter()
            .filter_map(|displace| match &displace.offset {
                Offset::Procedural(Waveform::Image { path, .. }) => Some(&hashes[path]),
                _ => None,
            });
        let early = recipe
            .masks()
            .into_iter()
            .filter(|&(is_early, ..)| is_early);
        let rules = early.fold(
            Fingerprint::generator().with(&waveform.collect::<Vec<_>>()),
            |rules, (.., mask)| with_mask(rules, Some(mask), Rect::EVERYWHERE, &scene, &hashes),
        );
        let mut base = Base::new(recipe, control, levels, &scene, rules);
        if let Some(erosion) = &recipe.erosion {
            scene.erosion = base.erode(erosion, &scene, host)?;
        }
        let stack = Stack::new(&recipe.layers, base.lattice(), &scene, &|window| {
            base.heights(window, &scene)
        });
        Ok(Self {
            base,
            stack,
            scene,
            hashes,
            control_points,
            warning,
        })
    }

    /// Where the samples lie.
    pub fn lattice(&self) -> Lattice {
        self.base.lattice()
    }

    /// The heights of a window of the lattice, equal to that part of the whole bit for bit.
    pub fn heights(&self, window: Window) -> Heights {
        self.stack.heights(window, &self.scene, &|window| {
            self.base.heights(window, &self.scene)
        })
    }

    /// See [`Stack::departure`].
    pub(super) fn departure(&self, placed: &Placed) -> Option<(Vec3, f32)> {
        self.stack.departure(placed, &self.scene, &|window| {
            self.base.heights(window, &self.scene)
        })
    }

    /// Covers all that can reach the heights of `window`.
    pub(crate) fn fingerprint(&self, window: Window) -> Fingerprint {
        let (layers, needed) = self.stack.reaching(window, &self.scene);
        let below = self
            .base
            .fingerprint(needed)
            .with(&[window.start.to_array(), window.end.to_array()]);
        layers
            .into_iter()
            .fold(below, |fingerprint, (placed, window)| {
                self.with_layer(fingerprint, placed, window)
            })
    }

    /// The window whose heights are read to weigh `masks` on `window`, at least `least` samples wider.
    pub(super) fn surroundings<'a>(
        &self,
        window: Window,
        least: u32,
        masks: impl Iterator<Item = Option<&'a Mask>>,
    ) -> Window {
        let margin = masks
            .flatten()
            .map(|mask| mask.margin(self.lattice().spacing()))
            .fold(least, u32::max);
        window.grown(margin, self.lattice().samples)
    }

    /// Adds a mask, and what it reads on `window` apart from the heights.
    pub(super) fn with_mask(
        &self,
        fingerprint: Fingerprint,
        mask: Option<&Mask>,
        window: Window,
    ) -> Fingerprint {
        with_mask(
            fingerprint,
            mask,
            self.lattice().rect(window),
            &self.scene,
            &self.hashes,
        )
    }

    /// Of a road or a river, only the near part counts.
    fn with_layer(&self, fingerprint: Fingerprint, placed: &Placed, window: Window) -> Fingerprint {
        let fingerprint = self.with_mask(fingerprint, placed.layer.mask(), window);
        let segment = |index: usize| {
            (
                placed
                    .course
                    .as_ref()
                    .map(|course| course.segment(index).map(<[f32; 2]>::from)),
                &placed.levels[index..=index + 1],
            )
        };
        let near: Vec<_> = placed
            .segments(self.lattice().rect(window))
            .map(segment)
            .collect();
        match &placed.layer {
            Layer::Road { width, blend, .. } => fingerprint.with(&(width, blend, near)),
            Layer::River {
                width,
                blend,
                depth,
                ..
            } => fingerprint.with(&(width, blend, depth, near)),
            Layer::Stamp { path, .. } => fingerprint.with(&(&placed.layer, &self.hashes[path])),
            layer => fingerprint.with(&(layer, &placed.levels)),
        }
    }

    /// The box around a window whose heights span `range`.
    pub(crate) fn bounds(&self, window: Window, (low, high): (f32, f32)) -> Bounds {
        let Rect { min, max } = self.lattice().rect(window);
        Bounds::new((Vec3::new(min.x, low, min.y), Vec3::new(max.x, high, max.y)))
    }
}

fn with_mask(
    fingerprint: Fingerprint,
    mask: Option<&Mask>,
    rect: Rect,
    scene: &Scene,
    hashes: &BTreeMap<String, String>,
) -> Fingerprint {
    let Some(mask) = mask.filter(|mask| mask.reaches(rect, scene)) else {
        return fingerprint.with(&mask.is_some());
    };
    mask.leaves()
        .into_iter()
        .fold(fingerprint.with(mask), |fingerprint, leaf| match leaf {
            Mask::Image { path } => fingerprint.with(&hashes[path]),
            _ => fingerprint.with(
                &leaf
                    .segments(rect, scene)
                    .map(|(ends, half_width)| (ends.map(<[f32; 2]>::from), half_width))
                    .collect::<Vec<_>>(),
            ),
        })
}
