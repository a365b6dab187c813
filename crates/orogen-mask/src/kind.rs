//! The list of masks.

mod combination;
mod curvature;
mod facing;
mod height;
mod image;
mod nearby;
mod noise;
mod recorded;
mod slope;
mod value;
mod water;

use serde::{Deserialize, Serialize};

use crate::area::{Circle, Polygon, Rectangle};
use crate::mask::MaskKind;

orogen_core::kinds! {
    /// Where something applies.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub enum Mask: dyn MaskKind {
        Circle(Circle),
        Rectangle(Rectangle),
        Polygon(Polygon),
        Road(nearby::Road),
        River(nearby::River),
        Water(water::Water),
        Image(image::Image),
        Noise(noise::Noise),
        Height(height::Height),
        Slope(slope::Slope),
        Facing(facing::Facing),
        Curvature(curvature::Curvature),
        Flow(recorded::Flow),
        Wear(recorded::Wear),
        Deposit(recorded::Deposit),
        Value(value::Value),
        All(combination::All<Mask>),
        Any(combination::Any<Mask>),
        Not(combination::Not<Mask>),
    }
}
