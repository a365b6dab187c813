//! The placements that show from afar. Each level keeps some of those below it, and the ground
//! takes the colour of the others.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Heights, Lattice};
use orogen_displace::{Random, unit};
use orogen_model::Silhouette;
use orogen_placement::Placement;
use serde::{Deserialize, Serialize};

use super::colors::NodeColors;
use super::coverage::Coverage;
use super::nodes::NodeGrid;

/// The most placements of one far tile.
const MOST_PLACEMENTS: usize = 1536;
/// A thing that is narrower than this share of a texel is under a pixel wherever its far tile shows.
const LEAST_WIDTH: f32 = 0.4;

/// By the names of their placements.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Woods(BTreeMap<String, FarStand>);

/// The placements of one name.
#[derive(Clone, Default, Serialize, Deserialize)]
struct FarStand {
    /// One for each variation of their model.
    silhouettes: Vec<Silhouette>,
    placements: Vec<FarPlacement>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct FarPlacement {
    /// Its x and z in the world.
    at: Vec2,
    /// The metres from the ground up to its origin.
    lift: f32,
    rotation: f32,
    scale: f32,
    orientation: Option<[f32; 4]>,
    variation: u8,
    /// From 1 to 2, by chance. It weighs on its size, so that a wood of equal trees thins evenly.
    rank: f32,
}

impl Woods {
    /// Those of a tile's placements that have `silhouettes`. They stand on `heights`.
    pub(super) fn new(
        placed: BTreeMap<String, Vec<Placement>>,
        silhouettes: &BTreeMap<String, Vec<Silhouette>>,
        heights: &Heights,
        lattice: Lattice,
    ) -> Self {
        let random = Random::new(0, "far placements");
        let from_afar = |placement: &Placement| {
            let position = Vec3::from(placement.position);
            let mut rank = [1.0];
            let [stream, word] = position.xz().to_array().map(|it| it.to_bits().into());
            random.for_each(stream, word, &mut rank, |rank, word| *rank += unit(word));
            FarPlacement {
                at: position.xz(),
                lift: position.y - heights.on_surface(position.xz() / lattice.spacing()),
                rotation: placement.rotation,
                scale: placement.scale,
                orientation: placement.orientation,
                variation: placement.variation,
                rank: rank[0],
            }
        };
        let stand = |(name, placements): (String, Vec<Placement>)| {
            let stand = FarStand {
                silhouettes: silhouettes.get(&name)?.clone(),
                placements: placements.iter().map(from_afar).collect(),
            };
            Some((name, stand))
        };
        Self(placed.into_iter().filter_map(stand).collect())
    }

    pub(super) fn joined<'a>(parts: impl Iterator<Item = &'a Self>) -> Self {
        let mut stands = BTreeMap::<String, FarStand>::new();
        for (name, own) in parts.flat_map(|part| &part.0) {
            let stand = stands.entry(name.clone()).or_default();
            stand.silhouettes.clone_from(&own.silhouettes);
            stand.placements.extend(&own.placements);
        }
        Self(stands)
    }

    /// Keeps those that a far tile with texels of `texel` metres shows, and paints the others.
    pub(super) fn thin(
        &mut self,
        texel: f32,
        grid: &NodeGrid,
        lattice: Lattice,
        colors: &mut NodeColors,
    ) {
        let sort = |stand: &mut FarStand| stand.sort(LEAST_WIDTH * texel);
        let visible: Vec<usize> = self.0.values_mut().map(sort).collect();
        let quota = quota(&visible);
        let spacing = lattice.spacing();
        let mut canopy = Coverage::new(grid);
        for (stand, visible) in self.0.values_mut().zip(visible) {
            for dropped in stand.placements.split_off(visible.min(quota)) {
                let silhouette = dropped.silhouette(&stand.silhouettes);
                let area = silhouette.hidden_ground() / spacing.element_product();
                let at = dropped.at.as_dvec2() / spacing.as_dvec2();
                canopy.add(at, area, silhouette.color.into());
            }
        }
        self.0.retain(|_, stand| !stand.placements.is_empty());
        // Crowns hide one another as things that are strewn at random do.
        let hidden = |(node, color, times): (_, _, f32)| (node, color, 1.0 - libm::expf(-times));
        colors.paint(canopy.layers().map(hidden));
    }

    /// The x and z of each.
    pub(super) fn places(&self) -> Vec<Vec2> {
        let placements = self.0.values().flat_map(|stand| &stand.placements);
        placements.map(|placement| placement.at).collect()
    }

    /// Each name's placements, on ground with these `heights` at their [places](Self::places).
    pub(super) fn standing_on(&self, heights: &[f32]) -> Vec<(&str, Vec<Placement>)> {
        let mut heights = heights.iter();
        let mut lists = Vec::new();
        for (name, stand) in &self.0 {
            let placements = stand.placements.iter().zip(&mut heights);
            let placements = placements.map(|(placement, &ground)| placement.standing_on(ground));
            lists.push((name.as_str(), placements.collect()));
        }
        lists
    }
}

impl FarStand {
    /// Puts those first that are `least` metres wide, the most striking ahead, and counts them.
    fn sort(&mut self, least: f32) -> usize {
        let width = |it: &FarPlacement| it.silhouette(&self.silhouettes).area.sqrt();
        let merit = |it: &FarPlacement| match width(it) {
            width if width >= least => width * it.rank,
            _ => 0.0,
        };
        self.placements
            .sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        self.placements.partition_point(|it| merit(it) > 0.0)
    }
}

impl FarPlacement {
    /// At its own scale, among `all` of its model.
    fn silhouette(&self, all: &[Silhouette]) -> Silhouette {
        let silhouette = all[usize::from(self.variation) % all.len()];
        Silhouette {
            area: silhouette.area * self.scale * self.scale,
            ..silhouette
        }
    }

    fn standing_on(&self, ground: f32) -> Placement {
        Placement {
            position: [self.at.x, ground + self.lift, self.at.y],
            rotation: self.rotation,
            scale: self.scale,
            orientation: self.orientation,
            variation: self.variation,
            heights: Default::default(),
        }
    }
}

/// The most that each name may keep, if they have these `counts`. A few houses so outlast a forest.
fn quota(counts: &[usize]) -> usize {
    let mut counts = counts.to_vec();
    counts.sort_unstable();
    let mut left = MOST_PLACEMENTS;
    for (done, &count) in counts.iter().enumerate() {
        let share = left / (counts.len() - done);
        if count > share {
            return share;
        }
        left -= count;
    }
    MOST_PLACEMENTS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rare_names_keep_all_and_the_others_share_what_is_left() {
        assert_eq!(quota(&[9000, 36, 2000]), (MOST_PLACEMENTS - 36) / 2);
        assert!(quota(&[700, 36]) >= 700);
    }
}
