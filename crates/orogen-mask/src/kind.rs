//! The list of masks.

mod combination;
mod curvature;
mod facing;
mod height;
mod image;
mod material;
mod moisture;
mod named;
mod nearby;
mod noise;
mod optional;
mod path;
mod recorded;
mod slope;
mod value;
mod water;

use orogen_schema::Describe;
use orogen_validate::Place;
use serde::{Deserialize, Serialize};

use crate::area::{Circle, Polygon, Rectangle};
use crate::mask::MaskKind;

pub use material::MaterialMask;
pub(crate) use named::Definition;

orogen_core::kinds! {
    /// Where something applies.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
    pub enum Mask: dyn MaskKind {
        Circle(Circle),
        Rectangle(Rectangle),
        Polygon(Polygon),
        Path(path::Path),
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
        Moisture(moisture::Moisture),
        Value(value::Value),
        All(combination::All<Mask>),
        Any(combination::Any<Mask>),
        Not(combination::Not<Mask>),
        Named(named::Named<Mask>),
        Material(material::MaterialShare<Mask>),
        Optional(optional::Optional<Mask>),
    }
}

impl Mask {
    /// The masks that are written directly inside this one, with their places.
    pub(crate) fn parts(&self, at: &Place) -> Vec<(Place, &Self)> {
        let list = match self {
            Self::All(all) => &all.0,
            Self::Any(any) => &any.0,
            Self::Not(not) => return vec![(at.item(0), &not.0)],
            Self::Optional(optional) => return vec![(at.item(0), &optional.0)],
            Self::Circle(_)
            | Self::Rectangle(_)
            | Self::Polygon(_)
            | Self::Path(_)
            | Self::Road(_)
            | Self::River(_)
            | Self::Water(_)
            | Self::Image(_)
            | Self::Noise(_)
            | Self::Height(_)
            | Self::Slope(_)
            | Self::Facing(_)
            | Self::Curvature(_)
            | Self::Flow(_)
            | Self::Wear(_)
            | Self::Deposit(_)
            | Self::Moisture(_)
            | Self::Value(_)
            | Self::Material(_)
            | Self::Named(_) => return Vec::new(),
        };
        let places = (0..).map(|index| at.item(0).item(index));
        places.zip(list).collect()
    }
}
