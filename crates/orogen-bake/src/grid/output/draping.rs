//! Stands placements on the meshes of the ground.

use glam::Vec2;
use orogen_core::Heights;
use orogen_mesh::{Detail, Triangulation};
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
        !recipe.scatter.is_empty() && !is_exact
    }

    pub(super) fn margin(&self) -> u32 {
        self.mesher.margin()
    }

    pub(super) fn fingerprint(&self, part: &Part) -> Fingerprint {
        self.mesher.fingerprint(part)
    }

    /// Moves placements from the full surface to the finest level, and gives them their height on
    /// each level if there are several.
    pub(super) fn apply(
        &self,
        mut placements: Vec<&mut Placement>,
        part: &Part,
        heights: &Heights,
        ground: Ground,
    ) -> Result<(), Failure> {
        if placements.is_empty() {
            return Ok(());
        }
        let cancel = ground.cancel;
        let meshes = match ground.levels.take(part.window) {
            Some(meshes) => meshes,
            None => self.meshes(part, heights, cancel)?,
        };
        let patch = self.mesher.patch(part, heights, cancel)?;
        let place = |it: &&mut Placement| Vec2::new(it.position[0], it.position[2]);
        let places: Vec<Vec2> = placements.iter().map(place).collect();
        let drape = |mesh| patch.drape(&places, mesh, self.mesher.rounding(part), cancel);
        let levels: Vec<_> = meshes.iter().map(drape).collect::<Result<_, _>>()?;
        let finest = finest(&self.lods);
        for (number, placement) in placements.iter_mut().enumerate() {
            let on_full_surface = placement.position[1];
            let heights = levels
                .iter()
                .map(|level| level[number].unwrap_or(on_full_surface));
            let heights: LodHeights = heights.collect();
            placement.position[1] = heights[finest];
            if heights.len() > 1 {
                placement.heights = heights;
            }
        }
        Ok(())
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
