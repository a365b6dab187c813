//! From a design and its styles to grown land.

use std::sync::Arc;

use orogen_core::Heights;
use orogen_mask::{Maps, Scene};
use orogen_stage::{Design, FitError, Source, Stack};
use orogen_work::{Cancel, Cancelled, Evaluation, Hashed, Query};
use serde::Serialize;

use crate::lines::{LandLine, land_lines, line_marks};
use crate::maps::maps;
use crate::model::basins::BasinFinder;
use crate::model::drawing::Drawing;
use crate::model::geology::Geology;
use crate::model::growth::grow;
use crate::model::padded_grid::PaddedGrid;
use crate::model::pyramid::{Grown, Pyramid};
use crate::model::schedule::Schedule;
use crate::model::style_params::StyleParams;
use crate::model::tier::Tier;
use crate::model::{plains, uplands};
use crate::paint::{GeologyPainter, Paint};

/// The query for the tiers that are grown on the whole terrain.
#[derive(Serialize)]
pub struct LandscapeGrowth {
    schedule: Schedule,
    /// The last tier that is grown whole.
    grown: Tier,
    /// The tier on which the design is read, which the number of levels cannot change.
    read: Tier,
    /// The design on that tier.
    drawn: Hashed<Stack>,
    /// The same without its shape, if it has one.
    plain: Option<Hashed<Stack>>,
    /// The design at the recipe's last level, if that is coarser. What is left alone must be this,
    /// and not a finer one that was scaled down.
    last_level: Option<Hashed<Stack>>,
    lines: Vec<LandLine>,
    paints: Vec<Paint>,
    sea: Option<f32>,
}

/// Weathered ground.
#[derive(Clone, Debug)]
pub struct Weathered {
    /// Its heights.
    pub source: Arc<dyn Source>,
    /// What its growth recorded.
    pub maps: Maps,
}

impl LandscapeGrowth {
    /// There must be at least one paint.
    pub(crate) fn new(
        design: &Design,
        paints: Vec<Paint>,
        sea: Option<f32>,
        scene: &Scene,
        evaluation: &Evaluation,
    ) -> Result<Self, FitError> {
        let subdivision = &design.subdivision;
        let styles: Vec<StyleParams> = paints.iter().map(|paint| paint.params).collect();
        let schedule = Schedule::new(subdivision.control_lattice(), scene.seed, &styles);
        let last_whole = schedule.last_whole;
        let read = last_whole.at_level(last_whole.level.max(0));
        let (read_level, levels) = (read.level as u32, subdivision.levels());

        let drawn = design.at_level(read_level, scene, evaluation)?;
        let plain = || Stack::new(Arc::new(subdivision.up_to(read_level))).hashed();
        let last_level = (levels < read_level).then(|| design.at_level(levels, scene, evaluation));
        Ok(Self {
            schedule,
            grown: last_whole.at_level(last_whole.level.min(levels as i32)),
            read,
            lines: land_lines(&drawn),
            drawn: drawn.hashed(),
            plain: (!design.shape.is_empty()).then(plain),
            last_level: last_level.transpose()?.map(Stack::hashed),
            paints,
            sea,
        })
    }

    /// Grows the whole tiers, unless the store has them, and fits `design` to each finer one.
    pub fn weathered(
        &self,
        design: &Design,
        scene: &Scene,
        evaluation: &Evaluation,
    ) -> Result<Weathered, FitError> {
        let grown = evaluation.query(self)?;
        let maps = maps(&grown, self.grown, self.schedule.landform, evaluation)?;
        let mut designs = Vec::new();
        for level in (self.grown.level + 1).max(0) as u32..=design.subdivision.levels() {
            designs.push(design.at_level(level, scene, evaluation)?.hashed());
        }
        Ok(Weathered {
            source: Arc::new(Pyramid::new(grown, self.grown, designs)),
            maps,
        })
    }

    /// The drawing on the last `whole` tier, with the bottoms and the rims of its basins marked.
    fn with_basins(
        &self,
        mut whole: Drawing,
        geology: &Geology,
        cancel: Cancel,
    ) -> Result<Drawing, Cancelled> {
        let level = self.schedule.last_whole.level;
        let mut plain = None;
        if let Some(stack) = &self.plain {
            let heights = whole_grid(stack, cancel)?;
            plain = Some(
                Drawing::unmarked(self.read, heights)
                    .at_level(level)
                    .heights,
            );
        }
        let finder = BasinFinder { geology, cancel };
        finder.mark(&mut whole, plain.as_ref())?;
        Ok(whole)
    }

    /// The design of each tier between the last whole one and the control grid.
    fn coarse_designs(&self, drawing: &Drawing) -> Vec<Heights> {
        let design = |level| {
            let coarse = drawing.at_level(level);
            coarse.heights.to_heights(coarse.tier.whole())
        };
        (self.grown.level + 1..0).map(design).collect()
    }
}

impl Query for LandscapeGrowth {
    type Output = Grown;

    fn run(&self, evaluation: &Evaluation) -> Result<Grown, Cancelled> {
        let cancel = evaluation.cancel();
        let heights = self.drawn.heights(self.read.whole(), cancel)?;
        let painter = GeologyPainter {
            heights: &heights,
            lattice: self.read.lattice,
            landform: self.schedule.landform,
            cancel,
        };
        let mut geology = painter.geology(&self.paints, self.sea)?;
        let mut drawing = Drawing {
            tier: self.read,
            heights: PaddedGrid::of(&heights, self.read.whole()),
            marks: line_marks(&self.lines, self.read),
        };
        drop(heights);
        if let Some(hardness) = &geology.hardness {
            drawing.marks.hardness = PaddedGrid::of(hardness, self.read.whole());
        }
        let coarse_designs = self.coarse_designs(&drawing);
        let whole = drawing.at_level(self.schedule.last_whole.level);
        drop(drawing);
        add_uplands_and_plains(&mut geology, &whole);
        let whole = self
            .with_basins(whole, &geology, cancel)?
            .at_level(self.grown.level);

        let mut land = grow(whole, &geology, self.schedule, evaluation)?;
        if let Some(design) = &self.last_level {
            land.design = whole_grid(design, cancel)?;
        }
        Ok(Grown {
            geology,
            land,
            coarse_designs,
        })
    }
}

fn add_uplands_and_plains(geology: &mut Geology, drawing: &Drawing) {
    if geology.most(|params| params.plateau) > 0.0 {
        geology.filling = Some(uplands::filling(drawing, geology.landform));
    }
    if geology.most(|params| params.plains) > 0.0 {
        let site = geology.on(drawing.tier, drawing.tier.whole());
        geology.plains = Some(plains::find(&drawing.heights, &site));
    }
}

fn whole_grid(stack: &Stack, cancel: Cancel) -> Result<PaddedGrid, Cancelled> {
    let whole = stack.lattice().whole();
    Ok(PaddedGrid::of(&stack.heights(whole, cancel)?, whole))
}
