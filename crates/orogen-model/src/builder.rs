//! Surfaces from sheets, faces, beams and tubes.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, UVec2, Vec2, Vec3};
use orogen_core::Surface;

use crate::mesh::{vertex_color, with_backs};
use crate::model::Primitive;

/// A surface of one material, with normals, texture coordinates and colours.
pub(crate) struct MeshBuilder {
    surface: Surface,
    material: usize,
    /// The metres that the material's images span.
    texture_size: f32,
    /// Moves and turns whatever is added next.
    pub(crate) frame: Affine3A,
}

#[derive(Clone, Copy)]
pub(crate) struct SheetVertex {
    pub(crate) position: Vec3,
    /// Of any length.
    pub(crate) normal: Vec3,
    pub(crate) uv: Vec2,
    /// In linear light.
    pub(crate) color: Vec3,
}

/// A cross-section of a tube.
#[derive(Clone, Copy)]
pub(crate) struct TubeRing {
    pub(crate) center: Vec3,
    pub(crate) radius: f32,
    pub(crate) color: Vec3,
}

/// A straight piece with a rectangular section. Its images run along it.
#[derive(Clone, Copy)]
pub(crate) struct Beam {
    pub(crate) ends: [Vec3; 2],
    /// The normal of its front.
    pub(crate) facing: Vec3,
    /// Across its front.
    pub(crate) width: f32,
    /// From its front to its back.
    pub(crate) depth: f32,
    pub(crate) color: Vec3,
}

impl MeshBuilder {
    /// For a material whose images repeat every `texture_size` metres on faces, beams and tubes.
    pub(crate) fn tiled(material: usize, texture_size: f32) -> Self {
        let surface = Surface {
            uvs: vec![Vec::new()],
            ..Surface::default()
        };
        Self {
            surface,
            material,
            texture_size,
            frame: Affine3A::IDENTITY,
        }
    }

    /// For sheets, which bring their own texture coordinates.
    pub(crate) fn new(material: usize) -> Self {
        Self::tiled(material, 1.0)
    }

    /// A sheet of so many columns and rows of quads. On its front, columns count to the right and
    /// rows upwards.
    pub(crate) fn sheet(&mut self, cells: UVec2, mut vertex: impl FnMut(UVec2) -> SheetVertex) {
        let first = self.surface.positions.len() as u32;
        let stride = cells.x + 1;
        for row in 0..=cells.y {
            for column in 0..=cells.x {
                self.add(vertex(UVec2::new(column, row)));
            }
        }
        for row in 0..cells.y {
            for column in 0..cells.x {
                let low = first + row * stride + column;
                let high = low + stride;
                let halves = [[low, low + 1, high + 1], [low, high + 1, high]];
                self.surface.triangles.extend(halves);
            }
        }
    }

    /// A flat, convex face, counter-clockwise. Its images' rows run along its first side.
    pub(crate) fn face(&mut self, corners: &[Vec3], color: impl Fn(Vec3) -> Vec3) {
        let right = (corners[1] - corners[0]).normalize();
        let normal = right.cross(corners[2] - corners[0]).normalize();
        let down = right.cross(normal);
        let first = self.surface.positions.len() as u32;
        for &position in corners {
            self.add(SheetVertex {
                position,
                normal,
                uv: Vec2::new(position.dot(right), position.dot(down)) / self.texture_size,
                color: color(position),
            });
        }
        let fan = (2..corners.len() as u32).map(|last| [first, first + last - 1, first + last]);
        self.surface.triangles.extend(fan);
    }

    /// All six faces of a beam.
    pub(crate) fn beam(&mut self, beam: Beam) {
        let [from, to] = beam.ends;
        let rim = beam.rim();
        for side in 0..4 {
            let (low, high) = (rim[side], rim[(side + 1) % 4]);
            self.face(&[from + low, to + low, to + high, from + high], |_| {
                beam.color
            });
        }
        let [a, b, c, d] = rim;
        self.face(&[a, b, c, d].map(|offset| from + offset), |_| beam.color);
        self.face(&[d, c, b, a].map(|offset| to + offset), |_| beam.color);
    }

    /// Only the front of a beam.
    pub(crate) fn beam_front(&mut self, beam: Beam) {
        let [from, to] = beam.ends;
        let [low, high, ..] = beam.rim();
        self.face(&[from + low, to + low, to + high, from + high], |_| {
            beam.color
        });
    }

    /// A tube with open ends, whose images run up it and go round it so many `times`.
    pub(crate) fn tube(&mut self, rings: &[TubeRing], sides: u32, times: f32) {
        let mut sections = Vec::new();
        let (mut turn, mut axis, mut length) = (Quat::IDENTITY, Vec3::Y, 0.0);
        for (number, ring) in rings.iter().enumerate() {
            let before = rings[number.saturating_sub(1)];
            let after = rings[(number + 1).min(rings.len() - 1)];
            let step = after.center - before.center;
            turn = Quat::from_rotation_arc(axis, step.normalize()) * turn;
            axis = step.normalize();
            length += ring.center.distance(before.center);
            let taper = (before.radius - after.radius) / step.length();
            sections.push((turn, length / self.texture_size, taper));
        }
        self.sheet(UVec2::new(sides, rings.len() as u32 - 1), |at| {
            let ring = rings[at.y as usize];
            let (turn, repeats, taper) = sections[at.y as usize];
            let out = outward((at.x % sides) as f32 / sides as f32);
            SheetVertex {
                position: ring.center + ring.radius * (turn * out),
                normal: turn * (out + taper * Vec3::Y),
                uv: Vec2::new(times * at.x as f32 / sides as f32, -repeats),
                color: ring.color,
            }
        });
    }

    pub(crate) fn finish(self) -> Primitive {
        Primitive {
            surface: self.surface,
            material: self.material,
        }
    }

    /// Finishes it [with backs](with_backs).
    pub(crate) fn finish_cards(self) -> Primitive {
        Primitive {
            surface: with_backs(self.surface),
            material: self.material,
        }
    }

    fn add(&mut self, vertex: SheetVertex) {
        let surface = &mut self.surface;
        let normal = self.frame.transform_vector3(vertex.normal);
        let position = self.frame.transform_point3(vertex.position);
        surface.positions.push(position);
        surface.normals.push(normal.normalize_or(Vec3::Y));
        surface.uvs[0].push(vertex.uv);
        surface.colors.push(vertex_color(vertex.color.extend(1.0)));
    }
}

impl Beam {
    /// From its axis to its four long edges, those of its front first.
    fn rim(&self) -> [Vec3; 4] {
        let along = self.ends[1] - self.ends[0];
        let up = 0.5 * self.width * self.facing.cross(along).normalize();
        let out = 0.5 * self.depth * self.facing;
        [out - up, out + up, up - out, -up - out]
    }
}

/// The level unit vector at a share of a full turn about +Y.
pub(crate) fn outward(turn: f32) -> Vec3 {
    let Vec2 { x, y } = Vec2::from_angle(TAU * turn);
    Vec3::new(x, 0.0, -y)
}
