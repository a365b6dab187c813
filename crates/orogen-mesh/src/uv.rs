//! Texture coordinates projected from above.

use glam::{DVec2, UVec2, Vec2};
use orogen_core::{Lattice, Window};
use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

/// A tile's coordinates start within so many repeats of 0, where a float has 1/32,768 of one. They
/// drop only multiples of it, so that a shader may still divide them by a power of two.
const DROPPED_REPEATS: f64 = 256.0;

/// How texture coordinates are laid over the ground. Projected, u runs along +X and v along +Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
pub enum Mapping {
    /// From 0 to 1 over the whole terrain.
    #[default]
    Terrain,
    /// From 0 to 1 over each tile.
    Tile,
    /// Over each tile, with each sample at the centre of a texel, as Orogen's own images need.
    Baked,
    /// One more every so many metres.
    #[schema(length(), example(&[4.0]))]
    Repeat(f32),
    /// The base mesh's own.
    Source,
    /// There are none, for a shader that finds its own from the position.
    Off,
}

/// A rectangle of ground, in metres along X and Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    /// The north-west corner.
    pub min: DVec2,
    /// The south-east corner.
    pub max: DVec2,
    /// The distance between samples, on a grid.
    pub spacing: DVec2,
}

/// A projection: (u, v) = ((x, z) − `origin`) / `size`, from world coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UvTransform {
    /// Where u and v are 0.
    pub origin: [f64; 2],
    /// The metres in which each grows by 1.
    pub size: [f64; 2],
}

impl Extent {
    /// The ground under a window of a grid.
    pub fn of(lattice: Lattice, window: Window) -> Self {
        Self {
            min: lattice.precise_position(window.start),
            max: lattice.precise_position(window.end - 1),
            spacing: lattice.precise_position(UVec2::ONE),
        }
    }
}

impl Mapping {
    /// The projection on one tile of a terrain, or `None` for one that projects nothing.
    pub fn transform(self, terrain: Extent, tile: Extent) -> Option<UvTransform> {
        let (origin, size) = match self {
            Self::Terrain => (terrain.min, terrain.max - terrain.min),
            Self::Tile => (tile.min, tile.max - tile.min),
            Self::Baked => (
                tile.min - tile.spacing / 2.0,
                tile.max - tile.min + tile.spacing,
            ),
            // Whole repeats before the tile starts would only cost precision.
            Self::Repeat(metres) => {
                let metres = f64::from(metres);
                let first = (terrain.min / metres).floor();
                let skipped = ((tile.min - terrain.min) / (DROPPED_REPEATS * metres)).floor();
                (
                    (first + DROPPED_REPEATS * skipped) * metres,
                    DVec2::splat(metres),
                )
            }
            Self::Source | Self::Off => return None,
        };
        // An upright wall covers no ground along one axis.
        let size = DVec2::select(size.cmpgt(DVec2::ZERO), size, DVec2::ONE);
        Some(UvTransform {
            origin: origin.into(),
            size: size.into(),
        })
    }
}

impl UvTransform {
    /// The texture coordinates at a point of the ground.
    #[inline]
    pub fn apply(self, at: DVec2) -> Vec2 {
        ((at - DVec2::from(self.origin)) / DVec2::from(self.size)).as_vec2()
    }
}
