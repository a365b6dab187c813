//! Randomness that is addressed and never consumed in order, the offsets and shapes made from it,
//! and the masks that say where they apply.
//!
//! Every value is a function of the seed and a place, computed with exactly rounded operations
//! or `libm`. So windows agree with each other, and machines do.

pub mod mask;

mod curve;
mod displacement;
mod fractal;
mod gaussian;
mod growth;
mod hills;
mod ifs;
mod noise;
mod offset;
mod random;
mod relief;
mod waveform;

pub use curve::Curve;
pub use displacement::{Direction, Displace, Displacement, Falloff};
pub use fractal::{Noise, NoiseKind};
pub use gaussian::Gaussian;
pub use growth::Growth;
pub use hills::{HillField, HillShape, Hills};
pub use ifs::{Ifs, IfsMap};
pub use noise::{Octaves, Perlin};
pub use offset::Offset;
pub use random::{Random, unit};
pub use waveform::{Sine, Waveform};
