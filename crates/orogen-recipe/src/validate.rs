//! Validation of a recipe's values. Every number passes through a range, which NaN and infinity fail.

mod checks;
mod control;
mod displace;
mod grid;
mod mask;
mod mesh;
mod output;
mod profile;
mod sculpt;

use std::fmt::Display;
use std::ops::RangeInclusive;

use orogen_core::FARTHEST;

use crate::limits::SHORTEST;
use crate::{Place, Problem, Recipe, Severity, VERSION};

/// More problems than this are left for the next build to show.
const MOST_PROBLEMS: usize = 12;

pub(crate) fn recipe(recipe: &Recipe) -> Vec<Problem> {
    let mut validator = Validator::default();
    match recipe {
        Recipe::Grid(grid) => validator.grid(grid),
        Recipe::Mesh(mesh) => validator.mesh(mesh),
        Recipe::Profile(profile) => validator.profile(profile),
    }
    validator.checks(recipe);
    validator.problems
}

pub(crate) fn version(version: u32) -> Option<Problem> {
    let place = Place::root().field("version");
    match version {
        0 => Some(place.error(
            "there is no recipe format 0",
            "write 1, or leave `version` out",
        )),
        1..=VERSION => None,
        _ => Some(place.error(
            format!("this recipe has format {version}, and this Orogen reads up to {VERSION}"),
            "upgrade Orogen",
        )),
    }
}

#[derive(Default)]
struct Validator {
    problems: Vec<Problem>,
}

impl Validator {
    fn report(&mut self, problem: Problem) {
        if self.problems.len() < MOST_PROBLEMS
            || (problem.severity == Severity::Error && self.is_clean())
        {
            self.problems.push(problem);
        }
    }

    fn is_clean(&self) -> bool {
        self.problems
            .iter()
            .all(|problem| problem.severity != Severity::Error)
    }

    fn require(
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

    fn within<T: PartialOrd + Display>(&mut self, at: &Place, value: T, range: RangeInclusive<T>) {
        if !range.contains(&value) {
            let help = format!("write a number from {} to {}", range.start(), range.end());
            self.report(at.error(format!("{value} is out of range for `{}`", at.name()), help));
        }
    }

    /// The length of a list.
    fn at_most(&mut self, at: &Place, count: usize, most: usize) {
        self.require(
            count <= most,
            at,
            format!("`{}` lists {count} items", at.name()),
            format!("keep it to {most} or fewer"),
        );
    }

    fn once_each<T: PartialEq>(&mut self, at: &Place, items: &[T]) {
        if let Some(index) = (0..items.len()).find(|&index| items[..index].contains(&items[index]))
        {
            self.report(at.item(index).error(
                format!("`{}` has this twice", at.name()),
                "remove or rename one of them",
            ));
        }
    }

    /// A height or a coordinate.
    fn metres(&mut self, at: &Place, value: f32) {
        self.within(at, value, -FARTHEST..=FARTHEST);
    }

    /// A length above zero.
    fn length(&mut self, at: &Place, value: f32) {
        self.within(at, value, SHORTEST..=FARTHEST);
    }

    /// A length that may be zero.
    fn distance(&mut self, at: &Place, value: f32) {
        self.within(at, value, 0.0..=FARTHEST);
    }

    fn angle(&mut self, at: &Place, degrees: f32) {
        self.within(at, degrees, -360.0..=360.0);
    }

    fn each<T>(
        &mut self,
        at: &Place,
        items: impl IntoIterator<Item = T>,
        check: impl Fn(&mut Self, &Place, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            check(self, &at.item(index), item);
        }
    }

    fn point(&mut self, at: &Place, point: (f32, f32)) {
        self.each(at, <[f32; 2]>::from(point), Self::metres);
    }

    fn size(&mut self, at: &Place, size: (f32, f32)) {
        self.each(at, <[f32; 2]>::from(size), Self::length);
    }

    /// A range of lengths.
    fn lengths(&mut self, at: &Place, range: (f32, f32)) {
        self.size(at, range);
        self.range(at, range);
    }

    fn range(&mut self, at: &Place, (low, high): (f32, f32)) {
        self.point(at, (low, high));
        if low > high {
            self.report(at.error(
                format!("`{}` runs backwards", at.name()),
                format!("write `({high}, {low})`"),
            ));
        }
    }
}
