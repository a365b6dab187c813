//! A view under the sun, by ray tracing. Each pixel depends on nothing but the scene, so the
//! picture is the same on any number of threads.

mod camera;
mod land;
mod light;
mod marks;
mod models;
mod noise;
mod shot;
mod sky;
mod species;
mod texture;
mod things;
mod turf;
mod world;

use glam::{UVec2, Vec2, Vec3};
use orogen_bake::sketch::{Focus, Scenery, View};
use orogen_core::{Surface, Window};

use crate::canvas::Canvas;
use crate::framing::Framing;
use light::Shader;
use shot::Shot;
use sky::exposed;
use world::World;

/// The top and the bottom of what lies behind a terrain that is shown whole.
const BACKDROP: [Vec3; 2] = [Vec3::new(0.26, 0.39, 0.6), Vec3::new(0.55, 0.64, 0.76)];
/// A pixel that differs from a neighbour by more than this gets more rays.
const CONTRAST: f32 = 0.06;
/// Where those pass through it: a turned square, so that no two share a row or a column.
const FURTHER_RAYS: [[f32; 2]; 4] = [
    [0.375, 0.125],
    [0.875, 0.375],
    [0.625, 0.875],
    [0.125, 0.625],
];

pub(crate) fn of_grid(scenery: &Scenery, width: u32, framing: Framing) -> Canvas {
    let size = size(width, framing.view);
    let mut world = World::of_grid(scenery, ocean(scenery, framing.focus));
    let shot = Shot::of_grid(&world, &scenery.whole, framing, size);
    world.add_things(&shot.camera);
    draw(&world, shot, size, framing.focus)
}

pub(crate) fn of_mesh(surface: &Surface, width: u32, framing: Framing) -> Canvas {
    let size = size(width, framing.view);
    let shot = Shot::of_all(&surface.positions, framing, size);
    draw(&World::of_mesh(surface), shot, size, Focus::Whole)
}

fn size(width: u32, view: View) -> UVec2 {
    match view {
        View::Perspective => UVec2::new(width, width * 9 / 16),
        View::Map => UVec2::splat(width),
    }
}

/// The sea goes on to the horizon around an island. Seen from within, it does so off any coast.
fn ocean(scenery: &Scenery, focus: Focus) -> Option<f32> {
    let level = scenery.sea_level?;
    let heights = &scenery.whole.heights;
    let last = scenery.whole.lattice.cells();
    let is_on_rim = |at: &UVec2| at.cmpeq(UVec2::ZERO).any() || at.cmpeq(last).any();
    let mut rim = heights.window().samples().filter(is_on_rim);
    let is_sea = |at| heights.at(at) < level;
    let goes_on = match focus {
        Focus::Whole => rim.all(is_sea),
        Focus::Around { .. } | Focus::Eye { .. } => rim.any(is_sea),
    };
    goes_on.then_some(level)
}

fn draw(world: &World, Shot { camera, sky }: Shot, size: UVec2, focus: Focus) -> Canvas {
    let shader = Shader {
        world,
        sky,
        spread: camera.pixel,
    };
    antialiased(size, |at| {
        let ray = camera.ray(at);
        match world.hit(&ray) {
            Some(hit) => exposed(shader.of_hit(&ray, &hit, 0.0)),
            None if focus == Focus::Whole => BACKDROP[0].lerp(BACKDROP[1], at.y / size.y as f32),
            None => exposed(shader.sky.color(ray.direction)),
        }
    })
}

/// Takes the colour at each pixel's centre, and at four more points wherever there is an edge.
fn antialiased(size: UVec2, color: impl Fn(Vec2) -> Vec3 + Sync) -> Canvas {
    let centers = Canvas::from_fn(size, |pixel| color(pixel.as_vec2() + 0.5));
    let center = |pixel| centers.pixels[Window::whole(size).index(pixel)];
    // The eye judges brightness by about its root.
    let seen = |pixel| center(pixel).map(f32::sqrt);
    Canvas::from_fn(size, |pixel| {
        let own = seen(pixel);
        let mut around = Window::square(pixel, 1).grown(1, size).samples();
        if around.all(|other| seen(other).abs_diff_eq(own, CONTRAST)) {
            return center(pixel);
        }
        let further = FURTHER_RAYS.map(|within| color(pixel.as_vec2() + Vec2::from(within)));
        (center(pixel) + further.iter().sum::<Vec3>()) / 5.0
    })
}
