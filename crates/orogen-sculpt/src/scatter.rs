//! Evenly spaced random placements, by Matérn's hard-core thinning.
//!
//! Every cell of a fine grid holds one candidate, which survives unless one of higher rank lies too
//! near. That needs only the cells around it, so tiles agree without knowing of each other.

use glam::{IVec2, UVec2, Vec2};
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_displace::{Random, unit};
use orogen_mask::{Mask, Scene, Weights};
use orogen_stage::in_bands;
use orogen_validate::{Place, Problem, Validator};
use orogen_work::{Cancel, Cancelled, Fingerprint};
use rand::Rng;
use serde::{Deserialize, Serialize};

/// The least distance between placements, in cells, and the cells around one that this reaches.
const CLEARANCE: f32 = 1.5;
const AROUND: u32 = 2;
/// The share of candidates that survive.
const SURVIVAL: f32 = 0.1445;
const HECTARE: f32 = 10_000.0;
/// The random words of one candidate.
const WORDS: u64 = 6;
/// The rows of candidates that are held at a time.
const BAND_ROWS: u32 = 64;
/// The most placements of one rule in one tile.
const MOST_PLACEMENTS: f32 = 1e6;
/// The most samples of a tile that things are scattered on.
const MOST_SAMPLES: usize = 8193 * 8193;

/// A rule for placing one kind of thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    /// The game's name for it.
    pub name: String,
    /// How many stand on 100 by 100 metres, where the mask is 1.
    density: f32,
    /// Where they stand.
    pub mask: Option<Mask>,
    /// The smallest and the largest scale. The default is 1 for all.
    scale: Option<(f32, f32)>,
}

impl Scatter {
    /// Reports the values that cannot be used, apart from the mask's.
    pub fn validate(&self, validator: &mut Validator, at: &Place) {
        validator.within(&at.field("density"), self.density, 1e-4..=1e6);
        if let Some(range) = self.scale {
            validator.lengths(&at.field("scale"), range);
        }
    }

    /// Refuses a tile, which starts at the origin, that would take too many placements.
    pub fn check_size(&self, at: &Place, lattice: Lattice, tile: Window) -> Result<(), Problem> {
        let hectares = lattice.rect(tile).max.element_product() / HECTARE;
        // A long, thin tile takes as many candidates as a wider one would.
        let along_a_side = (self.density / HECTARE).sqrt() * lattice.size.max_element();
        if self.density * hectares <= MOST_PLACEMENTS
            && along_a_side <= MOST_PLACEMENTS / 10.0
            && tile.area() <= MOST_SAMPLES
        {
            return Ok(());
        }
        Err(at.field("density").error(
            "this is too much to scatter in one piece",
            "lower `density`, or cut the terrain into smaller tiles",
        ))
    }

    /// Takes what it needs from its terrain.
    pub fn fit(&self, lattice: Lattice, scene: &Scene) -> Scattering {
        let mask = self.mask.as_ref();
        Scattering {
            pattern: Pattern {
                random: Random::new(scene.seed, &format!("scatter {}", self.name)),
                cell: (SURVIVAL * HECTARE / self.density).sqrt(),
                scale: self.scale.unwrap_or((1.0, 1.0)),
            },
            mask: mask.map(|mask| mask.fit(scene)),
            margin: mask.map_or(0, |mask| mask.margin(lattice.spacing())).max(1),
            lattice,
        }
    }
}

/// One placed thing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Placement {
    /// On the full-resolution surface, in world coordinates.
    pub position: [f32; 3],
    /// Degrees about +Y.
    pub rotation: f32,
    /// Its size.
    pub scale: f32,
}

/// A [`Scatter`] rule, fitted to its terrain.
#[derive(Clone, Debug)]
pub struct Scattering {
    pattern: Pattern,
    mask: Option<Weights>,
    margin: u32,
    lattice: Lattice,
}

impl Scattering {
    /// How many samples around a window it reads.
    pub fn margin(&self) -> u32 {
        self.margin
    }

    /// Covers all that [`Self::place`] reads, apart from the heights.
    pub fn fingerprint(&self, window: Window) -> Fingerprint {
        let mask = self
            .mask
            .as_ref()
            .map(|mask| mask.near(self.lattice.rect(window)));
        Fingerprint::default().with(&(&self.pattern, mask))
    }

    /// The placements in a window, with its far sides left to the next. `heights` must reach
    /// [`Self::margin`] further, where the grid does.
    pub fn place(
        &self,
        heights: &Heights,
        window: Window,
        cancel: Cancel,
    ) -> Result<Vec<Placement>, Cancelled> {
        let weigh = |mask: &Weights| {
            in_bands(window, cancel, |band| {
                mask.of_window(heights, self.lattice, band)
            })
        };
        let weights = self.mask.as_ref().map(weigh).transpose()?;
        let rect = self.lattice.rect(window);
        let (smallest, largest) = self.pattern.scale;
        let mut placements = Vec::new();
        for cells in self.pattern.cells(rect).bands(BAND_ROWS) {
            cancel.check()?;
            for (at, candidate) in self.pattern.survivors(cells) {
                let sample = at / self.lattice.spacing();
                let is_inside = at.cmpge(rect.min).all() && at.cmplt(rect.max).all();
                let weight = weights
                    .as_ref()
                    .map_or(1.0, |weights| weights.interpolate(sample));
                if is_inside && candidate.chance < weight {
                    placements.push(Placement {
                        position: [at.x, heights.on_surface(sample), at.y],
                        rotation: 360.0 * candidate.turn,
                        scale: smallest + (largest - smallest) * candidate.size,
                    });
                }
            }
        }
        Ok(placements)
    }
}

/// The candidates of one rule, on ground without end.
#[derive(Clone, Debug, Serialize)]
struct Pattern {
    random: Random,
    /// The side of a cell, in metres.
    cell: f32,
    scale: (f32, f32),
}

/// Each number is evenly spread from 0 to 1.
#[derive(Clone, Copy)]
struct Candidate {
    within_cell: Vec2,
    rank: f32,
    /// It stands only where the mask weighs more.
    chance: f32,
    turn: f32,
    size: f32,
}

impl Pattern {
    /// The cells that may have a candidate in `rect`. They are numbered from a little outside the
    /// terrain, so that those on its edge have neighbours.
    fn cells(&self, rect: Rect) -> Window {
        Window {
            start: (rect.min / self.cell).as_uvec2() + AROUND,
            end: (rect.max / self.cell).as_uvec2() + AROUND + 3,
        }
    }

    /// The candidates of `cells` that survive, with their positions.
    fn survivors(&self, cells: Window) -> impl Iterator<Item = (Vec2, Candidate)> {
        let drawn = cells.grown(AROUND, UVec2::MAX);
        let candidates = self.candidates(drawn);
        cells.samples().filter_map(move |cell| {
            let own = candidates[drawn.index(cell)];
            let outranks = |other: UVec2| {
                let rival = candidates[drawn.index(other)];
                let cells_apart = (other.as_ivec2() - cell.as_ivec2()).as_vec2();
                let apart = cells_apart + (rival.within_cell - own.within_cell);
                other != cell
                    && rival.rank >= own.rank
                    && apart.length_squared() < CLEARANCE * CLEARANCE
            };
            if Window::square(cell - AROUND, 2 * AROUND + 1)
                .samples()
                .any(outranks)
            {
                return None;
            }
            let corner = (cell.as_ivec2() - IVec2::splat(AROUND as i32 + 1)).as_vec2();
            Some(((corner + own.within_cell) * self.cell, own))
        })
    }

    fn candidates(&self, cells: Window) -> Vec<Candidate> {
        let mut candidates = Vec::with_capacity(cells.area());
        for row in cells.rows() {
            let mut words = self.random.at(row.into(), u64::from(cells.start.x) * WORDS);
            let mut draw = || unit(words.next_u32());
            candidates.extend(cells.columns().map(|_| Candidate {
                within_cell: Vec2::new(draw(), draw()),
                rank: draw(),
                chance: draw(),
                turn: draw(),
                size: draw(),
            }));
        }
        candidates
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{LATTICE, heights, parse, scene};

    #[test]
    fn placements_have_their_density_and_stand_on_the_ground() {
        let rule: Scatter = parse(r#"(name: "pine", density: 2000)"#);
        let scattering = rule.fit(LATTICE, &scene());
        let placed = scattering
            .place(&heights(""), LATTICE.whole(), Cancel::NEVER)
            .unwrap();
        let expected = 2000.0 * LATTICE.size.element_product() / HECTARE;
        assert!(
            (placed.len() as f32 / expected - 1.0).abs() < 0.05,
            "{}",
            placed.len()
        );
        assert!(
            placed
                .iter()
                .all(|one| (one.position[1] - one.position[0] / 2.0).abs() < 1e-4)
        );
    }
}
