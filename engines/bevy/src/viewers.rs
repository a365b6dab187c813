//! Where a terrain is seen from, in its own coordinates.

use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;

use crate::terrain::{NeedsColliders, Terrain};

/// Viewers are noted again once one has moved this many metres. So a camera that sways on the
/// border between two levels loads neither again and again.
pub(crate) const STRIDE: f32 = 4.0;
/// Or once one's zoom has changed by this share.
const ZOOM_STEP: f32 = 0.05;
/// The metres at which a tile counts as seen when the camera is inside its bounds.
const NEAREST: f32 = 0.1;

#[derive(Component, Clone, Default)]
pub(crate) struct Viewers {
    cameras: Vec<Eye>,
    /// The places of the entities with [`NeedsColliders`].
    bodies: Vec<Vec3>,
    /// How often `cameras` has changed.
    pub(crate) camera_moves: u64,
}

#[derive(Clone)]
struct Eye {
    position: Vec3,
    /// The pixels that a metre spans, when it is a metre away.
    zoom: f32,
    is_orthographic: bool,
}

/// It computes their places itself, so that a jump is seen before the next step of physics.
pub(crate) fn follow(
    mut terrains: Query<(Entity, &mut Viewers), With<Terrain>>,
    cameras: Query<(Entity, &Camera, &Projection), With<Camera3d>>,
    bodies: Query<Entity, With<NeedsColliders>>,
    transforms: TransformHelper,
) {
    let place = |entity| {
        transforms
            .compute_global_transform(entity)
            .unwrap_or_default()
    };
    for (entity, mut viewers) in &mut terrains {
        let terrain = place(entity);
        let from_world = terrain.affine().inverse();
        let local = |entity| from_world.transform_point3(place(entity).translation());
        let eyes = cameras.iter().filter_map(|(entity, camera, projection)| {
            Eye::new(camera, projection, local(entity), terrain.scale().y)
        });
        let eyes: Vec<_> = eyes.collect();
        if !all_resemble(&viewers.cameras, &eyes, Eye::resembles) {
            viewers.cameras = eyes;
            viewers.camera_moves += 1;
        }
        let places: Vec<_> = bodies.iter().map(local).collect();
        if !all_resemble(&viewers.bodies, &places, |old, new| {
            old.distance(*new) < STRIDE
        }) {
            viewers.bodies = places;
        }
    }
}

fn all_resemble<T>(old: &[T], new: &[T], resemble: impl Fn(&T, &T) -> bool) -> bool {
    old.len() == new.len() && old.iter().zip(new).all(|(old, new)| resemble(old, new))
}

impl Viewers {
    /// The metres from the nearest camera.
    pub(crate) fn distance(&self, bounds: Aabb3d) -> f32 {
        nearest(self.camera_positions(), bounds)
    }

    /// The metres from the nearest camera or body.
    pub(crate) fn reach(&self, bounds: Aabb3d) -> f32 {
        let from_bodies = nearest(self.bodies.iter().copied(), bounds);
        from_bodies.min(self.distance(bounds))
    }

    /// The most pixels that a metre inside `bounds` spans for any camera, wherever it turns.
    pub(crate) fn pixels_per_metre(&self, bounds: Aabb3d) -> f32 {
        let seen = self.cameras.iter().map(|eye| eye.pixels_per_metre(bounds));
        seen.fold(0.0, f32::max)
    }

    pub(crate) fn has_camera(&self) -> bool {
        !self.cameras.is_empty()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.cameras.is_empty() && self.bodies.is_empty()
    }

    pub(crate) fn camera_positions(&self) -> impl Iterator<Item = Vec3> {
        self.cameras.iter().map(|eye| eye.position)
    }

    /// One camera in perspective, for which a metre spans `zoom` pixels when it is a metre away.
    #[cfg(test)]
    pub(crate) fn at(position: Vec3, zoom: f32) -> Self {
        let is_orthographic = false;
        Self {
            cameras: vec![Eye {
                position,
                zoom,
                is_orthographic,
            }],
            ..default()
        }
    }
}

pub(crate) fn point(at: Vec3) -> Aabb3d {
    Aabb3d {
        min: at.into(),
        max: at.into(),
    }
}

impl Eye {
    fn new(camera: &Camera, projection: &Projection, position: Vec3, scale: f32) -> Option<Self> {
        let size = camera.physical_viewport_size()?;
        let clip_from_view = projection.get_clip_from_view();
        let is_orthographic = clip_from_view.w_axis.w == 1.0;
        let zoom = clip_from_view.y_axis.y.abs() * size.y as f32 / 2.0;
        camera.is_active.then_some(Self {
            position,
            // In perspective, the terrain's scale changes errors and distances alike.
            zoom: if is_orthographic { zoom * scale } else { zoom },
            is_orthographic,
        })
    }

    fn pixels_per_metre(&self, bounds: Aabb3d) -> f32 {
        if self.is_orthographic {
            return self.zoom;
        }
        self.zoom / distance(self.position, bounds).max(NEAREST)
    }

    fn resembles(&self, other: &Self) -> bool {
        self.position.distance(other.position) < STRIDE
            && (self.zoom - other.zoom).abs() <= self.zoom * ZOOM_STEP
    }
}

fn nearest(points: impl Iterator<Item = Vec3>, bounds: Aabb3d) -> f32 {
    let distances = points.map(|point| distance(point, bounds));
    distances.fold(f32::INFINITY, f32::min)
}

fn distance(point: Vec3, bounds: Aabb3d) -> f32 {
    let closest = point.max(bounds.min.into()).min(bounds.max.into());
    point.distance(closest)
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use bevy::camera::Viewport;

    use super::*;

    fn pixels_per_metre(projection: Projection, metres_away: f32) -> f32 {
        let viewport = Viewport {
            physical_size: UVec2::splat(1000),
            ..default()
        };
        let camera = Camera {
            viewport: Some(viewport),
            ..default()
        };
        let eye = Eye::new(&camera, &projection, Vec3::X * (1.0 + metres_away), 1.0).unwrap();
        eye.pixels_per_metre(Aabb3d::new(Vec3::ZERO, Vec3::ONE))
    }

    #[test]
    fn a_right_angle_of_view_spans_twice_the_distance() {
        let lens = PerspectiveProjection {
            fov: FRAC_PI_2,
            ..default()
        };
        let pixels = pixels_per_metre(Projection::Perspective(lens), 50.0);
        assert!((pixels - 1000.0 / 100.0).abs() < 1e-3);
    }

    #[test]
    fn an_orthographic_view_spans_its_area_at_any_distance() {
        for metres_away in [1.0, 5000.0] {
            let lens = OrthographicProjection {
                area: Rect::new(-100.0, -100.0, 100.0, 100.0),
                ..OrthographicProjection::default_3d()
            };
            let pixels = pixels_per_metre(Projection::Orthographic(lens), metres_away);
            assert!((pixels - 1000.0 / 200.0).abs() < 1e-3);
        }
    }
}
