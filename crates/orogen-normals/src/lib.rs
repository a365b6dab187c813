//! Normals and tangents.
//!
//! Every result is a finite unit vector, whatever the faces: where they give no direction, normals
//! point up. Sums run in a fixed order, so threads do not change them.

orogen_identity::declare_source_hash!();

pub mod grid;
pub mod mesh;

mod mikktspace;

use glam::Vec3;
use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

/// How a vertex's normal is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
pub enum Normals {
    /// Central differences on a grid, and the face average on a mesh.
    #[default]
    Smooth,
    /// The mean of the unit normals of the faces around the vertex.
    FaceAverage,
    /// Their mean, weighted by area.
    Area,
    /// Their mean, weighted by the angle at the vertex.
    Angle,
    /// Each face has its own vertices and its own normal.
    Flat,
}

impl Normals {
    /// What a face adds to a vertex's normal, from its two edges there, counter-clockwise.
    #[inline]
    fn share(self, first: Vec3, second: Vec3) -> Vec3 {
        let cross = first.cross(second);
        match self {
            Self::Area => cross,
            Self::Angle => {
                cross.normalize_or_zero() * libm::atan2f(cross.length(), first.dot(second))
            }
            Self::Smooth | Self::FaceAverage | Self::Flat => cross.normalize_or_zero(),
        }
    }
}

/// A sum of normals as a unit vector. Scaling first keeps its square within a float's range.
#[inline]
fn unit(sum: Vec3) -> Vec3 {
    (sum / sum.abs().max_element()).normalize_or(Vec3::Y)
}
