//! The meshes of a profile, which lies in the XY plane and faces +Z.

use std::ops::Range;

use glam::{DVec2, Vec2, Vec3};
use orogen_core::Surface;
use serde::{Deserialize, Serialize};

use crate::UvTransform;

/// How far a strip lies in front of the ground, in metres.
const STRIP_Z: f32 = 0.01;

/// A band along the surface, for a texture of grass or road.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strip {
    /// Its thickness, in metres.
    pub width: f32,
    /// The metres of surface in which u grows by 1. The default is `width`.
    pub repeat: Option<f32>,
}

/// A sampled profile. Meshes of any run of its points take their attributes from the whole.
#[derive(Clone, Debug)]
pub struct Outline {
    points: Vec<Vec2>,
    /// The length of the surface up to each point.
    arcs: Vec<f64>,
}

impl Outline {
    /// Takes points in order of x. Returns `None` if two are too close for single precision.
    pub fn new(mut points: Vec<Vec2>) -> Option<Self> {
        // On this lattice the difference of any two x is exact, so chunks meet wherever they lie.
        let farthest = points.iter().map(|point| point.x.abs()).fold(0.0, f32::max);
        let step = 2.0 * (farthest.next_up() - farthest);
        points
            .iter_mut()
            .for_each(|point| point.x = (point.x / step).round() * step);
        let mut arc = 0.0;
        let steps = points
            .iter()
            .zip(&points[1..])
            .map(|(a, b)| a.as_dvec2().distance(b.as_dvec2()));
        let arcs = [0.0].into_iter().chain(steps).map(|step| {
            arc += step;
            arc
        });
        let arcs = arcs.collect();
        points
            .is_sorted_by(|a, b| a.x < b.x)
            .then_some(Self { points, arcs })
    }

    /// The surface.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// The ground under a run of points, relative to the first's x, extruded `depth` towards -Z.
    /// Texture coordinates project (x, -y), and run on over the edges.
    pub fn ground(
        &self,
        run: Range<usize>,
        floor: f32,
        depth: f32,
        uvs: &[UvTransform],
    ) -> Surface {
        let (points, mut surface) = (&self.points[run.clone()], Surface::default());
        let (front, back) = (
            |point: Vec2| point.extend(0.0),
            |point: Vec2| point.extend(-depth),
        );
        add_ribbon(
            &mut surface,
            points
                .iter()
                .map(|&at| ([front(at), front(at.with_y(floor))], Vec3::Z)),
        );
        if depth > 0.0 {
            add_ribbon(
                &mut surface,
                run.clone().map(|i| {
                    (
                        [back(self.points[i]), front(self.points[i])],
                        self.normal(i).extend(0.0),
                    )
                }),
            );
            add_ribbon(
                &mut surface,
                points
                    .iter()
                    .map(|&at| ([back(at.with_y(floor)), back(at)], Vec3::NEG_Z)),
            );
            add_ribbon(
                &mut surface,
                points.iter().map(|&at| {
                    (
                        [front(at.with_y(floor)), back(at.with_y(floor))],
                        Vec3::NEG_Y,
                    )
                }),
            );
            let (first, last) = (points[0], points[points.len() - 1]);
            let ends = [
                (run.start == 0, first, [-depth, 0.0], Vec3::NEG_X),
                (run.end == self.points.len(), last, [0.0, -depth], Vec3::X),
            ];
            for (_, at, zs, normal) in ends.into_iter().filter(|end| end.0) {
                add_ribbon(
                    &mut surface,
                    zs.into_iter()
                        .map(|z| ([at.extend(z), at.with_y(floor).extend(z)], normal)),
                );
            }
        }
        let unfolded = surface
            .positions
            .iter()
            .zip(&surface.normals)
            .map(|(at, normal)| match normal.y {
                0.0 => DVec2::new((at.x - normal.x * at.z).into(), (-at.y).into()),
                up => DVec2::new(at.x.into(), (at.z * up.signum() - at.y).into()),
            });
        surface.uvs = uvs
            .iter()
            .map(|transform| unfolded.clone().map(|at| transform.apply(at)).collect())
            .collect();
        surface
            .positions
            .iter_mut()
            .for_each(|at| at.x -= points[0].x);
        surface
    }

    /// The strip along a run of points, relative to the first's x. v runs from 0 at the surface to 1.
    pub fn strip(&self, run: Range<usize>, Strip { width, repeat }: Strip, floor: f32) -> Surface {
        let (origin, mut surface) = (self.points[run.start].with_y(0.0), Surface::default());
        // It hangs straight down, which cannot fold, and further on slopes, to keep its thickness.
        let rung = |i: usize| {
            [
                0.0,
                (width / self.normal(i).y.max(0.5)).min(self.points[i].y - floor),
            ]
            .map(|drop| (self.points[i] - origin - drop * Vec2::Y).extend(STRIP_Z))
        };
        add_ribbon(&mut surface, run.clone().map(|i| (rung(i), Vec3::Z)));
        let us = self.arcs[run]
            .iter()
            .map(|arc| (arc / f64::from(repeat.unwrap_or(width))) as f32);
        surface.uvs = vec![
            us.flat_map(|u| [Vec2::new(u, 0.0), Vec2::new(u, 1.0)])
                .collect(),
        ];
        surface
    }

    fn normal(&self, i: usize) -> Vec2 {
        (self.points[(i + 1).min(self.points.len() - 1)] - self.points[i.saturating_sub(1)])
            .perp()
            .normalize_or(Vec2::Y)
    }
}

/// Joins rungs with two triangles each. From the front, they run left to right with their first end up.
fn add_ribbon(surface: &mut Surface, rungs: impl Iterator<Item = ([Vec3; 2], Vec3)>) {
    for (index, (ends, normal)) in rungs.enumerate() {
        let at = surface.positions.len() as u32;
        surface.positions.extend(ends);
        surface.normals.extend([normal; 2]);
        if index > 0 {
            surface
                .triangles
                .extend([[at - 2, at - 1, at], [at, at - 1, at + 1]]);
        }
    }
}
