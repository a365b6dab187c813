//! The triangles that a navmesh is made from.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec3};

/// A shape at a place in the world.
#[derive(Clone, Debug)]
pub struct Body {
    /// Many bodies may share one.
    pub shape: Arc<Shape>,
    /// From the shape's coordinates to the world's. It must not mirror.
    pub transform: DAffine3,
    /// What it is to an agent.
    pub role: Role,
}

/// Triangles, counter-clockwise when seen from outside.
#[derive(Debug)]
pub struct Shape {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// The centre and the half size of the box around it.
    extent: [DVec3; 2],
}

/// What a body is to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Ground and rock, which are nowhere thinner than a cell.
    Terrain,
    /// Roads, bridges and tunnels, whose walls may have no thickness.
    Structure,
    /// A prop that can be walked on.
    Platform,
    /// A prop that can only be stepped over, where it is low enough.
    Obstacle,
    /// The top of water. It is not solid.
    Water,
    /// Marks the floors near it as road. It is not solid.
    Road,
}

impl Shape {
    /// `triangles` hold numbers of `positions`.
    pub fn new(positions: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        let corner = |pick: fn(Vec3, Vec3) -> Vec3| {
            let corner = positions.iter().copied().reduce(pick);
            corner.unwrap_or_default().as_dvec3()
        };
        let (min, max) = (corner(Vec3::min), corner(Vec3::max));
        Self {
            positions,
            triangles,
            extent: [min.midpoint(max), (max - min) / 2.0],
        }
    }

    /// The metres from its origin within which it lies, however it is turned.
    pub fn reach(&self) -> f64 {
        let [centre, half] = self.extent;
        (centre.abs() + half).length()
    }
}

impl Body {
    /// Its triangles, in world coordinates.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [DVec3; 3]> {
        (0..self.shape.triangles.len()).map(|number| self.triangle(number))
    }

    pub(crate) fn triangle(&self, number: usize) -> [DVec3; 3] {
        let position = |vertex: u32| self.shape.positions[vertex as usize].as_dvec3();
        self.shape.triangles[number].map(|it| self.transform.transform_point3(position(it)))
    }

    /// The least and the greatest corner of a box around it.
    pub(crate) fn bounds(&self) -> [DVec3; 2] {
        let [centre, half] = self.shape.extent;
        let centre = self.transform.transform_point3(centre);
        let half = self.transform.matrix3.abs() * half;
        [centre - half, centre + half]
    }
}

impl Role {
    pub(crate) fn is_solid(self) -> bool {
        !matches!(self, Self::Water | Self::Road)
    }

    pub(crate) fn is_prop(self) -> bool {
        matches!(self, Self::Platform | Self::Obstacle)
    }
}
