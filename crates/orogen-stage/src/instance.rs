//! A thing that a stage stands on the terrain.

use std::sync::Arc;

use glam::{Quat, Vec2};
use serde::Serialize;

use crate::oriented_rect::OrientedRect;

/// One instance of a model, or one marker.
#[derive(Clone, Debug, Serialize)]
pub struct PropInstance {
    /// The key under which it is listed.
    pub name: Arc<str>,
    /// Its origin, seen from above.
    pub at: Vec2,
    /// Degrees about +Y.
    pub rotation: f32,
    /// The factor on its model's size.
    pub scale: f32,
    /// Which of its model's variations it is.
    pub variation: u8,
    /// The ground that it takes.
    pub footprint: OrientedRect,
    /// What gives it its height.
    pub anchor: Anchor,
    /// The name of the cave on whose floor it stands, if it is not on the ground.
    pub cave: Option<Arc<str>>,
    /// Whether it is left out where the ground under it is open.
    pub avoids_holes: bool,
}

/// What gives an instance its height.
#[derive(Clone, Copy, Debug, Serialize)]
pub enum Anchor {
    /// It stands on the ground or on a road, at each level of detail.
    Surface {
        /// The metres by which it is then raised.
        lift: f32,
        /// From 0 to 1, how far it leans with that surface.
        align: f32,
    },
    /// It is the same at each level of detail.
    Fixed {
        /// The height of its origin.
        height: f32,
        /// Its rotation and then its lean, if it leans.
        orientation: Option<Quat>,
    },
}
