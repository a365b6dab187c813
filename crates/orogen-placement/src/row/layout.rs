//! Lays out rows in turn, each clear of all that stands there already.

use glam::Vec2;
use orogen_core::Rect;
use orogen_displace::Random;
use orogen_mask::{Centreline, Waters};
use orogen_stage::{FitError, PropInstance, Site};
use orogen_validate::Problem;
use orogen_work::Cancelled;

use super::clearing::{Clearing, TOUCHING};
use super::joined::joined;
use super::line::RowLine;
use super::offset::offset_curves;
use super::spaced::spaced;
use super::trace::{Trace, length_of};
use super::{RowPlan, RowSide};
use crate::footprints::Footprints;
use crate::ground_blocks::{BlockOptions, GroundBlocks};

/// The metres between a row without an `offset` and the edge of what it lines.
const VERGE: f32 = 1.0;
/// The most pieces of all rows with pads, and of all without.
const MOST_PIECES: usize = 1_000_000;

/// The rows that have been laid out so far.
pub(crate) struct RowLayout<'a> {
    site: Site<'a>,
    waters: &'a Waters,
    /// The footprints of all props and pieces.
    taken: Footprints,
    pub(crate) pieces: Vec<PropInstance>,
    /// The lines on which pieces join. They fit only ground that keeps its cells there.
    pub(crate) locked_edges: Vec<[Vec2; 2]>,
    pub(crate) warnings: Vec<Problem>,
}

impl<'a> RowLayout<'a> {
    pub(crate) fn new(site: Site<'a>, waters: &'a Waters) -> Self {
        let on_the_ground = site.ground.instances().filter(|it| it.cave.is_none());
        let footprints = on_the_ground.map(|instance| instance.footprint);
        let solid = footprints.filter(|footprint| footprint.half_size != Vec2::ZERO);
        Self {
            site,
            waters,
            taken: Footprints::new(solid.collect()),
            pieces: Vec::new(),
            locked_edges: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Lays out a row `setback` metres further from its line than it asks, and returns its pieces.
    pub(crate) fn add(
        &mut self,
        plan: &RowPlan,
        setback: f32,
    ) -> Result<&[PropInstance], FitError> {
        let drawn = plan.row.drawn_line();
        let centrelines = match &drawn {
            Some(drawn) => vec![drawn],
            None => self.named_lines(plan)?,
        };
        let lengths = centrelines
            .iter()
            .map(|it| length_of(it.points().iter().copied()));
        let pitch = plan.row.every.unwrap_or(plan.piece_length());
        plan.row.check_size(lengths.sum(), pitch, &plan.at)?;

        let first = self.pieces.len();
        for centreline in centrelines {
            for line in self.sides(plan, centreline, setback) {
                self.add_side(&line)?;
            }
        }
        if self.pieces.len() > MOST_PIECES {
            return Err(too_many(plan).into());
        }
        if self.pieces.len() == first {
            self.warn(empty(plan));
        } else if pitch < plan.piece_length() - 2.0 * TOUCHING {
            self.warn(crowded(plan));
        }
        Ok(&self.pieces[first..])
    }

    fn named_lines(&self, plan: &RowPlan) -> Result<Vec<&'a Centreline>, Problem> {
        let all = self.site.scene.centrelines.near(Rect::EVERYWHERE);
        let named: Vec<_> = all
            .filter(|it| it.name() == plan.row.along.as_deref())
            .collect();
        if named.is_empty() {
            return Err(plan.at.field("along").error(
                "this road finds its route too late for the row",
                "put the road in `layers`, before any `Keep` that follows the row",
            ));
        }
        Ok(named)
    }

    fn sides<'b>(
        &mut self,
        plan: &'b RowPlan,
        centreline: &'b Centreline,
        setback: f32,
    ) -> Vec<RowLine<'b>> {
        let offset = self.offset(plan, centreline) + setback;
        if setback > 0.0 {
            self.warn(set_back(plan, offset));
        }
        let sides: &[bool] = match plan.row.side {
            RowSide::Both if offset > 0.0 => &[false, true],
            RowSide::Both | RowSide::Left => &[false],
            RowSide::Right => &[true],
        };
        let line = |&is_right: &bool| RowLine {
            plan,
            name: plan.row.name.as_str().into(),
            centreline,
            offset,
            is_right,
            random: Random::new(self.site.scene.seed, "row variations"),
        };
        sides.iter().map(line).collect()
    }

    /// The row's `offset`, or more if its pieces would otherwise reach onto what they line.
    fn offset(&mut self, plan: &RowPlan, centreline: &Centreline) -> f32 {
        let row = &plan.row;
        if row.along.is_none() {
            return row.offset.unwrap_or(0.0);
        }
        let least = centreline.width() / 2.0 + plan.front().max(0.0);
        let offset = row.offset.unwrap_or(least + VERGE);
        let may_stand_on_it = offset == 0.0 || row.model.is_none() && row.size.is_none();
        if may_stand_on_it || offset >= least - TOUCHING {
            return offset;
        }
        self.warn(moved_back(plan, least + VERGE));
        least + VERGE
    }

    fn add_side(&mut self, line: &RowLine) -> Result<(), Cancelled> {
        let offset = if line.is_right {
            line.offset
        } else {
            -line.offset
        };
        for trace in offset_curves(line.centreline, offset) {
            let ground = self.ground_along(&trace, line.plan)?;
            let clearing = Clearing {
                line,
                ground: &ground,
                lattice: self.site.ground.lattice(),
                ways: &self.site.scene.centrelines,
            };
            match line.plan.row.every {
                Some(every) => self.add_spaced(&clearing, &trace, every),
                None => self.add_joined(&clearing, &trace),
            }
            self.site.evaluation.cancel().check()?;
        }
        Ok(())
    }

    fn ground_along(&self, trace: &Trace, plan: &RowPlan) -> Result<GroundBlocks, Cancelled> {
        let frame = plan.widest_frame();
        let reach = frame.min.abs().max(frame.max.abs()).length();
        let options = BlockOptions {
            waters: Some(self.waters),
            mask: plan.mask.as_ref(),
            margin: plan.margin,
        };
        let rects = trace.surroundings(reach + TOUCHING);
        GroundBlocks::new(self.site.ground, rects, options, self.site.evaluation)
    }

    fn add_spaced(&mut self, clearing: &Clearing, trace: &Trace, every: f32) {
        for piece in spaced(clearing.line, trace, every) {
            if clearing.has_room(piece.footprint, piece.at, &self.taken) {
                self.push(piece);
            }
        }
    }

    fn add_joined(&mut self, clearing: &Clearing, trace: &Trace) {
        let plan = clearing.line.plan;
        let half_depth = plan.front().max(plan.seam() - plan.widest_frame().min.y);
        let is_free = |at| clearing.is_free(at, half_depth + TOUCHING, &self.taken);
        // Pieces on pads are level, so they join as they would on a plain.
        let height = |at| {
            if plan.row.pad {
                0.0
            } else {
                clearing.ground.height(at)
            }
        };
        for part in trace.free_parts(0.0, is_free) {
            let mut pieces = joined(clearing.line, &part, height);
            pieces.retain(|piece| clearing.clears_own_way(piece.footprint));
            if !pieces.is_empty() {
                let edges = part.points().windows(2).map(|ends| [ends[0], ends[1]]);
                self.locked_edges.extend(edges);
            }
            for piece in pieces {
                self.push(piece);
            }
        }
    }

    fn push(&mut self, piece: PropInstance) {
        if piece.footprint.half_size != Vec2::ZERO {
            self.taken.insert(piece.footprint);
        }
        self.pieces.push(piece);
    }

    fn warn(&mut self, warning: Problem) {
        if self.warnings.last() != Some(&warning) {
            self.warnings.push(warning);
        }
    }
}

fn empty(plan: &RowPlan) -> Problem {
    plan.at.warning(
        "this row places nothing",
        "its pieces need dry land inside the terrain and within any `mask`, clear of roads, \
         bridges and props: check its line, `offset`, `side` and `scale`",
    )
}

fn crowded(plan: &RowPlan) -> Problem {
    let length = plan.piece_length();
    plan.at.field("every").warning(
        format!("pieces are up to {length:.1} m long, so some are left out"),
        "raise `every`, or remove it to have them join end to end",
    )
}

fn moved_back(plan: &RowPlan, offset: f32) -> Problem {
    plan.at.field("offset").warning(
        format!("pieces would reach onto what they line, so they stand {offset:.1} m from it"),
        "`offset` runs from the centre line to a piece's origin: raise it, or leave it out",
    )
}

fn set_back(plan: &RowPlan, offset: f32) -> Problem {
    plan.at.field("offset").warning(
        format!("pads would tilt with what they line, so pieces stand {offset:.1} m from it"),
        "a pad cannot share a cell with a slope: raise `offset`, or `levels` for smaller cells",
    )
}

fn too_many(plan: &RowPlan) -> Problem {
    plan.at.error(
        format!("with this one, the rows have more than {MOST_PIECES} pieces"),
        "raise `every`, or use `scatter` for things by the million",
    )
}
