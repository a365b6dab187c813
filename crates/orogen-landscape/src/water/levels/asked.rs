//! The waterfalls that a recipe asks for.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{StreamProfile, floor, make_room};
use crate::water::network::{Branch, Network};
use crate::water::settings::FallDesign;

/// A waterfall is put on a stream within so many metres of its place, or so many samples.
const FALL_REACH: f32 = 60.0;
const FALL_REACH_SAMPLES: f32 = 6.0;
/// It keeps so many points from the stream's ends.
const FALL_MARGIN: usize = 3;

/// Why a waterfall cannot be made.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::water) enum Misfit {
    /// With the nearest place on one.
    NoStream(Option<Vec2>),
    /// The stream lies only so many metres over the water that it ends in.
    TooLow(f32),
}

/// Puts each on its stream, or gives the number of one that does not fit.
pub(super) fn add_falls(
    profiles: &mut [StreamProfile],
    network: &Network,
    falls: &[FallDesign],
) -> Result<(), (usize, Misfit)> {
    let places: Vec<_> = falls
        .iter()
        .map(|fall| nearest_point(profiles, &network.branches, fall))
        .collect();
    let level =
        |number: usize| places[number].map_or(0.0, |(branch, lip)| profiles[branch].levels[lip]);
    // The highest first, so that no lip sinks after its fall was measured from it.
    let mut numbers: Vec<usize> = (0..falls.len()).collect();
    numbers.sort_by(|&a, &b| level(b).total_cmp(&level(a)));
    for number in numbers {
        add_fall(profiles, network, &falls[number], places[number])
            .map_err(|misfit| (number, misfit))?;
        make_room(profiles, &network.branches);
    }
    Ok(())
}

/// The branch and the point of it that is nearest to a fall, and can be its lip.
fn nearest_point(
    profiles: &[StreamProfile],
    branches: &[Branch],
    fall: &FallDesign,
) -> Option<(usize, usize)> {
    let running = (0..profiles.len()).filter(|&branch| !branches[branch].is_oxbow);
    let places = running.flat_map(|branch| {
        let StreamProfile { points, held, .. } = &profiles[branch];
        let lips = held + FALL_MARGIN..points.len().saturating_sub(FALL_MARGIN + 1);
        lips.map(move |lip| (branch, lip))
    });
    let gap =
        |&(branch, lip): &(usize, usize)| profiles[branch].points[lip].distance(fall.at.into());
    places.min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

fn add_fall(
    profiles: &mut [StreamProfile],
    network: &Network,
    fall: &FallDesign,
    place: Option<(usize, usize)>,
) -> Result<(), Misfit> {
    let (branch, lip) = place.ok_or(Misfit::NoStream(None))?;
    let profile = &mut profiles[branch];
    let reach = FALL_REACH.max(FALL_REACH_SAMPLES * network.spacing());
    if profile.points[lip].distance(fall.at.into()) > reach {
        return Err(Misfit::NoStream(Some(profile.points[lip])));
    }
    let room = profile.levels[lip] - floor(&network.branches[branch], network);
    if room < fall.height {
        return Err(Misfit::TooLow(room));
    }
    let level = profile.levels[lip] - fall.height;
    profile.course(network.spacing()).leap(lip, level);
    profile.falls[lip] = f32::INFINITY;
    profile.lips.push(lip);
    Ok(())
}
