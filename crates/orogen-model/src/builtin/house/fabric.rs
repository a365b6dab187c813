//! The materials of houses.

use glam::{UVec2, Vec2, Vec3};
use orogen_texture::smoothstep;

use super::design::HouseDesign;
use crate::assembly::Assembly;
use crate::builtin::materials::{Swatch, TilingMaterial, timber};
use crate::builtin::noise::TilingNoise;
use crate::builtin::random::RandomStream;
use crate::model::ModelMaterial;

#[derive(Clone, Copy)]
pub(super) struct Fabrics {
    pub(super) plaster: TilingMaterial,
    pub(super) masonry: TilingMaterial,
    pub(super) tiles: TilingMaterial,
    pub(super) timber: TilingMaterial,
    /// Pale wood, for vertex colours to paint.
    pub(super) paintwork: TilingMaterial,
    pub(super) glass: usize,
}

impl Fabrics {
    pub(super) fn add_to(assembly: &mut Assembly) -> Self {
        let glass = ModelMaterial {
            color: [0.07, 0.1, 0.13, 1.0],
            roughness: 0.15,
            ..ModelMaterial::matt("glass")
        };
        let timber = timber(assembly);
        Self {
            plaster: plaster(assembly),
            masonry: masonry(assembly),
            tiles: tiles(assembly),
            timber,
            paintwork: timber,
            glass: assembly.add_material(glass, None),
        }
    }

    /// With the tiles and the timber of one house.
    pub(super) fn of(self, design: &HouseDesign, assembly: &mut Assembly) -> Self {
        Self {
            tiles: self.tiles.tinted(assembly, "roof", design.tiles),
            timber: self.timber.tinted(assembly, "beams", design.timber),
            ..self
        }
    }
}

/// Limewash, with trowel marks and faint streaks of rain.
fn plaster(assembly: &mut Assembly) -> TilingMaterial {
    let random = &mut RandomStream::new("plaster", 0);
    let [clouds, streaks, marks, grain] = [(4, 4), (32, 4), (16, 16), (128, 128)]
        .map(|(columns, rows)| TilingNoise::new(columns, rows, random));
    let swatch = Swatch {
        name: "plaster",
        side: 128,
        size: 2.6,
        roughness: 0.95,
        relief: Some(0.006),
    };
    swatch.add_to(assembly, |uv| {
        let (mark, grain) = (marks.at(uv), grain.at(uv));
        let stain = 0.04 * clouds.at(uv) + 0.02 * streaks.at(uv) + 0.025 * mark + 0.03 * grain;
        (0.74 + stain * Vec3::new(0.9, 1.0, 1.2), mark + 0.4 * grain)
    })
}

/// The cell of a bond at `uv`, and the place in it. Every second course is shifted by half a cell.
fn bond(uv: Vec2, cells: UVec2) -> (UVec2, Vec2) {
    let mut position = (uv + 1.0) * cells.as_vec2();
    position.x += 0.5 * (position.y as u32 % 2) as f32;
    (position.as_uvec2(), position.fract())
}

/// Rubble in uneven courses, in pale mortar.
fn masonry(assembly: &mut Assembly) -> TilingMaterial {
    const STONES: UVec2 = UVec2::new(4, 8);
    const GREY: Vec3 = Vec3::new(0.33, 0.32, 0.3);
    const BUFF: Vec3 = Vec3::new(0.42, 0.35, 0.25);
    const MORTAR: Vec3 = Vec3::new(0.27, 0.25, 0.215);
    let random = &mut RandomStream::new("masonry", 0);
    let [shades, hues, lengths, courses, lumps, grain] =
        [(4, 8), (4, 8), (4, 8), (2, 8), (16, 16), (128, 128)]
            .map(|(columns, rows)| TilingNoise::new(columns, rows, random));
    let swatch = Swatch {
        name: "masonry",
        side: 256,
        size: 1.8,
        roughness: 0.95,
        relief: Some(0.02),
    };
    swatch.add_to(assembly, |uv| {
        let (lump, grain) = (lumps.at(uv), grain.at(uv));
        let y = uv.y + 0.03 * courses.at(uv) + 0.005 * lump;
        let course = ((y + 1.0) * STONES.y as f32) as u32 % STONES.y;
        let in_course = Vec2::new(uv.x, course as f32 / STONES.y as f32);
        let x = uv.x + 0.07 * lengths.at(in_course) + 0.007 * lump;
        let (stone, within) = bond(Vec2::new(x, y), STONES);
        let inside = within.min(1.0 - within);
        let face = smoothstep(0.0, 0.09, inside.x) * smoothstep(0.0, 0.18, inside.y);
        let rock =
            GREY.lerp(BUFF, 0.5 + 0.5 * hues.of_cell(stone)) * (1.0 + 0.3 * shades.of_cell(stone));
        let joint = 1.0 - 0.35 * smoothstep(0.3, 0.0, face);
        let color = MORTAR.lerp(rock, smoothstep(0.2, 0.5, face)) * joint;
        (
            color * (1.0 + 0.1 * lump + 0.14 * grain),
            face + 0.3 * lump + 0.08 * grain,
        )
    })
}

/// Plain tiles with round ends, each lapping over the course below.
fn tiles(assembly: &mut Assembly) -> TilingMaterial {
    const TILES: UVec2 = UVec2::new(8, 8);
    const LICHEN: Vec3 = Vec3::new(0.62, 0.85, 0.7);
    let random = &mut RandomStream::new("tiles", 0);
    let [shades, hues, stains, grain] =
        [8, 8, 4, 64].map(|cells| TilingNoise::new(cells, cells, random));
    let swatch = Swatch {
        name: "tiles",
        side: 256,
        size: 2.0,
        roughness: 0.8,
        relief: Some(0.025),
    };
    swatch.add_to(assembly, |uv| {
        let (mut tile, mut within) = bond(uv, TILES);
        let end = |across: f32| 1.0 - 1.1 * (across - 0.5) * (across - 0.5);
        let mut below_lap = within.y + 1.0 - end((within.x + 0.5).fract());
        if within.y > end(within.x) {
            // Past its round end, the top of the next course shows.
            below_lap = within.y - end(within.x);
            (tile, within) = bond(uv + Vec2::new(0.0, 1.0 / TILES.y as f32), TILES);
        }
        let gap = smoothstep(0.0, 0.07, within.x.min(1.0 - within.x));
        let light = (0.45 + 0.55 * smoothstep(0.0, 0.35, below_lap)) * (0.6 + 0.4 * gap);
        let firing =
            Vec3::new(0.0, 0.1, 0.1) * hues.of_cell(tile) + 0.8 + 0.15 * shades.of_cell(tile);
        let lichen = smoothstep(0.2, 1.2, stains.at(uv) + 0.5 * grain.at(uv));
        let color = firing.lerp(LICHEN, 0.7 * lichen) * light * (1.0 + 0.06 * grain.at(uv));
        (color, below_lap + 0.3 * gap)
    })
}
