//! What is left of a model from so far away that it is smaller than a pixel.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::raster::Projection;
use super::sampler::MaterialSampler;
use crate::builder::outward;
use crate::model::{Model, ModelMaterial, Primitive, Variation};

/// The sine of the angle by which the viewer looks down: 30°, as onto a far hillside.
const DEPRESSION: f32 = 0.5;
/// The sides from which it is seen, and the pixels along a side of each view.
const VIEWS: u32 = 5;
const VIEW_SIDE: u32 = 32;

/// One variation of a model, as a distant viewer sees it on average.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Silhouette {
    /// The square metres that it covers, at right angles to the line of sight.
    pub area: f32,
    /// The colour in linear light of level ground that would look like it under an even sky.
    pub color: [f32; 3],
}

impl Silhouette {
    /// The square metres of level ground that it hides.
    pub fn hidden_ground(self) -> f32 {
        self.area / DEPRESSION
    }

    fn new(primitives: &[Primitive], samplers: &[MaterialSampler]) -> Self {
        let (mut area, mut color) = (0.0, Vec3::ZERO);
        for view in 0..VIEWS {
            let side = outward(view as f32 / VIEWS as f32);
            let viewer = (1.0 - DEPRESSION * DEPRESSION).sqrt() * side + DEPRESSION * Vec3::Y;
            let mut projection = Projection::around(primitives, viewer, Vec3::Y, VIEW_SIDE);
            projection.is_filtered = true;
            let pixel = (projection.rect.max - projection.rect.min) / VIEW_SIDE as f32;
            for fragment in projection.render(primitives, samplers).iter().flatten() {
                let sky = 0.5 + 0.5 * fragment.normal.normalize_or_zero().y;
                area += pixel.element_product();
                color += pixel.element_product() * sky * fragment.color;
            }
        }
        Self {
            area: area / VIEWS as f32,
            color: (color / area.max(f32::MIN_POSITIVE)).into(),
        }
    }
}

impl Model {
    /// That of the farthest level of each variation.
    pub fn silhouettes(&self) -> Vec<Silhouette> {
        let sampler = |material: &ModelMaterial| {
            let image = material.color_image.map(|number| &self.images[number]);
            MaterialSampler::new(material, image)
        };
        let samplers: Vec<_> = self.materials.iter().map(sampler).collect();
        let silhouette = |variation: &Variation| {
            let farthest = &variation.lods[variation.lods.len() - 1];
            Silhouette::new(&farthest.primitives, &samplers)
        };
        self.variations.iter().map(silhouette).collect()
    }
}

#[cfg(test)]
mod tests {
    use orogen_core::Surface;

    use super::*;

    #[test]
    fn a_level_plate_hides_its_own_area_and_shows_its_own_colour() {
        let corners = [(0.0, 0.0), (0.0, 3.0), (4.0, 0.0), (4.0, 3.0)];
        let plate = Primitive {
            surface: Surface {
                positions: corners.map(|(x, z)| Vec3::new(x, 1.0, z)).into(),
                normals: vec![Vec3::Y; 4],
                triangles: vec![[0, 1, 2], [2, 1, 3]],
                ..Surface::default()
            },
            material: 0,
        };
        let material = ModelMaterial {
            color: [0.1, 0.4, 0.2, 1.0],
            ..ModelMaterial::matt("paint")
        };
        let silhouette = Silhouette::new(&[plate], &[MaterialSampler::new(&material, None)]);

        assert!((silhouette.hidden_ground() - 12.0).abs() < 0.3);
        assert!(Vec3::from(silhouette.color).abs_diff_eq(Vec3::new(0.1, 0.4, 0.2), 1e-3));
    }
}
