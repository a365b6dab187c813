//! MikkTSpace tangents, the kind that glTF names and that normal-map bakers assume.

use std::collections::HashMap;

use bevy_mikktspace::{Geometry, Ops, TangentSpace, generate_tangents};
use glam::Vec3;
use orogen_core::Surface;

/// The tangent of a vertex that no face has reached yet.
const UNSET: [f32; 4] = [0.0; 4];

/// Adds tangents for the first set of texture coordinates. The surface must have that and normals.
///
/// A vertex whose faces need different tangents, as where a texture is mirrored, is duplicated.
pub fn add_tangents(surface: &mut Surface) {
    let tangents = corner_tangents(surface);
    surface.tangents = vec![UNSET; surface.positions.len()];
    let mut copies = HashMap::new();
    for (corner, tangent) in tangents.into_iter().enumerate() {
        let mut vertex = surface.triangles.as_flattened()[corner];
        let tangent = upright(tangent, surface.normals[vertex as usize]);
        let present = surface.tangents[vertex as usize];
        if present != UNSET && present != tangent {
            let key = (vertex, tangent.map(f32::to_bits));
            vertex = *copies
                .entry(key)
                .or_insert_with(|| surface.duplicate(vertex));
        }
        surface.tangents[vertex as usize] = tangent;
        surface.triangles.as_flattened_mut()[corner] = vertex;
    }
}

/// A tangent for each corner of each face.
fn corner_tangents(surface: &Surface) -> Vec<[f32; 4]> {
    let mut corners = Corners {
        surface,
        tangents: vec![[UNSET; 3]; surface.triangles.len()],
    };
    // The error type has no values.
    let _ = generate_tangents(&mut corners);
    corners.tangents.into_flattened()
}

/// A unit tangent at right angles to `normal`, also where the texture coordinates give none.
fn upright([x, y, z, sign]: [f32; 4], normal: Vec3) -> [f32; 4] {
    let along = Vec3::new(x, y, z)
        .reject_from_normalized(normal)
        .try_normalize();
    along
        .unwrap_or_else(|| normal.any_orthonormal_vector())
        .extend(1f32.copysign(sign))
        .to_array()
}

struct Corners<'a> {
    surface: &'a Surface,
    tangents: Vec<[[f32; 4]; 3]>,
}

/// Arithmetic that is the same on every machine.
struct Portable;

impl Ops for Portable {
    fn sqrt(x: f32) -> f32 {
        x.sqrt()
    }

    fn acos(x: f32) -> f32 {
        libm::acosf(x)
    }
}

impl Geometry<Portable> for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.surface.triangles.len()
    }

    fn num_vertices_of_face(&self, _face: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.surface.positions[self.surface.triangles[face][corner] as usize].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.surface.normals[self.surface.triangles[face][corner] as usize].into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        // MikkTSpace's v runs up the texture, and glTF's runs down.
        let uv = self.surface.uvs[0][self.surface.triangles[face][corner] as usize];
        [uv.x, -uv.y]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        self.tangents[face][corner] = space.unwrap_or_default().tangent_encoded();
    }
}
