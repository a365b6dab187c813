//! The files that a recipe names.

use orogen_displace::mask::Mask;
use orogen_displace::{Curve, Displace, Offset, Waveform};
use orogen_sculpt::layer::Layer;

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
        let (root, mut found) = (Place::root(), Found::default());
        match self {
            Self::Grid(grid) => {
                match &grid.control {
                    Control::File(file) => found.file(&root.field("control"), &file.path, false),
                    Control::Profile { curve, .. } => found.curve(&root.field("control"), curve),
                    _ => {}
                }
                found.displace(&root, &grid.displace);
                grid.masks()
                    .into_iter()
                    .for_each(|(_, at, mask)| found.mask(&at, mask));
                for (index, layer) in grid.layers.iter().enumerate() {
                    if let Layer::Stamp { path, .. } = layer {
                        found.file(&root.field("layers").item(index), path, true);
                    }
                }
            }
            Self::Mesh(mesh) => {
                if let Base::File(file) = &mesh.base {
                    found.file(&root.field("base"), &file.path, false);
                }
                found.displace(&root, &mesh.displace);
            }
            Self::Profile(profile) => found.curve(&root, &profile.curve),
        }
        found.0
    }
}

/// Each method takes the place of the value that holds its subject.
#[derive(Default)]
struct Found<'a>(Vec<Input<'a>>);

impl<'a> Found<'a> {
    fn file(&mut self, at: &Place, path: &'a str, is_image: bool) {
        self.0.push(Input {
            path,
            place: at.field("path"),
            is_image,
        });
    }

    fn mask(&mut self, at: &Place, mask: &'a Mask) {
        if let Mask::Image { path } = mask {
            self.file(at, path, true);
        }
        at.parts(mask).for_each(|(at, part)| self.mask(&at, part));
    }

    fn curve(&mut self, at: &Place, curve: &'a Curve) {
        if let Curve::FourPoint { displace, .. } = curve {
            self.displace(&at.field("curve"), displace);
        }
    }

    fn displace(&mut self, at: &Place, displace: &'a Option<Displace>) {
        let Some(displace) = displace else { return };
        if let Offset::Procedural(Waveform::Image { path, .. }) = &displace.offset {
            self.file(&at.field("displace").field("offset"), path, true);
        }
    }
}
