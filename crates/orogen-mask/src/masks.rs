//! A recipe's `masks`: names for masks, which `Named` refers to.

use std::collections::BTreeMap;
use std::fmt;

use orogen_schema::{Choices, Describe, Namespace, Type};
use orogen_validate::{Place, Validator};
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::context::{Context, Moment};
use crate::kind::{Mask, MaterialMask};
use crate::linking::{link, place_of};

/// The most named masks.
const MOST_NAMES: usize = 1024;

/// Masks by their names.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Masks(BTreeMap<String, Mask>);

impl Masks {
    /// Whether it names no mask.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The names, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The mask of a name.
    pub fn get(&self, name: &str) -> Option<&Mask> {
        self.0.get(name)
    }

    /// Validates the definitions, and ties each `Named` in them and in `uses` to its own, and each
    /// `Material` to the `materials`. Until then the uses can be neither validated nor fitted.
    pub fn link(
        &self,
        uses: &[(Place, &Mask)],
        materials: &[MaterialMask<&Mask>],
        validator: &mut Validator,
        context: Context,
    ) {
        validator.at_most(&Place::root().field("masks"), self.0.len(), MOST_NAMES);
        if self.0.len() > MOST_NAMES {
            return;
        }
        if let Err(problem) = link(&self.0, uses, materials) {
            validator.report(problem);
        }
        // A part may define masks for water or roads that this recipe lacks and does not ask for.
        let unread = Context {
            moment: Moment::Never,
            ..context
        };
        for (name, mask) in &self.0 {
            mask.validate(validator, &place_of(name), unread);
        }
    }
}

impl Describe for Masks {
    fn describe(choices: &mut Choices) -> Type {
        Type::Map {
            item: Box::new(Mask::describe(choices)),
            keys: Namespace::Mask,
        }
    }
}

impl<'de> Deserialize<'de> for Masks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Masks {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("masks by name, such as `{\"cliff\": Slope(above: 38)}`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(name) = entries.next_key::<String>()? {
            if self.0.contains_key(&name) {
                return Err(A::Error::custom(format!("`masks` has `{name}` twice")));
            }
            self.0.insert(name, entries.next_value()?);
        }
        Ok(self)
    }
}
