//! The stage that levels the pads of all props and rows at once, after the layers around them.

mod plots;

use std::sync::Arc;

use orogen_mask::{Context, Mask, Waters};
use orogen_stage::{Fit, FitError, Site, Stage, Structure};
use orogen_validate::{Place, Validator};

use crate::pad::{PadInspector, Pads};
use crate::pending::Pending;
use plots::Plots;

/// A row stands back from what it lines in steps of so many diagonals of a cell.
const SETBACK_STEP: f32 = 0.5;
/// At this many, the two share no sample.
const MOST_SETBACK: f32 = 2.0;

/// Lays out the rows that have pads, and levels those and the props' pads. It takes all that have
/// come since the last stage of its kind.
#[derive(Clone, Copy, Debug)]
pub struct Grading;

impl Stage for Grading {
    fn validate(&self, _validator: &mut Validator, _at: &Place, _context: Context) {}

    fn mask(&self) -> Option<&Mask> {
        None
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let fits: Vec<&Fit> = site.ground.fits().collect();
        let is_grading = |fit: &&Fit| fit.downcast::<Pads>().is_some();
        let latest = fits.rsplit(is_grading).next().unwrap_or_default();
        let waters = site.scene.water_to_cross().cloned();
        let waters = waters.unwrap_or_else(|| site.scene.waters());

        let pending: Vec<&Pending> = latest.iter().filter_map(|fit| fit.downcast()).collect();
        let mut plots = clear_of_ways(&pending, site, &waters)?;
        while plots.leave_out_uneven_pieces()? {}

        let outlines = plots.requests.iter().flat_map(|pad| pad.footprint.sides());
        Ok(Fit {
            structure: Arc::new(Structure {
                locked_edges: outlines.collect(),
                instances: plots.instances(),
                inspector: Some(Box::new(PadInspector(plots.requests))),
                ..Structure::default()
            }),
            warnings: plots.warnings,
            ..Fit::new(plots.pads)
        })
    }
}

/// Lays out all pads, with each row as far back as it must be from the slope of what it lines.
fn clear_of_ways<'a>(
    pending: &[&'a Pending],
    site: Site<'a>,
    waters: &'a Waters,
) -> Result<Plots<'a>, FitError> {
    let diagonal = site.ground.lattice().spacing().length();
    let mut setbacks = vec![0.0; pending.len()];
    loop {
        let metres: Vec<f32> = setbacks.iter().map(|cells| cells * diagonal).collect();
        let plots = Plots::new(pending, &metres, site, waters)?;
        let mut too_near = plots.rows_tilted_by_their_way();
        too_near.retain(|&row| setbacks[row] < MOST_SETBACK);
        if too_near.is_empty() {
            return Ok(plots);
        }
        for row in too_near {
            setbacks[row] += SETBACK_STEP;
        }
    }
}
