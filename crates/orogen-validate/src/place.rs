//! Where a value stands in a recipe.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// The way from a recipe's root to one of its values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Place {
    steps: Vec<Step>,
}

/// The way from a value to one directly inside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Step {
    /// To a named field.
    Field(Cow<'static, str>),
    /// To an item of a list or tuple, or an unnamed argument of a variant.
    Item(usize),
}

impl Place {
    /// The recipe as a whole.
    pub fn root() -> Self {
        Self::default()
    }

    /// A named field of this value.
    pub fn field(&self, name: &'static str) -> Self {
        self.then(Step::Field(name.into()))
    }

    /// An entry of this map.
    pub fn key(&self, key: &str) -> Self {
        self.then(Step::Field(key.to_owned().into()))
    }

    /// An item of this list or tuple, or an unnamed argument of this variant.
    pub fn item(&self, index: usize) -> Self {
        self.then(Step::Item(index))
    }

    /// The steps from the root, outermost first.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The name of the innermost field.
    pub fn name(&self) -> &str {
        for step in self.steps.iter().rev() {
            if let Step::Field(name) = step {
                return name;
            }
        }
        "recipe"
    }

    fn then(&self, step: Step) -> Self {
        let steps = [self.steps(), &[step]].concat();
        Self { steps }
    }
}
