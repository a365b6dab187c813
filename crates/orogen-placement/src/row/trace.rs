//! A polyline that is measured along its length.

use std::ops::Range;

use glam::Vec2;
use orogen_core::Rect;

/// The metres between the points at which a trace is tested.
const STEP: f64 = 0.25;
/// The halvings by which the end of a free part is then found.
const HALVINGS: usize = 10;
/// The metres of trace that are held by one rectangle.
const STRETCH: f64 = 8.0;

/// Two or more points, of which no two neighbours are the same. A loop's last is its first.
#[derive(Clone, Debug)]
pub(super) struct Trace {
    points: Vec<Vec2>,
    /// The metres up to each point.
    along: Vec<f64>,
}

impl Trace {
    /// There is none without two different points.
    pub(super) fn new(mut points: Vec<Vec2>) -> Option<Self> {
        points.dedup();
        let mut along = vec![0.0];
        for ends in points.windows(2) {
            along.push(along[along.len() - 1] + length_of(ends.iter().copied()));
        }
        (points.len() >= 2).then_some(Self { points, along })
    }

    pub(super) fn points(&self) -> &[Vec2] {
        &self.points
    }

    pub(super) fn length(&self) -> f64 {
        self.along[self.along.len() - 1]
    }

    pub(super) fn is_closed(&self) -> bool {
        self.points.first() == self.points.last()
    }

    /// The point so many metres along it, or else its nearest end.
    pub(super) fn point(&self, metres: f64) -> Vec2 {
        let next = self.along.partition_point(|&along| along <= metres);
        let next = next.clamp(1, self.points.len() - 1);
        let [from, to] = [self.along[next - 1], self.along[next]];
        if metres >= to {
            return self.points[next];
        }
        let share = ((metres - from) / (to - from)).max(0.0);
        let [start, end] = [next - 1, next].map(|point| self.points[point].as_dvec2());
        (start + share * (end - start)).as_vec2()
    }

    /// The unit vector from `reach` metres before a place to as far after it.
    pub(super) fn heading(&self, metres: f64, reach: f64) -> Vec2 {
        let wrapped = |metres: f64| {
            let round = metres.rem_euclid(self.length());
            self.point(if self.is_closed() { round } else { metres })
        };
        (wrapped(metres + reach) - wrapped(metres - reach)).normalize_or(Vec2::X)
    }

    /// For each point between its ends, the metres up to it and the cosine of the turn there.
    pub(super) fn turns(&self) -> impl Iterator<Item = (f64, f32)> {
        let cosine = |at: &[Vec2]| (at[1] - at[0]).normalize().dot((at[2] - at[1]).normalize());
        let inner = self.along[1..].iter().copied();
        inner.zip(self.points.windows(3).map(cosine))
    }

    /// Rectangles that together hold the ground within `reach` metres.
    pub(super) fn surroundings(&self, reach: f32) -> impl Iterator<Item = Rect> {
        let count = (self.length() / STRETCH) as u32 + 1;
        let around = move |number: u32| {
            let stretch = f64::from(number) * STRETCH..f64::from(number + 1) * STRETCH;
            Rect::around(self.points_within(stretch)).grown(reach)
        };
        (0..count).map(around)
    }

    /// The parts whose points are all free. One that ends within `slack` metres of where the next
    /// begins is joined to it, also across the start of a loop.
    pub(super) fn free_parts(&self, slack: f32, is_free: impl Fn(Vec2) -> bool) -> Vec<Self> {
        let mut parts: Vec<Vec<Vec2>> = Vec::new();
        for range in self.free_ranges(is_free) {
            let part = Vec::from_iter(self.points_within(range));
            if !parts
                .last_mut()
                .is_some_and(|last| join(last, &part, slack))
            {
                parts.push(part);
            }
        }
        if self.is_closed() {
            close(&mut parts, slack);
        }
        parts.into_iter().filter_map(Self::new).collect()
    }

    fn free_ranges(&self, is_free: impl Fn(Vec2) -> bool) -> Vec<Range<f64>> {
        let is_free = |metres| is_free(self.point(metres));
        let steps = (self.length() / STEP).ceil() as u32;
        let at = |step: u32| (f64::from(step) * STEP).min(self.length());
        let mut ranges = Vec::new();
        let mut start = is_free(0.0).then_some(0.0);
        for step in 1..=steps {
            let [before, here] = [step - 1, step].map(at);
            match (start, is_free(here)) {
                (None, true) => start = Some(last_free(here, before, is_free)),
                (Some(from), false) => {
                    ranges.push(from..last_free(before, here, is_free));
                    start = None;
                }
                (None, false) | (Some(_), true) => {}
            }
        }
        ranges.extend(start.map(|from| from..self.length()));
        ranges
    }

    /// The ends of a stretch, and its points between them.
    fn points_within(&self, metres: Range<f64>) -> impl Iterator<Item = Vec2> {
        let first = self.along.partition_point(|&along| along <= metres.start);
        let last = self.along.partition_point(|&along| along < metres.end);
        let inner = self.points[first..last.max(first)].iter().copied();
        let [start, end] = [metres.start, metres.end].map(|end| [self.point(end)]);
        start.into_iter().chain(inner).chain(end)
    }
}

/// The metres along some points.
pub(super) fn length_of(points: impl Iterator<Item = Vec2> + Clone) -> f64 {
    let legs = points.clone().zip(points.skip(1));
    legs.map(|(from, to)| from.as_dvec2().distance(to.as_dvec2()))
        .sum()
}

/// The free place nearest to the edge that lies between a `free` and a `blocked` one, by bisection.
fn last_free(mut free: f64, mut blocked: f64, is_free: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..HALVINGS {
        let middle = free.midpoint(blocked);
        if is_free(middle) {
            free = middle;
        } else {
            blocked = middle;
        }
    }
    free
}

/// Whether `next` begins where `part` ends, and so has been added to it.
fn join(part: &mut Vec<Vec2>, next: &[Vec2], slack: f32) -> bool {
    let last = part.len() - 1;
    let is_met = part[last].distance(next[0]) <= slack;
    if is_met {
        part[last] = part[last].midpoint(next[0]);
        part.extend(&next[1..]);
    }
    is_met
}

/// Joins the last of a loop's parts to its first, which may be itself.
fn close(parts: &mut Vec<Vec<Vec2>>, slack: f32) {
    match &mut parts[..] {
        [] => {}
        [only] => {
            let last = only.len() - 1;
            if only[last].distance(only[0]) <= slack {
                only[0] = only[0].midpoint(only[last]);
                only[last] = only[0];
            }
        }
        [first, .., last] => {
            if join(last, first, slack) {
                parts.remove(0);
            }
        }
    }
}
