//! What a picture needs of a terrain.

use glam::Vec2;
use orogen_core::Rect;
use orogen_recipe::{Place, Problem};

/// What to sketch.
#[derive(Clone, Debug)]
pub struct Request {
    /// About the cells a side that its pixels can show.
    pub cells: u32,
    /// The most cells a side of a grid that a perspective view shows with all its levels.
    pub most_cells: u32,
    /// The kind of picture.
    pub view: View,
    /// The ground that matters most.
    pub focus: Focus,
    /// The name of a mask to weigh, or else of a material.
    pub mask: Option<String>,
    /// Scatter is left out if a rule could place more than this.
    pub most_placements: u32,
}

/// How a grid or a mesh is shown. A profile is always plotted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    /// Lit, with shadows.
    Perspective,
    /// From straight above: for a grid, shaded relief with contours.
    Map,
}

/// The ground that a picture is of. Places are X and Z in the world, and lengths are metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Focus {
    /// All that is built.
    Whole,
    /// What lies within a `radius` of a `center`.
    Around { center: Vec2, radius: f32 },
    /// What an eye sees from a `height` above the ground `at` one place, looking `toward` another.
    Eye { at: Vec2, height: f32, toward: Vec2 },
}

impl Request {
    /// A map of all that is built.
    pub fn map(cells: u32) -> Self {
        Self {
            cells,
            most_cells: cells,
            view: View::Map,
            focus: Focus::Whole,
            mask: None,
            most_placements: 0,
        }
    }

    /// About the least metres that a pixel spans on `rect`, which is part of the `built` ground.
    pub(super) fn pixel_size(&self, rect: Rect, built: Rect) -> f32 {
        let distance = |at: Vec2| at.distance(at.clamp(rect.min, rect.max));
        let across = match self.focus {
            Focus::Whole => (built.max - built.min).max_element(),
            // The camera stands about two radii from the centre.
            Focus::Around { center, radius } => radius.max(distance(center) - 2.0 * radius),
            Focus::Eye { at, .. } => distance(at),
        };
        across / self.cells as f32
    }

    /// Refuses what only a grid can show, for another `kind` of recipe.
    pub(super) fn check_without_grid(&self, kind: &str) -> Result<(), Problem> {
        let flag = match self.focus {
            Focus::Around { .. } => "--around",
            Focus::Eye { .. } => "--eye",
            Focus::Whole if self.mask.is_some() => "--mask",
            Focus::Whole => return Ok(()),
        };
        let message = format!("`{flag}` needs a `Grid`, and this is a `{kind}`");
        Err(Place::root().error(message, format!("leave `{flag}` out")))
    }
}

impl Focus {
    /// Refuses a place that is not on the `built` ground. An eye may look anywhere.
    pub(super) fn check(self, built: Rect, size_field: &'static str) -> Result<(), Problem> {
        let (flag, at) = match self {
            Self::Whole => return Ok(()),
            Self::Around { center, .. } => ("--around", center),
            Self::Eye { at, .. } => ("--eye", at),
        };
        if built.contains(at) {
            return Ok(());
        }
        let Rect { min, max } = built;
        Err(Place::root().field(size_field).error(
            format!(
                "`{flag}` names ({}, {}), which is off the terrain",
                at.x, at.y
            ),
            format!(
                "choose an X from {} to {}, and a Z from {} to {}",
                min.x, max.x, min.y, max.y
            ),
        ))
    }
}

/// The square that reaches `radius` from its `center`.
pub(super) fn square(center: Vec2, radius: f32) -> Rect {
    Rect {
        min: center - radius,
        max: center + radius,
    }
}
