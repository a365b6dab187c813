//! The loops of a stream on a plain, and the oxbows that it leaves.
//!
//! By Howard and Knutson's model, each point moves outwards with the curvature a little upstream of
//! it. Loops grow until they touch the valley's sides, or until their neck is cut off.

use glam::Vec2;
use orogen_mask::{fade, mix};
use orogen_work::Cancelled;

use super::banks::crest;
use super::line::{Knot, evenly, sides, smooth};
use super::sampler::GroundSampler;

/// Lengths are in a stream's scale: its width, or more if its banks need more room than that.
///
/// The farthest that it strays from its valley's line, and the steps in which its room is measured.
const WIDEST_BELT: f32 = 9.0;
const ROOM_STEPS: u16 = 9;
/// It meanders freely down the first grade, and not at all if that is greater by the second.
const FREE_GRADE: f32 = 0.02;
const GRADE_FADE: f32 = 0.025;
/// One of fewer samples is wider than by its nature, and would have loops that are too large.
const SHOWN_WIDTH: f32 = 2.4;
/// It moves onto ground that is up to the first metres higher than its own, or the second lower.
/// Each scale of its size adds the last share.
const HIGHER: f32 = 1.0;
const LOWER: f32 = 0.5;
const LEEWAY_BY_SCALE: f32 = 0.08;
/// The way upstream over which curvature counts.
const MEMORY: f32 = 1.5;
/// The steps of its history, and the share of its scale that it moves in each for a unit of
/// curvature.
const STEPS: u32 = 240;
const PACE: f32 = 0.25;
/// How much the curvature upstream counts, against that at the point itself.
const UPSTREAM: f32 = 2.2;
const LOCAL: f32 = 1.2;
/// The way between the knots that move. With less, they would zigzag.
const STRIDE: f32 = 0.85;
/// The steps between two searches for necks.
const RESAMPLING: u32 = 3;
/// A loop is at least and at most so long.
const SHORTEST_LOOP: f32 = 8.0;
const LONGEST_LOOP: f32 = 70.0;
/// Its ends stay in place for this long.
const ANCHOR: f32 = 5.0;

/// A stream's line, and the loops that it has given up, the latest first.
pub(super) struct Meanders {
    pub(super) line: Vec<Knot>,
    pub(super) oxbows: Vec<Vec<Knot>>,
}

/// What becomes of the `valley` line, whose knots lie `step` metres apart.
pub(super) fn meander(
    valley: Vec<Knot>,
    step: f32,
    sampler: &GroundSampler,
) -> Result<Meanders, Cancelled> {
    let crest = crest(sampler.spacing());
    let scale = |knot: &Knot| knot.z.max(1.4 * crest).max(1.2 * step);
    let places = places(&valley, step, scale, sampler)?;
    let is_open = |index: usize| places[index].radius > 0.1 * places[index].scale;
    let numbers: Vec<usize> = (0..valley.len()).collect();
    let mut meanders = Meanders {
        line: Vec::new(),
        oxbows: Vec::new(),
    };
    for reach in numbers.chunk_by(|&one, &next| is_open(one) == is_open(next)) {
        let reach = reach[0]..reach[0] + reach.len();
        let belt = Belt {
            places: &places[reach.clone()],
            step,
        };
        let mut line = valley[reach].to_vec();
        if belt.has_room() {
            for _ in 0..STEPS / RESAMPLING {
                sampler.cancel.check()?;
                line = strided(&line, scale);
                let places = belt.under(&line);
                for _ in 0..RESAMPLING {
                    migrate(&mut line, &places);
                }
                meanders
                    .oxbows
                    .extend(cut_off(&mut line, &places, 2.0 * crest));
            }
            line = rounded(&line, step);
        }
        meanders.line.extend(line);
    }
    meanders.oxbows = meanders
        .oxbows
        .iter()
        .rev()
        .map(|line| rounded(line, step))
        .collect();
    Ok(meanders)
}

/// Knots on `line` that lie a stride of their `scale` apart, with the same two ends.
fn strided(line: &[Knot], scale: impl Fn(&Knot) -> f32) -> Vec<Knot> {
    let mut knots = vec![line[0]];
    let mut ahead = STRIDE * scale(&line[0]);
    for ends in line.windows(2) {
        let length = ends[0].truncate().distance(ends[1].truncate());
        while ahead < length {
            knots.push(ends[0].lerp(ends[1], ahead / length));
            ahead += STRIDE * scale(&ends[1]);
        }
        ahead -= length;
    }
    let last = line[line.len() - 1];
    if knots.len() > 1 && ahead > STRIDE * scale(&last) / 2.0 {
        knots.pop();
    }
    knots.push(last);
    knots
}

/// `line` without corners, on knots about `step` metres apart.
fn rounded(line: &[Knot], step: f32) -> Vec<Knot> {
    let mut line = evenly(line, step);
    smooth(&mut line, 4);
    line
}

/// The ground over which a stream may wander, as a disc at each knot of its valley.
struct Belt<'a> {
    places: &'a [Place],
    /// The metres between those knots.
    step: f32,
}

#[derive(Clone, Copy)]
struct Place {
    middle: Vec2,
    radius: f32,
    scale: f32,
}

impl Belt<'_> {
    fn has_room(&self) -> bool {
        self.places.len() > 2
            && self
                .places
                .iter()
                .any(|place| place.radius > place.scale / 2.0)
    }

    /// The place that each knot of `line` lies deepest in.
    fn under(&self, line: &[Knot]) -> Vec<Place> {
        let mut nearest = 0;
        let place = |knot: &Knot| {
            let outside = |&index: &usize| {
                let place = self.places[index];
                place.middle.distance(knot.truncate()) - 0.5 * place.radius
            };
            let span = (3.0 * self.places[nearest].scale / self.step) as usize + 2;
            let near = nearest.saturating_sub(span)..(nearest + span + 1).min(self.places.len());
            nearest = near
                .min_by(|a, b| outside(a).total_cmp(&outside(b)))
                .unwrap_or(nearest);
            self.places[nearest]
        };
        line.iter().map(place).collect()
    }
}

/// The room that a stream has at each knot of its `valley`.
fn places(
    valley: &[Knot],
    step: f32,
    scale: impl Fn(&Knot) -> f32,
    sampler: &GroundSampler,
) -> Result<Vec<Place>, Cancelled> {
    let points: Vec<Vec2> = valley.iter().map(|knot| knot.truncate()).collect();
    let heights = sampler.heights(&points)?;
    let last = valley.len() - 1;
    let sides = sides(&points);
    let size = sampler.lattice().size;
    let mut rooms = Vec::new();
    let mut probes = Vec::new();
    let mut free = Vec::new();
    for (index, knot) in valley.iter().enumerate() {
        let scale = scale(knot);
        let span = (ANCHOR * scale / step) as usize + 1;
        let [before, after] = [index.saturating_sub(span), (index + span).min(last)];
        let grade = (heights[before] - heights[after]).abs() / ((after - before) as f32 * step);
        let from_an_end = index.min(last - index) as f32 / span as f32;
        let freedom = fade(grade - FREE_GRADE, GRADE_FADE) * fade(2.0 - from_an_end, 1.5);
        let freedom = freedom * fade(SHOWN_WIDTH - knot.z / sampler.spacing(), 0.5);
        rooms.push(Vec2::ZERO);
        if freedom > 0.0 {
            let stride = WIDEST_BELT * scale / f32::from(ROOM_STEPS);
            for way in [sides[index], -sides[index]] {
                let offsets = (1..=ROOM_STEPS).map(|steps| f32::from(steps) * stride * way);
                probes.extend(offsets.map(|offset| points[index] + offset));
            }
            free.push((index, freedom * stride));
        }
    }

    let within: Vec<Vec2> = probes.iter().map(|at| at.clamp(Vec2::ZERO, size)).collect();
    let ground = sampler.heights(&within)?;
    for (number, (index, stride)) in free.into_iter().enumerate() {
        let leeway = LEEWAY_BY_SCALE * scale(&valley[index]);
        let is_open = |&probe: &usize| {
            let rise = ground[probe] - heights[index];
            probes[probe] == within[probe] && (-LOWER - leeway..HIGHER + leeway).contains(&rise)
        };
        let room = |side: usize| {
            let first = (2 * number + side) * usize::from(ROOM_STEPS);
            let open = (first..first + usize::from(ROOM_STEPS)).take_while(is_open);
            stride * open.count() as f32
        };
        rooms[index] = Vec2::new(room(0), room(1));
    }
    smooth(&mut rooms, 24);

    let place = |index: usize| Place {
        middle: points[index] + sides[index] * (rooms[index].x - rooms[index].y) / 2.0,
        radius: rooms[index].element_sum() / 2.0,
        scale: scale(&valley[index]),
    };
    Ok((0..=last).map(place).collect())
}

/// Moves each knot outwards, as far as its place lets it.
fn migrate(line: &mut [Knot], places: &[Place]) {
    let points: Vec<Vec2> = line.iter().map(|knot| knot.truncate()).collect();
    let sides = sides(&points);
    let mut remembered = 0.0;
    for index in 1..line.len() - 1 {
        let Place {
            middle,
            radius,
            scale,
        } = places[index];
        let before = (points[index] - points[index - 1]).normalize_or_zero();
        let after = (points[index + 1] - points[index]).normalize_or_zero();
        let curvature = before.perp_dot(after) / STRIDE;
        remembered += (curvature - remembered) * STRIDE / (MEMORY + STRIDE / 2.0);
        let mobility = 1.0 - fade(radius / scale - 0.4, 1.0);
        let outwards = (UPSTREAM * mobility * remembered - LOCAL * curvature).clamp(-0.5, 0.5);
        let moved = points[index] - PACE * scale * outwards * sides[index];

        let inwards = (middle - moved).dot(sides[index]);
        let outside = mix(inwards.abs(), moved.distance(middle), mobility) - radius;
        let back = (0.3 * outside).clamp(0.0, 0.25 * scale).copysign(inwards);
        line[index] = (moved + back * sides[index]).extend(line[index].z);
    }
}

/// Takes each loop out of `line` whose ends have only so many metres of `banks` left between them.
fn cut_off(line: &mut Vec<Knot>, places: &[Place], banks: f32) -> Vec<Vec<Knot>> {
    let [shortest, longest] =
        [SHORTEST_LOOP, LONGEST_LOOP].map(|length| (length / STRIDE) as usize);
    let mut kept = Vec::new();
    let mut loops = Vec::new();
    let mut index = 0;
    while index < line.len() {
        kept.push(line[index]);
        let is_neck = |&other: &usize| {
            line[other].truncate().distance(line[index].truncate()) < places[index].scale + banks
        };
        let neck = (index + shortest..(index + longest).min(line.len())).rfind(is_neck);
        loops.extend(neck.map(|neck| line[index..=neck].to_vec()));
        index = neck.unwrap_or(index + 1);
    }
    *line = kept;
    loops
}
