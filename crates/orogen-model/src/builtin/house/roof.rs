//! A house's roof and chimney.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3};

use super::shell::{Coat, HouseDetail, HouseShell};
use crate::builder::{Beam, TubeRing};

const POT: Vec3 = Vec3::new(0.5, 0.2, 0.1);
const SOOT: Vec3 = Vec3::splat(0.02);
/// Metres.
const OVERHANG: f32 = 0.5;
const THICKNESS: f32 = 0.16;
const RAFTER_SPACING: f32 = 0.75;

impl HouseShell {
    pub(super) fn add_roof(&mut self) {
        for turn in [0.0, PI] {
            self.work_in(Affine3A::from_rotation_y(turn));
            self.add_slope();
        }
        self.work_in(Affine3A::IDENTITY);
        if self.detail >= HouseDetail::Flat {
            self.add_ridge();
        }
        if self.detail >= HouseDetail::Openings {
            self.add_chimney();
        }
    }

    /// The half that falls towards +Z.
    fn add_slope(&mut self) {
        let design = self.design;
        let reach = self.walls() + OVERHANG;
        let fall = reach.y * Vec3::new(0.0, -design.pitch, 1.0);
        let [left, right] = [-reach.x, reach.x].map(|x| Vec3::new(x, self.ridge(), 0.0));
        let underside = [left, right, right + fall, left + fall];
        let top = [left + fall, right + fall, right, left].map(|at| at + THICKNESS * Vec3::Y);
        let weathered = |at: Vec3| Vec3::splat(1.0 - 0.2 * at.z / reach.y);
        self.tiles.face(&top, weathered);
        if self.detail == HouseDetail::Mass {
            return;
        }
        self.timber.face(&underside, |_| Vec3::splat(0.8));
        let edge = |ends: [Vec3; 2], facing, width| Beam {
            ends: ends.map(|at| at + (THICKNESS - 0.62 * width) * Vec3::Y),
            facing,
            width,
            depth: 0.05,
            color: Vec3::ONE,
        };
        self.add_trim(edge([left + fall, right + fall], Vec3::Z, 0.17), Coat::Bare);
        for (end, facing) in [(left, Vec3::NEG_X), (right, Vec3::X)] {
            self.add_trim(edge([end, end + fall], facing, 0.22), Coat::Bare);
        }
        if self.detail < HouseDetail::Full {
            return;
        }
        let rafters = (2.0 * reach.x / RAFTER_SPACING) as u32;
        for number in 0..rafters {
            let head = left.lerp(right, (number as f32 + 0.5) / rafters as f32) - 0.06 * Vec3::Y;
            self.timber.beam(Beam {
                ends: [head + 0.8 * fall, head + 0.98 * fall],
                facing: Vec3::X,
                width: 0.12,
                depth: 0.09,
                color: Vec3::ONE,
            });
        }
    }

    fn add_ridge(&mut self) {
        let reach = self.walls().x + OVERHANG + 0.04;
        let height = self.ridge() + THICKNESS - 0.04;
        let ring = |(x, radius)| TubeRing {
            center: Vec3::new(x, height, 0.0),
            radius,
            color: Vec3::splat(0.9),
        };
        let profile = [
            (-reach, 0.005),
            (0.02 - reach, 0.14),
            (reach - 0.02, 0.14),
            (reach, 0.005),
        ];
        self.tiles.tube(&profile.map(ring), 6, 0.25);
    }

    fn add_chimney(&mut self) {
        let (x, ridge) = (self.design.chimney, self.ridge());
        let top = ridge + 1.0;
        let mut add_block = |heights: [f32; 2], side: f32, color| {
            self.masonry.beam(Beam {
                ends: [-0.5, 0.5]
                    .map(|end| Vec3::new(x + end * side, heights[0].midpoint(heights[1]), 0.0)),
                facing: Vec3::Z,
                width: heights[1] - heights[0],
                depth: side,
                color,
            });
        };
        add_block([ridge - 0.5, top], 0.72, Vec3::splat(0.9));
        if self.detail < HouseDetail::Flat {
            return;
        }
        add_block([top, top + 0.12], 0.88, Vec3::splat(0.6));
        let ring = |(rise, radius, color)| TubeRing {
            center: Vec3::new(x, top + rise, 0.0),
            radius,
            color,
        };
        let pot = [
            (0.1, 0.16, POT),
            (0.48, 0.12, 0.6 * POT),
            (0.49, 0.005, SOOT),
        ];
        self.plaster.tube(&pot.map(ring), 7, 0.25);
    }
}
