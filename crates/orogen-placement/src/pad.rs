//! The level ground under props, which eases into the land and leaves roads and streams alone.
//!
//! A pad's *core* is the corners of all cells that its footprint meets. With those level, and the
//! cells along its outline locked, every mesh is level under the footprint.

mod inspection;
mod levels;

use std::sync::Arc;

use glam::Vec2;
use orogen_core::{Heights, Index, Lattice, Rect};
use orogen_mask::{BankLevel, Waters, fade, mix};
use orogen_stage::{Edit, Fitted, OrientedRect, Site, Strip};
use orogen_validate::Place;
use orogen_work::{Bulk, Cancelled};
use rayon::prelude::*;
use serde::Serialize;

use crate::contact::contact_points;
use crate::ground_blocks::{BlockOptions, GroundBlocks};
pub(crate) use inspection::{PadInspector, TOLERANCE};
pub(crate) use levels::shares_samples_with;

/// The metres of level ground around a footprint, or a cell if that is more.
const APRON: f32 = 1.5;
/// Beside a road, the apron takes at most this share of the room.
const APRON_SHARE: f32 = 1.0 / 3.0;

/// Ground that is to be level.
#[derive(Clone, Debug)]
pub(crate) struct PadRequest {
    /// The layer that asks for it.
    pub(crate) at: Place,
    pub(crate) footprint: OrientedRect,
    /// Its height, if the recipe gives one.
    pub(crate) level: Option<f32>,
    /// Whether it is one of a joined row's, which step with the ground.
    pub(crate) may_step: bool,
}

/// Pads that are levelled together, so that none undoes another.
#[derive(Debug)]
pub(crate) struct Pads {
    all: Vec<Arc<FittedPad>>,
    index: Index<usize>,
}

#[derive(Debug, Serialize)]
struct FittedPad {
    footprint: OrientedRect,
    level: f32,
    apron: f32,
    /// The metres past the apron in which it eases into the ground.
    blend: f32,
    /// The roads, rivers and streams that it could reach.
    spared: Bulk<Strip>,
}

/// Those that can reach a piece of ground.
#[derive(Debug, Serialize)]
struct NearbyPads(Vec<Arc<FittedPad>>);

/// What a sample has learnt from the pads around it.
#[derive(Clone, Copy, Default)]
struct PadSample {
    /// Of the pads whose core it is, the nearest one's distance and level.
    core: Option<(f32, f32)>,
    bank: BankLevel,
    weight: f32,
}

impl Pads {
    pub(crate) fn fit(
        requests: &[PadRequest],
        site: Site,
        waters: &Waters,
    ) -> Result<Self, Cancelled> {
        let all = levels::fit(requests, site, waters)?;
        let spacing = site.ground.lattice().spacing();
        Ok(Self {
            index: Index::new(all.iter().map(|pad| pad.reach(spacing)).zip(0..)),
            all: all.into_iter().map(Arc::new).collect(),
        })
    }

    /// For each pad, the metres from the lowest ground under its footprint to the highest.
    pub(crate) fn unevenness(&self, site: Site) -> Result<Vec<f32>, Cancelled> {
        let lattice = site.ground.lattice();
        let of_pad = |pad: &Arc<FittedPad>| {
            let heights = self.graded(pad.footprint.bounds(), site)?;
            let points = contact_points(pad.footprint, lattice).into_iter();
            let under = points.map(|point| heights.on_surface(point / lattice.spacing()));
            let [low, high] = levels::range(&Vec::from_iter(under));
            Ok(high - low)
        };
        self.all.par_iter().map(of_pad).collect()
    }

    /// The ground under `rect`, with all pads.
    fn graded(&self, rect: Rect, site: Site) -> Result<Heights, Cancelled> {
        let lattice = site.ground.lattice();
        let window = lattice.window(rect);
        let around = Rect::around([window.start, window.end - 1].map(|it| lattice.position(it)));
        let options = BlockOptions::default();
        let ground = GroundBlocks::new(site.ground, [around], options, site.evaluation)?;
        let height = |sample| ground.height(lattice.position(sample));
        let below = Heights::from_fn(window, height);
        let mut graded = below.clone();
        self.nearby(around).apply(&mut graded, &below, lattice);
        Ok(graded)
    }

    fn nearby(&self, rect: Rect) -> NearbyPads {
        let numbers = self.index.meeting(rect).into_iter();
        NearbyPads(numbers.map(|it| Arc::clone(&self.all[it])).collect())
    }
}

impl Fitted for Pads {
    fn footprint(&self) -> Vec<Rect> {
        let entries = self.index.entries_meeting(Rect::EVERYWHERE);
        entries.map(|(reach, _)| reach).collect()
    }

    fn near(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Edit>> {
        let near = self.nearby(rect);
        if near.0.is_empty() {
            return None;
        }
        Some(Arc::new(near))
    }
}

impl Edit for NearbyPads {
    fn apply(&self, heights: &mut Heights, _below: &Heights, lattice: Lattice) {
        let window = heights.window();
        let spacing = lattice.spacing();
        let mut samples = vec![PadSample::default(); window.area()];
        for pad in &self.0 {
            let reached = lattice.window(pad.reach(spacing)).intersection(window);
            for sample in reached.into_iter().flat_map(|part| part.samples()) {
                let learnt = &mut samples[window.index(sample)];
                pad.teach(learnt, lattice.position(sample), spacing);
            }
        }
        for (height, sample) in heights.values_mut().iter_mut().zip(samples) {
            *height = sample.graded(*height);
        }
    }
}

impl FittedPad {
    fn reach(&self, spacing: Vec2) -> Rect {
        let beyond = (self.apron + self.blend).max(spacing.length());
        self.footprint.bounds().grown(beyond)
    }

    fn teach(&self, sample: &mut PadSample, at: Vec2, spacing: Vec2) {
        let distance = self.footprint.distance(at);
        if self.footprint.overlaps(cells_around(at, spacing)) {
            let is_nearest = sample.core.is_none_or(|(other, _)| distance < other);
            if is_nearest && !carries(at, spacing, &self.spared) {
                sample.core = Some((distance, self.level));
            }
        } else if distance < self.apron + self.blend {
            let to_edges = self.spared.iter().map(|strip| strip.distance(at));
            let to_shoulder = to_edges.fold(f32::INFINITY, f32::min) - spacing.length();
            if to_shoulder > 0.0 {
                self.ease(sample, distance, distance + to_shoulder);
            }
        }
    }

    /// For a sample at a `distance`, in a direction with so much `room` up to what is spared.
    fn ease(&self, sample: &mut PadSample, distance: f32, room: f32) {
        let apron = self.apron.min(APRON_SHARE * room);
        let blend = self.blend.min(room - apron);
        sample.bank.add(self.level, distance - apron, blend);
        sample.weight = sample.weight.max(fade(distance - apron, blend));
    }
}

impl PadSample {
    fn graded(self, ground: f32) -> f32 {
        match (self.core, self.bank.mean()) {
            (Some((_, level)), _) => level,
            (None, Some(bank)) => mix(ground, bank, self.weight),
            (None, None) => ground,
        }
    }
}

/// The four cells of which a sample is a corner.
fn cells_around(sample: Vec2, spacing: Vec2) -> OrientedRect {
    OrientedRect {
        center: sample,
        axis: Vec2::X,
        half_size: spacing,
    }
}

/// Whether a sample is a corner of a cell that one of some strips lies on.
fn carries(sample: Vec2, spacing: Vec2, strips: &[Strip]) -> bool {
    let cells = cells_around(sample, spacing);
    strips
        .iter()
        .any(|strip| cells.distance_to_line(strip.line) < strip.half_width)
}
