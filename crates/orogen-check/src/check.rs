//! What every kind of check can do.

use std::fmt::Debug;

use glam::{Vec2, Vec3};
use orogen_core::Rect;
use orogen_mask::{Holes, Waters};
use orogen_navmesh::{Agent, NoPath};
use orogen_stage::Stack;
use orogen_validate::{Place, Validator};
use orogen_work::{Cancel, Cancelled};

use crate::sweep::Ground;

/// Degrees and metres by which rounding may pass a limit.
pub(crate) const SLACK: f32 = 1e-3;

/// The parameters of one kind of check.
pub trait CheckKind: Sync {
    /// Reports the values that cannot be used. `ground` is the extent of a grid, and `None` for
    /// other kinds of terrain.
    fn validate(&self, validator: &mut Validator, at: &Place, ground: Option<Rect>);

    /// Reports the fields that it needs, or cannot have, unless the recipe has a navmesh.
    fn validate_navmesh(&self, _validator: &mut Validator, _at: &Place, _has_navmesh: bool) {}

    /// Whether it cannot be measured on a terrain that covers only `region` of its world.
    fn is_outside(&self, _region: Rect) -> bool {
        false
    }

    /// The recipe's name for it. It is not serialized, since it changes no verdict.
    fn name(&self) -> Option<&str> {
        None
    }

    /// What its verdict rests on, by which a diff knows where it can have changed.
    fn basis(&self) -> Basis;

    /// The worst breach, if the check fails.
    fn measure(&self, subject: &Subject, cancel: Cancel) -> Result<Option<Breach>, Cancelled>;
}

/// What a check's verdict rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// Each sample of the ground, and its neighbours.
    Samples,
    /// All the ground together, with its holes and its water.
    Paths,
    /// Each tile's files, and that tile's alone.
    TileFiles,
    /// All of the terrain's files together.
    AllFiles,
}

/// A built terrain.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// Its heights, if it is a grid.
    pub ground: Option<&'a Stack>,
    /// Where that ground is open.
    pub holes: Option<&'a Holes>,
    /// The height of its sea.
    pub sea_level: Option<f32>,
    /// Its sea, lakes and streams, if its recipe has `water`.
    pub waters: Option<&'a Waters>,
    /// Its navmesh, if its recipe asks for one.
    pub navmesh: Option<&'a dyn Navigable>,
    /// The (x, y) points of its surface, if it is a profile.
    pub polyline: Option<&'a [Vec2]>,
    /// The least and the greatest corner of the box around it.
    pub bounds: [Vec3; 2],
    /// Its tiles that have meshes.
    pub tiles: &'a [TileCost],
    /// The length of all its outputs together.
    pub bytes: u64,
}

impl<'a> Subject<'a> {
    pub(crate) fn carved_ground(&self) -> Option<Ground<'a>> {
        let holes = self.holes;
        self.ground.map(|stack| Ground { stack, holes })
    }
}

/// A terrain's navmesh.
pub trait Navigable: Debug + Sync {
    /// The agent that it is for.
    fn agent(&self) -> Agent;

    /// Why no way joins two points, if none does. `agent` may have a lower `max_slope` or `wade`
    /// than the navmesh's own.
    fn search(
        &self,
        ends: [Vec3; 2],
        agent: &Agent,
        cancel: Cancel,
    ) -> Result<Option<NoPath>, Cancelled>;
}

/// What a tile's meshes cost.
#[derive(Clone, Debug, PartialEq)]
pub struct TileCost {
    /// The file of its first mesh.
    pub file: String,
    /// The least and the greatest corner of the box around it.
    pub bounds: [Vec3; 2],
    /// The most triangles that are in use together: those that are drawn at one level of detail, or
    /// those of its colliders.
    pub triangles: u64,
    /// The bytes of all its meshes.
    pub bytes: u64,
}

/// How a terrain fails a check.
#[derive(Clone, Debug, PartialEq)]
pub struct Breach {
    /// What was measured, and the limit.
    pub message: String,
    /// The worst place.
    pub at: Vec3,
}

/// A place as a message gives it: (x, z), like the points of a recipe.
pub(crate) fn coordinates(at: Vec3) -> String {
    format!("({:.1}, {:.1})", at.x, at.z)
}
