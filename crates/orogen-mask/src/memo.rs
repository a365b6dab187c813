//! The weights of masks that compute a whole window at once, kept for its rows.

use std::cell::RefCell;
use std::collections::BTreeMap;

use orogen_core::{Heights, Lattice, Window};

#[derive(Debug)]
pub(crate) struct Memo {
    window: Window,
    lattice: Lattice,
    /// By the address of each mask, which stays where it is while a window is weighed.
    weights: RefCell<BTreeMap<usize, Heights>>,
}

impl Memo {
    pub(crate) fn new(window: Window, lattice: Lattice) -> Self {
        Self {
            window,
            lattice,
            weights: RefCell::default(),
        }
    }

    /// Sets `weights` to a row of those that `of_window` gave when `mask` first asked.
    pub(crate) fn copy_row<M>(
        &self,
        mask: &M,
        row: u32,
        weights: &mut [f32],
        of_window: impl FnOnce(Window, Lattice) -> Heights,
    ) {
        let mut known = self.weights.borrow_mut();
        let entry = known.entry(std::ptr::from_ref(mask).addr());
        let all = entry.or_insert_with(|| of_window(self.window, self.lattice));
        weights.copy_from_slice(all.row(row));
    }
}
