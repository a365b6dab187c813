//! Evenly spaced random placements, by Matérn's hard-core thinning.
//!
//! Every cell of a fine grid holds one candidate, which survives unless one of higher rank lies too
//! near. That needs only the cells around it, so tiles agree without knowing of each other.

use glam::{IVec2, UVec2, Vec2};
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_displace::mask::{Mask, Scene};
use orogen_displace::{Random, unit};
use rand::Rng;
use serde::{Deserialize, Serialize};

/// The least distance between placements, in cells, and the cells around one that this reaches.
const CLEARANCE: f32 = 1.5;
const AROUND: u32 = 2;
/// The share of candidates that survive.
const SURVIVAL: f32 = 0.1445;
const HECTARE: f32 = 10_000.0;
const WORDS: usize = 6;

/// A rule for placing one kind of thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    /// The game's name for it.
    pub name: String,
    /// How many stand on 100 by 100 metres, where the mask is 1.
    pub density: f32,
    /// Where they stand.
    pub mask: Option<Mask>,
    /// The smallest and the largest scale. The default is 1 for all.
    pub scale: Option<(f32, f32)>,
}

/// One placed thing.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Placement {
    /// On the full-resolution surface, in world coordinates.
    pub position: [f32; 3],
    /// Degrees about +Y.
    pub rotation: f32,
    /// Its size.
    pub scale: f32,
}

impl Scatter {
    /// The placements in a window, with its far sides left to the next. `heights` must reach as far
    /// around it as the mask reads.
    pub fn place(
        &self,
        heights: &Heights,
        lattice: Lattice,
        window: Window,
        scene: &Scene,
    ) -> Vec<Placement> {
        let (cell, Rect { min, max }) = (
            (SURVIVAL * HECTARE / self.density).sqrt(),
            lattice.rect(window),
        );
        let weights = self
            .mask
            .as_ref()
            .map(|mask| mask.weigh(heights, lattice, window, scene));
        // Cells are numbered from a little outside the terrain, so that those on its edge have neighbours.
        let own = Window {
            start: (min / cell).as_uvec2() + AROUND,
            end: (max / cell).as_uvec2() + AROUND + 3,
        };
        let cells = own.grown(AROUND, UVec2::MAX);
        let random = Random::new(scene.seed, &format!("scatter {}", self.name));
        let of_row = |row: u32| {
            let mut rng = random.at(row.into(), u64::from(cells.start.x) * WORDS as u64);
            cells
                .columns()
                .map(move |_| [(); WORDS].map(|()| unit(rng.next_u32())))
        };
        let candidates: Vec<[f32; WORDS]> = cells.rows().flat_map(of_row).collect();

        let (low, high) = self.scale.unwrap_or((1.0, 1.0));
        let placement = |at: UVec2| {
            let [x, z, rank, chance, turn, size] = candidates[cells.index(at)];
            let is_outranked = Window {
                start: at - AROUND,
                end: at + AROUND + 1,
            }
            .samples()
            .any(|other| {
                let [other_x, other_z, other_rank, ..] = candidates[cells.index(other)];
                let apart = (other.as_ivec2() - at.as_ivec2()).as_vec2()
                    + Vec2::new(other_x - x, other_z - z);
                other != at && other_rank >= rank && apart.length_squared() < CLEARANCE * CLEARANCE
            });
            let ground = ((at.as_ivec2() - IVec2::splat(AROUND as i32 + 1)).as_vec2()
                + Vec2::new(x, z))
                * cell;
            let sample = ground / lattice.spacing();
            let stands = !is_outranked
                && ground.cmpge(min).all()
                && ground.cmplt(max).all()
                && weights
                    .as_ref()
                    .is_none_or(|weights| chance < weights.interpolate(sample));
            stands.then(|| Placement {
                position: [ground.x, heights.on_surface(sample), ground.y],
                rotation: 360.0 * turn,
                scale: low + (high - low) * size,
            })
        };
        own.samples().filter_map(placement).collect()
    }
}
