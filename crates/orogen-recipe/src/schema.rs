//! What a recipe can say. Each algorithm owns its parameters, and these types compose them.

use orogen_core::{grid, mesh};
use orogen_displace::mask::Mask;
use orogen_displace::{Curve, Displace, Growth, Hills, Ifs, Noise};
use orogen_import::heights::HeightFile;
use orogen_import::mesh::MeshFile;
use orogen_mesh::profile::Strip;

use orogen_sculpt::erosion::Erosion;
use orogen_sculpt::layer::Layer;
use orogen_sculpt::material::Material;
use orogen_sculpt::scatter::Scatter;
use serde::{Deserialize, Serialize};

use crate::{Check, Output, Place};

/// The newest version of the recipe format.
pub const VERSION: u32 = 1;

fn first_version() -> u32 {
    1
}

/// One terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Recipe {
    /// A height field.
    Grid(Box<Grid>),
    /// A subdivided triangle mesh.
    Mesh(Box<Mesh>),
    /// Ground for a 2D game.
    Profile(Box<Profile>),
}

impl Recipe {
    /// What the level needs.
    pub fn checks(&self) -> &[Check] {
        match self {
            Self::Grid(grid) => &grid.checks,
            Self::Mesh(mesh) => &mesh.checks,
            Self::Profile(profile) => &profile.checks,
        }
    }

    /// The same recipe with another seed.
    pub fn with_seed(mut self, seed: u64) -> Self {
        *match &mut self {
            Self::Grid(grid) => &mut grid.seed,
            Self::Mesh(mesh) => &mut mesh.seed,
            Self::Profile(profile) => &mut profile.seed,
        } = seed;
        self
    }
}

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
                self.displace.as_ref().and_then(|displace| displace.mask.as_ref()),
            ),
            (
                root.field("erosion").field("hardness"),
                self.erosion.as_ref().and_then(|erosion| erosion.hardness.as_ref()),
            ),
        ];
        let lists: [(_, Vec<_>); 3] = [
            ("layers", self.layers.iter().map(Layer::mask).collect()),
            ("materials", self.materials.iter().map(|material| material.mask.as_ref()).collect()),
            ("scatter", self.scatter.iter().map(|rule| rule.mask.as_ref()).collect()),
        ];
        let late = lists.into_iter().flat_map(|(list, masks)| {
            (0..).zip(masks).map(move |(index, mask)| {
                (false, Place::root().field(list).item(index).field("mask"), mask)
            })
        });
        let all = early.into_iter().map(|(place, mask)| (true, place, mask)).chain(late);
        all.filter_map(|(is_early, place, mask)| Some((is_early, place, mask?))).collect()
    }

    /// The points of a generated control grid: by default 129 along the longer side, about evenly spaced.
    pub fn generated_points(&self) -> (u32, u32) {
        let points =
            |side: f32| (128.0 * side / self.size.0.max(self.size.1)).round().max(1.0) as u32 + 1;
        self.points.unwrap_or((points(self.size.0), points(self.size.1)))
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

/// A triangle mesh, refined from a modelled one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mesh {
    /// The recipe format's version.
    #[serde(default = "first_version")]
    pub version: u32,
    /// Chooses every random value.
    #[serde(default)]
    pub seed: u64,
    /// The coarse shape.
    pub base: Base,
    /// When to stop subdividing.
    #[serde(default)]
    pub stop: Stop,
    /// How new vertices are placed.
    #[serde(default)]
    pub scheme: mesh::Scheme,
    /// The roughness. Without it the surface is smooth.
    pub displace: Option<Displace>,
    /// Whether the border stays where the base mesh has it.
    #[serde(default)]
    pub pin_border: bool,
    /// What the level needs.
    #[serde(default)]
    pub checks: Vec<Check>,
    /// What to write.
    #[serde(default)]
    pub output: Output,
}

/// Where a base mesh comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Base {
    /// Written in the recipe.
    Inline {
        /// Positions in metres.
        vertices: Vec<(f32, f32, f32)>,
        /// Vertex numbers from 0, counter-clockwise from outside.
        triangles: Vec<(u32, u32, u32)>,
        /// Texture coordinates: none, or one pair for each vertex.
        #[serde(default)]
        uvs: Vec<(f32, f32)>,
    },
    /// A mesh file.
    File(MeshFile),
}

/// When the subdivision of a mesh stops.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    /// After so many levels. The default is 3.
    Levels(u32),
    /// Once no edge is longer than so many metres.
    EdgeLength(f32),
}

impl Default for Stop {
    fn default() -> Self {
        Self::Levels(3)
    }
}

/// The ground of a side-scrolling game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    /// The recipe format's version.
    #[serde(default = "first_version")]
    pub version: u32,
    /// Chooses every random value.
    #[serde(default)]
    pub seed: u64,
    /// The surface.
    pub curve: Curve,
    /// The equal steps in x that it is sampled at. See [`Self::segments`] for the default.
    pub segments: Option<u32>,
    /// The y that the ground is filled down to. The default is a little below its lowest point.
    pub floor: Option<f32>,
    /// The metres that it is extruded towards -Z.
    #[serde(default)]
    pub depth: f32,
    /// A band along the surface.
    pub strip: Option<Strip>,
    /// The segments in each of the pieces that a long level is cut into.
    pub chunk: Option<u32>,
    /// What the level needs.
    #[serde(default)]
    pub checks: Vec<Check>,
    /// What to write.
    #[serde(default)]
    pub output: Output,
}

impl Profile {
    /// The number of segments: by default those that subdivision gives, or else 256.
    pub fn segments(&self) -> u32 {
        self.segments.unwrap_or(match &self.curve {
            Curve::FourPoint { heights, levels, .. } => (heights.len() as u32 - 1) << levels,
            _ => 256,
        })
    }
}
