//! Where a ray meets a height field or a mesh. Nothing here knows of light.

mod field;
mod hierarchy;
mod instances;
mod mesh;
mod ray;

pub(crate) use field::Field;
pub(crate) use instances::{Instance, Instances};
pub(crate) use mesh::{Mesh, MeshHit, Model};
pub(crate) use ray::{Bounds, Ray};
