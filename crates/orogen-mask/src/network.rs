//! All the roads and rivers of a terrain.

use std::sync::Arc;

use orogen_core::{Index, Rect};

use crate::course::Course;

/// Courses that can be found by where they run.
#[derive(Clone, Debug, Default)]
pub struct Network {
    courses: Vec<Arc<Course>>,
    index: Index<usize>,
}

impl Network {
    /// Indexes `courses`.
    pub fn new(courses: Vec<Arc<Course>>) -> Self {
        let mut stretches = Vec::new();
        for (number, course) in courses.iter().enumerate() {
            stretches.extend(course.footprint(0.0).into_iter().map(|rect| (rect, number)));
        }
        Self {
            courses,
            index: Index::new(stretches),
        }
    }

    /// Adds a course that was not known before its stage was fitted.
    pub fn add(&mut self, course: Arc<Course>) {
        for rect in course.footprint(0.0) {
            self.index.insert(rect, self.courses.len());
        }
        self.courses.push(course);
    }

    /// The courses that may cover a part of `rect`, in order.
    pub fn near(&self, rect: Rect) -> impl Iterator<Item = &Course> {
        self.index
            .meeting(rect)
            .into_iter()
            .map(|number| &*self.courses[number])
    }
}
