//! The beds that streams cut through what the layers have left in their way.
//!
//! Each stream carves a sample by its nearest segment alone, so the foot of a fall does not
//! undermine the stream above it.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use orogen_core::{Heights, Index, Lattice, Rect, Window};
use orogen_mask::{NearbyWater, NearestWater, Station, Waters, mix};
use orogen_stage::{Edit, Fitted, Stack};
use orogen_work::Bulk;
use serde::Serialize;

use super::paving::{Paving, headwall};
use super::profile::TOLERANCE;
use crate::water::banks::{FREEBOARD, bank_reach, crest};
use crate::water::section::Section;

/// The segments that share a rectangle of the footprint.
const STRETCH: usize = 16;

/// A section, and the most that the ground is cut there. This makes the cut as small as the change
/// that called for it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Dredge {
    pub(super) section: Section,
    pub(super) cut: f32,
}

impl Dredge {
    pub(super) fn new(station: Station, depth: f32, cut: f32) -> Self {
        let cut = if cut > TOLERANCE { cut } else { 0.0 };
        let section = Section::new(station, depth, bank_reach(cut, station.width));
        Self { section, cut }
    }
}

#[derive(Debug)]
pub(super) struct Dredging {
    stretches: Vec<Stretch>,
    /// The number of each stretch.
    index: Index<usize>,
    /// The sections of each stream of `waters`.
    streams: Vec<Vec<Dredge>>,
    waters: Arc<Waters>,
    spacing: Vec2,
}

/// Some segments of a stream that cut.
#[derive(Debug)]
struct Stretch {
    stream: usize,
    bounds: Rect,
    /// The most metres that they reach from the water.
    reach: f32,
    paving: Paving,
    /// The metres from a road within which that limits their cut.
    headwall: f32,
}

impl Dredging {
    pub(super) fn new(streams: Vec<Vec<Dredge>>, waters: Arc<Waters>, ground: &Stack) -> Self {
        let mut stretches = Vec::new();
        for (stream, sections) in streams.iter().enumerate() {
            let segments: Vec<_> = sections.windows(2).map(|ends| [ends[0], ends[1]]).collect();
            let of_chunk = |segments| Stretch::new(stream, segments, ground);
            stretches.extend(segments.chunks(STRETCH).filter_map(of_chunk));
        }
        Self {
            index: Index::new(stretches.iter().map(|stretch| stretch.bounds).zip(0..)),
            stretches,
            streams,
            waters,
            spacing: ground.lattice().spacing(),
        }
    }

    /// What some `stretches` of one stream need to cut `rect`.
    fn cuts_near(&self, stretches: &[&Stretch], rect: Rect) -> StreamCuts {
        let stream = stretches[0].stream;
        let reach = stretches.iter().map(|stretch| stretch.reach);
        let reach = reach.fold(0.0, f32::max);
        let near = self.waters.segments_near(rect.grown(reach));
        let own = near.filter(|&(number, _)| number == stream);
        let sections = &self.streams[stream];
        let paving = |stretch: &&Stretch| stretch.paving.within(rect.grown(stretch.headwall));
        StreamCuts {
            segments: own
                .map(|(_, at)| [sections[at], sections[at + 1]])
                .collect(),
            reach,
            pavings: stretches.iter().map(paving).collect(),
        }
    }
}

impl Stretch {
    /// That of those `segments` that cut, if any does.
    fn new(stream: usize, segments: &[[Dredge; 2]], ground: &Stack) -> Option<Self> {
        let spacing = ground.lattice().spacing().max_element();
        let cutting = segments
            .iter()
            .filter(|ends| ends[0].cut + ends[1].cut > 0.0);
        let surroundings =
            |ends: &[Dredge; 2]| Section::surroundings(ends.map(|end| end.section), crest(spacing));
        let bounds = cutting.clone().map(surroundings).reduce(Rect::union)?;
        let most = |of: fn(&Dredge) -> f32| cutting.clone().flatten().map(of).fold(0.0, f32::max);
        let headwall = headwall(most(|end| end.cut), spacing);
        Some(Self {
            stream,
            bounds,
            reach: crest(spacing) + most(|end| end.section.reach),
            paving: Paving::near(ground, bounds.grown(headwall)),
            headwall,
        })
    }
}

impl Fitted for Dredging {
    fn footprint(&self) -> Vec<Rect> {
        self.stretches
            .iter()
            .map(|stretch| stretch.bounds)
            .collect()
    }

    fn near(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Edit>> {
        let numbers = self.index.meeting(rect).into_iter();
        let stretches: Vec<&Stretch> = numbers.map(|number| &self.stretches[number]).collect();
        if stretches.is_empty() {
            return None;
        }
        let streams = stretches.chunk_by(|one, next| one.stream == next.stream);
        Some(Arc::new(NearbyDredging {
            streams: streams.map(|own| self.cuts_near(own, rect)).collect(),
            water: self.waters.near(NearbyWater::read_for(rect, self.spacing)),
        }))
    }
}

/// The part of it that can reach a piece of ground.
#[derive(Debug, Serialize)]
struct NearbyDredging {
    streams: Vec<StreamCuts>,
    water: NearbyWater,
}

#[derive(Debug, Serialize)]
struct StreamCuts {
    /// All within `reach`, whether they cut or not.
    segments: Bulk<[Dredge; 2]>,
    reach: f32,
    pavings: Vec<Paving>,
}

impl Edit for NearbyDredging {
    fn apply(&self, heights: &mut Heights, below: &Heights, lattice: Lattice) {
        let window = heights.window();
        let spacing = lattice.spacing().max_element();
        let waters = self.water.nearest(window, lattice);
        for stream in &self.streams {
            let nearest = stream.nearest(window, lattice);
            for (index, sample) in window.samples().enumerate() {
                let Some(ends) = nearest[index] else {
                    continue;
                };
                let ground = below.at(sample);
                let cut = stream.cut(ends, lattice.position(sample), ground, spacing);
                let lowest = lowest_bank(&waters[index], spacing);
                let height = &mut heights.values_mut()[index];
                *height = height.min((ground - cut).max(lowest));
            }
        }
    }
}

impl StreamCuts {
    /// The segment that is nearest to each sample of `window`, if one lies within reach.
    fn nearest(&self, window: Window, lattice: Lattice) -> Vec<Option<&[Dredge; 2]>> {
        let (xs, zs) = lattice.axes(window);
        let mut nearest = vec![(self.reach, None); window.area()];
        for ends in self.segments.iter() {
            let stations = ends.map(|end| end.section.station);
            let around = lattice.window(Station::cover(stations).grown(self.reach));
            for sample in around
                .intersection(window)
                .into_iter()
                .flat_map(Window::samples)
            {
                let within = sample - window.start;
                let at = Vec2::new(xs[within.x as usize], zs[within.y as usize]);
                let (_, outside) = Station::nearest(stations, at);
                let nearest = &mut nearest[window.index(sample)];
                if outside < nearest.0 {
                    *nearest = (outside, Some(ends));
                }
            }
        }
        nearest.into_iter().map(|(_, ends)| ends).collect()
    }

    /// The metres that a segment cuts from a point, whose height is `ground`.
    fn cut(&self, ends: &[Dredge; 2], at: Vec2, ground: f32, spacing: f32) -> f32 {
        let sections = ends.map(|end| end.section);
        let Some(carving) = Section::carve(sections, at, ground, crest(spacing)) else {
            return 0.0;
        };
        let cut = mix(ends[0].cut, ends[1].cut, carving.share).min(ground - carving.height);
        let allowed = self
            .pavings
            .iter()
            .map(|paving| paving.deepest_cut(at, spacing));
        allowed.fold(cut, f32::min).max(0.0)
    }
}

/// The height under which a sample would no longer hold the water beside it.
fn lowest_bank(water: &NearestWater, spacing: f32) -> f32 {
    if water.is_bank(spacing) {
        water.surface.level + FREEBOARD.min(water.outside / 2.0)
    } else {
        f32::MIN
    }
}
