//! A recipe's layers, fitted to its ground and applied to any window of it.

use glam::{DVec2, Vec2};
use orogen_core::interpolate::Interpolation;
use orogen_core::{Heights, Lattice, Rect, Window, blur};
use orogen_displace::mask::{Area, Course, Rectangle, Scene, fade, mix};
use rayon::prelude::*;

use super::{Layer, grade, way};

/// Points of a course whose ground is computed in one window.
const POINTS_AT_A_TIME: usize = 8;
/// Terraces keep this share of the slope on their treads.
const TREAD_SLOPE: f32 = 0.15;

/// The heights of any window, before the layers.
type Ground<'a> = &'a (dyn Fn(Window) -> Heights + Sync);

/// Layers, in order.
#[derive(Clone, Debug)]
pub struct Stack {
    lattice: Lattice,
    layers: Vec<Placed>,
}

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

impl Stack {
    /// Fits each layer to the ground that those before it leave.
    pub fn new(layers: &[Layer], lattice: Lattice, scene: &Scene, ground: Ground) -> Self {
        let mut stack = Self { lattice, layers: Vec::new() };
        for layer in layers {
            let course = layer.course();
            let points = course.as_ref().map_or(&[][..], |course| &course.points);
            let (levels, meets_ground) = match *layer {
                Layer::Flatten { height: Some(height), .. } => (vec![height], true),
                Layer::Flatten { ref area, .. } => {
                    let Rect { min, max } = Rect::around(area.outline());
                    (stack.heights_at(&[min.midpoint(max)], scene, ground), true)
                }
                Layer::Road { max_slope, .. } => grade::road(
                    points,
                    &stack.heights_at(points, scene, ground),
                    &stack.are_on_pads(points),
                    libm::tanf(max_slope.to_radians()),
                ),
                Layer::River { .. } => {
                    (grade::river(stack.heights_at(points, scene, ground)), true)
                }
                _ => (Vec::new(), true),
            };
            stack.layers.push(Placed { layer: layer.clone(), course, levels, meets_ground });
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
                needed =
                    needed.grown(placed.layer.margin(self.lattice.spacing()), self.lattice.samples);
            }
        }
        (found, needed)
    }

    /// The heights of `window` with all layers applied.
    pub fn heights(&self, window: Window, scene: &Scene, ground: Ground) -> Heights {
        let (layers, needed) = self.reaching(window, scene);
        layers.into_iter().rev().fold(ground(needed), |below, (placed, window)| {
            let bands: Vec<Window> = window.bands(64).collect();
            let values = bands
                .into_par_iter()
                .map(|band| placed.apply(&below, self.lattice, band, scene).into_values());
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
        points.par_chunks(POINTS_AT_A_TIME).flat_map_iter(some).collect()
    }

    fn are_on_pads(&self, points: &[Vec2]) -> Vec<bool> {
        let mut found = vec![false; points.len()];
        for placed in &self.layers {
            if let Layer::Flatten { area, .. } = &placed.layer {
                found
                    .iter_mut()
                    .zip(area.weights(points.iter().copied(), 0.0))
                    .for_each(|(found, weight)| *found |= weight == 1.0);
            }
        }
        found
    }
}

impl Layer {
    /// How many samples around a point its new height reads.
    pub fn margin(&self, spacing: Vec2) -> u32 {
        let own = if let Self::Smooth { radius, .. } = *self {
            blur::margin(radius / spacing)
        } else {
            0
        };
        own.max(self.mask().map_or(0, |mask| mask.margin(spacing)))
    }
}

impl Placed {
    /// The segments of its course that shape the ground in `rect`.
    pub fn segments(&self, rect: Rect) -> impl Iterator<Item = usize> {
        let blend = if let Layer::Road { blend, .. } | Layer::River { blend, .. } = self.layer {
            blend
        } else {
            0.0
        };
        self.course.iter().flat_map(move |course| course.segments_near(rect, blend))
    }

    fn reaches(&self, rect: Rect, scene: &Scene) -> bool {
        let itself = match self.layer {
            Layer::Flatten { ref area, blend, .. } => area.reach(blend).meets(rect),
            Layer::Stamp { center, size, turn, .. } => {
                Area::Rectangle(Rectangle { center, size, turn, blend: 0.0 }).reach(0.0).meets(rect)
            }
            Layer::Road { .. } | Layer::River { .. } => self.segments(rect).next().is_some(),
            _ => true,
        };
        itself && self.layer.mask().is_none_or(|mask| mask.reaches(rect, scene))
    }

    /// The heights of `window` after this layer. `below` must reach its margin further, where the grid does.
    pub fn apply(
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
            let (weights, before) = (mask.weigh(below, lattice, window, scene), below.crop(window));
            for ((height, &before), &weight) in
                shaped.values_mut().iter_mut().zip(before.values()).zip(weights.values())
            {
                *height = mix(before, *height, weight);
            }
        }
        shaped
    }

    fn shape(&self, heights: &mut Heights, lattice: Lattice, scene: &Scene) {
        let (xs, zs) = lattice.axes(heights.window());
        let points = zs.iter().flat_map(|&z| xs.iter().map(move |&x| Vec2::new(x, z)));
        match (&self.layer, &self.course) {
            (Layer::Noise(noise), _) => noise.add_to(scene.seed, &xs, &zs, heights.values_mut()),
            (Layer::Hills(hills), _) => {
                hills.scatter(scene.seed, scene.size).add_to(&xs, &zs, heights.values_mut())
            }
            (Layer::Raise { height: rise, .. }, _) => {
                heights.values_mut().iter_mut().for_each(|height| *height += rise)
            }
            (&Layer::Stamp { ref path, center, size, height: top, turn, blend, .. }, _) => {
                let (image, size, back) =
                    (&scene.images[path], Vec2::from(size), Vec2::from_angle(-turn.to_radians()));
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
            (&Layer::Terraces { height: step, flatness, .. }, _) => {
                heights.values_mut().iter_mut().for_each(|height| {
                    let tread = (*height / step).floor();
                    let stepped = step
                        * (tread + 1.0 - fade(*height / step - tread - flatness, 1.0 - flatness));
                    *height = mix(*height, stepped, (4.0 * flatness).min(1.0 - TREAD_SLOPE));
                })
            }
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
    let mut points: Vec<DVec2> = points.iter().map(|&point| Vec2::from(point).as_dvec2()).collect();
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    let within = |height: f32| f64::from(height).clamp(points[0].x, points[points.len() - 1].x);
    let mapped =
        Interpolation::Monotone.sample(&points, heights.iter().map(|&height| within(height)));
    heights.iter_mut().zip(mapped).for_each(|(height, mapped)| {
        *height = (mapped + f64::from(*height) - within(*height)) as f32
    });
}
