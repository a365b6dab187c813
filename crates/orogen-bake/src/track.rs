//! Roads and streams as a picture shows them.

use glam::{Vec3, Vec3Swizzles};
use orogen_core::Rect;
use orogen_mask::{Stream, mix};
use orogen_road::{Roadway, SpanKind};

use crate::grid::Terrain;

/// A stretch of a road or a stream, all of one kind.
#[derive(Clone, Debug)]
pub struct Track {
    /// What runs there.
    pub kind: TrackKind,
    /// Two or more points on its centre line, each with the width there.
    pub points: Vec<(Vec3, f32)>,
}

/// What runs along a track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrackKind {
    /// Water.
    Stream,
    /// A road on the ground.
    Road,
    /// A road over it.
    Bridge,
    /// A road under it.
    Tunnel,
}

/// The streams, and then the roads.
pub(crate) fn tracks(grid: &Terrain) -> Vec<Track> {
    let mut tracks = Vec::new();
    if let Some(water) = &grid.scene.water {
        tracks.extend(water.streams().iter().map(|stream| of_stream(stream)));
    }
    tracks.extend(Roadway::all(&grid.stack).flat_map(of_road));
    tracks.retain(|track| track.points.len() > 1);
    tracks
}

/// The stretches that lie in `rect`, counted from its corner.
pub(crate) fn cropped(tracks: &[Track], rect: Rect) -> Vec<Track> {
    let corner = Vec3::new(rect.min.x, 0.0, rect.min.y);
    let mut stretches: Vec<Track> = Vec::new();
    for track in tracks {
        let mut is_joined = false;
        for ends in track.points.windows(2) {
            let (from, width) = ends[0];
            let (to, next_width) = ends[1];
            let Some([enters, leaves]) = shares_within(from, to, rect) else {
                is_joined = false;
                continue;
            };
            let point = |share| (from.lerp(to, share) - corner, mix(width, next_width, share));
            match stretches.last_mut() {
                Some(stretch) if is_joined => stretch.points.push(point(leaves)),
                Some(_) | None => stretches.push(Track {
                    kind: track.kind,
                    points: vec![point(enters), point(leaves)],
                }),
            }
            is_joined = leaves == 1.0;
        }
    }
    stretches
}

/// The shares of a segment's length at which it enters `rect` and leaves it.
fn shares_within(from: Vec3, to: Vec3, rect: Rect) -> Option<[f32; 2]> {
    let run = (to - from).xz();
    let at_min = (rect.min - from.xz()) / run;
    let at_max = (rect.max - from.xz()) / run;
    let enters = at_min.min(at_max).max_element().max(0.0);
    let leaves = at_min.max(at_max).min_element().min(1.0);
    (enters < leaves).then_some([enters, leaves])
}

fn of_stream(stream: &Stream) -> Track {
    let mut points = Vec::new();
    for station in &stream.stations {
        let at = Vec3::new(station.at.x, station.level, station.at.y);
        points.push((at, station.width));
    }
    Track {
        kind: TrackKind::Stream,
        points,
    }
}

fn of_road(road: &Roadway) -> Vec<Track> {
    let point = |index: usize| (road.point(index), road.centreline.width());
    let mut tracks: Vec<Track> = Vec::new();
    for segment in 0..road.levels.len() - 1 {
        let kind = match road.span_at(segment) {
            None => TrackKind::Road,
            Some(SpanKind::Bridge) => TrackKind::Bridge,
            Some(SpanKind::Tunnel) => TrackKind::Tunnel,
        };
        match tracks.last_mut() {
            Some(track) if track.kind == kind => track.points.push(point(segment + 1)),
            Some(_) | None => tracks.push(Track {
                kind,
                points: vec![point(segment), point(segment + 1)],
            }),
        }
    }
    tracks
}
