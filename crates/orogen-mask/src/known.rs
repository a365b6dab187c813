//! The weights of named masks, kept for their other uses.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use orogen_core::Rect;

/// A mask's name, and the bits of a row's Z and of the X of its two ends.
type RowKey = (Arc<str>, [u32; 3]);

/// The rows that named masks have weighed. All who share one must weigh the same ground.
#[derive(Debug, Default)]
pub struct KnownWeights(Mutex<HashMap<RowKey, Vec<f32>>>);

impl KnownWeights {
    /// Sets `weights` to what `weigh` gave when the mask of this `name` first came to this `row`.
    pub(crate) fn copy_row(
        &self,
        name: &Arc<str>,
        row: Rect,
        weights: &mut [f32],
        weigh: impl FnOnce(&mut [f32]),
    ) {
        let ends = [row.min.y, row.min.x, row.max.x].map(f32::to_bits);
        let key = (Arc::clone(name), ends);
        if let Some(known) = self.rows().get(&key) {
            weights.copy_from_slice(known);
            return;
        }
        weigh(weights);
        self.rows().insert(key, weights.to_vec());
    }

    fn rows(&self) -> MutexGuard<'_, HashMap<RowKey, Vec<f32>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
