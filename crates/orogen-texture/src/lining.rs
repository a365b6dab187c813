//! How rock changes the inputs of the ground's shading, as "Rock" in docs/spec/runtime.md
//! specifies.

use glam::{Vec3, Vec4};

use crate::noise::smoothstep;

/// How much a face of rock with this normal is a floor, and not a wall.
pub fn floor_share(normal: Vec3) -> f32 {
    smoothstep(0.6, 0.85, normal.y)
}

/// A point on a mesh of rock.
#[derive(Clone, Copy, Debug)]
pub struct RockPoint {
    /// The numbers of the materials of its walls and its floors, if the terrain has any.
    pub lining: Option<[usize; 2]>,
    /// Its vertex colour, whose alpha is the share of those materials.
    pub color: Vec4,
    /// Of unit length.
    pub normal: Vec3,
}

impl RockPoint {
    /// Turns the splat maps' `weights` over it into its own.
    pub fn weigh(&self, weights: &mut [f32]) {
        let Some([walls, floors]) = self.lining.filter(|_| !weights.is_empty()) else {
            return;
        };
        let (own, floor) = (self.color.w, floor_share(self.normal));
        for weight in &mut *weights {
            *weight *= 1.0 - own;
        }
        weights[walls] += own * (1.0 - floor);
        weights[floors] += own * floor;
    }

    /// Its colour from afar, if the `ground` over it has one in its maps.
    pub fn baked(&self, ground: Option<Vec3>) -> Vec3 {
        let own = self.color.truncate();
        ground.map_or(own, |ground| ground + self.color.w * (own - ground))
    }
}
