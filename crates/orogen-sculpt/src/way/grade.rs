//! The heights along a road: near the ground, within a grade, with cut and fill in balance.

use orogen_core::Rect;
use orogen_mask::Course;
use orogen_work::{Cancel, Cancelled};

/// Passes of averaging with both neighbours, which round a road's crests and dips.
const EASING: usize = 24;
/// A road meets itself where two points that are this many widths apart along it come together.
const SHORTEST_LOOP: f32 = 3.0;

/// A road's heights.
#[derive(Debug)]
pub(crate) struct Grade {
    /// One for each point of its course.
    pub(crate) levels: Vec<f32>,
    /// Whether it meets the ground at its ends and pins.
    pub(crate) meets_ground: bool,
}

/// Two points, and how far their heights may differ.
#[derive(Clone, Copy)]
struct Link {
    from: usize,
    to: usize,
    rise: f64,
}

/// A road's ground, and the limits on its heights.
struct Profile<'a> {
    ground: &'a [f32],
    links: Vec<Link>,
    cancel: Cancel<'a>,
}

/// The lowest and the highest that each point may lie.
struct Corridor {
    lows: Vec<f64>,
    highs: Vec<f64>,
}

/// Heights near `ground` that rise or fall by at most `max_grade` a metre.
///
/// The road meets the ground at its ends and where it `is_pinned`. If that is too steep it gives up
/// the ends, and then the pins.
pub(crate) fn grade(
    course: &Course,
    ground: &[f32],
    is_pinned: &[bool],
    max_grade: f32,
    cancel: Cancel,
) -> Result<Grade, Cancelled> {
    let profile = Profile {
        ground,
        links: links(course, max_grade, cancel)?,
        cancel,
    };
    let mut heights = profile.balanced()?;

    let last = ground.len() - 1;
    let mut corridor = profile.corridor(|point| is_pinned[point] || point == 0 || point == last)?;
    let meets_ground = corridor.is_open();
    if !meets_ground {
        corridor = profile.corridor(|point| is_pinned[point])?;
    }
    if corridor.is_open() {
        for ((height, low), high) in heights.iter_mut().zip(corridor.lows).zip(corridor.highs) {
            *height = height.clamp(low, high);
        }
    }
    Ok(Grade {
        levels: heights.into_iter().map(|height| height as f32).collect(),
        meets_ground,
    })
}

impl Profile<'_> {
    /// Halfway between a road that only cuts and one that only fills, and eased.
    fn balanced(&self) -> Result<Vec<f64>, Cancelled> {
        let Corridor {
            lows: filled,
            highs: cut,
        } = self.corridor(|_| true)?;
        let mut heights: Vec<f64> = cut
            .into_iter()
            .zip(filled)
            .map(|(cut, filled)| cut.midpoint(filled))
            .collect();
        for _ in 0..EASING {
            heights = eased(&heights);
        }
        self.slacken(&mut heights)?;
        Ok(heights)
    }

    /// What the links allow if the chosen points lie on the ground.
    fn corridor(&self, is_chosen: impl Fn(usize) -> bool) -> Result<Corridor, Cancelled> {
        // The floor is the ceiling of the ground turned upside down.
        let ceiling = |sign: f64| {
            let mut heights = vec![f64::INFINITY; self.ground.len()];
            for point in (0..heights.len()).filter(|&point| is_chosen(point)) {
                heights[point] = sign * f64::from(self.ground[point]);
            }
            self.slacken(&mut heights)?;
            Ok(heights.into_iter().map(|height| sign * height).collect())
        };
        Ok(Corridor {
            lows: ceiling(-1.0)?,
            highs: ceiling(1.0)?,
        })
    }

    /// Lowers heights until no link is stretched.
    fn slacken(&self, heights: &mut [f64]) -> Result<(), Cancelled> {
        loop {
            self.cancel.check()?;
            let forth = self.links.iter().copied();
            let back = self.links.iter().rev().map(|&link| Link {
                from: link.to,
                to: link.from,
                ..link
            });
            let mut is_settled = true;
            for Link { from, to, rise } in forth.chain(back) {
                if heights[from] + rise < heights[to] {
                    heights[to] = heights[from] + rise;
                    is_settled = false;
                }
            }
            if is_settled {
                return Ok(());
            }
        }
    }
}

impl Corridor {
    fn is_open(&self) -> bool {
        self.lows
            .iter()
            .zip(&self.highs)
            .all(|(low, high)| low <= high)
    }
}

fn eased(heights: &[f64]) -> Vec<f64> {
    let last = heights.len() - 1;
    let mean = |point: usize| {
        (heights[point.saturating_sub(1)] + heights[point] + heights[(point + 1).min(last)]) / 3.0
    };
    (0..=last).map(mean).collect()
}

/// A link between each two neighbours, and one wherever the road meets itself.
fn links(course: &Course, max_grade: f32, cancel: Cancel) -> Result<Vec<Link>, Cancelled> {
    let mut links = Vec::new();
    let mut along = vec![0.0];
    for (from, ends) in course.points().windows(2).enumerate() {
        let length = ends[0].distance(ends[1]);
        links.push(Link {
            from,
            to: from + 1,
            rise: f64::from(max_grade * length),
        });
        along.push(along[from] + length);
    }
    for from in 0..along.len() {
        cancel.check()?;
        if let Some(to) = junction(course, &along, from) {
            links.push(Link {
                from,
                to,
                rise: 0.0,
            });
        }
    }
    Ok(links)
}

/// Of the points at which the road comes back to the one numbered `from`, the next to the east.
/// `along` has the metres from the start to each point.
fn junction(course: &Course, along: &[f32], from: usize) -> Option<usize> {
    let points = course.points();
    let from_west = |a: &usize, b: &usize| points[*a].x.total_cmp(&points[*b].x).then(a.cmp(b));
    let comes_back = |&other: &usize| {
        (along[from] - along[other]).abs() > SHORTEST_LOOP * course.width()
            && points[from].distance(points[other]) < course.width()
    };
    let segments = course.segments_near(Rect::around([points[from]]), course.width() / 2.0);
    let near = segments.flat_map(|segment| [segment, segment + 1]);
    near.filter(comes_back)
        .filter(|other| from_west(other, &from).is_gt())
        .min_by(from_west)
}

#[cfg(test)]
mod tests {
    use orogen_mask::CourseKind;

    use super::*;

    /// A road of 100 steps of a metre, at a grade of 0.1 at most.
    fn graded(ground: impl Fn(usize) -> f32, pin: Option<usize>) -> Grade {
        let course = Course::new(CourseKind::Road, None, 2.0, &[(0.0, 0.0), (100.0, 0.0)]);
        let ground: Vec<f32> = (0..=100).map(ground).collect();
        let is_pinned: Vec<bool> = (0..=100).map(|point| Some(point) == pin).collect();
        grade(&course, &ground, &is_pinned, 0.1, Cancel::NEVER).unwrap()
    }

    #[test]
    fn a_road_over_a_step_keeps_its_grade_and_balances_cut_and_fill() {
        let Grade {
            levels,
            meets_ground,
        } = graded(|point| f32::from(point > 50) * 4.0, None);
        assert!(meets_ground);
        assert_eq!([levels[0], levels[100]], [0.0, 4.0]);
        assert!(
            levels
                .windows(2)
                .all(|ends| (ends[1] - ends[0]).abs() <= 0.1001)
        );
        assert!((levels[50] + levels[51] - 4.0).abs() < 0.01);
    }

    #[test]
    fn a_road_that_is_too_steep_gives_up_its_ends_before_its_pins() {
        let Grade {
            levels,
            meets_ground,
        } = graded(|point| point as f32, Some(20));
        assert!(!meets_ground);
        assert_eq!(levels[20], 20.0);
    }
}
