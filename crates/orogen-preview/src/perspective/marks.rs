//! Roads and narrow streams, drawn on the ground so that coarse samples cannot lose them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_bake::sketch::{Relief, Track, TrackKind};
use orogen_core::{Heights, Rect};

/// Half the width of the narrowest mark, in cells. A narrower one would break up between samples.
const NARROWEST: f32 = 0.55;
/// A stream that is this many cells wide shows by its own water.
const WIDE_STREAM: f32 = 1.5;

pub(super) struct TrackDecals {
    /// Roads that have a mesh.
    pub(super) paved: TrackDistance,
    pub(super) unpaved: TrackDistance,
    pub(super) streams: TrackDistance,
}

/// The metres from each sample to the edge of some tracks, negative within them.
pub(super) struct TrackDistance(Option<Heights>);

impl TrackDecals {
    pub(super) fn new(relief: &Relief) -> Self {
        let cell = relief.lattice.spacing().max_element();
        let is_road = |track: &Track| track.kind == TrackKind::Road;
        Self {
            paved: TrackDistance::new(relief, |track, _| is_road(track) && track.has_mesh),
            unpaved: TrackDistance::new(relief, |track, _| is_road(track) && !track.has_mesh),
            streams: TrackDistance::new(relief, |track, width| {
                track.kind == TrackKind::Stream && width < WIDE_STREAM * cell
            }),
        }
    }
}

impl TrackDistance {
    /// Marks the segments that are chosen by their track and their width.
    fn new(relief: &Relief, is_marked: impl Fn(&Track, f32) -> bool) -> Self {
        let lattice = relief.lattice;
        let cell = lattice.spacing().max_element();
        let mut distances = None;
        for track in &relief.tracks {
            for ends in track.points.windows(2) {
                let [(from, width), (to, _)] = [ends[0], ends[1]];
                if !is_marked(track, width) {
                    continue;
                }
                let distances =
                    distances.get_or_insert_with(|| Heights::filled(lattice.whole(), 2.0 * cell));
                let half = (width / 2.0).max(NARROWEST * cell);
                let reach = Rect::around([from.xz(), to.xz()]).grown(half + cell);
                for sample in lattice.window(reach).samples() {
                    let outside = distance(lattice.position(sample), from, to) - half;
                    let nearest = &mut distances.values_mut()[lattice.whole().index(sample)];
                    *nearest = nearest.min(outside);
                }
            }
        }
        Self(distances)
    }

    /// The share of a pixel `blur` metres wide that it covers, at a place counted in samples.
    pub(super) fn cover(&self, at: Vec2, blur: f32) -> f32 {
        let Some(distances) = &self.0 else {
            return 0.0;
        };
        (0.5 - distances.interpolate(at) / blur).clamp(0.0, 1.0)
    }
}

/// The distance to a segment, seen from above.
fn distance(at: Vec2, from: Vec3, to: Vec3) -> f32 {
    let (offset, run) = (at - from.xz(), (to - from).xz());
    let share = offset.dot(run) / run.length_squared().max(f32::MIN_POSITIVE);
    offset.distance(share.clamp(0.0, 1.0) * run)
}
