//! A view under a low sun, with shadows from a shadow map.

use glam::{Mat3, UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Rect, Window};
use rayon::prelude::*;

use crate::canvas::Canvas;
use crate::land::Land;
use crate::raster::rasterise;
use crate::{Framing, View};

const SUNLIGHT: Vec3 = Vec3::new(2.1, 1.85, 1.5);
const SKYLIGHT: Vec3 = Vec3::new(0.36, 0.45, 0.62);
const HAZE: Vec3 = Vec3::new(0.55, 0.64, 0.76);
const ZENITH: Vec3 = Vec3::new(0.26, 0.39, 0.6);
/// The camera's distance, in lengths of the land's diagonal.
const DISTANCE: f32 = 1.3;

pub(crate) fn draw(land: &Land, width: u32, Framing { view, bearing, .. }: Framing) -> Canvas {
    let (min, max) = land.surface.bounds();
    let points: Vec<Vec3> = land
        .surface
        .positions
        .iter()
        .map(|&at| (at - min.midpoint(max)) / min.distance(max))
        .collect();
    let (camera, sun, size) = match view {
        View::Perspective => (
            facing(bearing, 27.0),
            facing(bearing + 88.0, 27.0),
            UVec2::new(width, width * 9 / 16),
        ),
        View::Map => (
            facing(180.0, 90.0),
            facing(315.0, 40.0),
            UVec2::splat(width),
        ),
    };
    let sunlit = sunlit(land, &points, sun, width.clamp(512, 3072));

    let seen: Vec<Vec3> = points
        .iter()
        .map(|&at| camera * at)
        .map(|at| Vec3::new(at.x, -at.y, 1.0) / (DISTANCE - at.z))
        .collect();
    let shade = |vertex: usize| {
        let sky = (0.65 + 0.35 * land.surface.normals[vertex].y) * land.openness[vertex];
        let lit = land.colors[vertex]
            * (SUNLIGHT * sunlit[vertex] * land.openness[vertex].sqrt() + SKYLIGHT * sky);
        let haze = 0.16 * (1.0 / seen[vertex].z - DISTANCE + 0.3).max(0.0);
        (lit / (1.0 + 0.35 * lit)).lerp(HAZE, haze)
    };
    let colors: Vec<Vec3> = (0..points.len()).into_par_iter().map(shade).collect();
    let mut canvas = Canvas::from_fn(size, |at| ZENITH.lerp(HAZE, at.y as f32 / size.y as f32));
    rasterise(
        size,
        &fitted(seen, size),
        &land.surface.triangles,
        |pixel, triangle, weights| {
            let [a, b, c] = triangle.map(|vertex| colors[vertex as usize]);
            canvas.pixels[pixel] = Mat3::from_cols(a, b, c) * weights;
        },
    );
    canvas
}

/// Turns the world so that +Z points to a compass bearing and an elevation, in degrees.
fn facing(bearing: f32, elevation: f32) -> Mat3 {
    Mat3::from_rotation_x(elevation.to_radians())
        * Mat3::from_rotation_y((bearing - 180.0).to_radians())
}

/// Scales and moves the points' x and y to fill a picture, but for a margin.
fn fitted(points: Vec<Vec3>, size: UVec2) -> Vec<Vec3> {
    let Rect { min, max } = Rect::around(points.iter().map(|at| at.xy()));
    let scale = 0.96 * (size.as_vec2() / (max - min)).min_element();
    points
        .into_iter()
        .map(|at| (size.as_vec2() / 2.0 + scale * (at.xy() - min.midpoint(max))).extend(at.z))
        .collect()
}

/// The share of full sunlight at each vertex.
fn sunlit(land: &Land, points: &[Vec3], sun: Mat3, side: u32) -> Vec<f32> {
    let size = UVec2::splat(side);
    let on_map = |at: Vec3| (sun * at + 0.5) * side as f32;
    let nearness = rasterise(
        size,
        &points.iter().map(|&at| on_map(at)).collect::<Vec<_>>(),
        &land.surface.triangles,
        |_, _, _| (),
    );
    let share = |(&at, &normal): (&Vec3, &Vec3)| {
        // Stepping off the surface keeps it from shading itself.
        let at = on_map(at + normal * 2.5 / side as f32);
        let start = (at.xy() - Vec2::ONE).as_uvec2().min(size - 3);
        let open = Window {
            start,
            end: start + 3,
        }
        .samples()
        .filter(|&texel| nearness.at(texel) <= at.z + 1.0);
        (sun * normal).z.max(0.0) * open.count() as f32 / 9.0
    };
    points
        .par_iter()
        .zip(&land.surface.normals)
        .map(share)
        .collect()
}
