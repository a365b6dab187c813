//! A house's walls, with their windows and its door.
//!
//! Each wall is drawn as seen from outside: X runs to the right from its middle, and Z out of it.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec2, Vec3};
use orogen_texture::smoothstep;

use super::design::{PLINTH_DEPTH, PLINTH_HEIGHT, Walling};
use super::shell::{Coat, HouseDetail, HouseShell, PLINTH_LEDGE};
use crate::builder::Beam;

const FRAMES: Coat = Coat::Painted(Vec3::new(0.9, 0.88, 0.82));
const IRON: Coat = Coat::Painted(Vec3::splat(0.02));
const PANES: [Vec3; 2] = [Vec3::splat(0.3), Vec3::ONE];
const PLINTH: Vec3 = Vec3::new(0.72, 0.72, 0.7);
/// The tint of a wall where rain splashes it.
const SPLASHED: Vec3 = Vec3::new(0.78, 0.76, 0.68);

/// Half of the width and of the height, in metres.
const WINDOW: Vec2 = Vec2::new(0.48, 0.58);
const ATTIC_WINDOW: Vec2 = Vec2::new(0.34, 0.42);
const DOOR: Vec2 = Vec2::new(0.52, 1.02);
const TIMBER_WIDTH: f32 = 0.17;

impl HouseShell {
    pub(super) fn add_walls(&mut self) {
        let design = self.design;
        for quarter in 0..4 {
            let is_gable = quarter % 2 == 1;
            let [length, depth] = self.walls().to_array();
            let (half_width, distance) = if is_gable {
                (depth, length)
            } else {
                (length, depth)
            };
            let turn = Affine3A::from_rotation_y(FRAC_PI_2 * quarter as f32);
            self.work_in(turn * Affine3A::from_translation(distance * Vec3::Z));
            self.add_wall(half_width, is_gable);
            if self.detail == HouseDetail::Mass {
                continue;
            }
            self.add_plinth(half_width);
            let bays = if is_gable {
                design.gable_bays
            } else {
                design.long_bays
            };
            let front = if design.has_gable_in_front { 3 } else { 0 };
            for (storey, &height) in design.storeys.iter().enumerate() {
                for (bay, &x) in bays.iter().enumerate() {
                    if (quarter, storey, bay) == (front, 0, design.door) {
                        self.add_door(x);
                    } else {
                        self.add_window(Vec2::new(x, height), WINDOW);
                    }
                }
            }
            if is_gable {
                self.add_window(Vec2::new(0.0, design.eaves + 1.0), ATTIC_WINDOW);
            }
            match design.walling {
                Walling::HalfTimbered => self.add_framing(half_width, bays, is_gable),
                Walling::Plastered => self.add_quoins(half_width, is_gable),
                Walling::Stone if is_gable => self.add_rail(half_width, design.eaves),
                Walling::Stone => {}
            }
        }
    }

    /// Darker at its foot, and in the shade of the roof.
    fn add_wall(&mut self, half_width: f32, is_gable: bool) {
        let (design, eaves) = (self.design, self.design.eaves);
        if is_gable {
            let corners = [
                (-half_width, eaves),
                (half_width, eaves),
                (0.0, self.ridge()),
            ];
            let color =
                |at: Vec3| design.plaster * (1.0 - 0.25 * smoothstep(0.0, 3.0, at.y - eaves));
            self.plaster
                .face(&corners.map(|(x, y)| Vec3::new(x, y, 0.0)), color);
        }
        let (wall, tint) = match design.walling {
            Walling::Stone => (&mut self.masonry, Vec3::ONE),
            _ => (&mut self.plaster, design.plaster),
        };
        if self.detail == HouseDetail::Mass {
            let corners = rectangle([-half_width, half_width], [-PLINTH_DEPTH, eaves], 0.0);
            wall.face(&corners, |_| 0.8 * tint);
            return;
        }
        let shade = if is_gable { 0.0 } else { 0.4 };
        let color = |at: Vec3| {
            let splashed = SPLASHED.lerp(Vec3::ONE, smoothstep(PLINTH_HEIGHT, 1.2, at.y));
            tint * splashed * (1.0 - shade * smoothstep(eaves - 0.9, eaves, at.y))
        };
        for &heights in [PLINTH_HEIGHT, 1.2, eaves - 0.9, eaves].array_windows() {
            wall.face(&rectangle([-half_width, half_width], heights, 0.0), color);
        }
    }

    fn add_plinth(&mut self, half_width: f32) {
        let outer = half_width + PLINTH_LEDGE;
        let face = rectangle(
            [-outer, outer],
            [-PLINTH_DEPTH, PLINTH_HEIGHT],
            PLINTH_LEDGE,
        );
        self.masonry.face(&face, |_| PLINTH);
        let [left, right] = [-half_width, half_width].map(|x| Vec3::new(x, PLINTH_HEIGHT, 0.0));
        self.masonry
            .face(&[face[3], face[2], right, left], |_| PLINTH);
    }

    fn add_window(&mut self, center: Vec2, half: Vec2) {
        let (low, high) = (center - half, center + half);
        let sky = |at: Vec3| PANES[0].lerp(PANES[1], (at.y - low.y) / (high.y - low.y));
        self.glass
            .face(&rectangle([low.x, high.x], [low.y, high.y], 0.04), sky);
        if self.design.walling != Walling::HalfTimbered && half == WINDOW {
            for side in [-1.0, 1.0] {
                self.add_shutter(center + side * (1.5 * half.x + 0.06) * Vec2::X, half);
            }
        }
        if self.detail < HouseDetail::Flat {
            return;
        }
        for x in [low.x, high.x] {
            self.add_board([[x, low.y], [x, high.y]], 0.08, 0.1, FRAMES);
        }
        self.add_board([[center.x, low.y], [center.x, high.y]], 0.05, 0.07, FRAMES);
        for share in [1.0 / 3.0, 2.0 / 3.0] {
            let y = low.lerp(high, share).y;
            self.add_board([[low.x, y], [high.x, y]], 0.03, 0.06, FRAMES);
        }
        let across = |y: f32, past: f32| [[low.x - past, y], [high.x + past, y]];
        self.add_board(across(high.y, 0.05), 0.08, 0.11, FRAMES);
        self.add_board(across(low.y - 0.02, 0.12), 0.08, 0.17, FRAMES);
        if self.design.walling != Walling::HalfTimbered {
            self.add_board(across(high.y + 0.13, 0.22), 0.17, 0.05, Coat::Bare);
        }
    }

    fn add_shutter(&mut self, center: Vec2, half_window: Vec2) {
        let Vec2 { x, y } = center;
        let (width, reach, paint) = (half_window.x, half_window.y, self.design.paint);
        self.add_board(
            [[x, y - reach], [x, y + reach]],
            width,
            0.05,
            Coat::Painted(paint),
        );
        if self.detail == HouseDetail::Full {
            for y in [y - 0.6 * reach, y + 0.6 * reach] {
                let ends = [[x - 0.45 * width, y], [x + 0.45 * width, y]];
                self.add_board(ends, 0.08, 0.075, Coat::Painted(0.8 * paint));
            }
        }
    }

    fn add_door(&mut self, x: f32) {
        let design = self.design;
        let (sill, top) = (PLINTH_HEIGHT, PLINTH_HEIGHT + 2.0 * DOOR.y);
        let shades: &[f32] = match self.detail {
            HouseDetail::Full => &[1.0, 0.82, 1.05, 0.88, 0.98],
            _ => &[0.95],
        };
        let width = 2.0 * DOOR.x / shades.len() as f32;
        for (plank, &shade) in shades.iter().enumerate() {
            let x = x - DOOR.x + (plank as f32 + 0.5) * width;
            self.add_board(
                [[x, sill], [x, top]],
                width,
                0.045,
                Coat::Painted(shade * design.paint),
            );
        }
        if self.detail < HouseDetail::Flat {
            return;
        }
        for x in [x - DOOR.x - 0.06, x + DOOR.x + 0.06] {
            self.add_board([[x, sill], [x, top]], 0.14, 0.12, Coat::Bare);
        }
        let lintel = [-1.0, 1.0].map(|side| [x + side * (DOOR.x + 0.22), top + 0.08]);
        self.add_board(lintel, 0.18, 0.14, Coat::Bare);
        let latch = [0.0, 0.16].map(|rise| [x + DOOR.x - 0.13, sill + 0.92 + rise]);
        self.add_board(latch, 0.035, 0.1, IRON);
        for (height, reach) in [(sill, 0.4), (0.5 * sill, 0.72)] {
            let middle = Vec3::new(x, 0.5 * (height - PLINTH_DEPTH), 0.5 * reach);
            let half_width = (0.6 + 0.4 * reach) * Vec3::X;
            self.masonry.beam(Beam {
                ends: [middle - half_width, middle + half_width],
                facing: Vec3::Z,
                width: height + PLINTH_DEPTH - 0.01,
                depth: reach,
                color: PLINTH,
            });
        }
        if design.has_gable_in_front || design.storeys.len() > 1 {
            self.add_canopy(x, top + 0.3);
        }
    }

    /// A small roof on two brackets, whose eaves are at `height`.
    fn add_canopy(&mut self, x: f32, height: f32) {
        const FALL: Vec3 = Vec3::new(0.0, -0.45, 0.9);
        let [left, right] = [-0.95, 0.95].map(|side| Vec3::new(x + side, height - FALL.y, 0.0));
        self.tiles
            .face(&[left + FALL, right + FALL, right, left], |_| Vec3::ONE);
        let facing = FALL.cross(Vec3::X).normalize();
        self.timber.beam(Beam {
            ends: [left, right].map(|end| end + 0.5 * FALL - 0.04 * facing),
            facing,
            width: FALL.length() - 0.03,
            depth: 0.06,
            color: Vec3::ONE,
        });
        for foot in [left + 0.2 * Vec3::X, right - 0.2 * Vec3::X] {
            self.timber.beam(Beam {
                ends: [foot - Vec3::Y, foot + 0.8 * FALL - 0.06 * Vec3::Y],
                facing: Vec3::X,
                width: 0.08,
                depth: 0.08,
                color: Vec3::ONE,
            });
        }
    }

    /// Stones at the corners, long and short in turn.
    fn add_quoins(&mut self, half_width: f32, is_gable: bool) {
        const COURSE: f32 = 0.29;
        const PROUD: f32 = 0.025;
        if self.detail < HouseDetail::Flat {
            return;
        }
        let outer = half_width + PROUD;
        for course in 0..((self.design.eaves - PLINTH_HEIGHT) / COURSE) as u32 {
            let length = if (course % 2 == 0) == is_gable {
                0.55
            } else {
                0.32
            };
            let heights = [course, course + 1].map(|it| PLINTH_HEIGHT + COURSE * it as f32);
            for ends in [[-outer, length - outer], [outer - length, outer]] {
                self.masonry
                    .face(&rectangle(ends, heights, PROUD), |_| Vec3::ONE);
            }
        }
    }

    /// Posts beside each bay, rails at each floor, and braces at the corners.
    fn add_framing(&mut self, half_width: f32, bays: &[f32], is_gable: bool) {
        let design = self.design;
        let (sill, plate) = (PLINTH_HEIGHT + 0.08, design.eaves - 0.08);
        let floor = 3.05;
        for height in [sill, floor, plate] {
            self.add_rail(half_width, height);
        }
        let corner = half_width - 0.5 * TIMBER_WIDTH + 0.04;
        let beside = WINDOW.x + 0.16;
        let posts = bays.iter().flat_map(|x| [x - beside, x + beside]);
        let mut timbers = Vec::from_iter(
            posts
                .chain([-corner, corner])
                .map(|x| [[x, sill], [x, plate]]),
        );
        let outermost = bays[bays.len() - 1] + beside;
        for side in [-1.0, 1.0] {
            timbers.push([[side * outermost, floor], [side * corner, plate]]);
            timbers.push([[side * corner, sill], [side * outermost, floor]]);
            if is_gable {
                let rafter = self.ridge() - 0.7 * design.pitch;
                timbers.push([[side * 0.55, plate], [side * 0.55, rafter]]);
                timbers.push([[side * 1.9, plate], [side * 0.55, plate + 1.5]]);
            }
        }
        for (number, ends) in timbers.into_iter().enumerate() {
            // Pieces that cross are not in one plane.
            let proud = 0.04 + 0.001 * number as f32;
            self.add_board(ends, TIMBER_WIDTH, proud, Coat::Bare);
        }
        let breast = design.storeys[1] - WINDOW.y - 0.14;
        self.add_board(
            [[-outermost, breast], [outermost, breast]],
            0.14,
            0.03,
            Coat::Bare,
        );
    }

    fn add_rail(&mut self, half_width: f32, height: f32) {
        let ends = [-1.0, 1.0].map(|side| [side * (half_width + 0.06), height]);
        self.add_board(ends, 0.2, 0.07, Coat::Bare);
    }

    /// A timber on the wall, whose front is `proud` of it.
    fn add_board(&mut self, ends: [[f32; 2]; 2], width: f32, proud: f32, coat: Coat) {
        let board = Beam {
            ends: ends.map(|[x, y]| Vec3::new(x, y, 0.5 * proud)),
            facing: Vec3::Z,
            width,
            depth: proud,
            color: Vec3::ONE,
        };
        self.add_trim(board, coat);
    }
}

fn rectangle([left, right]: [f32; 2], [low, high]: [f32; 2], z: f32) -> [Vec3; 4] {
    [(left, low), (right, low), (right, high), (left, high)].map(|(x, y)| Vec3::new(x, y, z))
}
