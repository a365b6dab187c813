//! Where a road leaves the ground.

use serde::Serialize;

use crate::roadway::{Span, SpanKind};

/// The metres over and under the ground beyond which a road leaves it, if it may.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Thresholds {
    pub(crate) bridge_above: Option<f32>,
    pub(crate) tunnel_below: Option<f32>,
}

impl Thresholds {
    pub(crate) fn allow_spans(self) -> bool {
        self.bridge_above.or(self.tunnel_below).is_some()
    }

    /// Whether a road that lies so many metres over the ground leaves it.
    pub(crate) fn are_passed_by(self, clearance: f32) -> bool {
        self.kind([clearance; 2], false).is_some()
    }

    /// The spans of a road. `has_no_fill` tells of each segment whether it cannot rest on fill, as
    /// over water or frozen ground.
    pub(crate) fn spans(self, levels: &[f32], ground: &[f32], has_no_fill: &[bool]) -> Vec<Span> {
        let mut spans: Vec<Span> = Vec::new();
        for (segment, &has_no_fill) in has_no_fill.iter().enumerate() {
            let clearances = [segment, segment + 1].map(|point| levels[point] - ground[point]);
            let Some(kind) = self.kind(clearances, has_no_fill) else {
                continue;
            };
            match spans.last_mut() {
                Some(last) if last.kind == kind && last.to == segment => last.to += 1,
                _ => spans.push(Span {
                    kind,
                    from: segment,
                    to: segment + 1,
                }),
            }
        }
        spans
    }

    /// What carries a segment whose ends lie so many metres over the ground.
    fn kind(self, [start, end]: [f32; 2], has_no_fill: bool) -> Option<SpanKind> {
        if self
            .tunnel_below
            .is_some_and(|metres| start.min(end) < -metres)
        {
            return Some(SpanKind::Tunnel);
        }
        let metres = self.bridge_above?;
        (has_no_fill || start.max(end) > metres).then_some(SpanKind::Bridge)
    }
}
