//! Ground that is read through the store, block by block.

use std::sync::{Arc, OnceLock};

use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_work::{Cancel, Cancelled, Evaluation, Hashed, Query, Store};
use rayon::prelude::*;
use serde::Serialize;

use crate::source::Source;

/// The heights of some ground, each block of which is a query. Only what is read is computed.
#[derive(Debug)]
pub(crate) struct BlockCache {
    ground: Arc<dyn Source>,
    /// That of the ground under it, with the same bounds. It serves wherever both are the same.
    below: Option<Arc<BlockCache>>,
    store: Store,
    /// The samples that its blocks cover, and the size of each.
    bounds: Window,
    size: UVec2,
    is_quick: bool,
    /// Row by row, each once it has been read. Those that `below` serves are `None`.
    blocks: Vec<OnceLock<Option<BlockQuery>>>,
}

#[derive(Debug, Serialize)]
struct BlockQuery {
    /// Hashed as far as it reaches the window.
    ground: Hashed<Arc<dyn Source>>,
    window: Window,
    is_quick: bool,
}

impl BlockCache {
    /// It cuts `bounds` into equal blocks, of at most `side` samples a side.
    pub(crate) fn new(
        ground: Arc<dyn Source>,
        below: Option<Arc<Self>>,
        store: Store,
        bounds: Window,
        side: u32,
        is_quick: bool,
    ) -> Self {
        let counts = (bounds.size() + side - 1) / side;
        let size = (bounds.size() + counts - 1) / counts;
        Self {
            blocks: bounds.blocks(size).map(|_| OnceLock::new()).collect(),
            ground,
            below,
            store,
            bounds,
            size,
            is_quick,
        }
    }

    /// Whether it covers all of its grid.
    pub(crate) fn is_whole(&self) -> bool {
        self.bounds == self.ground.lattice().whole()
    }

    /// A window that leaves its bounds is computed anew.
    pub(crate) fn heights(&self, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        if self.bounds.union(window) != self.bounds {
            return self.ground.heights(window, cancel);
        }
        let parts = self.parts(window, &Evaluation::new(&self.store, cancel))?;
        let mut heights = Heights::filled(window, 0.0);
        for (part, block) in parts {
            heights.paste_part(&block, part);
        }
        Ok(heights)
    }

    /// The parts of `window`, each with a block that holds it.
    fn parts(
        &self,
        window: Window,
        evaluation: &Evaluation,
    ) -> Result<Vec<(Window, Hashed<Heights>)>, Cancelled> {
        let places = Window {
            start: (window.start - self.bounds.start) / self.size,
            end: (window.end - 1 - self.bounds.start) / self.size + 1,
        };
        let parts_at = |place: UVec2| {
            let part = self.window(place).intersection(window);
            let part = part.expect("each place meets the window");
            match (self.block(place), &self.below) {
                (Some(block), _) => Ok(vec![(part, evaluation.query(block)?)]),
                (None, Some(below)) => below.parts(part, evaluation),
                (None, None) => unreachable!("only a cache below stands in for a block"),
            }
        };
        let places: Vec<UVec2> = places.samples().collect();
        let parts: Result<Vec<_>, _> = places.into_par_iter().map(parts_at).collect();
        Ok(parts?.concat())
    }

    fn window(&self, place: UVec2) -> Window {
        let start = self.bounds.start + place * self.size;
        let end = (start + self.size).min(self.bounds.end);
        Window { start, end }
    }

    fn block(&self, place: UVec2) -> &Option<BlockQuery> {
        let columns = self.bounds.size().x.div_ceil(self.size.x);
        let slot = &self.blocks[(place.y * columns + place.x) as usize];
        if let Some(block) = slot.get() {
            return block;
        }
        let window = self.window(place);
        let fingerprint = self.ground.fingerprint(window);
        let is_same =
            |below: &Arc<Self>| below.ground.fingerprint(window).finish() == fingerprint.finish();
        let block = (!self.below.as_ref().is_some_and(is_same)).then(|| BlockQuery {
            ground: Hashed::derived(Arc::clone(&self.ground), &fingerprint),
            window,
            is_quick: self.is_quick,
        });
        slot.get_or_init(|| block)
    }
}

impl Query for BlockQuery {
    type Output = Heights;

    fn run(&self, evaluation: &Evaluation) -> Result<Heights, Cancelled> {
        self.ground.heights(self.window, evaluation.cancel())
    }

    fn is_quick(&self) -> bool {
        self.is_quick
    }
}
