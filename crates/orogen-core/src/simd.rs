//! Run-time choice of vector instructions.
//!
//! Most kernels are plain loops that the compiler vectorises once for each instruction set. Rust
//! never fuses or reorders float operations, so every copy gives the same bits.

use std::cell::Cell;

use fearless_simd::{Level, dispatch};

thread_local! {
    static LEVEL: Cell<Level> = Cell::new(Level::new());
}

/// Runs `kernel` with the widest instructions that this processor has.
///
/// Only inlined code benefits: mark the closure and what it calls `#[inline(always)]`.
#[inline(always)]
pub fn vectorised<T>(kernel: impl FnOnce() -> T) -> T {
    dispatch!(level(), _simd => kernel())
}

/// The widest instructions that the calling thread may use, for a kernel that names its vectors.
#[inline]
pub fn level() -> Level {
    LEVEL.get()
}

/// Keeps the calling thread to the instructions that every processor of its kind has.
pub fn restrict_to_baseline() {
    LEVEL.set(Level::baseline());
}
