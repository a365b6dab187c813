//! A source and its fitted stages: heights as a pure function of position.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use glam::UVec2;
use orogen_core::{Heights, Index, Lattice, Rect, Window};
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint};
use rayon::prelude::*;

use crate::edit::{Feature, Fit};
use crate::mosaic::Mosaic;
use crate::source::Source;
use crate::step::{Local, Step};

/// Larger windows are computed in blocks of so many samples, which bounds the memory beside them.
const BLOCK: UVec2 = UVec2::splat(2049);
/// A band has so many rows, or more to outweigh its margin, as long as it stays within these
/// samples.
const FEWEST_BAND_ROWS: u32 = 192;
const BAND_SAMPLES: u32 = 1 << 23;
/// A grid with fewer samples is quick to compute, and one with more is too large to hold.
const REMEMBERED_SAMPLES: RangeInclusive<usize> = 1025 * 1025 + 1..=4097 * 4097;
/// The finished ground is remembered in squares of so many samples, or more to outweigh a margin.
const FINISHED_SIDE: u32 = 257;

/// Ground, and the stages that change it, in order.
#[derive(Clone, Debug)]
pub struct Stack {
    source: Arc<dyn Source>,
    region: Window,
    /// All of the source's heights, once a stage has needed them.
    held: Arc<OnceLock<Mosaic>>,
    /// The blocks that differ from those, once no more stages are to come.
    finished: Option<Arc<Mosaic>>,
    steps: Vec<Step>,
    /// The number of each step, under each rectangle of its footprint.
    footprints: Index<usize>,
    /// For each step that reads its neighbours, its margin and those of the steps under it, summed.
    depths: Index<u32>,
    margin: u32,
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
            held: Arc::default(),
            finished: None,
            steps: Vec::new(),
            footprints: Index::default(),
            depths: Index::default(),
            margin: 0,
        }
    }

    /// Its source alone, with the heights that are held of it.
    pub fn without_stages(&self) -> Self {
        Self {
            held: Arc::clone(&self.held),
            ..Self::new(Arc::clone(&self.source))
        }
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
        self.margin + self.source.margin()
    }

    /// As [`Self::margin`], but a source that is held needs none.
    pub fn present_margin(&self) -> u32 {
        match self.held.get() {
            Some(_) => self.margin,
            None => self.margin(),
        }
    }

    /// How many samples around a point the stages read together, at most.
    pub(crate) fn depth(&self) -> u32 {
        self.margin
    }

    /// The rows to compute at a time in a sweep over a grid that may not fit in memory.
    pub fn band_rows(&self) -> u32 {
        let most = BAND_SAMPLES / self.region.size().x;
        (8 * self.present_margin()).min(most).max(FEWEST_BAND_ROWS)
    }

    /// The heights of `window`, equal to that part of the whole bit for bit.
    pub fn heights(&self, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        if let Some(finished) = &self.finished {
            let mut heights = self.source_heights(window, cancel)?;
            finished.copy_to(&mut heights);
            return Ok(heights);
        }
        let computed = window.grown(self.margin, self.lattice().samples);
        let is_one_block = window.size().cmple(BLOCK).all();
        if is_one_block || computed.area() <= Window::whole(BLOCK).area() {
            return self.block(window, cancel);
        }
        let mut heights = Heights::filled(window, 0.0);
        for block in window.blocks(BLOCK) {
            heights.paste(&self.block(block, cancel)?);
        }
        Ok(heights)
    }

    /// The heights of the whole grid. The source's are kept, so that no window computes them again.
    pub fn hold(&self, cancel: Cancel) -> Result<Heights, Cancelled> {
        self.hold_source(&Evaluation::uncached(cancel))?;
        self.heights(self.lattice().whole(), cancel)
    }

    /// Whether its source is slow enough, and small enough, to be worth a place in a host's cache.
    pub fn is_worth_remembering(&self) -> bool {
        self.source.margin() > 0 && REMEMBERED_SAMPLES.contains(&self.lattice().whole().area())
    }

    /// Keeps all of the source's heights. The store keeps them, so an edit of a stage need not
    /// compute them again.
    pub fn hold_source(&self, evaluation: &Evaluation) -> Result<(), Cancelled> {
        if self.held.get().is_some() {
            return Ok(());
        }
        let bare = Self::new(Arc::clone(&self.source));
        let blocks = self.lattice().whole().blocks(BLOCK);
        let blocks = blocks.map(|block| (block, bare.fingerprint(block)));
        let compute = |block| self.source.heights(block, evaluation.cancel());
        let held = Mosaic::remembered(blocks.collect(), compute, evaluation)?;
        self.held.get_or_init(|| held);
        Ok(())
    }

    /// Keeps all of its heights. The store keeps each block that a stage changes, so an edit
    /// applies the stages only near itself.
    pub fn hold_finished(&mut self, evaluation: &Evaluation) -> Result<(), Cancelled> {
        self.hold_source(evaluation)?;
        let side = UVec2::splat(FINISHED_SIDE.max(8 * self.margin)).min(BLOCK);
        let blocks: Vec<Window> = self.lattice().whole().blocks(side).collect();
        let changed = blocks
            .into_par_iter()
            .filter(|&block| !self.visits(block).0.is_empty())
            .map(|block| (block, self.fingerprint(block)));
        let compute = |block| self.block(block, evaluation.cancel());
        let finished = Mosaic::remembered(changed.collect(), compute, evaluation)?;
        self.finished = Some(Arc::new(finished));
        Ok(())
    }

    /// Covers all that can reach the heights of `window`.
    pub fn fingerprint(&self, window: Window) -> Fingerprint {
        let (visits, needed) = self.visits(window);
        let mut fingerprint = self
            .source
            .fingerprint(needed)
            .with(&[window.start, window.end]);
        for visit in visits {
            fingerprint = fingerprint.with(&visit.local);
        }
        fingerprint
    }

    /// The fit of each stage, in order.
    pub fn fits(&self) -> impl Iterator<Item = &Fit> {
        self.steps.iter().map(|step| &step.fit)
    }

    /// All that is built, in order.
    pub fn features(&self) -> impl Iterator<Item = &Feature> {
        self.fits().filter_map(|fit| fit.feature.as_ref())
    }

    /// What is built in or near `rect`, in order.
    pub fn features_near(&self, rect: Rect) -> impl Iterator<Item = &Feature> {
        let numbers = self.footprints.meeting(rect).into_iter();
        numbers.filter_map(|number| self.steps[number].fit.feature.as_ref())
    }

    pub(crate) fn push(&mut self, step: Step) {
        self.finished = None;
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

    fn block(&self, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        let (visits, needed) = self.visits(window);
        let mut heights = self.source_heights(needed, cancel)?;
        for Visit { step, parts, .. } in visits.iter().rev() {
            step.apply(&mut heights, parts, self.lattice(), cancel)?;
        }
        Ok(if needed == window {
            heights
        } else {
            heights.crop(window)
        })
    }

    fn source_heights(&self, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        let Some(held) = self.held.get() else {
            return self.source.heights(window, cancel);
        };
        cancel.check()?;
        let mut heights = Heights::filled(window, 0.0);
        held.copy_to(&mut heights);
        Ok(heights)
    }

    /// The steps that can affect `window`, last first, and the window of the source that they need.
    fn visits(&self, window: Window) -> (Vec<Visit<'_>>, Window) {
        let lattice = self.lattice();
        let mut visits = Vec::new();
        let mut needed = window;
        let mut searched = needed.grown(self.margin, lattice.samples);
        let mut candidates = self.candidates(searched, self.steps.len());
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
                candidates = self.candidates(searched, number);
            }
        }
        (visits, needed)
    }

    /// The steps before the one numbered `end`, each with the rectangles that it has in `window`.
    fn candidates(&self, window: Window, end: usize) -> BTreeMap<usize, Vec<Rect>> {
        let mut candidates = BTreeMap::<usize, Vec<Rect>>::new();
        for (rect, number) in self.footprints.entries_meeting(self.lattice().rect(window)) {
            if number < end {
                candidates.entry(number).or_default().push(rect);
            }
        }
        candidates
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
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use glam::Vec2;
    use serde::Serialize;

    use super::*;
    use crate::edit::Edit;
    use crate::source::Plane;

    const LATTICE: Lattice = Lattice {
        size: Vec2::splat(256.0),
        samples: UVec2::splat(257),
    };

    /// Each sample of a square takes the height of its eastern neighbour.
    #[derive(Debug, Serialize)]
    struct Shift {
        corner: Vec2,
        #[serde(skip)]
        samples_seen: Arc<AtomicUsize>,
    }

    impl Edit for Shift {
        fn apply(&self, heights: &mut Heights, below: &Heights, _lattice: Lattice) {
            self.samples_seen
                .fetch_add(heights.window().area(), Ordering::Relaxed);
            *heights = Heights::from_fn(heights.window(), |at| {
                let is_inside = self.reach().contains(at.as_vec2());
                below.at(if is_inside { at + UVec2::X } else { at })
            });
        }

        fn reach(&self) -> Rect {
            Rect {
                min: self.corner,
                max: self.corner + 10.0,
            }
        }
    }

    /// The ground y = x, with a shift at each of `corners`.
    fn shifted(corners: &[[f32; 2]]) -> (Stack, Arc<AtomicUsize>) {
        let samples_seen = Arc::new(AtomicUsize::new(0));
        let mut stack = Stack::new(Arc::new(Plane {
            lattice: LATTICE,
            gradient: Vec2::X,
        }));
        for &corner in corners {
            let shift = Shift {
                corner: corner.into(),
                samples_seen: Arc::clone(&samples_seen),
            };
            stack.push(Step {
                fit: Fit::new(shift),
                mask: None,
                margin: 1,
            });
        }
        (stack, samples_seen)
    }

    #[test]
    fn a_window_grows_by_the_margins_of_the_stages_that_reach_it() {
        let (stack, _) = shifted(&[[20.0, 20.0]; 5]);
        let at = UVec2::splat(22);
        assert_eq!(
            stack
                .heights(Window::square(at, 1), Cancel::NEVER)
                .unwrap()
                .at(at),
            27.0
        );
        assert_eq!(stack.margin(), 5);
    }

    #[test]
    fn stages_that_lie_apart_do_not_add_their_margins() {
        let (stack, _) = shifted(&[[20.0, 20.0], [100.0, 20.0], [20.0, 100.0]]);
        assert_eq!(stack.margin(), 1);
    }

    #[test]
    fn a_stage_computes_only_where_it_can_act() {
        let (stack, samples_seen) = shifted(&[[20.0, 20.0]]);
        stack.heights(LATTICE.whole(), Cancel::NEVER).unwrap();
        assert!((11 * 11..=14 * 14).contains(&samples_seen.load(Ordering::Relaxed)));
    }

    #[test]
    fn a_fingerprint_covers_only_what_is_near() {
        let window = Window::square(UVec2::ZERO, 65);
        let fingerprint = |corners: &[[f32; 2]]| shifted(corners).0.fingerprint(window).finish();
        assert_eq!(
            fingerprint(&[[20.0, 20.0]]),
            fingerprint(&[[200.0, 9.0], [20.0, 20.0]])
        );
        assert_ne!(fingerprint(&[[20.0, 20.0]]), fingerprint(&[[21.0, 20.0]]));
    }

    #[test]
    fn ground_that_is_held_gives_the_same_heights() {
        let (mut stack, samples_seen) = shifted(&[[20.0, 20.0], [22.0, 25.0]]);
        let window = Window::new(3..200, 21..257);
        let computed = stack.heights(window, Cancel::NEVER);
        stack.hold_finished(&Evaluation::default()).unwrap();
        samples_seen.store(0, Ordering::Relaxed);
        assert_eq!(stack.heights(window, Cancel::NEVER), computed);
        assert_eq!(samples_seen.load(Ordering::Relaxed), 0);
    }

    #[test]
    fn a_cancelled_window_gives_no_heights() {
        let (stack, _) = shifted(&[[20.0, 20.0]]);
        assert_eq!(
            stack.heights(LATTICE.whole(), Cancel::when(&|| true)),
            Err(Cancelled)
        );
    }
}
