//! Pieces that stand a given distance apart.

use orogen_stage::PropInstance;

use super::line::RowLine;
use super::trace::Trace;

/// The metres by which the last piece may lie past the end, for rounding's sake.
const OVERSHOOT: f64 = 0.01;
/// A piece faces the mean of a curve over so many metres to each side.
const CURVE_REACH: f64 = 1.5;
/// On straight legs it need only see the one that it stands on.
const LEG_REACH: f64 = 0.1;

/// A piece at the start of a trace and after every so many metres, whether or not it has room.
/// Around a loop they are spread evenly, as nearly that far apart as can be.
pub(super) fn spaced(line: &RowLine, trace: &Trace, every: f32) -> Vec<PropInstance> {
    let every = f64::from(every);
    let (count, pitch) = if trace.is_closed() {
        let count = (trace.length() / every).round().max(1.0);
        (count, trace.length() / count)
    } else {
        (((trace.length() + OVERSHOOT) / every).floor() + 1.0, every)
    };
    let is_curved = line.plan.row.along.is_some() || line.plan.row.smooth;
    let reach = if is_curved { CURVE_REACH } else { LEG_REACH };
    let piece = |(number, variation): (u32, u8)| {
        let metres = f64::from(number) * pitch;
        let heading = trace.heading(metres, reach);
        let axis = if line.is_right { -heading } else { heading };
        line.piece(variation, trace.point(metres), axis, 1.0)
    };
    let variations = line.variations(trace.point(0.0));
    (0..count as u32).zip(variations).map(piece).collect()
}
