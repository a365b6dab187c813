//! The pads that are not level on the finished ground.

use orogen_stage::{Finished, Inspect, Passage};
use orogen_validate::{Place, Problem};
use orogen_work::Cancelled;
use rayon::prelude::*;

use super::PadRequest;
use super::levels::range;
use crate::contact::contact_points;
use crate::ground_blocks::{BlockOptions, GroundBlocks};

/// The metres of a wall's foot that the ground may hide unremarked.
pub(crate) const TOLERANCE: f32 = 0.25;

/// Those of one layer follow each other.
#[derive(Debug)]
pub(crate) struct PadInspector(pub(crate) Vec<PadRequest>);

impl Inspect for PadInspector {
    fn warnings(&self, _at: &Place, finished: Finished) -> Result<Vec<Problem>, Cancelled> {
        let measure = |pad| Ok((pad, unevenness(pad, finished)?));
        let measured: Result<Vec<_>, Cancelled> = self.0.par_iter().map(measure).collect();
        let measured = measured?;
        let layers = measured.chunk_by(|a, b| a.0.at == b.0.at);
        let worst = layers.filter_map(|pads| pads.iter().max_by(|a, b| a.1.total_cmp(&b.1)));
        let uneven = worst.filter(|(_, metres)| *metres > TOLERANCE);
        Ok(uneven
            .map(|&(pad, metres)| out_of_level(pad, metres))
            .collect())
    }

    fn passages(&self, _finished: Finished, _wade: f32) -> Result<Vec<Passage>, Cancelled> {
        Ok(Vec::new())
    }
}

/// The metres from the lowest ground under a footprint to the highest.
fn unevenness(pad: &PadRequest, finished: Finished) -> Result<f32, Cancelled> {
    let Finished {
        ground, evaluation, ..
    } = finished;
    let bounds = [pad.footprint.bounds()];
    let blocks = GroundBlocks::new(ground, bounds, BlockOptions::default(), evaluation)?;
    let points = contact_points(pad.footprint, ground.lattice()).into_iter();
    let [low, high] = range(&Vec::from_iter(points.map(|point| blocks.height(point))));
    Ok(high - low)
}

fn out_of_level(pad: &PadRequest, metres: f32) -> Problem {
    let [x, z] = pad.footprint.center.to_array();
    let message = format!("the pad at ({x:.0}, {z:.0}) is {metres:.1} m out of level");
    let at = pad.at.field("pad");
    if pad.may_step {
        return at.warning(
            message,
            "joined pieces step there: remove `pad` to have them slope",
        );
    }
    at.error(
        message,
        "move it farther from the road, stream, frozen ground or other pad beside it, or raise \
         `levels` for smaller cells",
    )
}
