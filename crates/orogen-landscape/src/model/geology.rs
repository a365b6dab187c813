//! Which character the land has where.

use glam::Vec2;
use orogen_core::{Heights, Window};
use orogen_work::Hashed;
use serde::Serialize;

use super::character::Character;
use super::grid::Grid;
use super::maths::lerp;
use super::tier::Tier;

/// Characters, each painted over those before it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Geology {
    /// The terrain's extent, which every map covers.
    pub(crate) size: Vec2,
    pub(crate) first: Character,
    /// Each with its weight.
    pub(crate) others: Vec<(Character, Hashed<Heights>)>,
    /// From 0 to 1, how far the ground is left as it was designed.
    pub(crate) hardness: Option<Hashed<Heights>>,
    /// From 0 to 1, where the design is a top or a plain, and not the foot of something higher.
    pub(crate) tops: Option<Hashed<Heights>>,
    pub(crate) sea: Option<f32>,
}

impl Geology {
    fn characters(&self) -> impl Iterator<Item = &Character> {
        [&self.first]
            .into_iter()
            .chain(self.others.iter().map(|(character, _)| character))
    }

    /// The largest `value` of any character.
    pub(crate) fn most(&self, value: impl Fn(&Character) -> f32) -> f32 {
        self.characters()
            .map(value)
            .fold(f32::NEG_INFINITY, f32::max)
    }

    pub(crate) fn on(&self, tier: Tier, window: Window) -> Site<'_> {
        let weights = self
            .others
            .iter()
            .map(|(_, map)| self.sampled(map, tier, window));
        Site {
            geology: self,
            tier,
            window,
            weights: weights.collect(),
        }
    }

    fn sampled(&self, map: &Heights, tier: Tier, window: Window) -> Grid {
        let (xs, _) = tier.lattice.axes(window);
        Grid::from_rows(window, |row, values| {
            let z = tier.lattice.z(row);
            for (value, &x) in values.iter_mut().zip(&xs) {
                *value = map.stretched(Vec2::new(x, z) / self.size);
            }
        })
    }
}

/// The geology of a window of one tier.
pub(crate) struct Site<'a> {
    pub(crate) geology: &'a Geology,
    pub(crate) tier: Tier,
    pub(crate) window: Window,
    weights: Vec<Grid>,
}

impl Site<'_> {
    /// Some `value` of the character at each sample.
    pub(crate) fn field(&self, value: impl Fn(&Character) -> f32) -> Grid {
        let mut field = Grid::filled(self.window, value(&self.geology.first));
        for ((character, _), weights) in self.geology.others.iter().zip(&self.weights) {
            let painted = value(character);
            field = field.zip(weights, |below, weight| lerp(below, painted, weight));
        }
        field
    }

    pub(crate) fn hardness(&self) -> Option<Grid> {
        let map = self.geology.hardness.as_ref()?;
        Some(self.geology.sampled(map, self.tier, self.window))
    }

    pub(crate) fn tops(&self) -> Option<Grid> {
        let map = self.geology.tops.as_ref()?;
        Some(self.geology.sampled(map, self.tier, self.window))
    }

    /// See [`Tier::noise`].
    pub(crate) fn noise(&self, purpose: &str, cells: f32) -> Grid {
        self.tier.noise(self.window, purpose, cells)
    }
}
