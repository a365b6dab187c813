//! A distance to a line, and the line's height there, that are smooth everywhere off the line.
//!
//! The true distance has a crease inside each bend, and there the nearest height jumps. Here every
//! point of the line pulls with 3 / r⁵, which has a closed integral over a segment. A straight line
//! at a distance d pulls with 4 / d⁴, so the sum gives a distance, and it weighs the heights.

use std::ops::Range;

use glam::{DVec2, Vec2};
use orogen_mask::fade;
use serde::Serialize;

/// A segment's pull fades from one half width away to so many.
pub(super) const REACH: f32 = 1.75;
/// The pull of an endless straight line that is a metre away.
const WHOLE_LINE: f64 = 4.0;
/// Added to squared distances, so that the pull on the line is finite.
const TOUCHING: f64 = 1e-24;
/// A reach that is so many times as long outweighs all rounding.
const SLACK: f64 = 1.001;
/// The most points that are computed at once.
const VECTOR: usize = 8;

/// A straight piece of a line.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Link {
    start: Vec2,
    direction: DVec2,
    length: f64,
    level: f32,
    /// The rise for each metre.
    grade: f64,
}

impl Link {
    pub(super) fn new([start, end]: [Vec2; 2], levels: [f32; 2]) -> Self {
        let run = end.as_dvec2() - start.as_dvec2();
        let rise = f64::from(levels[1]) - f64::from(levels[0]);
        Self {
            start,
            direction: run.normalize_or(DVec2::X),
            length: run.length(),
            level: levels[0],
            grade: rise / run.length().max(TOUCHING),
        }
    }

    /// The points of a row that may feel it. It adds exactly nothing to the others.
    #[inline]
    pub(super) fn felt_among(&self, xs: &[f32], z: f32, half_width: f32) -> Range<usize> {
        let middle = self.start.as_dvec2() + self.direction * self.length / 2.0;
        let radius = SLACK * (f64::from(REACH * half_width) + self.length / 2.0);
        let across = f64::from(z) - middle.y;
        let half_chord = (radius * radius - across * across).max(0.0).sqrt();
        let first = xs.partition_point(|&x| f64::from(x) < middle.x - half_chord);
        let end = xs.partition_point(|&x| f64::from(x) < middle.x + half_chord);
        // Whole vectors leave no points to be done one by one.
        first..xs.len().min(first + (end - first).next_multiple_of(VECTOR))
    }
}

/// An end of a line. It pulls as the missing half of the line would, which makes it round.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Tip {
    pub(super) at: Vec2,
    pub(super) level: f32,
}

/// What one point has learnt from a line.
#[derive(Clone, Copy, Default)]
pub(super) struct Nearness {
    pull: f64,
    weighted_levels: f64,
}

impl Nearness {
    #[inline(always)]
    pub(super) fn add_link(&mut self, link: &Link, at: Vec2, half_width: f32) {
        let offset = at.as_dvec2() - link.start.as_dvec2();
        let along = offset.dot(link.direction);
        let across = offset.perp_dot(link.direction);
        let across_squared = across * across + TOUCHING;
        let beyond = along - along.max(0.0).min(link.length);
        let share = share_felt(across_squared + beyond * beyond, half_width);

        let start = Ray::new(along.abs(), across_squared);
        let end = Ray::new((link.length - along).abs(), across_squared);
        let pull = if beyond == 0.0 {
            WHOLE_LINE / (across_squared * across_squared) - start.pull - end.pull
        } else {
            (start.pull - end.pull).abs()
        };
        let level_abreast = f64::from(link.level) + link.grade * along;
        self.pull += share * pull;
        self.weighted_levels +=
            share * (pull * level_abreast + link.grade * (start.moment - end.moment));
    }

    #[inline(always)]
    pub(super) fn add_tip(&mut self, tip: &Tip, at: Vec2, half_width: f32) {
        let squared = at.as_dvec2().distance_squared(tip.at.as_dvec2()) + TOUCHING;
        let pull = share_felt(squared, half_width) * WHOLE_LINE / (2.0 * squared * squared);
        self.pull += pull;
        self.weighted_levels += pull * f64::from(tip.level);
    }

    /// Infinite out of reach.
    pub(super) fn distance(self) -> f32 {
        if self.pull > 0.0 {
            (WHOLE_LINE / self.pull).sqrt().sqrt() as f32
        } else {
            f32::INFINITY
        }
    }

    /// The line's height, for a point within reach.
    pub(super) fn level(self) -> f32 {
        (self.weighted_levels / self.pull) as f32
    }
}

#[inline(always)]
fn share_felt(distance_squared: f64, half_width: f32) -> f64 {
    let outside = (distance_squared as f32).sqrt() - half_width;
    fade(outside, (REACH - 1.0) * half_width).into()
}

/// The part of an endless line that starts some way past its nearest point.
struct Ray {
    pull: f64,
    /// The pull, weighted by the metres past the nearest point.
    moment: f64,
}

impl Ray {
    #[inline(always)]
    fn new(past: f64, across_squared: f64) -> Self {
        let squared = across_squared + past * past;
        let distance = squared.sqrt();
        let sum = distance + past;
        let common = 1.0 / (squared * distance * sum * sum);
        Self {
            pull: (distance + sum) * common,
            moment: sum * sum * common,
        }
    }
}
