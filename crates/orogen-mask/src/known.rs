//! The weights of masks that are used more than once, kept for their other uses.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use orogen_core::Rect;
use serde::Serialize;

use crate::row::Row;
use crate::weights::{Narrow, Weigh, Weights};

/// The most weights that are kept: 128 MiB. Later rows are weighed at each use.
const MOST_KEPT: usize = 1 << 25;

/// The rows that named masks and materials' masks have weighed. All who share one must weigh the
/// same ground.
#[derive(Debug, Default)]
pub struct KnownWeights(Mutex<HashMap<RowKey, Vec<f32>>>);

/// A mask, and the bits of a row's Z and of the X of its two ends.
type RowKey = (MaskKey, [u32; 3]);

/// Tells apart the masks of one recipe.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MaskKey {
    /// That of this name in `masks`.
    Named(Arc<str>),
    /// That of the material with this index.
    Material(usize),
}

impl KnownWeights {
    /// Sets `weights` to what `weigh` gave when this `mask` first came to this `row`.
    fn copy_row(
        &self,
        mask: &MaskKey,
        row: Rect,
        weights: &mut [f32],
        weigh: impl FnOnce(&mut [f32]),
    ) {
        let ends = [row.min.y, row.min.x, row.max.x].map(f32::to_bits);
        let key = (mask.clone(), ends);
        if let Some(known) = self.rows().get(&key) {
            weights.copy_from_slice(known);
            return;
        }
        weigh(weights);
        let mut rows = self.rows();
        if rows.len() * weights.len() < MOST_KEPT {
            rows.insert(key, weights.to_vec());
        }
    }

    fn rows(&self) -> MutexGuard<'_, HashMap<RowKey, Vec<f32>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The same weights, which are kept for the other uses of their `key`. They hash as before.
pub(crate) fn memoized(key: MaskKey, mask: Weights) -> Weights {
    Weights::new(Memoized { key, mask })
}

#[derive(Debug, Serialize)]
#[serde(transparent)]
struct Memoized<Fitted> {
    #[serde(skip)]
    key: MaskKey,
    mask: Fitted,
}

impl Narrow for Memoized<Weights> {
    fn bounds(&self) -> Rect {
        self.mask.reach()
    }

    fn narrow(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Weigh>> {
        Some(Arc::new(Memoized {
            key: self.key.clone(),
            mask: self.mask.near(rect)?,
        }))
    }
}

impl Weigh for Memoized<Arc<dyn Weigh>> {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        let weigh = |weights: &mut [f32]| self.mask.weigh(row, weights);
        match row.known {
            Some(known) => known.copy_row(&self.key, row.rect(), weights, weigh),
            None => weigh(weights),
        }
    }

    fn reach(&self) -> Rect {
        self.mask.reach()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use orogen_core::Heights;

    use super::*;
    use crate::testing::LATTICE;

    #[derive(Debug, Serialize)]
    struct CountsRows(#[serde(skip)] Arc<AtomicU32>);

    impl Weigh for CountsRows {
        fn weigh(&self, row: &Row, weights: &mut [f32]) {
            self.0.fetch_add(1, Ordering::Relaxed);
            weights.fill(row.z);
        }
    }

    #[test]
    fn many_uses_weigh_each_row_of_a_window_once() {
        let rows = Arc::new(AtomicU32::new(0));
        let window = LATTICE.whole();
        let ground = Heights::filled(window, 0.0);
        let known = KnownWeights::default();
        for _ in 0..5 {
            let counted = Weights::new(CountsRows(Arc::clone(&rows)));
            let mask = memoized(MaskKey::Named("cliff".into()), counted);
            let weights = mask.of_window_sharing(&ground, LATTICE, window, &known);
            assert_eq!(weights, Heights::from_fn(window, |at| at.y as f32));
        }
        assert_eq!(rows.load(Ordering::Relaxed), LATTICE.samples.y);
    }
}
