//! One layer, fitted to the ground and applied to a window.

use glam::{DVec2, Vec2};
use orogen_core::interpolate::Interpolation;
use orogen_core::{Heights, Lattice, Rect, Window, blur};
use orogen_displace::mask::{Area, Course, Rectangle, Scene, fade, mix};

use super::{Layer, way};

/// Terraces keep this share of the slope on their treads.
const TREAD_SLOPE: f32 = 0.15;

/// A layer, with what it took from the ground under it.
#[derive(Clone, Debug)]
pub struct Placed {
    /// As the recipe has it.
    pub layer: Layer,
    /// The line of a road or a river.
    pub course: Option<Course>,
    /// The height at each point of the course, or the one height of a `Flatten`.
    pub levels: Vec<f32>,
    /// `false` for a road that is too steep to meet the ground at its ends.
    pub meets_ground: bool,
}

impl Placed {
    /// The segments of its course that shape the ground in `rect`.
    pub fn segments(&self, rect: Rect) -> impl Iterator<Item = usize> {
        let blend = if let Layer::Road { blend, .. } | Layer::River { blend, .. } = self.layer {
            blend
        } else {
            0.0
        };
        self.course
            .iter()
            .flat_map(move |course| course.segments_near(rect, blend))
    }

    pub(super) fn reaches(&self, rect: Rect, scene: &Scene) -> bool {
        let itself = match self.layer {
            Layer::Flatten {
                ref area, blend, ..
            } => area.reach(blend).meets(rect),
            Layer::Stamp {
                center, size, turn, ..
            } => Area::Rectangle(Rectangle {
                center,
                size,
                turn,
                blend: 0.0,
            })
            .reach(0.0)
            .meets(rect),
            Layer::Road { .. } | Layer::River { .. } => self.segments(rect).next().is_some(),
            _ => true,
        };
        itself
            && self
                .layer
                .mask()
                .is_none_or(|mask| mask.reaches(rect, scene))
    }

    /// The heights of `window` after this layer. `below` must reach its margin further, where the grid does.
    pub(super) fn apply(
        &self,
        below: &Heights,
        lattice: Lattice,
        window: Window,
        scene: &Scene,
    ) -> Heights {
        let mut shaped = match self.layer {
            Layer::Smooth { radius, .. } => blur::blur(below, window, radius / lattice.spacing()),
            _ => below.crop(window),
        };
        self.shape(&mut shaped, lattice, scene);
        if let Some(mask) = self.layer.mask() {
            let (weights, before) = (
                mask.weigh(below, lattice, window, scene),
                below.crop(window),
            );
            for ((height, &before), &weight) in shaped
                .values_mut()
                .iter_mut()
                .zip(before.values())
                .zip(weights.values())
            {
                *height = mix(before, *height, weight);
            }
        }
        shaped
    }

    fn shape(&self, heights: &mut Heights, lattice: Lattice, scene: &Scene) {
        let (xs, zs) = lattice.axes(heights.window());
        let points = zs
            .iter()
            .flat_map(|&z| xs.iter().map(move |&x| Vec2::new(x, z)));
        match (&self.layer, &self.course) {
            (Layer::Noise(noise), _) => noise.add_to(scene.seed, &xs, &zs, heights.values_mut()),
            (Layer::Hills(hills), _) => {
                hills
                    .scatter(scene.seed, scene.size)
                    .add_to(&xs, &zs, heights.values_mut())
            }
            (Layer::Raise { height: rise, .. }, _) => heights
                .values_mut()
                .iter_mut()
                .for_each(|height| *height += rise),
            (
                &Layer::Stamp {
                    ref path,
                    center,
                    size,
                    height: top,
                    turn,
                    blend,
                    ..
                },
                _,
            ) => {
                let (image, size, back) = (
                    &scene.images[path],
                    Vec2::from(size),
                    Vec2::from_angle(-turn.to_radians()),
                );
                for (height, at) in heights.values_mut().iter_mut().zip(points) {
                    let local = back.rotate(at - Vec2::from(center));
                    let outside = (local.abs() - size / 2.0).max_element();
                    *height = mix(
                        *height,
                        *height + top * image.stretched(local / size + 0.5),
                        fade(outside + blend, blend),
                    );
                }
            }
            (
                &Layer::Terraces {
                    height: step,
                    flatness,
                    ..
                },
                _,
            ) => heights.values_mut().iter_mut().for_each(|height| {
                let tread = (*height / step).floor();
                let stepped =
                    step * (tread + 1.0 - fade(*height / step - tread - flatness, 1.0 - flatness));
                *height = mix(*height, stepped, (4.0 * flatness).min(1.0 - TREAD_SLOPE));
            }),
            (Layer::Curve { points, .. }, _) => remap(heights.values_mut(), points),
            (Layer::Flatten { area, blend, .. }, _) => {
                let weights = area.weights(points, *blend);
                heights
                    .values_mut()
                    .iter_mut()
                    .zip(weights)
                    .for_each(|(height, weight)| *height = mix(*height, self.levels[0], weight));
            }
            (&Layer::Road { blend, .. }, Some(course)) => {
                way::build(heights, lattice, course, &self.levels, blend, None)
            }
            (&Layer::River { blend, depth, .. }, Some(course)) => {
                way::build(heights, lattice, course, &self.levels, blend, Some(depth))
            }
            _ => {}
        }
    }
}

/// Beyond the curve's ends, heights move as far as the nearer end does.
fn remap(heights: &mut [f32], points: &[(f32, f32)]) {
    let mut points: Vec<DVec2> = points
        .iter()
        .map(|&point| Vec2::from(point).as_dvec2())
        .collect();
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    let within = |height: f32| f64::from(height).clamp(points[0].x, points[points.len() - 1].x);
    let mapped =
        Interpolation::Monotone.sample(&points, heights.iter().map(|&height| within(height)));
    heights.iter_mut().zip(mapped).for_each(|(height, mapped)| {
        *height = (mapped + f64::from(*height) - within(*height)) as f32
    });
}
