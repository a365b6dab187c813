//! The memory of grids that are done with, kept for the next ones on the same thread.
//!
//! A tier makes a hundred grids of one size, and writes all of each. Clearing new memory for every
//! one would be a fifth of its time.

use std::cell::RefCell;

/// A thread keeps at most so many buffers, of at most so many values.
const MOST_KEPT: usize = 6;
const LONGEST: usize = 640 * 640;

thread_local! {
    static SPARES: RefCell<Vec<Vec<f32>>> = const { RefCell::new(Vec::new()) };
}

/// So many values that mean nothing.
pub(super) fn take(count: usize) -> Vec<f32> {
    let spare = SPARES.with_borrow_mut(Vec::pop);
    let Some(mut values) = spare.filter(|spare| spare.capacity() >= count) else {
        return vec![0.0; count];
    };
    values.resize(count, 0.0);
    values
}

pub(super) fn give_back(values: Vec<f32>) {
    SPARES.with_borrow_mut(|spares| {
        if spares.len() < MOST_KEPT && (1..=LONGEST).contains(&values.capacity()) {
            spares.push(values);
        }
    });
}
