//! The earthworks of a road or a river.

use glam::{DVec2, UVec2};
use orogen_core::{Heights, Lattice};
use orogen_displace::mask::{Course, fade, mix};

/// What a sample has learnt from the segments near it.
#[derive(Clone, Copy)]
struct Nearness {
    distance: f32,
    /// The centre line's height at its nearest point.
    level: f32,
    /// The weighted sum of all near segments' heights, and the sum of their weights.
    sums: DVec2,
}

/// Levels the ground across a course whose centre line has `levels`. With a `depth` it only cuts,
/// and hollows out a bed.
pub(super) fn build(
    heights: &mut Heights,
    lattice: Lattice,
    course: &Course,
    levels: &[f32],
    blend: f32,
    depth: Option<f32>,
) {
    let (window, half_width) = (heights.window(), course.width / 2.0);
    let mut near = vec![
        Nearness {
            distance: f32::INFINITY,
            level: 0.0,
            sums: DVec2::ZERO
        };
        window.area()
    ];
    for index in course.segments_near(lattice.rect(window), blend) {
        let around = lattice.window(course.surroundings(index, blend));
        for row in around.start.y.max(window.start.y)..around.end.y.min(window.end.y) {
            for at in (around.start.x.max(window.start.x)..around.end.x.min(window.end.x))
                .map(|column| UVec2::new(column, row))
            {
                let (share, distance) = course.nearest(index, lattice.position(at));
                let (near, level) = (
                    &mut near[window.index(at)],
                    mix(levels[index], levels[index + 1], share),
                );
                if distance < near.distance {
                    (near.distance, near.level) = (distance, level);
                }
                // Between the legs of a hairpin the nearest height jumps, so banks follow a weighted mean.
                let gap = f64::from((distance - half_width).max(1e-3));
                near.sums += DVec2::new(level.into(), 1.0)
                    * f64::from(fade(distance - half_width, blend))
                    / (gap * gap * gap);
            }
        }
    }
    for (height, near) in heights
        .values_mut()
        .iter_mut()
        .zip(near)
        .filter(|(_, near)| near.sums.y > 0.0)
    {
        let across = near.distance / half_width;
        let level = if across <= 1.0 {
            near.level - depth.unwrap_or(0.0) * (1.0 - across * across)
        } else {
            (near.sums.x / near.sums.y) as f32
        };
        let built = mix(*height, level, fade(near.distance - half_width, blend));
        *height = if depth.is_some() {
            built.min(*height)
        } else {
            built
        };
    }
}
