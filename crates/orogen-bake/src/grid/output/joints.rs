//! Holds every mesh of the ground to the joints of rows.
//!
//! Joined pieces have one height for all levels of detail. The cells under them are locked, but a
//! level may still cut such a cell along its other diagonal.

use glam::{DVec3, Vec2};
use orogen_core::{Heights, Lattice, Rect};
use orogen_mesh::Limit;
use orogen_stage::{Anchor, PropInstance, Stack};
use orogen_work::Bulk;
use serde::Serialize;

/// The metres from the full surface at which a joint's floor and ceiling lie.
const TOLERANCE: f64 = 0.04;
/// The cells that they reach to each side.
const HALF_LENGTH: f32 = 0.01;

/// The joints on some ground, seen from above.
#[derive(Serialize)]
pub(super) struct Joints(Bulk<Vec2>);

impl Joints {
    pub(super) fn within(ground: &Stack, rect: Rect) -> Self {
        let instances = ground
            .fits_near(rect)
            .flat_map(|it| &it.structure.instances);
        let ends = instances.filter_map(ends).flatten();
        Self(ends.filter(|&end| rect.contains(end)).collect())
    }

    /// `heights` must reach a cell beyond them, where the grid does.
    pub(super) fn limits(&self, heights: &Heights, lattice: Lattice) -> Vec<Limit> {
        let spacing = lattice.spacing();
        let on_surface = |at: Vec2| {
            let height = heights.on_surface(at / spacing);
            DVec3::new(at.x.into(), height.into(), at.y.into())
        };
        let around = |&joint: &Vec2| {
            let line = [-HALF_LENGTH, HALF_LENGTH].map(|side| on_surface(joint + side * spacing));
            let raised = |metres: f64| line.map(|end| end + metres * DVec3::Y);
            [
                Limit::Floor(raised(-TOLERANCE)),
                Limit::Ceiling(raised(TOLERANCE)),
            ]
        };
        self.0.iter().flat_map(around).collect()
    }
}

/// The ends of an instance that is fixed to the slope of the full surface.
fn ends(instance: &PropInstance) -> Option<[Vec2; 2]> {
    let Anchor::Fixed { orientation, .. } = instance.anchor else {
        return None;
    };
    orientation.map(|_| [Vec2::NEG_X, Vec2::X].map(|end| instance.footprint.point(end)))
}
