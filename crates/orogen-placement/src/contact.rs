//! How a rigid thing rests on the ground: as high as it can without any part of it in the air.

use glam::{Quat, UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Lattice, Window};
use orogen_stage::{OrientedRect, PropInstance};

/// The most steps between contact points, along a side of a footprint.
const MOST_STEPS: u32 = 16;
/// The steps along a cell.
const STEPS_A_CELL: f32 = 4.0;

/// Where an instance may touch what it stands on.
#[derive(Clone, Debug)]
pub struct Contacts {
    /// Points all over its footprint.
    pub points: Vec<Vec2>,
    /// Its rotation and then its lean, if it leans.
    pub orientation: Option<Quat>,
    /// At each point, the metres by which its base lies over its origin.
    rises: Vec<f32>,
}

impl Contacts {
    /// Those of an instance that leans the share `align` of the way to a `surface`, which gives the
    /// height within a cell of its footprint.
    pub fn new(
        instance: &PropInstance,
        align: f32,
        lattice: Lattice,
        surface: impl Fn(Vec2) -> f32,
    ) -> Self {
        let footprint = instance.footprint;
        let lean = (align > 0.0).then(|| lean(mean_gradient(footprint, lattice, surface), align));
        let up = lean.map_or(Vec3::Y, |lean| lean * Vec3::Y);
        let rise = |&point: &Vec2| -up.xz().dot(point - instance.at) / up.y;
        let points = contact_points(footprint, lattice);
        let turn = Quat::from_rotation_y(instance.rotation.to_radians());
        Self {
            rises: points.iter().map(rise).collect(),
            points,
            orientation: lean.map(|lean| lean * turn),
        }
    }

    /// The height of its origin, given that of the surface at each point that has one.
    pub fn resting_height(&self, heights: impl Iterator<Item = Option<f32>>) -> Option<f32> {
        let touching = heights.zip(&self.rises);
        let origins = touching.filter_map(|(height, rise)| Some(height? - rise));
        origins.reduce(f32::min)
    }
}

/// A grid over a footprint, with its corners and its middle.
pub(crate) fn contact_points(footprint: OrientedRect, lattice: Lattice) -> Vec<Vec2> {
    let step = lattice.spacing().min_element() / STEPS_A_CELL;
    let half_steps = (footprint.half_size / step).ceil().as_uvec2();
    let half_steps = half_steps.min(UVec2::splat(MOST_STEPS / 2));
    let half = half_steps.as_vec2();
    let point = |number: UVec2| footprint.point((number.as_vec2() - half) / half.max(Vec2::ONE));
    Window::whole(2 * half_steps + 1)
        .samples()
        .map(point)
        .collect()
}

/// Turns +Y a `share` of the way to the normal of ground with this gradient.
pub(crate) fn lean(gradient: Vec2, share: f32) -> Quat {
    let level_axis = Vec3::new(-gradient.y, 0.0, gradient.x).normalize_or(Vec3::X);
    Quat::from_axis_angle(level_axis, share * libm::atanf(gradient.length()))
}

/// The rise for each metre between the opposite sides of a footprint, at least a cell apart.
fn mean_gradient(footprint: OrientedRect, lattice: Lattice, surface: impl Fn(Vec2) -> f32) -> Vec2 {
    let half_size = footprint.half_size.max(lattice.spacing() / 2.0);
    let wide = OrientedRect {
        half_size,
        ..footprint
    };
    let rise = |side: Vec2| surface(wide.point(side)) - surface(wide.point(-side));
    let local = Vec2::new(rise(Vec2::X), rise(Vec2::Y)) / (2.0 * half_size);
    footprint.axis.rotate(local)
}
