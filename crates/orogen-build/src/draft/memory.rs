//! Whole-terrain results that are not worth a place in the cache folder.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Mutex;

use orogen_work::{Cancel, Cancelled, Compute, Fingerprint, Host};

use crate::cache;
use crate::sync::locked;

/// The bytes of one of the two generations.
const GENERATION_BYTES: usize = 64 << 20;
/// What a smaller result counts for, which bounds the number of results.
const LEAST_BYTES: usize = 1 << 10;

/// The results that were used last.
#[derive(Default)]
pub(super) struct Memory(Mutex<Generations>);

/// When the young generation is full it becomes the old one, of which only what is used survives.
#[derive(Default)]
struct Generations {
    young: HashMap<String, Vec<u8>>,
    young_bytes: usize,
    old: HashMap<String, Vec<u8>>,
}

impl Generations {
    fn get(&mut self, key: &str) -> Option<Vec<u8>> {
        if let Some(bytes) = self.old.remove(key) {
            self.insert(key, bytes);
        }
        self.young.get(key).cloned()
    }

    fn insert(&mut self, key: &str, bytes: Vec<u8>) {
        let cost = bytes.len().max(LEAST_BYTES);
        if self.young_bytes + cost > GENERATION_BYTES {
            self.old = std::mem::take(&mut self.young);
            self.young_bytes = 0;
        }
        self.young_bytes += cost;
        self.young.insert(key.into(), bytes);
    }
}

/// Takes results from memory or from the cache folder, and adds them only to memory.
pub(super) struct MemoryHost<'a> {
    memory: &'a Memory,
    cache: &'a Path,
    cancel: Cancel<'a>,
}

impl<'a> MemoryHost<'a> {
    pub(super) fn new(memory: &'a Memory, cache: &'a Path, cancel: Cancel<'a>) -> Self {
        Self {
            memory,
            cache,
            cancel,
        }
    }
}

impl Host for MemoryHost<'_> {
    fn remember(&self, key: &Fingerprint, compute: Compute) -> Result<Vec<u8>, Cancelled> {
        self.cancel.check()?;
        let key = key.finish();
        if let Some(bytes) = locked(&self.memory.0).get(&key) {
            return Ok(bytes);
        }
        let bytes = match cache::peek(self.cache, &key, self.cancel)? {
            Some(bytes) => bytes,
            None => compute()?,
        };
        locked(&self.memory.0).insert(&key, bytes.clone());
        Ok(bytes)
    }

    fn report(&self, _task: &str, _done: usize, _total: usize) {}

    fn cancel(&self) -> Cancel<'_> {
        self.cancel
    }

    fn wants_figures(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_used_outlives_what_is_not() {
        let mut generations = Generations::default();
        generations.insert("used", vec![1]);
        generations.insert("unused", vec![2]);
        for number in 0..3 * GENERATION_BYTES / LEAST_BYTES {
            generations.insert(&number.to_string(), Vec::new());
            assert_eq!(generations.get("used"), Some(vec![1]));
        }
        assert_eq!(generations.get("unused"), None);
    }
}
