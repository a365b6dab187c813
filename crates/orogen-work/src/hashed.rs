//! Large values that enter many fingerprints.

use std::ops::Deref;
use std::sync::Arc;

use orogen_core::Heights;
use serde::{Serialize, Serializer};

use crate::Fingerprint;

/// A shared value that is hashed once, and is serialized as that hash.
#[derive(Debug)]
pub struct Hashed<T>(Arc<(T, String)>);

impl<T: Serialize> Hashed<T> {
    /// Hashes `value`.
    pub fn new(value: T) -> Self {
        let fingerprint = Fingerprint::default().with(&value);
        Self::derived(value, &fingerprint)
    }
}

impl Hashed<Heights> {
    /// Hashes a grid.
    pub fn grid(heights: Heights) -> Self {
        let fingerprint = Fingerprint::default().with_heights(&heights);
        Self::derived(heights, &fingerprint)
    }
}

impl<T> Hashed<T> {
    /// A value that was computed from nothing but what `origin` covers.
    pub fn derived(value: T, origin: &Fingerprint) -> Self {
        Self::keyed(value, origin.finish())
    }

    /// The result of the query with this key.
    pub(crate) fn keyed(value: T, key: String) -> Self {
        Self(Arc::new((value, key)))
    }

    pub(crate) fn key(&self) -> &str {
        &self.0.1
    }
}

impl<T> Clone for Hashed<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Hashed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T> Serialize for Hashed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.1)
    }
}
