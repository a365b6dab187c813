//! How fast one level erodes.

#[derive(Clone, Copy)]
pub(super) struct Rates<'a> {
    /// From 0 to 1.
    pub(super) strength: f32,
    /// The steepest slope that stands, as a rise for each metre.
    pub(super) talus: f32,
    /// A cell's shorter side, in metres.
    pub(super) cell: f32,
    /// For each cell, the share of any change that it takes.
    pub(super) softness: &'a [f32],
}
