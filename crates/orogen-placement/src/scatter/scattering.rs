//! A fitted rule, which keeps clear of those before it and stands its placements on the ground.

use glam::{Quat, UVec2, Vec2, Vec3};
use orogen_core::{Heights, Index, Rect, Window};
use orogen_mask::KnownWeights;
use orogen_work::{Cancel, Cancelled, Fingerprint};
use serde::Serialize;

use super::pattern::PatternPoint;
use super::sampler::Sampler;
use crate::lod_heights::LodHeights;

/// The samples around a window from which the ground's normals in it are found.
const NORMAL_MARGIN: u32 = 2;

/// One placed thing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Placement {
    /// In world coordinates. In a tile it lies on the finest level of detail.
    pub position: [f32; 3],
    /// Degrees about +Y.
    pub rotation: f32,
    /// Its size.
    pub scale: f32,
    /// Its rotation and then its lean, as the x, y, z and w of a quaternion.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orientation: Option<[f32; 4]>,
    /// Which of its model's variations it is.
    #[serde(skip_serializing_if = "is_first")]
    pub variation: u8,
    /// Its height on each level of detail, in the recipe's order, if there are several.
    #[serde(skip_serializing_if = "<[f32]>::is_empty")]
    pub heights: LodHeights,
}

impl Placement {
    /// Its whole rotation, with any lean, as the x, y, z and w of a quaternion.
    pub fn quaternion(&self) -> [f32; 4] {
        let upright = || Quat::from_rotation_y(self.rotation.to_radians()).to_array();
        self.orientation.unwrap_or_else(upright)
    }
}

fn is_first(variation: &u8) -> bool {
    *variation == 0
}

/// A rule, fitted to its terrain.
#[derive(Clone, Debug)]
pub struct Scattering {
    pub(super) own: Sampler,
    /// The earlier rules that take room. Their points count even where they gave way themselves,
    /// so a tile need not follow a chain of rules far beyond its sides.
    pub(super) obstacles: Vec<Sampler>,
    pub(super) scale: (f32, f32),
    /// From 0 to 1, how far it leans with the ground, if placements have an orientation.
    pub(super) align: Option<f32>,
}

impl Scattering {
    /// How many samples around a window it reads.
    pub fn margin(&self) -> u32 {
        let of_obstacle = |obstacle: &Sampler| self.reach(obstacle) + obstacle.margin;
        let own = self.own.margin.max(NORMAL_MARGIN);
        self.obstacles.iter().map(of_obstacle).fold(own, u32::max)
    }

    /// Covers all that [`Self::place`] reads, apart from the heights.
    pub fn fingerprint(&self, window: Window) -> Fingerprint {
        let mut fingerprint = self.own.fingerprint(window).with(&(self.scale, self.align));
        for obstacle in &self.obstacles {
            fingerprint =
                fingerprint.with_part(&obstacle.fingerprint(self.around(window, obstacle)));
        }
        fingerprint
    }

    /// The placements in a window, with its far sides left to the next. `heights` must reach
    /// [`Self::margin`] further, where the grid does. Rules on the same ground share `known`.
    pub fn place(
        &self,
        heights: &Heights,
        window: Window,
        known: &KnownWeights,
        cancel: Cancel,
    ) -> Result<Vec<Placement>, Cancelled> {
        let mut points = self.own.points(heights, window, known, cancel)?;
        for obstacle in &self.obstacles {
            if points.is_empty() {
                break;
            }
            let apart = self.own.radius + obstacle.radius;
            let taken = obstacle.points(heights, self.around(window, obstacle), known, cancel)?;
            let taken = Index::new(taken.into_iter().map(|(at, _)| (Rect::around([at]), at)));
            points.retain(|&(at, _)| {
                let mut near = taken.entries_meeting(Rect::around([at]).grown(apart));
                near.all(|(_, other)| other.distance(at) >= apart)
            });
        }
        let placement = |(at, candidate)| self.placement(heights, at, candidate);
        Ok(points.into_iter().map(placement).collect())
    }

    /// The samples from a placement within which a point of `obstacle` can be too near.
    fn reach(&self, obstacle: &Sampler) -> u32 {
        let spacing = self.own.lattice.spacing().min_element();
        ((self.own.radius + obstacle.radius) / spacing) as u32 + 2
    }

    fn around(&self, window: Window, obstacle: &Sampler) -> Window {
        window.grown(self.reach(obstacle), self.own.lattice.samples)
    }

    fn placement(&self, heights: &Heights, at: Vec2, candidate: PatternPoint) -> Placement {
        let spacing = self.own.lattice.spacing();
        let (smallest, largest) = self.scale;
        let rotation = 360.0 * candidate.turn;
        let orientation = |align: f32| {
            let turn = Quat::from_rotation_y(rotation.to_radians());
            (lean(gradient(heights, at / spacing, spacing), align) * turn).to_array()
        };
        Placement {
            position: [at.x, heights.on_surface(at / spacing), at.y],
            rotation,
            scale: smallest + (largest - smallest) * candidate.size,
            orientation: self.align.map(orientation),
            variation: 0,
            heights: LodHeights::default(),
        }
    }
}

/// The ground's rise for each metre at a fractional sample, as its smooth normals have it.
fn gradient(heights: &Heights, sample: Vec2, spacing: Vec2) -> Vec2 {
    let corner = sample.as_uvec2().min(heights.window().end - 2);
    let within = sample - corner.as_vec2();
    let along = |west: UVec2| {
        let east = heights.gradient(west + UVec2::X, spacing);
        heights.gradient(west, spacing).lerp(east, within.x)
    };
    along(corner).lerp(along(corner + UVec2::Y), within.y)
}

/// Turns +Y a `share` of the way to the normal of ground with this gradient.
fn lean(gradient: Vec2, share: f32) -> Quat {
    let level_axis = Vec3::new(-gradient.y, 0.0, gradient.x).normalize_or(Vec3::X);
    Quat::from_axis_angle(level_axis, share * libm::atanf(gradient.length()))
}
