//! Placing things on the ground. A tile has the placements that the whole terrain has there.

mod scatter;

pub use scatter::{Placement, Scatter, Scattering, fit_rules};
