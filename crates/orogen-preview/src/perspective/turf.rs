//! Blades of grass on green ground, and pebbles on the rest, at the feet of an eye.

use std::f32::consts::TAU;

use glam::{Quat, UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::Window;

use super::camera::Camera;
use super::land::LandGeometry;
use super::models::{SOD, pebbles, sod};
use super::noise::{chance, noise, ramp};
use super::texture::{greenness, materials, snowiness};
use crate::trace::{BvhMesh, Instance, Instances};

/// The metres from the camera within which the ground is covered.
const REACH: f32 = 70.0;
/// How deep a sod is sunk to hide its blades, in metres.
const SUNK: f32 = 0.3;
const GRASS: u32 = 0;
const PEBBLES: u32 = 1;

/// Their colours are factors for that of the ground.
pub(super) fn lay(land: &LandGeometry, camera: &Camera) -> Instances {
    let places = Window::square(UVec2::ZERO, (2.0 * REACH / SOD) as u32);
    let corner = camera.position.xz() - REACH;
    let instances = places.samples().filter_map(|place| {
        let key = 4 * places.index(place) as u32;
        let at = corner + SOD * (place.as_vec2() + 0.5 * Vec2::new(chance(key), chance(key + 1)));
        let at = Vec3::new(at.x, land.ground.height(at), at.y);
        let nearness = ramp(REACH, 0.2 * REACH, at.distance(camera.position));
        if nearness > 0.0 && is_bare(land, at.xz()) {
            cover(land, at, nearness, key + 2)
        } else {
            None
        }
    });
    let instances: Vec<Instance> = instances.collect();
    Instances::new(
        vec![BvhMesh::new(sod()), BvhMesh::new(pebbles())],
        &instances,
    )
}

/// Whether a place is on the terrain, and free of water, holes and paving.
fn is_bare(land: &LandGeometry, at: Vec2) -> bool {
    let relief = land.relief;
    let sample = land.sample(at);
    relief.rect().grown(-SOD).contains(at)
        && !relief.is_open[relief.lattice.whole().index(sample.as_uvec2())]
        && relief.depths.on_surface(sample) == 0.0
        && land.marks.paved.cover(sample, SOD) == 0.0
}

/// What lies at a place. It sinks into the ground with distance, so that no edge shows.
fn cover(land: &LandGeometry, at: Vec3, nearness: f32, key: u32) -> Option<Instance> {
    let corners = land.corners(at.xz());
    let (normal, _) = land.normal_and_openness(&corners);
    let color = materials(land, &corners, at, 0.1);
    if normal.y < 0.72 || snowiness(color) > 0.5 {
        return None;
    }
    let trodden = land.marks.unpaved.cover(land.sample(at.xz()), SOD);
    let growth = greenness(color) * (1.0 - trodden) * (0.75 + 0.4 * noise(at / 1.9).value);
    let (mesh, sunk) = if growth > 0.15 {
        (GRASS, SUNK * (1.0 - growth * nearness).max(0.0))
    } else if chance(key) < 0.5 * nearness {
        (PEBBLES, 0.0)
    } else {
        return None;
    };
    let turn = Quat::from_rotation_y(TAU * chance(key + 1));
    Some(Instance {
        position: at - sunk * Vec3::Y,
        scale: 1.0,
        rotation: Quat::from_rotation_arc(Vec3::Y, normal) * turn,
        mesh,
    })
}
