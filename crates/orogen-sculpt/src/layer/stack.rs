//! A recipe's layers, fitted to its ground and applied to any window of it.

use glam::{Vec2, Vec3};
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_displace::mask::{CourseKind, Scene};
use rayon::prelude::*;

use super::{Layer, Placed, grade};

/// Points of a course whose ground is computed in one window.
const POINTS_AT_A_TIME: usize = 8;

/// The heights of any window, before the layers.
type Ground<'a> = &'a (dyn Fn(Window) -> Heights + Sync);

/// Layers, in order.
#[derive(Clone, Debug)]
pub struct Stack {
    lattice: Lattice,
    layers: Vec<Placed>,
}

impl Stack {
    /// Fits each layer to the ground that those before it leave.
    pub fn new(layers: &[Layer], lattice: Lattice, scene: &Scene, ground: Ground) -> Self {
        let mut stack = Self {
            lattice,
            layers: Vec::new(),
        };
        for layer in layers {
            let course = layer.course();
            let (levels, meets_ground) = match (layer, &course) {
                (
                    &Layer::Flatten {
                        height: Some(height),
                        ..
                    },
                    _,
                ) => (vec![height], true),
                (Layer::Flatten { area, .. }, _) => {
                    let Rect { min, max } = Rect::around(area.outline());
                    (stack.heights_at(&[min.midpoint(max)], scene, ground), true)
                }
                (Layer::Road { max_slope, .. }, Some(course)) => {
                    let (heights, is_pinned) = (
                        stack.heights_at(&course.points, scene, ground),
                        stack.are_built_on(&course.points),
                    );
                    grade::road(
                        course,
                        &heights,
                        &is_pinned,
                        libm::tanf(max_slope.to_radians()),
                    )
                }
                (Layer::River { .. }, Some(course)) => (
                    grade::river(stack.heights_at(&course.points, scene, ground)),
                    true,
                ),
                _ => (Vec::new(), true),
            };
            stack.layers.push(Placed {
                layer: layer.clone(),
                course,
                levels,
                meets_ground,
            });
        }
        stack
    }

    /// Every layer.
    pub fn layers(&self) -> &[Placed] {
        &self.layers
    }

    /// The layers that can affect `window`, last first, each with the window that it must yield; and
    /// the window of the ground under them all.
    pub fn reaching(&self, window: Window, scene: &Scene) -> (Vec<(&Placed, Window)>, Window) {
        let (mut found, mut needed) = (Vec::new(), window);
        for placed in self.layers.iter().rev() {
            if placed.reaches(self.lattice.rect(needed), scene) {
                found.push((placed, needed));
                needed = needed.grown(
                    placed.layer.margin(self.lattice.spacing()),
                    self.lattice.samples,
                );
            }
        }
        (found, needed)
    }

    /// The heights of `window` with all layers applied.
    pub fn heights(&self, window: Window, scene: &Scene, ground: Ground) -> Heights {
        let (layers, needed) = self.reaching(window, scene);
        layers
            .into_iter()
            .rev()
            .fold(ground(needed), |below, (placed, window)| {
                let bands: Vec<Window> = window.bands(64).collect();
                let values = bands.into_par_iter().map(|band| {
                    placed
                        .apply(&below, self.lattice, band, scene)
                        .into_values()
                });
                Heights::new(window, values.collect::<Vec<_>>().concat())
            })
    }

    fn heights_at(&self, points: &[Vec2], scene: &Scene, ground: Ground) -> Vec<f32> {
        let some = |points: &[Vec2]| {
            let heights = self.heights(
                self.lattice.window(Rect::around(points.iter().copied())),
                scene,
                ground,
            );
            points
                .iter()
                .map(|&at| heights.on_surface(at / self.lattice.spacing()))
                .collect::<Vec<_>>()
        };
        points
            .par_chunks(POINTS_AT_A_TIME)
            .flat_map_iter(some)
            .collect()
    }

    /// The point of a course that lies farthest from the finished ground, and how far that is.
    pub fn departure(&self, placed: &Placed, scene: &Scene, ground: Ground) -> Option<(Vec3, f32)> {
        let (points, terrain) = (
            &placed.course.as_ref()?.points,
            self.lattice.rect(self.lattice.whole()),
        );
        let all = points
            .iter()
            .zip(&placed.levels)
            .zip(self.heights_at(points, scene, ground));
        let on_terrain = all.filter(|&((&at, _), _)| terrain.meets(Rect::around([at])));
        on_terrain
            .map(|((at, &level), height)| (Vec3::new(at.x, level, at.y), (height - level).abs()))
            .max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Which points lie on a flattened area or a road.
    fn are_built_on(&self, points: &[Vec2]) -> Vec<bool> {
        let mut found = vec![false; points.len()];
        for placed in &self.layers {
            if let Layer::Flatten { area, .. } = &placed.layer {
                found
                    .iter_mut()
                    .zip(area.weights(points.iter().copied(), 0.0))
                    .for_each(|(found, weight)| *found |= weight == 1.0);
            }
            for road in placed
                .course
                .iter()
                .filter(|course| course.kind == CourseKind::Road)
            {
                let is_on = |at: Vec2| {
                    road.segments_near(Rect::around([at]), 0.0)
                        .any(|index| road.nearest(index, at).1 <= road.width / 2.0)
                };
                found
                    .par_iter_mut()
                    .zip(points)
                    .for_each(|(found, &at)| *found |= is_on(at));
            }
        }
        found
    }
}
