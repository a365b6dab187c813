//! What solids are fitted to.

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_stage::{Stack, Transect};
use orogen_work::{Cancelled, Evaluation};

/// The most corners of a mesh at which the sea is sought.
const PROBES: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub(crate) ground: &'a Stack,
    pub(crate) evaluation: &'a Evaluation<'a>,
}

impl Site<'_> {
    pub(crate) fn heights(self, points: &[Vec2]) -> Result<Vec<f32>, Cancelled> {
        Transect::new(self.ground, points).cached_heights(self.evaluation)
    }

    /// Whether a mesh reaches over or under the sea.
    pub(crate) fn meets_sea(
        self,
        mesh: &[[Vec3; 3]],
        sea_level: Option<f32>,
    ) -> Result<bool, Cancelled> {
        let Some(sea) = sea_level else {
            return Ok(false);
        };
        let corners = mesh.as_flattened();
        let probes = corners.iter().step_by(corners.len().div_ceil(PROBES));
        let grounds = self.heights(&Vec::from_iter(probes.map(|at| at.xz())))?;
        Ok(grounds.into_iter().any(|ground| ground < sea))
    }
}
