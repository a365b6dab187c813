//! Randomness that is addressed and never consumed in order, and the offsets made from it.
//!
//! Every value is a function of the seed and a place, computed with exactly rounded operations
//! or `libm`. So windows agree with each other, and machines do.

mod displacement;
mod gaussian;
mod noise;
mod offset;
mod random;
mod waveform;

pub use displacement::{Direction, Displace, Displacement, Falloff};
pub use gaussian::Gaussian;
pub use noise::{Octaves, Perlin};
pub use offset::Offset;
pub use random::{Random, unit};
pub use waveform::{Sine, Waveform};
