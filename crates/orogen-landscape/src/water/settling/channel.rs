//! A stream or a `River` layer, from its source to its mouth.

use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::{CentrelineKind, DrawnRiver, Station, Stream, Waters, mix};
use orogen_stage::{Feature, Fit, Stack};
use orogen_work::Cancelled;

use super::dredging::Dredge;
use super::plot::Plots;
use super::survey::{Change, stream_changes, with_banks};
use crate::water::layout::WaterLayout;
use crate::water::network::Mouth;
use crate::water::section::Section;

/// The segments that look for layers together.
const STRETCH: usize = 16;

pub(super) struct Channel {
    /// As the stage that made it has laid them.
    pub(super) sections: Vec<Section>,
    /// What the later stages have done between each two sections.
    pub(super) changes: Vec<Change>,
    /// The lake that it leaves.
    pub(super) source: Option<usize>,
    pub(super) mouth: Mouth,
    /// The section that each knot has become, as mouths number them.
    pub(super) knots: Vec<usize>,
    drawn: Option<DrawnRiver>,
    /// The stages up to the one that made it.
    stages: usize,
}

impl Channel {
    /// The streams, which the first so many `stages` have made, and then the `River` layers.
    pub(super) fn all(
        layout: &WaterLayout,
        waters: &Waters,
        stages: usize,
        ground: &Stack,
    ) -> Vec<Self> {
        let mut channels = Vec::new();
        for stream in &layout.streams {
            channels.push(Self {
                source: stream.source,
                ..Self::new(stream.sections.clone(), stream.mouth, stages)
            });
        }
        let fits = ground.fits().enumerate().skip(stages);
        let rivers = fits.filter(|(_, fit)| is_river(fit));
        for ((number, _), stream) in rivers.zip(&waters.streams()[layout.streams.len()..]) {
            let drawn = stream.drawn.clone().expect("a layer has made it");
            let section = |&station| Section::new(station, drawn.depth, 0.0);
            let sections = stream.stations.iter().map(section).collect();
            let end = stream.stations[stream.stations.len() - 1];
            let mouth = mouth_at(end.at, waters, channels.len());
            channels.push(Self {
                drawn: Some(drawn),
                ..Self::new(sections, mouth, number + 1)
            });
        }
        channels
    }

    fn new(sections: Vec<Section>, mouth: Mouth, stages: usize) -> Self {
        Self {
            changes: vec![Change::NONE; sections.len() - 1],
            knots: (0..sections.len()).collect(),
            sections,
            source: None,
            mouth,
            drawn: None,
            stages,
        }
    }

    /// The same with its changes, and with more sections where those vary.
    pub(super) fn surveyed(self, plots: &Plots) -> Result<Self, Cancelled> {
        let plots = &plots.since(self.stages);
        let doubtful = self.doubtful_segments(plots);
        let ends = |&segment: &usize| [self.sections[segment], self.sections[segment + 1]];
        let surveyed = stream_changes(doubtful.iter().map(ends).collect(), plots)?;
        let mut surveyed = doubtful.iter().zip(&surveyed).peekable();

        let mut sections = vec![self.sections[0]];
        let mut changes = Vec::new();
        let mut knots = vec![0];
        for (segment, ends) in self.sections.windows(2).enumerate() {
            let found = surveyed.next_if(|&(&number, _)| number == segment);
            let pieces = found.map_or(&[Change::NONE][..], |(_, pieces)| pieces);
            let shares = (1..=pieces.len()).map(|piece| piece as f32 / pieces.len() as f32);
            sections.extend(shares.map(|share| between(ends[0], ends[1], share)));
            changes.extend(pieces);
            knots.push(changes.len());
        }
        Ok(Self {
            sections,
            changes,
            knots,
            ..self
        })
    }

    /// Those whose banks may not hold. A `River` only cuts, so it has none to be sure of.
    fn doubtful_segments(&self, plots: &Plots) -> Vec<usize> {
        let segments: Vec<usize> = (0..self.changes.len()).collect();
        if self.is_drawn() {
            return segments;
        }
        let spacing = plots.lattice().spacing();
        let banks = |&segment: &usize| with_banks(self.stations(segment), spacing);
        let is_touched = |stretch: &&[usize]| {
            plots.is_touched(stretch.iter().map(banks).fold(Rect::NOWHERE, Rect::union))
        };
        let near = segments.chunks(STRETCH).filter(is_touched).flatten();
        near.filter(|segment| plots.is_touched(banks(segment)))
            .copied()
            .collect()
    }

    /// Whether it is a `River` layer.
    pub(super) fn is_drawn(&self) -> bool {
        self.drawn.is_some()
    }

    pub(super) fn stations(&self, segment: usize) -> [Station; 2] {
        [segment, segment + 1].map(|section| self.sections[section].station)
    }

    /// The changes before and after a section.
    pub(super) fn changes_at(&self, section: usize) -> &[Change] {
        &self.changes[section.saturating_sub(1)..self.changes.len().min(section + 1)]
    }

    /// Its stations, with other levels.
    pub(super) fn stations_at(&self, levels: &[f32]) -> Vec<Station> {
        let moved = |(section, &level): (&Section, &f32)| Station {
            level,
            ..section.station
        };
        self.sections.iter().zip(levels).map(moved).collect()
    }

    /// Its sections at other levels, each with the cut that its bed then needs.
    pub(super) fn course(&self, levels: &[f32]) -> Vec<Dredge> {
        let mut course = Vec::new();
        for (index, station) in self.stations_at(levels).into_iter().enumerate() {
            let section = self.sections[index];
            let fills = self.changes_at(index).iter().map(|change| change.fill);
            let fill = fills.fold(f32::NEG_INFINITY, f32::max);
            let cut = fill + (section.station.level - station.level);
            course.push(Dredge::new(station, section.depth, cut));
        }
        course
    }

    /// The water along a part of its course.
    pub(super) fn stream(&self, sections: &[Dredge]) -> Stream {
        Stream {
            stations: sections
                .iter()
                .map(|dredge| dredge.section.station)
                .collect(),
            drawn: self.drawn.clone(),
        }
    }
}

/// The parts of a course, each from its higher end. It has several if some runs back into a cut.
pub(super) fn downhill_runs(course: &[Dredge]) -> Vec<Vec<Dredge>> {
    let level = |index: usize| course[index].section.station.level;
    let climbs = |&segment: &usize| level(segment + 1) > level(segment);
    let segments: Vec<usize> = (0..course.len() - 1).collect();
    let mut runs = Vec::new();
    for alike in segments.chunk_by(|one, next| climbs(one) == climbs(next)) {
        let mut run = course[alike[0]..=alike[0] + alike.len()].to_vec();
        if climbs(&alike[0]) {
            run.reverse();
        }
        runs.push(run);
    }
    runs
}

fn is_river(fit: &Fit) -> bool {
    matches!(&fit.feature, Some(Feature::Way { centreline, .. })
        if centreline.kind() == CentrelineKind::River)
}

/// What a `River` that ends at a point runs into: a lake, or one of the `earlier` streams.
fn mouth_at(at: Vec2, waters: &Waters, earlier: usize) -> Mouth {
    let is_joined = |&(stream, segment): &(usize, usize)| {
        let (_, outside) = Station::nearest(waters.streams()[stream].segment(segment), at);
        stream < earlier && outside <= 0.0
    };
    let joined = waters.segments_near(Rect::around([at])).find(is_joined);
    let stream = joined.map(|(branch, segment)| Mouth::Stream {
        branch,
        knot: segment + 1,
    });
    let lake = waters.lake_at(at).map(Mouth::Lake);
    lake.or(stream).unwrap_or(Mouth::Edge)
}

fn between(start: Section, end: Section, share: f32) -> Section {
    let [from, to] = [start.station, end.station];
    Section {
        station: Station {
            at: Vec2::new(
                mix(from.at.x, to.at.x, share),
                mix(from.at.y, to.at.y, share),
            ),
            level: mix(from.level, to.level, share),
            width: mix(from.width, to.width, share),
        },
        depth: mix(start.depth, end.depth, share),
        reach: mix(start.reach, end.reach, share),
        ..start
    }
}
