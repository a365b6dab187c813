//! Where a value stands in a recipe.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// The way from a recipe's root to one of its values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Place {
    segments: Vec<PathSegment>,
}

/// The way from a value to one directly inside it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a field's name or an item's index")]
pub enum PathSegment {
    /// To a named field, or an entry of a map.
    Key(Cow<'static, str>),
    /// To an item of a list or tuple, or an unnamed argument of a variant.
    Index(usize),
}

impl From<&[PathSegment]> for Place {
    fn from(segments: &[PathSegment]) -> Self {
        let segments = segments.to_vec();
        Self { segments }
    }
}

impl Place {
    /// The recipe as a whole.
    pub fn root() -> Self {
        Self::default()
    }

    /// A named field of this value.
    pub fn field(&self, name: &'static str) -> Self {
        self.then(PathSegment::Key(name.into()))
    }

    /// An entry of this map.
    pub fn key(&self, key: &str) -> Self {
        self.then(PathSegment::Key(key.to_owned().into()))
    }

    /// An item of this list or tuple, or an unnamed argument of this variant.
    pub fn item(&self, index: usize) -> Self {
        self.then(PathSegment::Index(index))
    }

    /// The segments from the root, outermost first.
    pub fn segments(&self) -> &[PathSegment] {
        &self.segments
    }

    /// The name of the innermost field.
    pub fn name(&self) -> &str {
        for segment in self.segments.iter().rev() {
            if let PathSegment::Key(name) = segment {
                return name;
            }
        }
        "recipe"
    }

    fn then(&self, segment: PathSegment) -> Self {
        let segments = [self.segments(), &[segment]].concat();
        Self { segments }
    }
}
