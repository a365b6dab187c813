//! The sizes past which parameters are refused.

/// The most subdivisions.
pub const LEVELS: u32 = 17;
/// The most segments of a curve.
pub const SEGMENTS: u32 = 1 << 22;
/// The highest degree of one polynomial.
pub const DEGREE: u32 = 63;
/// The most hills of one pass.
pub const HILLS: u32 = 10_000;
/// The most octaves of a noise.
pub const OCTAVES: u32 = 16;
