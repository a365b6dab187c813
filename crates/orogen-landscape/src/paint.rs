//! Styles, painted over a design by their masks.

use orogen_core::{Heights, Lattice};
use orogen_mask::Weights;
use orogen_stage::in_bands;
use orogen_work::{Cancel, Cancelled};
use serde::Serialize;

use crate::model::geology::Geology;
use crate::model::maths::lerp;
use crate::model::padded_grid::PaddedGrid;
use crate::model::scaling::blurred;
use crate::model::style_params::StyleParams;

/// A style's edge is softened over this share of the largest landform, however sharp its mask is.
const SOFTEST_JOIN: f32 = 0.1;

/// One style, and where it lies.
#[derive(Serialize)]
pub(crate) struct Paint {
    pub(crate) params: StyleParams,
    pub(crate) mask: Option<Weights>,
    pub(crate) hardness: Option<Weights>,
}

/// Weighs masks on the whole of a design.
pub(crate) struct GeologyPainter<'a> {
    pub(crate) heights: &'a Heights,
    pub(crate) lattice: Lattice,
    /// The size of the largest landform, in metres.
    pub(crate) landform: f32,
    pub(crate) cancel: Cancel<'a>,
}

impl GeologyPainter<'_> {
    /// There must be at least one paint. Its uplands and plains are yet to be found.
    pub(crate) fn geology(&self, paints: &[Paint], sea: Option<f32>) -> Result<Geology, Cancelled> {
        let mut others = Vec::new();
        let mut hardness = self.hardness(&paints[0])?;
        for paint in &paints[1..] {
            let Some(mask) = &paint.mask else { continue };
            let weights = self.softened(&self.weights(mask)?, SOFTEST_JOIN);
            hardness = painted_over(hardness, self.hardness(paint)?, &weights);
            others.push((paint.params, weights));
        }
        Ok(Geology {
            size: self.lattice.size,
            first: paints[0].params,
            others,
            hardness,
            filling: None,
            plains: None,
            landform: self.landform,
            sea,
        })
    }

    fn hardness(&self, paint: &Paint) -> Result<Option<Heights>, Cancelled> {
        let mask = paint.hardness.as_ref();
        mask.map(|mask| self.weights(mask)).transpose()
    }

    fn weights(&self, mask: &Weights) -> Result<Heights, Cancelled> {
        in_bands(self.lattice.whole(), self.cancel, |band| {
            mask.of_window(self.heights, self.lattice, band)
        })
    }

    /// Under a bell whose spread is a `share` of the largest landform.
    fn softened(&self, values: &Heights, share: f32) -> Heights {
        let whole = self.lattice.whole();
        let spread = share * self.landform / self.lattice.spacing();
        blurred(&PaddedGrid::of(values, whole), spread).to_heights(whole)
    }
}

/// One map over another, by `weights`. A missing map is 0 everywhere.
fn painted_over(
    below: Option<Heights>,
    above: Option<Heights>,
    weights: &Heights,
) -> Option<Heights> {
    if below.is_none() && above.is_none() {
        return None;
    }
    let value = |map: &Option<Heights>, at| map.as_ref().map_or(0.0, |map| map.at(at));
    Some(Heights::from_fn(weights.window(), |at| {
        lerp(value(&below, at), value(&above, at), weights.at(at))
    }))
}
