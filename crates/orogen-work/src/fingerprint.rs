//! Hashes of what a result depends on.

mod encoding;

use orogen_core::Heights;
use serde::Serialize;

/// A hash under construction. Values go in by meaning, so their spelling in a recipe cannot matter.
#[derive(Clone, Debug, Default)]
pub struct Fingerprint(blake3::Hasher);

impl Fingerprint {
    /// The start of a fingerprint, which differs from those for any other purpose.
    pub fn new(purpose: &str) -> Self {
        Self::default().with_bytes(purpose.as_bytes())
    }

    /// Adds a value, with the names of its types: two layers with the same fields still differ.
    #[must_use]
    pub fn with(self, value: &(impl Serialize + ?Sized)) -> Self {
        self.with_bytes(&encoding::encode(value))
    }

    /// Adds a window and its values.
    #[must_use]
    pub fn with_heights(self, heights: &Heights) -> Self {
        let window = heights.window();
        self.with_bytes(bytemuck::cast_slice(&[window.start, window.end]))
            .with_bytes(bytemuck::cast_slice(heights.values()))
    }

    /// Adds all that another fingerprint covers.
    #[must_use]
    pub fn with_part(self, part: &Self) -> Self {
        self.with_bytes(part.0.finalize().as_bytes())
    }

    /// Adds bytes.
    #[must_use]
    pub fn with_bytes(mut self, bytes: &[u8]) -> Self {
        self.0.update(&(bytes.len() as u64).to_le_bytes());
        self.0.update(bytes);
        self
    }

    /// 128 bits, in hexadecimal.
    pub fn finish(&self) -> String {
        self.0.finalize().to_hex()[..32].to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Serialize)]
    struct Raise {
        height: f32,
    }

    #[derive(Serialize)]
    struct Level {
        height: f32,
    }

    fn hash(value: &impl Serialize) -> String {
        Fingerprint::default().with(value).finish()
    }

    #[test]
    fn types_with_the_same_fields_differ() {
        assert_ne!(hash(&Raise { height: 1.0 }), hash(&Level { height: 1.0 }));
    }

    #[test]
    fn numbers_that_differ_in_one_bit_differ() {
        assert_ne!(hash(&0.1f32), hash(&0.1f32.next_up()));
        assert_ne!(hash(&0.0f32), hash(&-0.0f32));
        assert_ne!(hash(&f32::INFINITY), hash(&f32::NEG_INFINITY));
    }

    #[test]
    fn values_that_are_grouped_differently_differ() {
        assert_ne!(hash(&[vec![1], vec![2, 3]]), hash(&[vec![1, 2], vec![3]]));
        assert_ne!(hash(&(Some(0), None::<u8>)), hash(&(None::<u8>, Some(0))));
        assert_ne!(hash(&Some(None::<u8>)), hash(&None::<Option<u8>>));
        assert_ne!(hash(&["ab", "c"]), hash(&["a", "bc"]));
    }

    #[test]
    fn the_border_between_two_values_counts() {
        let split = |first: &str, second: &str| {
            Fingerprint::default()
                .with_bytes(first.as_bytes())
                .with_bytes(second.as_bytes())
        };
        assert_ne!(split("ab", "c").finish(), split("a", "bc").finish());
    }
}
