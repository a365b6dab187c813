//! Where the results of queries are kept: memory over disk, bounded in both.
//!
//! Each slow result is computed once, and others who want it meanwhile wait. A thread of a pool that
//! waits for its own work takes on other work, which could want the very result that the thread has
//! begun. So each is computed on a pool that does nothing else. Its threads then wait only for what
//! that result depends on, and no result depends on itself.

mod disk;
mod memory;
mod pools;

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Cancel, Cancelled, Hashed};
pub use disk::{CacheAccess, DiskCache};
use memory::Memory;
use pools::Pools;

/// The bytes of results that memory keeps: the landscape and the finished ground of a grid of
/// 4097² samples, and those of a draft of it.
const MEMORY_BUDGET: usize = 256 << 20;

/// The results of queries. Its clones share them.
#[derive(Clone)]
pub struct Store {
    memory: Arc<Memory>,
    disk: Option<Arc<DiskCache>>,
    pools: Arc<Pools>,
}

/// A store in memory alone.
impl Default for Store {
    fn default() -> Self {
        Self {
            memory: Arc::new(Memory::new(MEMORY_BUDGET)),
            disk: None,
            pools: Arc::default(),
        }
    }
}

impl Store {
    /// An empty memory over the same disk, for work that must not crowd out other work's results.
    #[must_use]
    pub fn with_own_memory(&self) -> Self {
        self.with_memory_of(MEMORY_BUDGET)
    }

    /// The same, with room for so many bytes.
    #[must_use]
    pub fn with_memory_of(&self, bytes: usize) -> Self {
        Self {
            memory: Arc::new(Memory::new(bytes)),
            ..self.clone()
        }
    }

    /// The memory of `other`, over the same disk.
    #[must_use]
    pub fn sharing_memory_with(&self, other: &Self) -> Self {
        Self {
            memory: Arc::clone(&other.memory),
            ..self.clone()
        }
    }

    /// The same memory, over `disk`.
    #[must_use]
    pub fn over(&self, disk: DiskCache) -> Self {
        Self {
            disk: Some(Arc::new(disk)),
            ..self.clone()
        }
    }

    /// Brings the disk back within its budget, if this store added to it.
    pub fn prune(&self, cancel: Cancel) {
        if let Some(disk) = &self.disk {
            disk.prune(cancel);
        }
    }

    /// How many results of type `T` memory has, for tests of what an edit computes again.
    pub fn count<T: 'static>(&self) -> usize {
        self.memory.count::<T>()
    }

    /// A result that is there already.
    pub(crate) fn get<T: Storable>(&self, key: &str) -> Option<Hashed<T>> {
        self.memory.get(key).or_else(|| {
            let value = self.disk.as_ref()?.read(key)?;
            Some(self.keep(key, value))
        })
    }

    pub(crate) fn get_or_run<T: Storable>(
        &self,
        key: &str,
        run: impl FnOnce() -> Result<T, Cancelled> + Send,
        cancel: Cancel,
    ) -> Result<Hashed<T>, Cancelled> {
        if let Some(value) = self.memory.get(key) {
            return Ok(value);
        }
        let claim = self.memory.claim(key, cancel)?;
        if let Some(value) = self.get(key) {
            return Ok(value);
        }
        self.pools.run(|| {
            // It ends on the pool, since the caller may take on other work as the pool finishes.
            let _claim = claim;
            let value = match &self.disk {
                Some(disk) => disk.read_or_run(key, run, cancel)?,
                None => run()?,
            };
            Ok(self.keep(key, value))
        })
    }

    /// As [`Self::get_or_run`], in memory alone and on this thread.
    pub(crate) fn get_or_run_here<T: Storable>(
        &self,
        key: &str,
        run: impl FnOnce() -> Result<T, Cancelled>,
    ) -> Result<Hashed<T>, Cancelled> {
        match self.memory.get(key) {
            Some(value) => Ok(value),
            None => Ok(self.keep(key, run()?)),
        }
    }

    /// Has memory give `value` for another key too.
    pub(crate) fn alias<T: Storable>(&self, key: String, value: &Hashed<T>) {
        self.memory.insert(key, value, size(&**value));
    }

    fn keep<T: Storable>(&self, key: &str, value: T) -> Hashed<T> {
        let value = Hashed::keyed(value, key.into());
        self.alias(key.into(), &value);
        value
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Store").finish_non_exhaustive()
    }
}

/// What a store can keep.
pub(crate) trait Storable: Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Storable for T {}

/// About the bytes that a value takes.
fn size(value: &impl Serialize) -> usize {
    let counter = postcard::ser_flavors::Size::default();
    postcard::serialize_with_flavor(value, counter).expect("a result is plain data")
}

#[cfg(test)]
mod tests;
