//! What a tile's outputs show from afar, at full resolution. Far tiles are made from this.

use std::collections::BTreeMap;
use std::sync::Mutex;

use glam::{U8Vec3, UVec2, Vec3};
use orogen_core::{Surface, Window};
use orogen_material::SHADE_ONE;
use orogen_mesh::BorderRanges;
use orogen_placement::Placement;
use orogen_work::sync::locked;

/// A tile's jobs leave here what they have computed anyway, and its outputs then add the rest.
#[derive(Default)]
pub(super) struct DistantTile {
    /// Where the borders of its levels of detail run.
    pub(super) borders: Option<BorderRanges>,
    /// The sRGB of each sample, or none.
    pub(super) colors: Vec<[u8; 3]>,
    /// What multiplies those.
    pub(super) shade: Option<DistantShade>,
    /// The roads' surfaces, counted from the tile's origin, each after its colour in linear light.
    pub(super) paving: Vec<(Vec3, Surface)>,
    /// By their names, on the full surface. A job leaves only those of the scatter rules.
    pub(super) placements: Option<BTreeMap<String, Vec<Placement>>>,
}

/// A tile's shade map.
pub(super) struct DistantShade {
    pub(super) window: Window,
    pub(super) texels: Vec<[u8; 3]>,
}

impl DistantShade {
    /// The factor of the texel that is nearest to one of the tile's `samples`, which start at (0, 0).
    #[inline]
    pub(super) fn nearest(&self, at: UVec2, samples: Window) -> Vec3 {
        let scale = self.window.cells().size().as_vec2() / samples.cells().size().as_vec2();
        let texel = (scale * at.as_vec2() + 0.5).as_uvec2();
        U8Vec3::from(self.texels[self.window.index(texel)]).as_vec3() / SHADE_ONE
    }
}

/// Where jobs leave a [`DistantTile`], if the terrain has far tiles.
#[derive(Clone, Copy, Default)]
pub(super) struct DistantSlot<'a>(Option<&'a Mutex<DistantTile>>);

impl<'a> DistantSlot<'a> {
    pub(super) fn new(tile: &'a Mutex<DistantTile>) -> Self {
        Self(Some(tile))
    }

    pub(super) fn is_wanted(self) -> bool {
        self.0.is_some()
    }

    /// `add` must start no parallel work, which could be another job that offers something.
    pub(super) fn offer(self, add: impl FnOnce(&mut DistantTile)) {
        if let Some(tile) = self.0 {
            add(&mut locked(tile));
        }
    }

    pub(super) fn take(self) -> DistantTile {
        let taken = self.0.map(|tile| std::mem::take(&mut *locked(tile)));
        taken.unwrap_or_default()
    }
}
