//! A stone: what is left between random planes, with its edges worn round.

use glam::{Mat3, UVec2, Vec2, Vec3};

use super::random::RandomStream;
use crate::builder::{MeshBuilder, SheetVertex};

pub(super) struct FacetedStone {
    /// Each plane's normal over its distance from the centre.
    planes: Vec<Vec3>,
    /// The exponent of the soft minimum over the planes is 2 to this power.
    sharpness: u32,
}

impl FacetedStone {
    /// One of about radius 1, with so many `facets`.
    pub(super) fn new(facets: u32, sharpness: u32, random: &mut RandomStream) -> Self {
        let axes = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let mut planes: Vec<Vec3> = axes
            .map(|it| (it + random.jitter(0.5)).normalize())
            .collect();
        planes.extend((0..facets).map(|_| random.direction() / random.between(0.82, 1.12)));
        Self { planes, sharpness }
    }

    /// The point of its surface that lies in a direction, and the normal there.
    pub(super) fn point(&self, direction: Vec3) -> (Vec3, Vec3) {
        let direction = direction.normalize();
        let (mut sum, mut normal) = (0.0, Vec3::ZERO);
        for &plane in &self.planes {
            let nearness = plane.dot(direction).max(0.0);
            let weight = (0..self.sharpness).fold(nearness, |power, _| power * power);
            sum += weight;
            normal += weight * plane;
        }
        let radius = (0..self.sharpness).fold(sum, |root, _| root.sqrt()).recip();
        (radius * direction, normal.normalize())
    }
}

/// The six faces of a cube, each of so many `cells` a side, whose images span `texture_size` metres.
/// `vertex` moves a point of the cube to its place, and gives the normal and the colour there.
pub(super) fn add_rounded_cube(
    rock: &mut MeshBuilder,
    cells: u32,
    texture_size: f32,
    vertex: impl Fn(Vec3) -> [Vec3; 3],
) {
    let [x, y, z] = Vec3::AXES;
    let faces = [(x, y), (-x, y), (z, y), (-z, y), (x, z), (x, -z)];
    for (number, (right, up)) in (0..).zip(faces) {
        let frame = Mat3::from_cols(right, up, right.cross(up));
        rock.sheet(UVec2::splat(cells), |at| {
            let on_face = (2.0 * at.as_vec2() - cells as f32) / cells as f32;
            let [position, normal, color] = vertex(frame * on_face.extend(1.0));
            let seen = Vec2::new(position.dot(right), -position.dot(up));
            let uv = seen / texture_size + 0.37 * number as f32;
            SheetVertex {
                position,
                normal,
                uv,
                color,
            }
        });
    }
}
