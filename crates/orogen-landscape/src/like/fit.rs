//! The style that is most like an example: the one that best regrows it from a coarse grid.

use orogen_core::grid::Scheme;
use orogen_core::{Heights, Lattice};
use orogen_mask::{Example, Scene};
use orogen_stage::{Design, FitError, Subdivision};
use orogen_work::{Cancel, Cancelled, Evaluation, Query};
use serde::Serialize;

use super::fields::{Fields, rounded};
use super::guesses::guesses;
use super::search::{Round, Search, Stage, Start};
use super::statistics::{self, Statistics};
use super::{example, gaps};
use crate::growing::LandscapeGrowth;
use crate::model::schedule::Schedule;
use crate::model::style_params::StyleParams;
use crate::style::Style;

/// What it costs to stray from the example by all of its relief.
const DRIFTING: f64 = 4.0;

/// A plateau or ice must gain so much to be believed.
const UNUSUAL: f64 = 0.2;

/// Each guess is tried briefly, and the best ones for longer.
const STAGES: [Stage; 3] = [
    Stage::new(8, &[Round::new(6, 1)]),
    Stage::new(2, &[Round::new(15, 3)]),
    Stage::new(1, &[Round::new(15, 3), Round::new(15, 2)]),
];

/// The fields of the `Mountains` that are most like `example`, apart from its [`landform`].
pub(super) fn style(example: &Example, evaluation: &Evaluation) -> Result<Style, Cancelled> {
    Ok(evaluation.query(&BestFields(example))?.style())
}

#[derive(Serialize)]
struct BestFields<'a>(&'a Example);

impl Query for BestFields<'_> {
    type Output = Fields;

    fn run(&self, evaluation: &Evaluation) -> Result<Fields, Cancelled> {
        best_fields(self.0, evaluation)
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

fn best_fields(example: &Example, evaluation: &Evaluation) -> Result<Fields, Cancelled> {
    let cancel = evaluation.cancel();
    let real = Statistics::of(&example.heights, example.spacing, cancel)?;
    let nursery = Nursery::new(example);
    let subdivision = &nursery.design.subdivision;
    let spacing = subdivision.control_lattice().spacing();
    let tilts = statistics::slopes(subdivision.control_heights(), spacing);
    let starts = guesses(example, &real, &tilts).map(|guess| Start {
        point: guess.point(),
        bounds: guess.bounds(),
        handicap: if guess.plateau > 0.0 || guess.ice > 0.0 {
            UNUSUAL
        } else {
            0.0
        },
    });
    let search = Search {
        stages: &STAGES,
        residuals: &|point| {
            let regrown = nursery.regrow(Fields::at(point), cancel)?;
            let ours = Statistics::of(&regrown, example.spacing, cancel)?;
            let mut gaps = gaps::between(&real, &ours);
            gaps.push(gaps::drift(&example.heights, &regrown));
            Ok(gaps)
        },
        cost: &|gaps| gaps::distance(gaps) + DRIFTING * gaps[gaps.len() - 1].abs(),
        report: &|done, total| evaluation.report("fitting", done, total),
    };
    Ok(Fields::at(&search.run(&starts)?))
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

    fn regrow(&self, fields: Fields, cancel: Cancel) -> Result<Heights, Cancelled> {
        let style = Style {
            landform: landform(self.example, control_lattice(self.example), true),
            ..fields.style()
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
