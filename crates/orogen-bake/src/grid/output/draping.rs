//! Stands placements on the meshes of the ground.

use std::cell::OnceCell;

use glam::{Vec2, Vec3};
use orogen_core::Heights;
use orogen_mesh::{Detail, GridPatch, Rounding};
use orogen_placement::{LodHeights, Placement};
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint};

use super::floors::Floors;
use super::mesher::Mesher;
use super::rock::rock_level;
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::shared_levels::Level;
use crate::grid::terrain::Terrain;
use crate::job::Failure;

/// The metres by which the mesh of a cave's floor may miss it.
const FLOOR_SLACK: f32 = 1.0;

/// The levels of detail or, failing those, the collider.
pub(super) struct Draping {
    mesher: Mesher,
    lods: Vec<Detail>,
    collider: Option<Detail>,
}

impl Draping {
    /// There is none if placements stand on the full surface alone.
    pub(super) fn new(grid: &Terrain, evaluation: &Evaluation) -> Result<Option<Self>, Cancelled> {
        if !Self::is_needed(grid) {
            return Ok(None);
        }
        Ok(Mesher::new(grid, evaluation)?.map(|mesher| Self {
            mesher,
            lods: grid.recipe.output.lods().to_vec(),
            collider: grid.recipe.output.collider,
        }))
    }

    pub(super) fn is_needed(grid: &Terrain) -> bool {
        let output = &grid.recipe.output;
        let is_exact = output.lods() == [Detail::Step(1)] && !output.quantize;
        (!is_exact || grid.solids.is_some()) && !grid.recipe.placers().is_empty()
    }

    pub(super) fn margin(&self) -> u32 {
        self.mesher.margin()
    }

    pub(super) fn fingerprint(&self, part: &Part) -> Fingerprint {
        self.mesher.fingerprint(part)
    }

    /// The meshes of a tile.
    pub(super) fn on(
        &self,
        part: &Part,
        heights: &Heights,
        ground: Ground,
    ) -> Result<DrapedTile, Failure> {
        let meshes = match ground.levels.all.take(part.window) {
            Some(meshes) => meshes,
            None => self.meshes(part, heights, ground.cancel)?,
        };
        Ok(DrapedTile {
            patch: Some(self.mesher.patch(part, heights, ground.cancel)?),
            levels: meshes.into_iter().map(|it| (it, OnceCell::new())).collect(),
            origin: part.origin(),
            rounding: self.mesher.rounding(part),
            finest: finest(&self.lods),
        })
    }

    fn meshes(
        &self,
        part: &Part,
        heights: &Heights,
        cancel: Cancel,
    ) -> Result<Vec<Level>, Failure> {
        let ground = self.mesher.ground(part, heights, cancel)?;
        let mut levels: Vec<_> = self
            .mesher
            .lods(&ground, cancel)
            .collect::<Result<_, _>>()?;
        if levels.is_empty() {
            levels.extend(self.mesher.collider(&ground, cancel)?);
        }
        let mut rock = self.mesher.rock(part, heights, cancel)?;
        let rounding = self.mesher.rounding(part);
        let with_rock = |(mut level, &detail)| {
            let own = rock
                .as_mut()
                .map(|it| rock_level(it, detail, &mut level, rounding, cancel));
            Ok(Level::new(&level, own.transpose()?.as_ref()))
        };
        let details = self.lods.iter().chain(&self.collider);
        levels.into_iter().zip(details).map(with_rock).collect()
    }
}

/// A place at which a placement touches what it stands on.
#[derive(Clone, Copy)]
pub(super) struct Foot {
    pub(super) at: Vec2,
    /// That of the full surface, or of the cave's floor.
    pub(super) height: f32,
    pub(super) is_in_cave: bool,
}

/// What the placements of one tile stand on. By default that is the full surface alone.
#[derive(Default)]
pub(super) struct DrapedTile {
    patch: Option<GridPatch>,
    /// Each with the floors of its rock, once anything has needed them.
    levels: Vec<(Level, OnceCell<Floors>)>,
    origin: Vec3,
    rounding: Option<Rounding>,
    finest: usize,
}

impl DrapedTile {
    /// For each level, its height under some feet. Where it has nothing, a foot keeps its own.
    pub(super) fn heights(
        &self,
        feet: &[Foot],
        cancel: Cancel,
    ) -> Result<Vec<Vec<f32>>, Cancelled> {
        let Some(patch) = self.patch.as_ref().filter(|_| !feet.is_empty()) else {
            return Ok(vec![feet.iter().map(|foot| foot.height).collect()]);
        };
        let places: Vec<Vec2> = feet.iter().map(|foot| foot.at).collect();
        let drape = |number: usize| {
            let ground = &self.levels[number].0.ground;
            let draped = patch.drape(&places, ground, self.rounding, cancel)?;
            let height = |(draped, foot): (Option<f32>, &Foot)| {
                let on_rock = || self.floors(number).nearest(foot.at, foot.height);
                let on_ground = draped.filter(|_| !foot.is_in_cave);
                on_ground.or_else(on_rock).unwrap_or(foot.height)
            };
            Ok(draped.into_iter().zip(feet).map(height).collect())
        };
        (0..self.levels.len()).map(drape).collect()
    }

    /// Whether rock lies under a foot. Another solid or the open air may have taken a cave's floor.
    pub(super) fn has_rock_under(&self, foot: Foot) -> bool {
        let nearest = || self.floors(self.finest).nearest(foot.at, foot.height);
        self.levels.is_empty() || nearest().is_some_and(|it| (it - foot.height).abs() < FLOOR_SLACK)
    }

    fn floors(&self, level: usize) -> &Floors {
        let (Level { rock, .. }, floors) = &self.levels[level];
        let corner = |it: u32| self.origin.as_dvec3() + rock.positions[it as usize].as_dvec3();
        let faces = rock.triangles.iter().map(|face| face.map(corner));
        floors.get_or_init(|| Floors::new(faces, 0.0))
    }

    /// Puts a placement at the finest of its `heights`, and lists them if there are several.
    pub(super) fn stand(&self, placement: &mut Placement, heights: impl Iterator<Item = f32>) {
        let heights: LodHeights = heights.collect();
        placement.position[1] = heights[self.finest];
        if heights.len() > 1 {
            placement.heights = heights;
        }
    }
}

/// The number of the first level, unless a later one is sure to be finer.
pub(super) fn finest(lods: &[Detail]) -> usize {
    let mut finest = 0;
    for (number, &detail) in lods.iter().enumerate() {
        if is_finer(detail, lods[finest]) {
            finest = number;
        }
    }
    finest
}

fn is_finer(detail: Detail, other: Detail) -> bool {
    match (detail, other) {
        (Detail::Step(step), Detail::Step(other)) => step < other,
        (Detail::MaxError(metres), Detail::MaxError(other)) => metres < other,
        (Detail::Triangles(budget), Detail::Triangles(other)) => budget > other,
        _ => detail == Detail::Step(1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Detail::{MaxError, Step};

    #[test]
    fn the_finest_level_is_the_first_unless_a_later_one_must_be_finer() {
        assert_eq!(finest(&[MaxError(0.5), Step(2), MaxError(2.0)]), 0);
        assert_eq!(finest(&[MaxError(2.0), MaxError(0.5)]), 1);
        assert_eq!(finest(&[MaxError(0.1), Step(4), Step(1)]), 2);
    }
}
