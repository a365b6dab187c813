//! The ends of a stream whose lake or sea has another waterline than it had: a canal where that has
//! drawn back, and an earlier end where the sea has come in.

use glam::{UVec2, Vec2};
use orogen_core::Window;
use orogen_mask::{Lake, Station, Waters};
use orogen_work::Cancelled;

use super::channel::Channel;
use super::dredging::Dredge;
use super::plot::{PlotReader, PlotSample, Plots};
use super::survey::{shortest_segment, with_banks};
use crate::water::network::Mouth;
use crate::water::section::Section;

/// The most samples from a stream's end at which open water is sought.
const LONGEST_CANAL: u32 = 256;

/// A lake or the sea, with its level before the layers and after them.
struct OpenWater<'a> {
    lake: Option<&'a Lake>,
    before: f32,
    after: f32,
}

/// Leads both ends of a channel's `course` to the `settled` water that they were made to meet.
pub(super) fn extend(
    course: &mut Vec<Dredge>,
    channel: &Channel,
    settled: &Waters,
    plots: &Plots,
) -> Result<(), Cancelled> {
    let lake = |number: usize| OpenWater {
        lake: Some(&settled.lakes()[number]),
        before: plots.waters().lakes()[number].level,
        after: settled.lakes()[number].level,
    };
    let sea = |level| OpenWater {
        lake: None,
        before: level,
        after: level,
    };
    let water = match channel.mouth {
        Mouth::Lake(number) => Some(lake(number)),
        Mouth::Sea => settled.sea_level().map(sea),
        Mouth::Edge | Mouth::Stream { .. } => None,
    };
    if let Some(water) = water {
        if water.lake.is_none() {
            course.truncate(length_on_land(course, water.after, plots)?);
        }
        let last = course.len() - 1;
        course.splice(last.., canal(course[last], &water, plots)?);
    }
    if let Some(number) = channel.source {
        let canal = canal(course[0], &lake(number), plots)?;
        course.splice(..1, canal.into_iter().rev());
    }
    Ok(())
}

/// How many sections of a `course` come before layers have let the sea over both its banks.
fn length_on_land(course: &[Dredge], sea_level: f32, plots: &Plots) -> Result<usize, Cancelled> {
    let mut ground = PlotReader::new(plots);
    let mut length = course.len();
    while length > 2 {
        let [before, end] = [length - 2, length - 1].map(|index| course[index].section.station);
        let banks = with_banks([before, end], plots.lattice().spacing());
        if before.level > sea_level || !plots.is_touched(banks) {
            break;
        }
        let aside = (end.at - before.at).normalize_or_zero().perp()
            * (before.width / 2.0 + 2.0 * plots.spacing());
        for bank in [before.at + aside, before.at - aside] {
            if ground.sample(sample_at(bank, plots))?.after >= sea_level {
                return Ok(length);
            }
        }
        length -= 1;
    }
    Ok(length)
}

/// An `end`, and the sections from it straight to the nearest open water if the way there has run
/// dry.
fn canal(end: Dredge, water: &OpenWater, plots: &Plots) -> Result<Vec<Dredge>, Cancelled> {
    let Section { station, depth, .. } = end.section;
    let banks = with_banks([station; 2], plots.lattice().spacing());
    if !plots.is_touched(banks) && water.after == water.before {
        return Ok(vec![end]);
    }
    let is_open = |sample: &PlotSample| {
        let is_past_the_bed = sample.at.distance(station.at) > station.width;
        is_past_the_bed && water.holds(sample, plots.spacing()) && sample.after < water.after
    };
    let mut ground = PlotReader::new(plots);
    let Some(open) = nearest(station.at, &mut ground, is_open)? else {
        return Ok(vec![end]);
    };

    let step = shortest_segment(station.width, plots.spacing());
    let count = (station.at.distance(open) / step).ceil() as u32;
    let mut stations = vec![station];
    let mut cut = end.cut;
    let mut has_run_dry = false;
    for part in 1..=count {
        let at = station.at.lerp(open, part as f32 / count as f32);
        let here = ground.sample(sample_at(at, plots))?;
        has_run_dry |= here.before < water.before && here.after > water.after;
        cut = cut.max(here.after - (water.after - depth));
        stations.push(Station {
            at,
            level: water.after,
            ..station
        });
    }
    if !has_run_dry {
        return Ok(vec![end]);
    }
    let dredge = |station| Dredge::new(station, depth, cut);
    Ok(stations.into_iter().map(dredge).collect())
}

impl OpenWater<'_> {
    /// Whether a sample belongs to it, if its ground is low enough.
    fn holds(&self, sample: &PlotSample, spacing: f32) -> bool {
        match self.lake {
            Some(lake) => lake.outside(sample.at) <= 0.0,
            None => !sample.water.covers(spacing),
        }
    }
}

/// The position of about the nearest sample that `is_wanted`, from ever larger squares.
fn nearest(
    from: Vec2,
    ground: &mut PlotReader,
    is_wanted: impl Fn(&PlotSample) -> bool,
) -> Result<Option<Vec2>, Cancelled> {
    let middle = Window::square(sample_at(from, ground.plots), 1);
    let samples = ground.plots.lattice().samples;
    for radius in (3..=LONGEST_CANAL.ilog2()).map(|power| 1 << power) {
        let mut found = Vec::new();
        for sample in middle.grown(radius, samples).samples() {
            let sample = ground.sample(sample)?;
            found.extend(is_wanted(&sample).then_some(sample.at));
        }
        let found = found.into_iter();
        let nearest = found.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
        if nearest.is_some() {
            return Ok(nearest);
        }
    }
    Ok(None)
}

fn sample_at(at: Vec2, plots: &Plots) -> UVec2 {
    let lattice = plots.lattice();
    (at / lattice.spacing())
        .round()
        .as_uvec2()
        .min(lattice.cells())
}
