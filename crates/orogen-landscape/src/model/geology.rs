//! Which character the land has where.

use glam::Vec2;
use orogen_core::{Heights, Window};
use orogen_displace::Octaves;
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
    /// The metres by which an old upland stood over the design's narrow hollows.
    pub(crate) filling: Option<TierMap>,
    pub(crate) plains: Option<Plains>,
    /// The size of the largest landform, in metres.
    pub(crate) landform: f32,
    pub(crate) sea: Option<f32>,
}

/// Values on a whole tier, which may reach past the terrain.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct TierMap {
    values: Heights,
    size: Vec2,
}

impl TierMap {
    pub(crate) fn new(grid: &PaddedGrid, tier: Tier) -> Self {
        Self {
            values: grid.to_heights(tier.whole()),
            size: tier.lattice.size,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Plains {
    /// From 0 to 1, how surely the rock is buried.
    pub(crate) weights: TierMap,
    /// The height up to which sediment lies.
    pub(crate) surface: TierMap,
}

impl Geology {
    pub(crate) fn styles(&self) -> impl Iterator<Item = &StyleParams> {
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
            .map(|(_, map)| sampled(map, self.size, tier, window));
        LocalGeology {
            geology: self,
            tier,
            window,
            weights: weights.collect(),
        }
    }
}

/// As [`Heights::stretched`] gives it for each sample of a `map` of this `size`, one axis after the
/// other.
fn sampled(map: &Heights, size: Vec2, tier: Tier, window: Window) -> PaddedGrid {
    let last = map.window().end - 1;
    let (xs, zs) = tier.lattice.axes(window);
    let columns = Between::all(&xs, size.x, last.x);
    let rows = Between::all(&zs, size.y, last.y);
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
        Some(sampled(map, self.geology.size, self.tier, self.window))
    }

    pub(crate) fn filling(&self) -> Option<PaddedGrid> {
        Some(self.sampled(self.geology.filling.as_ref()?))
    }

    /// From 0 to 1, how surely sediment buries the rock.
    pub(crate) fn plains(&self) -> Option<PaddedGrid> {
        Some(self.sampled(&self.geology.plains.as_ref()?.weights))
    }

    pub(crate) fn sampled(&self, map: &TierMap) -> PaddedGrid {
        sampled(&map.values, map.size, self.tier, self.window)
    }

    /// A grid of the whole tier, under a bell whose spread is so many of the largest landforms.
    pub(crate) fn blurred(&self, grid: &PaddedGrid, landforms: f32) -> PaddedGrid {
        self.tier.blurred(grid, landforms * self.geology.landform)
    }

    /// See [`Tier::fractal`].
    pub(crate) fn fractal(&self, purpose: &str, octaves: Octaves) -> PaddedGrid {
        self.tier.fractal(self.window, purpose, octaves)
    }

    /// See [`Tier::noise`].
    pub(crate) fn noise(&self, purpose: &str, cells: f32) -> PaddedGrid {
        self.tier.noise(self.window, purpose, cells)
    }
}
