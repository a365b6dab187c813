//! Where a ray meets a mesh. Nothing here knows of light.

mod bvh;
mod group;
mod instances;
mod mesh;
mod ray;

pub(crate) use group::MeshGroup;
pub(crate) use instances::{Instance, InstanceHit, Instances};
pub(crate) use mesh::{BvhMesh, MeshHit};
pub(crate) use ray::{Aabb, Ray};
