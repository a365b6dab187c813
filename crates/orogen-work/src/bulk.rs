//! Long lists of numbers that enter a fingerprint.

use std::ops::Deref;

use bytemuck::NoUninit;
use serde::{Serialize, Serializer};

use crate::fingerprint::Fingerprint;

/// A list that is serialized as the hash of its bytes, which spares writing out each number.
#[derive(Clone, Debug)]
pub struct Bulk<T>(Vec<T>);

impl<T> From<Vec<T>> for Bulk<T> {
    fn from(items: Vec<T>) -> Self {
        Self(items)
    }
}

impl<T> FromIterator<T> for Bulk<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

impl<T> Deref for Bulk<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: NoUninit> Serialize for Bulk<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fingerprint = Fingerprint::default().with_bytes(bytemuck::cast_slice(&self.0));
        serializer.serialize_str(&fingerprint.finish())
    }
}
