//! The saved recipe, kept ready.

use orogen_core::Heights;
use orogen_stage::Stack;
use orogen_work::Evaluation;

use super::blueprint::Blueprint;
use super::colors::SavedColors;
use super::refit::{Effort, Fitted, refit};
use crate::job::Failure;

/// A grid with no more samples is held whole, both under its stages and finished.
const MOST_HELD: usize = 4097 * 4097;

/// A fitted recipe, which drafts start from and are compared with.
#[derive(Debug)]
pub struct Baseline {
    fitted: Fitted,
    /// All its finished heights, unless they are too many.
    held: Option<Heights>,
    colors: SavedColors,
}

impl Baseline {
    /// Fits a recipe, with whatever it shares with a `former` one.
    pub fn new(
        blueprint: &Blueprint,
        former: Option<&Self>,
        evaluation: &Evaluation,
    ) -> Result<Self, Failure> {
        let refitted = match former {
            Some(former) => refit(&former.fitted, blueprint, Effort::Exact, evaluation)?,
            None => None,
        };
        let fitted = match refitted {
            Some(fitted) => fitted,
            None => Fitted::anew(blueprint, evaluation)?,
        };
        let mut held = None;
        if fitted.stack.lattice().whole().area() <= MOST_HELD {
            held = Some(fitted.stack.hold(evaluation.cancel())?);
        }
        Ok(Self {
            fitted,
            held,
            colors: SavedColors::default(),
        })
    }

    pub(super) fn fitted(&self) -> &Fitted {
        &self.fitted
    }

    pub(super) fn held(&self) -> Option<&Heights> {
        self.held.as_ref()
    }

    pub(super) fn colors(&self) -> &SavedColors {
        &self.colors
    }

    /// Whether it builds the same samples as `stack`.
    pub(super) fn has_samples_of(&self, stack: &Stack) -> bool {
        let own = &self.fitted.stack;
        own.lattice() == stack.lattice() && own.region() == stack.region()
    }
}
