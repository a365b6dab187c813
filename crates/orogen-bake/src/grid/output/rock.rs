//! A tile's rock, as part of its levels of detail and its collider.

use std::collections::HashMap;

use glam::{Vec3, Vec3Swizzles, Vec4};
use orogen_core::{Heights, Lattice, Surface, Window};
use orogen_export::gltf::EARTH;
use orogen_material::Palette;
use orogen_mesh::{Detail, Lod, Rounding};
use orogen_normals::Normals;
use orogen_recipe::Color;
use orogen_solid::{Rock, RockLevel, RockSurface};
use orogen_texture::{floor_share, to_linear};
use orogen_work::{Cancel, Cancelled, Fingerprint};

use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::tile::RockPart;

/// Gives rock the vertex colours that stand for its materials.
pub(super) struct RockPainter {
    /// Unless materials do not colour the meshes.
    palette: Option<Palette>,
    /// The mean of each material, in linear light.
    colors: Vec<Vec3>,
    /// Whether the ground's colour has its slow variation.
    is_varied: bool,
    is_flat: bool,
}

/// A tile's rock, with the colour of its ground at each sample.
pub(super) struct TileRock<'a> {
    rock: Rock,
    painter: &'a RockPainter,
    ground_colors: [Heights; 3],
    lattice: Lattice,
    rounding: Option<Rounding>,
}

impl RockPainter {
    pub(super) fn new(grid: &Terrain) -> Self {
        let output = &grid.recipe.output;
        let light = |color: &[u8; 3]| Vec3::from(color.map(to_linear));
        Self {
            palette: grid.palette.clone().filter(|_| grid.recipe.is_painted()),
            colors: grid.material_colors.iter().map(light).collect(),
            is_varied: *output.color() != Color::Vertices,
            is_flat: output.normals == Normals::Flat,
        }
    }

    pub(super) fn margin(&self) -> u32 {
        self.palette.as_ref().map_or(0, Palette::margin)
    }

    /// Covers all that it reads, apart from the heights.
    pub(super) fn fingerprint(&self, window: Window) -> Fingerprint {
        let of_ground = self.palette.as_ref().map(|it| it.color_fingerprint(window));
        of_ground
            .unwrap_or_default()
            .with(&(&self.colors, self.is_varied, self.is_flat))
    }

    pub(super) fn tile(
        &self,
        rock: Rock,
        part: &Part,
        heights: &Heights,
        rounding: Option<Rounding>,
    ) -> TileRock<'_> {
        let colors = match &self.palette {
            Some(palette) if self.is_varied => palette.varied_colors(heights, part.window),
            Some(palette) => palette.colors(heights, part.window),
            None => vec![Vec4::from(EARTH).truncate(); part.window.area()],
        };
        let channel = |channel: usize| {
            let values = colors.iter().map(|color| color[channel]).collect();
            Heights::new(part.window, values).rebased()
        };
        TileRock {
            rock,
            painter: self,
            ground_colors: [0, 1, 2].map(channel),
            lattice: part.lattice,
            rounding,
        }
    }
}

impl TileRock<'_> {
    /// Its lowest and its highest point.
    pub(super) fn range(&self) -> (f32, f32) {
        self.rock.range()
    }

    /// As [`rock_level`].
    pub(super) fn level(
        &mut self,
        detail: Detail,
        level: &mut Lod,
        cancel: Cancel,
    ) -> Result<RockLevel<'_>, Cancelled> {
        rock_level(&mut self.rock, detail, level, self.rounding, cancel)
    }

    /// It within `error` metres, with no ground beside it.
    pub(super) fn alone(&mut self, error: f32, cancel: Cancel) -> Result<Vec<RockPart>, Cancelled> {
        let surfaces = self.rock.level(error, cancel)?.surfaces();
        Ok(self.parts(surfaces))
    }

    pub(super) fn parts(&self, surfaces: Vec<RockSurface>) -> Vec<RockPart> {
        surfaces.into_iter().map(|it| self.painted(it)).collect()
    }

    fn painted(&self, rock: RockSurface) -> RockPart {
        let RockSurface {
            lining,
            mut surface,
            finishes,
        } = rock;
        let painter = self.painter;
        for (vertex, finish) in finishes.into_iter().enumerate() {
            let at = surface.positions[vertex].xz() / self.lattice.spacing();
            let ground = Vec3::from(self.ground_colors.each_ref().map(|it| it.interpolate(at)));
            let mut own = ground;
            if painter.palette.is_some() {
                let [walls, floors] = lining.map(|material| painter.colors[material]);
                own = walls + floor_share(surface.normals[vertex]) * (floors - walls);
            }
            let color = ground + finish.own * (finish.daylight * own - ground);
            let color = color.extend(finish.own).min(Vec4::ONE);
            surface
                .colors
                .push((65535.0 * color + 0.5).as_u16vec4().into());
        }
        if painter.is_flat {
            surface = orogen_normals::mesh::flatten(&surface);
        }
        RockPart {
            lining: (!painter.colors.is_empty()).then_some(lining),
            surface,
        }
    }
}

/// The rock's share of a level of detail. It raises the error of that one's `ground` to its own.
pub(super) fn rock_level<'a>(
    rock: &'a mut Rock,
    detail: Detail,
    ground: &mut Lod,
    rounding: Option<Rounding>,
    cancel: Cancel,
) -> Result<RockLevel<'a>, Cancelled> {
    // Half a step along each axis.
    let rounding = rounding.map_or(0.0, |it| 0.87 * it.step);
    let limit = match detail {
        Detail::MaxError(metres) => (metres - rounding).max(0.0),
        Detail::Step(_) | Detail::Triangles(_) => ground.error.max(rock.slight_error()),
    };
    let level = rock.level(limit, cancel)?;
    ground.error = ground.error.max(level.error + rounding);
    Ok(level)
}

/// Adds `rock` to a collider's `ground`, with whose rim it shares its vertices.
pub(super) fn weld(ground: &mut Surface, rock: Surface) {
    let bits = |at: &Vec3| at.to_array().map(f32::to_bits);
    let known: HashMap<_, u32> = ground.positions.iter().map(bits).zip(0..).collect();
    let mut number = |at: &Vec3| {
        known.get(&bits(at)).copied().unwrap_or_else(|| {
            ground.positions.push(*at);
            ground.positions.len() as u32 - 1
        })
    };
    let numbers: Vec<u32> = rock.positions.iter().map(&mut number).collect();
    let renumbered = |triangle: [u32; 3]| triangle.map(|vertex| numbers[vertex as usize]);
    ground
        .triangles
        .extend(rock.triangles.into_iter().map(renumbered));
}
