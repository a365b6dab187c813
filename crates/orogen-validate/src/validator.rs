//! Checks on values, beyond the fixed range that the schema gives each number.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::place::Place;
use crate::problem::{Problem, Severity};

/// The most points of a road, a river or a polygon.
pub const LINE_POINTS: usize = 4096;
/// The most control points of a curve.
pub const CURVE_POINTS: u32 = 100_000;

/// More problems than this are left for the next build to show.
const MOST_PROBLEMS: usize = 12;

/// Gathers the problems of one recipe, in the order that they are found.
#[derive(Debug, Default)]
pub struct Validator {
    problems: Vec<Problem>,
}

impl Validator {
    /// Records a problem. Past the first dozen, only a first error is kept. A value has one error.
    pub fn report(&mut self, problem: Problem) {
        let is_refused =
            |old: &Problem| old.severity == Severity::Error && old.place == problem.place;
        if self.problems.iter().any(is_refused) {
            return;
        }
        let is_first_error = problem.severity == Severity::Error && self.is_clean();
        if is_first_error || self.problems.len() < MOST_PROBLEMS {
            self.problems.push(problem);
        }
    }

    /// Whether no error has been reported, so that the values checked so far are safe to use.
    pub fn is_clean(&self) -> bool {
        self.problems
            .iter()
            .all(|problem| problem.severity != Severity::Error)
    }

    /// What was reported.
    pub fn into_problems(self) -> Vec<Problem> {
        self.problems
    }

    /// Reports an error unless a condition `holds`.
    pub fn require(
        &mut self,
        holds: bool,
        at: &Place,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        if !holds {
            self.report(at.error(message, help));
        }
    }

    /// A number within a range.
    pub fn within<T: PartialOrd + Display>(
        &mut self,
        at: &Place,
        value: T,
        range: RangeInclusive<T>,
    ) {
        if !range.contains(&value) {
            let message = format!("{value} is out of range for `{}`", at.name());
            let help = format!("write a number from {} to {}", range.start(), range.end());
            self.report(at.error(message, help));
        }
    }

    /// The length of a list.
    pub fn at_most(&mut self, at: &Place, count: usize, most: usize) {
        if count > most {
            let message = format!("`{}` lists {count} items", at.name());
            let help = format!("keep it to {most} or fewer");
            self.report(at.error(message, help));
        }
    }

    /// A short list in which nothing is repeated.
    pub fn once_each<T: PartialEq>(&mut self, at: &Place, items: &[T]) {
        for (index, item) in items.iter().enumerate() {
            if items[..index].contains(item) {
                let message = format!("`{}` has this twice", at.name());
                let help = "remove or rename one of them";
                self.report(at.item(index).error(message, help));
                return;
            }
        }
    }

    /// Runs `check` on each item of the list or tuple `at` a place.
    pub fn each<T>(
        &mut self,
        at: &Place,
        items: impl IntoIterator<Item = T>,
        check: impl Fn(&mut Self, &Place, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            check(self, &at.item(index), item);
        }
    }

    /// The tension of four-point subdivision.
    pub fn omega(&mut self, at: &Place, omega: f32) {
        if self.is_clean() && !(0.0..=0.125).contains(&omega) {
            self.report(at.warning(
                "this `omega` makes the detail wild",
                "values from 0 to 0.125 give smooth ground",
            ));
        }
    }

    /// A range of heights or coordinates, lowest first.
    pub fn range(&mut self, at: &Place, (low, high): (f32, f32)) {
        if low > high {
            let message = format!("`{}` runs backwards", at.name());
            let help = format!("write `({high}, {low})`");
            self.report(at.error(message, help));
        }
    }

    /// The (x, z) points of a road, a river or a polygon.
    pub fn line(&mut self, at: &Place, points: &[(f32, f32)], fewest: usize) {
        if points.len() < fewest {
            let message = format!("this needs at least {fewest} points");
            self.report(at.error(message, "write each as `(x, z)`"));
        }
        self.at_most(at, points.len(), LINE_POINTS);
    }

    /// The (x, y) points of a function, in any order.
    pub fn curve_points(&mut self, at: &Place, points: &[(f32, f32)]) {
        self.require(
            points.len() >= 2,
            at,
            "a curve needs at least 2 points",
            "write them as `[(0, 5), (10, 0)]`",
        );
        self.at_most(at, points.len(), CURVE_POINTS as usize);
        if let Some(index) = first_repeated_x(points) {
            let message = format!("two points have x = {}", points[index].0);
            let help = "a curve has one height at each x; for a cliff, move one a little sideways";
            self.report(at.item(index).error(message, help));
        }
    }
}

fn first_repeated_x(points: &[(f32, f32)]) -> Option<usize> {
    let mut seen = HashSet::new();
    for (index, &(x, _)) in points.iter().enumerate() {
        // Adding zero gives -0 the bits of 0.
        let is_new = seen.insert((x + 0.0).to_bits());
        if !is_new {
            return Some(index);
        }
    }
    None
}
