//! The style that is most like an example: the one that best regrows it from a coarse grid.

use std::ops::RangeInclusive;

use orogen_core::grid::Scheme;
use orogen_core::{Heights, Lattice};
use orogen_mask::{Example, Scene};
use orogen_stage::{Design, FitError, Subdivision};
use orogen_work::{Cancel, Cancelled, Evaluation, Query};
use serde::Serialize;

use super::search::{Round, Search, distance_squared};
use super::statistics::{self, SLOPES, Statistics};
use super::{example, gaps};
use crate::growing::LandscapeGrowth;
use crate::model::schedule::Schedule;
use crate::model::style_params::StyleParams;
use crate::style::Style;

/// What a squared step away from the nearer guess costs, so that a field which the example says
/// little about keeps an ordinary value.
const STRAYING: f64 = 0.001;

/// With the two guesses, 26 regrowths. Floors and gullies change too little to be probed twice.
const ROUNDS: [Round; 2] = [Round::new(8, 3), Round::new(6, 2)];

/// The fields that are fitted, in the order of [`Values`].
const FIELDS: [FittedField; 8] = [
    FittedField::new(1.0..=70.0, 0.0, 0.25),
    FittedField::new(1.0..=10_000.0, 0.0, 0.35),
    FittedField::new(0.1..=0.8, 0.0, 0.12),
    FittedField::new(0.0..=1.5, 2.0, 0.12),
    FittedField::new(0.0..=1000.0, 0.1, 0.6),
    FittedField::new(0.0..=1.0, 0.05, 0.4),
    FittedField::new(0.0..=2000.0, 5.0, 0.8),
    FittedField::new(0.0..=1.0, 0.5, 0.3),
];

/// Steepness, hillslope, concavity, follow, soil, roughness, floors and gullies.
type Values = [f32; FIELDS.len()];
/// The same, as the search sees them.
type SearchPoint = [f64; FIELDS.len()];

/// The fields of the `Mountains` that are most like `example`, apart from its [`landform`].
pub(super) fn style(example: &Example, evaluation: &Evaluation) -> Result<Style, Cancelled> {
    Ok(style_of(*evaluation.query(&BestValues(example))?))
}

#[derive(Serialize)]
struct BestValues<'a>(&'a Example);

impl Query for BestValues<'_> {
    type Output = Values;

    fn run(&self, evaluation: &Evaluation) -> Result<Values, Cancelled> {
        best_values(self.0, evaluation)
    }
}

/// The largest landform on a terrain with this `control` grid, unless it is that of `Mountains`.
///
/// A coarse example was regrown with larger ones, and they shrink to suit a terrain as any do.
pub(super) fn landform(example: &Example, control: Lattice, is_control_drawn: bool) -> Option<f32> {
    let suited = |natural| Schedule::landform_for(natural, control, is_control_drawn);
    let own = suited(control_lattice(example).spacing().max_element());
    let usual = suited(StyleParams::MOUNTAINS.landform);
    (own > usual).then(|| rounded(f64::from(own).clamp(1.0, 100_000.0)))
}

/// The samples of an example that it is regrown from.
pub(super) fn control_lattice(example: &Example) -> Lattice {
    let cells = example.heights.window().size() - 1;
    Lattice {
        size: cells.as_vec2() * example.spacing,
        samples: (cells >> example::levels(cells)) + 1,
    }
}

fn best_values(example: &Example, evaluation: &Evaluation) -> Result<Values, Cancelled> {
    let cancel = evaluation.cancel();
    let real = Statistics::of(&example.heights, example.spacing, cancel)?;
    let nursery = Nursery::new(example);
    let starts = guesses(&real, &nursery).map(|values| point_of(&values));
    let search = Search {
        bounds: FIELDS.map(|field| field.bounds()),
        rounds: &ROUNDS,
        residuals: &|point| {
            let regrown = nursery.regrow(values_of(point), cancel)?;
            let ours = Statistics::of(&regrown, example.spacing, cancel)?;
            Ok(gaps::between(&real, &ours))
        },
        cost: &|point, gaps| {
            let [rugged, rounded] = starts.map(|start| distance_squared(point, &start));
            gaps::distance(gaps) + STRAYING * rugged.min(rounded)
        },
        report: &|done, total| evaluation.report("fitting", done, total),
    };
    Ok(values_of(&search.run(starts)?))
}

/// Two places to start from: rugged land, and land under soil.
fn guesses(real: &Statistics, nursery: &Nursery) -> [Values; 2] {
    /// The median grade of the control grid of a range whose hillsides have a style's steepness.
    const RANGE_TILT: f64 = 0.155;
    let grade = |degrees: f64| libm::tan(degrees.to_radians());
    let control = nursery.design.subdivision.control_lattice();
    let tilts = statistics::slopes(
        nursery.design.subdivision.control_heights(),
        control.spacing(),
    );
    let tilt = (grade(tilts[SLOPES / 2]) / RANGE_TILT).clamp(0.05, 3.0);
    let hillside = grade(real.slopes[SLOPES * 2 / 3]);
    let steepness = |follow| libm::atan(hillside / libm::pow(tilt, follow)).to_degrees() as f32;
    let cell = nursery.example.spacing.element_sum() / 2.0;
    let rugged = [
        steepness(1.1),
        14.0 * cell.sqrt(),
        0.34,
        1.1,
        0.3 * cell,
        0.2,
        25.0,
        0.4,
    ];
    let rounded = [
        steepness(1.2),
        70.0 + 2.0 * cell,
        0.4,
        1.2,
        1.0 + 0.6 * cell,
        0.08,
        25.0,
        0.4,
    ];
    [rugged, rounded]
}

fn style_of(values: Values) -> Style {
    let [
        steepness,
        hillslope,
        concavity,
        follow,
        soil,
        roughness,
        floors,
        gullies,
    ] = values.map(Some);
    Style {
        steepness,
        hillslope,
        concavity,
        follow,
        soil,
        roughness,
        floors,
        gullies,
        ..Style::default()
    }
}

fn point_of(values: &Values) -> SearchPoint {
    std::array::from_fn(|index| FIELDS[index].coordinate(values[index].into()))
}

fn values_of(point: &SearchPoint) -> Values {
    std::array::from_fn(|index| FIELDS[index].value(point[index]))
}

/// How a field is searched: by the logarithm of its value plus an offset, so that it can reach 0.
struct FittedField {
    range: RangeInclusive<f64>,
    offset: f64,
    /// The change in that logarithm which is a step of 1.
    step: f64,
}

impl FittedField {
    const fn new(range: RangeInclusive<f64>, offset: f64, step: f64) -> Self {
        Self {
            range,
            offset,
            step,
        }
    }

    fn bounds(&self) -> RangeInclusive<f64> {
        self.coordinate(*self.range.start())..=self.coordinate(*self.range.end())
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
fn rounded(value: f64) -> f32 {
    let mut unit = 1.0;
    while value * 1000.0 >= 1000.0 * unit {
        unit *= 10.0;
    }
    ((value * 1000.0 / unit).round() * unit / 1000.0) as f32
}

/// An example's control grid, as the design of a recipe.
struct Nursery<'a> {
    example: &'a Example,
    design: Design<'static>,
    scene: Scene,
}

impl<'a> Nursery<'a> {
    fn new(example: &'a Example) -> Self {
        let levels = example::levels(example.heights.window().size() - 1);
        let lattice = control_lattice(example);
        let control = Heights::from_fn(lattice.whole(), |at| example.heights.at(at << levels));
        let scene = Scene {
            size: lattice.size,
            ..Scene::default()
        };
        let design = Design {
            subdivision: Subdivision::new(control.into(), levels, Scheme::default(), None, &scene),
            shape: Vec::new(),
            is_control_drawn: true,
        };
        Self {
            example,
            design,
            scene,
        }
    }

    fn regrow(&self, values: Values, cancel: Cancel) -> Result<Heights, Cancelled> {
        let style = Style {
            landform: landform(self.example, control_lattice(self.example), true),
            ..style_of(values)
        };
        let Self { design, scene, .. } = self;
        let paints = vec![style.paint(StyleParams::MOUNTAINS, design, scene)];
        let evaluation = Evaluation::uncached(cancel);
        let growth = LandscapeGrowth::new(design, paints, None, scene, &evaluation);
        match growth.and_then(|growth| growth.weathered(design, scene, &evaluation)) {
            Ok(land) => land.source.heights(self.example.heights.window(), cancel),
            Err(FitError::Cancelled) => Err(Cancelled),
            Err(FitError::Refused(_)) => unreachable!("only a design's shape can be refused"),
        }
    }
}
