//! Where a value stands in a recipe.

/// The way from a recipe's root to one of its values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    steps: Vec<Step>,
}

/// The way from a value to one directly inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// To a named field.
    Field(&'static str),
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
        self.then(Step::Field(name))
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
    pub fn name(&self) -> &'static str {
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
