//! Levels of detail, and how they meet their neighbours.

use orogen_core::Heights;
use orogen_work::{Cancel, Cancelled};

use crate::border::TileBorder;
use crate::cutout::Cutout;
use crate::greedy::Goal;
use crate::lighting::Lighting;
use crate::options::{Detail, Seams};
use crate::rounding::Rounding;
use crate::triangulation::{Approximation, Triangulation};
use crate::{adaptive, carving, greedy, regular};

/// How often a mesh is made again, with half the error, if rounding takes it past its bound.
const RETRIES: u32 = 4;

/// Meshes `heights`, which start at column and row 0, at each of `details` in turn.
pub fn levels(
    heights: &Heights,
    details: &[Detail],
    options: LodOptions,
    cancel: Cancel,
) -> impl Iterator<Item = Result<Lod, LodError>> {
    let borders = borders(heights, details, options, cancel);
    details.iter().enumerate().map(move |(index, &detail)| {
        let borders = borders.as_ref().map_err(|&cancelled| cancelled)?;
        let border = &borders[index];
        let skirt = match options.seams {
            Some(Seams::Skirts) => skirt_depth(border, borders),
            Some(Seams::Shared) | None => 0.0,
        };
        let Approximation { mesh, error } = match detail {
            Detail::Step(step) => stepped(heights, border, step, options, cancel)?,
            Detail::MaxError(metres) => within(heights, border, metres, options, cancel)?,
            Detail::Triangles(budget) => {
                budgeted(heights, border, budget as usize, skirt, options, cancel)?
            }
        };
        Ok(Lod { mesh, error, skirt })
    })
}

/// What the levels of detail must allow for: seams, lighting, rounding and holes.
#[derive(Clone, Copy, Debug, Default)]
pub struct LodOptions<'a> {
    /// Without this each level has a border of its own, which meets the same level of a neighbour.
    pub seams: Option<Seams>,
    /// If they will be lit by the normals at their vertices.
    pub lighting: Option<Lighting<'a>>,
    /// If their vertices will be rounded.
    pub rounding: Option<Rounding>,
    /// If some cells are left out.
    pub holes: Option<Cutout<'a>>,
}

impl LodOptions<'_> {
    /// What rounding leaves of an error of so many metres.
    fn tolerance(self, metres: f32, allowance: fn(Rounding) -> f32) -> f32 {
        (metres - self.rounding.map_or(0.0, allowance)).max(0.0)
    }

    /// A mesh with the error that it has as it is written.
    fn rounded(
        self,
        heights: &Heights,
        mut fit: Approximation,
        cancel: Cancel,
    ) -> Result<Approximation, Cancelled> {
        if let Some(rounding) = self.rounding {
            fit.error = rounding.error(heights, &fit.mesh, cancel)?;
        }
        Ok(fit)
    }
}

/// One level of detail.
#[derive(Clone, Debug)]
pub struct Lod {
    /// The triangles.
    pub mesh: Triangulation,
    /// The largest vertical distance to a sample, in metres.
    pub error: f32,
    /// The depth of its skirt, in metres, or 0.
    pub skirt: f32,
}

/// Why a level has no mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LodError {
    /// The border alone passes the triangle budget.
    OverBudget {
        /// The fewest triangles that the level can have.
        needed: usize,
    },
    /// The border and the rims of holes together pass the triangle budget.
    RimsOverBudget {
        /// The fewest triangles that the level can have.
        needed: usize,
    },
    /// Rounding alone takes it past its error.
    TooRounded {
        /// The least error that the level can have, in metres.
        least: f32,
    },
    /// The work was told to stop.
    Cancelled,
}

impl From<Cancelled> for LodError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// A border for each of `details`.
fn borders(
    heights: &Heights,
    details: &[Detail],
    options: LodOptions,
    cancel: Cancel,
) -> Result<Vec<TileBorder>, Cancelled> {
    let tightened = |&detail: &Detail| match detail {
        Detail::MaxError(metres) => {
            Detail::MaxError(options.tolerance(metres, Rounding::border_allowance))
        }
        Detail::Step(_) | Detail::Triangles(_) => detail,
    };
    let details: Vec<Detail> = details.iter().map(tightened).collect();
    let border = |details: &[Detail]| {
        TileBorder::new(heights, details, options.lighting, options.holes, cancel)
    };
    if options.seams == Some(Seams::Shared) {
        return Ok(vec![border(&details)?; details.len()]);
    }
    details.chunks(1).map(border).collect()
}

/// The widest gap between `border` and any level of a neighbour. The neighbour's sides have the
/// same errors as `all_levels`, and may err the other way.
fn skirt_depth(border: &TileBorder, all_levels: &[TileBorder]) -> f32 {
    let neighbour = all_levels.iter().map(TileBorder::error).fold(0.0, f32::max);
    border.error() + neighbour
}

/// A mesh of every `step`-th sample.
fn stepped(
    heights: &Heights,
    border: &TileBorder,
    step: u32,
    options: LodOptions,
    cancel: Cancel,
) -> Result<Approximation, Cancelled> {
    let fit = match options.holes {
        Some(holes) => carving::fit(heights, border, step, holes, cancel)?,
        None => regular::fit(heights, border, step, cancel)?,
    };
    options.rounded(heights, fit, cancel)
}

/// A mesh that is within so many metres as it is written.
fn within(
    heights: &Heights,
    border: &TileBorder,
    metres: f32,
    options: LodOptions,
    cancel: Cancel,
) -> Result<Approximation, LodError> {
    let mut tolerance = options.tolerance(metres, Rounding::allowance);
    let mut least = f32::INFINITY;
    for _ in 0..=RETRIES {
        let fit = adaptive::fit(
            heights,
            border,
            tolerance,
            options.lighting,
            options.holes,
            cancel,
        )?;
        let fit = options.rounded(heights, fit, cancel)?;
        if fit.error <= metres {
            return Ok(fit);
        }
        least = least.min(fit.error);
        tolerance /= 2.0;
    }
    Err(LodError::TooRounded { least })
}

/// A mesh that has at most `budget` triangles with its skirt.
fn budgeted(
    heights: &Heights,
    border: &TileBorder,
    budget: usize,
    skirt: f32,
    options: LodOptions,
    cancel: Cancel,
) -> Result<Approximation, LodError> {
    let in_skirt = if skirt > 0.0 { 2 * border.len() } else { 0 };
    let needed = border.len() - 2 + in_skirt;
    if needed > budget && options.holes.is_none() {
        return Err(LodError::OverBudget { needed });
    }
    let goal = Goal::triangles(budget.saturating_sub(in_skirt));
    let fit = greedy::fit(
        heights,
        border,
        goal,
        options.lighting,
        options.holes,
        cancel,
    )?;
    let needed = fit.mesh.triangles.len() + in_skirt;
    if needed > budget {
        return Err(LodError::RimsOverBudget { needed });
    }
    Ok(options.rounded(heights, fit, cancel)?)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use glam::{UVec2, Vec2};
    use orogen_core::{Lattice, Window};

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
    fn mesh(heights: &Heights, detail: Detail, patience: usize) -> (Result<Lod, LodError>, usize) {
        let questions = AtomicUsize::new(0);
        let is_cancelled = || questions.fetch_add(1, Ordering::Relaxed) >= patience;
        let level = levels(
            heights,
            &[detail],
            LodOptions::default(),
            Cancel::when(&is_cancelled),
        )
        .next();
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
                assert_eq!(level.err(), Some(LodError::Cancelled), "{detail:?}");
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
    fn a_wall_that_rounding_moves_past_the_error_is_refused() {
        // The wall rises 100 m from x = 0 to 1.1, and its top is rounded to x = 1.125.
        let lattice = Lattice {
            size: Vec2::splat(2.2),
            samples: UVec2::splat(3),
        };
        let wall = Heights::from_fn(lattice.whole(), |at| 100.0 * at.x.min(1) as f32);
        let rounding = Rounding {
            step: 0.125,
            lattice,
            origin: UVec2::ZERO,
        };
        let options = LodOptions {
            rounding: Some(rounding),
            ..LodOptions::default()
        };
        let level = levels(&wall, &[Detail::MaxError(2.0)], options, Cancel::NEVER).next();
        let Some(Err(LodError::TooRounded { least })) = level else {
            panic!("{level:?}");
        };
        assert!((least - 100.0 * 0.025 / 1.125).abs() < 1e-3, "{least}");
    }

    #[test]
    fn a_budget_below_the_two_triangles_of_a_square_is_refused() {
        let (level, _) = mesh(&bowl(), Detail::Triangles(1), usize::MAX);
        assert_eq!(level.err(), Some(LodError::OverBudget { needed: 2 }));
    }
}
