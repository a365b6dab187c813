//! The files that a recipe names.

use orogen_displace::{Displace, Offset, Waveform};

use crate::{Base, Control, Place, Recipe};

/// A file that a recipe names.
#[derive(Clone, Debug, PartialEq)]
pub struct Input<'a> {
    /// The path as written, relative to the recipe.
    pub path: &'a str,
    /// Where it is written.
    pub place: Place,
    /// Whether it is read as an image, with values from 0 to 1.
    pub is_image: bool,
}

impl Recipe {
    /// The files that the recipe names.
    pub fn inputs(&self) -> Vec<Input<'_>> {
        let (shape, displace) = match self {
            Self::Grid(grid) => match &grid.control {
                Control::File(file) => (Some((&file.path, "control")), &grid.displace),
                _ => (None, &grid.displace),
            },
            Self::Mesh(mesh) => match &mesh.base {
                Base::File(file) => (Some((&file.path, "base")), &mesh.displace),
                Base::Inline { .. } => (None, &mesh.displace),
            },
        };
        let root = Place::root();
        let mut inputs = Vec::new();
        if let Some((path, field)) = shape {
            inputs.push(Input { path, place: root.field(field).field("path"), is_image: false });
        }
        if let Some(Displace { offset: Offset::Procedural(Waveform::Image { path, .. }), .. }) =
            displace
        {
            inputs.push(Input {
                path,
                place: root.field("displace").field("offset").field("path"),
                is_image: true,
            });
        }
        inputs
    }
}
