//! The `Image` mask.

use glam::Vec2;
use orogen_core::{Channel, Heights, ImageName};
use orogen_schema::Describe;
use orogen_validate::{Input, Label, Place, Validator};
use orogen_work::Hashed;
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::mask::MaskKind;
use crate::row::Row;
use crate::scene::Scene;
use crate::weights::{Weigh, Weights};

/// A grey image or one channel of another, stretched over the terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Image {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// The file, relative to the recipe.
    #[schema(path())]
    path: String,
    /// The part of each pixel, unless the file is grey.
    channel: Option<Channel>,
    /// The layer of an EXR that has several.
    layer: Option<String>,
}

impl Image {
    fn image(&self) -> ImageName {
        ImageName {
            path: self.path.clone(),
            channel: self.channel,
            layer: self.layer.clone(),
        }
    }
}

impl MaskKind for Image {
    fn validate(&self, _validator: &mut Validator, _at: &Place, _context: Context) {}

    fn fit(&self, scene: &Scene) -> Weights {
        Weights::new(Stretched {
            image: scene.images[&self.image()].clone(),
            size: scene.size,
        })
    }

    fn inputs(&self, at: &Place) -> Vec<Input<'_>> {
        vec![Input {
            path: &self.path,
            place: at.field("path"),
            image: Some(self.image()),
        }]
    }
}

#[derive(Debug, Serialize)]
struct Stretched {
    image: Hashed<Heights>,
    size: Vec2,
}

impl Weigh for Stretched {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        for (weight, at) in weights.iter_mut().zip(row.points()) {
            *weight = self.image.stretched(at / self.size);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{scene, weights};

    #[test]
    fn its_corners_lie_on_the_terrains() {
        let mut scene = scene();
        let image = Heights::from_rows(&[vec![0.0, 1.0], vec![0.0, 0.5]]);
        scene.images.insert("a.png".into(), Hashed::grid(image));
        let weights = weights(r#"Image(path: "a.png")"#, &scene, |_| 0.0);
        let found = [[32, 0], [32, 32], [16, 0]].map(|at| weights.at(at.into()));
        assert_eq!(found, [1.0, 0.5, 0.5]);
    }
}
