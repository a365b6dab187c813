//! The `Grid` recipe.

use orogen_core::grid;
use orogen_displace::mask::Mask;
use orogen_displace::{Curve, Displace, Growth, Hills, Ifs, Noise};
use orogen_import::heights::HeightFile;
use orogen_sculpt::erosion::Erosion;
use orogen_sculpt::layer::Layer;
use orogen_sculpt::material::Material;
use orogen_sculpt::scatter::Scatter;
use serde::{Deserialize, Serialize};

use crate::version::first_version;
use crate::{Check, Output, Place};

/// A height field, refined from a control grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grid {
    /// The recipe format's version.
    #[serde(default = "first_version")]
    pub version: u32,
    /// Chooses every random value.
    #[serde(default)]
    pub seed: u64,
    /// The extent along X and Z, in metres.
    pub size: (f32, f32),
    /// The coarse shape.
    pub control: Control,
    /// The columns and rows of a control grid that is generated. See [`Self::generated_points`].
    pub points: Option<(u32, u32)>,
    /// The number of subdivisions. See [`crate::limits::grid_levels`] for the default.
    pub levels: Option<u32>,
    /// How new points are placed.
    #[serde(default)]
    pub scheme: grid::Scheme,
    /// The roughness. Without it the surface is smooth.
    pub displace: Option<Displace>,
    /// The work of water.
    pub erosion: Option<Erosion>,
    /// Changes to the subdivided ground, in order.
    #[serde(default)]
    pub layers: Vec<Layer>,
    /// What the ground is made of.
    #[serde(default)]
    pub materials: Vec<Material>,
    /// What stands on it.
    #[serde(default)]
    pub scatter: Vec<Scatter>,
    /// What the level needs.
    #[serde(default)]
    pub checks: Vec<Check>,
    /// What to write.
    #[serde(default)]
    pub output: Output,
}

impl Grid {
    /// Every mask, with its place. The first value tells whether it is read before erosion is done.
    pub fn masks(&self) -> Vec<(bool, Place, &Mask)> {
        let root = Place::root();
        let control = match &self.control {
            Control::Hills(Hills { mask, .. }) | Control::Noise(Noise { mask, .. }) => {
                mask.as_ref()
            }
            _ => None,
        };
        let early = [
            (root.field("control").field("mask"), control),
            (
                root.field("displace").field("mask"),
                self.displace
                    .as_ref()
                    .and_then(|displace| displace.mask.as_ref()),
            ),
            (
                root.field("erosion").field("hardness"),
                self.erosion
                    .as_ref()
                    .and_then(|erosion| erosion.hardness.as_ref()),
            ),
        ];
        let lists: [(_, Vec<_>); 3] = [
            ("layers", self.layers.iter().map(Layer::mask).collect()),
            (
                "materials",
                self.materials
                    .iter()
                    .map(|material| material.mask.as_ref())
                    .collect(),
            ),
            (
                "scatter",
                self.scatter.iter().map(|rule| rule.mask.as_ref()).collect(),
            ),
        ];
        let late = lists.into_iter().flat_map(|(list, masks)| {
            (0..).zip(masks).map(move |(index, mask)| {
                (
                    false,
                    Place::root().field(list).item(index).field("mask"),
                    mask,
                )
            })
        });
        let all = early
            .into_iter()
            .map(|(place, mask)| (true, place, mask))
            .chain(late);
        all.filter_map(|(is_early, place, mask)| Some((is_early, place, mask?)))
            .collect()
    }

    /// The points of a generated control grid: by default 129 along the longer side, about evenly spaced.
    pub fn generated_points(&self) -> (u32, u32) {
        let points = |side: f32| {
            (128.0 * side / self.size.0.max(self.size.1))
                .round()
                .max(1.0) as u32
                + 1
        };
        self.points
            .unwrap_or((points(self.size.0), points(self.size.1)))
    }
}

/// Where a control grid comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Control {
    /// Rows of metres, from north to south.
    Heights(Vec<Vec<f32>>),
    /// Evenly spread random heights.
    Random {
        /// The columns and rows.
        points: (u32, u32),
        /// The lowest and the highest height.
        range: (f32, f32),
    },
    /// A height file.
    File(HeightFile),
    /// Scattered hills.
    Hills(Hills),
    /// Fractal noise.
    Noise(Noise),
    /// A curve, stretched over one side of the terrain and swept across it.
    Profile {
        /// The cross-section.
        curve: Curve,
        /// The axis that the curve's x runs along.
        #[serde(default)]
        along: Axis,
    },
    /// The density of an iterated function system.
    Ifs(Ifs),
    /// Branching ridges.
    Growth(Growth),
}

/// An axis on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Axis {
    /// West to east.
    #[default]
    X,
    /// North to south.
    Z,
}
