//! Waterfalls: a lip, a drop within about one sample, and a plunge pool.

use glam::Vec2;
use orogen_mask::fade;

use super::section::Section;

/// Water leaves its bed where that falls at this grade, by so many metres in all.
const LEAPING_GRADE: f32 = 0.65;
const LOWEST_FALL: f32 = 3.0;
/// A longer slope is parted into falls of about so many widths.
const HIGHEST_FALL: f32 = 3.5;
/// The samples from a lip to the foot of its fall.
const LEAP: f32 = 1.2;
/// The samples that a fall is wide at least. A thinner one would slip under the triangles of its
/// banks.
const NARROWEST_FALL: f32 = 2.5;
/// The points before a lip and after a pool that are left as they are.
const CLEAR: usize = 3;
/// A pool is so many widths long, and in its middle so much wider and deeper than its stream.
const POOL_LENGTH: f32 = 3.0;
const POOL_WIDENING: f32 = 0.8;
const POOL_DEEPENING: f32 = 1.6;
/// It is deeper again by this share of the fall's height.
const SCOUR: f32 = 0.1;
/// Water passes a lip at this share of its depth.
const LIP_DEPTH: f32 = 0.5;
/// The walls around a pool are steeper than a bank by this grade.
const WALL_GRADE: f32 = 1.6;
/// Those walls and the lip are kept clear of for so many times a fall's height downstream.
const GORGE_LENGTH: f32 = 4.0;

/// A stream, seen from above and from the side.
pub(super) struct Course<'a> {
    pub(super) points: &'a mut [Vec2],
    pub(super) levels: &'a mut [f32],
    /// The metres between samples.
    pub(super) spacing: f32,
}

impl Course<'_> {
    /// Lets the water leap from a `lip`, down to `level`.
    pub(super) fn leap(&mut self, lip: usize, level: f32) {
        let ahead = self.points[lip + 1] - self.points[lip];
        self.points[lip + 1] = self.points[lip] + ahead.clamp_length_max(LEAP * self.spacing);
        for own in &mut self.levels[lip + 1..] {
            *own = own.min(level);
        }
    }

    /// Makes falls of its steepest slopes from the `first` point on, and returns their lips.
    /// `widths` are those at each point.
    pub(super) fn steepen(&mut self, first: usize, widths: &[f32]) -> Vec<usize> {
        let mut lips = Vec::new();
        let last = self.points.len().saturating_sub(CLEAR + 1);
        let mut lip = first + CLEAR;
        while lip < last {
            let run = |index: usize| self.points[index].distance(self.points[index + 1]);
            let drop = |from: usize, to: usize| self.levels[from] - self.levels[to];
            let is_falling = |&index: &usize| {
                drop(index, index + 1) > LEAPING_GRADE * run(index)
                    && drop(lip, index) < (HIGHEST_FALL * widths[lip]).max(LOWEST_FALL)
            };
            let foot = lip + (lip..last).take_while(is_falling).count();
            if drop(lip, foot) >= LOWEST_FALL {
                self.leap(lip, self.levels[foot]);
                lips.push(lip);
            }
            lip = foot + 1;
        }
        lips
    }
}

/// Shapes the bed and the banks around a `lip`.
pub(super) fn shape(sections: &mut [Section], lip: usize, spacing: f32) {
    for section in &mut sections[lip - 1..=lip + 2] {
        section.station.width = section.station.width.max(NARROWEST_FALL * spacing);
    }
    let height = sections[lip].station.level - sections[lip + 1].station.level;
    let width = sections[lip].station.width;
    let foot = sections[lip + 1].station.at;
    let length = POOL_LENGTH * width;
    let size = (height / LOWEST_FALL).min(1.0);
    let scour = (SCOUR * height).min(width / 4.0);
    sections[lip].depth *= LIP_DEPTH;
    let mut passed = 0.0;
    let mut before = foot;
    for section in &mut sections[lip + 1..] {
        passed += before.distance(section.station.at);
        before = section.station.at;
        let gorge = fade(passed - length, GORGE_LENGTH * height);
        if gorge == 0.0 {
            break;
        }
        let pool = size * fade(passed - 0.4 * length, 0.6 * length);
        // A pool that widened at once would take the water from the lip beside it.
        let opening = 1.0 - fade(passed, 0.5 * length);
        section.station.width *= 1.0 + POOL_WIDENING * pool * opening;
        section.depth += pool * (POOL_DEEPENING * section.depth + scour);
        section.lean *= 1.0 - pool;
        section.wall = section.wall.max(WALL_GRADE * gorge);
        section.headwall = passed;
    }
    sections[lip].wall = WALL_GRADE;
}
