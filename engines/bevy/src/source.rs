//! Something that is not loaded yet, and the way to load it. Streaming knows only sources, so it
//! does not matter to it whether they are files or come from the library.

use std::any::TypeId;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::{BoxedFuture, ConditionalSendFuture};

use crate::error::{Error, FileError};

/// A hash of all that something is made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(u64);

impl Key {
    pub(crate) fn of(inputs: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        inputs.hash(&mut hasher);
        Self(hasher.finish())
    }
}

pub(crate) type Loaded<T> = Result<T, FileError>;
type Load<T> = dyn Fn(AssetServer) -> BoxedFuture<'static, Loaded<T>> + Send + Sync;

pub(crate) struct Source<T> {
    /// Equal for two sources that give the same.
    pub(crate) key: Key,
    /// What an error calls it.
    pub(crate) path: Arc<str>,
    /// The bytes that it is expected to take once loaded.
    pub(crate) estimate: u64,
    load: Arc<Load<T>>,
}

impl<T> Clone for Source<T> {
    fn clone(&self) -> Self {
        Self {
            path: self.path.clone(),
            load: self.load.clone(),
            ..*self
        }
    }
}

impl<T: Send + 'static> Source<T> {
    /// `inputs` are all that its value depends on, apart from its path.
    pub(crate) fn new<F: ConditionalSendFuture<Output = Loaded<T>> + 'static>(
        path: &str,
        inputs: impl Hash,
        load: impl Fn(AssetServer) -> F + Send + Sync + 'static,
    ) -> Self {
        Self {
            key: Key::of((TypeId::of::<T>(), path, inputs)),
            path: path.into(),
            estimate: 0,
            load: Arc::new(move |server| Box::pin(load(server))),
        }
    }

    /// One that reads no file.
    pub(crate) fn computed(
        path: &str,
        inputs: impl Hash,
        compute: impl Fn(&AssetServer) -> Result<T, Error> + Send + Sync + 'static,
    ) -> Self {
        let start = Source::new(path, (), |_| async { Ok(()) });
        start.map(inputs, move |(), server| compute(server))
    }

    /// All of `sources`, which go by the path of the first.
    pub(crate) fn all(sources: Vec<Self>) -> Source<Vec<T>> {
        let path = sources.first().map(|first| first.path.clone());
        let keys: Vec<_> = sources.iter().map(|source| source.key).collect();
        let estimate = sources.iter().map(|source| source.estimate).sum();
        let load = move |server: AssetServer| {
            let loads: Vec<_> = sources.iter().map(|it| it.load(server.clone())).collect();
            async move {
                let mut values = Vec::new();
                for load in loads {
                    values.push(load.await?);
                }
                Ok(values)
            }
        };
        Source::new(&path.unwrap_or_default(), keys, load).estimated(estimate)
    }

    /// `inputs` are all else that `convert` depends on. The estimate stays.
    pub(crate) fn map<U: Send + 'static>(
        &self,
        inputs: impl Hash,
        convert: impl Fn(T, &AssetServer) -> Result<U, Error> + Send + Sync + 'static,
    ) -> Source<U> {
        let (inner, convert) = (self.clone(), Arc::new(convert));
        let load = move |server: AssetServer| {
            let (inner, convert) = (inner.clone(), convert.clone());
            async move {
                let value = inner.load(server.clone()).await?;
                convert(value, &server).map_err(|error| error.in_file(&inner.path))
            }
        };
        Source::new(&self.path, (self.key, inputs), load).estimated(self.estimate)
    }

    pub(crate) fn estimated(self, bytes: u64) -> Self {
        /// More than any budget, and small enough to add up.
        const MOST_BYTES: u64 = 1 << 40;
        let estimate = bytes.min(MOST_BYTES);
        Self { estimate, ..self }
    }

    /// The work happens when the future is polled.
    pub(crate) fn load(&self, server: AssetServer) -> BoxedFuture<'static, Loaded<T>> {
        (self.load)(server)
    }
}
