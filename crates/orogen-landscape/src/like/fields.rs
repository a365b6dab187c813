//! The fields of a style that are fitted, and their coordinates in the search.

use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::style::Style;

const COUNT: usize = 15;

/// As a recipe writes them. Those that tell most come first.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(super) struct Fields {
    pub(super) steepness: f32,
    pub(super) hillslope: f32,
    pub(super) follow: f32,
    pub(super) roughness: f32,
    pub(super) variety: f32,
    pub(super) plains: f32,
    pub(super) concavity: f32,
    pub(super) soil: f32,
    pub(super) gullies: f32,
    pub(super) floors: f32,
    pub(super) plateau: f32,
    pub(super) canyons: f32,
    pub(super) ice: f32,
    pub(super) strata: f32,
    pub(super) dip: f32,
}

/// The same, as the search sees them.
pub(super) type Point = [f64; COUNT];

/// For each of the [`Fields`] in turn.
const AXES: [Axis; COUNT] = [
    Axis::new(1.0..=70.0, 0.0, 0.2),
    Axis::new(1.0..=10_000.0, 0.0, 0.4),
    Axis::new(0.0..=1.5, 2.0, 0.1),
    Axis::new(0.0..=0.7, 0.05, 0.35),
    Axis::new(0.0..=1.0, 0.5, 0.25),
    Axis::new(0.0..=20.0, 0.7, 0.45),
    Axis::new(0.1..=0.8, 0.0, 0.18),
    Axis::new(0.0..=1000.0, 0.1, 0.6),
    Axis::new(0.0..=1.0, 0.5, 0.3),
    Axis::new(0.0..=2000.0, 5.0, 0.8),
    Axis::new(0.0..=1.0, 1.0, 0.12),
    Axis::new(0.0..=5000.0, 1.0, 0.35),
    Axis::new(0.0..=1.0, 1.0, 0.12),
    Axis::new(0.0..=1.0, 0.5, 0.25),
    Axis::new(0.0..=60.0, 10.0, 0.4),
];
/// The fields from this one on are processes that a guess either has or lacks.
const FIRST_OPTIONAL: usize = 10;

impl Fields {
    pub(super) fn at(point: &Point) -> Self {
        let values: [f32; COUNT] = std::array::from_fn(|index| AXES[index].value(point[index]));
        bytemuck::cast(values)
    }

    pub(super) fn point(self) -> Point {
        let values: [f32; COUNT] = bytemuck::cast(self);
        std::array::from_fn(|index| AXES[index].coordinate(values[index].into()))
    }

    /// Where a search from here may go: it adds no plateau, ice or beds that these lack.
    pub(super) fn bounds(self) -> [RangeInclusive<f64>; COUNT] {
        let values: [f32; COUNT] = bytemuck::cast(self);
        std::array::from_fn(|index| {
            let axis = &AXES[index];
            let is_absent = index >= FIRST_OPTIONAL && values[index] == 0.0;
            let most = if is_absent { 0.0 } else { *axis.range.end() };
            axis.coordinate(*axis.range.start())..=axis.coordinate(most)
        })
    }

    /// The changes that they make to `Mountains`, which has no plateau, ice or beds.
    pub(super) fn style(self) -> Style {
        let where_any = |cause: f32, value: f32| (cause > 0.0).then_some(value);
        Style {
            steepness: Some(self.steepness),
            hillslope: Some(self.hillslope),
            follow: Some(self.follow),
            roughness: Some(self.roughness),
            variety: Some(self.variety),
            plains: Some(self.plains),
            concavity: Some(self.concavity),
            soil: Some(self.soil),
            gullies: Some(self.gullies),
            floors: Some(self.floors),
            plateau: where_any(self.plateau, self.plateau),
            canyons: where_any(self.plateau, self.canyons),
            ice: where_any(self.ice, self.ice),
            strata: where_any(self.strata, self.strata),
            dip: where_any(self.strata, self.dip),
            ..Style::default()
        }
    }
}

/// How a field is searched: by the logarithm of its value plus an offset, so that it can reach 0.
struct Axis {
    range: RangeInclusive<f64>,
    offset: f64,
    /// The change in that logarithm which is a step of 1.
    step: f64,
}

impl Axis {
    const fn new(range: RangeInclusive<f64>, offset: f64, step: f64) -> Self {
        Self {
            range,
            offset,
            step,
        }
    }

    fn coordinate(&self, value: f64) -> f64 {
        libm::log(self.within(value) + self.offset) / self.step
    }

    fn value(&self, coordinate: f64) -> f32 {
        rounded(self.within(libm::exp(coordinate * self.step) - self.offset))
    }

    fn within(&self, value: f64) -> f64 {
        value.clamp(*self.range.start(), *self.range.end())
    }
}

/// To three digits and at most three decimals, so that the printed number is the one that is used.
pub(super) fn rounded(value: f64) -> f32 {
    let mut unit = 1.0;
    while value * 1000.0 >= 1000.0 * unit {
        unit *= 10.0;
    }
    ((value * 1000.0 / unit).round() * unit / 1000.0) as f32
}
