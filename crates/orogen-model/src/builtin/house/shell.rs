//! One level of a house, as it is built. Until it is turned, its ridge runs along X.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec2, Vec2Swizzles, Vec3};
use orogen_core::Rect;

use super::design::HouseDesign;
use super::fabric::Fabrics;
use crate::builder::{Beam, MeshBuilder};
use crate::model::Primitive;

/// The metres by which the plinth stands out from the walls.
pub(super) const PLINTH_LEDGE: f32 = 0.06;

/// From the least to the most.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum HouseDetail {
    /// Walls and a roof.
    Mass,
    /// With a plinth, a chimney, and the panes, shutters, door and timbers as flat patches.
    Openings,
    /// With frames and a porch, and a roof that has a thickness.
    Flat,
    /// Every timber is solid.
    Full,
}

/// What a timber is finished with.
#[derive(Clone, Copy)]
pub(super) enum Coat {
    Bare,
    Painted(Vec3),
}

pub(super) struct HouseShell {
    pub(super) design: &'static HouseDesign,
    pub(super) detail: HouseDetail,
    /// Half of the footprint, along the ridge and across it.
    pub(super) footprint: Vec2,
    pub(super) plaster: MeshBuilder,
    pub(super) masonry: MeshBuilder,
    pub(super) tiles: MeshBuilder,
    pub(super) timber: MeshBuilder,
    pub(super) paintwork: MeshBuilder,
    pub(super) glass: MeshBuilder,
}

impl HouseShell {
    pub(super) fn new(
        design: &'static HouseDesign,
        footprint: Rect,
        detail: HouseDetail,
        fabrics: Fabrics,
    ) -> Self {
        Self {
            design,
            detail,
            footprint: if design.has_gable_in_front {
                footprint.max.yx()
            } else {
                footprint.max
            },
            plaster: fabrics.plaster.builder(),
            masonry: fabrics.masonry.builder(),
            tiles: fabrics.tiles.builder(),
            timber: fabrics.timber.builder(),
            paintwork: fabrics.paintwork.builder(),
            glass: MeshBuilder::new(fabrics.glass),
        }
    }

    /// The radians about +Y that bring its door to +Z.
    pub(super) fn turn(&self) -> f32 {
        FRAC_PI_2 * f32::from(self.design.has_gable_in_front)
    }

    /// Half of what the walls enclose, along the ridge and across it.
    pub(super) fn walls(&self) -> Vec2 {
        self.footprint - PLINTH_LEDGE
    }

    /// The height of a gable's tip.
    pub(super) fn ridge(&self) -> f32 {
        self.design.eaves + self.design.pitch * self.walls().y
    }

    /// Has what follows drawn in `frame`, before the house is turned.
    pub(super) fn work_in(&mut self, frame: Affine3A) {
        let frame = Affine3A::from_rotation_y(self.turn()) * frame;
        let Self {
            plaster,
            masonry,
            tiles,
            timber,
            paintwork,
            glass,
            ..
        } = self;
        for builder in [plaster, masonry, tiles, timber, paintwork, glass] {
            builder.frame = frame;
        }
    }

    /// A timber that lies against something, so that from afar its front is enough.
    pub(super) fn add_trim(&mut self, beam: Beam, coat: Coat) {
        let (wood, color) = match coat {
            Coat::Bare => (&mut self.timber, beam.color),
            Coat::Painted(color) => (&mut self.paintwork, color * beam.color),
        };
        let beam = Beam { color, ..beam };
        if self.detail == HouseDetail::Full {
            wood.beam(beam);
        } else {
            wood.beam_front(beam);
        }
    }

    pub(super) fn finish(self) -> Vec<Primitive> {
        let builders = [
            self.plaster,
            self.masonry,
            self.tiles,
            self.timber,
            self.paintwork,
            self.glass,
        ];
        builders.map(MeshBuilder::finish).into()
    }
}
