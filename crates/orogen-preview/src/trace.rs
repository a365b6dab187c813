//! Where a ray meets a height field or a mesh. Nothing here knows of light.

mod bvh;
mod field;
mod instances;
mod mesh;
mod ray;

pub(crate) use field::HeightPyramid;
pub(crate) use instances::{Instance, Instances};
pub(crate) use mesh::{BvhMesh, ColoredMesh, MeshHit};
pub(crate) use ray::{Aabb, Ray};
