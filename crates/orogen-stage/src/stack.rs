//! A source and its fitted stages: heights as a pure function of position.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::UVec2;
use orogen_core::{Heights, Index, Lattice, Rect, Window};
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint, Hashed};

use crate::block_cache::BlockCache;
use crate::edit::{Feature, Fit};
use crate::frozen::{Freeze, FrozenGround};
use crate::instance::PropInstance;
use crate::source::Source;
use crate::step::{Local, Step};

/// Larger windows are computed in blocks of so many samples, which bounds the memory beside them.
const BLOCK: UVec2 = UVec2::splat(2049);
/// A band has so many rows, or more to outweigh its margin, as long as it stays within these
/// samples.
const FEWEST_BAND_ROWS: u32 = 192;
const BAND_SAMPLES: u32 = 1 << 23;
/// The blocks of a grid with more samples would not fit in the store's memory.
const MOST_CACHED: usize = 4097 * 4097;

/// The samples around a region that are cached with it.
const REGION_MARGIN: u32 = 16;

/// A cached block has about so many samples a side, or more to outweigh a margin.
const CACHED_SIDE: u32 = 257;

/// Ground, and the stages that change it, in order.
#[derive(Clone, Debug)]
pub struct Stack {
    source: Arc<dyn Source>,
    region: Window,
    /// The ground that the source and the first so many steps leave.
    cache: Option<Arc<BlockCache>>,
    cached_steps: usize,
    steps: Vec<Step>,
    /// The number of each step, under each rectangle of its footprint.
    footprints: Index<usize>,
    /// For each step that reads its neighbours, its margin and those of the steps under it, summed.
    depths: Index<u32>,
    margin: u32,
    frozen: Arc<FrozenGround>,
}

/// A step that acts on a window.
struct Visit<'a> {
    step: &'a Step,
    /// Where it must act.
    parts: Vec<Window>,
    local: Local,
}

impl Stack {
    /// The source alone.
    pub fn new(source: Arc<dyn Source>) -> Self {
        Self {
            region: source.lattice().whole(),
            source,
            cache: None,
            cached_steps: 0,
            steps: Vec::new(),
            footprints: Index::default(),
            depths: Index::default(),
            margin: 0,
            frozen: Arc::default(),
        }
    }

    /// The same ground, whose region is read through the evaluation's store unless it is too large.
    /// No height changes. An edit then computes only the blocks that it reaches.
    #[must_use]
    pub fn cached(self, evaluation: &Evaluation) -> Self {
        let bounds = self.region.grown(REGION_MARGIN, self.lattice().samples);
        let is_wanted = !self.is_cached() && bounds.area() <= MOST_CACHED;
        let Some(store) = evaluation.store().filter(|_| is_wanted) else {
            return self;
        };
        let side = if self.cache.is_none() && self.has_slow_source() {
            BLOCK.x
        } else {
            (8 * self.margin).clamp(CACHED_SIDE, BLOCK.x)
        };
        let (ground, below) = (Arc::new(self.clone()), self.cache.clone());
        let cache = BlockCache::new(
            ground,
            below,
            store.clone(),
            bounds,
            side,
            !self.has_slow_source(),
        );
        Self {
            cache: Some(Arc::new(cache)),
            cached_steps: self.steps.len(),
            ..self
        }
    }

    /// Whether all of its stages are read through a store.
    pub fn is_cached(&self) -> bool {
        self.cache.is_some() && self.cached_steps == self.steps.len()
    }

    /// Whether its source takes longer to compute than to read from a file.
    pub fn has_slow_source(&self) -> bool {
        self.source.margin() > 0
    }

    /// For a query that reads its heights anywhere, and nothing else of it.
    pub fn hashed(self) -> Hashed<Self> {
        let fingerprint = self.fingerprint(self.lattice().whole());
        Hashed::derived(self, &fingerprint)
    }

    /// Where the samples lie.
    pub fn lattice(&self) -> Lattice {
        self.source.lattice()
    }

    /// The same ground, of which only `region` is wanted. No height changes.
    pub fn with_region(self, region: Window) -> Self {
        Self { region, ..self }
    }

    /// The samples that outputs and checks cover. Heights outside it can still be computed.
    pub fn region(&self) -> Window {
        self.region
    }

    /// About how many samples around a window are computed with it. Neighbouring windows save that
    /// work by being computed as one.
    pub fn margin(&self) -> u32 {
        match &self.cache {
            Some(cache) if cache.is_whole() && self.is_cached() => 0,
            Some(cache) if cache.is_whole() => self.margin,
            _ => self.margin + self.source.margin(),
        }
    }

    /// How many samples around a point the stages read together, at most.
    pub(crate) fn depth(&self) -> u32 {
        self.margin
    }

    /// The rows to compute at a time in a sweep over a grid that may not fit in memory.
    pub fn band_rows(&self) -> u32 {
        let most = BAND_SAMPLES / self.region.size().x;
        (8 * self.margin()).min(most).max(FEWEST_BAND_ROWS)
    }

    /// The heights of `window`, equal to that part of the whole bit for bit.
    pub fn heights(&self, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        self.heights_after(self.steps.len(), window, cancel)
    }

    /// The heights that the first so many stages leave, among which are all that are cached.
    pub(crate) fn heights_after(
        &self,
        stages: usize,
        window: Window,
        cancel: Cancel,
    ) -> Result<Heights, Cancelled> {
        if self.cache.is_some() && self.cached_steps == stages {
            return self.base(window, cancel);
        }
        let computed = window.grown(self.margin, self.lattice().samples);
        let is_one_block = window.size().cmple(BLOCK).all();
        if is_one_block || computed.area() <= Window::whole(BLOCK).area() {
            return self.block(stages, window, cancel);
        }
        let mut heights = Heights::filled(window, 0.0);
        for block in window.blocks(BLOCK) {
            heights.paste(&self.block(stages, block, cancel)?);
        }
        Ok(heights)
    }

    /// Covers all that can reach the heights of `window`.
    pub fn fingerprint(&self, window: Window) -> Fingerprint {
        self.fingerprint_after(self.steps.len(), window)
    }

    pub(crate) fn fingerprint_after(&self, stages: usize, window: Window) -> Fingerprint {
        let (visits, needed) = self.visits(window, 0..stages);
        let mut fingerprint = self
            .source
            .fingerprint(needed)
            .with(&[window.start, window.end]);
        for visit in visits {
            fingerprint = fingerprint.with(&visit.local);
        }
        fingerprint
    }

    /// Whether any stage after the first so many can act in `rect`.
    pub fn is_changed_since(&self, stages: usize, rect: Rect) -> bool {
        let mut near = self.footprints.entries_meeting(rect);
        near.any(|(_, number)| number >= stages)
    }

    /// How many stages it has.
    pub(crate) fn stages(&self) -> usize {
        self.steps.len()
    }

    /// The fit of each stage, in order.
    pub fn fits(&self) -> impl Iterator<Item = &Fit> {
        self.steps.iter().map(|step| &step.fit)
    }

    /// All that is built, in order.
    pub fn features(&self) -> impl Iterator<Item = &Feature> {
        self.fits().filter_map(|fit| fit.feature.as_ref())
    }

    /// All that its stages stand on it, in order.
    pub fn instances(&self) -> impl Iterator<Item = &PropInstance> {
        self.fits().flat_map(|fit| &fit.structure.instances)
    }

    /// The fits that act in or near `rect`, in order.
    pub fn fits_near(&self, rect: Rect) -> impl Iterator<Item = &Fit> {
        let numbers = self.footprints.meeting(rect).into_iter();
        numbers.map(|number| &self.steps[number].fit)
    }

    /// What is built in or near `rect`, in order.
    pub fn features_near(&self, rect: Rect) -> impl Iterator<Item = &Feature> {
        self.fits_near(rect).filter_map(|fit| fit.feature.as_ref())
    }

    /// Where it is frozen. No stage that is put on it can move that ground.
    pub fn frozen(&self) -> &FrozenGround {
        &self.frozen
    }

    pub(crate) fn frozen_mut(&mut self) -> &mut FrozenGround {
        Arc::make_mut(&mut self.frozen)
    }

    pub(crate) fn push(&mut self, mut step: Step) {
        if step.fit.downcast::<Freeze>().is_some() {
            self.frozen_mut().advance();
        } else {
            step.frozen = Arc::clone(&self.frozen);
        }
        let footprint = step.fit.fitted.footprint();
        for &rect in &footprint {
            // A feature is there to be joined, also where its mask spares the ground.
            let rect = if step.fit.feature.is_some() {
                rect
            } else {
                step.allowed(rect)
            };
            self.footprints.insert(rect, self.steps.len());
        }
        if step.margin > 0 {
            let hull = footprint.into_iter().fold(Rect::NOWHERE, Rect::union);
            self.deepen(step.allowed(hull), step.margin);
        }
        self.steps.push(step);
    }

    fn deepen(&mut self, rect: Rect, margin: u32) {
        let read = rect.grown(margin as f32 * self.lattice().spacing().max_element());
        let below = self
            .depths
            .entries_meeting(read)
            .map(|(_, depth)| depth)
            .max();
        let depth = margin + below.unwrap_or(0);
        self.depths.insert(rect, depth);
        self.margin = self.margin.max(depth);
    }

    fn block(&self, stages: usize, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        let (visits, needed) = self.visits(window, self.cached_steps..stages);
        let mut heights = self.base(needed, cancel)?;
        for Visit { step, parts, .. } in visits.iter().rev() {
            step.apply(&mut heights, parts, self.lattice(), cancel)?;
        }
        Ok(if needed == window {
            heights
        } else {
            heights.crop(window)
        })
    }

    /// The ground under the steps that are not cached.
    fn base(&self, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        match &self.cache {
            Some(cache) => cache.heights(window, cancel),
            None => self.source.heights(window, cancel),
        }
    }

    /// The steps with these `numbers` that can affect `window`, last first, and the
    /// window of the ground under them that they need.
    fn visits(&self, window: Window, numbers: Range<usize>) -> (Vec<Visit<'_>>, Window) {
        let lattice = self.lattice();
        let mut visits = Vec::new();
        let mut needed = window;
        let mut searched = needed.grown(self.margin, lattice.samples);
        let mut candidates = self.candidates(searched, numbers.clone());
        while let Some((number, footprint)) = candidates.pop_last() {
            let step = &self.steps[number];
            let parts = parts_within(
                needed,
                footprint.iter().map(|&rect| step.allowed(rect)),
                lattice,
            );
            let Some(hull) = parts.iter().copied().reduce(Window::union) else {
                continue;
            };
            let Some(local) = step.near(lattice.rect(hull)) else {
                continue;
            };
            visits.push(Visit { step, parts, local });
            needed = needed.union(hull.grown(step.margin, lattice.samples));
            if searched.union(needed) != searched {
                searched = needed.grown(self.margin, lattice.samples);
                candidates = self.candidates(searched, numbers.start..number);
            }
        }
        (visits, needed)
    }

    /// The steps with these `numbers`, each with the rectangles that it has in `window`.
    fn candidates(&self, window: Window, numbers: Range<usize>) -> BTreeMap<usize, Vec<Rect>> {
        let mut candidates = BTreeMap::<usize, Vec<Rect>>::new();
        for (rect, number) in self.footprints.entries_meeting(self.lattice().rect(window)) {
            if numbers.contains(&number) {
                candidates.entry(number).or_default().push(rect);
            }
        }
        candidates
    }
}

impl Source for Stack {
    fn lattice(&self) -> Lattice {
        self.lattice()
    }

    fn heights(&self, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        self.heights(window, cancel)
    }

    fn fingerprint(&self, window: Window) -> Fingerprint {
        self.fingerprint(window)
    }
}

/// The samples of `window` that each of `rects` covers.
fn parts_within(
    window: Window,
    rects: impl Iterator<Item = Rect>,
    lattice: Lattice,
) -> Vec<Window> {
    let ground = lattice.rect(window);
    let covered = rects
        .map(|rect| rect.intersection(ground))
        .filter(|rect| !rect.is_empty());
    covered
        .filter_map(|rect| lattice.window(rect).intersection(window))
        .collect()
}

#[cfg(test)]
mod tests;
