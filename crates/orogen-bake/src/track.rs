//! Roads and streams as a picture shows them.

use glam::Vec3;
use orogen_mask::Stream;
use orogen_stage::{Feature, Roadway, SpanKind};

use crate::grid::FittedGrid;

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
pub(crate) fn tracks(grid: &FittedGrid) -> Vec<Track> {
    let mut tracks = Vec::new();
    if let Some(water) = &grid.scene.water {
        tracks.extend(water.streams().iter().map(|stream| of_stream(stream)));
    }
    for fit in grid.stack.fits() {
        if let Some(Feature::Road(road)) = &fit.feature {
            tracks.extend(of_road(road));
        }
    }
    tracks.retain(|track| track.points.len() > 1);
    tracks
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
    let point = |index: usize| {
        let at = road.course.points()[index];
        (
            Vec3::new(at.x, road.levels[index], at.y),
            road.course.width(),
        )
    };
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
