//! A fitted rule, which keeps clear of those before it and stands its placements on the ground.

use glam::{Quat, UVec2, Vec2};
use orogen_core::{Heights, Index, Rect, Window};
use orogen_mask::KnownWeights;
use orogen_work::{Cancel, Cancelled, Fingerprint};
use serde::Serialize;

use super::pattern::PatternPoint;
use super::sampler::Sampler;
use crate::contact::lean;
use crate::lod_heights::LodHeights;
use crate::obstacles::{NearbyObstacles, Obstacles};

/// The samples around a window from which the ground's normals in it are found.
const NORMAL_MARGIN: u32 = 2;
/// The metres from a footprint to the edge of a road, and to the wall of a prop.
const ROAD_MARGIN: f32 = 0.25;
const PROP_MARGIN: f32 = 1.0;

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
    pub(super) earlier: Vec<Sampler>,
    pub(super) obstacles: Obstacles,
    /// For each variation, the metres from its origin to the farthest side of its footprint.
    pub(super) girths: Vec<f32>,
    pub(super) scale: (f32, f32),
    /// From 0 to 1, how far it leans with the ground, if placements have an orientation.
    pub(super) align: Option<f32>,
}

impl Scattering {
    /// How many samples around a window it reads.
    pub fn margin(&self) -> u32 {
        let of_other = |other: &Sampler| self.reach(other) + other.margin();
        let own = self.own.margin().max(NORMAL_MARGIN);
        self.earlier.iter().map(of_other).fold(own, u32::max)
    }

    /// Covers all that [`Self::place`] reads, apart from the heights.
    pub fn fingerprint(&self, window: Window) -> Fingerprint {
        let mut fingerprint = self.own.fingerprint(window).with(&(self.scale, self.align));
        for other in &self.earlier {
            fingerprint = fingerprint.with_part(&other.fingerprint(self.around(window, other)));
        }
        fingerprint.with(&(&self.girths, self.obstacles_near(window)))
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
        if !points.is_empty() {
            let obstacles = self.obstacles_near(window);
            points.retain(|&(at, candidate)| self.clears(&obstacles, at, candidate));
        }
        for other in &self.earlier {
            if points.is_empty() {
                break;
            }
            let apart = self.own.radius + other.radius;
            let taken = other.points(heights, self.around(window, other), known, cancel)?;
            let taken = Index::new(taken.into_iter().map(|(at, _)| (Rect::around([at]), at)));
            points.retain(|&(at, _)| {
                let mut near = taken.entries_meeting(Rect::around([at]).grown(apart));
                near.all(|(_, other)| other.distance(at) >= apart)
            });
        }
        let placement = |(at, candidate)| self.placement(heights, at, candidate);
        Ok(points.into_iter().map(placement).collect())
    }

    fn obstacles_near(&self, window: Window) -> NearbyObstacles {
        let widest = self.girths.iter().copied().fold(0.0, f32::max) * self.scale.1;
        let reach = widest.max(self.own.radius) + PROP_MARGIN;
        self.obstacles.near(self.own.lattice.rect(window), reach)
    }

    /// Its footprint keeps off roads, and all its `radius` off props.
    fn clears(&self, obstacles: &NearbyObstacles, at: Vec2, candidate: PatternPoint) -> bool {
        let girth = self.girths[usize::from(self.variation(candidate))] * self.size(candidate);
        obstacles.is_empty()
            || obstacles.road_distance(at) >= girth + ROAD_MARGIN
                && obstacles.prop_distance(at) >= self.own.radius.max(girth + PROP_MARGIN)
    }

    fn variation(&self, candidate: PatternPoint) -> u8 {
        candidate.variation(self.girths.len() as u8)
    }

    fn size(&self, candidate: PatternPoint) -> f32 {
        let (smallest, largest) = self.scale;
        smallest + (largest - smallest) * candidate.size
    }

    /// The samples from a placement within which a point of `other` can be too near.
    fn reach(&self, other: &Sampler) -> u32 {
        let spacing = self.own.lattice.spacing().min_element();
        ((self.own.radius + other.radius) / spacing) as u32 + 2
    }

    fn around(&self, window: Window, other: &Sampler) -> Window {
        window.grown(self.reach(other), self.own.lattice.samples)
    }

    fn placement(&self, heights: &Heights, at: Vec2, candidate: PatternPoint) -> Placement {
        let spacing = self.own.lattice.spacing();
        let rotation = 360.0 * candidate.turn;
        let orientation = |align: f32| {
            let turn = Quat::from_rotation_y(rotation.to_radians());
            (lean(gradient(heights, at / spacing, spacing), align) * turn).to_array()
        };
        Placement {
            position: [at.x, heights.on_surface(at / spacing), at.y],
            rotation,
            scale: self.size(candidate),
            orientation: self.align.map(orientation),
            variation: self.variation(candidate),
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
