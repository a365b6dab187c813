//! The kinds of solid, as a recipe has them.

use std::ops::RangeInclusive;

use glam::Vec3;
use orogen_core::{Lattice, Window};
use orogen_mask::{Context, Mask};
use orogen_schema::Describe;
use orogen_validate::{Place, Problem, Validator};
use serde::{Deserialize, Serialize};

use crate::arch::Arch;
use crate::cave::Cave;
use crate::crags::Crags;
use crate::mesh::MeshSolid;
use crate::voxels::Voxels;

/// The least and the most metres between the samples of a grid that has solids.
const SPACINGS: RangeInclusive<f32> = 0.1..=64.0;
/// The most voxels in one cave or arch.
const MOST_VOXELS: f32 = 5e7;
/// The most voxels along a side of a tile that may have crags.
const CRAG_TILE_VOXELS: u32 = 4096;

/// Adds rock to the finished ground, or removes some.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
pub enum Solid {
    /// A passage along points in space.
    Cave(Cave),
    /// A natural span between two feet.
    Arch(Arch),
    /// Ledges, joints and overhangs on steep ground.
    Crags(Crags),
    /// A `Mesh` recipe or a mesh file, joined to the ground or cut out of it.
    Mesh(MeshSolid),
}

/// What a solid's own faces are made of.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lining<'a> {
    /// The name of the material of its walls, unless that is the one of a cliff there.
    pub material: Option<&'a str>,
    /// That of its floors, unless it is the same.
    pub floor: Option<&'a str>,
    /// A place in or on it.
    pub at: Vec3,
}

impl Solid {
    /// Reports the values that cannot be used, apart from the mask's and the materials' names.
    pub fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        match self {
            Self::Cave(cave) => cave.validate(validator, at, context),
            Self::Arch(arch) => arch.validate(validator, at, context),
            Self::Crags(_) => {}
            Self::Mesh(mesh) => mesh.validate(validator, at, context),
        }
    }

    /// Refuses one that would take too many voxels on a grid whose largest tile is this.
    pub fn check_size(&self, at: &Place, lattice: Lattice, tile: Window) -> Result<(), Problem> {
        let spacing = lattice.spacing();
        if !SPACINGS.contains(&spacing.min_element()) || !SPACINGS.contains(&spacing.max_element())
        {
            let (least, most) = SPACINGS.into_inner();
            return Err(at.error(
                format!("the grid's cells are {} by {} m", spacing.x, spacing.y),
                format!("choose `levels` so that they are from {least} to {most} m for solids"),
            ));
        }
        let voxels = Voxels::new(lattice);
        let volume = match self {
            Self::Cave(cave) => cave.volume(),
            Self::Arch(arch) => arch.volume(),
            Self::Crags(_) => return check_tile(at, voxels, tile),
            // Its size is known only with its file.
            Self::Mesh(_) => 0.0,
        };
        let most = MOST_VOXELS * voxels.volume();
        if volume <= most {
            return Ok(());
        }
        Err(at.error(
            format!(
                "this solid takes about {volume:.0} m³, and the limit on this grid is {most:.0}"
            ),
            "make it smaller, or split it into several",
        ))
    }

    /// Where it applies.
    pub fn mask(&self) -> Option<&Mask> {
        match self {
            Self::Crags(crags) => crags.mask.as_ref(),
            Self::Cave(_) | Self::Arch(_) | Self::Mesh(_) => None,
        }
    }

    /// The materials that it names, each with its field.
    pub fn material_names(&self) -> Vec<(&'static str, &str)> {
        let (material, floor) = self.materials();
        let fields = [("material", material), ("floor", floor)].into_iter();
        fields
            .filter_map(|(field, name)| Some((field, name?)))
            .collect()
    }

    /// Those of its walls and its floors.
    pub(crate) fn materials(&self) -> (Option<&str>, Option<&str>) {
        match self {
            Self::Cave(cave) => (cave.material.as_deref(), cave.floor.as_deref()),
            Self::Arch(arch) => (arch.material.as_deref(), None),
            Self::Crags(_) => (None, None),
            Self::Mesh(mesh) => (mesh.material.as_deref(), mesh.floor.as_deref()),
        }
    }
}

fn check_tile(at: &Place, voxels: Voxels, tile: Window) -> Result<(), Problem> {
    let most = CRAG_TILE_VOXELS / voxels.per_cell;
    if tile.cells().size().max_element() <= most {
        return Ok(());
    }
    Err(at.error(
        "these are too many crags to make in one piece",
        format!("give `output` a `tile` of at most {most}"),
    ))
}
