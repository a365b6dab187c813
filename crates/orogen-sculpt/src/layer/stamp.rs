//! The `Stamp` layer.

use glam::Vec2;
use orogen_core::{Channel, Heights, ImageName, Lattice, Rect};
use orogen_mask::{AreaKind, Mask, Rectangle, Weigh, fade, mix};
use orogen_schema::Describe;
use orogen_stage::{Edit, Fit, FitError, Site, Stage};
use orogen_validate::{Input, Label, Place};
use orogen_work::Hashed;
use serde::{Deserialize, Serialize};

/// Adds an image over a rectangle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Stamp {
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
    /// The rectangle's middle.
    #[schema(position())]
    center: (f32, f32),
    /// Its sides, before it is turned.
    #[schema(length(), sides())]
    size: (f32, f32),
    /// The metres that white adds.
    #[schema(offset(), upright())]
    height: f32,
    /// Degrees from +X towards +Z.
    #[serde(default)]
    #[schema(angle())]
    turn: f32,
    /// The metres inside its edge in which it fades out.
    #[serde(default)]
    #[schema(distance())]
    blend: f32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

impl Stamp {
    fn image(&self) -> ImageName {
        ImageName {
            path: self.path.clone(),
            channel: self.channel,
            layer: self.layer.clone(),
        }
    }

    fn rectangle(&self) -> Rectangle {
        Rectangle::new(self.center, self.size, self.turn)
    }
}

impl Stage for Stamp {
    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        Ok(Fit::new(Imprint {
            image: site.scene.images[&self.image()].clone(),
            center: self.center.into(),
            size: self.size.into(),
            turn_back: Vec2::from_angle(-self.turn.to_radians()),
            height: self.height,
            blend: self.blend,
            reach: self.rectangle().region().reach(),
        }))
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
struct Imprint {
    image: Hashed<Heights>,
    center: Vec2,
    size: Vec2,
    turn_back: Vec2,
    height: f32,
    blend: f32,
    reach: Rect,
}

impl Edit for Imprint {
    fn apply(&self, heights: &mut Heights, _below: &Heights, lattice: Lattice) {
        let (xs, zs) = lattice.axes(heights.window());
        for ((_, heights), z) in heights.rows_mut().zip(zs) {
            for (height, &x) in heights.iter_mut().zip(&xs) {
                let local = self.turn_back.rotate(Vec2::new(x, z) - self.center);
                let outside = (local.abs() - self.size / 2.0).max_element();
                let stamped = *height + self.height * self.image.stretched(local / self.size + 0.5);
                *height = mix(*height, stamped, fade(outside + self.blend, self.blend));
            }
        }
    }

    fn reach(&self) -> Rect {
        self.reach
    }
}

#[cfg(test)]
mod tests {
    use orogen_work::{Cancel, Evaluation};

    use super::*;
    use crate::testing::{LATTICE, scene, stack};

    #[test]
    fn the_image_turns_with_its_rectangle_and_ends_at_its_edge() {
        let mut scene = scene();
        let white_in_the_east = Heights::from_rows(&[vec![0.0, 1.0], vec![0.0, 1.0]]);
        scene
            .images
            .insert("a.png".into(), Hashed::grid(white_in_the_east));
        let layer = r#"Stamp(path: "a.png", center: (40, 40), size: (20, 8), height: 4, turn: 90)"#;
        let stack = stack(layer, &scene, &Evaluation::default());
        let heights = stack.heights(LATTICE.whole(), Cancel::NEVER).unwrap();
        for (z, expected) in [(35, 21.0), (45, 23.0), (51, 20.0)] {
            assert!((heights.at([40, z].into()) - expected).abs() < 1e-4, "{z}");
        }
    }
}
