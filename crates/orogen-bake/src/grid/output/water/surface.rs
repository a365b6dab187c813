//! How the water's attributes are stored.

use glam::{Vec2, Vec3, Vec4};
use orogen_core::Surface;
use orogen_texture::{WATER_COLOR, WaterPoint, shade_water};

use super::vertex::Attributes;

/// Colours are those of water of at least so many metres, or a brook would fade with its edge.
const LEAST_DEPTH: f32 = 0.3;
/// A viewer with no sky to mirror would show deep water as black. In linear light.
const MIRRORED_SKY: Vec3 = Vec3::new(0.02, 0.08, 0.13);

/// What lies under some water.
#[derive(Clone, Copy)]
pub(in crate::grid::output) enum Bed {
    Ground,
    Nothing,
}

/// Adds a vertex and returns its number. Flow, depth and speed are texture coordinates, since some
/// engines drop any other attribute.
pub(in crate::grid::output) fn add_vertex(
    surface: &mut Surface,
    at: Vec3,
    water: &Attributes,
    bed: Bed,
) -> u32 {
    surface.uvs.resize(2, Vec::new());
    surface.positions.push(at);
    surface.normals.push(water.normal);
    surface.uvs[0].push(water.flow);
    surface.uvs[1].push(Vec2::new(water.depth, water.speed));
    surface.colors.push(color(water, bed));
    surface.positions.len() as u32 - 1
}

/// The factors on the material's colour.
fn color(water: &Attributes, bed: Bed) -> [u16; 4] {
    let factors = distant_color(water, bed) / WATER_COLOR.extend(1.0);
    (f32::from(u16::MAX) * factors).round().as_u16vec4().into()
}

/// The water as it looks from afar to a viewer that has no shader for it, in linear RGBA.
pub(in crate::grid::output) fn distant_color(water: &Attributes, bed: Bed) -> Vec4 {
    let shaded = shade_water(&WaterPoint {
        position: Vec3::ZERO,
        normal: water.normal,
        flow: water.flow,
        speed: water.speed,
        depth: water.depth.max(LEAST_DEPTH),
        footprint: f32::INFINITY,
        time: 0.0,
    });
    let shaded = match bed {
        Bed::Ground => shaded,
        Bed::Nothing => shaded.without_bed(),
    };
    (shaded.albedo + MIRRORED_SKY).extend(shaded.opacity)
}
