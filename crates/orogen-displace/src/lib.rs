//! Randomness that is addressed and never consumed in order, and the offsets and shapes made
//! from it.
//!
//! Every value is a function of the seed and a place, computed with exactly rounded operations
//! or `libm`. So windows agree with each other, and machines do.

orogen_identity::declare_source_hash!();

pub mod limits;

mod continent;
mod curve;
mod displace;
mod displacement;
mod gaussian;
mod growth;
mod hills;
mod ifs;
mod noise;
mod offset;
mod perlin;
mod random;
mod relief;
mod unmasked;
mod waveform;

pub use continent::Continent;
pub use curve::Curve;
pub use displace::{Direction, Displace, Falloff};
pub use displacement::Displacement;
pub use gaussian::Gaussian;
pub use growth::Growth;
pub use hills::{HillField, HillShape, Hills};
pub use ifs::{Ifs, IfsMap};
pub use noise::{Noise, NoiseField, NoiseKind};
pub use offset::Offset;
pub use perlin::{Octaves, Perlin};
pub use random::{Random, unit};
pub use unmasked::Unmasked;
pub use waveform::{Sine, Waveform};
