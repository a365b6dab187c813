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
    /// The cache of the ground under it, which serves wherever both are the same.
    below: Option<Arc<BlockCache>>,
    store: Store,
    /// The samples along a block's side.
    side: u32,
    is_worth_files: bool,
    /// Row by row, each once it has been read. Those that `below` serves are `None`.
    blocks: Vec<OnceLock<Option<BlockQuery>>>,
}

#[derive(Debug, Serialize)]
struct BlockQuery {
    /// Hashed as far as it reaches the window.
    ground: Hashed<Arc<dyn Source>>,
    window: Window,
    is_worth_a_file: bool,
}

impl BlockCache {
    pub(crate) fn new(
        ground: Arc<dyn Source>,
        below: Option<Arc<Self>>,
        store: Store,
        side: u32,
        is_worth_files: bool,
    ) -> Self {
        let blocks = ground.lattice().whole().blocks(UVec2::splat(side));
        Self {
            blocks: blocks.map(|_| OnceLock::new()).collect(),
            ground,
            below,
            store,
            side,
            is_worth_files,
        }
    }

    pub(crate) fn heights(&self, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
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
            start: window.start / self.side,
            end: (window.end - 1) / self.side + 1,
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
        let start = place * self.side;
        let end = (start + self.side).min(self.ground.lattice().samples);
        Window { start, end }
    }

    fn block(&self, place: UVec2) -> &Option<BlockQuery> {
        let columns = self.ground.lattice().samples.x.div_ceil(self.side);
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
            is_worth_a_file: self.is_worth_files,
        });
        slot.get_or_init(|| block)
    }
}

impl Query for BlockQuery {
    type Output = Heights;

    fn run(&self, evaluation: &Evaluation) -> Result<Heights, Cancelled> {
        self.ground.heights(self.window, evaluation.cancel())
    }

    fn is_worth_a_file(&self) -> bool {
        self.is_worth_a_file
    }
}
