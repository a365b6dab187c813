//! What a recipe can say. Each algorithm owns its parameters, and these types compose them.

mod grid;
mod mesh;
mod profile;
mod region;
mod stacking;

use orogen_check::Check;
use orogen_schema::Describe;
use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

pub use grid::{Axis, Control, Grid};
pub use mesh::{Base, Mesh, Stop};
pub use profile::Profile;
pub use region::Region;

/// One terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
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

    /// The same recipe with the defaults that follow from its other fields.
    pub(crate) fn with_defaults(mut self) -> Self {
        // The shading of a surface fades to the baked colour.
        if let Self::Grid(grid) = &mut self
            && grid.materials.iter().any(|it| it.surface.is_some())
        {
            grid.output.prefer_baked();
        }
        self
    }

    /// The same recipe with another seed.
    pub fn with_seed(mut self, seed: u64) -> Self {
        match &mut self {
            Self::Grid(grid) => grid.seed = seed,
            Self::Mesh(mesh) => mesh.seed = seed,
            Self::Profile(profile) => profile.seed = seed,
        }
        self
    }
}

/// The RON that recipes are written in: without `Some`, and with one pair of brackets to a choice.
pub(crate) fn dialect() -> ron::Options {
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    ron::Options::default().with_default_extension(extensions)
}
