//! The list of layers.

mod coast;
mod crater;
mod curve;
mod dunes;
mod flatten;
mod hills;
mod keep;
mod noise;
mod raise;
mod ridge;
mod river;
mod smooth;
mod stamp;
mod strata;
mod talus;
mod terraces;
mod valley;

use orogen_placement::Placer;
use orogen_schema::Describe;
use orogen_stage::Stage;
use serde::{Deserialize, Serialize};

pub use hills::Hills;
pub use noise::Noise;

orogen_core::kinds! {
    /// One change to the ground.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
    pub enum Layer: dyn Stage {
        Noise(noise::Noise),
        Hills(hills::Hills),
        Raise(raise::Raise),
        Stamp(stamp::Stamp),
        Terraces(terraces::Terraces),
        Curve(curve::Curve),
        Smooth(smooth::Smooth),
        Flatten(flatten::Flatten),
        Road(orogen_road::Road),
        River(river::River),
        Ridge(ridge::Ridge),
        Valley(valley::Valley),
        Dunes(dunes::Dunes),
        Crater(crater::Crater),
        Strata(strata::Strata),
        Talus(talus::Talus),
        Coast(coast::Coast),
        Keep(keep::Keep),
        Prop(orogen_placement::Prop),
        Row(orogen_placement::PropRow),
    }
}

impl Layer {
    /// What it places, if it is a prop or a row.
    pub fn placer(&self) -> Option<Placer<'_>> {
        match self {
            Self::Prop(prop) => Some(prop.placer()),
            Self::Row(row) => Some(row.placer()),
            _ => None,
        }
    }

    /// Whether it makes land at any scale, as roads, rivers, pads and frozen ground do not.
    pub fn is_landform(&self) -> bool {
        !matches!(
            self,
            Self::Road(_) | Self::River(_) | Self::Flatten(_) | Self::Keep(_)
        )
    }

    /// Whether it can change a height, as all but props and rows without pads do.
    pub fn shapes_ground(&self) -> bool {
        self.placer().is_none_or(|placer| placer.has_pads)
    }
}
