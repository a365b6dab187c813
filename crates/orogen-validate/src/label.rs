//! The names by which a variant of a recipe replaces or drops its items.

use orogen_schema::{Choices, Describe, Type};
use serde::{Deserialize, Deserializer};

/// The `name` of an item that nothing else in a recipe refers to. Recipes are merged as text, so it
/// is read and not kept, and renaming an item changes no fingerprint.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Label;

impl<'de> Deserialize<'de> for Label {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Option::<String>::deserialize(deserializer)?;
        Ok(Self)
    }
}

impl Describe for Label {
    fn describe(choices: &mut Choices) -> Type {
        String::describe(choices)
    }
}
