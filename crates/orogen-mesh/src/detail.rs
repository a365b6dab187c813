//! Levels of detail, and how they meet their neighbours.

use orogen_core::Heights;
use orogen_work::{Cancel, Cancelled};

use crate::border::Border;
use crate::greedy::Goal;
use crate::options::{Detail, Seams};
use crate::triangulation::{Fit, Triangulation};
use crate::{adaptive, greedy, regular};

/// Meshes `heights`, which start at column and row 0, at each of `details` in turn.
/// Without `seams` each level has a border of its own, which meets the same level of a neighbour.
pub fn levels(
    heights: &Heights,
    details: &[Detail],
    seams: Option<Seams>,
    cancel: Cancel,
) -> impl Iterator<Item = Result<Level, Unmeshed>> {
    let borders = borders(heights, details, seams, cancel);
    details.iter().enumerate().map(move |(index, &detail)| {
        let borders = borders.as_ref().map_err(|&cancelled| cancelled)?;
        let border = &borders[index];
        let skirt = match seams {
            Some(Seams::Skirts) => skirt_depth(border, borders),
            Some(Seams::Shared) | None => 0.0,
        };
        level(heights, detail, border, skirt, cancel)
    })
}

/// One level of detail.
#[derive(Clone, Debug)]
pub struct Level {
    /// The triangles.
    pub mesh: Triangulation,
    /// The largest vertical distance to a sample, in metres.
    pub error: f32,
    /// The depth of its skirt, in metres, or 0.
    pub skirt: f32,
}

/// Why a level has no mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unmeshed {
    /// The border alone passes the triangle budget.
    OverBudget {
        /// The fewest triangles that the level can have.
        needed: usize,
    },
    /// The work was told to stop.
    Cancelled,
}

impl From<Cancelled> for Unmeshed {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// A border for each of `details`.
fn borders(
    heights: &Heights,
    details: &[Detail],
    seams: Option<Seams>,
    cancel: Cancel,
) -> Result<Vec<Border>, Cancelled> {
    if seams == Some(Seams::Shared) {
        let shared = Border::new(heights, details, cancel)?;
        return Ok(vec![shared; details.len()]);
    }
    details
        .iter()
        .map(|&detail| Border::new(heights, &[detail], cancel))
        .collect()
}

/// The widest gap between `border` and any level of a neighbour. The neighbour's sides have the
/// same errors as `all_levels`, and may err the other way.
fn skirt_depth(border: &Border, all_levels: &[Border]) -> f32 {
    let neighbour = all_levels.iter().map(Border::error).fold(0.0, f32::max);
    border.error() + neighbour
}

fn level(
    heights: &Heights,
    detail: Detail,
    border: &Border,
    skirt: f32,
    cancel: Cancel,
) -> Result<Level, Unmeshed> {
    let Fit { mesh, error } = match detail {
        Detail::Step(step) => regular::fit(heights, border, step, cancel)?,
        Detail::MaxError(metres) => adaptive::fit(heights, border, metres, cancel)?,
        Detail::Triangles(budget) => {
            let budget = surface_budget(budget as usize, border, skirt)?;
            greedy::fit(heights, border, Goal::triangles(budget), cancel)?
        }
    };
    Ok(Level { mesh, error, skirt })
}

/// The triangles that the skirt leaves of `budget`.
fn surface_budget(budget: usize, border: &Border, skirt: f32) -> Result<usize, Unmeshed> {
    let in_skirt = if skirt > 0.0 { 2 * border.len() } else { 0 };
    let needed = border.len() - 2 + in_skirt;
    if needed > budget {
        return Err(Unmeshed::OverBudget { needed });
    }
    Ok(budget - in_skirt)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use glam::UVec2;
    use orogen_core::Window;

    use super::*;

    const DETAILS: [Detail; 4] = [
        Detail::Step(1),
        Detail::Step(4),
        Detail::MaxError(2.0),
        Detail::Triangles(2000),
    ];

    /// A bowl of two blocks.
    fn bowl() -> Heights {
        let window = Window::whole(UVec2::new(300, 130));
        Heights::from_fn(window, |at| at.length_squared() as f32 / 100.0)
    }

    /// Meshes with a cancellation that comes after `patience` questions, and counts the questions.
    fn mesh(
        heights: &Heights,
        detail: Detail,
        patience: usize,
    ) -> (Result<Level, Unmeshed>, usize) {
        let questions = AtomicUsize::new(0);
        let is_cancelled = || questions.fetch_add(1, Ordering::Relaxed) >= patience;
        let level = levels(heights, &[detail], None, Cancel::when(&is_cancelled)).next();
        (level.unwrap(), questions.into_inner())
    }

    #[test]
    fn meshing_stops_at_whichever_question_is_answered_yes() {
        let heights = bowl();
        for detail in DETAILS {
            let (level, questions) = mesh(&heights, detail, usize::MAX);
            assert!(level.is_ok());
            assert!(questions >= 32, "{detail:?} asks {questions} times");
            for patience in (0..questions).step_by(questions / 16) {
                let (level, asked) = mesh(&heights, detail, patience);
                assert_eq!(level.err(), Some(Unmeshed::Cancelled), "{detail:?}");
                // Each of the two blocks may have to be told.
                assert!(asked <= patience + 2, "{detail:?} went on");
            }
        }
    }

    #[test]
    fn one_large_triangle_is_measured_in_parts() {
        let plain = Heights::filled(Window::whole(UVec2::splat(1025)), 0.0);
        for detail in [Detail::Step(1024), Detail::Triangles(2)] {
            let (level, questions) = mesh(&plain, detail, usize::MAX);
            assert_eq!(level.unwrap().mesh.triangles.len(), 2);
            assert!(questions >= 32, "{detail:?} asks {questions} times");
        }
    }

    #[test]
    fn a_budget_below_the_two_triangles_of_a_square_is_refused() {
        let (level, _) = mesh(&bowl(), Detail::Triangles(1), usize::MAX);
        assert_eq!(level.err(), Some(Unmeshed::OverBudget { needed: 2 }));
    }
}
