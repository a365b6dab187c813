//! The space that a road's tunnels need, which is cut out of the rock.

use orogen_core::Lattice;
use orogen_mask::Bore;

use crate::roadway::{Roadway, Span, SpanKind};

/// A box for each segment of each tunnel.
pub(crate) fn bores(road: &Roadway, lattice: Lattice) -> Vec<Bore> {
    let cell = lattice.spacing().length();
    let mut bores = Vec::new();
    for span in &road.spans {
        if span.kind == SpanKind::Tunnel {
            bores.extend((span.from..span.to).map(|segment| bore(road, span, segment, cell)));
        }
    }
    bores
}

/// The face of a portal is a cell deep, and may stand on either side of the span's end. So the
/// outermost boxes go on for the diagonal of a `cell`.
fn bore(road: &Roadway, span: &Span, segment: usize, cell: f32) -> Bore {
    let width = road.centreline.width();
    let ends = [segment, segment + 1];
    let overlap = |point: usize| {
        if point == span.from || point == span.to {
            cell
        } else {
            (width / 2.0 + Bore::GAP) * mitre(road, point)
        }
    };
    Bore {
        ends: road.centreline.segment(segment).0,
        levels: ends.map(|point| road.levels[point]),
        cross_fall: road.cross_falls[segment].midpoint(road.cross_falls[segment + 1]),
        width,
        height: road.clear_height,
        overlaps: ends.map(overlap),
        is_end: [segment == span.from, segment + 1 == span.to],
    }
}

/// The tangent of half the turn at a point, up to a right angle.
fn mitre(road: &Roadway, point: usize) -> f32 {
    let points = road.centreline.points();
    let before = (points[point] - points[point - 1]).normalize_or_zero();
    let after = (points[point + 1] - points[point]).normalize_or_zero();
    (before.distance(after) / (before + after).length()).min(1.0)
}
