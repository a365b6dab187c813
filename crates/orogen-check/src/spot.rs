//! A point on the ground's surface, between its samples.

use glam::{DVec2, UVec2, Vec3};
use orogen_core::{Heights, Lattice};

/// A point, and the triangle that it lies on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SurfacePoint {
    /// In cells.
    pub(crate) point: DVec2,
    pub(crate) cell: UVec2,
}

impl SurfacePoint {
    pub(crate) fn new(point: DVec2, lattice: Lattice) -> Self {
        Self {
            point,
            cell: point.as_uvec2().min(lattice.cells() - 1),
        }
    }

    /// The corners of its triangle: the right angle, then its neighbours along X and along Z.
    pub(crate) fn corners(self) -> [UVec2; 3] {
        let cell = self.cell;
        if (self.point - cell.as_dvec2()).element_sum() <= 1.0 {
            [cell, cell + UVec2::X, cell + UVec2::Y]
        } else {
            [cell + 1, cell + UVec2::Y, cell + UVec2::X]
        }
    }

    /// Where it lies in the world. `heights` hold its cell.
    pub(crate) fn position(self, heights: &Heights, lattice: Lattice) -> Vec3 {
        let [right_angle, ..] = self.corners();
        let offset = (self.point - right_angle.as_dvec2()).abs();
        let height = f64::from(heights.at(right_angle)) + offset.dot(self.rises(heights));
        let metres = self.point.as_vec2() * lattice.spacing();
        Vec3::new(metres.x, height as f32, metres.y)
    }

    /// The grade of its triangle. `heights` hold its cell.
    pub(crate) fn grade(self, heights: &Heights, lattice: Lattice) -> f32 {
        (self.rises(heights).as_vec2() / lattice.spacing()).length()
    }

    /// How much higher than the right angle the other two corners are.
    fn rises(self, heights: &Heights) -> DVec2 {
        let [base, along_x, along_z] = self.corners().map(|corner| f64::from(heights.at(corner)));
        DVec2::new(along_x - base, along_z - base)
    }
}
