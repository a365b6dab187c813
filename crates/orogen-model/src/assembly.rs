//! Putting a model together, for built-in ones and files alike.

use glam::Vec3;
use orogen_core::{Rect, Surface};
use orogen_normals::mesh::add_tangents;
use orogen_texture::Image;

use crate::encoded::EncodedModel;
use crate::image_format::png_file;
use crate::lod::{FAR_FOLIAGE_ERROR, Impostor, MaterialSampler, mesh_lods};
use crate::model::{ModelLod, ModelMaterial, Primitive, Variation, bounds, size};

/// A level with no more triangles is a far stand-in already.
const FEW_TRIANGLES: usize = 32;
/// The upright cards of a round crown, and of anything else, which may be as flat as a fence.
const CROWN_CARDS: u32 = 3;
const SOLID_CARDS: u32 = 2;
/// The error of cards for a solid, as a share of its depth or its width, whichever is less.
const SOLID_CARDS_ERROR: f32 = 0.25;

#[derive(Default)]
pub(crate) struct Assembly {
    model: EncodedModel,
    /// One for each material, but for those of far stand-ins.
    samplers: Vec<MaterialSampler>,
}

impl Assembly {
    /// Adds a PNG or JPEG file, and returns its number.
    pub(crate) fn add_image_file(&mut self, file: Vec<u8>) -> usize {
        self.model.image_files.push(file);
        self.model.image_files.len() - 1
    }

    pub(crate) fn add_image(&mut self, image: &Image) -> usize {
        self.add_image_file(png_file(image))
    }

    /// Adds a material whose colour image is `color`, and returns its number. All come before any
    /// levels are made.
    pub(crate) fn add_material(&mut self, material: ModelMaterial, color: Option<&Image>) -> usize {
        self.samplers.push(MaterialSampler::new(&material, color));
        self.model.materials.push(material);
        self.model.materials.len() - 1
    }

    /// Adds a copy of a material, with another name and the linear `color`.
    pub(crate) fn add_tinted(&mut self, material: usize, name: &str, color: Vec3) -> usize {
        let color = color.extend(1.0);
        self.samplers.push(self.samplers[material].tinted(color));
        self.model.materials.push(ModelMaterial {
            name: name.into(),
            color: color.into(),
            ..self.model.materials[material].clone()
        });
        self.model.materials.len() - 1
    }

    pub(crate) fn is_foliage(&self, primitive: &Primitive) -> bool {
        self.samplers[primitive.material].makes_foliage(primitive)
    }

    /// All the levels of detail that follow from the finest.
    pub(crate) fn lods(&mut self, finest: Vec<Primitive>, footprint: Rect) -> Vec<ModelLod> {
        let lods = mesh_lods(finest, &self.samplers);
        self.with_far_stand_in(lods, footprint)
    }

    /// `lods` and crossed cards, unless the last has few triangles.
    pub(crate) fn with_far_stand_in(
        &mut self,
        mut lods: Vec<ModelLod>,
        footprint: Rect,
    ) -> Vec<ModelLod> {
        let (finest, last) = (&lods[0].primitives, &lods[lods.len() - 1]);
        if last.triangles() <= FEW_TRIANGLES {
            return lods;
        }
        let (min, max) = bounds(finest);
        let (upright, least_error) = if finest.iter().any(|it| self.is_foliage(it)) {
            (CROWN_CARDS, 0.0)
        } else {
            let width = (max.x - min.x).min(max.z - min.z);
            (SOLID_CARDS, SOLID_CARDS_ERROR * width)
        };
        let error = (FAR_FOLIAGE_ERROR * size(finest)).max(least_error);
        let error = error.max(1.5 * last.error);
        let axis = Vec3::new(footprint.center().x, 0.0, footprint.center().y);
        let material = self.model.materials.len();
        let impostor = Impostor::new(finest, &self.samplers, upright, axis, material);
        if impostor.cards.surface.triangles.is_empty() {
            return lods;
        }
        let color_image = Some(self.add_image(&impostor.image));
        self.model.materials.push(ModelMaterial {
            color_image,
            ..impostor.material
        });
        lods.push(ModelLod::new(vec![impostor.cards], error));
        lods
    }

    pub(crate) fn add_variation(
        &mut self,
        mut lods: Vec<ModelLod>,
        collider: Surface,
        footprint: Rect,
    ) {
        for primitive in lods.iter_mut().flat_map(|lod| &mut lod.primitives) {
            let material = &self.model.materials[primitive.material];
            if material.normal_image.is_some() {
                add_tangents(&mut primitive.surface);
            }
            if material.images().next().is_none() {
                primitive.surface.uvs.clear();
            }
        }
        self.model.variations.push(Variation {
            lods,
            collider,
            footprint,
        });
    }

    pub(crate) fn finish(self) -> EncodedModel {
        self.model
    }
}
