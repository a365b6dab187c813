//! Work whose result is cached.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Cancelled, Evaluation};

/// A computation, as a value that holds all of its inputs.
///
/// Its key is the hash of its fields, and [`Self::run`] has nothing else to read but other queries.
/// So no key can leave an input out, as long as `Serialize` is derived and skips no field.
pub trait Query: Serialize + Sync {
    /// Its result. A refusal that is worth keeping is a result too.
    type Output: Serialize + DeserializeOwned + Send + Sync + 'static;

    /// Computes the result. It may ask `evaluation` for other queries.
    fn run(&self, evaluation: &Evaluation) -> Result<Self::Output, Cancelled>;

    /// Whether it runs in about the time that a file takes to read. Then only memory keeps it, and
    /// no thread waits for another to compute it.
    fn is_quick(&self) -> bool {
        false
    }
}
