//! The short pieces that caves, arches and tunnels are cut into, so that cost follows what is near.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use orogen_core::Rect;
use orogen_displace::{Octaves, Perlin, Random};
use orogen_mask::{Bore, mix};
use orogen_work::Hashed;
use serde::Serialize;

use crate::arch::Rib;
use crate::cave::{GLOOM, Gallery, Section};
use crate::mesh_field::{MeshField, MeshSection, Role};
use crate::ramp;
use crate::tunnel::{self, TunnelSection};

/// The metres under the ground at which a hollow that a mesh cuts is as dark as a cave.
const DARK_DEPTH: f32 = 25.0;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Piece {
    pub(crate) shape: Shape,
    /// The numbers of the materials of its walls and its floors.
    pub(crate) lining: [u8; 2],
}

#[derive(Clone, Debug, Serialize)]
pub(crate) enum Shape {
    Gallery(Gallery),
    Rib(Rib),
    Bore(Bore),
    Mesh(Hashed<MeshField>),
}

/// A piece, as one vertical line meets it.
pub(crate) enum Slice<'a> {
    Gallery(&'a Gallery, Section),
    Rib(&'a Rib),
    Bore(TunnelSection),
    Mesh(MeshSection<'a>),
}

impl Shape {
    /// A rectangle that holds it.
    pub(crate) fn reach(&self) -> Rect {
        match self {
            Self::Gallery(gallery) => gallery.reach(),
            Self::Rib(rib) => rib.reach(),
            Self::Bore(bore) => tunnel::reach(bore),
            Self::Mesh(mesh) => mesh.bounds,
        }
    }

    /// There is none if the line is surely more than `band` metres from it.
    pub(crate) fn slice(&self, at: Vec2, band: f32) -> Option<Slice<'_>> {
        match self {
            Self::Gallery(gallery) => Some(Slice::Gallery(gallery, gallery.section(at, band)?)),
            Self::Rib(rib) => rib.is_near(at, band).then_some(Slice::Rib(rib)),
            Self::Bore(bore) => TunnelSection::new(bore, at, band).map(Slice::Bore),
            Self::Mesh(mesh) => mesh.section(at).map(Slice::Mesh),
        }
    }
}

impl Slice<'_> {
    /// Heights that hold it.
    pub(crate) fn span(&self) -> (f32, f32) {
        match self {
            Self::Gallery(_, section) => section.span(),
            Self::Rib(rib) => rib.span(),
            Self::Bore(section) => section.span(),
            Self::Mesh(section) => section.span(),
        }
    }

    /// About the metres from its surface to a point on the line. They are negative inside it.
    pub(crate) fn distance(&self, at: Vec3) -> f32 {
        match self {
            Self::Gallery(gallery, section) => section.distance(at, &gallery.roughness),
            Self::Rib(rib) => rib.distance(at),
            Self::Bore(section) => section.distance(at.y),
            Self::Mesh(section) => section.distance(at),
        }
    }

    pub(crate) fn adds_rock(&self) -> bool {
        match self {
            Self::Rib(_) => true,
            Self::Mesh(section) => section.role() == Role::Rock,
            Self::Gallery(..) | Self::Bore(_) => false,
        }
    }

    /// Whether the sea runs into it. A tunnel is built to keep that out.
    pub(crate) fn is_flooded(&self) -> bool {
        match self {
            Self::Gallery(_, section) => section.is_flooded(),
            Self::Mesh(section) => section.role() == Role::Hollow { is_flooded: true },
            Self::Rib(_) | Self::Bore(_) => false,
        }
    }

    /// The share of the sky's light that reaches a point of it, so many metres under the ground.
    pub(crate) fn daylight(&self, depth: f32) -> f32 {
        match self {
            Self::Gallery(_, section) => section.daylight,
            Self::Mesh(_) if !self.adds_rock() => mix(1.0, GLOOM, ramp(depth, 0.0, DARK_DEPTH)),
            Self::Rib(_) | Self::Bore(_) | Self::Mesh(_) => 1.0,
        }
    }

    /// The most metres by which any level of detail may move its faces.
    pub(crate) fn tolerance(&self) -> f32 {
        match self {
            Self::Gallery(..) | Self::Rib(_) | Self::Mesh(_) => f32::INFINITY,
            Self::Bore(_) => tunnel::TOLERANCE,
        }
    }
}

/// The unevenness of one solid's faces.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Roughness(Arc<Perlin>);

impl Roughness {
    /// Rock is bedded, so it varies so many times as quickly upwards.
    const BEDDING: f32 = 1.7;
    /// Sums of octaves keep near 0.
    const CONTRAST: f32 = 1.5;

    /// Its largest bulges are about `grain` metres across.
    pub(crate) fn new(random: &Random, grain: f32) -> Self {
        let scales = Octaves {
            wavelength: grain,
            count: 3,
            gain: 0.55,
        };
        Self(Arc::new(Perlin::new(random, scales)))
    }

    /// From 0 to 1.
    pub(crate) fn at(&self, point: Vec3) -> f32 {
        let noise = self.0.in_space(point.with_y(Self::BEDDING * point.y));
        (0.5 + Self::CONTRAST * noise).clamp(0.0, 1.0)
    }
}
