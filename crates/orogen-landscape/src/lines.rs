//! The ridges and valleys that a design draws, as marks for weathering to keep.

use std::sync::Arc;

use glam::Vec2;
use orogen_mask::Segment;
use orogen_stage::{Feature, LineKind, Stack};
use serde::Serialize;

use crate::model::marks::Marks;
use crate::model::padded_grid::PaddedGrid;
use crate::model::tier::Tier;

/// A line is at least so many cells wide to each side, so that it has no gaps.
const THINNEST: f32 = 0.6;

/// A crest, or the floor of a valley.
#[derive(Serialize)]
pub(crate) struct LandLine {
    kind: LineKind,
    points: Arc<[Vec2]>,
    floor: f32,
}

pub(crate) fn land_lines(design: &Stack) -> Vec<LandLine> {
    let line = |feature: &Feature| match *feature {
        Feature::Line {
            kind,
            ref points,
            floor,
        } => Some(LandLine {
            kind,
            points: Arc::clone(points),
            floor,
        }),
        _ => None,
    };
    design.features().filter_map(line).collect()
}

pub(crate) fn line_marks(lines: &[LandLine], tier: Tier) -> Marks {
    let mut marks = Marks::none(tier.whole());
    for LandLine {
        kind,
        points,
        floor,
    } in lines
    {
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

fn mark(marks: &mut PaddedGrid, segment: Segment, reach: f32, tier: Tier) {
    for at in tier.lattice.window(segment.surroundings(reach)).samples() {
        if segment.distance(tier.lattice.position(at)) <= reach {
            let cell = marks.index(at);
            marks.cells_mut()[cell] = 1.0;
        }
    }
}
