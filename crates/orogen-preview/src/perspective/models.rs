//! The exported models, made ready for rays.

use std::borrow::Cow;
use std::ops::Range;

use glam::Vec4;
use orogen_bake::sketch::Pose;
use orogen_model::{Alpha, Model, ModelLod, ModelMaterial};
use orogen_texture::{Encoding, Mipmaps, Shaded};
use rayon::prelude::*;

use super::camera::Camera;
use crate::trace::{BvhMesh, Instance, InstanceHit, MeshGroup, MeshHit};

/// The most pixels that the error of a model's level of detail may span.
const PIXEL_ERROR: f32 = 1.0;
/// A model that spans fewer pixels is left out.
const FEWEST_PIXELS: f32 = 0.25;
/// The alpha from which a blended material stops a ray.
const BLEND_CUTOFF: f32 = 0.5;

pub(super) type ModelHit<'a, U> = InstanceHit<'a, &'a Paint<'a>, U>;

/// A model's material, with its images filtered.
pub(super) struct Paint<'a> {
    material: &'a ModelMaterial,
    color: Option<Mipmaps>,
    normal: Option<Mipmaps>,
}

/// Each level of each variation of each model.
pub(super) struct Shapes<'a> {
    pub(super) meshes: Vec<MeshGroup<'a, &'a Paint<'a>>>,
    /// The error of each mesh, in metres.
    errors: Vec<f32>,
    /// The numbers of the meshes of each model's variations.
    levels: Vec<Vec<Range<usize>>>,
}

impl<'a> Paint<'a> {
    pub(super) fn all_of(model: &'a Model) -> Vec<Self> {
        let paint = |material: &'a ModelMaterial| {
            let image = |number: Option<usize>| Some(&model.images[number?]);
            let filtered = |image, encoding| Mipmaps::new(image, encoding, material.wrap);
            let color = image(material.color_image);
            Self {
                material,
                color: color.map(|image| filtered(image, Encoding::Srgb)),
                normal: image(material.normal_image).map(|image| filtered(image, Encoding::Linear)),
            }
        };
        model.materials.par_iter().map(paint).collect()
    }

    /// Whether light is stopped at a hit.
    #[inline]
    pub(super) fn is_solid(&self, hit: &MeshHit) -> bool {
        let cutoff = match self.material.alpha {
            Alpha::Opaque => return true,
            Alpha::Mask(cutoff) => cutoff,
            Alpha::Blend => BLEND_CUTOFF,
        };
        let of_image = self
            .color
            .as_ref()
            .map_or(1.0, |map| map.sample(hit.uv(0), 0.0).w);
        self.material.color[3] * of_image >= cutoff
    }

    /// Whether a camera sees a hit.
    #[inline]
    pub(super) fn is_seen(&self, hit: &MeshHit) -> bool {
        (self.material.is_double_sided || !hit.is_back) && self.is_solid(hit)
    }

    /// Whether it is cut out of cards, as leaves are, which light shines through.
    pub(super) fn is_foliage(&self) -> bool {
        self.material.alpha != Alpha::Opaque
    }
}

/// A model's surface where a pixel spans `footprint` metres.
pub(super) fn shade<U>(found: &ModelHit<U>, footprint: f32) -> Shaded {
    let InstanceHit {
        hit,
        tag: paint,
        instance,
    } = found;
    let width = footprint / instance.scale * hit.uv_density();
    let texel = |map: &Mipmaps| map.sample(hit.uv(0), width);
    let factor = Vec4::from(paint.material.color) * hit.color().unwrap_or(Vec4::ONE);
    let color = factor * paint.color.as_ref().map_or(Vec4::ONE, texel);

    let mut normal = hit.normal();
    if let Some(map) = &paint.normal {
        let bent = 2.0 * texel(map) - 1.0;
        let [tangent, bitangent] = hit.tangent_frame();
        normal = (bent.x * tangent + bent.y * bitangent + bent.z * normal).normalize_or(normal);
    }
    Shaded {
        albedo: color.truncate(),
        normal: instance.rotation * if hit.is_back { -normal } else { normal },
        roughness: paint.material.roughness,
    }
}

impl<'a> Shapes<'a> {
    /// Each model comes with [its paints](Paint::all_of).
    pub(super) fn new(models: impl Iterator<Item = (&'a Model, &'a [Paint<'a>])>) -> Self {
        let mut lods: Vec<(&ModelLod, &[Paint])> = Vec::new();
        let mut levels = Vec::new();
        for (model, paints) in models {
            let mut of_model = Vec::new();
            for variation in &model.variations {
                of_model.push(lods.len()..lods.len() + variation.lods.len());
                lods.extend(variation.lods.iter().map(|lod| (lod, paints)));
            }
            levels.push(of_model);
        }
        Self {
            meshes: lods
                .par_iter()
                .map(|&(lod, paints)| mesh(lod, paints))
                .collect(),
            errors: lods.iter().map(|(lod, _)| lod.error).collect(),
            levels,
        }
    }

    /// A model at the level that a camera needs, unless it is too small to see.
    pub(super) fn instance<U>(&self, pose: &Pose, tag: U, camera: &Camera) -> Option<Instance<U>> {
        let levels = self.levels[usize::from(pose.model)][usize::from(pose.variation)].clone();
        let pixel = camera.pixel * pose.position.distance(camera.position) / pose.scale;
        let size = self.meshes[levels.start].bounds().size().max_element();
        let is_fine_enough = |&level: &usize| self.errors[level] <= PIXEL_ERROR * pixel;
        let level = levels.clone().rfind(is_fine_enough).unwrap_or(levels.start);
        (size >= FEWEST_PIXELS * pixel).then_some(Instance {
            position: pose.position,
            scale: pose.scale,
            rotation: pose.rotation,
            shape: level as u32,
            tag,
        })
    }

    /// Whether an instance is drawn as its model's far stand-in.
    pub(super) fn is_stand_in(&self, instance: &Instance<()>) -> bool {
        let next = self.errors.get(instance.shape as usize + 1);
        let error = self.errors[instance.shape as usize];
        error > 0.0 && next.is_none_or(|&next| next < error)
    }
}

fn mesh<'a>(lod: &'a ModelLod, paints: &'a [Paint<'a>]) -> MeshGroup<'a, &'a Paint<'a>> {
    let meshes = lod.primitives.iter().map(|primitive| {
        let mesh = BvhMesh::new(Cow::Borrowed(&primitive.surface));
        (mesh, &paints[primitive.material])
    });
    MeshGroup::new(meshes.collect())
}
