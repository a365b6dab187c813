//! A view under a low sun, with shadows from a shadow map.

use glam::{Mat3, UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Rect, Window};
use rayon::prelude::*;

use crate::canvas::Canvas;
use crate::framing::{Framing, View};
use crate::land::Land;
use crate::raster::rasterise;

const SUNLIGHT: Vec3 = Vec3::new(2.1, 1.85, 1.5);
const SKYLIGHT: Vec3 = Vec3::new(0.36, 0.45, 0.62);
const HAZE: Vec3 = Vec3::new(0.55, 0.64, 0.76);
const ZENITH: Vec3 = Vec3::new(0.26, 0.39, 0.6);
/// The camera's distance, in lengths of the land's diagonal.
const DISTANCE: f32 = 1.3;

pub(crate) fn draw(land: &Land, width: u32, framing: Framing) -> Canvas {
    let Shot { camera, sun, size } = Shot::new(width, framing);
    let points = centred(land);
    let sunlit = sunlit(land, &points, sun, width.clamp(512, 3072));
    let seen: Vec<Vec3> = points.iter().map(|&at| project(camera * at)).collect();
    let colors: Vec<Vec3> = (0..points.len())
        .into_par_iter()
        .map(|vertex| shade(land, vertex, sunlit[vertex], seen[vertex].z))
        .collect();

    let mut canvas = Canvas::from_fn(size, |at| ZENITH.lerp(HAZE, at.y as f32 / size.y as f32));
    let plot = |pixel: usize, triangle: [u32; 3], weights: Vec3| {
        let [a, b, c] = triangle.map(|vertex| colors[vertex as usize]);
        canvas.pixels[pixel] = Mat3::from_cols(a, b, c) * weights;
    };
    rasterise(size, &fitted(seen, size), &land.surface.triangles, plot);
    canvas
}

/// Where the camera and the sun stand, and the picture's pixels.
struct Shot {
    camera: Mat3,
    sun: Mat3,
    size: UVec2,
}

impl Shot {
    fn new(width: u32, framing: Framing) -> Self {
        match framing.view {
            View::Perspective => Self {
                camera: facing(framing.bearing, 27.0),
                sun: facing(framing.bearing + 88.0, 27.0),
                size: UVec2::new(width, width * 9 / 16),
            },
            View::Map => Self {
                camera: facing(180.0, 90.0),
                sun: facing(315.0, 40.0),
                size: UVec2::splat(width),
            },
        }
    }
}

/// The land's vertices around the origin, in lengths of its diagonal.
fn centred(land: &Land) -> Vec<Vec3> {
    let (min, max) = land.surface.bounds();
    let centre = min.midpoint(max);
    let diagonal = min.distance(max);
    let positions = &land.surface.positions;
    positions
        .iter()
        .map(|&at| (at - centre) / diagonal)
        .collect()
}

/// A point's place in the picture, with y down, and its nearness to the camera.
fn project(at: Vec3) -> Vec3 {
    Vec3::new(at.x, -at.y, 1.0) / (DISTANCE - at.z)
}

fn shade(land: &Land, vertex: usize, sunlit: f32, nearness: f32) -> Vec3 {
    let openness = land.openness[vertex];
    let sky = (0.65 + 0.35 * land.surface.normals[vertex].y) * openness;
    let light = SUNLIGHT * sunlit * openness.sqrt() + SKYLIGHT * sky;
    let lit = land.colors[vertex] * light;
    let tone_mapped = lit / (1.0 + 0.35 * lit);
    let haze = 0.16 * (1.0 / nearness - DISTANCE + 0.3).max(0.0);
    tone_mapped.lerp(HAZE, haze)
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
    let place = |at: Vec3| size.as_vec2() / 2.0 + scale * (at.xy() - min.midpoint(max));
    points
        .into_iter()
        .map(|at| place(at).extend(at.z))
        .collect()
}

/// The share of full sunlight at each vertex.
fn sunlit(land: &Land, points: &[Vec3], sun: Mat3, side: u32) -> Vec<f32> {
    let size = UVec2::splat(side);
    let on_map = |at: Vec3| (sun * at + 0.5) * side as f32;
    let from_sun: Vec<Vec3> = points.iter().map(|&at| on_map(at)).collect();
    let nearness = rasterise(size, &from_sun, &land.surface.triangles, |_, _, _| ());
    let share = |(&at, &normal): (&Vec3, &Vec3)| {
        // Stepping off the surface keeps it from shading itself.
        let at = on_map(at + normal * 2.5 / side as f32);
        let start = (at.xy() - Vec2::ONE).as_uvec2().min(size - 3);
        let around = Window {
            start,
            end: start + 3,
        };
        let is_open = |&texel: &UVec2| nearness.at(texel) <= at.z + 1.0;
        let open = around.samples().filter(is_open);
        (sun * normal).z.max(0.0) * open.count() as f32 / 9.0
    };
    points
        .par_iter()
        .zip(&land.surface.normals)
        .map(share)
        .collect()
}
