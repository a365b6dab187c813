//! The ridges and valleys that a design draws, as marks for weathering to keep.

use orogen_mask::Segment;
use orogen_stage::{Feature, LineKind, Stack};

use crate::model::grid::Grid;
use crate::model::marks::Marks;
use crate::model::tier::Tier;

/// A line is at least so many cells wide to each side, so that it has no gaps.
const THINNEST: f32 = 0.6;

/// The lines of `design`, which lies on `tier`.
pub(crate) fn line_marks(design: &Stack, tier: Tier) -> Marks {
    let mut marks = Marks::none(tier.whole());
    for feature in design.features() {
        let Feature::Line {
            kind,
            points,
            floor,
        } = feature
        else {
            continue;
        };
        let marked = match kind {
            LineKind::Ridge => &mut marks.ridges,
            LineKind::Valley => &mut marks.valleys,
        };
        let reach = (floor / 2.0).max(THINNEST * tier.lattice.spacing().max_element());
        for ends in points.windows(2) {
            mark(marked, Segment([ends[0], ends[1]]), reach, tier);
        }
    }
    marks
}

fn mark(marks: &mut Grid, segment: Segment, reach: f32, tier: Tier) {
    for at in tier.lattice.window(segment.surroundings(reach)).samples() {
        if segment.distance(tier.lattice.position(at)) <= reach {
            let cell = marks.index(at);
            marks.cells_mut()[cell] = 1.0;
        }
    }
}
