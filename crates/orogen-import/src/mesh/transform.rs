//! Where glTF's nodes put their vertices, in single and in double precision.

use glam::{DMat4, DQuat, DVec3, Mat4, Vec3};
use serde::Deserialize;

/// The transform from a node to the world.
#[derive(Clone, Copy)]
pub(super) struct WorldTransform {
    single: Mat4,
    double: DMat4,
    origin: Option<DVec3>,
}

impl WorldTransform {
    /// The world itself. With an `origin`, points are placed from there, in double precision.
    pub(super) fn world(origin: Option<DVec3>) -> Self {
        Self {
            single: Mat4::IDENTITY,
            double: DMat4::IDENTITY,
            origin,
        }
    }

    pub(super) fn child(self, node: &gltf::Node, exact: &ExactNodes) -> Self {
        Self {
            single: self.single * Mat4::from_cols_array_2d(&node.transform().matrix()),
            double: self.double * exact.nodes[node.index()].transform(),
            origin: self.origin,
        }
    }

    pub(super) fn place(&self, local: Vec3) -> Vec3 {
        match self.origin {
            Some(origin) => (self.double.transform_point3(local.as_dvec3()) - origin).as_vec3(),
            None => self.single.transform_point3(local),
        }
    }

    pub(super) fn is_mirrored(&self) -> bool {
        self.single.determinant() < 0.0
    }
}

/// A document's nodes with every digit of their transforms, which the glTF reader rounds.
#[derive(Deserialize)]
pub(super) struct ExactNodes {
    #[serde(default)]
    nodes: Vec<ExactNode>,
}

#[derive(Deserialize)]
struct ExactNode {
    matrix: Option<[f64; 16]>,
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
}

impl ExactNode {
    fn transform(&self) -> DMat4 {
        match &self.matrix {
            Some(matrix) => DMat4::from_cols_array(matrix),
            None => DMat4::from_scale_rotation_translation(
                self.scale.map_or(DVec3::ONE, DVec3::from),
                self.rotation.map_or(DQuat::IDENTITY, DQuat::from_array),
                self.translation.map_or(DVec3::ZERO, DVec3::from),
            ),
        }
    }
}
