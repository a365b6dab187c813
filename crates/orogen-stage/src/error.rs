//! Why a stage was not fitted.

use orogen_validate::Problem;
use orogen_work::Cancelled;

/// Why a stage was not fitted.
#[derive(Debug)]
pub enum FitError {
    /// The recipe asks for something that cannot be done.
    Refused(Problem),
    /// The work is no longer wanted.
    Cancelled,
}

impl From<Problem> for FitError {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem)
    }
}

impl From<Cancelled> for FitError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}
