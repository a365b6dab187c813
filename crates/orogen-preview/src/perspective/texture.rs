//! The colour and the fine relief of the ground at a point.

use glam::{Vec3, Vec3Swizzles};
use orogen_bake::sketch::SplatLayer;

use super::land::{Bilinear, LandGeometry};
use super::noise::{creased, fractal, ramp};
use crate::tint::{STONE, overlaid};

pub(super) const ASPHALT: Vec3 = Vec3::new(0.085, 0.083, 0.085);
const GRAVEL: Vec3 = Vec3::new(0.42, 0.35, 0.25);
const BROOK: Vec3 = Vec3::new(0.04, 0.13, 0.19);
/// The metres across the largest features of each kind of detail.
const PATCHES: f32 = 160.0;
const CRAGS: f32 = 70.0;
const BEDS: f32 = 22.0;
const CROWNS: f32 = 14.0;
const GRAIN: f32 = 6.0;

/// A point of a surface, as light finds it.
#[derive(Clone, Copy)]
pub(super) struct SurfaceSample {
    pub(super) color: Vec3,
    pub(super) normal: Vec3,
    /// The share of the sky that it sees.
    pub(super) openness: f32,
}

/// The ground at a point, where a pixel is `blur` metres wide.
pub(super) fn ground(land: &LandGeometry, at: Vec3, blur: f32) -> SurfaceSample {
    let corners = land.corners(at.xz());
    let (normal, openness) = land.normal_and_openness(&corners);
    let bare = SurfaceSample {
        color: materials(land, &corners, at, blur),
        normal,
        openness,
    };
    let details = [mottled, cragged, wooded, grained];
    let surface = details
        .iter()
        .fold(bare, |surface, detail| detail(surface, at, blur));
    let mut color = surface.color;

    let sample = land.sample(at.xz());
    let edge = blur.min(land.cell);
    let trodden = land.marks.unpaved.cover(sample, edge.max(0.4));
    color = color.lerp(GRAVEL, 0.5 * trodden);
    // From close by, a stream is too narrow to be drawn a cell wide.
    let is_far = ramp(0.05, 0.25, blur / land.cell);
    color = color.lerp(BROOK, 0.8 * is_far * land.marks.streams.cover(sample, edge));
    // The mark's round end would hang down the cliff under a bridge.
    let is_level = ramp(0.5, 0.7, normal.y);
    color = color.lerp(ASPHALT, is_level * land.marks.paved.cover(sample, edge));
    SurfaceSample {
        color: masked(land, at, color),
        ..surface
    }
}

/// Broad patches, where plants are drier or lusher, and other ground is lighter or darker.
fn mottled(surface: SurfaceSample, at: Vec3, blur: f32) -> SurfaceSample {
    let patches = fractal(at, PATCHES, 0.72, blur.max(1.0)).value;
    let of_plants = Vec3::new(0.24, 0.11, 0.1);
    let contrast = Vec3::splat(0.06).lerp(of_plants, greenness(surface.color));
    SurfaceSample {
        color: surface.color * (1.0 + patches * contrast * (1.0 - snowiness(surface.color))),
        ..surface
    }
}

/// Steep ground that is not green is taken for rock, with clefts and level beds.
fn cragged(surface: SurfaceSample, at: Vec3, blur: f32) -> SurfaceSample {
    let steepness = ramp(0.85, 0.65, surface.normal.y);
    let rockiness = steepness * (1.0 - greenness(surface.color)) * (1.0 - snowiness(surface.color));
    if rockiness == 0.0 {
        return surface;
    }
    let crags = creased(at * Vec3::new(1.0, 0.7, 1.0), CRAGS, 0.9, blur);
    let beds = fractal(at * Vec3::new(0.1, 1.0, 0.1), BEDS, 0.85, blur);
    let tilt = 0.2 * crags.slope + 0.13 * beds.slope.y * Vec3::Y;
    let shade = 0.12 * crags.value + 0.12 * beds.value;
    SurfaceSample {
        color: surface.color * (1.0 + rockiness * shade),
        normal: tilted(surface.normal, rockiness * tilt),
        ..surface
    }
}

/// From afar, ground that is dark green is taken for the canopy of a wood.
fn wooded(surface: SurfaceSample, at: Vec3, blur: f32) -> SurfaceSample {
    let darkness = ramp(0.15, 0.1, surface.color.y);
    let cover = darkness * greenness(surface.color) * ramp(0.1, 0.5, blur);
    if cover == 0.0 {
        return surface;
    }
    let crowns = creased(at, CROWNS, 0.7, blur);
    SurfaceSample {
        color: surface.color * (1.0 + 0.28 * cover * crowns.value),
        normal: tilted(surface.normal, 0.3 * cover * crowns.slope),
        ..surface
    }
}

/// The roughness of all ground, which is strongest at its finest. Snow is smoother.
fn grained(surface: SurfaceSample, at: Vec3, blur: f32) -> SurfaceSample {
    let roughness = 1.0 - 0.7 * snowiness(surface.color);
    let grain = fractal(at, GRAIN, 1.17, blur);
    SurfaceSample {
        color: surface.color * (1.0 + 0.055 * roughness * grain.value),
        normal: tilted(surface.normal, 0.035 * roughness * grain.slope),
        ..surface
    }
}

fn tilted(normal: Vec3, slope: Vec3) -> Vec3 {
    (normal - slope.reject_from_normalized(normal)).normalize()
}

/// From 0 to 1, how much a colour is that of plants.
pub(super) fn greenness(color: Vec3) -> f32 {
    ramp(0.9, 1.15, color.y / color.x.max(1.3 * color.z).max(1e-4))
}

/// From 0 to 1, how much a colour is that of snow.
pub(super) fn snowiness(color: Vec3) -> f32 {
    ramp(0.4, 0.7, color.min_element())
}

/// A colour under the mask that the picture shows, if it shows one.
pub(super) fn masked(land: &LandGeometry, at: Vec3, color: Vec3) -> Vec3 {
    match &land.relief.overlay {
        Some(weights) => overlaid(color, weights.interpolate(land.sample(at.xz()))),
        None => color,
    }
}

/// From afar the materials are mixed by their shares. From close by they lie in ragged patches,
/// as a game blends textures by their heights.
pub(super) fn materials(land: &LandGeometry, corners: &Bilinear, at: Vec3, blur: f32) -> Vec3 {
    let splat_layers = &land.relief.splat_layers;
    if splat_layers.is_empty() {
        return STONE;
    }
    let share = |layer: &SplatLayer| corners.mix(|sample| layer.shares[sample].into()) / 255.0;
    let closeness = ramp(0.6, 0.12, blur / land.cell);
    let mut mixed = Vec3::ZERO;
    let mut patched = Vec3::ZERO;
    let mut claims = f32::MIN_POSITIVE;
    for (number, layer) in splat_layers.iter().enumerate() {
        let share = share(layer);
        mixed += share * layer.color;
        let mut claim = share;
        if closeness > 0.0 && (0.02..0.98).contains(&share) {
            let own = at + Vec3::Y * (37.0 * land.cell * number as f32);
            let height = fractal(own, 1.2 * land.cell, 0.75, 1.5 * blur).value;
            claim *= (1.0 + 0.7 * height).max(0.05);
        }
        let squared = claim * claim;
        let claim = squared * squared * squared;
        patched += claim * layer.color;
        claims += claim;
    }
    mixed.lerp(patched / claims, 0.85 * closeness)
}
