//! What is wrong with a recipe, and at which of its values.

use orogen_displace::mask::Mask;

use crate::Severity;

/// A fault or a doubt, placed by the fields that lead to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// Whether it stops the build.
    pub severity: Severity,
    /// The value at fault.
    pub place: Place,
    /// What is wrong.
    pub message: String,
    /// What to write instead.
    pub help: String,
}

/// The way from a recipe's root to one of its values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    Field(&'static str),
    Item(usize),
}

impl Place {
    /// The recipe as a whole.
    pub fn root() -> Self {
        Self::default()
    }

    /// A named field of this value.
    pub fn field(&self, name: &'static str) -> Self {
        Self {
            steps: [&self.steps[..], &[Step::Field(name)]].concat(),
        }
    }

    /// An item of this list or tuple, or an unnamed argument of this variant.
    pub fn item(&self, index: usize) -> Self {
        Self {
            steps: [&self.steps[..], &[Step::Item(index)]].concat(),
        }
    }

    /// The masks that a mask at this place combines, with their places.
    pub(crate) fn parts<'a>(&self, mask: &'a Mask) -> impl Iterator<Item = (Self, &'a Mask)> {
        let inner = self.item(0);
        mask.parts().iter().enumerate().map(move |(index, part)| {
            (
                if matches!(mask, Mask::Not(_)) {
                    inner.clone()
                } else {
                    inner.item(index)
                },
                part,
            )
        })
    }

    /// An error at this value.
    pub fn error(&self, message: impl Into<String>, help: impl Into<String>) -> Problem {
        Problem {
            severity: Severity::Error,
            place: self.clone(),
            message: message.into(),
            help: help.into(),
        }
    }

    /// A warning at this value.
    pub fn warning(&self, message: impl Into<String>, help: impl Into<String>) -> Problem {
        Problem {
            severity: Severity::Warning,
            ..self.error(message, help)
        }
    }

    /// The name of the innermost field.
    pub(crate) fn name(&self) -> &'static str {
        let name = |step: &Step| {
            if let Step::Field(name) = *step {
                Some(name)
            } else {
                None
            }
        };
        self.steps.iter().rev().find_map(name).unwrap_or("recipe")
    }
}

/// The candidate that `typed` is most likely a slip for.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |candidate: &str| {
        strsim::normalized_damerau_levenshtein(&typed.to_lowercase(), &candidate.to_lowercase())
    };
    let scored = candidates
        .into_iter()
        .map(|candidate| (likeness(candidate), candidate));
    scored
        .filter(|&(score, _)| score >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, best)| best)
}
