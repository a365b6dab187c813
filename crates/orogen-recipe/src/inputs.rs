//! The files that a recipe names.

use orogen_displace::mask::Mask;
use orogen_sculpt::layer::Layer;

use crate::{Base, Control, Input, Place, Recipe};

impl Recipe {
    /// The files that the recipe names.
    pub fn inputs(&self) -> Vec<Input<'_>> {
        let (root, mut found) = (Place::root(), Found::default());
        match self {
            Self::Grid(grid) => {
                match &grid.control {
                    Control::File(file) => found.file(&root.field("control"), &file.path, false),
                    Control::Profile { curve, .. } => found
                        .0
                        .extend(curve.inputs(&root.field("control").field("curve"))),
                    _ => {}
                }
                if let Some(displace) = &grid.displace {
                    found.0.extend(displace.inputs(&root.field("displace")));
                }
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
                if let Some(displace) = &mesh.displace {
                    found.0.extend(displace.inputs(&root.field("displace")));
                }
            }
            Self::Profile(profile) => found.0.extend(profile.curve.inputs(&root.field("curve"))),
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
        mask_parts(at, mask).for_each(|(at, part)| self.mask(&at, part));
    }
}

/// The masks that the mask `at` a place combines, with their places.
pub(crate) fn mask_parts<'a>(
    at: &Place,
    mask: &'a Mask,
) -> impl Iterator<Item = (Place, &'a Mask)> {
    let inner = at.item(0);
    mask.parts().iter().enumerate().map(move |(index, part)| {
        if matches!(mask, Mask::Not(_)) {
            (inner.clone(), part)
        } else {
            (inner.item(index), part)
        }
    })
}
