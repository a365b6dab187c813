//! The pads of some props and rows, and what becomes of those that cannot be level.
//!
//! A grid cannot hold a step within one cell. So a pad tilts where it shares a cell with a sloping
//! road, a stream, or a pad at another level.

use std::collections::BTreeSet;

use orogen_mask::Waters;
use orogen_stage::{FitError, PropInstance, Site};
use orogen_validate::Problem;
use orogen_work::Cancelled;

use crate::pad::{PadRequest, Pads, TOLERANCE, shares_samples_with};
use crate::pending::Pending;
use crate::row::{RowLayout, RowPlan};

pub(super) struct Plots<'a> {
    site: Site<'a>,
    waters: &'a Waters,
    pub(super) requests: Vec<PadRequest>,
    /// For each request, the piece of a row that stands on it. A prop's has none.
    pieces: Vec<Option<RowPiece<'a>>>,
    pub(super) pads: Pads,
    /// For each request, the metres by which it stays out of level.
    unevenness: Vec<f32>,
    pub(super) warnings: Vec<Problem>,
}

struct RowPiece<'a> {
    /// The number of its row among the pending layers.
    row: usize,
    plan: &'a RowPlan,
    instance: PropInstance,
}

impl<'a> Plots<'a> {
    /// `setbacks` are the metres by which each of the `pending` rows stands further back.
    pub(super) fn new(
        pending: &[&'a Pending],
        setbacks: &[f32],
        site: Site<'a>,
        waters: &'a Waters,
    ) -> Result<Self, FitError> {
        let mut layout = RowLayout::new(site, waters);
        let mut requests = Vec::new();
        let mut pieces = Vec::new();
        for (row, pending) in pending.iter().enumerate() {
            match pending {
                Pending::Pad(request) => {
                    requests.push(request.clone());
                    pieces.push(None);
                }
                Pending::Row(plan) if plan.has_pads() => {
                    for instance in layout.add(plan, setbacks[row])?.iter().cloned() {
                        requests.push(PadRequest {
                            at: plan.at.clone(),
                            footprint: instance.footprint,
                            level: None,
                            may_step: plan.is_joined(),
                        });
                        pieces.push(Some(RowPiece {
                            row,
                            plan,
                            instance,
                        }));
                    }
                }
                Pending::Row(_) | Pending::Nothing => {}
            }
        }
        let pads = Pads::fit(&requests, site, waters)?;
        Ok(Self {
            site,
            waters,
            unevenness: pads.unevenness(site)?,
            requests,
            pieces,
            pads,
            warnings: layout.warnings,
        })
    }

    /// The numbers of the rows with a pad that is out of level and shares samples with what they line.
    pub(super) fn rows_tilted_by_their_way(&self) -> BTreeSet<usize> {
        let is_near = |piece: &&RowPiece| {
            let is_shared = |way| shares_samples_with(way, piece.instance.footprint, self.site);
            piece.plan.along().is_some_and(is_shared)
        };
        let uneven = self.uneven().filter_map(|it| self.pieces[it].as_ref());
        uneven.filter(is_near).map(|piece| piece.row).collect()
    }

    /// Leaves out pieces whose pads are not level, and tells whether there were any. Of two
    /// neighbours it leaves out one, since the other may then be level. Joined pieces stay: they
    /// are meant to step.
    pub(super) fn leave_out_uneven_pieces(&mut self) -> Result<bool, Cancelled> {
        let mut left_out: Vec<usize> = Vec::new();
        for number in self.uneven() {
            let is_spaced = self.pieces[number].is_some() && !self.requests[number].may_step;
            if is_spaced && left_out.last().is_none_or(|last| last + 1 < number) {
                left_out.push(number);
            }
        }
        if left_out.is_empty() {
            return Ok(false);
        }
        for &number in &left_out {
            self.warn_once(no_room(&self.requests[number]));
        }
        for &number in left_out.iter().rev() {
            self.requests.remove(number);
            self.pieces.remove(number);
        }
        self.pads = Pads::fit(&self.requests, self.site, self.waters)?;
        self.unevenness = self.pads.unevenness(self.site)?;
        Ok(true)
    }

    /// The pieces of all rows.
    pub(super) fn instances(&self) -> Vec<PropInstance> {
        let pieces = self.pieces.iter().flatten();
        pieces.map(|piece| piece.instance.clone()).collect()
    }

    fn uneven(&self) -> impl Iterator<Item = usize> {
        (0..self.requests.len()).filter(|&number| self.unevenness[number] > TOLERANCE)
    }

    /// Adds a warning, unless its field has one.
    fn warn_once(&mut self, warning: Problem) {
        if self.warnings.iter().all(|it| it.place != warning.place) {
            self.warnings.push(warning);
        }
    }
}

fn no_room(pad: &PadRequest) -> Problem {
    let [x, z] = pad.footprint.center.to_array();
    pad.at.field("pad").warning(
        format!("pieces are left out where no pad can be level, as at ({x:.0}, {z:.0})"),
        "they would share cells with a road, a stream or a pad at another height: raise `every`, \
         or `levels` for smaller cells",
    )
}
