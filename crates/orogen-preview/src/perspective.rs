//! A view under the sun, by ray tracing. Each pixel depends on nothing but the scene, so the
//! picture is the same on any number of threads.

mod camera;
mod cover;
mod ground;
mod light;
mod models;
mod noise;
mod shot;
mod sides;
mod sky;
mod terrain;
pub mod viewer;
mod world;

use glam::{UVec2, Vec2, Vec3};
use orogen_bake::sketch::{Focus, Scenery, View};
use orogen_core::{Surface, Window};
use rayon::prelude::*;

use crate::canvas::Canvas;
use crate::framing::Framing;
use crate::trace::{Instance, Instances};
use camera::Camera;
use ground::GroundPainter;
use light::Shader;
use models::{Paint, Shapes};
use shot::Shot;
use sky::exposed;
use terrain::TerrainMeshes;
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
    let terrain = TerrainMeshes::of_grid(scenery, framing.focus);
    let shot = Shot::of_grid(&terrain, framing, size);
    draw(scenery, &terrain, shot, size, framing.focus)
}

pub(crate) fn of_mesh(surface: &Surface, width: u32, framing: Framing) -> Canvas {
    let size = size(width, framing.view);
    let terrain = TerrainMeshes::of_mesh(surface);
    let shot = Shot::of_all(&surface.positions, framing, size);
    draw(&Scenery::EMPTY, &terrain, shot, size, Focus::Whole)
}

fn size(width: u32, view: View) -> UVec2 {
    match view {
        View::Perspective => UVec2::new(width, width * 9 / 16),
        View::Map => UVec2::splat(width),
    }
}

fn draw(
    scenery: &Scenery,
    terrain: &TerrainMeshes,
    shot: Shot,
    size: UVec2,
    focus: Focus,
) -> Canvas {
    let Shot { camera, sky } = shot;
    let painter = GroundPainter::new(scenery);
    let models = || scenery.models.iter().map(|model| &**model);
    let paints: Vec<Vec<Paint>> = models().map(Paint::all_of).collect();
    let shapes = Shapes::new(models().zip(paints.iter().map(Vec::as_slice)));
    let cover = cover::instances(scenery, terrain, &shapes, &camera);
    let world = World {
        terrain,
        shapes: &shapes,
        placements: Instances::new(&shapes.meshes, &placements(scenery, &shapes, &camera)),
        cover: Instances::new(&shapes.meshes, &cover),
    };
    let shader = Shader {
        world: &world,
        painter: &painter,
        sky,
        spread: camera.pixel,
    };
    antialiased(size, |at| {
        let ray = camera.ray(at);
        match world.hit(&ray, |_| true) {
            Some(hit) => exposed(shader.of_hit(&ray, &hit, 0.0)),
            None if focus == Focus::Whole => BACKDROP[0].lerp(BACKDROP[1], at.y / size.y as f32),
            None => exposed(shader.sky.color(ray.direction)),
        }
    })
}

fn placements(scenery: &Scenery, shapes: &Shapes, camera: &Camera) -> Vec<Instance<()>> {
    let tiles = scenery.tiles.par_iter().chain(&scenery.finer_tiles);
    tiles
        .flat_map_iter(|tile| &tile.placements)
        .filter_map(|pose| shapes.instance(pose, (), camera))
        .collect()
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
