//! Gives each instance a level, and packs those of each level into batches.

use bevy::asset::RenderAssetUsages;
use bevy::camera::primitives::Aabb;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bytemuck::{Pod, Zeroable};

use crate::content::Textured;

/// The instances in a row of their texture, as in `instance.wgsl`.
const ROW: usize = 1024;
const TEXELS_AN_INSTANCE: usize = 2;
/// An instance whose radius spans fewer pixels is not drawn.
const LEAST_PIXELS: f32 = 0.5;

/// As `instance.wgsl` unpacks it. With all zeros, it draws nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    pub(super) position: Vec3,
    scale: f32,
    rotation: [i16; 4],
    /// These three are for cover. The square root of the ground's colour.
    ground_color: [u8; 4],
    rank: u16,
    /// The x and z of the ground's normal.
    ground_normal: [i8; 2],
}

impl Instance {
    pub(super) fn new(place: Transform) -> Self {
        let rotation = Vec4::from(place.rotation) * f32::from(i16::MAX);
        Self {
            position: place.translation,
            scale: place.scale.x,
            rotation: rotation.round().as_i16vec4().into(),
            ..Self::zeroed()
        }
    }

    /// `color` is in linear light, and `rank` from 0 to 1.
    pub(super) fn on_ground(self, color: Vec3, normal: Vec3, rank: f32) -> Self {
        Self {
            ground_color: (255.0 * color.map(f32::sqrt))
                .round()
                .as_u8vec3()
                .extend(0)
                .into(),
            rank: (rank * f32::from(u16::MAX)).round() as u16,
            ground_normal: (127.0 * normal.xz()).round().as_i8vec2().into(),
            ..self
        }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LevelId {
    pub(super) model: String,
    pub(super) variation: usize,
    pub(super) level: usize,
}

/// How cover thins out and takes the ground's colour.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Thinning {
    /// In metres.
    pub(super) range: f32,
    pub(super) ground_color: f32,
}

pub(super) struct Batcher {
    models: HashMap<String, ModelLevels>,
    pub(super) thinning: Option<Thinning>,
}

pub(super) struct ModelLevels {
    /// The levels of each, finest first.
    variations: Vec<Vec<ModelLevel>>,
    pixel_error: f32,
}

pub(super) struct ModelLevel {
    id: LevelId,
    /// In metres.
    error: f32,
    mesh: Option<Textured>,
    is_wanted: bool,
    instances: Vec<Instance>,
    batches: Vec<Batch>,
}

/// As many instances as their mesh has copies.
pub(super) struct Batch {
    /// Where their positions are measured from.
    pub(super) origin: Vec3,
    /// The index of the first.
    pub(super) first: u32,
    min: Vec3,
    max: Vec3,
}

/// What a [`Batcher`] gives.
pub(super) struct Layout {
    /// The levels that it would have liked and did not have.
    pub(super) wanted: Vec<LevelId>,
    pub(super) batches: Vec<(Textured, Vec<Batch>)>,
    pub(super) instances: Image,
    pub(super) thinning: Option<Thinning>,
}

impl Batcher {
    pub(super) fn new(models: HashMap<String, ModelLevels>) -> Self {
        Self {
            models,
            thinning: None,
        }
    }

    pub(super) fn model(&mut self, name: &str) -> Option<&mut ModelLevels> {
        self.models.get_mut(name)
    }

    /// The texture has at least `rows`, since one of the same size is cheap to replace.
    pub(super) fn finish(self, rows: u32) -> Layout {
        let (mut wanted, mut batches, mut instances) = (Vec::new(), Vec::new(), Vec::new());
        for mut level in self
            .models
            .into_values()
            .flat_map(|it| it.variations)
            .flatten()
        {
            match level.mesh {
                Some(mesh) => {
                    for batch in &mut level.batches {
                        batch.first += instances.len() as u32;
                    }
                    level.instances.resize(
                        level.batches.len() * mesh.drawable.copies,
                        Instance::zeroed(),
                    );
                    instances.append(&mut level.instances);
                    batches.push((mesh, level.batches));
                }
                None => wanted.extend(level.is_wanted.then_some(level.id)),
            }
        }
        let rows = rows.max(instances.len().div_ceil(ROW).next_power_of_two() as u32);
        instances.resize(rows as usize * ROW, Instance::zeroed());
        let extent = Extent3d {
            width: (ROW * TEXELS_AN_INSTANCE) as u32,
            height: rows,
            depth_or_array_layers: 1,
        };
        let (format, usage) = (TextureFormat::Rgba32Uint, RenderAssetUsages::RENDER_WORLD);
        let bytes = bytemuck::cast_slice(&instances).to_vec();
        Layout {
            wanted,
            batches,
            instances: Image::new(extent, TextureDimension::D2, bytes, format, usage),
            thinning: self.thinning,
        }
    }
}

impl ModelLevels {
    pub(super) fn new(variations: Vec<Vec<ModelLevel>>, pixel_error: f32) -> Self {
        Self {
            variations,
            pixel_error,
        }
    }

    /// The instance's position is from `origin`. Until its level has loaded, the nearest stands in.
    pub(super) fn add(
        &mut self,
        variation: u8,
        origin: Vec3,
        instance: Instance,
        pixels_per_metre: f32,
    ) {
        let Some(levels) = self.variations.get_mut(usize::from(variation)) else {
            return;
        };
        let pixels_per_unit = pixels_per_metre * instance.scale;
        let is_enough = |level: &ModelLevel| level.error * pixels_per_unit <= self.pixel_error;
        let best = levels.iter().rposition(is_enough).unwrap_or(0);
        if let Some(level) = levels.get_mut(best) {
            level.is_wanted = true;
        }
        let (finer, coarser) = levels.split_at_mut(best);
        let mut by_preference = coarser.iter_mut().chain(finer.iter_mut().rev());
        if let Some(level) = by_preference.find(|level| level.mesh.is_some()) {
            level.add(origin, instance, pixels_per_unit);
        }
    }
}

impl ModelLevel {
    pub(super) fn new(id: LevelId, error: f32, mesh: Option<Textured>) -> Self {
        Self {
            id,
            error,
            mesh,
            is_wanted: false,
            instances: Vec::new(),
            batches: Vec::new(),
        }
    }

    fn add(&mut self, origin: Vec3, mut instance: Instance, pixels_per_unit: f32) {
        let is_seen = |mesh: &&Textured| mesh.drawable.radius * pixels_per_unit >= LEAST_PIXELS;
        let Some(Textured { drawable, .. }) = self.mesh.as_ref().filter(is_seen) else {
            return;
        };
        let first = self.instances.len();
        if first.is_multiple_of(drawable.copies) {
            let (min, max) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
            self.batches.push(Batch {
                origin,
                first: first as u32,
                min,
                max,
            });
        }
        let batch = &mut self.batches[first / drawable.copies];
        instance.position += origin - batch.origin;
        let radius = drawable.radius * instance.scale;
        batch.min = batch.min.min(instance.position - radius);
        batch.max = batch.max.max(instance.position + radius);
        self.instances.push(instance);
    }
}

impl Batch {
    pub(super) fn bounds(&self) -> Aabb {
        Aabb::from_min_max(self.min, self.max)
    }
}
