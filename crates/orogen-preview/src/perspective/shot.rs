//! Where the camera and the sun stand for each kind of view.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_bake::sketch::{Focus, View};
use orogen_core::Window;

use super::camera::{Camera, direction};
use super::sky::Sky;
use super::terrain::TerrainMeshes;
use crate::framing::Framing;
use crate::trace::Aabb;

/// The degrees of the sun above the horizon.
const SUN_ELEVATION: f32 = 30.0;
/// The degrees round the compass from the camera to the sun. Light from the side shows relief.
const SUN_TURN: f32 = 76.0;
/// The camera's distance, in lengths of its subject's diagonal.
const DISTANCE: f32 = 1.3;
/// The same for a part of a terrain, which a wider lens shows with the land behind it.
const CLOSE_DISTANCE: f32 = 0.75;
/// The least metres at which haze hides two thirds of a landscape.
const VISIBILITY: f32 = 28_000.0;
/// The metres of water below which the sea around an island may be left out of the frame.
const SHALLOWS: f32 = 12.0;
/// The points along each side of the ground that is framed.
const PROBES: u32 = 96;

pub(super) struct Shot {
    pub(super) camera: Camera,
    pub(super) sky: Sky,
}

impl Shot {
    /// All of a subject, from the air.
    pub(super) fn of_all(subject: &[Vec3], framing: Framing, size: UVec2) -> Self {
        let bounds = Aabb::around(subject.iter().copied());
        let diagonal = bounds.size().length();
        let (backward, sun) = match framing.view {
            View::Perspective => (
                direction(framing.bearing, framing.elevation),
                sun(framing.bearing),
            ),
            View::Map => (Vec3::Y, direction(315.0, 40.0)),
        };
        let position = bounds.center() + DISTANCE * diagonal * backward;
        Self {
            camera: Camera::framing(position, bounds.center(), subject, 0.5, size),
            sky: Sky {
                sun,
                clear: (DISTANCE - 0.3) * diagonal,
                visibility: 9.0 * diagonal,
            },
        }
    }

    pub(super) fn of_grid(terrain: &TerrainMeshes, framing: Framing, size: UVec2) -> Self {
        let extent = terrain.block.size().xz();
        let (camera, clear) = match framing.focus {
            Focus::Whole => return Self::of_all(&outline(terrain), framing, size),
            Focus::Around { center, radius } => {
                let radius = radius.min(extent.length());
                (over(terrain, center, radius, framing, size), radius)
            }
            Focus::Eye { at, height, toward } => {
                let eye = terrain.footing(at) + height * Vec3::Y;
                // Someone who stands looks level over level ground; a bird looks down at it.
                let mut target = terrain.footing(toward) + height.min(2.0) * Vec3::Y;
                if height < 0.0 {
                    // In a cave, the ground overhead says nothing of the floor ahead.
                    target.y = eye.y;
                }
                (Camera::looking_at(eye, lowered(target, eye), size), 0.0)
            }
        };
        let sky = Sky {
            sun: sun(camera.bearing()),
            clear,
            visibility: VISIBILITY.max(2.0 * extent.max_element()),
        };
        Self { camera, sky }
    }
}

/// An eye aims below a place that is above it, so that the ground at its feet stays in view.
fn lowered(target: Vec3, eye: Vec3) -> Vec3 {
    let most = 0.2 * target.xz().distance(eye.xz());
    target - (0.7 * (target.y - eye.y)).clamp(0.0, most) * Vec3::Y
}

pub(super) fn sun(camera_bearing: f32) -> Vec3 {
    direction(camera_bearing + SUN_TURN, SUN_ELEVATION)
}

/// Points that span a terrain: its block, or an island and its shallows.
fn outline(terrain: &TerrainMeshes) -> Vec<Vec3> {
    let Aabb { min, max } = terrain.block;
    let places = probes().map(|share| min.xz() + share * (max - min).xz());
    let mut points: Vec<Vec3> = places.map(|at| terrain.footing(at)).collect();
    if terrain.has_horizon {
        let island = points.iter().filter(|at| terrain.depth(at.xz()) < SHALLOWS);
        let island: Vec<Vec3> = island.copied().collect();
        if island.len() > PROBES as usize {
            return island;
        }
    } else {
        let feet = [min, min.with_x(max.x), min.with_z(max.z), max.with_y(min.y)];
        points.extend(feet.map(Vec3::from));
    }
    points
}

/// A camera that frames a circle, from high enough that no hill hides its centre.
fn over(
    terrain: &TerrainMeshes,
    center: Vec2,
    radius: f32,
    framing: Framing,
    size: UVec2,
) -> Camera {
    let offsets = probes().map(|share| 2.0 * share - 1.0);
    let within = offsets.filter(|offset| offset.length() <= 1.0);
    let subject: Vec<Vec3> = within
        .map(|offset| terrain.footing(center + radius * offset))
        .collect();
    let bounds = Aabb::around(subject.iter().copied());
    let target = terrain.footing(center);
    let distance = bounds.size().length() * CLOSE_DISTANCE;
    let position = |elevation| target + distance * direction(framing.bearing, elevation);
    let is_clear = |&position: &Vec3| {
        let mut line = (8..=64).map(|step| target.lerp(position, step as f32 / 64.0));
        line.all(|at| at.y > terrain.footing(at.xz()).y)
    };
    let elevations = (0..18).map(|step| (framing.elevation + 5.0 * step as f32).min(89.0));
    let mut positions = elevations.map(position);
    let position = positions.find(is_clear).unwrap_or_else(|| position(89.0));
    Camera::framing(position, target, &subject, 1.0, size)
}

/// Points all over the unit square, its sides included.
fn probes() -> impl Iterator<Item = Vec2> {
    let samples = Window::square(UVec2::ZERO, PROBES + 1).samples();
    samples.map(|sample| sample.as_vec2() / PROBES as f32)
}
