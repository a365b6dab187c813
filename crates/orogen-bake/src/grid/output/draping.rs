//! Stands placements on the meshes of the ground.

use glam::Vec2;
use orogen_core::Heights;
use orogen_mesh::{Detail, GridPatch, Rounding, Triangulation};
use orogen_placement::{LodHeights, Placement};
use orogen_recipe::Grid;
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint};

use super::mesher::Mesher;
use crate::grid::ground::Ground;
use crate::grid::part::Part;
use crate::grid::terrain::Terrain;
use crate::job::Failure;

/// The levels of detail or, failing those, the collider.
pub(super) struct Draping {
    mesher: Mesher,
    lods: Vec<Detail>,
}

impl Draping {
    /// There is none if placements stand on the full surface alone.
    pub(super) fn new(grid: &Terrain, evaluation: &Evaluation) -> Result<Option<Self>, Cancelled> {
        if !Self::is_needed(&grid.recipe) {
            return Ok(None);
        }
        let lods = grid.recipe.output.lods().to_vec();
        Ok(Mesher::new(grid, evaluation)?.map(|mesher| Self { mesher, lods }))
    }

    pub(super) fn is_needed(recipe: &Grid) -> bool {
        let output = &recipe.output;
        let is_exact = output.lods() == [Detail::Step(1)] && !output.quantize;
        !is_exact && !recipe.placers().is_empty()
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
        let meshes = match ground.levels.take(part.window) {
            Some(meshes) => meshes,
            None => self.meshes(part, heights, ground.cancel)?,
        };
        Ok(DrapedTile {
            patch: Some(self.mesher.patch(part, heights, ground.cancel)?),
            meshes,
            rounding: self.mesher.rounding(part),
            finest: finest(&self.lods),
        })
    }

    fn meshes(
        &self,
        part: &Part,
        heights: &Heights,
        cancel: Cancel,
    ) -> Result<Vec<Triangulation>, Failure> {
        let ground = self.mesher.ground(part, heights, cancel)?;
        let mut levels: Vec<_> = self
            .mesher
            .lods(&ground, cancel)
            .collect::<Result<_, _>>()?;
        if levels.is_empty() {
            levels.extend(self.mesher.collider(&ground, cancel)?);
        }
        Ok(levels.into_iter().map(|level| level.mesh).collect())
    }
}

/// What the placements of one tile stand on. By default that is the full surface alone.
#[derive(Default)]
pub(super) struct DrapedTile {
    patch: Option<GridPatch>,
    meshes: Vec<Triangulation>,
    rounding: Option<Rounding>,
    finest: usize,
}

impl DrapedTile {
    /// For each level, its height at some points. Each comes with its height on the full surface,
    /// which it keeps where a level has no ground.
    pub(super) fn heights(
        &self,
        points: &[(Vec2, f32)],
        cancel: Cancel,
    ) -> Result<Vec<Vec<f32>>, Cancelled> {
        let (places, full): (Vec<Vec2>, Vec<f32>) = points.iter().copied().unzip();
        let Some(patch) = self.patch.as_ref().filter(|_| !points.is_empty()) else {
            return Ok(vec![full]);
        };
        let drape = |mesh| {
            let draped = patch.drape(&places, mesh, self.rounding, cancel)?;
            let both = draped.into_iter().zip(&full);
            Ok(both.map(|(draped, &full)| draped.unwrap_or(full)).collect())
        };
        self.meshes.iter().map(drape).collect()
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
