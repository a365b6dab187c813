//! Which character the land has where.

use glam::Vec2;
use orogen_core::{Heights, Window};
use serde::{Deserialize, Serialize};

use super::maths::lerp;
use super::padded_grid::PaddedGrid;
use super::style_params::StyleParams;
use super::tier::Tier;

/// Characters, each painted over those before it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Geology {
    /// The terrain's extent, which every map covers.
    pub(crate) size: Vec2,
    pub(crate) first: StyleParams,
    /// Each with its weight.
    pub(crate) others: Vec<(StyleParams, Heights)>,
    /// From 0 to 1, how far the ground is left as it was designed.
    pub(crate) hardness: Option<Heights>,
    /// From 0 to 1, where the design is a top or a plain, and not the foot of something higher.
    pub(crate) tops: Option<Heights>,
    pub(crate) sea: Option<f32>,
}

impl Geology {
    fn styles(&self) -> impl Iterator<Item = &StyleParams> {
        [&self.first]
            .into_iter()
            .chain(self.others.iter().map(|(params, _)| params))
    }

    /// The largest `value` of any character.
    pub(crate) fn most(&self, value: impl Fn(&StyleParams) -> f32) -> f32 {
        self.styles().map(value).fold(f32::NEG_INFINITY, f32::max)
    }

    pub(crate) fn on(&self, tier: Tier, window: Window) -> LocalGeology<'_> {
        let weights = self
            .others
            .iter()
            .map(|(_, map)| self.sampled(map, tier, window));
        LocalGeology {
            geology: self,
            tier,
            window,
            weights: weights.collect(),
        }
    }

    /// As [`Heights::stretched`] gives it for each sample, one axis after the other.
    fn sampled(&self, map: &Heights, tier: Tier, window: Window) -> PaddedGrid {
        let last = map.window().end - 1;
        let (xs, zs) = tier.lattice.axes(window);
        let columns = Between::all(&xs, self.size.x, last.x);
        let rows = Between::all(&zs, self.size.y, last.y);
        let stretched = |row: usize| -> Vec<f32> {
            let values = map.row(row as u32);
            let value = |at: &Between| lerp(values[at.low], values[at.high], at.share);
            columns.iter().map(value).collect()
        };
        let first = rows[0].low;
        let lines: Vec<Vec<f32>> = (first..=rows[rows.len() - 1].high).map(stretched).collect();
        PaddedGrid::from_rows(window, |row, values| {
            let at = rows[(row - window.start.y) as usize];
            let pairs = lines[at.low - first].iter().zip(&lines[at.high - first]);
            for (value, (&north, &south)) in values.iter_mut().zip(pairs) {
                *value = lerp(north, south, at.share);
            }
        })
    }
}

/// A place between two columns or rows of a map.
#[derive(Clone, Copy)]
struct Between {
    low: usize,
    high: usize,
    share: f32,
}

impl Between {
    /// The place of each of `positions`, on a map whose `last` sample lies at `size` metres.
    fn all(positions: &[f32], size: f32, last: u32) -> Vec<Self> {
        let place = |&position: &f32| {
            let at = (position / size * last as f32).clamp(0.0, last as f32);
            let low = at as usize;
            Self {
                low,
                high: (low + 1).min(last as usize),
                share: at - low as f32,
            }
        };
        positions.iter().map(place).collect()
    }
}

/// The geology of a window of one tier.
pub(crate) struct LocalGeology<'a> {
    pub(crate) geology: &'a Geology,
    pub(crate) tier: Tier,
    pub(crate) window: Window,
    weights: Vec<PaddedGrid>,
}

impl LocalGeology<'_> {
    /// Some `value` of the character at each sample.
    pub(crate) fn field(&self, value: impl Fn(&StyleParams) -> f32) -> PaddedGrid {
        let mut field = PaddedGrid::filled(self.window, value(&self.geology.first));
        for ((params, _), weights) in self.geology.others.iter().zip(&self.weights) {
            let painted = value(params);
            field = field.zip(weights, |below, weight| lerp(below, painted, weight));
        }
        field
    }

    pub(crate) fn hardness(&self) -> Option<PaddedGrid> {
        let map = self.geology.hardness.as_ref()?;
        Some(self.geology.sampled(map, self.tier, self.window))
    }

    pub(crate) fn tops(&self) -> Option<PaddedGrid> {
        let map = self.geology.tops.as_ref()?;
        Some(self.geology.sampled(map, self.tier, self.window))
    }

    /// See [`Tier::noise`].
    pub(crate) fn noise(&self, purpose: &str, cells: f32) -> PaddedGrid {
        self.tier.noise(self.window, purpose, cells)
    }
}
