//! The list of areas. Each is also a mask.

mod circle;
mod kind;
mod polygon;
mod rectangle;

use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

pub use circle::Circle;
pub use kind::AreaKind;
pub use polygon::Polygon;
pub use rectangle::Rectangle;

orogen_core::kinds! {
    /// A part of the ground. Points are (x, z) in metres.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
    pub enum Area: dyn AreaKind {
        Circle(Circle),
        Rectangle(Rectangle),
        Polygon(Polygon),
    }
}
